"""Showing users' text, such that it stays text and lines up."""

import re
import unicodedata

_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Indic scripts
_NOT_IN_XML = "\ufffe\uffff"
# Skin tones, joined parts and the emoji selector all make one wide picture with what they follow.
_EMOJI_SEQUENCE = ".(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d[\u2190-\U0001faff])+"


def harmless(text: str) -> str:
    """Return text as one line, without what a terminal would obey or XML would refuse."""
    return "".join(map(_harmless, text))


def _harmless(character: str) -> str:
    category = unicodedata.category(character)
    if category[0] == "Z" or character in "\t\r\n":
        return " "
    controls = category in ("Cc", "Cf", "Cs") and character not in _JOINERS
    return "\ufffd" if controls or character in _NOT_IN_XML else character


def width(text: str) -> int:
    """Return how many of a terminal's columns some text takes."""
    return sum(map(_columns, re.sub(_EMOJI_SEQUENCE, "  ", text)))


def _columns(character: str) -> int:
    joins_hangul = "\u1160" <= character <= "\u11ff"
    if joins_hangul or unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
