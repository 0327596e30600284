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
    Variant,
    new_game,
    outcome,
    play,
    resign,
    view,
)
from qwirkle_rules._support.text import harmless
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


class _Failure(NamedTuple):
    reason: str
    message: str
    error: BaseException | None = None


def play_batch(tournament: Tournament, numbers: range, folder: str | None) -> Batch:
    """Play the games with these numbers, and record the current move in that folder."""
    variant = loaded(tournament.variant)
    bots = {name: loaded(entrant) for name, entrant in tournament.entrants.items()}
    records, games = [], []
    began = perf_counter()
    with move_recorder(folder, numbers) as record_move:
        for number in numbers:
            record, game = _play_game(variant, tournament.schedule, bots, number, record_move)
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
    while (ended := outcome(game.state)) is None:
        seat = game.state.seat
        seed = schedule.bot_seed(deal, seat, moves[seat])
        record_move(number, seat)
        try:
            after, spent = _take_turn(game, bots[seating[seat]], seed)
            if isinstance(after, _Failure):
                raise_failed_write(after.error)
        except (KeyboardInterrupt, OSError) as error:
            error.add_note(f"{seating[seat]} was moving in game {number}.")
            raise
        moves[seat] += 1
        nanoseconds[seat] += spent
        if isinstance(after, _Failure):
            forfeit = Forfeit(
                game=number,
                bot=seating[seat],
                seat=seat,
                reason=after.reason,
                message=harmless(after.message[:_MAX_MESSAGE]),
                seed=seed,
                save=_saved(game),
            )
            forfeits.append(forfeit)
            after = resign(game, seat)
        game = after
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


def _take_turn(game: Game, bot: Bot, seed: int) -> tuple[Game | _Failure, int]:
    """Return the game after the bot's move, and the nanoseconds that the bot took."""
    seen = view(game.state, game.state.seat)
    began = perf_counter_ns()
    try:
        move = bot(seen, seed=seed)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # not just `Exception`, for a bot that calls `sys.exit`
        spent = perf_counter_ns() - began
        return _Failure("error", _describe(error), error), spent
    spent = perf_counter_ns() - began
    return _apply_move(game, move), spent


def _apply_move(game: Game, move: object) -> Game | _Failure:
    if not isinstance(move, Move):
        return _Failure("not_a_move", f"It returned {type(move).__name__}, which is not a move.")
    try:
        return play(game, move)
    except IllegalMoveError as error:
        return _Failure("illegal_move", f"{error} It played {move!r}.")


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
