"""What a run found."""

from typing import TYPE_CHECKING

import attrs

from qwirkle_rules._support.arguments import as_annotated
from qwirkle_rules._support.value import Value
from qwirkle_rules.arena._results import reports
from qwirkle_rules.arena._results.records import Forfeit, Standing

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@attrs.frozen(kw_only=True, field_transformer=as_annotated, repr=False)
class Results(Value):
    """The figures of `games` games over `deals` deals. `results[name]` is one bot's `Standing`.

    `standings` covers all games, best first, and `matches` has the standings at each table.
    `forfeits` holds each bot's first 20; a results file has them all. `bots` are the names in the
    order given, and `reused` counts the games that the run took from its file and did not play.
    Equality ignores those two, and timing.

    In CSV and JSON Lines, a round robin adds a row for each bot in each match, and a missing or
    infinite figure is empty or `null`. In CSV, an apostrophe goes before what a spreadsheet would
    run as a formula.

    >>> from qwirkle_rules import arena
    >>> results = arena.match(["random", "greedy"], games=4)
    >>> results.variant, results.deals, [standing.bot for standing in results.standings]
    ('tiles/1', 2, ['greedy', 'random'])
    """

    variant: str
    players: int
    seed: int
    deals: int
    games: int
    standings: tuple[Standing, ...]
    matches: tuple[tuple[Standing, ...], ...]
    forfeits: tuple[Forfeit, ...]
    bots: tuple[str, ...] = attrs.field(default=(), eq=False)
    reused: int = attrs.field(default=0, eq=False)

    # Or Python would iterate by calling `__getitem__` with 0.
    __iter__ = None

    def __getitem__(self, bot: str) -> Standing:
        standings = {standing.bot: standing for standing in self.standings}
        if bot in standings:
            return standings[bot]
        raise KeyError(f"{bot!r} is not among {list(standings)}.")

    def to_table(self) -> str:
        """Return the figures as aligned text, which is also `str(results)`.

        >>> from qwirkle_rules import arena
        >>> print(arena.match(["greedy", "random"], games=4).to_table())
        tiles/1, 2 players, seed 0: 4 games on 2 deals, with 95% intervals
        ...
        """
        return reports.table(self)

    def to_csv(self) -> str:
        """Return a header and a row for each standing. No name can become a formula.

        >>> from qwirkle_rules import arena
        >>> print(arena.match(["greedy", "random"], games=4).to_csv())
        bot,opponents,games,forfeits,win_rate,win_rate_low,win_rate_high,margin,...
        """
        return reports.csv_text(self)

    def to_jsonl(self) -> str:
        """Return the rows of `to_csv` as JSON Lines.

        >>> from qwirkle_rules import arena
        >>> print(arena.match(["greedy", "random"], games=4).to_jsonl())
        {"bot": "greedy", "opponents": null, "games": 4, "forfeits": 0, "win_rate": ...
        """
        return reports.json_lines(self)

    def plot(self) -> "Figure":
        """Return a Matplotlib figure of the standings and their intervals. Needs the `arena` extra.

        >>> from qwirkle_rules import arena
        >>> figure = arena.match(["greedy", "random"], games=4).plot()
        >>> [axes.get_title(loc="left") for axes in figure.axes]
        ['Win rate', 'Margin', 'Time a move']
        """
        from qwirkle_rules.arena._results.plot import figure

        return figure(self.standings, self.players, reports.caption(self))

    def __str__(self) -> str:
        return self.to_table()

    def __repr__(self) -> str:
        rates = [f", {each.bot} {each.win_rate.value:.1%}" for each in self.standings]
        reused = f" ({self.reused} reused)" if self.reused else ""
        return f"<Results {self.variant}: {self.games} games{reused}{''.join(rates)}>"
