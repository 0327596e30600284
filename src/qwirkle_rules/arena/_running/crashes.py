"""Finding out which bot killed a worker, from a note that the worker keeps of each move.

The note is a small file mapped into memory, so it costs next to nothing and outlives the process.
"""

import mmap
import os
import signal
import struct
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeAlias

from qwirkle_rules.arena._schedule import Schedule

Note: TypeAlias = Callable[[int, int], object]

_LAYOUT = struct.Struct("3q")


class Turn(NamedTuple):
    """The move that a worker was last busy with."""

    game: int
    seat: int
    process: int


@contextmanager
def trail(folder: str | None, batch: range) -> Iterator[Note]:
    """Yield what to call with the game and the seat before each move of a batch."""
    page, process = None, os.getpid()
    with ExitStack() as stack:
        if folder is not None:
            with suppress(OSError, ValueError):  # A worker on another machine has no such folder.
                path = Path(folder, f"{batch.start}-{process}")
                path.write_bytes(bytes(_LAYOUT.size))
                stack.callback(_remove, path)
                with path.open("r+b") as file:
                    page = stack.enter_context(mmap.mmap(file.fileno(), 0))
        note = bytearray(_LAYOUT.size) if page is None else page
        yield lambda game, seat: _LAYOUT.pack_into(note, 0, game, seat, process)


def unfinished(folder: str) -> list[Turn]:
    """Return the moves that workers have begun and not got past."""
    turns = []
    for path in Path(folder).iterdir():
        with suppress(OSError, struct.error):  # A living worker may be making or removing it.
            turns.append(Turn(*_LAYOUT.unpack(path.read_bytes())))
    return sorted(turn for turn in turns if turn.process)


def fatal(turns: list[Turn], statuses: Mapping[int | None, int | None]) -> list[Turn]:
    """Leave out the workers that a pool ended itself, as it does all once one has died."""
    if all(status == -signal.SIGTERM for status in statuses.values()):
        return turns
    return [turn for turn in turns if statuses.get(turn.process) != -signal.SIGTERM]


def blame(turns: list[Turn], schedule: Schedule) -> str:
    """Say whose moves these were."""
    moves = (f"{schedule.seating(game)[seat]} was moving in game {game}" for game, seat, _ in turns)
    return f"A worker died while {', and '.join(dict.fromkeys(moves))}."


def _remove(path: Path) -> None:
    with suppress(OSError):  # An interrupted run has taken the folder away.
        path.unlink()
