"""Telling a title or a header from a turn or a setting that has gone wrong."""

import re
from collections.abc import Collection, Iterable

from qwirkle_rules import Color, NotationError, Shape
from qwirkle_rules.notation._moves import AT_A_CELL
from qwirkle_rules.notation._sheets.entries import PLACED, Line, is_turn, resembles
from qwirkle_rules.notation._text import folded, quoted

# These match folded text.
_COLOR = rf"\b({'|'.join(color.value for color in Color)})"
_PART_OF_A_PLAY = re.compile(
    rf"""{PLACED.pattern.replace(" ", "[ ]")}
    | \w@ | \b\w[0-9][ ]@                              # something at a cell
    | \b[roygbp][0-9]\b                                # a tile's code
    | {_COLOR}\W?({"|".join(shape.value for shape in Shape)}|[1-6]\b)
    | (?<![0-9/.:-])-?[0-9]{{1,2}}[ ]?,[ ]?-?[0-9]{{1,2}}\b(?![:.][0-9])  # a cell, but no date
    """,
    re.VERBOSE,
)
_HEADER = re.compile(
    "annotator|club|comments?|date|event|game|host|location|match|notes?|occasion|place|result"
    "|round|scorekeeper|scorer|season|site|source|table|time|title|tournament|venue|where|winner"
)
_SUM = re.compile("(final )?(totals?|scores?)")
_LATER_MOVE = re.compile(r"\b(swap(s|ped)?|trade[sd]?|resign(s|ed)?)\b")
_TITLE_WORD = re.compile(r"\b(qwirkle|game|title|date|scores?|sheet|match|round)\b")
_TIME = re.compile(r"[0-9]:[0-9]{2}")


def is_header_word(text: str) -> bool:
    """Say whether some text is a word that commonly begins a header, such as `Event`."""
    return bool(_HEADER.fullmatch(folded(text)))


def has_part_of_a_move(text: str) -> bool:
    """Say whether some text has a tile or a cell, or ends in a word like `pass`."""
    plain = folded(text)
    last_word = re.findall(r"[^\W\d]+", plain.removesuffix("tiles"))[-1:]
    return bool(_PART_OF_A_PLAY.search(plain)) or any(
        resembles(word, ["pass", "exchange", "reroll"]) for word in last_word
    )


def could_be_a_title(line: Line, *, is_mid_game: bool) -> bool:
    """Say whether nothing on a line suggests a move. `Place: Room B2` does not."""
    plain = folded(line.text)
    if _is_common_header(line) and not AT_A_CELL.search(plain):
        return True
    return not (has_part_of_a_move(line.text) or (is_mid_game and _LATER_MOVE.search(plain)))


def is_a_footer(line: Line) -> bool:
    """Say whether a line among the turns is a header or a sum, and no mistyped turn."""
    is_labelled = _is_common_header(line) or _SUM.fullmatch(folded(line.head))
    return bool(is_labelled) and not (is_turn(line) or has_part_of_a_move(line.text))


def refuse_talk_of_rules(titles: Iterable[Line]) -> None:
    """Refuse a title that may be meant to name the game, where nothing else does."""
    for line in titles:
        plain = folded(line.text)
        if re.search(r"\bcubes?\b", plain) or _begins_like(plain, ["variant"]):
            message = "Say which game this is, with a line 'variant: tiles' or 'variant: cubes'."
            raise NotationError(message, line=line.number)


def refuse_talk_of_scores(titles: Iterable[Line], names: Iterable[str]) -> None:
    """Refuse a title that may be meant to give a board's scores, where nothing else does."""
    figures = [rf"(?<!\w){re.escape(folded(name))}\W+[0-9]" for name in names]
    talk = re.compile("|".join([r"\b(scores?|points|totals?|standings?)\b.*[0-9]", *figures]))
    for line in titles:
        if talk.search(folded(line.text)):
            message = "Give the scores so far in a line such as 'scores: Anna 2, Chris 3'."
            raise NotationError(message, line=line.number)


def refuse_lost_turns(
    titles: Iterable[Line], names: Collection[str], *, names_are_all: bool
) -> None:
    """Refuse a title that could be a turn or a list of players, now that the names are known."""
    players = [folded(name) for name in names]
    for line in titles:
        plain, head = folded(line.text), folded(line.head)
        if re.search(r"^players?\b|\b[0-9] players\b", plain) and not names_are_all:
            message = "Say who plays with a line such as 'players: Anna, Chris' or 'players: 2'."
            raise NotationError(message, line=line.number)
        message = f"{quoted(line.text)} looks like a turn, but has no move that can be made."
        names_a_piece = re.search(_COLOR + r"\b", plain) and _begins_like(plain, players)
        if _is_common_header(line):
            # "Date" resembles "Dante", but a turn by Dante would not be headed so.
            is_by_a_player = head in players or (
                resembles(head, players) and has_part_of_a_move(line.text)
            )
        else:
            is_by_a_player = bool(names_a_piece) or resembles(head, players)
        if is_by_a_player:
            raise NotationError(message, line=line.number)
        is_no_name = _is_common_header(line) or _TITLE_WORD.search(head) or _TIME.search(plain)
        if line.rest is not None and not (names_are_all or is_no_name):
            advice = "If it is a header, say who plays in a line such as 'players: Anna, Chris'."
            raise NotationError(f"{message} {advice}", line=line.number)


def _is_common_header(line: Line) -> bool:
    return line.rest is not None and is_header_word(line.head)


def _begins_like(plain: str, words: list[str]) -> bool:
    return any(resembles(first, words) for first in re.findall(r"\w+", plain)[:1])
