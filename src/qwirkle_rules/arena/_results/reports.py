"""Results as text: a table for people, and CSV and JSON Lines for programs."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from math import floor, isfinite, log10
from typing import TYPE_CHECKING

from qwirkle_rules._support.text import width
from qwirkle_rules.arena._results.estimates import Estimate
from qwirkle_rules.arena._results.records import Standing

if TYPE_CHECKING:
    from qwirkle_rules.arena._results.results import Results

_MEASURES = ("win_rate", "margin", "seconds_per_move")
_COLUMNS = (
    *("bot", "opponents", "games", "forfeits"),
    *(measure + end for measure in _MEASURES for end in ("", "_low", "_high")),
    *("variant", "players", "seed"),
)
_HEADINGS = ("Bot", "Games", "Win rate", "", "Margin", "", "ms a move", "", "Forfeits")
_LEFT_ALIGNED = (0, 3, 5, 7)
# In many countries a spreadsheet starts a new cell at each semicolon.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[ "]*[-=+@\uff0d\uff1d\uff0b\uff20])')


def caption(results: "Results") -> str:
    """Return a line that says what was played."""
    return (
        f"{results.variant}, {results.players} players, seed {results.seed}: "
        f"{results.games:,} games on {results.deals:,} deal{'s' * (results.deals != 1)}, "
        "with 95% intervals"
    )


def table(results: "Results") -> str:
    """Return the standings, and after them each match of a round robin."""
    groups = [results.standings, *_separate_matches(results)]
    rows = [_HEADINGS, *(_cells(standing) for group in groups for standing in group)]
    aligned = _aligned(rows)
    lines = [caption(results), "", next(aligned)]
    for number, group in enumerate(groups):
        if number:
            lines += ["", "Match by match"] if number == 1 else [""]
        lines += [next(aligned) for _ in group]
    if results.reused:
        lines += ["", f"Reused {results.reused:,} of these games from the results file."]
    return "\n".join(lines)


def csv_text(results: "Results") -> str:
    """Return the rows as CSV."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for row in _rows(results):
        writer.writerow(_inert(" & ".join(cell) if type(cell) is list else cell) for cell in row)
    return text.getvalue()


def json_lines(results: "Results") -> str:
    """Return the rows as JSON Lines."""
    rows = (dict(zip(_COLUMNS, row, strict=True)) for row in _rows(results))
    return "".join(json.dumps(row, allow_nan=False) + "\n" for row in rows)


def _separate_matches(results: "Results") -> Sequence[Sequence[Standing]]:
    return results.matches if len(results.matches) > 1 else ()


def _rows(results: "Results") -> Iterator[list[object]]:
    for standing in results.standings:
        yield _row(results, standing, None)
    for match in _separate_matches(results):
        for standing in match:
            yield _row(results, standing, [each.bot for each in match if each is not standing])


def _row(results: "Results", standing: Standing, opponents: list[str] | None) -> list[object]:
    row: list[object] = [standing.bot, opponents, standing.games, standing.forfeits]
    for measure in _MEASURES:
        estimate: Estimate | None = getattr(standing, measure)
        if estimate is None:
            row += [None] * 3
        else:
            numbers = (estimate.value, estimate.low, estimate.high)
            row += [number if isfinite(number) else None for number in numbers]
    return [*row, results.variant, results.players, results.seed]


def _inert(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell


def _cells(standing: Standing) -> tuple[str, ...]:
    time = standing.seconds_per_move
    decimals = max(0, -floor(log10(time.value)) - 1) if time and time.value else 0
    return (
        standing.bot,
        f"{standing.games:,}",
        *_figure(standing.win_rate, ".1f", scale=100, unit="%"),
        *_figure(standing.margin, "+z.1f"),
        *_figure(time, f".{decimals}f", scale=1000),
        f"{standing.forfeits:,}",
    )


def _figure(
    estimate: Estimate | None, style: str, *, scale: int = 1, unit: str = ""
) -> tuple[str, str]:
    if estimate is None:
        return "-", ""
    value, low, high = (
        format(number * scale, style) for number in (estimate.value, estimate.low, estimate.high)
    )
    return value + unit, f"({low} to {high})" if isfinite(estimate.high) else "(unbounded)"


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        line = ""
        for column, (cell, room) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (room - width(cell))
            line += f" {cell}{padding}" if column in _LEFT_ALIGNED else f"  {padding}{cell}"
        yield line[1:]
