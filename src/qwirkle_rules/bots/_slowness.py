"""Telling a user, once, why a search is slow."""

import warnings
from functools import cache

from qwirkle_rules import backend
from qwirkle_rules._support.compiling import advice, pure_is_set, pure_was_built


@cache
def warn_if_uncompiled() -> None:
    """Warn the caller of a search, unless the kernel is compiled or they chose that it is not."""
    if backend() == "python" and not pure_is_set() and not pure_was_built():
        warnings.warn(
            f"Qwirkle's kernel is not compiled, so a search takes seconds. {advice()} "
            "To do without it and without this warning, set QWIRKLE_RULES_PURE=1.",
            RuntimeWarning,
            stacklevel=3,
        )
