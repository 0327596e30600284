"""Matches and round robins."""

from concurrent.futures import Executor
from contextlib import ExitStack, closing

from qwirkle_rules import TILES, QwirkleError, Variant, new_state
from qwirkle_rules._support.arguments import integer, number_text, wrong_type
from qwirkle_rules.arena._batches import batches, require_sendable
from qwirkle_rules.arena._entrants import Entrant, Entries, entrants, numbered
from qwirkle_rules.arena._journal import FilePath, Journal, open_journal
from qwirkle_rules.arena._playing import Contest
from qwirkle_rules.arena._progress import Report, reporter
from qwirkle_rules.arena._records import GameRecord
from qwirkle_rules.arena._results import Results
from qwirkle_rules.arena._schedule import Schedule
from qwirkle_rules.arena._tally import Tally

_MAX_COUNT = 10**12


def match(
    bots: Entries,
    *,
    games: int,
    variant: Variant = TILES,
    players: int | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    backlog: int = 64,
    path: FilePath | None = None,
    progress: bool | Report = False,
) -> Results:
    """Seat the bots at one table, and play each deal once in each rotation of the seats.

    `bots` lists callables and names for `bots.load`, or maps your own names to them. Copies of the
    last bot fill the table up to `players`. `games` is rounded up to whole deals.

    `executor` is given at most `backlog` batches at a time, so keep that above its number of
    workers. Neither changes the results. Games stream to the file at `path`, from which the same
    call resumes. `progress` is `True` for a bar, or a function of the games done and in all.

    >>> from qwirkle_rules import arena
    >>> results = arena.match(["greedy", "random"], games=10, variant=qr.CUBES, players=3)
    >>> results.games, results.standings[0].bot
    (12, 'greedy')
    """
    named = entrants(bots)
    if len(named) < 2:
        raise QwirkleError(f"A match needs at least two bots, not {len(named)}.")
    players = len(new_state(variant, players=len(named) if players is None else players).hands)
    if len(named) > players:
        raise QwirkleError(f"{len(named)} bots do not fit {players} seats. Use round_robin.")
    named += named[-1:] * (players - len(named))
    contest = _contest(named, variant, players, seed)
    return _run(contest, games, executor, backlog, path, progress)


def round_robin(
    bots: Entries,
    *,
    games: int,
    variant: Variant = TILES,
    players: int = 2,
    seed: int = 0,
    executor: Executor | None = None,
    backlog: int = 64,
    path: FilePath | None = None,
    progress: bool | Report = False,
) -> Results:
    """Play a `match` of `games` games for every choice of `players` bots, all on the same deals.

    >>> from qwirkle_rules import arena
    >>> results = arena.round_robin(["greedy", "greedy", "random"], games=4)
    >>> results.games, len(results.matches), results["random"].games
    (12, 3, 8)
    """
    players = len(new_state(variant, players=players).hands)
    contest = _contest(entrants(bots), variant, players, seed)
    return _run(contest, games, executor, backlog, path, progress)


def _contest(
    named: list[tuple[str, Entrant]], variant: Variant, players: int, seed: int
) -> Contest:
    bots = numbered(named)
    schedule = Schedule(
        variant=variant.rules.name, bots=tuple(bots), players=players, seed=integer(seed, "seed")
    )
    return Contest(variant, schedule, bots)


def _run(
    contest: Contest,
    games: int,
    executor: Executor | None,
    backlog: int,
    path: FilePath | None,
    progress: bool | Report,
) -> Results:
    schedule = contest.schedule
    deals = -(-_count(games, "games") // schedule.players)
    total, backlog = deals * schedule.games_a_deal, _count(backlog, "backlog")
    if executor is not None and not isinstance(executor, Executor):
        wanted = "a concurrent.futures.Executor, such as Dask's client.get_executor(pure=False)"
        raise wrong_type("executor", wanted, executor)
    require_sendable(contest, executor)
    tally, done, journal = Tally(schedule), 0, None
    with ExitStack() as stack:
        report = stack.enter_context(reporter(progress))
        if path is not None:
            journal = stack.enter_context(open_journal(path, schedule))
            done, first_deal = _recover(journal, tally, total)
            if not _plays_the_same(contest, first_deal, executor, backlog):
                raise journal.refusal(
                    "its first games go differently now, so a bot or the variant has changed, "
                    "or a bot depends on more than its view and seed"
                )
        report(done, total)
        played = batches(contest, range(done, total), executor, backlog)
        for records in stack.enter_context(closing(played)):
            if journal:
                journal.append(records)
            for record in records:
                tally.add(record)
            done += len(records)
            report(done, total)
    return tally.results()


def _recover(journal: Journal, tally: Tally, total: int) -> tuple[int, list[GameRecord]]:
    """Tally up to `total` stored games. Return their count, and those of the first deal."""
    done, first_deal = 0, []
    for _, record in zip(range(total), journal.stored(), strict=False):
        tally.add(record)
        done += 1
        if record.deal == 0:
            first_deal.append(record)
    return done, first_deal


def _plays_the_same(
    contest: Contest, stored: list[GameRecord], executor: Executor | None, backlog: int
) -> bool:
    """Play stored games again, since a name does not show that a bot has been edited."""
    played = batches(contest, range(len(stored)), executor, backlog)
    again = [record for records in played for record in records]
    return all(
        (old.scores, old.moves, old.ending) == (new.scores, new.moves, new.ending)
        for old, new in zip(stored, again, strict=True)
    )


def _count(given: int, name: str) -> int:
    count = integer(given, name)
    if not 1 <= count <= _MAX_COUNT:
        raise QwirkleError(f"{name} must be from 1 to {_MAX_COUNT:,}, not {number_text(count)}.")
    return count
