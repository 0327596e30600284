"""Taking up a results file's games, if the bots and the variant are still those that played."""

from collections.abc import Iterator
from contextlib import contextmanager

from qwirkle_rules.arena._results.records import GameRecord
from qwirkle_rules.arena._results.tally import Tally
from qwirkle_rules.arena._running.dispatcher import Dispatcher
from qwirkle_rules.arena._running.entrants import loaded
from qwirkle_rules.arena._running.tournament import Tournament
from qwirkle_rules.arena._storage.fingerprints import fingerprint
from qwirkle_rules.arena._storage.jsonl import Fingerprints
from qwirkle_rules.arena._storage.results_file import ResultsFile

# A bot that fills a cache as it plays has not been edited, so it keeps its first fingerprint.
_BEFORE_PLAYING: dict[str, str] = {}


@contextmanager
def fingerprinted(tournament: Tournament) -> Iterator[Fingerprints]:
    """Yield the fingerprints of the variant and then of each bot, for the length of a run."""
    parts = [loaded(part) for part in (tournament.variant, *tournament.entrants.values())]
    before = tuple(_BEFORE_PLAYING.get(each, each) for each in map(fingerprint, parts))
    try:
        yield before
    finally:
        _BEFORE_PLAYING.update(zip(map(fingerprint, parts), before, strict=True))


def recover(results_file: ResultsFile, tally: Tally, total: int) -> tuple[int, list[GameRecord]]:
    """Tally up to `total` stored games. Return their count, and some that are worth replaying.

    Those are the first deal's worth and the first forfeit, since a change was last allowed.
    """
    done = 0
    samples: list[GameRecord] = []
    for _, record in zip(range(total), results_file.stored(), strict=False):
        tally.add(record)
        done += 1
        if record.game == results_file.marked:
            samples = []
        is_first_forfeit = record.forfeit and not any(each.forfeit for each in samples)
        if is_first_forfeit or len(samples) < results_file.tournament.schedule.games_a_deal:
            samples.append(record)
    return done, samples


def what_changed(
    results_file: ResultsFile,
    fingerprints: Fingerprints,
    samples: list[GameRecord],
    dispatcher: Dispatcher,
) -> str | None:
    """Say why the stored games are not those that the run would play now, if they are not."""
    schedule = results_file.tournament.schedule
    names = (f"the variant {schedule.variant}", *schedule.bots)
    compared = zip(names, results_file.fingerprints or fingerprints, fingerprints, strict=True)
    if changed := [name for name, old, new in compared if old != new]:
        return f"the code or the arguments of {' and '.join(changed)} have changed"
    # A fingerprint cannot see everything, and a file need not have any.
    played = dispatcher.singly(each.game for each in samples)
    again = [record for batch in played for record in batch.records]
    return next(filter(None, map(difference, samples, again)), None)


def difference(old: GameRecord, new: GameRecord) -> str | None:
    """Say what it means if a game has not gone as it did before."""
    if (old.scores, old.moves, old.ending) == (new.scores, new.moves, new.ending):
        return None
    return (
        f"game {old.game} goes differently now, so a bot or the variant has changed, "
        "or a bot depends on more than its view and seed"
    )
