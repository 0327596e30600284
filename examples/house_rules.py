"""Six house rules, each a variant in a few lines. Run this file to see a game of each."""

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


HOUSE_RULES = [CHILDREN, TWO_SETS, BoundedTable(), Diagonals(), MustTrade(), LargestOpening()]

if __name__ == "__main__":
    for variant in HOUSE_RULES:
        start = qr.new_state(variant, players=variant.rules.max_players)
        print(f"{variant.rules.name:18}", qr.playout(start, seed=1).outcome)
