"""A pool of processes that leave Ctrl-C and SIGTERM to the command, and never outlive it."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection, wait
from typing import Any

from qwirkle_rules._support.installing import needs_extra
from qwirkle_rules.cli._arena.signals import handling

with needs_extra("cli"):
    import loky.backend

_SECONDS_TO_EXIT = 3


class _Pool(loky.ProcessPoolExecutor):  # type: ignore[misc]
    def submit(self, *job: Any) -> Any:
        future = super().submit(*job)
        # loky prints a traceback if it finds a cancelled job while it kills the workers.
        future.cancel = lambda: False
        return future


@contextmanager
def process_pool(jobs: int, *, needs_main: bool) -> Iterator[Executor]:
    """Yield a pool. Its workers run the main module again only if they need something from it."""
    workers_end, our_end = Pipe(duplex=False)
    pool = _Pool(
        jobs,
        context=loky.backend.get_context("loky_init_main" if needs_main else "loky"),
        initializer=_prepare_worker,
        initargs=(workers_end, jobs == 1),
    )
    with workers_end, our_end, pool:
        try:
            # Workers inherit this, or Ctrl-C would have each print a traceback as it starts.
            with handling(signal.SIGINT, signal.SIG_IGN):
                pool.submit(os.getpid)  # The first job starts every worker.
            yield pool
        except BaseException:
            pool.shutdown(kill_workers=True)  # A bot may never return.
            raise
        # A thread that a bot has left running would keep its worker from ever exiting.
        deadline = threading.Timer(_SECONDS_TO_EXIT, our_end.close)
        deadline.start()
        try:
            pool.shutdown()
        finally:
            deadline.cancel()
            deadline.join()


# Coverage does not follow into workers.
def _prepare_worker(parent: Connection, is_alone: bool) -> None:  # pragma: no cover
    # Unlike SIG_IGN, a handler does not pass to a bot's own processes, which Ctrl-C should end.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    sys.stdout = sys.stderr
    if is_alone:
        with suppress(OSError):  # There may be no standard input for `breakpoint()` to read.
            sys.stdin = os.fdopen(0, closefd=False)
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: Connection) -> None:  # pragma: no cover
    wait([parent])  # Nothing is ever sent, so this returns when the other end closes.
    os._exit(1)
