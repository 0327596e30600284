"""A draft as text."""

from qwirkle_rules import render
from qwirkle_rules._model.events import Place
from qwirkle_rules._model.state import State
from qwirkle_rules._model.tile import list_tiles
from qwirkle_rules.adapters._draft import ActionDraft


def show(state: State, draft: ActionDraft, *, color: bool | None = False) -> str:
    """Return a state as text, with the pieces of a move that is being built."""
    picture = render.text(state, color=color, draft=Place(draft.placed))
    return f"{picture}\nSetting aside {list_tiles(draft.aside)}." if draft.aside else picture
