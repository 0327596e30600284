"""A review as a picture: the lead above, and the losses below."""

from collections.abc import Sequence

from qwirkle_rules import bots, lead
from qwirkle_rules._support.installing import needs_extra
from qwirkle_rules._support.text import harmless

with needs_extra("arena"):
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

_LONGEST_LABEL = 32


def figure_of(names: Sequence[str], turns: Sequence[tuple[int, bots.ReviewedStep]]) -> Figure:
    """Draw each player's lead after each turn, and each move's loss."""
    figure = Figure(figsize=(10, 6), layout="constrained")
    leads, losses = figure.subplots(2, sharex=True, height_ratios=[3, 2])
    states = {0: turns[0][1].step.before} | {number: review.step.after for number, review in turns}
    lines = []
    for seat in range(len(names)):
        heights = [lead(state, seat) for state in states.values()]
        lines += leads.plot(list(states), heights, color=f"C{seat}")
    stacked = dict.fromkeys(states, 0.0)  # A re-roll shares its turn with the play after it.
    for number, review in turns:
        style = {"color": f"C{review.step.seat}", "alpha": 1 if review.is_mistake else 0.35}
        losses.bar(number, review.loss, bottom=stacked[number], **style)
        stacked[number] += review.loss
    legend = leads.legend(lines, [harmless(name)[:_LONGEST_LABEL] for name in names], frameon=False)
    for label in legend.get_texts():
        label.set_parse_math(False)  # Text between dollar signs would be read as TeX.
    leads.axhline(0, color="#8a8f98", linestyle="--", linewidth=1)
    leads.set_title("Lead over the others' average", loc="left", fontweight="bold")
    losses.set_title("Points lost (solid: a mistake)", loc="left", fontweight="bold")
    losses.set_xlabel("Turn")
    losses.xaxis.set_major_locator(MaxNLocator(integer=True))
    for axes in (leads, losses):
        axes.spines[["top", "right"]].set_visible(False)
    return figure
