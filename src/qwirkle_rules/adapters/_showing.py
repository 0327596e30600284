"""A draft as text."""

from qwirkle_rules import Hand, Place, State, render
from qwirkle_rules.adapters._draft import ActionDraft
from qwirkle_rules.notation import format_hand


def show(state: State, draft: ActionDraft, *, color: bool | None = False) -> str:
    """Return a state as text, with the pieces of a move that is being built."""
    picture = render.text(state, color=color, draft=Place(draft.placed))
    return f"{picture}\nSetting aside {format_hand(Hand(draft.aside))}." if draft.aside else picture
