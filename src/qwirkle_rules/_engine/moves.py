"""Listing the legal moves."""

from collections.abc import Iterable, Sequence
from itertools import islice

from qwirkle_rules._engine.checks.alternatives import legal_alternatives
from qwirkle_rules._engine.checks.lines import rulebook_and_board
from qwirkle_rules._engine.rulebook import Rulebook, rulebook_of
from qwirkle_rules._kernel import all_plays, best_play
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.errors import HiddenInformationError, QwirkleError
from qwirkle_rules._model.events import Move, Place
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.plays import Places, ScoredPlays, place_of
from qwirkle_rules._model.results import ScoredPlay, trusted_scored_play
from qwirkle_rules._model.state import MOVE, State, Variant
from qwirkle_rules._model.tile import Tile, kinds_of
from qwirkle_rules._support.arguments import integer, require
from qwirkle_rules._support.sequences import Chained, Eager


def placements(
    board: Board | State, tiles: Iterable[Tile], *, variant: Variant | None = None
) -> Sequence[Place]:
    """Return every way to place one or more of `tiles`, each once, sorted by `Place.tiles`.

    On an empty board, plays start at (0, 0) and run rightward, in every order and size. On an
    empty mat they are all those that cover its start. A state stands for its board and variant.

    >>> board = qr.Board({(0, 0): qr.Tile.parse("R1")})
    >>> qr.placements(board, [qr.Tile.parse("R4")])
    [Place(R4@-1,0), Place(R4@0,-1), Place(R4@0,1), Place(R4@1,0)]
    """
    book, board = rulebook_and_board(board, variant)
    plays = all_plays(book.setup, board._layout, kinds_of(tiles), False, 1)
    return Places(_allowed(book, board, plays), board._frame)


def legal_moves(state: State) -> Sequence[Move]:
    """Return every legal move, each once. The sequence is empty unless the phase is `MOVE`.

    Placements come first, in the order of `placements`. The other kinds follow by name, so
    exchanges before re-rolls, and last the pass. Exchanges and re-rolls come largest first, and
    within a size sorted by their tiles. A move is built only when it is asked for. Raises
    `HiddenInformationError` if the mover's hand is not known.

    >>> red, blue = qr.Tile.parse("R1"), qr.Tile.parse("B2")
    >>> qr.legal_moves(qr.position(qr.TILES, board={(0, 0): red}, hands=[[blue], [red]]))
    [Exchange(B2), Pass()]
    """
    require(state, State, "state")
    if state.phase is not MOVE:
        return Chained([])
    book = rulebook_of(state.variant)
    places = Places(listed_plays(book, state), state.board._frame)
    return Chained([places, *legal_alternatives(book, state).values()])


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
    if state.phase is not MOVE:
        return Eager()
    book, board, hand = rulebook_of(state.variant), state.board, movers_hand(state)
    if limit == 1 and book.is_plain:
        fewest, last = book.fewest_pieces(board, hand), not state.bag_size
        play, most = best_play(book.setup, board._layout, hand._kinds, last, fewest)
        return Eager([trusted_scored_play(place_of(play, board._frame), most)] if play else [])
    points = legal_plays(book, state, limit)
    return ScoredPlays(by_points(points)[:limit], points, board._frame)


def by_points(points: dict[int, int]) -> list[int]:
    """Return plays from the most points down, and equal ones in the order of `legal_moves`."""
    return sorted(sorted(points), key=points.__getitem__, reverse=True)


def listed_plays(book: Rulebook, state: State) -> list[int]:
    """Return the mover's legal placements as the kernel's plays, sorted."""
    return _allowed(book, state.board, _all_plays(book, state, movers_hand(state)))


def legal_plays(book: Rulebook, state: State, enough: int | None = None) -> dict[int, int]:
    """Return the mover's legal placements as the kernel's plays, each with all its points.

    If the best few are `enough`, a veto is asked from the best play down, and no further.
    """
    board, points = state.board, _all_plays(book, state, movers_hand(state))
    if book.is_plain:
        return points
    if enough is not None and not book.has_bonus:
        allowed = (p for p in by_points(points) if not book.veto(board, place_of(p, board._frame)))
        return {play: points[play] for play in islice(allowed, min(enough, len(points)))}
    plays = _allowed(book, board, points)
    places = zip(plays, Places(plays, board._frame), strict=True)
    return {play: points[play] + book.bonus(board, place) for play, place in places}


def movers_hand(state: State) -> Hand:
    """Return the hand of the player to move, which must be known."""
    hand = state.hands[state.seat]
    if hand.unknown:
        raise HiddenInformationError(
            f"The hand of seat {state.seat} is not fully known, so its moves cannot be listed. "
            "Use determinize to guess it, or check to judge one move."
        )
    return hand


def _all_plays(book: Rulebook, state: State, hand: Hand) -> dict[int, int]:
    fewest, last = book.fewest_pieces(state.board, hand), not state.bag_size
    return all_plays(book.setup, state.board._layout, hand._kinds, last, fewest)


def _allowed(book: Rulebook, board: Board, plays: Iterable[int]) -> list[int]:
    """Return, sorted, the plays that a variant does not veto."""
    listed = sorted(plays)
    if not book.has_veto:
        return listed
    places = zip(listed, Places(listed, board._frame), strict=True)
    return [play for play, place in places if not book.veto(board, place)]
