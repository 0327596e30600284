"""States and events as JSON values, both ways. `save.schema.json` describes the same shapes."""

from collections.abc import Iterable
from typing import Any, cast, get_args

from qwirkle_rules._engine.positions import pieces_left
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.cell import Cell
from qwirkle_rules._model.events import Drew, Event, Exchange, Pass, Place, Reroll, Rolled, Starts
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.results import Ending
from qwirkle_rules._model.rules import Rules
from qwirkle_rules._model.state import Phase, State, Turn
from qwirkle_rules._model.tile import Tile, kinds_of, tiles_of
from qwirkle_rules._model.variant import Variant
from qwirkle_rules.notation._consistency import require_consistent
from qwirkle_rules.notation._json import Node
from qwirkle_rules.notation._text import writable

_MOST_PIECES = 432
_MOST_SEATS = 12
_STATE_KEYS = (
    *("phase", "seat", "scores", "board", "hands", "bag_size", "left_out", "aside"),
    *("exchange_draws_due", "rerolls", "turns_since_placement", "opener", "ending"),
)
_EVENT_KEYS = {
    "place": "pieces",
    "exchange": "tiles",
    "reroll": "tiles",
    "pass": "type",
    "drew": "tile",
    "rolled": "tile",
    "starts": "seat",
}


def write_state(state: State) -> dict[str, Any]:
    """Return a state's record."""
    turn = state._turn
    present = [*_shown(state.board, [*state.hands, state.aside]), *state.unseen]
    return {
        "phase": state.phase.value,
        "seat": state.seat,
        "scores": [writable(score) for score in state.scores],
        "board": _write_pieces(state.board.items()),
        "hands": [_write_tiles(hand.tiles, hand.unknown) for hand in state.hands],
        "bag_size": state.bag_size,
        "left_out": _write_tiles(tiles_of(_all_but(state.variant.rules, present))),
        "aside": _write_tiles(state.aside.tiles, state.aside.unknown),
        "exchange_draws_due": turn.refill_to and turn.refill_to - len(state.hands[state.seat]),
        "rerolls": state.rerolls,
        "turns_since_placement": turn.idle,
        "opener": turn.first,
        "ending": turn.ending,
    }


def read_state(node: Node, variant: Variant) -> State:
    """Return the state of a record, once it is known to be consistent."""
    node.allow_only(*_STATE_KEYS)
    board = Board(_read_pieces(node["board"]))
    hands = tuple(map(_read_hand, node["hands"].items(_MOST_SEATS)))
    seat = node["seat"].count()
    if seat >= len(hands):
        node["seat"].refuse("must be the number of one of the hands, from 0")
    due, opener, ending = node["exchange_draws_due"].count(), node["opener"], node["ending"]
    turn = Turn(
        aside=_read_hand(node["aside"]),
        refill_to=due and due + len(hands[seat]),
        rerolls=node["rerolls"].count(),
        idle=node["turns_since_placement"].count(),
        first=None if opener.value is None else opener.count(),
        ending=None if ending.value is None else cast(Ending, ending.choice(get_args(Ending))),
    )
    accounted = [*_shown(board, [*hands, turn.aside]), *_read_tiles(node["left_out"])]
    state = State(
        variant=variant,
        board=board,
        hands=hands,
        scores=tuple(score.integer() for score in node["scores"].items(_MOST_SEATS)),
        seat=seat,
        phase=Phase(node["phase"].choice([phase.value for phase in Phase])),
        bag_size=node["bag_size"].count(),
        unseen=_all_but(variant.rules, accounted),
        turn=turn,
    )
    require_consistent(state)
    return state


def write_event(event: Event) -> dict[str, Any]:
    """Return an event's record."""
    match event:
        case Place(pieces):
            return {"type": "place", "pieces": _write_pieces(pieces)}
        case Exchange(tiles):
            return {"type": "exchange", "tiles": _write_tiles(tiles)}
        case Reroll(tiles):
            return {"type": "reroll", "tiles": _write_tiles(tiles)}
        case Drew(tile):
            return {"type": "drew", "tile": tile and tile.code}
        case Rolled(tile):
            return {"type": "rolled", "tile": tile.code}
        case Starts(seat):
            return {"type": "starts", "seat": seat}
    return {"type": "pass"}


def read_event(node: Node) -> Event:
    """Return the event of a record. A game hides nothing, so every tile is named."""
    kind = node["type"].choice(_EVENT_KEYS)
    node.allow_only("type", _EVENT_KEYS[kind])
    detail = node[_EVENT_KEYS[kind]]
    match kind:
        case "place":
            return Place(_read_pieces(detail))
        case "exchange":
            return Exchange(_read_tiles(detail))
        case "reroll":
            return Reroll(_read_tiles(detail))
        case "drew":
            return Drew(detail.tile())
        case "rolled":
            return Rolled(detail.tile())
        case "starts":
            return Starts(detail.count())
    return Pass()


def _shown(board: Board, hands: Iterable[Hand]) -> list[Tile]:
    return [*board.values(), *(tile for hand in hands for tile in hand.tiles)]


def _all_but(rules: Rules, tiles: Iterable[Tile]) -> bytes:
    return pieces_left(rules, kinds_of(tiles))


def _write_tiles(tiles: Iterable[Tile], unknown: int = 0) -> list[str | None]:
    return [*(tile.code for tile in tiles), *[None] * unknown]


def _read_tiles(node: Node) -> list[Tile]:
    return [item.tile() for item in node.items(_MOST_PIECES)]


def _read_hand(node: Node) -> Hand:
    items = node.items(_MOST_PIECES)
    tiles = [item.tile() for item in items if item.value is not None]
    return Hand(tiles, unknown=len(items) - len(tiles))


def _write_pieces(pieces: Iterable[tuple[Cell, Tile]]) -> list[list[int | str]]:
    return [[writable(x), writable(y), tile.code] for (x, y), tile in sorted(pieces)]


def _read_pieces(node: Node) -> list[tuple[Cell, Tile]]:
    pieces = []
    for piece in node.items(_MOST_PIECES):
        if not isinstance(piece.value, list) or len(piece.value) != 3:
            piece.refuse('must be x, y and a tile, such as [0, 0, "R1"]')
        x, y, tile = piece.items(3)
        pieces.append((Cell(x.integer(), y.integer()), tile.tile()))
    return pieces
