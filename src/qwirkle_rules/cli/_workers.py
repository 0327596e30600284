"""Executors for the command line, which start and stop without a traceback.

Each yields an executor and a backlog that keeps it busy. Workers that fail raise `BrokenExecutor`.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from qwirkle_rules import QwirkleError
from qwirkle_rules._support.extras import needs_extra
from qwirkle_rules._support.importing import look_first_in
from qwirkle_rules.bots import load

_CONNECT_SECONDS = 10
_GRACE_SECONDS = 1.0


@contextmanager
def processes(jobs: int) -> Iterator[tuple[Executor | None, int]]:
    """Play in `jobs` processes. One job is this process itself, where a debugger works."""
    if jobs == 1:
        yield None, 1
        return
    others = set(multiprocessing.active_children())
    # A fork would copy the locks of the progress bar's thread.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_process)
    try:
        yield pool, 8 * jobs
    except BrokenExecutor as error:
        raise BrokenExecutor("A worker died: it was killed, or a bot crashed it.") from error
    except BaseException:
        pool.shutdown(wait=False, cancel_futures=True)
        _stop(set(multiprocessing.active_children()) - others)
        raise
    finally:
        pool.shutdown()


def _stop(workers: Iterable[multiprocessing.process.BaseProcess]) -> None:
    """End workers that do not end soon by themselves, for a bot may never return."""
    if sentinels := [worker.sentinel for worker in workers]:
        wait(sentinels, _GRACE_SECONDS)
    for worker in workers:
        worker.kill()


def _prepare_process() -> None:  # pragma: no cover (coverage does not follow into workers)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:  # pragma: no cover
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def cluster(address: str, bots: Iterable[str]) -> Iterator[tuple[Executor | None, int]]:
    """Play on a running Dask cluster, and send it those bots that are one file here."""
    with needs_extra("dask"):
        import distributed

    look_first_in(os.getcwd())
    for bot in bots:
        load(bot)  # One that cannot be loaded is better explained here than by a worker.
    with _without_logs(), _connected(distributed.Client, address) as client:
        for file in sorted({Path(f"{bot.partition(':')[0]}.py") for bot in bots if ":" in bot}):
            if file.is_file():
                _upload(client, file)
        threads = sum(client.nthreads().values())
        if not threads:
            print("The cluster has no workers yet. Waiting for one.", file=sys.stderr)
        try:
            yield client.get_executor(pure=False), max(64, 4 * threads)
        except distributed.KilledWorker as error:
            raise BrokenExecutor("The same games killed several workers in turn.") from error
        except CancelledError as error:
            raise BrokenExecutor("The cluster shut down, or cancelled the games.") from error


@contextmanager
def _without_logs() -> Iterator[None]:
    """Keep Dask from logging a traceback for each cancelled batch and each lost connection."""
    logging.disable()
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _connected(client_class: Any, address: str) -> Any:
    if not address.strip():  # Dask would start a cluster of its own.
        raise QwirkleError("Give the Dask scheduler's address, as in tcp://127.0.0.1:8786.")
    try:
        return client_class(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise QwirkleError(f"No Dask scheduler answers at {address}. {error}") from error


def _upload(client: Any, file: Path) -> None:
    """Send a module, which also replaces an older version that the workers have imported."""
    try:
        client.upload_file(str(file))
    except Exception as error:  # whatever the module raises there
        problem = f"{type(error).__name__}: {error}"
        raise QwirkleError(f"The cluster cannot import {file}. {problem}") from error
