"""Taking up a results file's games, if the bots and the variant are still those that played."""

from functools import partial

from qwirkle_rules import Rules, __version__, new_state
from qwirkle_rules.arena._results.records import GameRecord
from qwirkle_rules.arena._results.tally import Tally
from qwirkle_rules.arena._running.dispatcher import Dispatcher
from qwirkle_rules.arena._running.entrants import Entrant
from qwirkle_rules.arena._running.names import name_of
from qwirkle_rules.arena._running.tournament import Tournament
from qwirkle_rules.arena._storage.results_file import ResultsFile
from qwirkle_rules.bots import NAMES, load
from qwirkle_rules.notation import to_data
from qwirkle_rules.variants import Cubes, Tiles


def shipped(tournament: Tournament) -> dict[str, object] | None:
    """Say what plays a run, if all its code is ours. Nobody can tell if other code has changed."""
    variant, bots = tournament.variant, [*map(_shipped_name, tournament.entrants.values())]
    if None in bots or not isinstance(variant, Tiles | Cubes):
        return None
    if type(variant) not in (Tiles, Cubes) or type(variant.rules) is not Rules:
        return None
    save = to_data(new_state(variant, players=tournament.schedule.players))
    return {"release": __version__, "bots": bots, "definition": save.get("definition")}


def _shipped_name(entrant: Entrant) -> str | None:
    function = entrant.func if isinstance(entrant, partial) else entrant
    return name_of(entrant) if any(function is load(name) for name in NAMES) else None


def recover(results_file: ResultsFile, tally: Tally, total: int) -> tuple[int, list[GameRecord]]:
    """Tally up to `total` stored games. Return their count, and some that are worth replaying.

    Those are the first deal, the first forfeit and the last game.
    """
    samples: dict[int, GameRecord] = {}
    record, has_forfeit = None, False
    for _, record in zip(range(total), results_file.stored(), strict=False):
        tally.add(record)
        if record.deal == 0 or (record.forfeits and not has_forfeit):
            samples[record.game] = record
            has_forfeit |= bool(record.forfeits)
    if record is None:
        return 0, []
    samples[record.game] = record
    return record.game + 1, list(samples.values())


def require_same_games(
    results_file: ResultsFile, samples: list[GameRecord], dispatcher: Dispatcher
) -> None:
    """Play some stored games again, and refuse the file if one goes differently."""
    played = dispatcher.singly(each.game for each in samples)
    again = [record for batch in played for record in batch.records]
    if cause := next(filter(None, map(difference, samples, again)), None):
        override = (
            "keep its games all the same with --allow-changes (in Python, allow_changes=True)"
        )
        raise results_file.refusal(f"holds a different run: {cause}", override)


def difference(old: GameRecord, new: GameRecord) -> str | None:
    """Say what it means if a game has not gone as it did before."""
    if (old.scores, old.moves, old.ending) == (new.scores, new.moves, new.ending):
        return None
    if old.ending == "forfeit" and len(old.winners) > 1 and new.forfeits:
        return f"an earlier release stopped game {old.game} at a forfeit, where others now play on"
    return (
        f"game {old.game} goes differently now, so a bot or the variant has changed, "
        "or a bot depends on more than its view and seed"
    )
