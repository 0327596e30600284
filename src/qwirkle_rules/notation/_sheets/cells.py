"""What a scorekeeper writes in one place: a move with its points, a name, or some numbers."""

import re
import unicodedata
from decimal import Decimal
from typing import Literal, TypeAlias

from qwirkle_rules import Exchange, Move, NotationError, QwirkleError
from qwirkle_rules.notation._moves import A_PIECE, RESIGNS, parse_move
from qwirkle_rules.notation._text import MAX_NAME, folded, quoted, read_integer

Action: TypeAlias = Move | Literal["resigns", "out", "total", "dash"]

# These match folded text. A spreadsheet may save 4 as 4.0, 4,00 or 4E+00.
_UNIT = r"(?: ?(?:points?|pts?)\.?)?"
_AMOUNT = rf"(?P<points>(?:\+ ?|-)?[0-9]+){_UNIT}"
_SAVED = r"[-+]?[0-9]{1,100}(?:[.,]0{1,2}|(?:[.,][0-9]{1,20})?e[-+]?[0-9]{1,2})?"
_IN_A_CELL = re.compile(rf"(?:= ?|\()?({_SAVED}){_UNIT}\)?")
_AFTER_A_MOVE = re.compile(
    rf"""(?: [ ]?(?P<bracket>[(\[])[ ]?
           | [ ]?(?:=>?|->|\u2192|;)[ ]?
           | [ ](?:-|for|scores|scored)[ ]
           | [ ] | (?=\+) )
         {_AMOUNT.replace(" ", "[ ]")} (?(bracket)[ ]?[)\]]) \.?$""",
    re.VERBOSE,
)
TOTAL = re.compile(r"(?:final |grand )?(?:totals?|scores?|sum)(?: points| scores?)?:?")
_WORDS: dict[Action, re.Pattern[str]] = {
    "resigns": RESIGNS,
    "out": re.compile(r"(?:went |goes |is )?out[.!]?"),
    "total": TOTAL,
    "dash": re.compile("-+"),
}
_PLACED = re.compile(r"@ ?\(? ?[-+]? ?[0-9]+ ?,")
_BETWEEN_FIGURES = r"(?i)(?<=[0-9]),? (?:and|&) | ?[,;] ?"
_FIGURE = re.compile(r"(?:(.*?[^ :=]) ?[ :=] ?)?([-+]?[0-9]+)")


def action_and_points(text: str) -> tuple[Action, int | None]:
    """Return what a player did, and any points written after it."""
    words = folded(text).rstrip(" ,;")  # A spreadsheet pads a short row with separators.
    try:
        return _action(words), None
    except NotationError:
        written = _AFTER_A_MOVE.search(words)
        if "=" in (words[: written.start()] if written else words):
            raise NotationError(
                f"{quoted(words[words.index('=') :])} cannot be read. "
                "Write the turn's points as one whole number, and any remark after a #."
            ) from None
        if not written:
            raise
    action = _action(words[: written.start()].rstrip(" ,;"))
    points = read_integer(written["points"].replace(" ", ""))
    if isinstance(action, Exchange) and points and written[0] == f" {points}":
        raise NotationError(
            f"The {points} in {quoted(text)} could count tiles or points. "
            "Write an exchange as 'exchange 2' or 'exchange R1 G2'."
        )
    return action, points


def _action(words: str) -> Action:
    said = (action for action, pattern in _WORDS.items() if pattern.fullmatch(words))
    return next(said, None) or parse_move(words)


def is_a_play(cell: str) -> bool:
    """Say whether a cell begins with a piece at a cell, though what follows may be mistyped."""
    return bool(A_PIECE.match(folded(cell)))


def is_a_move(cell: str) -> bool:
    """Say whether a cell holds a move of any kind."""
    try:
        return action_and_points(cell)[0] not in ("out", "total", "dash")
    except QwirkleError:
        return is_a_play(cell)


def number_in(cell: str) -> int | None:
    """Return the whole number in a spreadsheet's cell, if it holds one."""
    saved = _IN_A_CELL.fullmatch(folded(cell))
    number = Decimal(saved[1].replace(",", ".")) if saved else None
    return None if number is None or number != int(number) else int(number)


def points_in(cell: str) -> int | None:
    """Return the points in a spreadsheet's cell, or `None` if it is empty or has a dash."""
    if not cell.strip("-"):
        return None
    if (points := number_in(cell)) is None:
        raise NotationError(f"{quoted(cell)} is not a whole number of points.")
    return points


def figures_in(text: str) -> list[tuple[str, int]]:
    """Return each name and number of a list such as `2, 3` or `Anna 2, Chris 3`."""
    is_bare = re.fullmatch(r"[-+0-9,; ]*", text)
    figures = []
    for part in filter(None, re.split("[,; ]" if is_bare else _BETWEEN_FIGURES, text)):
        if not (figure := _FIGURE.fullmatch(part)):
            raise NotationError(
                f"{quoted(part)} cannot be read. "
                "Write a number for each player, as in '2, 3' or 'Anna 2, Chris 3'."
            )
        figures.append((figure[1] or "", read_integer(figure[2])))
    return figures


def name_in(text: str) -> str:
    """Return a player's name, with its accents composed."""
    name = text.removesuffix(":").strip()
    if not name:
        raise NotationError("The player's name is missing.")
    if _PLACED.search(folded(name)):
        raise NotationError(f"{quoted(name)} is not a name. Give each turn a line and a colon.")
    if len(name) > MAX_NAME:
        raise NotationError(f"The name is too long: the limit is {MAX_NAME} characters.")
    return unicodedata.normalize("NFC", name)
