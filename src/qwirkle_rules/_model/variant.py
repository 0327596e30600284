"""The protocols through which a game plugs into the engine."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from qwirkle_rules._model.board import Board
from qwirkle_rules._model.events import Move, Place
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.rules import Rules
from qwirkle_rules._model.value import wrong_type
from qwirkle_rules._model.violation import Violation

if TYPE_CHECKING:
    from qwirkle_rules._model.state import State


@runtime_checkable
class Variant(Protocol):
    """All that differs between games. A variant is an immutable, hashable value with pure methods.

    >>> isinstance(qr.CUBES, qr.Variant), qr.CUBES.rules.name
    (True, 'cubes/1')
    """

    @property
    def rules(self) -> Rules:
        """The pieces and the numbers."""

    def starters(self, hands: Sequence[Hand], /) -> Sequence[int]:
        """Return the seats that may open after the deal. Chance picks among them evenly.

        If pieces are unknown, include every seat that could open.
        """

    def opening_size(self, hand: Hand, /) -> int:
        """Return the fewest pieces that this hand may open with.

        If pieces are unknown, return the least that it could be.
        """

    def alternatives(self, state: "State", /) -> Collection[type[Move]]:
        """Return the kinds of move, besides placing, that the player at `state.seat` may make.

        The answer must be the same in every player's view of the state.
        """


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


def is_plain(variant: object) -> bool:
    """Say whether the kernel alone can find and score a variant's placements."""
    # Much quicker than `isinstance` with a protocol.
    return not (hasattr(variant, "veto") or hasattr(variant, "bonus"))


def require_variant(variant: object) -> None:
    """Raise a `TypeError` unless a caller's argument is a variant."""
    if not (
        isinstance(getattr(variant, "rules", None), Rules)
        and hasattr(variant, "starters")
        and hasattr(variant, "opening_size")
        and hasattr(variant, "alternatives")
    ):
        raise wrong_type("variant", "a Variant, such as qwirkle_rules.TILES", variant)
    if not is_plain(variant):
        for name in ("veto", "bonus"):
            if not callable(method := getattr(variant, name, callable)):
                raise wrong_type(f"A variant's {name}", "a method", method)
