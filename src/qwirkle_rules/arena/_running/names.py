"""What the bots of a run are called.

A `partial` shows its arguments, as in `search:budget=1000`. It also answers to its short name,
`search`, which is all that some programs and results files know it by.
"""

import inspect
import re
import reprlib
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import partial
from numbers import Number
from pathlib import PurePath
from typing import Any

from qwirkle_rules._support.importing import split_arguments
from qwirkle_rules.arena._schedule import MAX_NAME

_ROOM_FOR_A_NUMBER = len(" #10000")


def short_name(bot: object) -> str:
    """Return the text that a bot was given as, or else its function's or its class's name."""
    return bot if isinstance(bot, str) else _own_name(getattr(bot, "func", bot))


def full_name(bot: object) -> str:
    """Return a bot's short name, with as much of a `partial`'s arguments as fits."""
    if not isinstance(bot, partial) or not (arguments := _arguments(bot)):
        return short_name(bot)
    shown = ",".join(f"{key}={_Brief().repr(arguments[key])}" for key in sorted(arguments))
    name = "".join(filter(str.isprintable, f"{short_name(bot)}:{shown}"))
    room = MAX_NAME - _ROOM_FOR_A_NUMBER
    return name if len(name) <= room else f"{name[: room - 3]}..."


def numbered(names: Iterable[str]) -> list[str]:
    """Tell namesakes apart, as `greedy` and `greedy #2`."""
    distinct: dict[str, None] = {}
    copies: dict[str, int] = {}
    for name in names:
        label = name
        while label in distinct:
            copies[name] = copies.get(name, 1) + 1
            label = f"{name} #{copies[name]}"
        distinct[label] = None
    return list(distinct)


def labels(short: Sequence[str], full: Sequence[str]) -> list[str]:
    """Return distinct names, in which showing one bot's arguments does not renumber another."""
    names = zip(short, numbered(short), full, strict=True)
    return numbered(label if whole == brief else whole for brief, label, whole in names)


def shortened(names: Iterable[str]) -> list[str]:
    """Return the distinct short names of bots with these `labels`."""
    return numbered(split_arguments(re.sub(r" #\d+$", "", name))[0] for name in names)


def _own_name(thing: object) -> str:
    return str(getattr(thing, "__name__", type(thing).__name__))


def _arguments(bot: "partial[Any]") -> dict[str, object]:
    try:
        positional = dict(inspect.signature(bot.func).bind_partial(*bot.args).arguments)
    except (TypeError, ValueError):  # Compiled functions may not tell their parameters.
        positional = {"args": bot.args} if bot.args else {}
    return positional | bot.keywords


class _Brief(reprlib.Repr):
    """A `repr` that is the same in every run, which one with a memory address is not."""

    def repr_instance(self, x: object, level: int) -> str:
        if isinstance(x, PurePath):
            return self.repr(str(x))
        return str(x) if isinstance(x, Number | Enum | None) else _own_name(x)
