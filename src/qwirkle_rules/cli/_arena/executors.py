"""Executors for the command line, which start and stop without a traceback.

Each yields an executor and a backlog that keeps it busy. Workers that fail raise `BrokenExecutor`.
"""

import logging
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, wait
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from pickle import PicklingError
from typing import Any, TypeAlias

from qwirkle_rules import QwirkleError, Variant
from qwirkle_rules._support.importing import look_first_in, split_arguments
from qwirkle_rules._support.installing import needs_extra
from qwirkle_rules.bots import load
from qwirkle_rules.cli._arena.pool import process_pool

_Workers: TypeAlias = tuple[Executor | None, int]

_CONNECT_SECONDS = 10


@contextmanager
def output_diverted() -> Iterator[None]:
    """Send to standard error whatever is printed, even by compiled code or a child process."""
    original = os.dup(1)
    try:
        os.dup2(2, 1)
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(original, 1)
        os.close(original)


@contextmanager
def processes(jobs: int, bots: Sequence[str], variant: Variant) -> Iterator[_Workers]:
    """Play in `jobs` processes. Even one job needs its own if a bot might end it."""
    modules = _modules(bots, variant)
    # A script that calls `cli.main` need not be one that a worker can import.
    if jobs == 1 and (not _modules(bots) or "__main__" in modules):
        yield None, 1
        return
    with process_pool(jobs, needs_main="__main__" in modules) as pool:
        for bot in dict.fromkeys(bots):
            try:
                loading = pool.submit(_try_loading, bot)
                while not loading.done():
                    wait([loading], timeout=0.1)  # With no timeout, Windows ignores Ctrl-C.
                loading.result()
            except BrokenExecutor:
                raise QwirkleError(f"A worker died while it was importing {bot}.") from None
        try:
            yield pool, 8 * jobs
        except PicklingError as error:  # The bots travel as their names.
            name = variant.rules.name
            raise QwirkleError(f"{name} cannot be pickled, so it cannot go to a worker.") from error


def _try_loading(bot: str) -> None:
    look_first_in(os.getcwd(), bot)
    load(bot)


def _modules(bots: Iterable[str], *variants: Variant) -> list[str]:
    """Return the modules that variants and the user's own bots come from."""
    names = {split_arguments(bot)[0] for bot in bots}
    of_bots = {name.partition(":")[0] for name in names if ":" in name}
    return [*(type(variant).__module__ for variant in variants), *sorted(of_bots)]


@contextmanager
def cluster(address: str, bots: Sequence[str], variant: Variant) -> Iterator[_Workers]:
    """Play on a running Dask cluster, and send it those modules that are one file here."""
    with needs_extra("dask"):
        import distributed

    with _without_logs(), _connected(distributed.Client, address) as client:
        for module in _modules(bots, variant):
            if (file := Path(f"{module}.py")).is_file():
                _upload(client, file)
        threads = sum(client.nthreads().values())
        if not threads:
            print("The cluster has no workers yet. Waiting for one.", file=sys.stderr)
        try:
            yield client.get_executor(pure=False), max(64, 4 * threads)
        except distributed.KilledWorker as error:
            where = getattr(error, "__notes__", [])
            cause = " ".join(["The same games killed several workers in turn.", *where])
            raise BrokenExecutor(cause) from error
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
