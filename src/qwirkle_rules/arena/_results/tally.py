"""Adding games up as they arrive, in memory that does not grow with their number."""

from collections import Counter, defaultdict
from math import lcm

from qwirkle_rules.arena._results.estimates import Mean
from qwirkle_rules.arena._results.records import Forfeit, GameRecord, Standing
from qwirkle_rules.arena._results.results import Results
from qwirkle_rules.arena._schedule import Schedule

FORFEITS_KEPT = 20  # for each bot


class _Totals:
    """One bot's sums, at one table or over all of them."""

    def __init__(self, bot: str, players: int) -> None:
        self._bot, self._players = bot, players
        self._whole = lcm(*range(1, players + 1))  # a win that any tie divides evenly
        self._games = self._forfeits = 0
        self._wins, self._margin, self._time = Mean(), Mean(), Mean()

    def add_deal(self, records: list[GameRecord]) -> None:
        wins, margins, times = [], [], []
        for record in records:
            seat = record.bots.index(self._bot)
            won = self._whole // len(record.winners) if seat in record.winners else 0
            wins.append((won, self._whole))
            lead = self._players * record.scores[seat] - sum(record.scores)
            margins.append((lead, self._players - 1))
            times.append((record.nanoseconds[seat], record.moves[seat] * 10**9))
            self._forfeits += any(forfeit.seat == seat for forfeit in record.forfeits)
        self._games += len(records)
        self._wins.add_deal(wins)
        self._margin.add_deal(margins)
        self._time.add_deal(times)

    def standing(self) -> Standing:
        return Standing(
            bot=self._bot,
            games=self._games,
            forfeits=self._forfeits,
            win_rate=self._wins.share(),
            margin=self._margin.estimate(),
            seconds_per_move=self._time.estimate(least=0.0) if self._time else None,
        )


class Tally:
    """The figures of a run so far. Games come in order, and count once their deal is complete."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._tables = [
            {bot: _Totals(bot, schedule.players) for bot in table} for table in schedule.tables
        ]
        self._overall = {bot: _Totals(bot, schedule.players) for bot in schedule.bots}
        if len(self._tables) == 1:
            self._overall = self._tables[0]
        self._deal: list[GameRecord] = []
        self.deals = 0
        self._forfeits: list[Forfeit] = []
        self._kept: Counter[str] = Counter()

    def add(self, record: GameRecord) -> None:
        """Count the next game."""
        self._deal.append(record)
        if len(self._deal) == self._schedule.games_a_deal:
            self._close_deal()

    def results(self) -> Results:
        """Return the figures of the complete deals."""
        schedule = self._schedule
        return Results(
            variant=schedule.variant,
            players=schedule.players,
            seed=schedule.seed,
            deals=self.deals,
            games=self.deals * schedule.games_a_deal,
            standings=self._ranked(self._overall),
            matches=tuple(map(self._ranked, self._tables)) if self.deals else (),
            forfeits=tuple(self._forfeits),
            bots=schedule.bots,
        )

    def _close_deal(self) -> None:
        players = self._schedule.players
        everywhere: defaultdict[str, list[GameRecord]] = defaultdict(list)
        for table, by_bot in enumerate(self._tables):
            records = self._deal[table * players : (table + 1) * players]
            for bot, totals in by_bot.items():
                totals.add_deal(records)
                everywhere[bot] += records
        for record in self._deal:
            for forfeit in record.forfeits:
                self._keep(forfeit)
        if len(self._tables) > 1:
            for bot, totals in self._overall.items():
                totals.add_deal(everywhere[bot])
        self._deal.clear()
        self.deals += 1

    def _keep(self, forfeit: Forfeit) -> None:
        if self._kept[forfeit.bot] < FORFEITS_KEPT:
            self._kept[forfeit.bot] += 1
            self._forfeits.append(forfeit)

    def _ranked(self, by_bot: dict[str, _Totals]) -> tuple[Standing, ...]:
        standings = [totals.standing() for totals in by_bot.values() if self.deals]
        return tuple(sorted(standings, key=lambda standing: -standing.win_rate.value))
