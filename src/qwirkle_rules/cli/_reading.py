"""Reading a command's file: a score sheet, a save or a bare grid."""

import re
from typing import BinaryIO

import qwirkle_rules as qr
from qwirkle_rules import notation
from qwirkle_rules.cli._report import seat_names, sheet_of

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
    return _contents(file.read(_TOO_LONG), variant)[0]


def read_game(
    file: BinaryIO, variant: qr.Variant | None, user: str
) -> tuple[qr.Game, tuple[str, ...]]:
    """Return the game in a save and its players' names, or say why the `user` needs one."""
    sheet, saved = _contents(file.read(_TOO_LONG), variant)
    if saved is None:
        raise qr.QwirkleError(
            f"{user} needs a saved game, which knows what each player held. "
            "This is a score sheet, and a sheet has no hands."
        )
    if not isinstance(saved, qr.Game):
        raise qr.QwirkleError(
            f"{user} needs a saved game. This save has one position, and no moves."
        )
    return saved, seat_names(sheet)


def read_sheet_or_grid(file: BinaryIO, variant: qr.Variant | None) -> notation.Sheet | qr.Board:
    """Return what `read_sheet` does, or the board if the file is no more than a grid."""
    data = file.read(_TOO_LONG)
    try:
        return _contents(data, variant)[0]
    except qr.NotationError:
        # A sheet's title may be a number, so the first line alone cannot decide.
        plain = data.translate(None, _NOT_ASCII)
        if not (_GRID.match(plain) and _A_CELL.search(plain)):
            raise
    return notation.parse_board(data)


def _contents(
    data: bytes, variant: qr.Variant | None
) -> tuple[notation.Sheet, qr.State | qr.Game | None]:
    variants, saved = [] if variant is None else [variant], None
    try:
        if _JSON.search(data.translate(None, _NOT_ASCII)):
            saved = notation.loads(data, variants=variants)
            sheet = sheet_of(saved, notation.saved_names(data))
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
    return sheet, saved
