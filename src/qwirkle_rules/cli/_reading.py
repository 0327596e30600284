"""Reading a command's file: a score sheet, a save or a bare grid."""

import re
from contextlib import suppress
from typing import BinaryIO, TypeAlias

import qwirkle_rules as qr
from qwirkle_rules import notation
from qwirkle_rules.cli._report import seat_names, sheet_of
from qwirkle_rules.notation._text import MAX_SIZE, decoded, lines_of, tidy

# A save with something stray above it should be refused as JSON, and not as a sheet.
_JSON = re.compile(r'\A\s*+(\{|\[\s*+[\[\]{"])|"format": "qwirkle-rules"')
# A line of nothing but labels, cells, delimiters, highlights and color codes.
_GRID = re.compile(r'(?:[A-Za-z][0-9]|[-+*?!<>$.,;"0-9 ]|\x1b\[[0-9;]*+m)++(?:[\n#]|\Z)')
_A_CELL = re.compile(r"[A-Za-z][0-9]|\.|<>")

Fault: TypeAlias = qr.NotationError | qr.IllegalMoveError


def read_sheet(file: BinaryIO, variant: qr.Variant | None) -> tuple[notation.Sheet, Fault | None]:
    """Return the sheet in a file or in its save, as far as the first fault, and that fault."""
    return _up_to_fault(_text_of(file), variant)


def _up_to_fault(text: str, variant: qr.Variant | None) -> tuple[notation.Sheet, Fault | None]:
    try:
        return _contents(text, variant)[0], None
    except (qr.NotationError, qr.IllegalMoveError) as fault:
        if fault.line and not _JSON.search(text):
            with suppress(qr.QwirkleError):
                above = "\n".join(lines_of(text)[: fault.line - 1])
                sheet, earlier = _up_to_fault(above, variant)
                if sheet.rows:
                    return sheet, earlier or fault
        raise


def read_game(
    file: BinaryIO, variant: qr.Variant | None, user: str
) -> tuple[qr.Game, tuple[str, ...]]:
    """Return the game in a save and its players' names, or say why the `user` needs one."""
    sheet, saved = _contents(_text_of(file), variant)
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
    text = _text_of(file)
    try:
        return _contents(text, variant)[0]
    except qr.NotationError:
        # A sheet's title may be a number, so the first line alone cannot decide.
        plain = "\n".join(line for line in map(tidy, lines_of(text)) if line[:1] not in ("", "#"))
        if not (_GRID.match(plain) and _A_CELL.search(plain)):
            raise
    return notation.parse_board(text)


def _text_of(file: BinaryIO) -> str:
    return decoded(file.read(MAX_SIZE + 1))


def _contents(
    text: str, variant: qr.Variant | None
) -> tuple[notation.Sheet, qr.State | qr.Game | None]:
    variants, saved = [] if variant is None else [variant], None
    try:
        if _JSON.search(text):
            saved = notation.loads(text, variants=variants)
            sheet = sheet_of(saved, notation.saved_names(text))
        else:
            sheet = notation.parse_sheet(text, variants=variants, default=variant)
    except qr.NotationError as error:
        if not str(error).endswith("as variants=."):
            raise
        advice = "On the command line, give the file's house rule as --variant module:NAME."
        raise qr.NotationError(f"{error} {advice}") from error
    if variant is not None and sheet.state.variant != variant:
        raise qr.QwirkleError(
            f"The file names the rules {sheet.state.variant.rules.name}, but --variant gives "
            f"{variant.rules.name}. Leave out --variant, or change the file."
        )
    return sheet, saved
