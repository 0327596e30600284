"""Strategies for tiles, hands and boards."""

from hypothesis import assume
from hypothesis import strategies as st

from qwirkle_rules import TILES, Board, Hand, Tile, Variant, hand_sizes
from qwirkle_rules._support.arguments import require_variant
from qwirkle_rules.testing._strategies.arguments import faces_of, piece_count, sizes
from qwirkle_rules.testing._strategies.builder import BoardBuilder, Stock, origins_for
from qwirkle_rules.testing._strategies.printing import noted

FACE_INDEX = st.integers(0, 35)

# All shapes read the same list of steps, so that a rare shape can shrink into the common one.
_SHAPES = ("sprawl", "sprawl", "sprawl", "sprawl", "sprawl", "stairs", "block")
_STEPS = {
    "sprawl": st.tuples(st.integers(0, 63), FACE_INDEX),
    "stairs": st.tuples(st.integers(0, 0), FACE_INDEX),
    "block": st.tuples(st.integers(0, 63), FACE_INDEX),
}
# Left to itself, a list is seldom longer than 20. These are shares of the pieces in the game.
_FLOORS = {
    "sprawl": (0, 0, 0, 0.05, 0.05, 0.1, 0.2, 0.4, 0.85),
    "stairs": (0, 0.1, 0.5, 0.6),
    "block": (0, 0.5, 0.85, 0.9, 1),
}


def tiles(variant: Variant = TILES) -> st.SearchStrategy[Tile]:
    """Generate the faces that a variant has. They shrink toward the red circle.

    >>> from hypothesis import find
    >>> find(tiles(), lambda tile: tile.color is qr.Color.BLUE)
    Tile(B1)
    """
    require_variant(variant)
    return st.sampled_from(faces_of(variant))


def hands(
    variant: Variant = TILES, *, min_size: int = 0, max_size: int | None = None
) -> st.SearchStrategy[Hand]:
    """Generate known hands that the variant's pieces can make, up to its hand size.

    >>> from hypothesis import find
    >>> find(hands(), lambda hand: len(hand) == 4)
    Hand(R1 R1 R1 R2)
    """
    require_variant(variant)
    return _hands(variant, sizes(min_size, max_size, max(hand_sizes(variant))))


def boards(
    variant: Variant = TILES, *, min_size: int = 0, max_size: int | None = None
) -> st.SearchStrategy[Board]:
    """Generate legal boards of `min_size` to `max_size` of a variant's pieces.

    Most sprawl as real games do. Some are long staircases, some are the full square or most of
    it, and some lie far from (0, 0).

    >>> from hypothesis import given
    >>> @given(boards(max_size=10))
    ... def test_a_board_equals_its_copy(board):
    ...     assert qr.Board(dict(board)) == board
    >>> test_a_board_equals_its_copy()
    """
    require_variant(variant)
    allowed = sizes(min_size, max_size, piece_count(variant))
    return noted(_boards(variant, allowed))


@st.composite
def _hands(draw: st.DrawFn, variant: Variant, allowed: range) -> Hand:
    supply = Stock(variant)
    floor = draw(st.sampled_from([allowed[0], allowed[-1]]))
    return Hand(map(supply.take, draw(st.lists(FACE_INDEX, min_size=floor, max_size=allowed[-1]))))


@st.composite
def _boards(draw: st.DrawFn, variant: Variant, allowed: range) -> Board:
    return lay_board(draw, variant, allowed).board


def lay_board(
    draw: st.DrawFn, variant: Variant, allowed: range, *, one_hole: bool = False
) -> BoardBuilder:
    """Draw a board of an allowed size, with the pieces that it leaves.

    `one_hole` asks for all but one piece of the full square, if that size is allowed.
    """
    fewest, most = allowed[0], allowed[-1]
    shape = draw(st.sampled_from(_SHAPES))
    square = len(faces_of(variant))
    full = square if shape == "block" else piece_count(variant)
    floor = round(draw(st.sampled_from(_FLOORS[shape])) * full)
    if one_hole and square - 1 in allowed:
        shape, floor, most = "block", square - 1, square - 1
    steps = draw(st.lists(_STEPS[shape], min_size=min(max(floor, fewest), most), max_size=most))
    builder = BoardBuilder(variant, draw(st.sampled_from(origins_for(variant))))
    in_block = shape == "block" and fewest <= square
    for cell_index, face_index in steps:
        room = most - len(builder.board)
        if not room or not (
            builder.lay_in_block(cell_index)
            if in_block
            else builder.lay_near(cell_index, face_index, room)
        ):
            break
    assume(len(builder.board) >= fewest)
    return builder
