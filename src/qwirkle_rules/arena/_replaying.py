"""Getting one game of a run back, move by move."""

import os
from concurrent.futures import Executor

import attrs

from qwirkle_rules import TILES, Game, QwirkleError, Variant
from qwirkle_rules._support.arguments import within
from qwirkle_rules.arena._batches import Dispatcher
from qwirkle_rules.arena._contest import contest_of, seated
from qwirkle_rules.arena._entrants import Entries, entries
from qwirkle_rules.arena._journal import FilePath, Journal
from qwirkle_rules.arena._records import GameRecord
from qwirkle_rules.arena._resuming import difference

_MAX_GAME = 2**62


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
    game must go as that results file says it did. A forfeited game stops just before the failure.

    >>> from qwirkle_rules import arena
    >>> record, game = arena.replay(["greedy", "random"], game=7)
    >>> record.bots, record.scores == game.state.scores
    (('random', 'greedy'), True)
    """
    number = within(game, "game", 0, _MAX_GAME, QwirkleError)
    entered, players = seated(entries(bots), variant, players)
    contest = attrs.evolve(contest_of(entered, variant, players, seed), keeps_games=True)
    stored = None
    if path is not None:
        with open(os.fspath(path), "rb") as file:
            journal = Journal(file, contest)
            contest, stored = journal.contest, journal.game(number)
    (batch,) = Dispatcher(contest, executor, 1).singly([number])
    if stored and (cause := difference(stored, batch.records[0])):
        raise QwirkleError(f"The game cannot be replayed: {cause}.")
    return batch.records[0], batch.games[0]
