"""What the bots of a run are called."""

import inspect
import re
import reprlib
import shlex
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import partial
from numbers import Number
from pathlib import PurePath
from typing import Any

from qwirkle_rules._support.importing import split_arguments
from qwirkle_rules.arena._programs.program import Program
from qwirkle_rules.arena._schedule import MAX_NAME

_ROOM_FOR_A_NUMBER = len(" #10000")


def name_of(bot: object) -> str:
    """Return the text that a bot was given as, or else its function's or its class's name.

    A `partial` adds as much of its arguments as fits, as in `search:budget=1000`.
    """
    if isinstance(bot, str):
        return bot
    if isinstance(bot, Program):
        return _fitted(f"run:{shlex.join(bot.command)}")
    name = _own_name(getattr(bot, "func", bot))
    if not isinstance(bot, partial) or not (arguments := _arguments(bot)):
        return name
    shown = ",".join(f"{key}={_Brief().repr(arguments[key])}" for key in sorted(arguments))
    return _fitted(f"{name}:{shown}")


def _fitted(text: str) -> str:
    name = "".join(filter(str.isprintable, text))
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


def are_same_bots(old: Sequence[str], new: Sequence[str]) -> bool:
    """Say whether two runs name the same bots in the same order, apart from their arguments."""
    if set(old) == set(new):
        return old == new
    old, new = ([re.sub(r" #\d+$", "", name) for name in names] for names in (old, new))
    # A name in another place is another seating, and would get the games of another bot.
    return len(old) == len(new) and all(
        before == now or (now not in old and split_arguments(before)[0] == split_arguments(now)[0])
        for before, now in zip(old, new, strict=True)
    )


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
