"""What the two published games share as classes."""

from typing import ClassVar

import attrs

from qwirkle_rules._model.rules import Rules
from qwirkle_rules._support.arguments import require
from qwirkle_rules._support.value import Value


@attrs.frozen
class WithRules(Value):
    """A value whose `rules` are given to the constructor, or else named in the class's body."""

    _default_rules: ClassVar[Rules]

    rules: Rules = attrs.Factory(lambda self: self._default_rules, takes_self=True)

    def __init_subclass__(cls) -> None:
        # attrs would ignore `rules = ...` in a subclass that lacks the decorator or the annotation.
        super().__init_subclass__()
        if isinstance(named := vars(cls).get("rules"), Rules):
            cls._default_rules = named

    def __attrs_post_init__(self) -> None:
        require(self.rules, Rules, "rules")
