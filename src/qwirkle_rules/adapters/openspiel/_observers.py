"""The observers of an OpenSpiel state: what is remembered or seen now, in public or in private."""

from collections.abc import Callable
from math import prod
from typing import Any, Protocol, TypeAlias

from qwirkle_rules import Hand, Place, QwirkleError, Variant
from qwirkle_rules._support.arguments import integer
from qwirkle_rules._support.installing import needs_extra
from qwirkle_rules.adapters._encoding.draft import ActionDraft
from qwirkle_rules.adapters._encoding.observations import Encoder, observation_shapes, seen_by
from qwirkle_rules.adapters._multiagent import draft_text
from qwirkle_rules.adapters.openspiel._histories import Histories
from qwirkle_rules.notation import format_hand, format_move

with needs_extra("openspiel"):
    import numpy as np
    import pyspiel


class Observed(Protocol):
    """What an observer reads of an OpenSpiel state."""

    @property
    def draft(self) -> ActionDraft:
        """The move that is being built."""

    @property
    def histories(self) -> Histories:
        """What each player remembers."""


class TextObserver:
    """An observer that has text and no tensor."""

    def __init__(self, text_of: Callable[[Observed, int], str]) -> None:
        self._text_of = text_of
        self.tensor: Any = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: Observed, player: int) -> None:
        """Do nothing, since there is no tensor to fill."""

    def string_from(self, state: Observed, player: int) -> str:
        """Return the text for a player."""
        return self._text_of(state, player)


class TensorObserver:
    """The observer of what a player sees now, or of what a spectator does."""

    def __init__(self, variant: Variant, players: int, *, as_spectator: bool) -> None:
        self._encoder = Encoder(variant, players)
        self._as_spectator = as_spectator
        shapes = observation_shapes(variant, players=players)
        ends = np.cumsum([prod(shape) for shape in shapes.values()])
        self.tensor = np.zeros(ends[-1], np.float32)
        parts = zip(shapes.items(), np.split(self.tensor, ends[:-1]), strict=True)
        self.dict = {name: part.reshape(shape) for (name, shape), part in parts}

    def set_from(self, state: Observed, player: int) -> None:
        """Fill `tensor`, and with it the sections in `dict`."""
        if self._as_spectator:
            self.tensor[:] = self._encoder.encode(*seen_by(state.draft, None), 0)
        else:
            self.tensor[:] = self._encoder.observe(state.draft, integer(player, "player"))

    def string_from(self, state: Observed, player: int) -> str:
        """Return the view as text."""
        seen, draft = seen_by(state.draft, None if self._as_spectator else player)
        who = "Everyone" if self._as_spectator else f"Seat {player}"
        counters = f"Idle turns {seen.idle_turns}, re-rolls {seen.rerolls}"
        return f"{who} sees:\n{draft_text(seen, draft)}\n{counters}"


Observer: TypeAlias = TextObserver | TensorObserver


def observer_for(wanted: pyspiel.IIGObservationType, variant: Variant, players: int) -> Observer:
    """Return an observer of a type. Where hands are open, all is public and nothing is private."""
    private, open_hands = wanted.private_info, variant.rules.open_hands
    if private == pyspiel.PrivateInfoType.ALL_PLAYERS and not open_hands:
        raise QwirkleError("An observer shows at most one player's hand.")
    as_spectator = private == pyspiel.PrivateInfoType.NONE and not open_hands
    if not wanted.public_info:
        if as_spectator or open_hands:
            return TextObserver(_nothing)
        return TextObserver(_secrets_seen if wanted.perfect_recall else _secrets_held)
    if wanted.perfect_recall:
        return TextObserver(_public_record if as_spectator else _information_state)
    return TensorObserver(variant, players, as_spectator=as_spectator)


def _information_state(state: Observed, player: int) -> str:
    return f"Seat {player} saw:{state.histories.seats[player]}"


def _public_record(state: Observed, player: int) -> str:
    return f"Everyone saw:{state.histories.public}"


def _secrets_seen(state: Observed, player: int) -> str:
    return f"Seat {player} alone saw:{state.histories.secrets[player]}"


def _secrets_held(state: Observed, player: int) -> str:
    seen, draft = seen_by(state.draft, player)
    aside = draft.aside or seen.aside.tiles
    hand = seen.hands[player].without([*draft.aside, *dict(draft.placed).values()])
    placing = format_move(Place(draft.placed)) if draft.placed else ""
    return (
        f"Seat {player} holds [{format_hand(hand)}], "
        f"aside [{format_hand(Hand(aside))}], placing [{placing}]"
    )


def _nothing(state: Observed, player: int) -> str:
    return ""
