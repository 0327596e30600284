"""Telling a bot's own failure from ours, when what it prints or writes has nowhere to go."""

import errno
import os
import select
import sys

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def flush_output() -> None:
    """Write out what bots have printed. A write that failed fails again, even if a bot hid it."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()


def raise_failed_write(error: BaseException | None) -> None:
    """Raise `OSError` if a full disk or our own closed output may be why a bot has failed."""
    causes = []
    while error is not None and error not in causes:
        if isinstance(error, OSError) and error.errno in _NO_ROOM:
            raise OSError(error.errno, error.strerror, error.filename) from error
        causes.append(error)
        error = error.__cause__ or error.__context__
    # Unbuffered output, or a bot's child process, leaves nothing behind for a flush to fail on.
    if sys.platform != "win32":
        for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
            _require_writable(stream.fileno())


def _require_writable(descriptor: int) -> None:
    os.write(descriptor, b"")  # A device refuses even this, but a pipe or a file does not.
    output = select.poll()
    output.register(descriptor, 0)
    if any(events & (select.POLLERR | select.POLLHUP) for _, events in output.poll(0)):
        raise OSError(errno.EPIPE, os.strerror(errno.EPIPE))
    if (
        os.path.isfile(descriptor)
        and (disk := os.fstatvfs(descriptor)).f_blocks > disk.f_bavail == 0
    ):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
