"""Three plausible but wrong pieces of a Qwirkle program, each caught and shrunk to a tiny board.

Needs the `testing` extra. Run this file to see the cases. In a test suite, write each property as
an `assert` under `@given`, as docs/testing.md shows, and Hypothesis prints the board when it fails.
"""

from collections.abc import Callable
from random import Random

from hypothesis import Phase, find, reject, settings
from hypothesis import strategies as st

import qwirkle_rules as qr
from qwirkle_rules import testing

Run = frozenset[tuple[int, int]]
Case = tuple[qr.Board, qr.Place]
Mistake = Callable[[qr.Board, qr.Place], int]


def run_through(cells: set[qr.Cell], cell: qr.Cell, step: tuple[int, int]) -> Run:
    """Return the unbroken run through one of some cells, along one axis."""
    run: set[tuple[int, int]] = {cell}
    for sign in (1, -1):
        x, y = cell
        while (x := x + sign * step[0], y := y + sign * step[1]) in cells:
            run.add((x, y))
    return frozenset(run)


def runs_of(board: qr.Board, place: qr.Place) -> set[Run]:
    """Return the row and the column of each new tile, once each."""
    new = dict(place.tiles)
    return {run_through({*board, *new}, cell, step) for cell in new for step in ((1, 0), (0, 1))}


def score_every_run(board: qr.Board, place: qr.Place) -> int:
    """Wrong: a tile also earns a point for the direction in which it stands alone."""
    return sum(12 if len(run) == 6 else len(run) for run in runs_of(board, place))


def score_one_qwirkle(board: qr.Board, place: qr.Place) -> int:
    """Wrong: two Qwirkles at once earn the bonus only once."""
    lengths = [len(run) for run in runs_of(board, place) if len(run) > 1] or [1]
    return sum(lengths) + (6 if 6 in lengths else 0)


def matches_its_neighbours(board: qr.Board, place: qr.Place) -> bool:
    """Wrong: a tile must suit its whole line, and not only the tiles beside it."""
    grid = dict(board) | dict(place.tiles)
    return all(
        (tile.color is other.color) != (tile.shape is other.shape)
        for (x, y), tile in place.tiles
        for cell, other in grid.items()
        if abs(cell.x - x) + abs(cell.y - y) == 1
    )


@st.composite
def plays(draw: st.DrawFn) -> Case:
    """Draw a board and a legal placement on it."""
    state, move = draw(testing.turns(qr.TILES))
    return (state.board, move) if isinstance(move, qr.Place) else reject()


@st.composite
def clashes(draw: st.DrawFn) -> Case:
    """Draw a board and a placement that would repeat a tile in a line."""
    state, move = draw(testing.illegal_turns(reason="duplicate_in_line"))
    return state.board, move


def misscores(scorer: Mistake) -> Callable[[Case], bool]:
    """Return the question whether a scorer differs from the engine on a case."""
    return lambda case: scorer(*case) != qr.score(*case).total


MISTAKES: dict[Mistake, tuple[st.SearchStrategy[Case], Callable[[Case], bool]]] = {
    score_every_run: (plays(), misscores(score_every_run)),
    score_one_qwirkle: (plays(), misscores(score_one_qwirkle)),
    matches_its_neighbours: (clashes(), lambda case: matches_its_neighbours(*case)),
}


def catch(mistake: Mistake) -> Case:
    """Return the smallest board and placement on which a function is wrong."""
    limits = settings(max_examples=100, database=None, phases=[Phase.generate, Phase.shrink])
    return find(*MISTAKES[mistake], settings=limits, random=Random(0))


if __name__ == "__main__":
    for mistake in MISTAKES:
        board, place = catch(mistake)
        right = qr.check_placement(board, place) or qr.score(board, place).total
        print(f"# {mistake.__name__}. {mistake.__doc__}")
        print(testing.as_code(board), testing.as_code(place), sep="\n")
        print(f"# It says {mistake(board, place)}. The engine says: {right}\n")
