"""The sums that bots keep needing, as exact fractions."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import comb, prod

from qwirkle_rules import InvalidPositionError, QwirkleError, State, Tile, placements, score
from qwirkle_rules._support.arguments import instances, require, within


def chance_of_holding(view: State, seat: int, tile: Tile) -> Fraction:
    """Return the chance that a seat's hand shows `tile`, if its unknown pieces are a fair draw.

    >>> from qwirkle_rules import bots
    >>> red = qr.Tile.parse("R1")
    >>> view = qr.position(qr.TILES, board={(0, 0): red}, hands=[[red], qr.Hand(unknown=6)])
    >>> bots.chance_of_holding(view, 1, red)  # the last one, among 106 unseen tiles
    Fraction(3, 53)
    """
    require(view, State, "view")
    require(tile, Tile, "tile")
    hand = view.hands[within(seat, "seat", 0, len(view.hands) - 1, InvalidPositionError)]
    if tile in hand.tiles:
        return Fraction(1)
    faces = view.variant.rules.faces(tile)
    if not faces:
        return Fraction(0)
    pieces = [piece.index for piece in view.unseen]
    unseen, copies = len(pieces), pieces.count(faces[0].index)
    sides, drawn = len(faces), hand.unknown
    # Count the deals and rolls without it. A cube of the right color may show another face.
    without = sum(
        comb(copies, held)
        * comb(unseen - copies, drawn - held)
        * (sides - 1) ** held
        * sides ** (drawn - held)
        for held in range(drawn + 1)
    )
    ways = comb(unseen, drawn) * sides**drawn
    return Fraction(ways - without, ways)


def chance_of_rolling_playable(view: State, cubes: Iterable[Tile]) -> Fraction:
    """Return the chance that, once `cubes` are rolled, at least one of them fits the board.

    Any cube fits an empty board, though the opening may need more than one.

    >>> from qwirkle_rules import bots
    >>> red, blue = qr.Tile.parse("R1"), qr.Tile.parse("B2")
    >>> view = qr.position(qr.CUBES, board={(0, 0): red}, hands=[[blue, blue], [red]])
    >>> bots.chance_of_rolling_playable(view, [blue, blue])
    Fraction(11, 36)
    """

    def fits(face: Tile) -> bool:
        return bool(placements(view, [face]))

    return _chance_of_rolling(view, cubes, fits)


def chance_of_rolling_qwirkle(view: State, cubes: Iterable[Tile]) -> Fraction:
    """Return the chance that, once `cubes` are rolled, one of them makes a Qwirkle by itself.

    >>> from qwirkle_rules import bots
    >>> reds = [qr.Tile.parse(f"R{shape}") for shape in range(1, 6)]
    >>> five = {(x, 0): tile for x, tile in enumerate(reds)}
    >>> view = qr.position(qr.CUBES, board=five, hands=[reds[:1], reds])
    >>> bots.chance_of_rolling_qwirkle(view, reds[:1])
    Fraction(1, 6)
    """

    def makes_qwirkle(face: Tile) -> bool:
        return any(
            line.is_qwirkle
            for place in placements(view, [face])
            for line in score(view, place).lines
        )

    return _chance_of_rolling(view, cubes, makes_qwirkle)


def _chance_of_rolling(
    view: State, cubes: Iterable[Tile], wanted: Callable[[Tile], bool]
) -> Fraction:
    """Return the chance that at least one of `cubes` comes up on a wanted face."""
    require(view, State, "view")
    misses = []
    for cube in instances(cubes, "cubes", Tile):
        faces = view.variant.rules.faces(cube)
        if not faces:
            raise QwirkleError(f"This game has no {cube}.")
        misses.append(Fraction(sum(not wanted(face) for face in faces), len(faces)))
    return 1 - prod(misses, start=Fraction(1))
