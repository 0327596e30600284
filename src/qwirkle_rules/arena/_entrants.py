"""The bots of a run: naming them, and finding them again in a worker."""

import os
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import attrs

from qwirkle_rules._support.arguments import wrong_type
from qwirkle_rules._support.importing import look_first_in
from qwirkle_rules.bots import Bot, load

Entries: TypeAlias = Iterable[Bot | str] | Mapping[str, Bot | str]


@attrs.frozen
class Reference:
    """A bot given as text. It travels as text, so a worker needs only to be able to import it."""

    name: str
    directory: str

    def load(self) -> Bot:
        """Import the bot, looking first in the directory from which the run was started."""
        if ":" in self.name:
            look_first_in(self.directory)
        return load(self.name)


Entrant: TypeAlias = Bot | Reference


def entrants(bots: Entries) -> list[tuple[str, Entrant]]:
    """Return a caller's bots with their names, having checked that each can be called."""
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise wrong_type("bots", "a list of bots, or a mapping from names to bots", bots)
    pairs = bots.items() if isinstance(bots, Mapping) else [(_name(bot), bot) for bot in bots]
    return [(name, _entrant(bot)) for name, bot in pairs]


def numbered(named: Iterable[tuple[str, Entrant]]) -> dict[str, Entrant]:
    """Tell namesakes apart, as `greedy` and `greedy #2`."""
    distinct: dict[str, Entrant] = {}
    copies: dict[str, int] = {}
    for name, entrant in named:
        label = name
        while label in distinct:
            copies[name] = copies.get(name, 1) + 1
            label = f"{name} #{copies[name]}"
        distinct[label] = entrant
    return distinct


def _name(bot: object) -> str:
    if isinstance(bot, str):
        return bot
    function = getattr(bot, "func", bot)  # a `functools.partial` has no name of its own
    return str(getattr(function, "__name__", type(function).__name__))


def _entrant(bot: Bot | str) -> Entrant:
    if isinstance(bot, str):
        reference = Reference(bot, os.getcwd())
        reference.load()
        return reference
    if not callable(bot):
        raise wrong_type("A bot", "a callable or its name", bot)
    return bot
