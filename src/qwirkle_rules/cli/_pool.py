"""A pool of processes that Ctrl-C stops at any moment without a traceback."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from types import ModuleType
from typing import Literal, ParamSpec, TypeVar

_P = ParamSpec("_P")
_T = TypeVar("_T")

_GRACE_SECONDS = 1.0


class Pool(ProcessPoolExecutor):
    """Workers that leave Ctrl-C to this process, and never outlive it."""

    def __init__(self, jobs: int, *, needs_main: bool = False) -> None:
        self._others = set(multiprocessing.active_children())
        self._main = sys.modules["__main__"] if needs_main else ModuleType("__main__")
        with _interrupts_held():
            # A fork would copy the locks of the progress bar's thread.
            super().__init__(jobs, multiprocessing.get_context("spawn"), _prepare, (jobs == 1,))

    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        """Hand out work, which starts a worker if none is idle."""
        # A new worker runs the main module again, and a script that calls `cli.main` would recur.
        with _interrupts_held(), _as_main(self._main):
            return super().submit(fn, *args, **kwargs)

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> Literal[False]:
        if kind is None:
            self.shutdown()
            return False
        with _interrupts_held():
            self.shutdown(wait=False, cancel_futures=True)
            # A bot may never return, so the workers get only a moment to end by themselves.
            if workers := set(multiprocessing.active_children()) - self._others:
                wait([worker.sentinel for worker in workers], _GRACE_SECONDS)
            for worker in workers:
                worker.kill()
        return False


@contextmanager
def _as_main(module: ModuleType) -> Iterator[None]:
    real, sys.modules["__main__"] = sys.modules["__main__"], module
    try:
        yield
    finally:
        sys.modules["__main__"] = real


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C until the end of the block. A process that starts in it is born deaf."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    heard = []
    # Blocking is not enough, since the signal can still arrive through another thread.
    handler = signal.signal(signal.SIGINT, lambda *_: heard.append(True))
    _set_deaf(True)
    try:
        yield
    finally:
        _set_deaf(False)
        signal.signal(signal.SIGINT, handler)
        if heard:
            signal.raise_signal(signal.SIGINT)


def _set_deaf(deaf: bool) -> None:
    if sys.platform == "win32":  # pragma: no cover
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, deaf)
    else:
        signal.pthread_sigmask(signal.SIG_BLOCK if deaf else signal.SIG_UNBLOCK, [signal.SIGINT])


def _prepare(is_alone: bool) -> None:  # pragma: no cover (coverage does not follow into workers)
    # Unlike SIG_IGN, a handler does not pass to a bot's own processes, which Ctrl-C should end.
    signal.signal(signal.SIGINT, lambda *_: None)
    _set_deaf(False)
    sys.stdout = sys.stderr
    if is_alone:
        with suppress(OSError):  # There may be no standard input for `breakpoint()` to read.
            sys.stdin = os.fdopen(0, closefd=False)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:  # pragma: no cover
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
