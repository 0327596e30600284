"""Building a move one action at a time.

No rule is stated here. A draft keeps the legal moves that contain its pieces, and an action is
legal if it leads on to one of them, so every legal move can be built and no action is a dead end.
"""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import TypeAlias

import attrs

from qwirkle_rules import (
    ALL_TILES,
    Cell,
    Exchange,
    IllegalMoveError,
    InvalidRulesError,
    Move,
    Pass,
    Phase,
    Place,
    Reroll,
    State,
    Tile,
    Violation,
    check,
    legal_moves,
)
from qwirkle_rules._support.arguments import integer, items_of, number_text, require, wrong_type
from qwirkle_rules._support.value import Value
from qwirkle_rules.adapters._numbering import (
    COMMIT,
    FIRST_ASIDE,
    FIRST_PLACE,
    KINDS,
    PASS,
    action_count,
    frontier,
)

# One piece of a move: the cell where it goes, or None if it is set aside, and its kind.
Part: TypeAlias = tuple[Cell | None, int]
# A legal move, and those of its parts that the draft still lacks.
Target: TypeAlias = tuple[Move, list[Part]]


@attrs.frozen(init=False, repr=False, slots=False, match_args=False)
class ActionDraft(Value):
    """The move that the player at `state.seat` is building. A new one takes any `actions` given.

    `actions` are those taken so far. They have `placed` some `(cell, tile)` pairs, or set some
    tiles `aside`. `move` is `None` until `COMMIT` or `PASS` finishes the draft.

    >>> from qwirkle_rules.adapters import COMMIT, ActionDraft
    >>> red = [qr.Tile.parse("R1"), qr.Tile.parse("R2")]
    >>> draft = ActionDraft(qr.position(qr.TILES, board={(0, 0): red[0]}, hands=[red[1:], red]))
    >>> draft.legal_actions
    (1, 3, 39, 75, 111, 147)
    >>> draft.after(147).after(COMMIT).move
    Place(R2@1,0)
    """

    state: State
    actions: tuple[int, ...] = attrs.field(default=(), kw_only=True)
    placed: tuple[tuple[Cell, Tile], ...] = attrs.field(init=False)
    aside: tuple[Tile, ...] = attrs.field(init=False)
    move: Move | None = attrs.field(init=False)

    def __init__(self, state: State, *, actions: Iterable[int] = ()) -> None:
        require(state, State, "state")
        vars(self).update(state=state, actions=(), placed=(), aside=(), move=None)
        for action in items_of(actions, "actions", "integers"):
            later = vars(self.after(action))
            vars(self).clear()
            vars(self).update(later)

    @cached_property
    def slots(self) -> tuple[Cell, ...]:
        """The empty cells beside the board and the `placed` pieces, sorted by x and then y."""
        return frontier([*self.state.board, *dict(self.placed)], self.state.variant.rules)

    @cached_property
    def legal_actions(self) -> tuple[int, ...]:
        """The actions that lead on to a legal move, sorted. Empty unless a player decides."""
        parts = {part for _, lacking in self._targets for part in lacking}
        actions = {self._action_of(part) for part in parts if self._in_reach(part)}
        actions.update(_last_action(move) for move, lacking in self._targets if not lacking)
        return tuple(sorted(actions))

    def after(self, action: int) -> "ActionDraft":
        """Return the draft after one more action. Raise `IllegalMoveError` if it is not legal."""
        action = integer(action, "action")
        if action not in self.legal_actions:
            raise self._refusal(action)
        later = ActionDraft(self.state)
        # Writing to `vars` also fills the cached properties that are known already.
        fields = vars(later)
        fields.update(actions=(*self.actions, action), placed=self.placed, aside=self.aside)
        if action in (COMMIT, PASS):
            finished = next(move for move, lacking in self._targets if not lacking)
            fields.update(move=finished, _targets=[])
            return later
        cell, kind = part = self._part_of(action)
        if cell is None:
            fields.update(aside=tuple(sorted([*self.aside, ALL_TILES[kind]])), slots=self.slots)
        else:
            fields.update(placed=tuple(sorted([*self.placed, (cell, ALL_TILES[kind])])))
        fields["_targets"] = [
            (move, _without(lacking, part)) for move, lacking in self._targets if part in lacking
        ]
        return later

    def actions_for(self, move: Move) -> tuple[int, ...]:
        """Return actions that finish this draft as `move`, or raise `IllegalMoveError`.

        Without a mat, an opening may lie anywhere. It is built from (0, 0) rightward, as
        `legal_moves` lists it.

        >>> from qwirkle_rules.adapters import ActionDraft
        >>> red = [qr.Tile.parse("R1"), qr.Tile.parse("R2")]
        >>> draft = ActionDraft(qr.position(qr.TILES, board={(0, 0): red[0]}, hands=[red, red]))
        >>> draft.actions_for(qr.Exchange(red))
        (2, 3, 0)
        """
        if not isinstance(move, Move):
            raise wrong_type("move", "a Place, Exchange, Reroll or Pass", move)
        if violation := check(self.state, move):
            raise IllegalMoveError(violation)
        if isinstance(move, Place) and not (self.state.board or self.state.variant.rules.mat):
            move = Place({(x, 0): tile for x, (_, tile) in enumerate(move.tiles)})
        lacking = next((parts for target, parts in self._targets if target == move), None)
        if lacking is None:
            raise illegal_action(f"No actions lead from this draft to {move!r}.")
        draft = self
        while lacking:
            part = next(filter(draft._in_reach, lacking))
            draft, lacking = draft.after(draft._action_of(part)), _without(lacking, part)
        return (*draft.actions[len(self.actions) :], _last_action(move))

    def describe(self, action: int) -> str:
        """Say what an action means in this draft, whether or not it is legal.

        >>> from qwirkle_rules.adapters import ActionDraft
        >>> draft = ActionDraft(qr.new_game(qr.TILES, players=2).state)
        >>> [draft.describe(action) for action in (0, 1, 2, 38, 74)]
        ['commit', 'pass', 'set aside R1', 'place R1@0,0', 'place R1 in slot 1']
        """
        action = integer(action, "action")
        count = action_count(self.state.variant)
        if not 0 <= action < count:
            raise illegal_action(
                f"An action must be from 0 to {count - 1}, not {number_text(action)}."
            )
        if action < FIRST_ASIDE:
            return "commit" if action == COMMIT else "pass"
        if action < FIRST_PLACE:
            return f"set aside {ALL_TILES[action - FIRST_ASIDE].code}"
        slot, kind = divmod(action - FIRST_PLACE, KINDS)
        if slot >= len(self.slots):
            return f"place {ALL_TILES[kind].code} in slot {slot}"
        x, y = map(number_text, self.slots[slot])
        return f"place {ALL_TILES[kind].code}@{x},{y}"

    @cached_property
    def _targets(self) -> list[Target]:
        targets = [(move, _parts_of(move)) for move in legal_moves(self.state)]
        if {Exchange, Reroll} <= {type(move) for move, _ in targets}:
            raise InvalidRulesError(
                f"{self.state.variant.rules.name} offers an exchange and a re-roll at once. "
                "The actions cannot tell those apart: each sets pieces aside and commits."
            )
        return targets

    @cached_property
    def _slot_of(self) -> dict[Cell, int]:
        return {cell: slot for slot, cell in enumerate(self.slots)}

    def _in_reach(self, part: Part) -> bool:
        return part[0] is None or part[0] in self._slot_of

    def _action_of(self, part: Part) -> int:
        cell, kind = part
        return kind + (FIRST_ASIDE if cell is None else FIRST_PLACE + KINDS * self._slot_of[cell])

    def _part_of(self, action: int) -> Part:
        if action < FIRST_PLACE:
            return None, action - FIRST_ASIDE
        slot, kind = divmod(action - FIRST_PLACE, KINDS)
        return self.slots[slot], kind

    def _refusal(self, action: int) -> IllegalMoveError:
        if self.move is not None:
            why = "the move is finished"
        elif self.state.phase is not Phase.MOVE:
            why = f"no player decides in {self.state.phase}"
        else:
            why = f"it leads to no legal move for seat {self.state.seat}"
        meaning = self.describe(action)
        return illegal_action(f"Action {action} ({meaning}) is not legal: {why}.")

    def __reduce__(self) -> tuple[object, ...]:
        # The cached moves can run to tens of thousands.
        return partial(ActionDraft, actions=self.actions), (self.state,)

    def __repr__(self) -> str:
        return f"<ActionDraft of actions {self.actions} at {self.state!r}>"


def _parts_of(move: Move) -> list[Part]:
    if isinstance(move, Place):
        return [(cell, tile.index) for cell, tile in move.tiles]
    return [] if isinstance(move, Pass) else [(None, tile.index) for tile in move.tiles]


def _last_action(move: Move) -> int:
    return PASS if isinstance(move, Pass) else COMMIT


def _without(parts: list[Part], part: Part) -> list[Part]:
    """Return the parts with one fewer of `part`. Its twin, if it has one, stays."""
    index = parts.index(part)
    return parts[:index] + parts[index + 1 :]


def illegal_action(message: str) -> IllegalMoveError:
    """Return the error for an action that may not be taken."""
    return IllegalMoveError(Violation("illegal_action", message))
