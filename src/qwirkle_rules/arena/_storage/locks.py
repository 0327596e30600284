"""A lock that belongs to one opening of a file, so that it holds against threads too."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from qwirkle_rules import QwirkleError
from qwirkle_rules._support.text import harmless

# Windows keeps even readers from a locked byte, so it lies beyond any file's end.
_FAR_BYTE = 2**40

_held: set[int] = set()


@contextmanager
def locked(file: BinaryIO) -> Iterator[None]:
    """Keep other runs from a file. Anyone may still read it."""
    try:
        _set_lock(file.fileno(), hold=True)
    except OSError as error:
        # Any other error is from a file system without locks, where the run can still go on.
        if error.errno in (errno.EACCES, errno.EAGAIN):
            raise QwirkleError(f"Another run is writing to {harmless(str(file.name))}.") from None
    _held.add(file.fileno())
    try:
        yield
    finally:
        _held.discard(file.fileno())
        with suppress(OSError):
            _set_lock(file.fileno(), hold=False)


def _set_lock(descriptor: int, *, hold: bool) -> None:
    if sys.platform == "win32":
        import msvcrt

        position = os.lseek(descriptor, 0, os.SEEK_CUR)
        os.lseek(descriptor, _FAR_BYTE, os.SEEK_SET)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK if hold else msvcrt.LK_UNLCK, 1)
        finally:
            os.lseek(descriptor, position, os.SEEK_SET)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if hold else fcntl.LOCK_UN)


def _let_go() -> None:  # pragma: no cover (coverage does not follow into workers)
    """Drop a forked worker's share of the locks, which would outlast a run that is killed."""
    while _held:
        # Closing it would free its number, which the worker's copy of the file still uses.
        with open(os.devnull, "r+b") as nothing:
            os.dup2(nothing.fileno(), _held.pop(), inheritable=False)


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_let_go)
