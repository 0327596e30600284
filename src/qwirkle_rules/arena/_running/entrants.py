"""The bots of a run: checking them, and finding them again in a worker."""

import os
import pickle
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import attrs

from qwirkle_rules import QwirkleError
from qwirkle_rules._support.arguments import wrong_type
from qwirkle_rules._support.importing import look_first_in, split_arguments
from qwirkle_rules.arena._running.names import name_of
from qwirkle_rules.bots import Bot, load

Entries: TypeAlias = Iterable[Bot | str] | Mapping[str, Bot | str]


@attrs.frozen
class BotReference:
    """A bot given as text. It travels as text, so a worker needs only to be able to import it."""

    name: str
    directory: str

    def load(self) -> Bot:
        """Import the bot, looking first in the directory from which the run was started."""
        look_first_in(self.directory, self.name)
        return load(self.name)


@attrs.frozen
class Pickled:
    """A pickled bot or variant. A pool's worker dies of what it fails to unpickle by itself."""

    name: str
    content: bytes

    @classmethod
    def of(cls, name: str, part: object) -> "Pickled":
        """Pack a bot or a variant, or say why it cannot travel."""
        try:
            return cls(name, pickle.dumps(part))
        except Exception as error:  # whatever its own `__reduce__` raises
            raise QwirkleError(
                f"{name} cannot be sent to another process. "
                f"Define it at the top level of a module. ({error})"
            ) from error

    def load(self) -> Any:
        """Unpack it, which imports its module."""
        try:
            return pickle.loads(self.content)
        except (Exception, SystemExit) as error:
            raise QwirkleError(
                f"A worker cannot import {self.name}. Define it at the top level of a module, "
                f"not in a notebook or under `if __name__`. ({type(error).__name__}: {error})"
            ) from None


Entrant: TypeAlias = Bot | BotReference | Pickled


class Entry(NamedTuple):
    """A bot, and its name before namesakes are numbered."""

    entrant: Entrant
    name: str


def entries(bots: Entries) -> list[Entry]:
    """Return a caller's bots with their names."""
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise wrong_type("bots", "a list of bots, or a mapping from names to bots", bots)
    if isinstance(bots, Mapping):
        return [Entry(_entrant(bot), name) for name, bot in bots.items()]
    return [Entry(_entrant(bot), name_of(bot)) for bot in bots]


def loaded(part: object) -> Any:
    """Return the bot or the variant itself, in whatever form it travelled."""
    return loaded(part.load()) if isinstance(part, BotReference | Pickled) else part


def _entrant(bot: Bot | str) -> Entrant:
    if isinstance(bot, str):
        # Only the process that plays imports a user's module, which may start threads or crash.
        return BotReference(bot, os.getcwd()) if ":" in split_arguments(bot)[0] else load(bot)
    if not callable(bot):
        raise wrong_type("A bot", "a callable or its name", bot)
    return bot
