"""A variant, resolved once into its tables and its methods. Nothing else calls those."""

import threading
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, ClassVar

from qwirkle_rules._kernel import Setup
from qwirkle_rules._kernel.encoding import MAX_HAND
from qwirkle_rules._model.alternative import Alternative, is_built_in
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.errors import InvalidPositionError, InvalidRulesError
from qwirkle_rules._model.events import Pass, Place
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.results import as_scores, as_seats
from qwirkle_rules._model.rules import Rules, is_a_name
from qwirkle_rules._model.state import State, Variant
from qwirkle_rules._model.tile import ALL_TILES
from qwirkle_rules._model.violation import Violation
from qwirkle_rules._support.arguments import (
    integer,
    integers,
    items_of,
    require,
    require_variant,
    within,
    wrong_type,
)

BUILT_IN_ENDINGS = ("went_out", "blocked", "stalled", "resigned")

METHODS = (
    *("starters", "opening_size", "alternatives", "forced_roll"),
    *("veto", "bonus", "ends_game", "final_scores", "winning_seats"),
    *("teams", "plays_again", "hand_size", "is_blocked"),
)
_METHODS_OF_A_MOVE = ("options", "effect", "check", "not_on_offer", "redacted")
_NEAR_MISS = 0.8  # how alike two names are, by `difflib`
_MOST_REMEMBERED = 256

Sides = tuple[tuple[int, ...], ...]


class _Asking(threading.local):
    """Whether this thread is inside a variant's `veto` or `bonus`, which may then call `score`."""

    veto = bonus = False


class Rulebook:
    """All that the engine needs of a variant. Its methods ask the variant, and check the answers.

    `changed` names the methods in which it differs from the published game with the same `rules`.
    A piece is named by the kind of its first face.
    """

    published_game: ClassVar[Callable[[Rules], Variant]]  # `variants` supplies it.

    def __init__(self, rules: Rules, variant: Any = None) -> None:
        self.rules, self.variant, self.mat = rules, variant, rules.mat
        self.rolls, self.line_length = rules.rolls, rules.line_length
        self.tiles = tuple(tile for tile in ALL_TILES if rules.faces(tile))
        # By kind: what the piece can show, which is nothing if the game has no such piece.
        self.faces = tuple(bytes(face.index for face in rules.faces(tile)) for tile in ALL_TILES)
        # By kind, for `bytes.translate`.
        self.piece_of = bytes(shown[0] if shown else 255 for shown in self.faces).ljust(
            256, b"\xff"
        )
        self.supply = b"".join(bytes([piece[0].index]) * rules.copies for piece in rules.pieces)

        self._methods: dict[str, Callable[..., Any]] = {}
        self.changed = frozenset(() if variant is None else self._find_methods())
        self.has_veto = "veto" in self.changed
        self.has_bonus = "bonus" in self.changed
        self.has_goal = "ends_game" in self.changed
        self.has_extra_turns = "plays_again" in self.changed
        self.has_teams = "teams" in self.changed
        self.names_winners = "winning_seats" in self.changed
        self.judges_endings = self.names_winners or "final_scores" in self.changed
        # Whether the kernel alone can find and score the placements.
        self.is_plain = not (self.has_veto or self.has_bonus)

        self.hand_sizes = tuple(map(self._hand_size, range(rules.max_players)))
        self.setup = self._kernel_setup()
        self._asking = _Asking()
        self._sides: dict[int, Sides] = {}
        self._offers: dict[tuple[object, ...], tuple[type[Alternative], ...]] = {}

    def _find_methods(self) -> list[str]:
        """Return the changed methods. One that a variant lacks is the published game's."""
        published, changed = Rulebook.published_game(self.rules), []
        for name in METHODS:
            usual = getattr(published, name)
            method = self._methods[name] = getattr(self.variant, name, usual)
            if not callable(method):
                raise wrong_type(f"A variant's {name}", "a method", method)
            if getattr(method, "__func__", method) is not usual.__func__:
                changed.append(name)
        _refuse_misspellings(type(self.variant), METHODS)
        return changed

    def _ask(self, name: str, *question: object) -> Any:
        try:
            return self._methods[name](*question)
        except RecursionError:
            raise asks_itself(f"{name} of {self.rules.name}") from None

    def _kernel_setup(self) -> Setup:
        rules, mat = self.rules, self.mat
        return Setup(
            faces=self.faces,
            line_length=self.line_length,
            qwirkle_bonus=rules.qwirkle_bonus,
            finishing_bonus=rules.finishing_bonus,
            hand_sizes=self.hand_sizes,
            stall_rounds=rules.stall_rounds,
            open_hands=rules.open_hands,
            mat_width=mat.width if mat else 0,
            mat_height=mat.height if mat else 0,
            start=mat.start if mat else (0, 0),
            premiums={(x, y): points for (x, y), points in mat.premiums.items()} if mat else None,
        )

    def _hand_size(self, seat: int) -> int:
        if "hand_size" not in self.changed:
            return self.rules.hand_size
        size = self._ask("hand_size", seat)
        return within(size, "A variant's hand_size", 1, MAX_HAND, InvalidRulesError)

    def sides(self, players: int) -> Sides:
        """Return the sides of a game, or raise `InvalidPositionError` if it cannot be seated."""
        if players not in self._sides:
            self._sides[players] = self._checked_sides(players)
        return self._sides[players]

    def _checked_sides(self, players: int) -> Sides:
        refused = f"{self.rules.name} cannot seat {players} players"
        try:
            answer = items_of(self._ask("teams", players), "A variant's teams", "sides")
        except ValueError as error:
            raise InvalidPositionError(f"{refused}. {error}") from error
        sides = tuple(integers(side, "Each of a variant's teams", "A seat") for side in answer)
        if not all(sides) or sorted(chain(*sides)) != list(range(players)):
            raise InvalidPositionError(f"{refused}: its teams are {list(map(list, sides))}.")
        if sum(self.hand_sizes[:players]) > len(self.supply):
            raise InvalidPositionError(f"{refused}: it has too few pieces for their hands.")
        return sides

    def starters(self, hands: Sequence[Hand]) -> list[int]:
        """Return the seats that may open, sorted."""
        answer = items_of(self._ask("starters", tuple(hands)), "A variant's starters", "seats")
        seats = sorted({integer(seat, "A starter") for seat in answer})
        if not seats or seats[0] < 0 or seats[-1] >= len(hands):
            raise InvalidRulesError(f"The starters of {self.rules.name} must be one or more seats.")
        return seats

    def fewest_pieces(self, board: Board, hand: Hand) -> int:
        """Return the fewest pieces that a hand may place."""
        if board._layout:
            return 1
        size = integer(self._ask("opening_size", hand), "A variant's opening_size")
        size = min(max(size, 1), self.line_length + 1)
        return min(size, max(self.mat.width, self.mat.height)) if self.mat else size

    def on_offer(self, state: State) -> tuple[type[Alternative], ...]:
        """Return the kinds of move that the variant offers: by name, and then `Pass`."""
        answer = self._ask("alternatives", state)
        offered = items_of(answer, "A variant's alternatives", "classes of move")
        if offered not in self._offers:
            self._offers[offered] = self._checked_kinds(offered)
        return self._offers[offered]

    def _checked_kinds(self, offered: tuple[Any, ...]) -> tuple[type[Alternative], ...]:
        kinds = set(offered) - {Place}
        if not all(isinstance(kind, type) and issubclass(kind, Alternative) for kind in kinds):
            raise InvalidRulesError(
                f"The alternatives of {self.rules.name} must be classes of move: "
                "Exchange, Reroll, Pass, or your own subclasses of variants.Alternative."
            )
        own = [kind for kind in kinds if not is_built_in(kind)]
        if len({kind.__name__ for kind in own} - {"Exchange", "Reroll", "Pass"}) < len(own):
            raise InvalidRulesError(f"{self.rules.name} has two kinds of move with one name.")
        for kind in own:
            _refuse_misspellings(kind, _METHODS_OF_A_MOVE)
        return tuple(sorted(kinds, key=lambda kind: (kind is Pass, kind.__name__)))

    def forced_roll(self, state: State) -> Hand:
        """Return the pieces that a player who has no move must roll."""
        pieces: Hand = self._ask("forced_roll", state)
        require(pieces, Hand, "A variant's forced_roll")
        if pieces and not self.rolls:
            raise InvalidRulesError(f"{self.rules.name} has no pieces that roll.")
        return pieces

    def is_blocked(self, state: State) -> bool:
        """Say whether the variant holds that the open hands can never be placed."""
        return bool(self._ask("is_blocked", state))

    def veto(self, board: Board, place: Place) -> Violation | None:
        """Return the variant's own objection to a placement. Inside its `veto` there is none."""
        if not self.has_veto or self._asking.veto:
            return None
        self._asking.veto = True
        try:
            violation: Violation | None = self._methods["veto"](board, place)
        finally:
            self._asking.veto = False
        if violation is not None:
            require(violation, Violation, "A variant's veto")
        return violation

    def bonus(self, board: Board, place: Place) -> int:
        """Return the variant's own points for a placement. Inside its `bonus` there are none."""
        if not self.has_bonus or self._asking.bonus:
            return 0
        self._asking.bonus = True
        try:
            return integer(self._methods["bonus"](board, place), "A variant's bonus")
        finally:
            self._asking.bonus = False

    def plays_again(self, board: Board, place: Place) -> bool:
        """Say whether a placement earns another turn."""
        return bool(self._ask("plays_again", board, place))

    def goal(self, state: State) -> str | None:
        """Return the variant's own reason to end the game, if it has one."""
        reason: str | None = self._ask("ends_game", state) if self.has_goal else None
        if reason is not None:
            require(reason, str | None, "A variant's ends_game")
            if reason in BUILT_IN_ENDINGS or not is_a_name(reason):
                raise InvalidRulesError(
                    f"ends_game of {self.rules.name} must give 1 to 100 printable characters, "
                    f"and none of {', '.join(BUILT_IN_ENDINGS)}, not {reason[:40]!r}."
                )
        return reason

    def final_scores(self, state: State) -> tuple[int, ...]:
        """Return the scores of a game that has just ended, once the variant has settled them."""
        if "final_scores" not in self.changed:
            return state.scores
        scores = as_scores(self._ask("final_scores", state), "A variant's final_scores")
        if len(scores) != len(state.hands):
            raise InvalidRulesError(
                f"final_scores of {self.rules.name} must give {len(state.hands)} scores, "
                f"not {len(scores)}."
            )
        return scores

    def winning_seats(self, state: State) -> tuple[int, ...] | None:
        """Return the winners that the variant names, or `None` if it leaves that to the scores."""
        if not self.names_winners:
            return None
        seats = as_seats(self._ask("winning_seats", state), "A variant's winning_seats")
        if not seats or seats[0] < 0 or seats[-1] >= len(state.hands):
            raise InvalidRulesError(
                f"winning_seats of {self.rules.name} must give one or more of the game's seats."
            )
        return seats


def asks_itself(method: str) -> InvalidRulesError:
    """Return the error for a variant's method that has run into Python's limit on recursion."""
    return InvalidRulesError(
        f"{method} calls a function that asks it again, without end. "
        "It can call best_plays, or ask about the board, as with score and open_cells."
    )


def _refuse_misspellings(kind: type, methods: Sequence[str]) -> None:
    """Refuse a method that was meant to be one of `methods`. Beside the real one it is a helper."""
    letters = {method.replace("_", ""): method for method in methods}
    for owner in kind.__mro__:
        members = {} if owner.__module__.startswith("qwirkle_rules.") else vars(owner)
        for name in members:
            if name[0] == "_" or name in methods or not callable(getattr(owner, name)):
                continue
            from difflib import get_close_matches  # Slow to import, and seldom needed.

            near = get_close_matches(name.lower().replace("_", ""), letters, 1, _NEAR_MISS)
            if near and letters[near[0]] not in members:
                raise InvalidRulesError(
                    f"{owner.__name__}.{name} changes no rule. Did you mean {letters[near[0]]}? "
                    "If it is a helper, begin its name with an underscore."
                )


# For questions about a board that name no variant: all 36 tiles, and the usual points.
STANDARD_LINES = Rulebook(Rules(name="lines", pieces=[[tile] for tile in ALL_TILES], copies=12))

# By `id`, which is quicker than hashing. An entry keeps its variant alive, and so its `id` unique.
_resolved: dict[int, Rulebook] = {}


def rulebook_of(variant: Variant) -> Rulebook:
    """Return the rulebook of a caller's variant, or raise `TypeError` if that is no variant."""
    try:
        return _resolved[id(variant)]
    except KeyError:
        pass
    require_variant(variant)
    require(rules := variant.rules, Rules, "A variant's rules")
    if len(_resolved) >= _MOST_REMEMBERED:
        _resolved.clear()
    book = _resolved[id(variant)] = Rulebook(rules, variant)
    return book
