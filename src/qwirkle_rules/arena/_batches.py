"""Sharing games out to an executor, and getting them back in order."""

import pickle
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from typing import ParamSpec, TypeVar

from qwirkle_rules import QwirkleError
from qwirkle_rules.arena._playing import Batch, Contest, play_batch
from qwirkle_rules.arena._records import GameRecord

_P = ParamSpec("_P")
_T = TypeVar("_T")

# Long enough to hide the cost of sending a batch, and short enough that workers end together.
_BATCH_SECONDS = 0.2
_MAX_BATCH = 200


def batches(
    contest: Contest, games: range, executor: Executor | None, backlog: int
) -> Generator[list[GameRecord], None, None]:
    """Yield the games in order, with at most `backlog` batches under way or waiting to be read."""
    if executor is None:
        executor, backlog = _InThisThread(), 1
    pending: deque[tuple[range, Future[Batch]]] = deque()
    start, size = games.start, 1
    largest = min(_MAX_BATCH, len(games) // backlog)
    try:
        while pending or start < games.stop:
            while len(pending) < backlog and start < games.stop:
                numbers = range(start, min(start + size, games.stop))
                pending.append((numbers, executor.submit(play_batch, contest, numbers)))
                start = numbers.stop
            numbers, future = pending[0]
            try:
                records, seconds = future.result()
            except ValueError:
                # Dask's executor fails so if a worker dies just as it hands over its result.
                # A real fault comes back the second time.
                records, seconds = executor.submit(play_batch, contest, numbers).result()
            pending.popleft()
            # Growing by steps keeps a few quick forfeits from setting a size for slow games.
            fitting = int(len(records) * _BATCH_SECONDS / max(seconds, 1e-9))
            size = max(1, min(fitting, 2 * size, largest))
            yield records
    except BrokenExecutor:
        # A broken pool is failing these futures, and in Python 3.11 trips over a cancelled one.
        pending.clear()
        raise
    finally:
        for _, future in pending:
            future.cancel()


def require_sendable(contest: Contest, executor: Executor | None) -> None:
    """Name the bot or variant that a process pool would fail to send."""
    if not isinstance(executor, ProcessPoolExecutor):
        return
    for name, part in [(contest.schedule.variant, contest.variant), *contest.entrants.items()]:
        try:
            pickle.dumps(part)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise QwirkleError(
                f"{name} cannot be sent to another process. "
                f"Define it at the top level of a module. ({error})"
            ) from error


class _InThisThread(Executor):
    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        future: Future[_T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future
