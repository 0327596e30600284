"""From one state to the next."""

from qwirkle_rules._engine.checks.alternatives import effect_of
from qwirkle_rules._engine.checks.events import check
from qwirkle_rules._engine.game.transitions import MutableState
from qwirkle_rules._engine.scoring import score_legal
from qwirkle_rules._kernel import points_for, without
from qwirkle_rules._model.alternative import Alternative
from qwirkle_rules._model.board import trusted_board
from qwirkle_rules._model.events import Drew, Event, Place, Resign, Rolled, Starts
from qwirkle_rules._model.hand import trusted_hand
from qwirkle_rules._model.state import MOVE, State
from qwirkle_rules._model.violation import IllegalMoveError
from qwirkle_rules._support.arguments import require


def apply(state: State, event: Event) -> State:
    """Return the state after an event. Raise `IllegalMoveError` if the rules refuse it.

    >>> red = [qr.Tile.parse("R1"), qr.Tile.parse("R2")]
    >>> state = qr.position(qr.TILES, board={(0, 0): red[0]}, hands=[red, red[1:]])
    >>> after = qr.apply(state, qr.Place({(1, 0): red[1]}))
    >>> after.scores, after.phase, state.scores
    ((2, 0), Phase.DRAW, (0, 0))
    """
    require(state, State, "state")
    return carry_out(state, event).freeze()


def carry_out(state: State, event: Event) -> MutableState:
    """Check an event and carry it out."""
    mutable = MutableState(state)
    if type(event) is Place and _place_if_generated(mutable, event):
        return mutable
    if violation := check(state, event):
        raise IllegalMoveError(violation)
    match event:
        case Drew(tile):
            mutable.draw(None if tile is None else tile.index)
        case Rolled(tile):
            mutable.roll(tile.index)
        case Place(pieces):
            points = score_legal(mutable.book, state.board, event).total
            mutable.take([tile for _, tile in pieces])
            mutable.place(event, state.board._with(pieces), points)
        case Alternative():
            mutable.make(event, effect_of(state, event))
        case Starts(seat):
            mutable.start(seat)
        case Resign(seat):
            mutable.resign(seat)
    return mutable


def _place_if_generated(mutable: MutableState, place: Place) -> bool:
    """Carry out a placement that the generator finds too, which is far quicker than `check`."""
    book, board, hand = mutable.book, mutable.board, mutable.hands[mutable.seat]
    if mutable.phase is not MOVE or not book.is_plain:
        return False
    addition = board._frame.pack(place.tiles)
    kept = without(hand._kinds, addition[3::4])
    points = points_for(book.setup, board._layout, addition)
    if not points or len(kept) + len(place.tiles) != len(hand._kinds):
        return False
    if not board._layout and (hand.unknown or len(place.tiles) < book.fewest_pieces(board, hand)):
        return False
    mutable.hands[mutable.seat] = trusted_hand(kept, hand.unknown)
    mutable.place(place, trusted_board(board._frame, board._layout + addition), points)
    return True
