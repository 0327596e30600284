"""Whether pieces can be placed: as they lie, on any roll, or with others added."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from qwirkle_rules._engine.rulebook import Rulebook, rulebook_of
from qwirkle_rules._kernel import all_plays, has_room_for, size_of, without
from qwirkle_rules._kernel.encoding import GROUPS
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.events import Place
from qwirkle_rules._model.hand import Hand, trusted_hand
from qwirkle_rules._model.plays import Places, place_of
from qwirkle_rules._model.state import State
from qwirkle_rules._support.arguments import require


def can_place(book: Rulebook, board: Board, hand: Hand) -> bool:
    """Say whether a hand's known pieces, as they lie, have a legal placement."""
    fewest = book.fewest_pieces(board, hand)
    if not book.has_veto:
        if board._layout:
            return has_room_for(book.setup, board._layout, hand._kinds)
        return hand.largest_group >= fewest
    plays = all_plays(book.setup, board._layout, hand._kinds, False, fewest)
    return any(not book.veto(board, place_of(play, board._frame)) for play in plays)


def could_ever_place(book: Rulebook, board: Board, kinds: bytes) -> bool:
    """Say whether any of the pieces that show `kinds` could join a board, on any of its faces."""
    faces = _faces_of(book, kinds) if book.rolls else kinds
    if not has_room_for(book.setup, board._layout, faces):
        return False
    return not book.has_veto or _veto_allows_some(book, board, _pieces_of(book, kinds))


def could_place(state: State, hand: Hand) -> bool:
    """Say whether some pieces have a legal placement: as they lie, or if they roll, on any roll.

    Where some are unknown, it says whether they surely have one.

    >>> from qwirkle_rules.variants import could_place
    >>> red, blue = qr.Hand([qr.Tile.parse("R1")]), qr.Hand([qr.Tile.parse("B2")])
    >>> state = qr.position(qr.CUBES, board={(0, 0): red.tiles[0]}, hands=[blue, red])
    >>> could_place(state, blue), qr.placements(state, blue.tiles)
    (True, [])
    """
    require(state, State, "state")
    require(hand, Hand, "hand")
    book, board = rulebook_of(state.variant), state.board
    if not board._layout:
        if hand.unknown:
            needs_luck = not book.rolls and book.fewest_pieces(board, hand) > 1
            return not (needs_luck or book.has_veto)
        return any(can_place(book, board, roll) for roll in _rolls_to_open(book, board, hand))
    if could_ever_place(book, board, hand._kinds):
        return True
    if not hand.unknown:
        return False
    useless = 0
    for piece, copies in Counter(state._unseen).items():
        useless += 0 if could_ever_place(book, board, bytes([piece])) else copies
    return useless < hand.unknown


def can_grow(book: Rulebook, board: Board, place: Place) -> bool:
    """Say whether more of the game's pieces could make a placement a legal one."""
    kinds = {tile.index for _, tile in place.tiles}
    groups = [
        bytes([tile.index for tile in book.tiles if group >> tile.index & 1]) for group in GROUPS
    ]
    groups = [group for group in groups if kinds.issubset(group)]
    if not kinds or not groups:
        return False
    if not board._layout and not book.mat:
        # Such an opening may lie anywhere, but the generator lists those from (0, 0) only.
        xs, ys = zip(*(cell for cell, _ in place.tiles), strict=True)
        narrow, long = sorted([max(xs) - min(xs), max(ys) - min(ys)])
        return len(kinds) == len(xs) and narrow == 0 and long < max(map(len, groups))
    plays = [
        play for group in groups for play in all_plays(book.setup, board._layout, group, False, 1)
    ]
    longer = (each for each in Places(plays, board._frame) if place.tiles[0] in each.tiles)
    pieces = set(place.tiles)
    return any(pieces.issubset(each.tiles) and not book.veto(board, each) for each in longer)


def _faces_of(book: Rulebook, kinds: bytes) -> bytes:
    return b"".join([book.faces[kind] for kind in kinds])


def _pieces_of(book: Rulebook, kinds: bytes) -> bytes:
    return bytes(sorted(kinds.translate(book.piece_of)))


# A player may be forced to roll hundreds of times, and no roll changes the answer.
@lru_cache(maxsize=64)
def _veto_allows_some(book: Rulebook, board: Board, pieces: bytes) -> bool:
    return any(_allowed_groups(book, board, pieces))


def _allowed_groups(book: Rulebook, board: Board, pieces: bytes) -> Iterator[bytes]:
    """Yield each set of faces that some of the pieces can show and the veto lets be placed whole.

    A veto may allow a long play and none of its parts, but small ones nearly always settle it.
    """
    shown = sorted(set(_faces_of(book, pieces)))
    groups = [[kind for kind in shown if group >> kind & 1] for group in GROUPS]
    for size in range(1, max(book.hand_sizes) + 1):
        choices = (bytes(faces) for group in groups for faces in combinations(group, size))
        for faces in dict.fromkeys(choices):
            if without(faces.translate(book.piece_of), pieces):
                continue
            plays = all_plays(book.setup, board._layout, faces, False, size)
            whole = (place_of(play, board._frame) for play in plays if size_of(play) == size)
            if any(not book.veto(board, place) for place in whole):
                yield faces


def _rolls_to_open(book: Rulebook, board: Board, hand: Hand) -> Iterator[Hand]:
    """Yield a hand as it lies, then as rolled to show each opening that it could."""
    yield hand
    if not book.rolls:
        return
    for faces in _allowed_groups(book, board, _pieces_of(book, hand._kinds)):
        rest = list(hand._kinds)
        for face in faces:
            rest.remove(next(kind for kind in rest if kind in book.faces[face]))
        yield trusted_hand(bytes(sorted([*rest, *faces])))
