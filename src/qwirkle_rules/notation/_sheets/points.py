"""The numbers that a scorekeeper writes: points beside a move, and a figure for each player."""

import re

from qwirkle_rules import Exchange, Move, NotationError
from qwirkle_rules.notation._moves import RESIGNS, parse_move
from qwirkle_rules.notation._text import folded, quoted, read_integer

# These match folded text. A spreadsheet may show 4 as 4.0 or 4,00.
_UNIT = r"(?: ?(?:points?|pts?)\.?)?"
_AMOUNT = rf"(?P<points>(?:\+ ?|-)?[0-9]+){_UNIT}"
_IN_A_CELL = re.compile(rf"(?:= ?)?(?P<points>[-+]?[0-9]+)(?:[.,]0{{1,2}})?{_UNIT}")
_AFTER_A_MOVE = re.compile(
    rf"""(?: [ ]?(?P<bracket>[(\[])[ ]?
           | [ ]?(?:=>?|->|\u2192|;)[ ]?
           | [ ](?:-|for|scores|scored)[ ]
           | [ ] | (?=\+) )
         {_AMOUNT.replace(" ", "[ ]")} (?(bracket)[ ]?[)\]]) \.?$""",
    re.VERBOSE,
)
_BETWEEN_FIGURES = r"(?i)(?<=[0-9]),? (?:and|&) | ?[,;] ?"
_FIGURE = re.compile(r"(?:(.*?[^ :=]) ?[ :=] ?)?([-+]?[0-9]+)")


def move_and_points(text: str) -> tuple[Move | None, int | None]:
    """Return a turn's move, or `None` for a resignation, and any points written after it."""
    words = folded(text).rstrip(" ,;")  # A spreadsheet pads a short row with separators.
    try:
        return _move(words), None
    except NotationError:
        written = _AFTER_A_MOVE.search(words)
        if "=" in (words[: written.start()] if written else words):
            raise NotationError(
                f"{quoted(words[words.index('=') :])} cannot be read. "
                "Write the turn's points as one whole number, and any remark after a #."
            ) from None
        if not written:
            raise
    move, points = _move(words[: written.start()].rstrip(" ,;")), _integer(written)
    if isinstance(move, Exchange) and points and written[0] == f" {points}":
        raise NotationError(
            f"The {points} in {quoted(text)} could count tiles or points. "
            "Write an exchange as 'exchange 2' or 'exchange R1 G2'."
        )
    return move, points


def is_points(cell: str) -> bool:
    """Say whether a spreadsheet's cell holds a number of points."""
    return bool(_IN_A_CELL.fullmatch(folded(cell)))


def points_in(cell: str) -> int | None:
    """Return the points in a spreadsheet's cell, or `None` if it is empty or has a dash."""
    if cell in ("", "-"):
        return None
    if not (written := _IN_A_CELL.fullmatch(folded(cell))):
        raise NotationError(f"{quoted(cell)} is not a whole number of points.")
    return _integer(written)


def figures_in(text: str) -> list[tuple[str | None, int]]:
    """Return each name and number of a list such as `2, 3` or `Anna 2, Chris 3`."""
    is_bare = re.fullmatch(r"[-+0-9,; ]*", text)
    figures = []
    for part in filter(None, re.split("[,; ]" if is_bare else _BETWEEN_FIGURES, text)):
        if not (figure := _FIGURE.fullmatch(part)):
            raise NotationError(
                f"{quoted(part)} cannot be read. "
                "Write a number for each player, as in '2, 3' or 'Anna 2, Chris 3'."
            )
        figures.append((figure[1], read_integer(figure[2])))
    return figures


def _move(words: str) -> Move | None:
    return None if RESIGNS.fullmatch(words) else parse_move(words)


def _integer(written: re.Match[str]) -> int:
    return read_integer(written["points"].replace(" ", ""))
