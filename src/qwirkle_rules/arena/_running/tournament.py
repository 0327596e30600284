"""Who plays what: a caller's bots and variant, made ready for a run."""

from collections.abc import Mapping

import attrs

from qwirkle_rules import QwirkleError, Variant, new_state
from qwirkle_rules._support.arguments import integer
from qwirkle_rules.arena._running.entrants import Entrant, Entry, Pickled
from qwirkle_rules.arena._running.names import are_same_bots, numbered
from qwirkle_rules.arena._schedule import Schedule


@attrs.frozen(eq=False)
class Tournament:
    """All that a worker needs to play any game of a run."""

    variant: Variant | Pickled
    schedule: Schedule
    entrants: Mapping[str, Entrant]
    keeps_games: bool = False  # whether to send back each `Game`, and not only its record

    def pickled(self) -> "Tournament":
        """Return the tournament as it goes to a pool of processes."""
        entrants = {name: Pickled.of(name, entrant) for name, entrant in self.entrants.items()}
        variant = Pickled.of(self.schedule.variant, self.variant)
        return attrs.evolve(self, variant=variant, entrants=entrants)

    def named_as_in(self, stored: Schedule) -> "Tournament":
        """Return the tournament under a results file's names, if only their arguments differ."""
        if not are_same_bots(stored.bots, self.schedule.bots):
            return self
        return attrs.evolve(
            self,
            schedule=attrs.evolve(self.schedule, bots=stored.bots),
            entrants=dict(zip(stored.bots, self.entrants.values(), strict=True)),
        )


def seated(entries: list[Entry], variant: Variant, players: int | None) -> tuple[list[Entry], int]:
    """Return the bots, with copies of the last in any empty seats, and the number of seats."""
    if len(entries) < 2:
        raise QwirkleError(f"A match needs at least two bots, not {len(entries)}.")
    players = len(new_state(variant, players=len(entries) if players is None else players).hands)
    return entries + entries[-1:] * (players - len(entries)), players


def tournament_of(entries: list[Entry], variant: Variant, players: int, seed: int) -> Tournament:
    """Name the bots, and schedule their games."""
    names = numbered(entry.name for entry in entries)
    schedule = Schedule(
        variant=variant.rules.name, bots=tuple(names), players=players, seed=integer(seed, "seed")
    )
    entrants = {name: entry.entrant for name, entry in zip(names, entries, strict=True)}
    return Tournament(variant, schedule, entrants)
