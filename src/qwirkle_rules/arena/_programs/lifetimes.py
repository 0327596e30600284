"""Keeping a worker's programs running from batch to batch, and ending them with the run.

An executor does not tell its workers that a run is over. So each leaves a mark in the run's folder.
When the file `over` appears there, the worker ends its programs and removes its mark.
"""

import time
from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from pathlib import Path
from threading import Thread, get_ident
from typing import Any
from uuid import uuid4

from qwirkle_rules.arena._programs.program import Program
from qwirkle_rules.bots import Bot

_KEPT: dict[tuple[str | None, int], dict[str, Any]] = {}  # by the run's folder and the thread
_TICK = 0.02
_SECONDS_TO_END = 5


@contextmanager
def with_own_programs(bots: dict[str, Bot], folder: str | None) -> Iterator[Mapping[str, Bot]]:
    """Yield the bots for one batch, with this thread's own copy of each program."""
    key = folder, get_ident()
    others = {name: bot for name, bot in bots.items() if not isinstance(bot, Program)}
    programs = _KEPT.get(key) or {name: copy(bots[name]) for name in bots.keys() - others}
    if folder and programs and key not in _KEPT:
        with suppress(OSError):  # A worker on another machine has no such folder.
            (mark := Path(folder, f"{uuid4()}.mark")).touch()
            _KEPT[key] = programs
            Thread(target=_keep, args=(key, mark), daemon=True).start()
    try:
        yield ChainMap(programs, others)
    finally:
        if key not in _KEPT:
            _close(programs)


def end_programs(folder: str) -> None:
    """Have the workers end their programs, and wait for that. A dead worker's end by themselves."""
    with suppress(OSError):  # If the disk is full, they end when the folder has gone.
        Path(folder, "over").touch()
    deadline = time.monotonic() + _SECONDS_TO_END
    while any(Path(folder).glob("*.mark")) and time.monotonic() < deadline:
        time.sleep(_TICK)


def _keep(key: tuple[str | None, int], mark: Path) -> None:
    while mark.exists() and not mark.with_name("over").exists():
        time.sleep(_TICK)
    with suppress(OSError):  # The run is over, so it is too late to stop it for a failed print.
        _close(_KEPT.pop(key))
    mark.unlink(missing_ok=True)


def _close(programs: dict[str, Any]) -> None:
    with ExitStack() as stack:
        while programs:  # A batch that is still under way then fails, and restarts none of them.
            stack.callback(programs.popitem()[1].close)
