"""Moves that place nothing. Each kind is a class that carries its own rule."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from typing import TYPE_CHECKING, Self, TypeVar

import attrs

from qwirkle_rules._kernel import make_instances, set_fields
from qwirkle_rules._model.errors import InvalidRulesError
from qwirkle_rules._model.hand import EMPTY_HAND, Hand, unknown_count
from qwirkle_rules._model.tile import Tile, list_tiles, sorted_tiles
from qwirkle_rules._model.violation import Violation, refusal
from qwirkle_rules._support.arguments import integer, is_a, require
from qwirkle_rules._support.sequences import Keyed
from qwirkle_rules._support.value import Value

if TYPE_CHECKING:
    from qwirkle_rules._model.state import State


def _points(given: int) -> int:
    return integer(given, "points")


@attrs.frozen(kw_only=True)
class Effect(Value):
    """What an `Alternative` does. The engine checks that it can be done, and carries it out.

    The player gains `points`, which may be negative. Pieces to `trade` are set aside, as many are
    drawn, and then the old ones go into the bag. Pieces to `roll` come back with new faces. One
    move cannot do both. The turn then ends, unless the move `keeps_turn`.

    >>> from qwirkle_rules.variants import Effect
    >>> qr.Pass().effect(qr.new_game(qr.TILES, players=2).state) == Effect()
    True
    """

    trade: Hand = attrs.field(default=EMPTY_HAND, validator=is_a(Hand))
    roll: Hand = attrs.field(default=EMPTY_HAND, validator=is_a(Hand))
    points: int = attrs.field(default=0, converter=_points)
    keeps_turn: bool = attrs.field(default=False, validator=is_a(bool))

    def __attrs_post_init__(self) -> None:
        if self.trade and self.roll:
            raise InvalidRulesError("One move cannot both trade pieces and roll them.")
        if self.roll.unknown:
            raise InvalidRulesError("The pieces to roll must be known.")


NO_EFFECT = Effect()


@attrs.frozen(repr=False)
class Alternative(Value):
    """A move that places nothing. Subclass it for a new kind, and offer that in `alternatives`.

    The move is about `tiles`, and `unknown` more of the hand's unknown pieces. A subclass must
    define `options` and `effect`. It may add attrs fields that are integers, flags or text, which
    every player sees.

    >>> from qwirkle_rules.variants import Alternative
    >>> isinstance(qr.Exchange(unknown=2), Alternative), qr.Exchange(unknown=2).pieces
    (True, Hand(? ?))
    """

    tiles: tuple[Tile, ...] = attrs.field(default=(), converter=sorted_tiles)
    unknown: int = attrs.field(default=0, converter=unknown_count, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if is_built_in(type(self)):
            return
        for name, value in own_fields(self).items():
            if type(value) not in (int, bool, str):
                raise InvalidRulesError(
                    f"{type(self).__name__}.{name} must be an int, a bool or a str, not "
                    f"{type(value).__name__}. Pieces go in tiles, which other players do not see."
                )

    @classmethod
    def options(cls, state: "State", /) -> Iterable[Self]:
        """Return the moves of this kind that the player at `state.seat` may make.

        It is asked only while the kind is on offer and the hand is known. The engine drops
        repeats, and moves that `check` refuses or whose effect cannot be carried out.
        """
        raise InvalidRulesError(f"{cls.__name__} must define the class method options(state).")

    def effect(self, state: "State", /) -> Effect:
        """Return what the move does."""
        raise InvalidRulesError(f"{type(self).__name__} must define the method effect(state).")

    def check(self, state: "State", /) -> Violation | None:
        """Return why the move is refused although its kind is on offer, or `None`.

        A move that is not among the `options` is refused anyway, if the hand is known. This gives
        a better reason. It is also asked in the other players' views, where `tiles` is empty.
        """
        return None

    def not_on_offer(self, state: "State", /) -> Violation | None:
        """Return the refusal for a state in which the variant does not offer this kind of move.

        Where the hand has unknown pieces, `None` allows the move all the same.
        """
        return not_allowed(self)

    def redacted(self) -> Self:
        """Return the move as the other players see it where hands are hidden."""
        return attrs.evolve(self, tiles=(), unknown=len(self.pieces)) if self.tiles else self

    @property
    def pieces(self) -> Hand:
        """The `tiles` and the `unknown` pieces together."""
        return Hand(self.tiles, unknown=self.unknown)

    @classmethod
    def each_choice(cls, hand: Hand, /, *, most: int | None = None) -> Sequence[Self]:
        """Return a move for each different choice of a hand's known tiles, largest first.

        >>> qr.Exchange.each_choice(qr.Hand(qr.ALL_TILES[:2]))
        [Exchange(R1 R2), Exchange(R1), Exchange(R2)]
        """
        require(hand, Hand, "hand")
        kinds, tiles = hand._kinds, hand.tiles
        sizes = range(len(kinds) if most is None else min(most, len(kinds)), 0, -1)
        choices = chain.from_iterable([combinations(tiles, size) for size in sizes])
        if len(set(kinds)) == len(kinds):
            return _Choices(cls, list(choices))
        # Twins make some choices equal. Kinds find those faster than tiles do.
        names = chain.from_iterable([combinations(kinds, size) for size in sizes])
        return _Choices(cls, list(dict(zip(names, choices, strict=True)).values()))

    def __repr__(self) -> str:
        pieces = [list_tiles(self.tiles, self.unknown)] if self.tiles or self.unknown else []
        fields = [f"{name}={value!r}" for name, value in own_fields(self).items()]
        return f"{type(self).__name__}({', '.join(pieces + fields)})"


def own_fields(move: Alternative) -> dict[str, int | str]:
    """Return the arguments that a move's class takes besides the pieces."""
    added = (field for field in attrs.fields(type(move)) if field.name not in ("tiles", "unknown"))
    return {field.alias: getattr(move, field.name) for field in added if field.init}


def is_built_in(kind: type[Alternative]) -> bool:
    """Say whether a kind of move is the library's own, and so is known to be right."""
    return kind.__module__.startswith("qwirkle_rules.")


def not_allowed(move: Alternative) -> Violation:
    """Return the refusal of a move whose class gives no reason of its own."""
    template = "You may not make this {kind} now."
    return refusal("move_not_allowed", template, case="other", kind=type(move).__name__)


Kind = TypeVar("Kind", bound=Alternative)


class _Choices(Keyed[tuple[Tile, ...], Kind]):
    """A move for each of some choices of tiles."""

    __slots__ = ("_kind",)

    def __init__(self, kind: type[Kind], choices: list[tuple[Tile, ...]]) -> None:
        self._kind, self._keys = kind, choices

    def at(self, index: int) -> Kind:
        return self._built([self._keys[index]])[0]

    def __iter__(self) -> Iterator[Kind]:
        return iter(self._built(self._keys))

    def _built(self, choices: list[tuple[Tile, ...]]) -> list[Kind]:
        if not is_built_in(self._kind):
            return list(map(self._kind, choices))
        moves = make_instances(self._kind, "tiles", choices)
        set_fields(moves, "unknown", [0] * len(moves))
        return moves
