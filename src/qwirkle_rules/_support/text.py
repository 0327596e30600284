"""Showing users' text, such that it stays text and lines up."""

import unicodedata

_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Indic scripts
_NOT_IN_XML = "\ufffe\uffff"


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
    """Return how many of a terminal's columns some `harmless` text takes."""
    if text.isascii():  # Most text is, and wcwidth's tables are slow to load.
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)
