"""Finding a bot by name, for command lines."""

import ast
import inspect
from functools import partial
from typing import Any, cast

from qwirkle_rules import QwirkleError
from qwirkle_rules._search.api import Bot
from qwirkle_rules._support.arguments import require
from qwirkle_rules._support.importing import imported, is_reference, split_arguments
from qwirkle_rules.bots._careful import careful
from qwirkle_rules.bots._learned import learned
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

    Keyword arguments may follow, as in `search:budget=1000` or `mybots:mine:depth=2,style='bold'`.
    Their values are Python literals. Importing runs the module, so pass only names that you trust.

    >>> from qwirkle_rules import bots
    >>> bots.load("greedy") is bots.load("qwirkle_rules.bots:greedy")
    True
    >>> bots.load("search:budget=1000").keywords
    {'budget': 1000}
    """
    require(name, str, "name")
    name, text = split_arguments(name)
    bot = _found(name)
    if not text:
        return bot
    arguments = _literals(text)
    _require_accepted(bot, name, arguments)
    return partial(bot, **arguments)


def _found(name: str) -> Bot:
    if name in _SHIPPED:
        return _SHIPPED[name]
    if not is_reference(name):
        raise QwirkleError(
            f"There is no bot {name[:60]!r}. Use {', '.join(NAMES)}, or module:function. "
            "Arguments follow as in search:budget=1000."
        )
    bot = imported(name, "bot", QwirkleError)
    if not callable(bot):
        raise QwirkleError(f"{name} is not callable, so it is not a bot.")
    return cast(Bot, bot)


def _literals(text: str) -> dict[str, Any]:
    try:
        match ast.parse(f"bot({text})", mode="eval").body:
            case ast.Call(func=ast.Name(), args=[], keywords=given):
                arguments = {each.arg: ast.literal_eval(each.value) for each in given if each.arg}
                if len(arguments) == len(given):
                    return arguments
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    raise QwirkleError(
        f"The arguments {text[:60]!r} cannot be read. Give each once, with a Python literal, as in "
        "depth=2,style='bold'. Text needs quotes, which a shell keeps only inside other quotes."
    )


def _require_accepted(bot: Bot, name: str, arguments: dict[str, object]) -> None:
    """Refuse a misspelt argument now, and not as a failure at every move."""
    if "seed" in arguments:
        raise QwirkleError(f"{name} gets a new seed for each move, so its name cannot set one.")
    try:
        inspect.signature(bot, follow_wrapped=False).bind_partial(None, **arguments)
    except TypeError as error:
        raise QwirkleError(f"{name} does not take these arguments: {error}.") from None
    except ValueError:
        pass  # A compiled function may not tell its parameters.
