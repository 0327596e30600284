"""Sorting a sheet's lines into its title, its settings and its turns."""

import re
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches

import attrs

from qwirkle_rules import Color, Move, NotationError, QwirkleError, Shape
from qwirkle_rules.notation._moves import parse_move
from qwirkle_rules.notation._text import folded, numbered_lines, on_line, quoted

_MAX_NAME = 100
_MAX_TITLE_LINES = 3
_SETTINGS = ("variant", "players")
_COLON = re.compile("[:\uff1a]")
_NUMBERING = re.compile(r"(?i)^(?:(?:turn|round|move) ?)?[0-9]+(?:[.)] ?| (?:- )?(?=\w))")
_NUMBER_SIGN = re.compile(r"#[0-9]+[.)]? (.*)")

# These match folded text.
_PLACED = re.compile(r"@ ?\(? ?[-+]? ?[0-9]+ ?,")
_COLOR = rf"\b({'|'.join(color.value for color in Color)})"
_PART_OF_A_PLAY = re.compile(
    rf"""{_PLACED.pattern.replace(" ", "[ ]")}
    | \w@ | \b\w[0-9][ ]@                              # something at a cell
    | \b[roygbp][0-9]\b                                # a tile's code
    | {_COLOR}\W?({"|".join(shape.value for shape in Shape)}|[1-6]\b)
    | (?<![0-9/.:-])-?[0-9]{{1,2}}[ ]?,[ ]?-?[0-9]{{1,2}}\b(?![:.][0-9])  # a cell, but no date
    """,
    re.VERBOSE,
)
_TITLE_WORD = re.compile(r"\b(qwirkle|game|title|date|scores?|sheet|match|round)\b")
_TIME = re.compile(r"[0-9]:[0-9]{2}")
_IF_A_TITLE = "If this line is a title, begin it with #."


@attrs.frozen
class Line:
    """A line of a sheet, split at its first colon. `rest` is `None` if it has no colon."""

    number: int
    text: str
    head: str
    rest: str | None


@attrs.frozen
class Entry:
    """A line on which a player moves."""

    line: int
    name: str
    move: Move
    key: str  # the name as it is compared


@attrs.frozen
class Contents:
    """All that a sheet says, before any rule is applied."""

    titles: list[Line]
    settings: dict[str, Line]
    entries: list[Entry]


def read_contents(text: str) -> Contents:
    """Sort the lines of a sheet. Every line is one of the three kinds, or an error."""
    found = Contents([], {}, [])
    lines = []
    for number, content in numbered_lines(text, comments=True):
        if not content.startswith("#"):
            lines.append(_split(number, content))
        elif (numbered := _NUMBER_SIGN.match(content)) and _is_turn(_split(number, numbered[1])):
            raise NotationError(
                "This could be a numbered turn or a comment. "
                "Write '1.' for a turn's number, or put a space after the #.",
                line=number,
            )
    for line in lines:
        with on_line(line.number):
            _add(found, line)
    if not found.entries and (not lines or lines[-1] in found.titles):
        raise NotationError(
            "This is not a score sheet: it has no turn such as 'Anna: R1@0,0 R4@1,0'.",
            line=found.titles[0].number if lines else None,
        )
    return found


def _split(number: int, text: str) -> Line:
    head, *rest = _COLON.split(text, maxsplit=1)
    # A comment starts only after the colon, because a name may be "Player #1".
    return Line(number, text, head.strip(), rest[0].partition("#")[0].strip() if rest else None)


def _add(found: Contents, line: Line) -> None:
    key = folded(line.head)
    if key in _SETTINGS and line.rest is not None:
        if key in found.settings or found.entries:
            raise NotationError(f"'{key}:' may stand only once, above the first turn.")
        found.settings[key] = line
        return
    try:
        found.entries.append(_entry(line))
    except NotationError as error:
        if found.entries:
            raise
        if _has_part_of_a_move(line.text):
            raise NotationError(f"{error} {_IF_A_TITLE}") from None
        if len(found.titles) == _MAX_TITLE_LINES:
            raise NotationError(
                f"A turn such as 'Anna: R1@0,0' must come after {_MAX_TITLE_LINES} title lines "
                "at most. Begin a comment with #."
            ) from None
        found.titles.append(line)


def _entry(line: Line) -> Entry:
    if line.rest is None:
        raise NotationError(f"{quoted(line.text)} has no colon. Write a turn as 'Anna: R1@0,0'.")
    name = checked_name(_NUMBERING.sub("", line.head))
    return Entry(line.number, name, parse_move(line.rest), folded(name))


def _is_turn(line: Line) -> bool:
    try:
        _entry(line)
    except QwirkleError:
        return False
    return True


def checked_name(name: str) -> str:
    """Return a player's name, with its accents composed."""
    if not name:
        raise NotationError("The player's name is missing.")
    if _PLACED.search(folded(name)):
        raise NotationError(f"{quoted(name)} is not a name. Give each turn a line and a colon.")
    if len(name) > _MAX_NAME:
        raise NotationError(f"The name is too long: the limit is {_MAX_NAME} characters.")
    return unicodedata.normalize("NFC", name)


def _has_part_of_a_move(text: str) -> bool:
    plain = folded(text)
    last_word = re.findall(r"[^\W\d]+", plain.removesuffix("tiles"))[-1:]
    return bool(_PART_OF_A_PLAY.search(plain)) or any(
        resembles(word, ["pass", "exchange", "reroll"]) for word in last_word
    )


def check_titles(found: Contents, names: Collection[str], *, names_are_all: bool) -> None:
    """Refuse a title that could be a turn or a setting gone wrong, now that the names are known."""
    players = [folded(name) for name in names]
    for line in found.titles:
        plain, head = folded(line.text), folded(line.head)
        first_word = re.findall(r"\w+", plain)[:1]
        about_rules = re.search(r"\bcubes?\b", plain) or any(
            resembles(word, ["variant"]) for word in first_word
        )
        if about_rules and "variant" not in found.settings:
            message = "Say which game this is, with a line 'variant: tiles' or 'variant: cubes'."
            raise NotationError(message, line=line.number)
        if re.search(r"^players?\b|\b[0-9] players\b", plain) and not names_are_all:
            message = "Say who plays with a line such as 'players: Anna, Chris' or 'players: 2'."
            raise NotationError(message, line=line.number)
        names_a_piece = re.search(_COLOR + r"\b", plain) and any(
            resembles(word, players) for word in first_word
        )
        could_be_a_name = line.rest is not None and not (
            names_are_all or _TITLE_WORD.search(head) or _TIME.search(plain)
        )
        if could_be_a_name or names_a_piece or resembles(head, players):
            message = f"{quoted(line.text)} looks like a turn, but has no move. {_IF_A_TITLE}"
            raise NotationError(message, line=line.number)


def resembles(word: str, others: list[str]) -> bool:
    """Say whether a word could be one of the others, mistyped."""
    return bool(get_close_matches(word, others, n=1, cutoff=0.8))
