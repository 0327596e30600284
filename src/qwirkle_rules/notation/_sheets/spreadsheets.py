"""Recognizing a sheet that a spreadsheet has saved, and splitting it into cells."""

import csv
import re

import attrs

from qwirkle_rules import NotationError
from qwirkle_rules.notation._moves import A_PIECE, AT_A_CELL
from qwirkle_rules.notation._text import folded, lines_of, tidy

_DELIMITERS = "\t;,"
_SAMPLE = 20
_MAX_COLUMNS = 100


# These match folded text.
_PLAIN_TURN = re.compile(rf": ?{A_PIECE.pattern}")
_QUOTED_TURN = re.compile(
    rf'^(?:[^:"]*[ ,;])?"[^":]*{_PLAIN_TURN.pattern}[^"#]*(?:#[^":]*)?"(?:[ ,;]|$)'
)
_CELL_WITH_A_PLAY = re.compile(rf'(?:[^":]*: ?)?{A_PIECE.pattern}[^"]*')
_LONE_COMMENT = re.compile("#(?![0-9]).*|sep=.?")  # With `sep=`, Excel names the delimiter.
_NO_TURN = re.compile("#|(?:variant|players) ?:")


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


def spreadsheet_rows(text: str) -> list[Row]:
    """Return the rows of a spreadsheet, or none if the text is a plain sheet."""
    lines = lines_of(text)
    plays = [line for line in lines if _has_a_play(folded(line))]
    if _are_plain([folded(line) for line in plays]):
        return []
    # `csv.Sniffer` is misled by the comma in every cell of the board.
    fits = {delimiter: _fit(plays[:_SAMPLE], delimiter) for delimiter in _DELIMITERS}
    best = max(fits, key=fits.__getitem__)
    return _rows(lines, best) if any(fits[best]) else []


def _has_a_play(plain: str) -> bool:
    return bool(AT_A_CELL.search(plain)) and not _NO_TURN.match(plain)


def _are_plain(plays: list[str]) -> bool:
    return any(map(_PLAIN_TURN.search, plays)) and not any(map(_QUOTED_TURN.search, plays))


def _fit(lines: list[str], delimiter: str) -> tuple[int, int]:
    """Return how many plays a delimiter leaves in cells of their own, and among how many cells."""
    plays = width = 0
    for line in lines:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        whole = sum(bool(_CELL_WITH_A_PLAY.fullmatch(folded(cell))) for cell in cells)
        if whole and cells != [line.lstrip(" ")]:
            plays, width = plays + whole, width + len(cells)
    return plays, width


def _rows(lines: list[str], delimiter: str) -> list[Row]:
    # Unless it is strict, the reader lets an open quotation mark swallow the rows below.
    unpadded = (re.sub(rf'" +(?={delimiter}|$)', '"', line) + "\n" for line in lines)
    reader = csv.reader(unpadded, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, number = [], 1
    try:
        for cells in reader:
            row = _row(number, cells)
            if row.filled and not _is_a_comment(row):
                rows.append(row)
            number = reader.line_num + 1
    except csv.Error:
        message = "A quotation mark in this row is not closed, or has text after it."
        raise NotationError(message, line=number) from None
    return rows


def _is_a_comment(row: Row) -> bool:
    first, *others = row.filled
    # Beside other cells, "#" heads the turns' numbers, and "#REF!" may stand in for one.
    return first.startswith("# ") or (not others and bool(_LONE_COMMENT.fullmatch(first)))


def _row(number: int, cells: list[str]) -> Row:
    tidied = [cell and tidy(cell) for cell in cells]
    while tidied and not tidied[-1]:
        tidied.pop()
    if len(tidied) > _MAX_COLUMNS:
        message = f"The row is too wide: the limit is {_MAX_COLUMNS} columns."
        raise NotationError(message, line=number)
    return Row(number, tidied)
