"""Teaching `st.from_type` the value types, as soon as a program has them and Hypothesis too.

That may happen halfway through importing `qwirkle_rules.testing`, or in a program that never uses
it, so the strategies are imported only when one is asked for.
"""

from functools import partial
from typing import Any

import qwirkle_rules
from qwirkle_rules.variants import Alternative

# Hypothesis works out `Cell` and the enums by itself.
_NAMES = (
    "Board Drew Exchange Game Hand Line LineScore Mat Outcome Pass Place Playout Playouts Reroll "
    "Resign Rolled Rules Score ScoredPlay Starts State Step Tile Variant Violation"
)


def register() -> None:
    """Register a strategy for each value type."""
    from hypothesis.strategies import register_type_strategy

    for name in _NAMES.split():
        value_type = getattr(qwirkle_rules, name)
        register_type_strategy(value_type, partial(_strategy, value_type))
    register_type_strategy(Alternative, partial(_strategy, Alternative))


def _strategy(value_type: type, wanted: type) -> Any:
    # Hypothesis also asks on behalf of base classes. Nobody who wants a `Mapping` means a `Board`.
    if wanted is not value_type:
        return NotImplemented
    from qwirkle_rules.testing._strategies.from_type import STRATEGIES

    return STRATEGIES[value_type]()
