"""Sharing games out to an executor, and getting them back in order."""

from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from itertools import groupby
from tempfile import TemporaryDirectory

from qwirkle_rules import QwirkleError, backend
from qwirkle_rules._support.arguments import wrong_type
from qwirkle_rules.arena._programs.lifetimes import end_programs
from qwirkle_rules.arena._programs.program import Program
from qwirkle_rules.arena._running import crashes
from qwirkle_rules.arena._running.entrants import loaded
from qwirkle_rules.arena._running.tournament import Tournament
from qwirkle_rules.arena._running.worker import Batch, play_batch

# Long enough to hide the cost of sending a batch, and short enough that workers end together.
_BATCH_SECONDS = 0.2
_MAX_BATCH = 200
_DIED = "A worker died while "


class Dispatcher:
    """Has a tournament's games played, with at most `backlog` batches under way or unread."""

    def __init__(self, tournament: Tournament, executor: Executor | None, backlog: int) -> None:
        if executor is not None and not isinstance(executor, Executor):
            wanted = "a concurrent.futures.Executor, such as Dask's client.get_executor(pure=False)"
            raise wrong_type("executor", wanted, executor)
        if type(executor).__name__ == "InterpreterPoolExecutor" and backend() == "compiled":
            raise QwirkleError(
                "A subinterpreter cannot load the compiled kernel. Use a ProcessPoolExecutor."
            )
        # With no workers, a mistyped name is refused here, before any file is made.
        bots = [loaded(each) for each in tournament.entrants.values() if executor is None]
        self._needs_folder = executor is not None or any(isinstance(bot, Program) for bot in bots)
        is_pool = isinstance(executor, ProcessPoolExecutor)
        self._tournament = tournament.pickled() if is_pool else tournament
        self._executor = executor
        self._backlog = 1 if executor is None else backlog
        self._survivors: set[int | None] | None = None
        self._pending: deque[tuple[range, Future[Batch]]] = deque()

    def batches(self, games: range) -> Generator[Batch, None, None]:
        """Yield the games in order. If that is cut short, say which bot was moving."""
        if not self._needs_folder:
            yield from self._in_order(games, None)
            return
        with TemporaryDirectory(prefix="qwirkle-", ignore_cleanup_errors=True) as folder:
            try:
                yield from self._in_order(games, folder)
            except KeyboardInterrupt as interrupt:
                if moves := crashes.current_moves(folder):
                    interrupt.add_note(crashes.blame(moves, self._tournament.schedule))
                raise
            except BrokenExecutor as error:
                # A broken pool is failing these, and in Python 3.11 trips over a cancelled one.
                self._pending.clear()
                raise type(error)(self._why_broken(folder) or str(error)) from error
            except Exception as error:
                if type(error).__name__ == "KilledWorker":  # Dask's, which is optional
                    error.add_note(self._why_killed(folder))
                raise
            finally:
                while self._pending:
                    self._pending.popleft()[1].cancel()
                end_programs(folder)

    def singly(self, games: Iterable[int]) -> Generator[Batch, None, None]:
        """Yield games that need not be consecutive."""
        for _, run in groupby(enumerate(games), lambda pair: pair[1] - pair[0]):
            numbers = [game for _, game in run]
            yield from self.batches(range(numbers[0], numbers[-1] + 1))

    def _in_order(self, games: range, folder: str | None) -> Generator[Batch, None, None]:
        pending, start, size = self._pending, games.start, 1
        largest = min(_MAX_BATCH, len(games) // self._backlog)
        while pending or start < games.stop:
            while len(pending) < self._backlog and start < games.stop:
                numbers = range(start, min(start + size, games.stop))
                pending.append((numbers, self._submit(numbers, folder)))
                start = numbers.stop
            numbers, future = pending[0]
            try:
                batch = _result(future)
            except ValueError:
                # Dask's executor fails so if a worker dies just as it hands over its result.
                # A real fault comes back the second time.
                batch = _result(self._submit(numbers, folder))
            pending.popleft()
            # Growing by steps keeps a few quick forfeits from setting a size for slow games.
            fitting = int(len(numbers) * _BATCH_SECONDS / max(batch.seconds, 1e-9))
            size = max(1, min(fitting, 2 * size, largest))
            yield batch

    def _submit(self, numbers: range, folder: str | None) -> Future[Batch]:
        if self._executor is None:
            future: Future[Batch] = Future()
            future.set_result(play_batch(self._tournament, numbers, folder))
            return future
        future = self._executor.submit(play_batch, self._tournament, numbers, folder)
        future.add_done_callback(self._note_survivors)
        return future

    def _note_survivors(self, future: Future[Batch]) -> None:
        """When a worker dies, a pool fails its futures first, and then ends the other workers."""
        is_broken = not future.cancelled() and isinstance(future.exception(), BrokenExecutor)
        if is_broken and self._survivors is None:
            self._survivors = crashes.living_workers()

    def _why_broken(self, folder: str) -> str | None:
        if self._executor:
            self._executor.shutdown()  # This waits for the thread that notes the survivors.
        survivors = self._survivors or set()
        moves = [move for move in crashes.current_moves(folder) if move.pid not in survivors]
        return _DIED + crashes.blame(moves, self._tournament.schedule) if moves else None

    def _why_killed(self, folder: str) -> str:
        numbers, schedule = self._pending[0][0], self._tournament.schedule
        if moves := [move for move in crashes.current_moves(folder) if move.game in numbers]:
            return _DIED + crashes.blame(moves, schedule)
        bots = dict.fromkeys(bot for game in numbers for bot in schedule.seating(game))
        games = f"game {numbers[0]}" + f" to {numbers[-1]}" * (len(numbers) > 1)
        return f"Workers died in {games}, between {' and '.join(bots)}."


def _result(future: Future[Batch]) -> Batch:
    while not future.done():
        wait([future], timeout=0.1)  # On Windows, a wait with no timeout ignores Ctrl-C.
    return future.result()
