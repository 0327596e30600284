"""Boards as a drawn grid."""

import re
from itertools import pairwise, takewhile
from textwrap import dedent
from typing import TypeAlias

from qwirkle_rules import Board, NotationError, Tile
from qwirkle_rules._support.arguments import require
from qwirkle_rules.notation._rows import Row, rows_of
from qwirkle_rules.notation._text import (
    COLOR_CODE,
    decoded,
    on_line,
    quoted,
    read_integer,
    tidy,
    writable,
)

_EMPTY = "."
_MAX_SPAN = 500
_LABEL = re.compile(r"[-+]?[0-9]+")

# What `render.text` adds to a grid.
_HIGHLIGHT = re.compile(r"(?<=[\w.>$-])[*?+!]")
_BLANK = re.compile(r"[.-]|<>|\$[0-9$]")
_NOTE = re.compile(r"([xy]) = label ([-+]) ([0-9]+)")
_CODE = r"[ROYGBProygbp][0-9]"
_PLAYER = re.compile(rf".+ -?[0-9]+(?: (?:{_CODE}|\?\?))*(?: \([^()]*\)){{0,2}}")

_Lines: TypeAlias = list[tuple[int, str]]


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

    Without the numbers along the top and the side, the top left cell is (0, 0). What `render.text`
    draws is read too: every piece in the grid, highlighted or not, and none of the players' lines.
    So is a spreadsheet saved as CSV, whose empty cells may be blank.
    Raises `NotationError`, or `InvalidPositionError` if the grid is not a legal board.

    >>> from qwirkle_rules import notation
    >>> notation.parse_board('''
    ...     R1 R4
    ...      . B4
    ... ''')
    Board(R1@0,0 R4@1,0 B4@1,1)
    """
    rows = rows_of(dedent(decoded(text)))
    return read_grid([row for row in rows if not row.filled[0].startswith("#")])


def has_a_tile(text: str) -> bool:
    """Say whether some text has a tile's code as a word of its own."""
    return any(re.fullmatch(_CODE, word) for word in _words(text))


def is_a_row(text: str) -> bool:
    """Say whether some text is all cells, but for a row's number."""
    words = _words(text)
    cells = words[1:] if words and _LABEL.fullmatch(words[0]) else words
    return bool(cells) and all(_BLANK.fullmatch(cell) or has_a_tile(cell) for cell in cells)


def _without_players(lines: _Lines) -> _Lines:
    """Return a drawing without the players and the line of status that follow a state's board."""
    texts = [_plain(text) for _, text in lines]
    if texts and not (_is_a_player(texts[-1]) or is_a_row(texts[-1])):
        texts.pop()  # The status is missing if a name like "#1" has made it a comment.
    players = list(takewhile(_is_a_player, reversed(texts)))
    # Somebody is marked as to move, as the winner or as resigned, and no mistyped row is.
    if any(text.startswith("> ") or text.endswith(")") for text in players):
        return lines[: len(texts) - len(players)]
    return lines


def _drawn(rows: list[Row]) -> _Lines:
    """Return a grid's rows as lines of text, with a dot for each blank cell of a spreadsheet."""
    columns = range(max((len(row.cells) for row in rows), default=0))
    is_numbered = bool(rows) and all(map(_LABEL.fullmatch, rows[0].filled))
    lines = []
    for row in rows:
        cells = row.filled
        if not any(" " in cell for cell in cells) and not (is_numbered and row is rows[0]):
            margin = row.cells.index(cells[0]) if is_numbered else 0
            cells = [row[column] or _EMPTY for column in columns[margin:]]
        lines.append((row.number, " ".join(cells)))
    return lines


def read_grid(grid: list[Row], *, may_list_players: bool = True) -> Board:
    """Return the board that some rows draw."""
    drawn = _drawn(grid)
    lines = _without_players(drawn)
    if len(lines) < len(drawn) and not may_list_players:
        raise NotationError(
            "The players' lines under a grid are not read. "
            "Give the scores so far in a line such as 'scores: Anna 2, Chris 3'.",
            line=drawn[len(lines)][0],
        )
    lines, offsets = _without_notes(lines)
    rows = [(number, words) for number, text in lines if (words := _words(text))]
    if not rows:
        return Board()
    number, top = rows[0]
    if len(rows) > _MAX_SPAN or len(top) > _MAX_SPAN:
        raise NotationError(f"The grid is too large: the limit is {_MAX_SPAN} rows or columns.")
    if all(map(_LABEL.fullmatch, top)):
        xs = _axis([(number, label) for label in top], "column")
        ys = _axis([(number, cells[0]) for number, cells in rows[1:]], "row")
        rows = [(number, cells[1:]) for number, cells in rows[1:]]
    elif offsets:
        raise NotationError("The grid has a note on its labels, but no labels.", line=number)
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
                if not _BLANK.fullmatch(code):
                    pieces[x + offsets.get("x", 0), y + offsets.get("y", 0)] = Tile.parse(code)
    return Board(pieces)


def _plain(text: str) -> str:
    return tidy(COLOR_CODE.sub("", text))


def _words(text: str) -> list[str]:
    # A highlight stands in place of the space after its cell.
    return _HIGHLIGHT.sub(" ", _plain(text).partition("#")[0]).split()


def _is_a_player(text: str) -> bool:
    is_grid = is_a_row(text) or _NOTE.fullmatch(text)
    return not is_grid and bool(_PLAYER.fullmatch(text))


def _without_notes(lines: _Lines) -> tuple[_Lines, dict[str, int]]:
    """Return the lines above any notes such as `x = label + 1000`, and what those add."""
    offsets: dict[str, int] = {}
    while lines and (note := _NOTE.fullmatch(_plain(lines[-1][1]))):
        with on_line(lines[-1][0]):
            if note[1] in offsets:
                raise NotationError(f"The grid has two notes on {note[1]}.")
            offsets[note[1]] = read_integer(note[2] + note[3])
        lines = lines[:-1]
    return lines, offsets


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
