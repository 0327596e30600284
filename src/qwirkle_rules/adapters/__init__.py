"""Moves as numbered actions and states as vectors, for game-AI frameworks.

The encodings here need no extra, but for NumPy to call `afterstates`. The modules `gymnasium`,
`pettingzoo` and `openspiel` are built on them, and each needs the extra of its name.
"""

from importlib import import_module
from types import ModuleType

from qwirkle_rules.adapters._encoding.actions import COMMIT, PASS, action_count
from qwirkle_rules.adapters._encoding.afterstates import FEATURES, Afterstates, afterstates
from qwirkle_rules.adapters._encoding.draft import ActionDraft
from qwirkle_rules.adapters._encoding.observations import observation_shapes, observe
from qwirkle_rules.adapters._policy import BotPolicy

__all__ = [
    "COMMIT",
    "FEATURES",
    "PASS",
    "ActionDraft",
    "Afterstates",
    "BotPolicy",
    "action_count",
    "afterstates",
    "observation_shapes",
    "observe",
]


def __getattr__(name: str) -> ModuleType:
    if name in ("gymnasium", "openspiel", "pettingzoo"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
