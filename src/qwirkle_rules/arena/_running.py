"""Matches and round robins."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from typing import TypeAlias

import attrs

from qwirkle_rules import TILES, Game, QwirkleError, Variant, new_state
from qwirkle_rules._support.arguments import require, within, wrong_type
from qwirkle_rules.arena._batches import Dispatcher
from qwirkle_rules.arena._contest import Contest, contest_of, seated
from qwirkle_rules.arena._entrants import Entries, entries
from qwirkle_rules.arena._journal import FilePath, open_journal
from qwirkle_rules.arena._progress import Report, reporter
from qwirkle_rules.arena._records import GameRecord
from qwirkle_rules.arena._results import Results
from qwirkle_rules.arena._resuming import fingerprinted, recover, what_changed
from qwirkle_rules.arena._tally import Tally

OnGame: TypeAlias = Callable[[GameRecord, Game], object]

_MAX_COUNT = 10**12
_OVERRIDE = ", or keep its games all the same with --allow-changes (in Python, allow_changes=True)"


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
    allow_changes: bool = False,
    progress: bool | Report = False,
    on_game: OnGame | None = None,
) -> Results:
    """Seat the bots at one table, and play each deal once in each rotation of the seats.

    `bots` lists callables and names for `bots.load`, or maps your own names to them. Copies of the
    last bot fill the table up to `players`. `games` is rounded up to whole deals.

    `executor` is given at most `backlog` batches at a time, so keep that above its number of
    workers. Neither changes the results. Games stream to the file at `path`, from which the same
    call resumes, unless a bot or the variant has changed and you do not `allow_changes`.
    `progress` is `True` for a bar, or a function of the games done and in all. `on_game` is
    called in order with the `GameRecord` and the `Game` of each game that is played, not reused.

    A name of your own has up to 200 printable characters. Namesakes are numbered: `greedy #2`.

    >>> from qwirkle_rules import arena
    >>> results = arena.match(["greedy", "random"], games=10, variant=qr.CUBES, players=3)
    >>> results.games, results.standings[0].bot
    (12, 'greedy')
    """
    entered, players = seated(entries(bots), variant, players)
    if len(entered) > players:
        raise QwirkleError(f"{len(entered)} bots do not fit {players} seats. Use round_robin.")
    contest = contest_of(entered, variant, players, seed)
    return _run(contest, games, executor, backlog, path, allow_changes, progress, on_game)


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
    allow_changes: bool = False,
    progress: bool | Report = False,
    on_game: OnGame | None = None,
) -> Results:
    """Play a `match` of `games` games for every choice of `players` bots, all on the same deals.

    There may be up to 10,000 such tables.

    >>> from qwirkle_rules import arena
    >>> results = arena.round_robin(["greedy", "greedy", "random"], games=4)
    >>> results.games, len(results.matches), results["random"].games
    (12, 3, 8)
    """
    players = len(new_state(variant, players=players).hands)
    contest = contest_of(entries(bots), variant, players, seed)
    return _run(contest, games, executor, backlog, path, allow_changes, progress, on_game)


def _run(
    contest: Contest,
    games: int,
    executor: Executor | None,
    backlog: int,
    path: FilePath | None,
    allow_changes: bool,
    progress: bool | Report,
    on_game: OnGame | None,
) -> Results:
    deals = -(-_count(games, "games") // contest.schedule.players)
    total, backlog = deals * contest.schedule.games_a_deal, _count(backlog, "backlog")
    require(allow_changes, bool, "allow_changes")
    if not (on_game is None or callable(on_game)):
        raise wrong_type("on_game", "a function of a record and a game", on_game)
    contest = attrs.evolve(contest, keeps_games=on_game is not None)
    dispatcher = Dispatcher(contest, executor, backlog)
    tally, reused, journal = Tally(contest.schedule), 0, None
    with ExitStack() as stack:
        report = stack.enter_context(reporter(progress))
        if path is not None:
            journal = stack.enter_context(open_journal(path, contest))
            if journal.contest is not contest:
                contest = journal.contest
                dispatcher, tally = Dispatcher(contest, executor, backlog), Tally(contest.schedule)
            fingerprints = stack.enter_context(fingerprinted(contest))
            reused, samples = recover(journal, tally, total)
            change = what_changed(journal, fingerprints, samples, dispatcher)
            if change and not allow_changes:
                raise journal.refusal(change, _OVERRIDE)
            if change or not journal.fingerprints:
                journal.mark(fingerprints)
        report(reused, total)
        for batch in stack.enter_context(closing(dispatcher.batches(range(reused, total)))):
            if on_game is not None:  # First, since a game that is stored is not played again.
                for record, game in zip(batch.records, batch.games, strict=True):
                    on_game(record, game)
            if journal:
                journal.append(batch.records)
            for record in batch.records:
                tally.add(record)
            report(batch.records[-1].game + 1, total)
    return attrs.evolve(tally.results(), reused=reused)


def _count(given: int, name: str) -> int:
    return within(given, name, 1, _MAX_COUNT, QwirkleError)
