"""Reading a command's file: a score sheet, a save or a bare grid."""

import re
from typing import BinaryIO

import qwirkle_rules as qr
from qwirkle_rules import notation
from qwirkle_rules.cli._report import sheet_of

# A save with something stray above it should be refused as JSON, and not as a sheet.
_JSON = re.compile(rb'\A\s*+(\{|\[\s*+[\[\]{"])|"format": "qwirkle-rules"')
# Below any comments, a line of nothing but labels, cells, highlights and color codes.
_GRID = re.compile(
    rb"(?:\s*+#[^\r\n]*+)*+\s*+(?:[A-Za-z][0-9]|[-+*?!<>$.0-9 \t]|\x1b\[[0-9;]*+m)++(?:[\r\n#]|\Z)"
)
_A_CELL = re.compile(rb"[A-Za-z][0-9]|\.|<>")
_NOT_ASCII = bytes([0, *range(128, 256)])
_TOO_LONG = 2**20  # `notation` refuses this much, so there is no use in reading more.


def read_sheet(file: BinaryIO, variant: qr.Variant | None) -> notation.Sheet:
    """Return the sheet in a file, or that of the save in it."""
    return _sheet(file.read(_TOO_LONG), variant)


def read_sheet_or_grid(file: BinaryIO, variant: qr.Variant | None) -> notation.Sheet | qr.Board:
    """Return what `read_sheet` does, or the board if the file is no more than a grid."""
    data = file.read(_TOO_LONG)
    try:
        return _sheet(data, variant)
    except qr.NotationError:
        # A sheet's title may be a number, so the first line alone cannot decide.
        plain = data.translate(None, _NOT_ASCII)
        if not (_GRID.match(plain) and _A_CELL.search(plain)):
            raise
    return notation.parse_board(data)


def _sheet(data: bytes, variant: qr.Variant | None) -> notation.Sheet:
    variants = [] if variant is None else [variant]
    try:
        if _JSON.search(data.translate(None, _NOT_ASCII)):
            sheet = sheet_of(notation.loads(data, variants=variants), notation.saved_names(data))
        else:
            sheet = notation.parse_sheet(data, variants=variants, default=variant)
    except qr.NotationError as error:
        if "variants=" not in str(error):
            raise
        advice = "On the command line, give the file's house rule as --variant module:NAME."
        raise qr.NotationError(f"{error} {advice}") from error
    if variant is not None and sheet.state.variant != variant:
        raise qr.QwirkleError(
            f"The file names the rules {sheet.state.variant.rules.name}, but --variant gives "
            f"{variant.rules.name}. Leave out --variant, or change the file."
        )
    return sheet
