"""Boards as a drawn grid."""

import re
from itertools import pairwise

from qwirkle_rules import Board, NotationError, Tile
from qwirkle_rules._support.arguments import require
from qwirkle_rules.notation._text import (
    decoded,
    numbered_lines,
    on_line,
    quoted,
    read_integer,
    writable,
)

_EMPTY = "."
_MAX_SPAN = 500
_LABEL = re.compile(r"[-+]?[0-9]+")


def format_board(board: Board) -> str:
    """Draw a board with x along the top and y down the side. An empty board is an empty string.

    >>> from qwirkle_rules import notation
    >>> print(notation.format_board(qr.Board(notation.parse_move("R1@-1,4 R4@0,4").tiles)))
      -1  0
    4 R1 R4
    """
    require(board, Board, "board")
    codes = {(writable(x), writable(y)): tile.code for (x, y), tile in board.items()}
    if not codes:
        return ""
    xs, ys = (range(min(values), max(values) + 1) for values in zip(*codes, strict=True))
    rows = [("", [str(x) for x in xs])]
    rows += [(str(y), [codes.get((x, y), _EMPTY) for x in xs]) for y in ys]
    margin = max(len(label) for label, _ in rows)
    width = max(len(cell) for _, cells in rows for cell in cells)
    return "\n".join(
        " ".join([label.rjust(margin), *(cell.rjust(width) for cell in cells)])
        for label, cells in rows
    )


def parse_board(text: str | bytes) -> Board:
    """Read a grid of tile codes, with `.` for each empty cell, as `format_board` draws it.

    Without the numbers along the top and the side, the top left cell is (0, 0). Raises
    `NotationError`, or `InvalidPositionError` if the grid is not a legal board.

    >>> from qwirkle_rules import notation
    >>> notation.parse_board('''
    ...     R1 R4
    ...      . B4
    ... ''')
    Board(R1@0,0 R4@1,0 B4@1,1)
    """
    lines = [(number, line.partition("#")[0]) for number, line in numbered_lines(decoded(text))]
    rows = [(number, line.split()) for number, line in lines]
    if not rows:
        return Board()
    number, top = rows[0]
    if len(rows) > _MAX_SPAN or len(top) > _MAX_SPAN:
        raise NotationError(f"The grid is too large: the limit is {_MAX_SPAN} rows or columns.")
    if all(map(_LABEL.fullmatch, top)):
        xs = _axis([(number, label) for label in top], "column")
        ys = _axis([(number, cells[0]) for number, cells in rows[1:]], "row")
        rows = [(number, cells[1:]) for number, cells in rows[1:]]
    else:
        xs, ys = list(range(len(top))), list(range(len(rows)))
    pieces = {}
    for y, (number, cells) in zip(ys, rows, strict=True):
        with on_line(number):
            # In a short row, nothing says which of the cells were left out.
            if len(cells) != len(xs):
                raise NotationError(
                    f"Each row needs {len(xs)} cells, and this one has {len(cells)}. "
                    "Write . for an empty cell."
                )
            for x, code in zip(xs, cells, strict=True):
                if code != _EMPTY:
                    pieces[x, y] = Tile.parse(code)
    return Board(pieces)


def _axis(labels: list[tuple[int, str]], kind: str) -> list[int]:
    """Return the coordinates of the rows or the columns, from their labels and line numbers."""
    values = []
    for number, label in labels:
        with on_line(number):
            if not _LABEL.fullmatch(label):
                raise NotationError(f"The {kind} must begin with its number, not {quoted(label)}.")
            values.append(read_integer(label))
    for (number, _), (before, value) in zip(labels[1:], pairwise(values), strict=True):
        if value != before + 1:
            raise NotationError(f"The {kind} numbers must rise by one.", line=number)
    return values
