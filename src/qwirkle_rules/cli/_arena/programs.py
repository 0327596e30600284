"""Bots that are given as a command, such as "run:node bot.js"."""

import shlex

from qwirkle_rules import QwirkleError
from qwirkle_rules.arena import Program

_PREFIX = "run:"


def entrant(text: str, time_limit: float) -> Program | str:
    """Return the program that some text gives the command for, or else the text."""
    if not text.startswith(_PREFIX):
        return text
    words = shlex.shlex(text.removeprefix(_PREFIX), posix=True)
    # Only spaces and quotes mean anything, so that a path on Windows keeps its backslashes.
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    try:
        command = list(words)
    except ValueError:
        raise QwirkleError(f"A quote is left open in {text}.") from None
    return Program(command, time_limit=time_limit)
