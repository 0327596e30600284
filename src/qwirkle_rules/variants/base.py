"""Every rule that a variant can change, each with its default."""

from collections.abc import Collection, Sequence
from typing import ClassVar

import attrs

from qwirkle_rules._engine.checks.playable import could_place
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.events import Move, Place
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.results import top_seats
from qwirkle_rules._model.rules import Rules
from qwirkle_rules._model.state import State
from qwirkle_rules._model.violation import Violation
from qwirkle_rules._support.arguments import require
from qwirkle_rules._support.value import Value

__all__ = ["Base"]


@attrs.frozen
class Base(Value):
    """The base of all variants. Override a method to change a rule.

    Give the `rules` to the constructor, or name them in the body of a subclass. A variant must be
    immutable and hashable, and its methods pure. Unless a method says otherwise, its answer must
    be the same in every player's view, so it may count a hidden hand but not look at it.

    >>> from qwirkle_rules.variants import Base
    >>> bare = Base(qr.TILES.rules)  # Anyone opens with anything, and nobody exchanges.
    >>> qr.playout(qr.new_state(bare, players=2), seed=1).outcome.reason
    'went_out'
    """

    _default_rules: ClassVar[Rules | None] = None

    rules: Rules = attrs.Factory(lambda self: self._default_rules, takes_self=True)

    def __init_subclass__(cls) -> None:
        # attrs would ignore `rules = ...` in a subclass that lacks the decorator or the annotation.
        super().__init_subclass__()
        if isinstance(named := vars(cls).get("rules"), Rules):
            cls._default_rules = named

    def __attrs_post_init__(self) -> None:
        # A parent that is an attrs class has made its own rules the constructor's default.
        if self.rules is attrs.fields(type(self)).rules.default:
            object.__setattr__(self, "rules", self._default_rules or self.rules)
        require(self.rules, Rules, "rules")

    # Seats

    def teams(self, players: int, /) -> Sequence[Sequence[int]]:
        """Return the sides, each a list of seats. By default every seat is a side of its own.

        A number of players is refused unless the sides have each of its seats just once.
        """
        return [[seat] for seat in range(players)]

    def hand_size(self, seat: int, /) -> int:
        """Return how many pieces a seat holds, from 1 to 12."""
        return self.rules.hand_size

    # The opening

    def starters(self, hands: Sequence[Hand], /) -> Sequence[int]:
        """Return the seats that may open after the deal. Chance picks among them evenly.

        If pieces are unknown, include every seat that could open.
        """
        return range(len(hands))

    def opening_size(self, hand: Hand, /) -> int:
        """Return the fewest pieces that this hand may open with.

        If pieces are unknown, return the least that it could be.
        """
        return 1

    # Placing. These get the board as it is before a placement that the line rules allow.

    def veto(self, board: Board, place: Place, /) -> Violation | None:
        """Return why a placement may not be made, or `None` if it may."""
        return None

    def bonus(self, board: Board, place: Place, /) -> int:
        """Return a placement's extra points."""
        return 0

    def plays_again(self, board: Board, place: Place, /) -> bool:
        """Say whether the player, after drawing as usual, has another turn."""
        return False

    # Not placing

    def alternatives(self, state: State, /) -> Collection[type[Move]]:
        """Return the kinds of move, besides placing, that are on offer to `state.seat`.

        If pieces are unknown, include every kind that could be on offer.
        """
        return ()

    def forced_roll(self, state: State, /) -> Hand:
        """Return the pieces that a player who has no move must roll.

        The player passes instead if there are none, or if no roll of them could be placed.
        """
        return Hand()

    def is_blocked(self, state: State, /) -> bool:
        """Say whether the hands can never be placed, where they are open and the mover is stuck.

        This is how Cubes ends when no face of a held cube fits. The engine lets the game go on all
        the same if any player would be offered a move that does something, such as an exchange.
        """
        playing = (hand for seat, hand in enumerate(state.hands) if seat not in state.resigned)
        return not could_place(state, Hand([tile for hand in playing for tile in hand.tiles]))

    # The ending

    def ends_game(self, state: State, /) -> str | None:
        """Return a word of your own for `Outcome.reason` if the game ends here, or `None`.

        It is asked after each turn that did not end the game, once the player has drawn.
        `state.seat` is the player who would move next.
        """
        return None

    def final_scores(self, state: State, /) -> Sequence[int]:
        """Return each seat's final score. It is asked once, at any ending."""
        return state.scores

    def winning_seats(self, state: State, /) -> Collection[int]:
        """Return one or more seats, once the scores are final: by default the top side's.

        The engine leaves out any that have resigned.
        """
        return top_seats(state.scores, state.resigned, self.teams(len(state.hands)))
