"""States and events as JSON values, both ways. `save.schema.json` describes the same shapes."""

from collections.abc import Iterable
from typing import Any

from qwirkle_rules import (
    Board,
    Cell,
    Drew,
    Event,
    Exchange,
    Hand,
    Pass,
    Phase,
    Place,
    Reroll,
    Resign,
    Rolled,
    Starts,
    State,
    Tile,
    Variant,
)
from qwirkle_rules._engine.game.parts import Parts, kinds_on_offer, own_fields, parts_of, state_from
from qwirkle_rules.notation._saves.strict_json import Node
from qwirkle_rules.notation._text import quoted, writable
from qwirkle_rules.variants import Alternative

MOST_PIECES = 432
MOST_SEATS = 12
_STATE_KEYS = (
    *("phase", "seat", "scores", "board", "hands", "bag_size", "left_out", "aside"),
    *("exchange_draws_due", "rerolls", "turns_since_placement", "opener", "ending"),
    *("resigned", "own_moves", "keeps_turn"),
)
_EVENT_KEYS = {
    "place": "pieces",
    "exchange": "tiles",
    "reroll": "tiles",
    "pass": "type",
    "drew": "tile",
    "rolled": "tile",
    "starts": "seat",
    "resign": "seat",
}


def write_state(state: State) -> dict[str, Any]:
    """Return a state's record."""
    parts = parts_of(state)
    record: dict[str, Any] = {
        "phase": parts.phase.value,
        "seat": parts.seat,
        "scores": [writable(score) for score in parts.scores],
        "board": _write_pieces(parts.board.items()),
        "hands": [write_tiles(hand.tiles, hand.unknown) for hand in parts.hands],
        "bag_size": parts.bag_size,
        "left_out": write_tiles(parts.left_out),
        "aside": write_tiles(parts.aside.tiles, parts.aside.unknown),
        "exchange_draws_due": parts.exchange_draws_due,
        "rerolls": state.rerolls,
        "turns_since_placement": parts.idle_turns,
        "opener": parts.opener,
        "ending": parts.ending,
    }
    if parts.resigned:
        record["resigned"] = list(parts.resigned)
    if own := {kind: count for kind, count in parts.moves_made.items() if kind != "Reroll"}:
        record["own_moves"] = own
    if parts.keeps_turn != (parts.phase is Phase.ROLL):
        record["keeps_turn"] = parts.keeps_turn
    return record


def read_state(node: Node, variant: Variant) -> State:
    """Return the state of a record, once it is known to be possible."""
    node.allow_only(*_STATE_KEYS)
    hands = tuple(map(_read_hand, node["hands"].items(MOST_SEATS)))
    if node["seat"].count() >= len(hands):
        node["seat"].refuse("must be the number of one of the hands, from 0")
    opener, ending = node["opener"], node["ending"]
    resigned = node["resigned"].items(MOST_SEATS) if "resigned" in node else []
    phase = Phase(node["phase"].choice([phase.value for phase in Phase]))
    own = node["own_moves"].members() if "own_moves" in node else {}
    made = {kind: count.count() for kind, count in (own | {"Reroll": node["rerolls"]}).items()}
    parts = Parts(
        phase=phase,
        seat=node["seat"].count(),
        scores=tuple(score.integer() for score in node["scores"].items(MOST_SEATS)),
        board=Board(_read_pieces(node["board"])),
        hands=hands,
        bag_size=node["bag_size"].count(),
        left_out=tuple(read_tiles(node["left_out"])),
        aside=_read_hand(node["aside"]),
        exchange_draws_due=node["exchange_draws_due"].count(),
        moves_made=made,
        keeps_turn=node["keeps_turn"].flag() if "keeps_turn" in node else phase is Phase.ROLL,
        idle_turns=node["turns_since_placement"].count(),
        opener=None if opener.value is None else opener.count(),
        ending=None if ending.value is None else ending.text(),
        resigned=tuple(seat.count() for seat in resigned),
    )
    return state_from(variant, parts)


def write_event(event: Event) -> dict[str, Any]:
    """Return an event's record."""
    match event:
        case Alternative() if type(event) not in (Exchange, Reroll, Pass):
            codes, fields = write_tiles(event.tiles, event.unknown), own_fields(event)
            return {"type": "own", "kind": type(event).__name__, "tiles": codes, "fields": fields}
        case Place(pieces):
            return {"type": "place", "pieces": _write_pieces(pieces)}
        case Exchange(tiles):
            return {"type": "exchange", "tiles": write_tiles(tiles, event.unknown)}
        case Reroll(tiles):
            return {"type": "reroll", "tiles": write_tiles(tiles)}
        case Drew(tile):
            return {"type": "drew", "tile": tile and tile.code}
        case Rolled(tile):
            return {"type": "rolled", "tile": tile.code}
        case Starts(seat):
            return {"type": "starts", "seat": _write_seat(seat)}
        case Resign(seat):
            return {"type": "resign", "seat": _write_seat(seat)}
    return {"type": "pass"}


def read_event(node: Node, state: State | None, *, may_hide: bool) -> Event:
    """Return the event of a record. In a game, which hides nothing, every tile must be named."""
    kind = node["type"].choice([*_EVENT_KEYS, "own"])
    if kind == "own":
        hand = _read_hand(node["tiles"]) if may_hide else Hand(read_tiles(node["tiles"]))
        return _read_own_move(node, hand, state)
    node.allow_only("type", _EVENT_KEYS[kind])
    detail = node[_EVENT_KEYS[kind]]
    match kind:
        case "place":
            return Place(_read_pieces(detail))
        case "exchange":
            hand = _read_hand(detail) if may_hide else Hand(read_tiles(detail))
            return Exchange(hand.tiles, unknown=hand.unknown)
        case "reroll":
            return Reroll(read_tiles(detail))
        case "drew":
            return Drew(None if may_hide and detail.value is None else detail.tile())
        case "rolled":
            return Rolled(detail.tile())
        case "starts":
            return Starts(_read_seat(detail))
        case "resign":
            return Resign(_read_seat(detail))
    return Pass()


def _read_own_move(node: Node, pieces: Hand, state: State | None) -> Alternative:
    """Return a move of a variant's own kind. The class is found among those on offer."""
    node.allow_only("type", "kind", "tiles", "fields")
    if state is None:
        node.refuse("is a variant's own move. To read it, pass the state= in which it is made")
    kinds = {kind.__name__: kind for kind in kinds_on_offer(state)}
    if (name := node["kind"].text()) not in kinds:
        node["kind"].refuse(f"is {quoted(name)}, and no move of that kind is on offer")
    given: dict[str, Any] = {key: field.value for key, field in node["fields"].members().items()}
    given |= {"tiles": pieces.tiles} if pieces.tiles else {}
    given |= {"unknown": pieces.unknown} if pieces.unknown else {}
    try:
        return kinds[name](**given)
    except (TypeError, ValueError) as error:
        node.refuse(f"does not make a {name}: {quoted(str(error))}")


def _write_seat(seat: int) -> int:
    return _read_seat(Node(seat, "seat", "event"))


def _read_seat(node: Node) -> int:
    if not 0 <= node.integer() < MOST_SEATS:
        node.refuse(f"must be from 0 to {MOST_SEATS - 1}")
    return node.integer()


def write_tiles(tiles: Iterable[Tile], unknown: int = 0) -> list[str | None]:
    """Return the codes of some tiles, and `None` for each unknown one."""
    return [*(tile.code for tile in tiles), *[None] * unknown]


def read_tiles(node: Node) -> list[Tile]:
    """Return the tiles of a list of codes."""
    return [item.tile() for item in node.items(MOST_PIECES)]


def _read_hand(node: Node) -> Hand:
    items = node.items(MOST_PIECES)
    tiles = [item.tile() for item in items if item.value is not None]
    return Hand(tiles, unknown=len(items) - len(tiles))


def _write_pieces(pieces: Iterable[tuple[Cell, Tile]]) -> list[list[int | str]]:
    return [[writable(x), writable(y), tile.code] for (x, y), tile in sorted(pieces)]


def _read_pieces(node: Node) -> list[tuple[Cell, Tile]]:
    pieces = []
    for piece in node.items(MOST_PIECES):
        if not isinstance(piece.value, list) or len(piece.value) != 3:
            piece.refuse('must be x, y and a tile, such as [0, 0, "R1"]')
        x, y, tile = piece.items(3)
        pieces.append((Cell(x.integer(), y.integer()), tile.tile()))
    return pieces
