"""What a player sees, as a vector. Trained models depend on its layout, so that never changes."""

from array import array
from itertools import accumulate
from math import inf, prod
from typing import NamedTuple

from qwirkle_rules import Hand, Phase, State, Variant, hand_sizes, new_state, view
from qwirkle_rules._search.api import tally
from qwirkle_rules._support.arguments import integer, require
from qwirkle_rules.adapters._encoding.actions import KINDS, piece_room, slot_room
from qwirkle_rules.adapters._encoding.draft import ActionDraft, sketch_in

_PHASES = (Phase.DRAW, Phase.START, Phase.ROLL, Phase.MOVE, Phase.OVER)
_HAND = KINDS + 1  # A count for each kind, and one for unknown pieces.


class Section(NamedTuple):
    """A named stretch of the vector: its shape, and the bounds of its numbers."""

    shape: tuple[int, ...]
    high: float
    low: float = 0


def sections(variant: Variant, players: int) -> dict[str, Section]:
    """Return the vector's sections, in order."""
    rules, most_held = variant.rules, max(hand_sizes(variant))
    pieces = piece_room(rules)
    return {
        "board": Section((pieces, 15), pieces),
        "slots": Section((slot_room(rules), 3), pieces + 1),
        "hands": Section((players, _HAND), most_held),
        "aside": Section((_HAND,), most_held),
        "unseen": Section((KINDS,), rules.copies),
        "scores": Section((players,), inf, -inf),
        "mover": Section((players,), 1),
        "phase": Section((len(_PHASES),), 1),
        "bag": Section((1,), pieces),
        "idle": Section((1,), rules.stall_rounds * players),
        "rerolls": Section((1,), inf),
    }


def observation_shapes(variant: Variant, *, players: int) -> dict[str, tuple[int, ...]]:
    """Return the name and shape of each section of an observation, in order.

    >>> from qwirkle_rules import adapters
    >>> adapters.observation_shapes(qr.TILES, players=2)
    {'board': (108, 15), 'slots': (218, 3), 'hands': (2, 37), ...}
    """
    seats = len(new_state(variant, players=players).hands)
    laid_out = sections(variant, seats)
    return {name: section.shape for name, section in laid_out.items()}


def observe(draft: ActionDraft, seat: int) -> "array[float]":
    """Return what `seat` sees of a draft and its state, as a flat array of 32-bit floats.

    `numpy.asarray` takes the array without copying it.

    >>> from qwirkle_rules import adapters
    >>> len(adapters.observe(adapters.ActionDraft(qr.new_game(qr.TILES, players=2).state), 0))
    2433
    """
    require(draft, ActionDraft, "draft")
    seat = integer(seat, "seat")
    return Encoder(draft.state.variant, len(draft.state.hands)).observe(draft, seat)


def sees_actions(state: State, seat: int | None) -> bool:
    """Say whether `seat`, or a spectator, may watch the mover build a move."""
    return seat == state.seat or state.variant.rules.open_hands


def seen_by(draft: ActionDraft, seat: int | None) -> tuple[State, ActionDraft]:
    """Return the view of a seat or a spectator, and as much of the draft as it may see."""
    seen = view(draft.state, seat)
    return seen, draft if sees_actions(seen, seat) else ActionDraft(seen)


class Encoder:
    """Writes the vectors of one size of game. It is quickest on draft after draft of one state."""

    def __init__(self, variant: Variant, players: int) -> None:
        laid_out = sections(variant, players)
        *starts, self._size = accumulate([prod(s.shape) for s in laid_out.values()], initial=0)
        self._at = dict(zip(laid_out, starts, strict=True))
        self._on_mat = variant.rules.mat is not None
        # The last state that was observed, by whom, and what no action of a draft changes.
        self._last: tuple[State, int, array[float]] | None = None

    def observe(self, draft: ActionDraft, seat: int) -> "array[float]":
        """Return what a seat sees."""
        state, last = draft.state, self._last
        if not (last and last[0] is state and last[1] == seat):
            last = self._last = state, seat, self._off_board(view(state, seat), seat)
        if draft.actions and not sees_actions(state, seat):
            draft = ActionDraft(state)
        return self._with_draft(last[2][:], draft, seat)

    def encode(self, state: State, draft: ActionDraft, seat: int) -> "array[float]":
        """Return all of a state and of a draft, hiding nothing, with `seat` listed first."""
        return self._with_draft(self._off_board(state, seat), draft, seat)

    def _off_board(self, state: State, seat: int) -> "array[float]":
        vector, at, players = array("f", [0]) * self._size, self._at, len(state.hands)
        for row in range(players):
            other = (seat + row) % players
            _count(vector, at["hands"] + _HAND * row, state.hands[other])
            vector[at["scores"] + row] = state.scores[other]
        _count(vector, at["aside"], state.aside)
        tally(vector, at["unseen"], state.unseen, 1)
        vector[at["mover"] + (state.seat - seat) % players] = 1
        vector[at["phase"] + _PHASES.index(state.phase)] = 1
        vector[at["bag"]] = state.bag_size
        vector[at["idle"]] = state.idle_turns
        vector[at["rerolls"]] = state.rerolls
        return vector

    def _with_draft(self, vector: "array[float]", draft: ActionDraft, seat: int) -> "array[float]":
        # On a mat a cell always has the same numbers, so that edges and premiums can be learned.
        sketch_in(draft).draw(vector, self._at["slots"], self._on_mat)
        if draft.actions:
            state = draft.state
            hand = self._at["hands"] + _HAND * ((state.seat - seat) % len(state.hands))
            tally(vector, hand, draft.aside or [tile for _, tile in draft.placed], -1)
            tally(vector, self._at["aside"], draft.aside, 1)
        return vector


def _count(vector: "array[float]", at: int, hand: Hand) -> None:
    tally(vector, at, hand.tiles, 1)
    vector[at + KINDS] = hand.unknown
