"""Where states come from: the start of a game, or a position that is checked as it is built."""

from collections.abc import Iterable

from qwirkle_rules._engine.checks.supply import pieces_left
from qwirkle_rules._engine.game.transitions import MutableState
from qwirkle_rules._engine.game.validation import require_sound_parts
from qwirkle_rules._engine.rulebook import Rulebook, rulebook_of
from qwirkle_rules._engine.seats import checked_players, checked_seat
from qwirkle_rules._model.board import EMPTY_BOARD, Board
from qwirkle_rules._model.cell import Pair, Pieces
from qwirkle_rules._model.errors import InvalidPositionError
from qwirkle_rules._model.hand import EMPTY_HAND, Hand
from qwirkle_rules._model.results import as_scores, as_seats
from qwirkle_rules._model.state import (
    DRAW,
    FRESH_TURN,
    MOVE,
    State,
    TurnState,
    Variant,
    made_of_rerolls,
    trusted_state,
)
from qwirkle_rules._model.tile import Tile, kinds_of
from qwirkle_rules._support.arguments import integer, items_of, within

_MOST_COUNTED = 1_000_000


def new_state(variant: Variant, *, players: int, first: int | None = None) -> State:
    """Return the state before the deal, in which each seat in turn draws a full hand.

    `first` names the seat that opens; without it the variant says who may.

    >>> qr.new_state(qr.TILES, players=2)
    <State tiles/1: DRAW, seat 0, scores (0, 0), 0 on the board, 108 in the bag>
    """
    book = rulebook_of(variant)
    players = checked_players(book, players)
    turn = FRESH_TURN if first is None else TurnState(first=checked_seat(first, players, "first"))
    hands, scores, bag = (EMPTY_HAND,) * players, (0,) * players, book.supply
    return trusted_state(variant, EMPTY_BOARD, hands, scores, 0, DRAW, len(bag), (), bag, turn)


def position(
    variant: Variant,
    *,
    board: Pieces[Pair],
    hands: Iterable[Hand | Iterable[Tile]],
    scores: Iterable[int] | None = None,
    seat: int = 0,
    bag: Iterable[Tile] | int | None = None,
    resigned: Iterable[int] = (),
    idle_turns: int = 0,
    rerolls: int = 0,
) -> State:
    """Return the state in which `seat` is to move, or raise `InvalidPositionError`.

    Hands may be short. `bag=None` is every piece that is nowhere else, and `bag=[]` makes an
    endgame. Beside unknown pieces, the bag's own cannot be known, but `bag` may be their number.
    The pieces that are then out of the game count as unseen until no unknown piece is left. A
    position in which nothing can be placed again is over already. The last three arguments are as
    in `State`.

    >>> red = [qr.Tile.parse("R1"), qr.Tile.parse("R2")]
    >>> qr.position(qr.TILES, board={(0, 0): red[0]}, hands=[red, qr.Hand(unknown=6)], seat=1)
    <State tiles/1: MOVE, seat 1, scores (0, 0), 1 on the board, 99 in the bag>
    """
    book = rulebook_of(variant)
    laid = board if isinstance(board, Board) else Board(board)
    held = tuple(
        hand if isinstance(hand, Hand) else Hand(hand) for hand in items_of(hands, "hands", "hands")
    )
    points = (0,) * len(held) if scores is None else as_scores(scores)
    in_bag = bag if bag is None or isinstance(bag, int) else kinds_of(bag, "bag")
    bag_size, unseen = _bag_and_unseen(book, laid, held, in_bag)
    turn = TurnState(
        made=made_of_rerolls(within(rerolls, "rerolls", 0, _MOST_COUNTED, InvalidPositionError)),
        idle=within(idle_turns, "idle_turns", 0, _MOST_COUNTED, InvalidPositionError),
    )
    seat, gone = integer(seat, "seat"), as_seats(resigned)
    state = trusted_state(variant, laid, held, points, seat, MOVE, bag_size, gone, unseen, turn)
    require_sound_parts(state)
    mutable = MutableState(state)
    mutable.begin()
    return mutable.freeze()


def _bag_and_unseen(
    book: Rulebook, board: Board, hands: tuple[Hand, ...], bag: bytes | int | None
) -> tuple[int, bytes]:
    shown = kinds_of(board.values()) + b"".join(hand._kinds for hand in hands)
    left = pieces_left(book, shown + (bag if isinstance(bag, bytes) else b""))
    unknown = sum(hand.unknown for hand in hands)
    if unknown > len(left):
        raise InvalidPositionError(f"Only {len(left)} pieces are left for {unknown} unknown ones.")
    if bag is None:
        return len(left) - unknown, left
    if isinstance(bag, int):
        size = within(bag, "bag", 0, len(left) - unknown, InvalidPositionError)
        if not unknown and 0 < size < len(left):
            raise InvalidPositionError(
                f"{len(left)} pieces are left, and nothing says which {size} are in the bag. "
                "Where all hands are known, give the bag as a list of its pieces."
            )
        return size, left if size or unknown else b""
    if not unknown:
        return len(bag), bytes(sorted(bag.translate(book.piece_of)))
    if bag:
        raise InvalidPositionError(
            "A state cannot know the bag's pieces while some in hands are unknown. "
            "Give all hands, or give the bag as None or as a number of pieces."
        )
    return 0, left
