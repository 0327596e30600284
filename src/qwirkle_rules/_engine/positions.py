"""Where states come from: the start of a game, or a position that is checked as it is built."""

from collections.abc import Iterable

from qwirkle_rules._engine.placing import none_left
from qwirkle_rules._engine.table import Table
from qwirkle_rules._model.board import EMPTY_BOARD, Board
from qwirkle_rules._model.cell import Pair, Pieces
from qwirkle_rules._model.errors import InvalidPositionError
from qwirkle_rules._model.hand import EMPTY_HAND, Hand
from qwirkle_rules._model.rules import Rules
from qwirkle_rules._model.state import DRAW, FRESH_TURN, MOVE, State, Turn
from qwirkle_rules._model.tile import TILES_BY_KIND, Tile, kinds_of
from qwirkle_rules._model.value import integer, spell
from qwirkle_rules._model.variant import Variant, require_variant


def new_state(variant: Variant, *, players: int, first: int | None = None) -> State:
    """Return the state before the deal, in which each seat in turn draws a full hand.

    `first` names the seat that opens; without it the variant says who may.

    >>> qr.new_state(qr.TILES, players=2)
    <State tiles/1: DRAW, seat 0, scores (0, 0), 0 on the board, 108 in the bag>
    """
    require_variant(variant)
    supply = variant.rules._supply
    players = checked_players(variant.rules, players)
    turn = FRESH_TURN if first is None else Turn(first=checked_seat(first, players, "first"))
    hands = (EMPTY_HAND,) * players
    return State(variant, EMPTY_BOARD, hands, (0,) * players, 0, DRAW, len(supply), supply, turn)


def position(
    variant: Variant,
    *,
    board: Pieces[Pair],
    hands: Iterable[Hand | Iterable[Tile]],
    scores: Iterable[int] | None = None,
    seat: int = 0,
    bag: Iterable[Tile] | None = None,
) -> State:
    """Return the state at the start of `seat`'s turn, or raise `InvalidPositionError`.

    Hands may be short. `bag=None` is every piece that is nowhere else, and `bag=[]` makes an
    endgame. Beside unknown pieces, those two are the only bags that can be known, and with `[]`
    the pieces that are out of the game count as unseen until no unknown piece is left. A position
    in which nothing can be placed again is over already.

    >>> red = [qr.Tile.parse("R1"), qr.Tile.parse("R2")]
    >>> qr.position(qr.TILES, board={(0, 0): red[0]}, hands=[red, qr.Hand(unknown=6)], seat=1)
    <State tiles/1: MOVE, seat 1, scores (0, 0), 1 on the board, 99 in the bag>
    """
    require_variant(variant)
    rules = variant.rules
    laid = board if isinstance(board, Board) else Board(board)
    held = tuple(hand if isinstance(hand, Hand) else Hand(hand) for hand in hands)
    seat = checked_seat(seat, checked_players(rules, len(held)), "seat")
    points = (0,) * len(held) if scores is None else tuple(integer(s, "A score") for s in scores)
    if len(points) != len(held):
        raise InvalidPositionError(f"{len(held)} hands need as many scores, not {len(points)}.")
    if (most := max(map(len, held))) > rules.hand_size:
        raise InvalidPositionError(f"A hand holds at most {rules.hand_size} pieces, not {most}.")
    bag_size, unseen = _bag_and_unseen(rules, laid, held, None if bag is None else kinds_of(bag))
    table = Table(State(variant, laid, held, points, seat, MOVE, bag_size, unseen, FRESH_TURN))
    table.begin()
    return table.freeze()


def checked_players(rules: Rules, players: int) -> int:
    """Return a caller's number of players, if the rules allow it."""
    players = integer(players, "players")
    if not rules.min_players <= players <= rules.max_players:
        raise InvalidPositionError(
            f"{rules.name} is for {rules.min_players} to {rules.max_players} players, "
            f"not {spell(players)}."
        )
    return players


def checked_seat(seat: int, players: int, name: str) -> int:
    """Return a caller's seat, if the game has it."""
    seat = integer(seat, name)
    if not 0 <= seat < players:
        raise InvalidPositionError(f"{name} must be from 0 to {players - 1}, not {spell(seat)}.")
    return seat


def pieces_left(rules: Rules, kinds: Iterable[int]) -> bytes:
    """Return the game's pieces without those that show `kinds`, if it has enough of each."""
    left = bytearray(rules._supply)
    for kind in kinds:
        if rules._piece_of[kind] not in left:
            raise InvalidPositionError(none_left(rules, TILES_BY_KIND[kind]).message)
        left.remove(rules._piece_of[kind])
    return bytes(left)


def _bag_and_unseen(
    rules: Rules, board: Board, hands: tuple[Hand, ...], bag: bytes | None
) -> tuple[int, bytes]:
    shown = kinds_of(board.values()) + b"".join(hand._kinds for hand in hands)
    left = pieces_left(rules, shown + (bag or b""))
    unknown = sum(hand.unknown for hand in hands)
    if unknown > len(left):
        raise InvalidPositionError(f"Only {len(left)} pieces are left for {unknown} unknown ones.")
    if bag is None:
        return len(left) - unknown, left
    if not unknown:
        return len(bag), bytes(sorted(bag.translate(rules._piece_of)))
    if bag:
        raise InvalidPositionError(
            "A state cannot know the bag's pieces while some in hands are unknown. "
            "Give all hands, or use bag=None or bag=[]."
        )
    return 0, left
