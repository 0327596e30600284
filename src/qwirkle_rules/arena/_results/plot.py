"""Results as a picture."""

from collections.abc import Sequence
from math import isfinite

from qwirkle_rules._support.installing import needs_extra
from qwirkle_rules.arena._results.estimates import Estimate
from qwirkle_rules.arena._results.records import Standing

with needs_extra("arena"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import NullFormatter, PercentFormatter, StrMethodFormatter


_INK, _FAINT = "#1f5fa8", "#8a8f98"
_LONGEST_LABEL = 32


def figure(standings: Sequence[Standing], players: int, caption: str) -> Figure:
    """Draw a row for each bot, across a panel for each measure."""
    drawing = Figure(figsize=(10, 1.6 + 0.5 * len(standings)), layout="constrained")
    # Without `parse_math=False`, text between dollar signs is read as TeX.
    drawing.suptitle(caption, fontsize=11, parse_math=False)
    wins, margins, times = drawing.subplots(1, 3, sharey=True, gridspec_kw={"wspace": 0.08})

    names = [_shortened(standing.bot) for standing in standings]
    wins.set_yticks(range(len(names)), names, parse_math=False)
    wins.set_ylim(len(names) - 0.4, -0.7)

    _panel(wins, "Win rate", "dashed: an even share")
    wins.axvline(1 / players, color=_FAINT, linestyle="--", linewidth=1)
    wins.set_xlim(-0.1, 1.1)
    wins.xaxis.set_major_formatter(PercentFormatter(1))
    _dots(wins, [standing.win_rate for standing in standings], "{:.1%}")

    _panel(margins, "Margin", "points over the opponents' average")
    margins.axvline(0, color=_FAINT, linestyle="--", linewidth=1)
    _dots(margins, [standing.margin for standing in standings], "{:+z.1f}")

    _panel(times, "Time a move", "milliseconds")
    spent = [standing.seconds_per_move for standing in standings]
    _dots(times, spent, "{:.3g}", scale=1000)
    values = [time.value * 1000 for time in spent if time]
    if values and 0 < 10 * min(values) < max(values):
        times.set_xscale("log")
        times.set_xlim(min(values) / 3, max(values) * 3)
        times.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        times.xaxis.set_minor_formatter(NullFormatter())
    else:
        times.set_xlim(left=0, right=1.15 * times.get_xlim()[1])
        times.locator_params(axis="x", nbins=4)
    return drawing


def _panel(axes: Axes, title: str, unit: str) -> None:
    axes.set_title(title, loc="left", fontweight="bold", fontsize=11)
    axes.set_xlabel(unit, color="#555555")
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="y", color="#e6e8eb")
    axes.margins(x=0.15)


def _dots(axes: Axes, estimates: Sequence[Estimate | None], style: str, *, scale: int = 1) -> None:
    for row, estimate in enumerate(estimates):
        if estimate is None:
            continue
        value = estimate.value * scale
        if isfinite(estimate.high):
            ends = [estimate.low * scale, estimate.high * scale]
            axes.plot(ends, [row, row], color=_INK, linewidth=2, marker="|", markersize=9)
        else:
            axes.axhline(row, color=_INK, linestyle=":", linewidth=1.5)
        axes.plot(value, row, "o", color=_INK, markersize=6)
        label = style.format(value)
        note = axes.annotate(label, (value, row), (0, 8), textcoords="offset points", ha="center")
        note.set(size=9, bbox={"facecolor": "white", "linewidth": 0, "pad": 0.5})


def _shortened(name: str) -> str:
    # The middle goes, since names tend to differ at their ends.
    half = _LONGEST_LABEL // 2
    return name if len(name) <= _LONGEST_LABEL else f"{name[: half - 1]}…{name[-half:]}"
