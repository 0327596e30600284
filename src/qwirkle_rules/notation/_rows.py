"""Text to rows. A spreadsheet's rows have their cells, and a plain line is a row of one cell."""

import csv
import re
from collections.abc import Iterator
from itertools import takewhile

import attrs

from qwirkle_rules import NotationError
from qwirkle_rules.notation._moves import A_PIECE, AT_A_CELL
from qwirkle_rules.notation._text import folded, lines_of, tidy

_MAX_COLUMNS = 100

# A `#` with no space after it may begin a name. With `sep=`, Excel names the delimiter.
_COMMENT = re.compile("# |sep=.?$")
_DECIMAL = re.compile(r'(?i)\W*(scores|hands)\b[^#]*(,"|[\t;]"?)-?\d+,0*[1-9]\d* *(["\t;]|$)')
_QUOTED_CELL = re.compile(r'(?<![^\n\t;,])"[^"]*"(?![^\n\t;,])')
_AFTER_TWO_CELLS = re.compile(r"[\t;]*+(?:[^\t;:]++[\t;]++){2}")

# These match folded text.
NOTES = "notes?|comments?|remarks?"
_NO_TURN = re.compile("#|(?:variant|players) ?:")
_PLAIN_TURN = re.compile(rf": ?{A_PIECE.pattern}")
_QUOTED_TURN = re.compile(rf'[ ,;]*"[^"]*{_PLAIN_TURN.pattern}[^"]*"')
_ROW_OF_A_GRID = re.compile(r'[-+0-9.,;" ]*(?:[roygbp][0-9][-.,;" ]*)+')


@attrs.frozen
class Row:
    """A row's `cells`, up to the last with text, and the `number` of the line where it starts."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def rows_of(text: str) -> list[Row]:
    """Return the rows that are neither empty nor plainly a comment."""
    lines = lines_of(text)
    for number, line in enumerate(lines, start=1):
        if _DECIMAL.match(line):
            raise NotationError(
                "A spreadsheet takes these numbers for one decimal number, and saves 20,30 as "
                "20,3. Give each its own cell, or write them as 'Anna 20, Chris 30'.",
                line=number,
            )
    if delimiter := _delimiter(lines):
        rows = list(_split(lines, delimiter))
    else:
        rows = [Row(number, [tidy(line).strip(" ;")]) for number, line in enumerate(lines, start=1)]
    return _without_comments([row for row in rows if "".join(row.cells).strip(' ,;"')])


def _without_comments(rows: list[Row]) -> list[Row]:
    """Drop each row that begins with a comment, unless that is in a first column of notes."""
    above = list(takewhile(lambda row: not any(map(_has_a_play, row.cells)), rows))
    header = next((row for row in reversed(above) if row.filled[1:]), Row(0, [""]))
    notes_come_first = len(header.filled) > 2 and re.fullmatch(NOTES, folded(header[0]))
    return [
        row
        for row in rows
        if (notes_come_first and row[0] and row.cells[1:]) or not _COMMENT.match(row.filled[0])
    ]


def _delimiter(lines: list[str]) -> str | None:
    """Return what separates the cells. `csv.Sniffer` is misled by the comma in every move."""
    lines = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), "\n".join(lines)).split("\n")
    telling = [line for line in lines if _has_a_play(line)] or [
        line.strip() for line in lines if _ROW_OF_A_GRID.fullmatch(folded(line))
    ]
    unquoted = [re.sub('"[^"]*"?', "", line) for line in telling]
    is_one_column = any(_QUOTED_TURN.match(folded(line)) for line in telling)
    if any(map(_is_a_plain_turn, unquoted)) and not is_one_column:
        return None
    # Where commas separate the cells, the moves are in quotation marks.
    between = "".join(line.replace(",", "") if _has_a_play(line) else line for line in unquoted)
    best = max("\t;,", key=between.count)
    return best if best in between or unquoted != telling else None


def _is_a_plain_turn(line: str) -> bool:
    """Say whether a line has a piece after a colon, other than in a note beside a table's turn."""
    return bool(_PLAIN_TURN.search(folded(line))) and not _AFTER_TWO_CELLS.match(line)


def _has_a_play(line: str) -> bool:
    plain = folded(line)
    return bool(AT_A_CELL.search(plain)) and not _NO_TURN.match(plain)


def _split(lines: list[str], delimiter: str) -> Iterator[Row]:
    # Unless it is strict, the reader lets an open quotation mark swallow the rows below.
    unpadded = (re.sub(rf'" +(?={delimiter}|$)', '"', line) + "\n" for line in lines)
    reader = csv.reader(unpadded, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield _row(number, cells)
            number = reader.line_num + 1
    except csv.Error:
        message = "A quotation mark in this row is not closed, or has text after it."
        raise NotationError(message, line=number) from None


def _row(number: int, cells: list[str]) -> Row:
    tidied = [cell and tidy(cell) for cell in cells]
    while tidied and not tidied[-1]:
        tidied.pop()
    if len(tidied) > _MAX_COLUMNS:
        message = f"The row is too wide: the limit is {_MAX_COLUMNS} columns."
        raise NotationError(message, line=number)
    return Row(number, tidied)
