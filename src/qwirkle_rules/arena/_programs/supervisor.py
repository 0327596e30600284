"""A script that runs a program, and ends it and all that it started. It imports nothing of ours.

It does so when the program exits, on SIGTERM, and when its own parent has gone, however that died.
The arguments are that parent's id, and then the command.
"""

import ctypes
import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36


def supervise(parent: int, command: list[str]) -> int:  # pragma: no cover
    """Return the program's exit status as a shell gives it."""
    stops: list[int] = []
    signal.signal(signal.SIGTERM, lambda number, _: stops.append(number))
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)  # Adopt even those descendants that leave the group.
    try:
        die_with_us = partial(_prctl, _PR_SET_PDEATHSIG, signal.SIGKILL)
        program = subprocess.Popen(command, process_group=0, preexec_fn=die_with_us)
    except OSError as error:
        sys.exit(f"Cannot run {command[0]}: {error.strerror}")
    while program.returncode is None and not stops and os.getppid() == parent:
        with suppress(subprocess.TimeoutExpired):
            program.wait(0.05)
    with suppress(OSError):  # The group may be empty.
        os.killpg(program.pid, signal.SIGKILL)
    status = program.wait()
    adopted = Path(f"/proc/self/task/{os.getpid()}/children")
    while adopted.exists() and (children := adopted.read_text().split()):
        for child in map(int, children):
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
    return status if status >= 0 else 128 - status


def _prctl(option: int, value: int) -> None:  # pragma: no cover
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value), 0, 0, 0)


if __name__ == "__main__":  # pragma: no cover
    sys.exit(supervise(int(sys.argv[1]), sys.argv[2:]))
