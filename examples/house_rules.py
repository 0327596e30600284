"""House rules, each a variant in a few lines. Run this file to see a game of each."""

from collections.abc import Collection

import attrs

import qwirkle_rules as qr
from qwirkle_rules.variants import Cubes, Tiles

# Three colors and three shapes, so three in a line make a Qwirkle.
CHILDREN = Tiles(
    qr.Rules(
        name="children/1",
        pieces=[[qr.Tile(c, s)] for c in list(qr.Color)[:3] for s in list(qr.Shape)[:3]],
        copies=4,
        hand_size=3,
        qwirkle_bonus=3,
        finishing_bonus=3,
    )
)

TWO_SETS = Tiles(attrs.evolve(qr.TILES.rules, name="two-sets/1", copies=6, max_players=8))


@attrs.frozen
class BoundedTable(Tiles):
    """The table reaches only so many cells from (0, 0)."""

    rules: qr.Rules = attrs.evolve(qr.TILES.rules, name="bounded-table/1")
    reach: int = 6

    def veto(self, board, place):
        """Refuse pieces that would fall off the table."""
        off = [cell for cell, _ in place.tiles if max(abs(cell.x), abs(cell.y)) > self.reach]
        return qr.Violation("off_table", "That is off the table.", cells=off) if off else None


@attrs.frozen
class Diagonals(Tiles):
    """A new tile earns a point for each old one of its color that it meets at a corner."""

    rules: qr.Rules = attrs.evolve(qr.TILES.rules, name="diagonals/1")

    def bonus(self, board, place):
        """Count the matching corners."""
        return sum(
            (x + dx, y + dy) in board and board[x + dx, y + dy].color is tile.color
            for (x, y), tile in place.tiles
            for dx, dy in ((-1, -1), (-1, 1), (1, -1), (1, 1))
        )


@attrs.frozen
class MustTrade(Tiles):
    """Nobody may pass while the bag has tiles to trade."""

    rules: qr.Rules = attrs.evolve(qr.TILES.rules, name="must-trade/1")

    def alternatives(self, state):
        """Offer the exchange alone for as long as it is possible."""
        offered = super().alternatives(state)
        return [move for move in offered if move is not qr.Pass or not state.bag_size]


@attrs.frozen
class LargestOpening(Cubes):
    """The Cubes opener must place as many as possible."""

    rules: qr.Rules = attrs.evolve(qr.CUBES.rules, name="largest-opening/1")

    def opening_size(self, hand):
        """Ask for the largest group, and still for at least two."""
        return max(super().opening_size(hand), hand.largest_group)


@attrs.frozen
class Teams(Tiles):
    """Four play as two teams, with partners opposite each other. The higher total wins."""

    rules: qr.Rules = attrs.evolve(qr.TILES.rules, name="teams/1")

    def winning_seats(self, state: qr.State) -> list[int]:
        """Name both partners, or everyone in a tie."""
        totals = [sum(state.scores[0::2]), sum(state.scores[1::2])]
        return [seat for seat in range(len(state.hands)) if totals[seat % 2] == max(totals)]


@attrs.frozen
class FirstTo100(Tiles):
    """The game ends as soon as somebody has 100 points."""

    rules: qr.Rules = attrs.evolve(qr.TILES.rules, name="first-to-100/1")

    def ends_game(self, state: qr.State) -> str | None:
        """Give the reason, if there is one."""
        return "reached_100" if max(state.scores) >= 100 else None


@attrs.frozen
class Leftovers(Tiles):
    """Each tile still held at the end costs a point."""

    rules: qr.Rules = attrs.evolve(qr.TILES.rules, name="leftovers/1")

    def final_scores(self, state: qr.State) -> list[int]:
        """Count the tiles without looking at them, as every view can."""
        return [score - len(hand) for score, hand in zip(state.scores, state.hands, strict=True)]


# 15 by 15, with 3 points on each cell of a wide lattice, and 8 in each corner.
_PREMIUMS = {(x, y): 3 for x in (2, 5, 9, 12) for y in (2, 5, 9, 12)}
_PREMIUMS |= {(x, y): 8 for x in (0, 14) for y in (0, 14)}
_MAT = qr.Mat(width=15, height=15, premiums=_PREMIUMS)
PREMIUM_MAT = Tiles(attrs.evolve(qr.TILES.rules, name="premium-mat/1", mat=_MAT))


@attrs.frozen
class StuckMayTrade(Cubes):
    """A player whose cubes could fit on no roll may trade them, so a small board blocks nobody."""

    rules: qr.Rules = attrs.evolve(qr.CUBES.rules, name="stuck-may-trade/1")

    def alternatives(self, state: qr.State) -> Collection[type[qr.Move]]:
        """Offer the exchange too, unless some face of a known cube fits."""
        fitting = {tile for tiles in qr.open_cells(state.board).values() for tile in tiles}
        faces = {face for cube in state.hands[state.seat].tiles for face in self.rules.faces(cube)}
        is_stuck = state.board and not faces & fitting
        return [*super().alternatives(state), *([qr.Exchange] if is_stuck else [])]


HOUSE_RULES = [
    *(CHILDREN, TWO_SETS, BoundedTable(), Diagonals(), MustTrade(), LargestOpening()),
    *(Teams(), FirstTo100(), Leftovers(), PREMIUM_MAT, StuckMayTrade()),
]

if __name__ == "__main__":
    for variant in HOUSE_RULES:
        start = qr.new_state(variant, players=variant.rules.max_players)
        print(f"{variant.rules.name:18}", qr.playout(start, seed=1).outcome)
