"""A program as a bot."""

import json
import os
import shutil
from collections.abc import Sequence
from contextlib import AbstractContextManager
from threading import Lock
from typing import Any

from qwirkle_rules import Move, NotationError, QwirkleError, State
from qwirkle_rules._support.arguments import require, wrong_type
from qwirkle_rules._support.text import harmless
from qwirkle_rules.arena._programs.process import ForfeitError, Process
from qwirkle_rules.notation import parse_move, to_data


class Program(AbstractContextManager["Program"]):
    """A bot in any language: a program that reads a line of JSON, and answers with a move.

    `command` is a list of arguments, which runs in the current directory and with no shell. Each
    answer must come within `time_limit` seconds. A run starts and ends the processes that it needs.
    If you call the bot yourself, use it in a `with` block, which ends its process.

    >>> import sys
    >>> from qwirkle_rules import arena
    >>> silent = arena.Program([sys.executable, "-c", "input()"], time_limit=10)
    >>> arena.match([silent, "greedy"], games=2).forfeits[0].message
    'It exited with status 0 before it answered.'
    """

    def __init__(
        self, command: Sequence[str | os.PathLike[str]], *, time_limit: float = 60
    ) -> None:
        if isinstance(command, str) or not isinstance(command, Sequence):
            raise wrong_type("command", 'a list of arguments, such as ["node", "bot.js"]', command)
        require(time_limit, int | float, "time_limit")
        if not time_limit > 0:
            raise QwirkleError(f"The time limit must be above 0 seconds, not {time_limit}.")
        self.command, self.time_limit = tuple(map(os.fsdecode, command)), time_limit
        self._directory, self._lock = os.getcwd(), Lock()
        self._process: Process | None = None
        if not self.command:
            raise QwirkleError("The command is empty. Give one such as node bot.js.")
        if not shutil.which(self.command[0]):
            raise QwirkleError(f"There is no program {self.command[0][:200]!r} that can be run.")

    def __call__(self, view: State, /, *, seed: int) -> Move:
        """Return the program's move. If it fails, end its process and raise `QwirkleError`."""
        request = json.dumps({"view": to_data(view), "seed": seed}).encode() + b"\n"
        with self._lock:
            process = self._process = self._process or Process(self.command, self._directory)
            try:
                return _move(process.ask(request, self.time_limit))
            except BaseException:
                self._process = None
                process.stop(at_once=True)
                raise

    @property
    def is_running(self) -> bool:
        """Whether a process has been started for the program, and not yet ended."""
        return self._process is not None

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the program's process, and any that it has started."""
        process, self._process = self._process, None
        if process:
            process.stop()

    def __getstate__(self) -> dict[str, Any]:
        """Give a copy no share in the process."""
        return vars(self) | {"_lock": None, "_process": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=Lock())


def _move(answer: str) -> Move:
    try:
        return parse_move(answer)
    except QwirkleError as error:
        reason = "not_a_move" if isinstance(error, NotationError) else "illegal_move"
        raise ForfeitError(harmless(f"It answered {answer[:100]!r}. {error}"), reason) from None
