"""Finding a bot by name, for command lines."""

from typing import cast

from qwirkle_rules import QwirkleError
from qwirkle_rules._support.arguments import require
from qwirkle_rules._support.importing import imported, is_reference
from qwirkle_rules.bots._careful import careful
from qwirkle_rules.bots._learned import learned
from qwirkle_rules.bots._protocol import Bot
from qwirkle_rules.bots._search import search
from qwirkle_rules.bots._simple import greedy, random

_SHIPPED: dict[str, Bot] = {
    "random": random,
    "greedy": greedy,
    "careful": careful,
    "search": search,
    "learned": learned,
}

NAMES: tuple[str, ...] = tuple(_SHIPPED)


def load(name: str) -> Bot:
    """Return the bot with one of the `NAMES`, or import one given as `module:function`.

    Importing runs the module, so pass only names that you trust.

    >>> from qwirkle_rules import bots
    >>> bots.load("greedy") is bots.load("qwirkle_rules.bots:greedy")
    True
    """
    require(name, str, "name")
    if name in _SHIPPED:
        return _SHIPPED[name]
    if not is_reference(name):
        raise QwirkleError(
            f"There is no bot {name[:60]!r}. Use {', '.join(NAMES)}, or module:function."
        )
    bot = imported(name, "bot", QwirkleError)
    if not callable(bot):
        raise QwirkleError(f"{name} is not callable, so it is not a bot.")
    return cast(Bot, bot)
