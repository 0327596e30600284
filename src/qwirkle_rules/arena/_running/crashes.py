"""Finding out which bot hangs or killed a worker, from the worker's record of its current move.

The record is a small file mapped into memory, so it costs next to nothing and outlives the process.
"""

import mmap
import multiprocessing
import os
import struct
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import wait
from pathlib import Path
from typing import NamedTuple, TypeAlias

from qwirkle_rules.arena._schedule import Schedule

RecordMove: TypeAlias = Callable[[int, int], object]

_LAYOUT = struct.Struct("3q")


class CurrentMove(NamedTuple):
    """The move that a worker was last busy with."""

    game: int
    seat: int
    pid: int


@contextmanager
def move_recorder(folder: str | None, batch: range) -> Iterator[RecordMove]:
    """Yield what to call with the game and the seat before each move of a batch."""
    page, pid = None, os.getpid()
    with ExitStack() as stack:
        if folder is not None:
            with suppress(OSError, ValueError):  # A worker on another machine has no such folder.
                path = Path(folder, f"{batch.start}-{pid}")
                path.write_bytes(bytes(_LAYOUT.size))
                stack.callback(path.unlink, missing_ok=True)  # A stopped run removes the folder.
                with path.open("r+b") as file:
                    page = stack.enter_context(mmap.mmap(file.fileno(), 0))
        record = bytearray(_LAYOUT.size) if page is None else page
        yield lambda game, seat: _LAYOUT.pack_into(record, 0, game, seat, pid)


def current_moves(folder: str) -> list[CurrentMove]:
    """Return the moves that workers have begun and not got past."""
    moves = []
    for path in Path(folder).iterdir():
        with suppress(OSError, struct.error):  # A living worker may be making or removing it.
            moves.append(CurrentMove(*_LAYOUT.unpack(path.read_bytes())))
    return sorted(move for move in moves if move.pid)


def living_workers() -> set[int | None]:
    """Return the ids of this process's children that are still running."""
    # A dying process closes its sentinel a moment before it stops being active.
    return {each.pid for each in multiprocessing.active_children() if not wait([each.sentinel], 0)}


def blame(moves: list[CurrentMove], schedule: Schedule) -> str:
    """Say whose moves these were."""
    said = (f"{schedule.seating(game)[seat]} was moving in game {game}" for game, seat, _ in moves)
    return ", and ".join(dict.fromkeys(said)) + "."
