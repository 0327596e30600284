"""The words in a picture: players' names, made harmless, and what a state is waiting for."""

import re
import unicodedata
from collections.abc import Iterable

from qwirkle_rules._engine.turns import outcome
from qwirkle_rules._model.errors import QwirkleError
from qwirkle_rules._model.state import Phase, State
from qwirkle_rules._model.value import require, wrong_type

NAME_WIDTH = 32
_NAME_LENGTH = 4 * NAME_WIDTH  # Accents take no room, so width alone would not bound a name.

_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Indic scripts
_NOT_IN_XML = "\ufffe\uffff"
# Skin tones, joined parts and the emoji selector all make one wide picture with what they follow.
_EMOJI_SEQUENCE = re.compile(".(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d[\u2190-\U0001faff])+")
_DOING = {Phase.DRAW: "to draw", Phase.ROLL: "to roll", Phase.MOVE: "to move"}
_ENDINGS = {
    "went_out": "the last piece was placed",
    "blocked": "nothing more fits",
    "stalled": "nobody placed",
}


def names_for(state: State, names: Iterable[str] | None) -> list[str]:
    """Return a harmless name for each seat."""
    seats = len(state.hands)
    if names is None:
        return [f"Seat {seat}" for seat in range(seats)]
    if isinstance(names, str | bytes) or not isinstance(names, Iterable):
        raise wrong_type("names", "a sequence of strings", names)
    given = list(names)
    if len(given) != seats:
        raise QwirkleError(f"{seats} seats need as many names, not {len(given)}.")
    for name in given:
        require(name, str, "Each name")
    return [shortened("".join(map(_harmless, name[: _NAME_LENGTH + 1]))) for name in given]


def _harmless(character: str) -> str:
    category = unicodedata.category(character)
    if category[0] == "Z" or character in "\t\r\n":
        return " "
    controls = category in ("Cc", "Cf", "Cs") and character not in _JOINERS
    return "\ufffd" if controls or character in _NOT_IN_XML else character


def width(words: str) -> int:
    """Return how many of a terminal's columns some text takes."""
    return sum(map(_columns, _EMOJI_SEQUENCE.sub("  ", words)))


def _columns(character: str) -> int:
    joins_hangul = "\u1160" <= character <= "\u11ff"
    if joins_hangul or unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def shortened(words: str, room: int = NAME_WIDTH) -> str:
    """Return text cut to a number of columns, ending in dots if it was cut."""
    if width(words) <= room and len(words) <= _NAME_LENGTH:
        return words
    while width(words) > room - 3:
        words = words[:-1]
    return words + "..."


def active_seats(state: State) -> tuple[int, ...]:
    """Return the seat whose turn it is, or the winners once the game is over."""
    if ended := outcome(state):
        return ended.winners
    return (state.seat,) if state.phase in _DOING else ()


def status(state: State, names: list[str]) -> str:
    """Return a line on whose turn it is or who won."""
    if ended := outcome(state):
        winners = " and ".join(names[seat] for seat in ended.winners)
        verb = "wins" if len(ended.winners) == 1 else "win"
        return f"{winners} {verb}: {_ENDINGS[ended.reason]}."
    doing = _DOING.get(state.phase)
    turn = f"{names[state.seat]} {doing}" if doing else "Nobody has started"
    return f"{turn}. {state.bag_size} in the bag."
