"""What a bot is."""

from typing import Protocol

from qwirkle_rules import Move, State


class Bot(Protocol):
    """Any callable that picks a move for `view.seat`. The same view and seed give the same move.

    >>> from qwirkle_rules import bots
    >>> def first(view, *, seed):
    ...     return qr.legal_moves(view)[0]
    >>> bot: bots.Bot = first
    """

    def __call__(self, view: State, /, *, seed: int) -> Move:
        """Return a legal move. This library passes seeds from 0 to under 2**32."""
