"""Matches, round robins and replays."""

import os
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from typing import TypeAlias

import attrs

from qwirkle_rules import TILES, Game, QwirkleError, Variant, new_state
from qwirkle_rules._support.arguments import require, within, wrong_type
from qwirkle_rules.arena._results.records import GameRecord
from qwirkle_rules.arena._results.results import Results
from qwirkle_rules.arena._results.tally import Tally
from qwirkle_rules.arena._running.dispatcher import Dispatcher
from qwirkle_rules.arena._running.entrants import Entries, entries
from qwirkle_rules.arena._running.progress import Report, reporter
from qwirkle_rules.arena._running.tournament import Tournament, seated, tournament_of
from qwirkle_rules.arena._storage.results_file import FilePath, ResultsFile, open_locked
from qwirkle_rules.arena._storage.resume import difference, recover, require_same_games, shipped

OnGame: TypeAlias = Callable[[GameRecord, Game], object]

_MAX_COUNT = 10**12
_MAX_GAME = 2**62
_UNKNOWN = "holds games whose bots or rules may have changed since"
_RESUME = "if nothing has changed, keep its games with --resume (in Python, resume=True)"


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
    resume: bool = False,
    allow_changes: bool = False,
    progress: bool | Report = False,
    on_game: OnGame | None = None,
) -> Results:
    """Seat the bots at one table, and play each deal once in each rotation of the seats.

    `bots` lists callables and names for `bots.load`, or maps your own names to them. Copies of the
    last bot fill the table up to `players`. `games` is rounded up to whole deals.

    `executor` is given at most `backlog` batches at a time, so keep that above its number of
    workers. Neither changes the results. `progress` is `True` for a bar, or a function of the games
    done and in all. `on_game` is called in order with the `GameRecord` and the `Game` of each game
    that is played, not reused. A `KeyboardInterrupt` has the figures so far as its `results`.

    Games stream to the file at `path`. Those that it already holds are reused if only this
    release's own bots and rules play, or if you say with `resume` that yours have not changed. A
    few are played again as a check. `allow_changes` reuses them with no check.

    A name of your own has up to 200 printable characters. Namesakes are numbered: `greedy #2`.

    >>> from qwirkle_rules import arena
    >>> results = arena.match(["greedy", "random"], games=10, variant=qr.CUBES, players=3)
    >>> results.games, results.standings[0].bot
    (12, 'greedy')
    """
    entered, players = seated(entries(bots), variant, players)
    if len(entered) > players:
        raise QwirkleError(f"{len(entered)} bots do not fit {players} seats. Use round_robin.")
    tournament = tournament_of(entered, variant, players, seed)
    return _run(
        tournament, games, executor, backlog, path, resume, allow_changes, progress, on_game
    )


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
    resume: bool = False,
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
    tournament = tournament_of(entries(bots), variant, players, seed)
    return _run(
        tournament, games, executor, backlog, path, resume, allow_changes, progress, on_game
    )


def replay(
    bots: Entries,
    *,
    game: int,
    variant: Variant = TILES,
    players: int | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    path: FilePath | None = None,
) -> tuple[GameRecord, Game]:
    """Play game number `game` of a run again, and return its record and the `Game` itself.

    Pass what the `match` was given, and for a `round_robin` also its `players`. With `path`, the
    game must go as that results file says it did. A forfeit is a resignation in the `Game`.

    >>> from qwirkle_rules import arena
    >>> record, game = arena.replay(["greedy", "random"], game=7)
    >>> record.bots, record.scores == game.state.scores
    (('random', 'greedy'), True)
    """
    number = within(game, "game", 0, _MAX_GAME, QwirkleError)
    entered, players = seated(entries(bots), variant, players)
    tournament = attrs.evolve(tournament_of(entered, variant, players, seed), keeps_games=True)
    stored = None
    if path is not None:
        with open(os.fspath(path), "rb") as file:
            results_file = ResultsFile(file, tournament, None, any_arguments=False)
            tournament, stored = results_file.tournament, results_file.game(number)
    (batch,) = Dispatcher(tournament, executor, 1).singly([number])
    if stored and (cause := difference(stored, batch.records[0])):
        raise QwirkleError(f"The game cannot be replayed: {cause}.")
    return batch.records[0], batch.games[0]


def _run(
    tournament: Tournament,
    games: int,
    executor: Executor | None,
    backlog: int,
    path: FilePath | None,
    resume: bool,
    allow_changes: bool,
    progress: bool | Report,
    on_game: OnGame | None,
) -> Results:
    deals = -(-within(games, "games", 1, _MAX_COUNT, QwirkleError) // tournament.schedule.players)
    total = deals * tournament.schedule.games_a_deal
    backlog = within(backlog, "backlog", 1, _MAX_COUNT, QwirkleError)
    require(resume, bool, "resume")
    require(allow_changes, bool, "allow_changes")
    if not (on_game is None or callable(on_game)):
        raise wrong_type("on_game", "a function of a record and a game", on_game)
    tournament = attrs.evolve(tournament, keeps_games=on_game is not None)
    dispatcher = Dispatcher(tournament, executor, backlog)
    tally, reused, results_file = Tally(tournament.schedule), 0, None
    results = tally.results()
    try:
        with ExitStack() as stack:
            report = stack.enter_context(reporter(progress))
            if path is not None:
                file, known = stack.enter_context(open_locked(path)), shipped(tournament)
                results_file = ResultsFile(file, tournament, known, any_arguments=allow_changes)
                if not (results_file.is_trusted or resume or allow_changes):
                    raise results_file.refusal(_UNKNOWN, _RESUME)
                dispatcher = Dispatcher(results_file.tournament, executor, backlog)
                tally = Tally(results_file.tournament.schedule)
                reused, samples = recover(results_file, tally, total)
                if not allow_changes:
                    require_same_games(results_file, samples, dispatcher)
                results = tally.results()
            report(reused, total)
            for batch in stack.enter_context(closing(dispatcher.batches(range(reused, total)))):
                if on_game is not None:  # First, since a game that is stored is not played again.
                    for record, game in zip(batch.records, batch.games, strict=True):
                        on_game(record, game)
                if results_file:
                    results_file.append(batch.records)
                for record in batch.records:
                    tally.add(record)
                if tally.deals > results.deals:  # An interrupt may leave the tally half updated.
                    results = tally.results()
                report(batch.records[-1].game + 1, total)
    except KeyboardInterrupt as interrupt:
        vars(interrupt)["results"] = attrs.evolve(results, reused=min(reused, results.games))
        raise
    return attrs.evolve(results, reused=reused)
