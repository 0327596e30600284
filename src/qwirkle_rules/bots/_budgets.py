"""How much a search may do: some work, which a seed repeats on any machine, and some time."""

import warnings
from functools import cache
from math import inf
from time import monotonic
from typing import NamedTuple

from qwirkle_rules import QwirkleError, backend
from qwirkle_rules._support.arguments import require, within
from qwirkle_rules._support.installing import advice, pure_is_set, pure_was_built

DEFAULT_BUDGET = 54_000
MAX_BUDGET = 10**8


class Allowance(NamedTuple):
    """Some `work`, and a `deadline` on the clock of `time.monotonic`."""

    work: int
    deadline: float = inf

    def share(self, parts: int) -> "Allowance":
        """Return an even part of the work, and of the time that is left."""
        return Allowance(self.work // parts, self.part_way(1 / parts))

    def part_way(self, part: float) -> float:
        """Return when a part of the time that is left will have passed."""
        now = monotonic()
        return now + (self.deadline - now) * part

    def less(self, share: "Allowance") -> "Allowance":
        """Return what is left once a share is spent."""
        return Allowance(self.work - share.work, self.deadline)


def allowance_of(budget: int | None, seconds: float | None) -> Allowance:
    """Check a caller's limits, and start the clock. With `seconds` alone, time is the limit."""
    if seconds is None:
        return Allowance(DEFAULT_BUDGET if budget is None else checked_budget(budget))
    require(seconds, int | float, "seconds")
    if not 0 <= seconds <= 10**6:
        raise QwirkleError("seconds must be from 0 to 1,000,000.")
    return Allowance(
        MAX_BUDGET if budget is None else checked_budget(budget), monotonic() + seconds
    )


def checked_budget(budget: int) -> int:
    """Return a caller's budget, if it is in range."""
    return within(budget, "budget", 1, MAX_BUDGET, QwirkleError)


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
