"""A running program, which is asked a line and answers with a line."""

import io
import os
import subprocess
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

from qwirkle_rules import QwirkleError

_SUPERVISOR = [sys.executable, "-I", "-S", str(Path(__file__).with_name("supervisor.py"))]
_MAX_LINE = 4096
_MAX_UNPRINTED = 10_000  # lines
_TICK = 0.05
_SECONDS_TO_EXIT = 1


class ForfeitError(QwirkleError):
    """A bot's own failure to move, with the `reason` for its forfeit."""

    def __init__(self, message: str, reason: str = "error") -> None:
        super().__init__(message)
        self.reason = reason


class Process:
    """One life of a program. Threads work its pipes, so that nothing it does can block us."""

    def __init__(self, command: Sequence[str], directory: str) -> None:
        self._process: Any = subprocess.Popen(
            command if sys.platform == "win32" else [*_SUPERVISOR, str(os.getpid()), *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,  # If ours is closed or full, the program must not find out.
            bufsize=0,
            cwd=directory if os.path.isdir(directory) else None,  # A cluster may lack it.
            start_new_session=True,  # Ctrl-C is for us. A program that it killed would forfeit.
        )
        self._unprinted: deque[bytes] = deque(maxlen=_MAX_UNPRINTED)
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def ask(self, request: bytes, time_limit: float) -> str:
        """Return the answer to a request, or raise `ForfeitError`."""
        answers: list[bytes] = []
        asker = Thread(target=self._exchange, args=(request, answers), daemon=True)
        asker.start()
        waited = 0.0  # Not the clock, which runs on while we are suspended or our output is stuck.
        while asker.is_alive():
            if waited >= time_limit:
                raise ForfeitError(f"It flushed no answer within {time_limit:g} s.", "timeout")
            asker.join(min(_TICK, time_limit))
            waited += _TICK
            self._print()
        if not any(answers):
            with suppress(subprocess.TimeoutExpired):
                status = self._process.wait(_SECONDS_TO_EXIT)
                raise ForfeitError(f"It exited with status {status} before it answered.")
            raise ForfeitError("It closed its input or its output before it answered.")
        if len(answers[0]) > _MAX_LINE:
            raise ForfeitError(f"Its answer is longer than {_MAX_LINE:,} bytes.", "not_a_move")
        return answers[0].decode("utf-8-sig", "replace").strip()

    def stop(self, *, at_once: bool = False) -> None:
        """End the program and its children. Unless `at_once`, it may first exit by itself."""
        process = self._process
        try:
            process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(0 if at_once else _SECONDS_TO_EXIT)
        finally:
            if sys.platform == "win32":
                subprocess.run(
                    ["taskkill", "/F", "/T", "/PID", f"{process.pid}"], capture_output=True
                )
            process.terminate()
            process.wait()
            process.stdout.close()
        self._listener.join(_SECONDS_TO_EXIT)
        self._print()

    def _exchange(self, request: bytes, answers: list[bytes]) -> None:
        with suppress(OSError, ValueError):  # The program has gone, or has been stopped.
            while request:
                request = request[self._process.stdin.write(request) :]
            answers.append(self._process.stdout.readline(_MAX_LINE + 1))

    def _listen(self) -> None:
        with io.BufferedReader(self._process.stderr) as errors:
            while line := errors.readline(_MAX_LINE):
                self._unprinted.append(line)

    def _print(self) -> None:
        for _ in range(len(self._unprinted)):
            print(self._unprinted.popleft().decode(errors="replace"), end="", file=sys.stderr)
