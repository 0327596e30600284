"""The optional parts of a variant. Each answer must be the same in every player's view."""

from collections.abc import Collection, Sequence
from typing import Protocol, runtime_checkable

from qwirkle_rules._model.board import Board
from qwirkle_rules._model.events import Place
from qwirkle_rules._model.state import State
from qwirkle_rules._model.violation import Violation


@runtime_checkable
class Veto(Protocol):
    """An optional part of a variant, which refuses placements that the line rules allow.

    >>> isinstance(qr.TILES, qr.Veto)
    False
    """

    def veto(self, board: Board, place: Place, /) -> Violation | None:
        """Return why a placement may not go on the board as it is before it, or `None`."""


@runtime_checkable
class Bonus(Protocol):
    """An optional part of a variant, which scores more than the lines.

    >>> isinstance(qr.TILES, qr.Bonus)
    False
    """

    def bonus(self, board: Board, place: Place, /) -> int:
        """Return the extra points for a legal placement on the board as it is before it."""


@runtime_checkable
class Goal(Protocol):
    """An optional part of a variant, which can end the game early.

    >>> isinstance(qr.TILES, qr.Goal)
    False
    """

    def ends_game(self, state: State, /) -> str | None:
        """Return a word of your own for `Outcome.reason` if the game ends here, or `None`.

        It is asked after each turn that did not end the game, once the player has drawn.
        `state.seat` is the player who would move next.
        """


@runtime_checkable
class Settlement(Protocol):
    """An optional part of a variant, which changes the scores at the end.

    >>> isinstance(qr.TILES, qr.Settlement)
    False
    """

    def final_scores(self, state: State, /) -> Sequence[int]:
        """Return each seat's final score. It is asked once, at any ending."""


@runtime_checkable
class Victory(Protocol):
    """An optional part of a variant, which says who has won.

    >>> isinstance(qr.TILES, qr.Victory)
    False
    """

    def winning_seats(self, state: State, /) -> Collection[int]:
        """Return one or more seats. It is asked once, when the scores are final.

        The engine leaves out any that have resigned.
        """
