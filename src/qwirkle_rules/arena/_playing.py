"""Playing games: the part of a run that happens in a worker."""

import traceback
from collections.abc import Mapping
from pathlib import PurePath
from time import perf_counter, perf_counter_ns
from typing import NamedTuple

import attrs

from qwirkle_rules import (
    Game,
    IllegalMoveError,
    Move,
    NotationError,
    Variant,
    new_game,
    outcome,
    play,
    view,
)
from qwirkle_rules._support.text import harmless
from qwirkle_rules.arena._entrants import Entrant, Reference
from qwirkle_rules.arena._records import Forfeit, GameRecord
from qwirkle_rules.arena._schedule import Schedule
from qwirkle_rules.bots import Bot
from qwirkle_rules.notation import dumps

_MAX_MESSAGE = 500


@attrs.frozen(eq=False)
class Contest:
    """All that a worker needs to play any game of a run."""

    variant: Variant
    schedule: Schedule
    entrants: Mapping[str, Entrant]


class Batch(NamedTuple):
    """Consecutive games, and how long they took."""

    records: list[GameRecord]
    seconds: float


class _Failure(NamedTuple):
    reason: str
    message: str


def play_batch(contest: Contest, numbers: range) -> Batch:
    """Play the games with these numbers."""
    bots = {
        name: entrant.load() if isinstance(entrant, Reference) else entrant
        for name, entrant in contest.entrants.items()
    }
    began = perf_counter()
    records = [_play_game(contest, bots, number) for number in numbers]
    return Batch(records, perf_counter() - began)


def _play_game(contest: Contest, bots: Mapping[str, Bot], number: int) -> GameRecord:
    schedule = contest.schedule
    deal, seating = schedule.deal(number), schedule.seating(number)
    game = new_game(contest.variant, players=schedule.players, seed=schedule.deal_seed(deal))
    moves, nanoseconds = [0] * schedule.players, [0] * schedule.players
    forfeit = None
    while (ended := outcome(game.state)) is None:
        seat = game.state.seat
        seed = schedule.bot_seed(deal, seat, moves[seat])
        after, spent = _take_turn(game, bots[seating[seat]], seed)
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
            break
        game = after
    others = (seat for seat in range(schedule.players) if seat != game.state.seat)
    return GameRecord(
        game=number,
        deal=deal,
        bots=seating,
        scores=game.state.scores,
        ending=ended.reason if ended else "forfeit",
        winners=ended.winners if ended else tuple(others),
        moves=tuple(moves),
        nanoseconds=tuple(nanoseconds),
        forfeit=forfeit,
    )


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
        return _Failure("error", _describe(error)), spent
    spent = perf_counter_ns() - began
    return _judged(game, move), spent


def _judged(game: Game, move: object) -> Game | _Failure:
    if not isinstance(move, Move):
        return _Failure("not_a_move", f"It returned {type(move).__name__}, which is not a move.")
    try:
        return play(game, move)
    except IllegalMoveError as error:
        return _Failure("illegal_move", f"{error} It played {move!r}.")


def _saved(game: Game) -> str:
    try:
        return dumps(game, include_seed=True)
    except NotationError:  # Too long to save. Its last position still shows the failure.
        return dumps(game.state)


def _describe(error: BaseException) -> str:
    """Return an exception's text, and the line of the bot's own code that it came through."""
    text = "".join(traceback.format_exception_only(error)).strip()
    lines = [
        f" ({PurePath(frame.f_code.co_filename).name}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith("qwirkle_rules.")
    ]
    return text + "".join(lines[-1:])
