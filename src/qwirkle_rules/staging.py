"""Building a play one piece at a time, as a person does.

Most orders of a legal play pass through an illegal part of it, so `check` alone cannot guide a
player. A `Draft` also knows whether the rest of the hand could put things right.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import Literal, TypeAlias

import attrs

from qwirkle_rules._engine.checking import check
from qwirkle_rules._engine.moves import placements
from qwirkle_rules._engine.placing import check_placement, score, score_legal
from qwirkle_rules._engine.turns import apply
from qwirkle_rules._model.cell import Cell, Pair, Pieces, as_cell, list_pieces, name_cell
from qwirkle_rules._model.errors import HiddenInformationError, IllegalMoveError, QwirkleError
from qwirkle_rules._model.events import Place
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.lines import ACROSS, DOWN, lines_through
from qwirkle_rules._model.results import Score
from qwirkle_rules._model.state import Phase, State
from qwirkle_rules._model.tile import Tile
from qwirkle_rules._model.value import Value, require
from qwirkle_rules._model.variant import Veto
from qwirkle_rules._model.violation import Violation
from qwirkle_rules.variants import Tiles

__all__ = ["Draft"]

_Piece: TypeAlias = tuple[Cell, Tile]
_Play: TypeAlias = tuple[_Piece, ...]

# With these faults, a piece cannot even be set down.
_IMPOSSIBLE = ("game_over", "wrong_phase", "not_in_hand", "cell_occupied")
# More pieces could mend these, so a hopeless draft's message must add that the hand has none.
_MENDABLE = ("gap", "not_connected", "opening_too_small")

_ORIGIN = Cell(0, 0)


@attrs.frozen(init=False, repr=False, match_args=False)
class Draft(Value):
    """The pieces that the player at `state.seat` has set down so far, and not yet played.

    `place` holds them as a move, for `play` once the `status` is `"legal"`. The constructor also
    takes them all at once, as a `Place`, a mapping or its items. Drafts with the same pieces are
    equal and are judged alike, however they came about. The state may be the player's own view.

    >>> from qwirkle_rules.staging import Draft
    >>> circle, square, star = map(qr.Tile.parse, ["R1", "R4", "R5"])
    >>> state = qr.position(qr.TILES, board={(0, 0): circle}, hands=[[square, star], [circle]])
    >>> draft = Draft(state).put((2, 0), star)
    >>> draft.status, draft.violation.reason
    ('incomplete', 'not_connected')
    >>> draft.put((1, 0), square)
    <Draft [R4@1,0 R5@2,0]: legal>
    """

    state: State
    place: Place

    def __init__(self, state: State, place: Place | Pieces[Pair] = ()) -> None:
        require(state, State, "state")
        if state.phase is Phase.MOVE and state.hands[state.seat].unknown:
            raise HiddenInformationError(
                f"The hand of seat {state.seat} is not fully known, so it cannot draft a play. "
                "Use that player's view, or check to judge a whole move."
            )
        move = place if isinstance(place, Place) else Place(place)
        if move.tiles and (violation := check(state, move)) and violation.reason in _IMPOSSIBLE:
            raise IllegalMoveError(violation)
        object.__setattr__(self, "state", state)
        object.__setattr__(self, "place", move)

    def put(self, cell: tuple[int, int], tile: Tile) -> "Draft":
        """Return the draft with one more piece, even if that makes it hopeless.

        Raises `IllegalMoveError` if the cell is taken, the tile is not held, or no move is due.

        >>> draft.put((2, 0), square)
        Traceback (most recent call last):
        qwirkle_rules.IllegalMoveError: Two pieces cannot both go at (2, 0).
        """
        return Draft(self.state, [*self.place.tiles, (cell, tile)])

    def take_back(self, cell: tuple[int, int]) -> "Draft":
        """Return the draft without its piece in a cell, whenever that was put down.

        >>> draft.take_back((2, 0)) == Draft(state)
        True
        """
        pieces = dict(self.place.tiles)
        if pieces.pop(as_cell(cell), None) is None:
            raise QwirkleError(f"The draft has no piece at {name_cell(as_cell(cell))}.")
        return Draft(self.state, pieces)

    @property
    def hand(self) -> Hand:
        """The pieces that are still in the player's hand.

        >>> draft.hand
        Hand(R4)
        """
        hand = self.state.hands[self.state.seat]
        left = list(hand.tiles)
        for _, tile in self.place.tiles:
            left.remove(tile)
        return Hand(left, unknown=hand.unknown)

    @property
    def status(self) -> Literal["legal", "incomplete", "hopeless"]:
        """Whether the draft is legal now, can become so with more of the hand, or cannot.

        >>> draft.put((1, 1), square).status
        'hopeless'
        """
        if check(self.state, self.place) is None:
            return "legal"
        return "incomplete" if _next_pieces(self) else "hopeless"

    @property
    def violation(self) -> Violation | None:
        """Why the draft cannot be played as it stands, or `None` if it is legal.

        >>> print(Draft(state).put((3, 0), star).violation)
        A play must touch a piece on the board along an edge. Nothing in your hand can mend that.
        """
        violation = check(self.state, self.place)
        if violation is None or _next_pieces(self):
            return violation
        if violation.reason == "empty_move":
            message = "Your hand has no play."
        elif violation.reason in _MENDABLE:
            message = f"{violation.message} Nothing in your hand can mend that."
        else:
            return violation
        return Violation(violation.reason, message, cells=violation.cells, tiles=violation.tiles)

    def cells_for(self, tile: Tile) -> tuple[Cell, ...]:
        """Return, sorted, each cell where a tile can go next on the way to a legal play.

        The first piece of a game may go anywhere, and only (0, 0) is offered for it.

        >>> draft.cells_for(square)
        (Cell(x=1, y=0),)
        """
        require(tile, Tile, "tile")
        return tuple(sorted(cell for cell, fitting in _next_pieces(self) if fitting == tile))

    @property
    def score(self) -> Score:
        """The lines as they lie so far, and a variant's bonus once the pieces may go on the board.

        A hopeless draft scores nothing.

        >>> draft.put((1, 0), square).score
        <Score 3: lines [3], bonus 0>
        """
        board, variant, new = self.state.board, self.state.variant, dict(self.place.tiles)
        if self.status == "hopeless":
            return Score(lines=())
        if check_placement(board, self.place, variant=variant) is None:
            return score(board, self.place, variant=variant)
        if not lines_through(dict(board.items()) | new, new):
            return Score(lines=())
        # A variant's bonus is defined for legal placements only, so its rules go without it.
        return score_legal(board, self.place, Tiles(variant.rules))

    @property
    def points(self) -> int:
        """The total of `score`, with the bonus for going out if playing the draft would earn it.

        >>> last = qr.position(qr.TILES, board={(0, 0): circle}, hands=[[star], [square]], bag=[])
        >>> Draft(last).put((1, 0), star).points
        8
        """
        if self.status != "legal":
            return self.score.total
        seat = self.state.seat
        return apply(self.state, self.place).scores[seat] - self.state.scores[seat]

    def __repr__(self) -> str:
        return f"<Draft [{list_pieces(self.place.tiles)}]: {self.status}>"


@lru_cache(maxsize=16)
def _next_pieces(draft: Draft) -> frozenset[_Piece]:
    """Return every other piece of every legal play that includes the draft."""
    state, laid = draft.state, draft.place.tiles
    if state.phase is not Phase.MOVE:
        return frozenset()
    if not laid and state.board:
        return frozenset(_plays_by_piece(state))
    if not laid:
        firsts = {(_ORIGIN, tile) for tile in draft.hand.tiles}
        return frozenset(first for first in firsts if any(_openings_with(state, first)))
    first, *others = laid
    plays: Iterable[_Play]
    plays = _plays_by_piece(state).get(first, ()) if state.board else _openings_with(state, first)
    completions = (play for play in plays if all(piece in play for piece in others))
    return frozenset(chain.from_iterable(completions)).difference(laid)


# A hand can have tens of thousands of plays, so they are listed once a turn and not once a piece.
@lru_cache(maxsize=4)
def _plays_by_piece(state: State) -> Mapping[_Piece, list[_Play]]:
    plays = defaultdict(list)
    for place in placements(state.board, state.hands[state.seat].tiles, variant=state.variant):
        for piece in place.tiles:
            plays[piece].append(place.tiles)
    return plays


def _openings_with(state: State, piece: _Piece) -> Iterator[_Play]:
    """Yield each legal opening that includes a piece, across and down, wherever that lies."""
    (x, y), tile = piece
    variant, board, hand = state.variant, state.board, state.hands[state.seat]
    fewest = variant.opening_size(hand)
    veto = variant.veto if isinstance(variant, Veto) else None
    # The generator lays its rows at the origin, where a veto's verdict may be a different one.
    for row in placements(board, hand.tiles):
        line = [each for _, each in row.tiles]
        if len(line) < fewest or tile not in line:
            continue
        steps = list(enumerate(line, start=-line.index(tile)))
        for dx, dy in (ACROSS, DOWN):
            play = tuple((Cell(x + step * dx, y + step * dy), each) for step, each in steps)
            if veto is None or veto(board, Place(play)) is None:
                yield play
