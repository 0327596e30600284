"""One line of a sheet, and the turn that it may hold."""

import re
import unicodedata
from difflib import get_close_matches

import attrs

from qwirkle_rules import Move, NotationError, QwirkleError
from qwirkle_rules.notation._sheets.points import move_and_points
from qwirkle_rules.notation._text import MAX_NAME, folded, quoted

SETTINGS = ("variant", "players")
BOARD_SETTINGS = ("board", "scores", "hands")  # Where there is no grid, these may be names.

_COLON = re.compile("[:\uff1a]")
_NUMBERING = re.compile(r"(?i)^(?:(?:turn|round|move) ?)?[0-9]+(?:[.)] ?| (?:- )?(?=\w))")

# These match folded text.
PLACED = re.compile(r"@ ?\(? ?[-+]? ?[0-9]+ ?,")
_ROUND = re.compile(r"[-=*_ ]*(?:round|turn) ?#?[0-9]+[-=*_:.,; ]*(?:#.*)?")


@attrs.frozen
class Line:
    """A line of a sheet, split at its first colon. `rest` is `None` if it has no colon."""

    number: int
    text: str
    head: str
    rest: str | None


@attrs.frozen
class Entry:
    """A turn as a sheet has it. The `move` of a resignation is `None`, since it needs a seat."""

    line: int
    name: str
    move: Move | None
    written: int | None = None
    written_total: int | None = None
    key: str = attrs.field(init=False)  # the name as it is compared

    @key.default
    def _folded_name(self) -> str:
        return folded(self.name)


def split_line(number: int, text: str) -> Line:
    """Return a line in its parts."""
    head, *rest = _COLON.split(text, maxsplit=1)
    # A comment starts only after the colon, because a name may be "Player #1".
    return Line(number, text, head.strip(), rest[0].partition("#")[0].strip() if rest else None)


def entry_of(line: Line) -> Entry:
    """Return the turn on a line, or raise `NotationError`."""
    if is_round_heading(line.head) and _COLON.search(line.rest or ""):
        line = split_line(line.number, line.rest or "")
    if line.rest is None:
        raise NotationError(
            f"{quoted(line.text)} has no colon. Write a turn as 'Anna: R1@0,0'"
            + (""", or in CSV as 'Anna,"R1@0,0"'.""" if re.match("[^@(]*,", line.text) else ".")
        )
    name = checked_name(_NUMBERING.sub("", line.head))
    return Entry(line.number, name, *move_and_points(line.rest))


def is_turn(line: Line) -> bool:
    """Say whether a line holds a turn that can be read."""
    try:
        entry_of(line)
    except QwirkleError:
        return False
    return True


def is_round_heading(text: str) -> bool:
    """Say whether some text is no more than a heading such as `Round 2`."""
    return bool(_ROUND.fullmatch(folded(text)))


def checked_name(name: str) -> str:
    """Return a player's name, with its accents composed."""
    if not name:
        raise NotationError("The player's name is missing.")
    if PLACED.search(folded(name)):
        raise NotationError(f"{quoted(name)} is not a name. Give each turn a line and a colon.")
    if len(name) > MAX_NAME:
        raise NotationError(f"The name is too long: the limit is {MAX_NAME} characters.")
    return unicodedata.normalize("NFC", name)


def resembles(word: str, others: list[str]) -> bool:
    """Say whether a word could be one of the others, mistyped."""
    return bool(get_close_matches(word, others, n=1, cutoff=0.8))
