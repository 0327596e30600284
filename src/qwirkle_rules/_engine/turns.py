"""From one state to the next."""

from qwirkle_rules._engine.checking import check
from qwirkle_rules._engine.scoring import score_legal
from qwirkle_rules._engine.table import Table
from qwirkle_rules._kernel import points_for, without
from qwirkle_rules._model.board import trusted_board
from qwirkle_rules._model.events import (
    Drew,
    Event,
    Exchange,
    Pass,
    Place,
    Reroll,
    Resign,
    Rolled,
    Starts,
)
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
    return table_after(state, event).freeze()


def table_after(state: State, event: Event) -> Table:
    """Check an event and carry it out."""
    table = Table(state)
    if type(event) is Place and _place_if_generated(table, event):
        return table
    if violation := check(state, event):
        raise IllegalMoveError(violation)
    match event:
        case Drew(tile):
            table.draw(None if tile is None else tile.index)
        case Rolled(tile):
            table.roll(tile.index)
        case Place(pieces):
            points = score_legal(table.book, state.board, event).total
            table.take([tile for _, tile in pieces])
            table.place(state.board._with(pieces), points)
        case Exchange():
            table.exchange(event)
        case Reroll():
            table.reroll(event)
        case Pass():
            table.pass_turn()
        case Starts(seat):
            table.start(seat)
        case Resign(seat):
            table.resign(seat)
    return table


def _place_if_generated(table: Table, place: Place) -> bool:
    """Carry out a placement that the generator finds too, which is far quicker than `check`."""
    book, board, hand = table.book, table.board, table.hands[table.seat]
    if table.phase is not MOVE or not book.is_plain:
        return False
    addition = board._frame.pack(place.tiles)
    kept = without(hand._kinds, addition[3::4])
    points = points_for(book.setup, board._layout, addition)
    if not points or len(kept) + len(place.tiles) != len(hand._kinds):
        return False
    if not board._layout and (hand.unknown or len(place.tiles) < book.fewest_pieces(board, hand)):
        return False
    table.hands[table.seat] = trusted_hand(kept, hand.unknown)
    table.place(trusted_board(board._frame, board._layout + addition), points)
    return True
