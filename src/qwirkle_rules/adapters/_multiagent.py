"""What the PettingZoo and OpenSpiel adapters give alike: payoffs, and a state as text."""

from qwirkle_rules import Hand, Place, State, outcome, render
from qwirkle_rules.adapters._encoding.draft import ActionDraft
from qwirkle_rules.notation import format_hand


def payoffs(state: State) -> list[float]:
    """Return each seat's payoff, for two or more players. They sum to 0, and are 0 until the end.

    Each player stakes the same, so much that a sole winner gains 1, and the winners share the pot.
    """
    players = len(state.hands)
    result = outcome(state)
    if result is None:
        return [0.0] * players
    share = players / len(result.winners)
    return [(share * (seat in result.winners) - 1) / (players - 1) for seat in range(players)]


def draft_text(state: State, draft: ActionDraft, *, color: bool | None = False) -> str:
    """Return a state as text, with the pieces of a move that is being built."""
    picture = render.text(state, color=color, draft=Place(draft.placed))
    return f"{picture}\nSetting aside {format_hand(Hand(draft.aside))}." if draft.aside else picture
