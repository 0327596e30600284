"""Building a play one piece at a time, as a person does.

Most orders of a legal play pass through an illegal part of it, so `check` alone cannot guide a
player. A `Draft` also knows whether the rest of the hand could put things right.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import Any, Literal, TypeAlias

import attrs

from qwirkle_rules import (
    Cell,
    Hand,
    HiddenInformationError,
    IllegalMoveError,
    Phase,
    Place,
    QwirkleError,
    Score,
    State,
    Tile,
    Violation,
    apply,
    check,
    legal_moves,
    outcome,
    placements,
    score,
)
from qwirkle_rules._support.arguments import integer_pair, is_a, pair_text, require
from qwirkle_rules._support.value import Value

__all__ = ["Draft"]

_Piece: TypeAlias = tuple[Cell, Tile]
_Play: TypeAlias = tuple[_Piece, ...]

# With these faults, a piece cannot even be set down.
_IMPOSSIBLE = ("game_over", "wrong_phase", "not_in_hand", "cell_occupied")
# More pieces could mend these, so a hopeless draft's message must add that the hand has none.
_MENDABLE = ("gap", "not_connected", "misses_start", "opening_too_small")

_ORIGIN = Cell(0, 0)


def _as_place(given: Place | Mapping[Any, Tile] | Iterable[tuple[Any, Tile]]) -> Place:
    return given if isinstance(given, Place) else Place(given)


@attrs.frozen(repr=False, match_args=False)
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
    <Draft of Place(R4@1,0 R5@2,0): legal>
    """

    state: State = attrs.field(validator=is_a(State))
    place: Place = attrs.field(default=Place(()), converter=_as_place)

    def __attrs_post_init__(self) -> None:
        state = self.state
        if state.phase is Phase.MOVE and state.hands[state.seat].unknown:
            raise HiddenInformationError(
                f"The hand of seat {state.seat} is not fully known, so it cannot draft a play. "
                "Use that player's view, or check to judge a whole move."
            )
        violation = check(state, self.place) if self.place.tiles else None
        if violation and violation.reason in _IMPOSSIBLE:
            raise IllegalMoveError(violation)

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
        if pieces.pop(Cell(*integer_pair(cell)), None) is None:
            raise QwirkleError(f"The draft has no piece at {pair_text(integer_pair(cell))}.")
        return Draft(self.state, pieces)

    @property
    def hand(self) -> Hand:
        """The pieces that are still in the player's hand.

        >>> draft.hand
        Hand(R4)
        """
        return self.state.hands[self.state.seat].without(tile for _, tile in self.place.tiles)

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
        return attrs.evolve(
            violation, message=message, details={**violation.details, "hopeless": True}
        )

    def cells_for(self, tile: Tile) -> tuple[Cell, ...]:
        """Return, sorted, each cell where a tile can go next on the way to a legal play.

        The first piece of a game may go anywhere, and only (0, 0) is offered for it. On a mat,
        every cell of an opening is.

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
        if self.status == "hopeless":
            return Score(lines=())
        return score(self.state, self.place, partial=True)

    @property
    def points(self) -> int:
        """The total of `score`, with the bonus for going out if playing the draft would earn it.

        >>> last = qr.position(qr.TILES, board={(0, 0): circle}, hands=[[star], [square]], bag=[])
        >>> Draft(last).put((1, 0), star).points
        8
        """
        ended = outcome(apply(self.state, self.place)) if self.status == "legal" else None
        goes_out = ended is not None and ended.reason == "went_out"
        return self.score.total + (self.state.variant.rules.finishing_bonus if goes_out else 0)

    def __repr__(self) -> str:
        return f"<Draft of {self.place!r}: {self.status}>"


@lru_cache(maxsize=16)
def _next_pieces(draft: Draft) -> frozenset[_Piece]:
    """Return every other piece of every legal play that includes the draft."""
    state, laid = draft.state, draft.place.tiles
    if state.phase is not Phase.MOVE:
        return frozenset()
    all_are_listed = state.board or state.variant.rules.mat
    plays: Iterable[_Play]
    if not laid and all_are_listed:
        return frozenset(_plays_by_piece(state))
    if not laid:
        firsts = {(_ORIGIN, tile) for tile in draft.hand.tiles}
        return frozenset(first for first in firsts if any(_openings_with(state, (first,))))
    if all_are_listed:
        plays = (play for play in _plays_by_piece(state).get(laid[0], ()) if _includes(play, laid))
    else:
        plays = _openings_with(state, laid)
    return frozenset(chain.from_iterable(plays)).difference(laid)


# A hand can have tens of thousands of plays, so they are listed once a turn and not once a piece.
@lru_cache(maxsize=4)
def _plays_by_piece(state: State) -> Mapping[_Piece, list[_Play]]:
    plays = defaultdict(list)
    for move in legal_moves(state):
        if not isinstance(move, Place):
            break
        for piece in move.tiles:
            plays[piece].append(move.tiles)
    return plays


def _openings_with(state: State, laid: _Play) -> Iterator[_Play]:
    """Yield each legal opening that includes some pieces, across and down, wherever they lie."""
    (x, y), tile = laid[0]
    # The generator lays its rows at the origin, where a veto's verdict may be a different one.
    for row in placements(state.board, state.hands[state.seat].tiles):
        line = [each for _, each in row.tiles]
        if tile not in line:
            continue
        steps = list(enumerate(line, start=-line.index(tile)))
        for dx, dy in ((1, 0), (0, 1)):
            play = tuple((Cell(x + step * dx, y + step * dy), each) for step, each in steps)
            if _includes(play, laid) and check(state, Place(play)) is None:
                yield play


def _includes(play: _Play, laid: _Play) -> bool:
    return all(piece in play for piece in laid)
