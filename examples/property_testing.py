"""Three plausible but wrong pieces of a Qwirkle program, each caught and shrunk to a tiny board.

Needs the `testing` extra. Run this file to see the cases. In a test suite, write each property as
`@given(plays())` over an `assert`, and Hypothesis prints the same board when it fails.
"""

from random import Random

from hypothesis import Phase, assume, find, settings
from hypothesis import strategies as st

import qwirkle_rules as qr
from qwirkle_rules import testing


def run_through(grid, cell, step):
    """Return the cells of the unbroken run through a cell, along one axis."""
    run = {cell}
    for sign in (1, -1):
        x, y = cell
        while (x := x + sign * step[0], y := y + sign * step[1]) in grid:
            run.add((x, y))
    return frozenset(run)


def runs_of(board, place):
    """Return the row and the column of each new tile, once each."""
    grid = dict(board) | dict(place.tiles)
    return {run_through(grid, cell, step) for cell, _ in place.tiles for step in ((1, 0), (0, 1))}


def score_every_run(board, place):
    """Wrong: a tile also earns a point for the direction in which it stands alone."""
    return sum(12 if len(run) == 6 else len(run) for run in runs_of(board, place))


def score_tile_by_tile(board, place):
    """Wrong: a line is counted again for each new tile in it."""
    runs = [run for run in runs_of(board, place) if len(run) > 1]
    return sum(
        12 if len(run) == 6 else len(run) for cell, _ in place.tiles for run in runs if cell in run
    )


def matches_its_neighbours(board, place):
    """Wrong: a tile must suit its whole line, and not only the tiles beside it."""
    grid = dict(board) | dict(place.tiles)
    return all(
        (tile.color is other.color) != (tile.shape is other.shape)
        for (x, y), tile in place.tiles
        for other in map(grid.get, [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])
        if other is not None
    )


TURNS = testing.states(qr.TILES, phase=qr.Phase.MOVE, min_size=1, max_size=12)


@st.composite
def plays(draw):
    """Draw a board and a legal placement on it."""
    board = draw(testing.boards(min_size=1, max_size=12))
    places = qr.placements(board, draw(st.sets(testing.tiles(), min_size=2, max_size=4)))
    assume(places)
    # Hypothesis shrinks toward the start of a list.
    return board, draw(st.sampled_from(sorted(places, key=lambda place: len(place.tiles))))


@st.composite
def clashes(draw):
    """Draw a board and a placement that would repeat a tile in a line."""
    state = draw(TURNS)
    return state.board, draw(testing.illegal_moves(state, "duplicate_in_line"))


def misscores(scorer):
    """Return the question whether a scorer differs from the engine on a case."""
    return lambda case: scorer(*case) != qr.score(*case).total


MISTAKES = {
    score_every_run: (plays(), misscores(score_every_run)),
    score_tile_by_tile: (plays(), misscores(score_tile_by_tile)),
    matches_its_neighbours: (clashes(), lambda case: matches_its_neighbours(*case)),
}


def catch(mistake):
    """Return the smallest board and placement on which a function is wrong."""
    limits = settings(max_examples=500, database=None, phases=[Phase.generate, Phase.shrink])
    return find(*MISTAKES[mistake], settings=limits, random=Random(0))


if __name__ == "__main__":
    for mistake in MISTAKES:
        board, place = catch(mistake)
        right = qr.check_placement(board, place) or qr.score(board, place).total
        print(f"# {mistake.__name__}. {mistake.__doc__}")
        print(testing.as_code(board), testing.as_code(place), sep="\n")
        print(f"# It says {mistake(board, place)}. The engine says: {right}\n")
