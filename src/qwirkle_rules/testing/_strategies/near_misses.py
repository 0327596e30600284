"""Plays that one tile or one cell would make legal. Some are legal as they are: `check` decides."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, permutations, product
from typing import TypeAlias

from qwirkle_rules import Cell, Phase, Place, State, Tile, best_plays, open_cells, transform
from qwirkle_rules.testing._strategies.builder import from_index
from qwirkle_rules.testing._strategies.cells import (
    DIRECTIONS,
    beside,
    false_joins,
    go_together,
    line_ends,
    run_from,
    suits_its_neighbours,
)

_MOST_TRIED = 8


class NearMisses:
    """The small ways to go wrong with a known hand, each starting from a chosen play and tile."""

    def __init__(self, state: State, cell_index: int, tile_index: int) -> None:
        self.state = state
        self.board = state.board
        self.held = from_index(state.hands[state.seat].tiles, tile_index)
        self.cell_index = cell_index
        self.tile_index = tile_index

    def far_clash(self) -> Iterator[Place]:
        """Yield a piece that suits its neighbours, so that any fault lies beyond them."""
        cells = from_index(list(open_cells(self.board)), self.cell_index)
        for cell, tile in product(cells, self.held):
            if suits_its_neighbours(self.board, cell, tile):
                yield Place({cell: tile})

    def past_a_gap(self) -> Iterator[Place]:
        """Yield a legal play with one more piece in its line, a cell too far out."""
        for play in self._legal_plays():
            taken, first = {*self.board, *play}, min(play)
            for way in from_index(DIRECTIONS, self.tile_index):
                beyond, *_ = run_from(taken, run_from(taken, first, way)[-1], way)
                is_straight = all(x == beyond.x or y == beyond.y for x, y in play)
                if is_straight and beyond not in taken:
                    yield from self._with_one_more(play, [beyond])

    def one_too_many(self) -> Iterator[Place]:
        """Yield a legal play with one more piece at the end of a line, or around a corner."""
        for play in self._legal_plays():
            ends = from_index(line_ends({*self.board, *play}, play), self.tile_index)
            yield from self._with_one_more(play, ends)

    def alongside(self) -> Iterator[Place]:
        """Yield a pair that makes a good line of its own, so that any fault lies across it."""
        fitting = open_cells(self.board)
        pairs = [(a, b) for a, b in permutations(dict.fromkeys(self.held), 2) if go_together(a, b)]
        plays = [
            {cell: first, other: second}
            for cell in from_index(list(fitting), self.cell_index)[:_MOST_TRIED]
            for other in beside(cell)
            if not any(one in self.board for one in _in_line_with(cell, other))
            for first, second in pairs
            if second in fitting.get(other, [second])
        ]
        return map(Place, plays)

    def wrong_tile(self) -> Iterator[Place]:
        """Yield a legal play with one of its pieces traded for another of the hand."""
        for play in self._legal_plays(fewest=2):
            for cell, rest in self._without_one(play):
                yield from self._with_one_more(rest, [cell])

    def wrong_cell(self) -> Iterator[Place]:
        """Yield a legal play with one of its pieces a step away."""
        for play in self._legal_plays():
            for cell, rest in self._without_one(play):
                for other in from_index(beside(cell), self.cell_index):
                    if other not in rest:
                        yield Place(rest | {other: play[cell]})

    def shifted(self) -> Iterator[Place]:
        """Yield a legal play with all of its pieces a step away, where none touches the board."""
        near = {*self.board, *open_cells(self.board)}
        for play, step in product(self._legal_plays(), from_index(DIRECTIONS, self.tile_index)):
            moved = transform(Place(play), shift=step)
            if not any(cell in near for cell, _ in moved.tiles):
                yield moved

    def _legal_plays(self, fewest: int = 1) -> Iterator[dict[Cell, Tile]]:
        plays = best_plays(self.state)
        # The fewest points come first, since those plays are the shortest.
        order = from_index(range(len(plays))[::-1], self.cell_index * len(plays) // 256)
        found = (dict(plays[index].place.tiles) for index in order)
        return islice((play for play in found if len(play) >= fewest), _MOST_TRIED)

    def _without_one(self, play: dict[Cell, Tile]) -> Iterator[tuple[Cell, dict[Cell, Tile]]]:
        for cell in from_index(list(play), self.tile_index):
            yield cell, {other: tile for other, tile in play.items() if other != cell}

    def _with_one_more(self, play: dict[Cell, Tile], cells: Sequence[Cell]) -> Iterator[Place]:
        spare = list(self.held)
        for tile in play.values():
            spare.remove(tile)
        grid = {**self.board, **play}

        def obviousness(option: tuple[Cell, Tile]) -> tuple[bool, bool]:
            suits_the_play = all(go_together(option[1], tile) for tile in play.values())
            return not suits_the_play, not suits_its_neighbours(grid, *option)

        for cell, tile in sorted(product(cells, spare), key=obviousness):
            yield Place(play | {cell: tile})


def _in_line_with(cell: Cell, other: Cell) -> list[Cell]:
    """Return the second of two neighbours, and the cell beyond each."""
    dx, dy = other.x - cell.x, other.y - cell.y
    return [Cell(cell.x + dx * steps, cell.y + dy * steps) for steps in (-1, 1, 2)]


Kind: TypeAlias = Callable[[NearMisses], Iterator[Place]]

# Examples shrink toward the first. Repeating an entry makes it more likely.
KINDS: tuple[Kind, ...] = (
    NearMisses.far_clash,
    *[NearMisses.shifted] * 2,
    *[NearMisses.past_a_gap] * 2,
    *[NearMisses.alongside] * 3,
    *[NearMisses.one_too_many] * 2,
    *[NearMisses.wrong_cell] * 2,
    NearMisses.wrong_tile,
)


def near_misses(
    state: State, kind: Kind | None, cell_index: int, tile_index: int
) -> Iterator[Place]:
    """Yield any false joins, and then the near misses of a kind, if a known hand is to move."""
    if state.phase is not Phase.MOVE or state.hands[state.seat].unknown:
        return
    slips = NearMisses(state, cell_index, tile_index)
    if cell_index % 3 != 2:  # Few states have a false join, so those that do often give it.
        joins = list(false_joins(state.board, slips.held))
        yield from (Place([join]) for join in from_index(joins, tile_index))
    if kind:
        yield from kind(slips)
