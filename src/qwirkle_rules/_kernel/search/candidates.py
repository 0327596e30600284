"""Moves as candidates: all that place nothing, or the likeliest by plain rules of thumb."""

from qwirkle_rules._kernel.board.queries import set_of
from qwirkle_rules._kernel.board.shortlist import Shortlist
from qwirkle_rules._kernel.encoding import EXCHANGE, GROUPS, PASS, PLACE, REROLL
from qwirkle_rules._kernel.intrinsics import only, popcount
from qwirkle_rules._kernel.position import Candidate

TOO_GOOD_TO_EXCHANGE = 8  # points


def all_of_kind(move: int, hand: bytes, bag_size: int) -> list[Candidate]:
    """Return the pass, or each exchange or re-roll of a sorted hand as `legal_moves` lists them."""
    if move == PASS:
        return [(PASS, 0, 0, b"")]
    moves: list[Candidate] = []
    for size in range(min(len(hand), bag_size) if move == EXCHANGE else len(hand), 0, -1):
        give_up(moves, move, hand, 0, b"", size)
    return moves


def give_up(
    moves: list[Candidate], move: int, hand: bytes, start: int, given: bytes, more: int
) -> int:
    """Add each different move that gives up `given`, and `more` of the hand from `start` on."""
    for index in range(start, len(hand) - more + 1):
        if index == start or hand[index] != hand[index - 1]:
            longer = given + hand[index : index + 1]
            if more == 1:
                moves.append((move, 0, 0, longer))
            else:
                give_up(moves, move, hand, index + 1, longer, more - 1)
    return 0


def likeliest(
    plays: Shortlist, hand: bytes, offered: int, bag_size: int, limit: int
) -> list[Candidate]:
    """Return up to `limit` moves: the plays, and up to a third or what is left for the others."""
    others: list[Candidate] = []
    room = max(limit // 3, limit - plays.size)
    if offered & REROLL:
        # Rolling the cubes that a play does not need costs nothing.
        for index in range(plays.size):
            add_candidate(others, room, REROLL, hand, plays.kinds[index], len(hand))
            if index == 0:
                add_candidate(others, room, REROLL, hand, 0, len(hand))
        keep_groups(others, room, REROLL, hand, len(hand))
    if offered & EXCHANGE and (plays.size == 0 or plays.points[0] < TOO_GOOD_TO_EXCHANGE):
        keep_groups(others, room, EXCHANGE, hand, bag_size)
    if offered & PASS and plays.size == 0 and not others:
        others.append((PASS, 0, 0, b""))
    moves: list[Candidate] = []
    for index in range(min(plays.size, limit - len(others))):
        moves.append((PLACE, plays.plays[index], plays.points[index], b""))
    return moves + others


def keep_groups(moves: list[Candidate], room: int, move: int, hand: bytes, most: int) -> int:
    """Add the moves that give up all but one color or one shape, largest first, and then all."""
    held = set_of(hand)
    for size in range(6, 1, -1):
        for group in range(12):
            if popcount(held & GROUPS[group]) == size:
                add_candidate(moves, room, move, hand, held & GROUPS[group], most)
    return add_candidate(moves, room, move, hand, 0, most)


def add_candidate(
    moves: list[Candidate], room: int, move: int, hand: bytes, kept: int, most: int
) -> int:
    """Add the move that keeps one each of some kinds, and gives up at `most` so many others."""
    if len(moves) >= room:
        return 0
    given: list[int] = []
    for kind in hand:
        if kept & only(kind):
            kept ^= only(kind)
        elif len(given) < most:
            given.append(kind)
    candidate = (move, 0, 0, bytes(given))
    if given and candidate not in moves:
        moves.append(candidate)
    return 0
