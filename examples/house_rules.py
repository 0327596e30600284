"""House rules, each a variant in a few lines. Run this file to see a game of each."""

from collections.abc import Collection, Sequence
from typing import Self

import attrs

import qwirkle_rules as qr
from qwirkle_rules.variants import Alternative, Cubes, Effect, Tiles, could_place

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

    def veto(self, board: qr.Board, place: qr.Place) -> qr.Violation | None:
        """Refuse pieces that would fall off the table."""
        off = [cell for cell, _ in place.tiles if max(abs(cell.x), abs(cell.y)) > self.reach]
        return qr.Violation("off_table", "That is off the table.", cells=off) if off else None


@attrs.frozen
class Diagonals(Tiles):
    """A new tile earns a point for each old one of its color that it meets at a corner."""

    rules: qr.Rules = attrs.evolve(qr.TILES.rules, name="diagonals/1")

    def bonus(self, board: qr.Board, place: qr.Place) -> int:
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

    def alternatives(self, state: qr.State) -> Collection[type[qr.Move]]:
        """Offer the exchange alone for as long as it is possible."""
        offered = super().alternatives(state)
        return [move for move in offered if move is not qr.Pass or not state.bag_size]


@attrs.frozen
class LargestOpening(Cubes):
    """The Cubes opener must place as many as possible."""

    rules: qr.Rules = attrs.evolve(qr.CUBES.rules, name="largest-opening/1")

    def opening_size(self, hand: qr.Hand) -> int:
        """Ask for the largest group, and still for at least two."""
        return max(super().opening_size(hand), hand.largest_group)


@attrs.frozen
class Teams(Tiles):
    """Four play as two teams, with partners opposite each other. The higher total wins."""

    rules: qr.Rules = attrs.evolve(qr.TILES.rules, name="teams/2")

    def teams(self, players: int) -> Sequence[Sequence[int]]:
        """Name four seats, so that any other number of players is refused."""
        return [(0, 2), (1, 3)]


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
        is_stuck = state.board and not could_place(state, qr.Hand(state.hands[state.seat].tiles))
        return [*super().alternatives(state), *([qr.Exchange] if is_stuck else [])]


@attrs.frozen
class QwirkleAgain(Tiles):
    """Whoever makes a Qwirkle has another turn."""

    rules: qr.Rules = attrs.evolve(qr.TILES.rules, name="qwirkle-again/1")

    def plays_again(self, board: qr.Board, place: qr.Place) -> bool:
        """Look for a full line."""
        return any(line.is_qwirkle for line in qr.score(board, place, variant=self).lines)


@attrs.frozen
class ChildsSeat(Tiles):
    """The child, who sits at seat 0, holds two more tiles than the others."""

    rules: qr.Rules = attrs.evolve(qr.TILES.rules, name="childs-seat/1")

    def hand_size(self, seat: int) -> int:
        """Add the handicap."""
        return super().hand_size(seat) + (2 if seat == 0 else 0)


class PaidTrade(Alternative):
    """Pay 2 points to swap one tile, and keep the turn."""

    @classmethod
    def options(cls, state: qr.State) -> Sequence[Self]:
        """Offer each tile in the hand."""
        return cls.each_choice(state.hands[state.seat], most=1)

    def effect(self, state: qr.State) -> Effect:
        """Say what happens. The engine does it, and refuses it if the bag is empty."""
        return Effect(trade=self.pieces, points=-2, keeps_turn=True)


@attrs.frozen
class PayToTrade(Tiles):
    """Once a turn, after the opening, a player may make a paid trade."""

    rules: qr.Rules = attrs.evolve(qr.TILES.rules, name="pay-to-trade/1")

    def alternatives(self, state: qr.State) -> Collection[type[qr.Move]]:
        """Add the new kind of move to the usual ones."""
        may_trade = state.board and not state.times_made(PaidTrade)
        return [*super().alternatives(state), *([PaidTrade] if may_trade else [])]


HOUSE_RULES: list[qr.Variant] = [
    *(CHILDREN, TWO_SETS, BoundedTable(), Diagonals(), MustTrade(), LargestOpening()),
    *(Teams(), FirstTo100(), Leftovers(), PREMIUM_MAT, StuckMayTrade()),
    *(QwirkleAgain(), ChildsSeat(), PayToTrade()),
]

if __name__ == "__main__":
    for variant in HOUSE_RULES:
        start = qr.new_state(variant, players=max(qr.player_counts(variant)))
        print(f"{variant.rules.name:18}", qr.playout(start, seed=1).outcome)
