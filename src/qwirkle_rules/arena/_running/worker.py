"""Playing games: the part of a run that happens in a worker."""

import traceback
from collections.abc import Mapping
from contextlib import suppress
from pathlib import PurePath
from time import perf_counter, perf_counter_ns
from typing import NamedTuple

from qwirkle_rules import (
    Game,
    IllegalMoveError,
    Move,
    NotationError,
    State,
    Variant,
    new_game,
    outcome,
    play,
    resign,
    view,
)
from qwirkle_rules._support.text import harmless
from qwirkle_rules.arena._programs.lifetimes import with_own_programs
from qwirkle_rules.arena._programs.process import ForfeitError
from qwirkle_rules.arena._programs.program import Program
from qwirkle_rules.arena._results.records import Forfeit, GameRecord
from qwirkle_rules.arena._running.crashes import RecordMove, move_recorder
from qwirkle_rules.arena._running.entrants import loaded
from qwirkle_rules.arena._running.output import flush_output, raise_failed_write
from qwirkle_rules.arena._running.tournament import Tournament
from qwirkle_rules.arena._schedule import Schedule
from qwirkle_rules.bots import Bot
from qwirkle_rules.notation import dumps

_MAX_MESSAGE = 500


class Batch(NamedTuple):
    """Consecutive games, and how long they took."""

    records: list[GameRecord]
    games: list[Game]  # empty unless the tournament keeps them
    seconds: float


def play_batch(tournament: Tournament, numbers: range, folder: str | None) -> Batch:
    """Play the games with these numbers, and record the current move in that folder."""
    variant = loaded(tournament.variant)
    bots = {name: loaded(entrant) for name, entrant in tournament.entrants.items()}
    records, games = [], []
    began = perf_counter()
    with move_recorder(folder, numbers) as record_move, with_own_programs(bots, folder) as ready:
        for number in numbers:
            record, game = _play_game(variant, tournament.schedule, ready, number, record_move)
            records.append(record)
            if tournament.keeps_games:
                games.append(game)
    flush_output()
    return Batch(records, games, perf_counter() - began)


def _play_game(
    variant: Variant,
    schedule: Schedule,
    bots: Mapping[str, Bot],
    number: int,
    record_move: RecordMove,
) -> tuple[GameRecord, Game]:
    deal, seating = schedule.deal(number), schedule.seating(number)
    game = new_game(variant, players=schedule.players, seed=schedule.deal_seed(deal))
    moves, nanoseconds = [0] * schedule.players, [0] * schedule.players
    forfeits = []
    # What a process did after its last game, such as exit or print a line, must not cost this one.
    reused = {name for name in seating if isinstance(it := bots[name], Program) and it.is_running}
    while (ended := outcome(game.state)) is None:
        seat = game.state.seat
        seed = schedule.bot_seed(deal, seat, moves[seat])
        record_move(number, seat)
        bot, seen = bots[seating[seat]], view(game.state, seat)
        moves[seat] += 1
        try:
            game = _apply_move(game, _ask(bot, seen, seed, nanoseconds))
        except KeyboardInterrupt as error:
            error.add_note(f"{seating[seat]} was moving in game {number}.")
            raise
        except ForfeitError as failure:
            raise_failed_write(failure)
            if isinstance(bot, Program):
                bot.close()  # Its next request goes to a fresh process.
            if seating[seat] in reused and moves[seat] == 1:
                reused, moves[seat] = reused - {seating[seat]}, 0
                continue
            forfeit = Forfeit(
                game=number,
                bot=seating[seat],
                seat=seat,
                reason=failure.reason,
                message=harmless(str(failure)[:_MAX_MESSAGE]),
                seed=seed,
                save=_saved(game),
            )
            forfeits.append(forfeit)
            game = resign(game, seat)
    record = GameRecord(
        game=number,
        deal=deal,
        bots=seating,
        scores=game.state.scores,
        ending="forfeit" if ended.reason == "resigned" else ended.reason,
        winners=ended.winners,
        moves=tuple(moves),
        nanoseconds=tuple(nanoseconds),
        forfeits=tuple(forfeits),
    )
    return record, game


def _ask(bot: Bot, seen: State, seed: int, nanoseconds: list[int]) -> object:
    """Return what the bot answers, and add the time that it took to its seat's."""
    began = perf_counter_ns()
    try:
        return bot(seen, seed=seed)
    except (KeyboardInterrupt, ForfeitError):
        raise
    except BaseException as error:  # not just `Exception`, for a bot that calls `sys.exit`
        if isinstance(bot, Program):  # Its own faults are `ForfeitError`s, so this one is ours.
            raise
        raise ForfeitError(_describe(error)) from error
    finally:
        nanoseconds[seen.seat] += perf_counter_ns() - began


def _apply_move(game: Game, move: object) -> Game:
    if not isinstance(move, Move):
        raise ForfeitError(f"It returned {type(move).__name__}, which is not a move.", "not_a_move")
    try:
        return play(game, move)
    except IllegalMoveError as error:
        raise ForfeitError(f"{error} It played {move!r}.", "illegal_move") from None


def _saved(game: Game) -> str:
    """Return as much as a save can hold: the game, its last position, or nothing."""
    with suppress(NotationError):
        return dumps(game, include_seed=True)
    with suppress(NotationError):
        return dumps(game.state)
    return ""


def _describe(error: BaseException) -> str:
    """Return an exception's text, and the line of the bot's own code that it came through."""
    text = "".join(traceback.format_exception_only(error)).strip()
    lines = [
        f" ({PurePath(frame.f_code.co_filename).name}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith("qwirkle_rules.")
    ]
    return text + "".join(lines[-1:])
