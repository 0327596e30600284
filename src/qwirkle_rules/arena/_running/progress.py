"""Showing how far a run has come."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from qwirkle_rules._support.arguments import wrong_type
from qwirkle_rules._support.installing import needs_extra

Report: TypeAlias = Callable[[int, int], object]


@contextmanager
def reporter(progress: bool | Report) -> Iterator[Report]:
    """Yield what to call with the games done and the games in all."""
    if callable(progress):
        yield progress
    elif progress is True:
        with _bar() as report:
            yield report
    elif progress is False:
        yield lambda done, total: None
    else:
        raise wrong_type("progress", "True, False or a function", progress)


@contextmanager
def _bar() -> Iterator[Report]:
    with needs_extra("arena"):
        from rich import console, progress

    bar = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        "games,",
        progress.TimeRemainingColumn(),
        "left",
        console=console.Console(stderr=True),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=None)

    def report(done: int, total: int) -> None:
        # Games read back from a file took no time, and must not count toward the speed.
        first = bar.tasks[0].total is None
        (bar.reset if first else bar.update)(task, completed=done, total=total)

    with bar:
        yield report
