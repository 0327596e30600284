"""A variant, resolved once into its tables and its hooks. Nothing else asks what methods it has."""

from collections.abc import Callable, Sequence
from typing import Any

from qwirkle_rules._kernel import Setup
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.errors import InvalidRulesError
from qwirkle_rules._model.events import Exchange, Move, Pass, Place, Reroll
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.results import as_scores, as_seats
from qwirkle_rules._model.rules import Rules, is_a_name
from qwirkle_rules._model.state import State, Variant
from qwirkle_rules._model.tile import ALL_TILES
from qwirkle_rules._model.violation import Violation
from qwirkle_rules._support.arguments import integer, items_of, require, require_variant, wrong_type

BUILT_IN_ENDINGS = ("went_out", "blocked", "stalled", "resigned")

_HOOKS = ("veto", "bonus", "ends_game", "final_scores", "winning_seats")
_MOVES = frozenset([Place, Exchange, Reroll, Pass])
_MOST_REMEMBERED = 256


class Rulebook:
    """All that the engine needs of a variant. Its methods ask the variant, and check the answers.

    A piece is named by the kind of its first face.
    """

    def __init__(self, rules: Rules, variant: Any = None) -> None:
        self.rules, self.variant, self.mat = rules, variant, rules.mat
        self.rolls, self.line_length = rules.rolls, rules.line_length
        # By kind: what the piece can show, which is nothing if the game has no such piece.
        self.faces = tuple(bytes(face.index for face in rules.faces(tile)) for tile in ALL_TILES)
        # By kind, for `bytes.translate`.
        self.piece_of = bytes(shown[0] if shown else 255 for shown in self.faces).ljust(
            256, b"\xff"
        )
        self.supply = b"".join(bytes([piece[0].index]) * rules.copies for piece in rules.pieces)
        self.setup = self._kernel_setup()

        self.hooks: dict[str, Callable[..., Any]] = {}
        for name in _HOOKS:
            if hasattr(variant, name):
                if not callable(method := getattr(variant, name)):
                    raise wrong_type(f"A variant's {name}", "a method", method)
                self.hooks[name] = method
        self.has_veto = "veto" in self.hooks
        self.has_bonus = "bonus" in self.hooks
        self.has_goal = "ends_game" in self.hooks
        self.names_winners = "winning_seats" in self.hooks
        self.judges_endings = self.names_winners or "final_scores" in self.hooks
        # Whether the kernel alone can find and score the placements.
        self.is_plain = not (self.has_veto or self.has_bonus)

    def _kernel_setup(self) -> Setup:
        rules, mat = self.rules, self.mat
        return Setup(
            faces=self.faces,
            line_length=self.line_length,
            qwirkle_bonus=rules.qwirkle_bonus,
            finishing_bonus=rules.finishing_bonus,
            hand_size=rules.hand_size,
            stall_rounds=rules.stall_rounds,
            open_hands=rules.open_hands,
            mat_width=mat.width if mat else 0,
            mat_height=mat.height if mat else 0,
            start=mat.start if mat else (0, 0),
            premiums={(x, y): points for (x, y), points in mat.premiums.items()} if mat else None,
        )

    def starters(self, hands: Sequence[Hand]) -> list[int]:
        """Return the seats that may open, sorted."""
        answer = items_of(self.variant.starters(tuple(hands)), "A variant's starters", "seats")
        seats = sorted({integer(seat, "A starter") for seat in answer})
        if not seats or seats[0] < 0 or seats[-1] >= len(hands):
            raise InvalidRulesError(f"The starters of {self.rules.name} must be one or more seats.")
        return seats

    def fewest_pieces(self, board: Board, hand: Hand) -> int:
        """Return the fewest pieces that a hand may place."""
        if board._layout:
            return 1
        size = integer(self.variant.opening_size(hand), "A variant's opening_size")
        size = min(max(size, 1), self.line_length + 1)
        return min(size, max(self.mat.width, self.mat.height)) if self.mat else size

    def on_offer(self, state: State) -> frozenset[type[Move]]:
        """Return the kinds of move besides placing that the variant offers."""
        answer = self.variant.alternatives(state)
        offered = frozenset(items_of(answer, "A variant's alternatives", "classes of move"))
        if not offered <= _MOVES:
            raise InvalidRulesError(
                f"The alternatives of {self.rules.name} must be among "
                "the classes Exchange, Reroll and Pass."
            )
        return offered

    def veto(self, board: Board, place: Place) -> Violation | None:
        """Return the variant's own objection to a placement, if it has one."""
        violation: Violation | None = self.hooks["veto"](board, place) if self.has_veto else None
        if violation is not None:
            require(violation, Violation, "A variant's veto")
        return violation

    def bonus(self, board: Board, place: Place) -> int:
        """Return the variant's own points for a placement."""
        if not self.has_bonus:
            return 0
        return integer(self.hooks["bonus"](board, place), "A variant's bonus")

    def goal(self, state: State) -> str | None:
        """Return the variant's own reason to end the game, if it has one."""
        reason: str | None = self.hooks["ends_game"](state) if self.has_goal else None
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
        if "final_scores" not in self.hooks:
            return state.scores
        scores = as_scores(self.hooks["final_scores"](state), "A variant's final_scores")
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
        seats = as_seats(self.hooks["winning_seats"](state), "A variant's winning_seats")
        if not seats or seats[0] < 0 or seats[-1] >= len(state.hands):
            raise InvalidRulesError(
                f"winning_seats of {self.rules.name} must give one or more of the game's seats."
            )
        return seats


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
