"""The lines of a results file: a header, then one JSON object for each game."""

import json
from typing import Any, TypeVar

from qwirkle_rules import QwirkleError
from qwirkle_rules._support.arguments import number_text
from qwirkle_rules._support.text import harmless
from qwirkle_rules.arena._results.records import Forfeit, GameRecord
from qwirkle_rules.arena._schedule import Schedule

_T = TypeVar("_T")

_FORMAT = "qwirkle-arena"
_VERSION = 2
_LARGEST = 2**63


def header_line(schedule: Schedule, shipped: object) -> bytes:
    """Return the line that says which run a file belongs to."""
    fields = {name: getattr(schedule, name) for name in ("variant", "bots", "players", "seed")}
    return _line({"format": _FORMAT, "version": _VERSION, **fields, "shipped": shipped})


def record_line(record: GameRecord) -> bytes:
    """Return a game's line."""
    names = ("game", "deal", "bots", "scores", "ending", "winners", "moves", "nanoseconds")
    kept = ("seat", "reason", "message", "seed", "save")
    forfeits = [{name: getattr(forfeit, name) for name in kept} for forfeit in record.forfeits]
    return _line({name: getattr(record, name) for name in names} | {"forfeits": forfeits})


def parsed(line: bytes) -> dict[str, Any] | None:
    """Return a line's object, or `None` if it does not hold one."""
    try:
        fields = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return None
    return fields if isinstance(fields, dict) else None


def schedule_from(fields: dict[str, Any]) -> Schedule:
    """Read a header."""
    if fields.get("format") != _FORMAT:
        raise QwirkleError("This is not the header of an arena results file, which is UTF-8 JSON.")
    if (version := _one(fields, "version", int)) not in range(1, _VERSION + 1):
        raise QwirkleError(
            f"The file has format version {number_text(version)}, "
            f"and this release reads 1 to {_VERSION}."
        )
    return Schedule(
        variant=_one(fields, "variant", str),
        bots=_many(fields, "bots", str),
        players=_one(fields, "players", int),
        seed=_one(fields, "seed", int),
    )


def record_from(fields: dict[str, Any] | None, schedule: Schedule, game: int) -> GameRecord:
    """Read the line of game number `game`."""
    if fields is None:
        raise QwirkleError("This is not a JSON object.")
    if (found := _one(fields, "game", int)) != game:
        raise QwirkleError(f"Game {game} should come next, not game {number_text(found)}.")
    deal, bots = schedule.deal(game), schedule.seating(game)
    if _one(fields, "deal", int) != deal or _many(fields, "bots", str) != bots:
        raise QwirkleError("The game's deal or seating is not that of this run.")
    if not (ending := _one(fields, "ending", str)) or not ending.isprintable():
        raise QwirkleError("'ending' must be a word such as went_out or forfeit.")
    forfeits = tuple(_forfeit(each, game, bots) for each in _forfeits(fields))
    winners = _many(fields, "winners", int)
    in_order = tuple(seat for seat in range(len(bots)) if seat in winners)
    if winners != in_order or not (winners or len(forfeits) == len(bots)):  # One team may be all.
        raise QwirkleError("'winners' must list one or more seats, in order.")
    return GameRecord(
        game=game,
        deal=deal,
        bots=bots,
        scores=_by_seat(fields, "scores", len(bots), least=-_LARGEST),
        ending=ending,
        winners=winners,
        moves=_by_seat(fields, "moves", len(bots)),
        nanoseconds=_by_seat(fields, "nanoseconds", len(bots)),
        forfeits=forfeits,
    )


def _forfeits(fields: dict[str, Any]) -> tuple[dict[str, Any], ...]:
    if "forfeits" in fields:
        return _many(fields, "forfeits", dict)
    # In version 1 a game ended at its first forfeit. `null` meant that the word was a variant's.
    is_forfeit = fields["ending"] == "forfeit" and fields.get("forfeit", {}) is not None
    return (_one(fields, "forfeit", dict),) if is_forfeit else ()


def _forfeit(fields: dict[str, Any], game: int, bots: tuple[str, ...]) -> Forfeit:
    if (seat := _one(fields, "seat", int)) not in range(len(bots)):
        raise QwirkleError("The forfeit's 'seat' is not at the table.")
    return Forfeit(
        game=game,
        bot=bots[seat],
        seat=seat,
        reason=harmless(_one(fields, "reason", str)),
        message=harmless(_one(fields, "message", str)),
        seed=_one(fields, "seed", int),
        save=_one(fields, "save", str),
    )


def _line(fields: dict[str, Any]) -> bytes:
    return json.dumps(fields).encode() + b"\n"


def _one(fields: dict[str, Any], name: str, kind: type[_T]) -> _T:
    value = fields.get(name)
    if type(value) is not kind:
        raise QwirkleError(f"'{name}' is missing, or is not of type {kind.__name__}.")
    return value


def _many(fields: dict[str, Any], name: str, kind: type[_T]) -> tuple[_T, ...]:
    values = tuple(_one(fields, name, list))
    if any(type(value) is not kind for value in values):
        raise QwirkleError(f"'{name}' must hold only values of type {kind.__name__}.")
    return values


def _by_seat(fields: dict[str, Any], name: str, seats: int, *, least: int = 0) -> tuple[int, ...]:
    numbers = _many(fields, name, int)
    if len(numbers) != seats or min(numbers) < least or max(numbers) >= _LARGEST:
        raise QwirkleError(f"'{name}' must hold a possible number for each of {seats} seats.")
    return numbers
