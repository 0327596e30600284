"""What each player may see, and guessing the rest."""

from typing import TypeVar, cast

from qwirkle_rules._engine.game.seeds import rng_for
from qwirkle_rules._engine.game.transitions import MutableState
from qwirkle_rules._engine.rulebook import rulebook_of
from qwirkle_rules._engine.seats import checked_seat
from qwirkle_rules._model.alternative import Alternative
from qwirkle_rules._model.errors import HiddenInformationError
from qwirkle_rules._model.events import Drew, Event
from qwirkle_rules._model.hand import Hand, trusted_hand
from qwirkle_rules._model.state import MOVE, State
from qwirkle_rules._support.arguments import require, wrong_type

SomeEvent = TypeVar("SomeEvent", bound=Event)


def view(state: State, seat: int | None) -> State:
    """Return the state as `seat` sees it, or as a spectator does if `seat` is `None`.

    Other hands become unknown pieces, unless the rules have open hands. A view is a state like any
    other, and follows the game: `view(apply(s, e), p) == apply(view(s, p), redact(s, e, p))`.

    >>> qr.view(qr.new_game(qr.TILES, players=2).state, 0).hands[1]
    Hand(? ? ? ? ? ?)
    """
    seat = _viewer(state, seat)
    if state.variant.rules.open_hands:
        return state
    mutable = MutableState(state)
    hidden = b""
    for other, hand in enumerate(state.hands):
        if other != seat:
            hidden += hand._kinds
            mutable.hands[other] = trusted_hand(b"", len(hand))
    if state.seat != seat and state.aside:
        hidden += state.aside._kinds
        mutable.turn = mutable.turn._replace(aside=trusted_hand(b"", len(state.aside)))
    mutable.conceal(hidden)
    return mutable.freeze()


def redact(state: State, event: SomeEvent, seat: int | None) -> SomeEvent:
    """Return what `seat`, or a spectator, sees of an event that happens in `state`.

    The result is of the event's own class.

    >>> qr.redact(qr.new_state(qr.TILES, players=2), qr.Drew(qr.Tile.parse("R1")), 1)
    Drew(None)
    """
    seat = _viewer(state, seat)
    if not isinstance(event, Event):
        raise wrong_type("event", "a move or an outcome of chance", event)
    if state.variant.rules.open_hands or seat == state.seat:
        return event
    if isinstance(event, Drew):
        return cast(SomeEvent, Drew(None))
    return cast(SomeEvent, event.redacted()) if isinstance(event, Alternative) else event


def determinize(state: State, *, seed: int) -> State:
    """Return the state with each unknown piece replaced by a random unseen one.

    The guess is uniform: it draws no conclusions from how the others have played.

    >>> seen = qr.view(qr.new_game(qr.TILES, players=2).state, 0)
    >>> guess = qr.determinize(seen, seed=1)
    >>> guess.hands[1].unknown, qr.view(guess, 0) == seen
    (0, True)
    """
    require(state, State, "state")
    below = rng_for(seed).below
    faces = rulebook_of(state.variant).faces
    unseen = bytearray(state._unseen)

    def filled(hand: Hand) -> Hand:
        guessed = [faces[unseen.pop(below(len(unseen)))] for _ in range(hand.unknown)]
        shown = [piece[below(len(piece))] for piece in guessed]
        return trusted_hand(bytes(sorted([*hand._kinds, *shown])))

    mutable = MutableState(state)
    mutable.hands = [filled(hand) for hand in state.hands]
    mutable.turn = mutable.turn._replace(aside=filled(state.aside))
    # Pieces that are lost, or left out of the game, are unseen but have no place in the bag.
    while len(unseen) > state.bag_size > 0:
        unseen.pop(below(len(unseen)))
    mutable.unseen = bytes(unseen) if state.bag_size else b""
    if state.phase is MOVE:
        mutable.begin()
    return mutable.freeze()


def require_known(state: State) -> None:
    """Check that a caller's state has no unknown pieces, so that chance can be drawn in it."""
    require(state, State, "state")
    for hand in (*state.hands, state._turn.aside):
        if hand.unknown:
            raise HiddenInformationError(
                "A game cannot go on from a state with unknown pieces. "
                "Use determinize to guess them."
            )


def _viewer(state: State, seat: int | None) -> int | None:
    require(state, State, "state")
    return None if seat is None else checked_seat(seat, len(state.hands), "seat")
