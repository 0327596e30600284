"""Building a move one action at a time."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, partial
from operator import attrgetter

import attrs

from qwirkle_rules import (
    ALL_TILES,
    Cell,
    Exchange,
    IllegalMoveError,
    Move,
    Pass,
    Phase,
    Place,
    Reroll,
    State,
    Tile,
    check,
)
from qwirkle_rules._search.api import Sketch, sketch_on
from qwirkle_rules._support.arguments import integer, items_of, number_text, require, wrong_type
from qwirkle_rules._support.value import Value
from qwirkle_rules.adapters._encoding.actions import (
    COMMIT,
    FIRST_ASIDE,
    FIRST_PLACE,
    KINDS,
    PASS,
    action_name,
    illegal_action,
)
from qwirkle_rules.adapters._encoding.candidates import NO_CANDIDATES, Candidates, candidates_at

_ORIGIN = Cell(0, 0)
_KIND = attrgetter("index")  # Tiles sort by it, but slowly.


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
        return self._sketch.cells()

    @cached_property
    def legal_actions(self) -> tuple[int, ...]:
        """The actions that lead on to a legal move, sorted. Empty unless a player decides."""
        return self._candidates.actions(self._sketch)

    def after(self, action: int) -> "ActionDraft":
        """Return the draft after one more action. Raise `IllegalMoveError` if it is not legal."""
        action = integer(action, "action")
        if action not in self.legal_actions:
            raise self._refusal(action)
        placed, aside, sketch = self.placed, self.aside, self._sketch
        move: Move | None = None
        if action >= FIRST_PLACE:
            slot, kind = divmod(action - FIRST_PLACE, KINDS)
            placed = tuple(sorted([*placed, (sketch.cell(slot), ALL_TILES[kind])]))
            candidates = self._candidates.placing(sketch, slot, kind)
            sketch = sketch.with_piece(slot, kind)
        elif action >= FIRST_ASIDE:
            aside = tuple(sorted([*aside, ALL_TILES[action - FIRST_ASIDE]], key=_KIND))
            candidates = self._candidates.setting_aside(action - FIRST_ASIDE)
        elif action == COMMIT:
            move, candidates = (
                Place(placed) if placed else self._candidates.trade(aside),
                NO_CANDIDATES,
            )
        else:
            move, candidates = Pass(), NO_CANDIDATES
        later = object.__new__(ActionDraft)
        # Writing to `vars` also fills the cached properties, which a caller would ask for next.
        vars(later).update(
            state=self.state,
            actions=(*self.actions, action),
            placed=placed,
            aside=aside,
            move=move,
            legal_actions=candidates.actions(sketch),
            _sketch=sketch,
            _candidates=candidates,
        )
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
        draft = self
        while (action := draft._action_toward(move)) in draft.legal_actions:
            draft = draft.after(action)
        if draft is self or draft.move != move:
            raise illegal_action(f"No actions lead from this draft to {move!r}.")
        return draft.actions[len(self.actions) :]

    def describe(self, action: int) -> str:
        """Say what an action means in this draft, whether or not it is legal.

        >>> from qwirkle_rules.adapters import ActionDraft
        >>> draft = ActionDraft(qr.new_game(qr.TILES, players=2).state)
        >>> [draft.describe(action) for action in (0, 1, 2, 38, 74)]
        ['commit', 'pass', 'set aside R1', 'place R1@0,0', 'place R1 in slot 1']
        """
        action = integer(action, "action")
        slot, kind = divmod(action - FIRST_PLACE, KINDS)
        if not 0 <= slot < len(self.slots):
            return action_name(self.state.variant, action)
        x, y = map(number_text, self.slots[slot])
        return f"place {ALL_TILES[kind].code}@{x},{y}"

    # `after` hands these two on, so only a draft without actions works them out.

    @cached_property
    def _sketch(self) -> Sketch:
        mat = self.state.variant.rules.mat
        return sketch_on(self.state.board, mat.start if mat else _ORIGIN)

    @cached_property
    def _candidates(self) -> Candidates:
        return candidates_at(self.state)

    def _action_toward(self, move: Move) -> int:
        """Return the action for the first piece of a move that can come next, or else its last."""
        match move:
            case Place(pieces):
                for cell, tile in pieces:
                    if cell in self.slots:
                        return FIRST_PLACE + KINDS * self.slots.index(cell) + tile.index
            case Exchange(tiles) | Reroll(tiles):
                if lacking := Counter(tiles) - Counter(self.aside):
                    return FIRST_ASIDE + min(lacking).index
            case Pass():
                return PASS
        return COMMIT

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


def sketch_in(draft: ActionDraft) -> Sketch:
    """Return a draft's board with its placed pieces. A property would be public for good."""
    return draft._sketch  # noqa: SLF001
