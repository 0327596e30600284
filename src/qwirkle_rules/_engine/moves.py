"""Listing the legal moves."""

from collections.abc import Iterable, Sequence

from qwirkle_rules._engine.options import alternatives, opening_size
from qwirkle_rules._engine.placing import STANDARD_SCORING, bonus_of, require_board, veto_of
from qwirkle_rules._engine.sequences import (
    JUST_PASS,
    Few,
    Moves,
    Places,
    ScoredPlays,
    Selections,
    place_of,
)
from qwirkle_rules._kernel import queries
from qwirkle_rules._kernel.encoding import MAX_HAND
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.errors import HiddenInformationError, QwirkleError
from qwirkle_rules._model.events import Exchange, Move, Pass, Place
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.results import ScoredPlay
from qwirkle_rules._model.state import MOVE, State
from qwirkle_rules._model.tile import Tile, kinds_of
from qwirkle_rules._model.value import integer, require
from qwirkle_rules._model.variant import Variant, is_plain


def placements(
    board: Board, tiles: Iterable[Tile], *, variant: Variant | None = None
) -> Sequence[Place]:
    """Return every way to place one or more of `tiles`, each once, sorted by `Place.tiles`.

    On an empty board, plays start at (0, 0) and run rightward, in every order and size.

    >>> board = qr.Board({(0, 0): qr.Tile.parse("R1")})
    >>> qr.placements(board, [qr.Tile.parse("R4")])
    [Place(R4@-1,0), Place(R4@0,-1), Place(R4@0,1), Place(R4@1,0)]
    """
    require_board(board, variant)
    kinds = kinds_of(tiles)
    if variant is not None:
        kinds = bytes(kind for kind in kinds if variant.rules._faces[kind])
    plays = queries.all_plays(board._layout, kinds, STANDARD_SCORING, False, 1)
    return Places(_allowed(plays, board, variant), board._frame)


def legal_moves(state: State) -> Sequence[Move]:
    """Return every legal move, each once. The sequence is empty unless the phase is `MOVE`.

    Placements come first, in the order of `placements`. Then come exchanges and then re-rolls,
    each largest first and within a size sorted by their tiles, and last the pass. A move is built
    only when it is asked for. Raises `HiddenInformationError` if the mover's hand is not known.

    >>> red, blue = qr.Tile.parse("R1"), qr.Tile.parse("B2")
    >>> qr.legal_moves(qr.position(qr.TILES, board={(0, 0): red}, hands=[[blue], [red]]))
    [Exchange(B2), Pass()]
    """
    require(state, State, "state")
    if state.phase is not MOVE:
        return Moves([])
    hand = movers_hand(state)
    plays = _allowed(_all_plays(state, hand), state.board, state.variant)
    parts: list[Sequence[Move]] = [Places(plays, state.board._frame)]
    for move in alternatives(state):
        most = state.bag_size if move is Exchange else MAX_HAND
        parts.append(JUST_PASS if move is Pass else Selections(move, hand, most))
    return Moves(parts)


def best_plays(state: State, *, limit: int | None = None) -> Sequence[ScoredPlay]:
    """Return the legal placements with their points, highest first, up to `limit` of them.

    Plays with equal points keep the order of `legal_moves`.

    >>> red = [qr.Tile.parse(code) for code in ("R1", "R2", "R3")]
    >>> state = qr.position(qr.TILES, board={(0, 0): red[0]}, hands=[red[1:], red])
    >>> qr.best_plays(state, limit=1)[0]
    ScoredPlay(place=Place(R2@-1,-1 R3@-1,0), points=4)
    """
    require(state, State, "state")
    if limit is not None and integer(limit, "limit") < 0:
        raise QwirkleError("limit must not be negative.")
    variant, board = state.variant, state.board
    if state.phase is not MOVE:
        return Few()
    hand = movers_hand(state)
    if limit == 1 and is_plain(variant):
        fewest = opening_size(variant, board, hand)
        scoring, last = variant.rules._scoring, not state.bag_size
        play, most = queries.best_play(board._layout, hand._kinds, scoring, last, fewest)
        return Few([ScoredPlay(place_of(play, board._frame), most)] if play else [])
    points = _all_plays(state, hand)
    plays = _allowed(points, board, variant)
    if hasattr(variant, "bonus"):
        for play in plays:
            points[play] += bonus_of(board, place_of(play, board._frame), variant)
    plays.sort(key=points.__getitem__, reverse=True)
    return ScoredPlays(plays[:limit], points, board._frame)


def top_points(variant: Variant, board: Board, tiles: list[Tile]) -> int:
    """Return the most that `tiles` score in lines, leaving vetoes and bonuses aside."""
    kinds = bytes([tile._kind for tile in tiles])
    return queries.best_play(board._layout, kinds, variant.rules._scoring, False, 1)[1]


def _all_plays(state: State, hand: Hand) -> dict[int, int]:
    variant, board = state.variant, state.board
    fewest = opening_size(variant, board, hand)
    return queries.all_plays(
        board._layout, hand._kinds, variant.rules._scoring, not state.bag_size, fewest
    )


def _allowed(plays: Iterable[int], board: Board, variant: Variant | None) -> list[int]:
    """Return, sorted, the plays that a variant does not veto."""
    if hasattr(variant, "veto"):
        frame = board._frame
        plays = [play for play in plays if not veto_of(board, place_of(play, frame), variant)]
    return sorted(plays)


def movers_hand(state: State) -> Hand:
    """Return the hand of the player to move, which must be known."""
    hand = state.hands[state.seat]
    if hand.unknown:
        raise HiddenInformationError(
            f"The hand of seat {state.seat} is not fully known, so its moves cannot be listed. "
            "Use determinize to guess it, or check to judge one move."
        )
    return hand
