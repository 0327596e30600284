"""The results file: reading it, and adding to it without harming what it holds.

Games are written in order, so whatever stops a run leaves its first games and at most one torn
line. Resuming needs no more than their count.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, TypeAlias

from qwirkle_rules import NotationError, QwirkleError
from qwirkle_rules._support.text import harmless
from qwirkle_rules.arena._results.records import GameRecord
from qwirkle_rules.arena._results.results import Results
from qwirkle_rules.arena._results.tally import Tally
from qwirkle_rules.arena._running.tournament import Tournament
from qwirkle_rules.arena._schedule import Schedule
from qwirkle_rules.arena._storage import jsonl

FilePath: TypeAlias = str | os.PathLike[str]

_MAX_LINE = 16 * 2**20


def read_games(path: FilePath) -> Iterator[GameRecord]:
    """Yield the games of a results file, one at a time. Raise `NotationError` if it is damaged.

    >>> import tempfile
    >>> from qwirkle_rules import arena
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     results = arena.match(["greedy", "random"], games=4, path=f"{folder}/run.jsonl")
    ...     [record.game for record in arena.read_games(f"{folder}/run.jsonl")]
    [0, 1, 2, 3]
    """
    with open(os.fspath(path), "rb") as file:
        reader = _Reader(file)
        yield from reader.games(reader.header())


def read_results(path: FilePath) -> Results:
    """Return the figures of the complete deals in a results file, even while its run goes on.

    >>> import tempfile
    >>> from qwirkle_rules import arena
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     results = arena.match(["greedy", "random"], games=4, path=f"{folder}/run.jsonl")
    ...     arena.read_results(f"{folder}/run.jsonl") == results
    True
    """
    with open(os.fspath(path), "rb") as file:
        reader = _Reader(file)
        schedule = reader.header()
        tally = Tally(schedule)
        for record in reader.games(schedule):
            tally.add(record)
    return tally.results()


class _Reader:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._line = 0
        self.intact = 0  # how many bytes have been read and understood
        self.opening: dict[str, Any] = {}  # the header's fields

    def header(self) -> Schedule:
        try:
            if not (line := self._next_line()):
                raise QwirkleError(
                    "The file is empty. A run writes its header with its first games."
                )
            self.opening = jsonl.parsed(line) or {}
            schedule = jsonl.schedule_from(self.opening)
        except QwirkleError as error:
            raise self._located(error) from None
        self.intact = self._file.tell()
        return schedule

    def games(self, schedule: Schedule) -> Iterator[GameRecord]:
        game = 0
        try:
            while line := self._next_line():
                fields = jsonl.parsed(line)
                if fields is None and not line.endswith(b"\n"):
                    return
                record = jsonl.record_from(fields, schedule, game)
                self.intact, game = self._file.tell(), game + 1
                yield record
        except QwirkleError as error:
            raise self._located(error) from None

    def _next_line(self) -> bytes:
        while True:
            line = self._file.readline(_MAX_LINE + 1)
            self._line += 1
            if len(line) > _MAX_LINE:
                raise QwirkleError(f"A line holds at most {_MAX_LINE // 2**20} MiB.")
            if not line.isspace():
                return line

    def _located(self, error: QwirkleError) -> NotationError:
        return NotationError(f"{error} ({_name(self._file)})", line=self._line)


class ResultsFile:
    """A run's own results file. Nothing in it changes before the first `append`.

    `tournament` is the one given, with the names that its bots have in the file. `shipped` says
    what plays the run, if that is known.
    """

    def __init__(
        self, file: BinaryIO, tournament: Tournament, shipped: object, *, any_arguments: bool
    ) -> None:
        self._file, self._reader = file, _Reader(file)
        self._mended = False
        self._header = jsonl.header_line(tournament.schedule, shipped)
        self._is_new = _is_blank(file, self._header)
        found = tournament.schedule if self._is_new else self._reader.header()
        opening = self._reader.opening
        self.is_trusted = self._is_new or (
            shipped is not None and shipped == opening.get("shipped")
        )
        # The names in version 1 may lack their arguments.
        renames = any_arguments or opening.get("version") == 1
        self.tournament = tournament.named_as_in(found) if renames else tournament
        for name in ("variant", "bots", "players", "seed"):
            theirs, ours = getattr(found, name), getattr(self.tournament.schedule, name)
            if theirs != ours:
                raise self.refusal(f"holds a different run: it has {name} {theirs!r}, not {ours!r}")

    def stored(self) -> Iterator[GameRecord]:
        """Yield the games that the file holds."""
        if not self._is_new:
            yield from self._reader.games(self.tournament.schedule)

    def game(self, number: int) -> GameRecord:
        """Return one of the stored games."""
        for record in self.stored():
            if record.game == number:
                return record
        raise QwirkleError(f"{_name(self._file)} has no game {number}. Games count from 0.")

    def refusal(self, problem: str, alternative: str = "") -> QwirkleError:
        """Return the error for a file whose games this run cannot use."""
        ways = ", or ".join(filter(None, ["name another file to start afresh", alternative]))
        return QwirkleError(f"{_name(self._file)} {problem}. It is unchanged: {ways}.")

    def append(self, records: Iterable[GameRecord]) -> None:
        """Add the games that follow all those of `stored`."""
        try:
            # A buffer of its own, since one that cannot be written fails again as it is closed.
            with open(self._file.fileno(), "ab", closefd=False) as end:
                if not self._mended:
                    end.write(self._mend())
                end.writelines(map(jsonl.record_line, records))
        except OSError as error:
            failure = OSError(error.errno, error.strerror, f"Cannot write {_name(self._file)}")
            failure.add_note("The games stored so far are kept. To go on, pass resume=True.")
            raise failure from error

    def _mend(self) -> bytes:
        """Drop a torn last line, and return what must come before the next game."""
        file, intact = self._file, self._reader.intact
        file.seek(max(0, intact - 1))
        last = file.read(1)
        file.truncate(intact)
        self._mended = True
        if not intact:
            return self._header
        return b"" if last == b"\n" else b"\n"


@contextmanager
def open_locked(path: FilePath) -> Iterator[BinaryIO]:
    """Open or create a run's results file, and keep other runs from adding to it."""
    import filelock  # It is slow to load, and workers never need it.

    if os.path.exists(path := os.fspath(path)) and not os.path.isfile(path):
        raise QwirkleError(f"{harmless(path)} is not a regular file, so it cannot hold results.")
    # The lock is on a file beside the results, since on Windows it would keep readers out too.
    lock = filelock.FileLock(f"{os.path.realpath(path)}.lock", blocking=False)
    with open(path, "a+b") as file:
        try:
            held = lock.acquire()
        except filelock.Timeout:
            raise QwirkleError(f"Another run is writing to {harmless(path)}.") from None
        with held:
            yield file


def _is_blank(file: BinaryIO, header: bytes) -> bool:
    """Say whether a file holds no more than a part of this run's header."""
    file.seek(0)
    opening = file.read(len(header))
    file.seek(0)
    return opening != header and header.startswith(opening)


def _name(file: BinaryIO) -> str:
    return harmless(str(file.name))
