"""What a player can do: whether pieces can be placed at all, and the moves besides placing."""

from collections import Counter
from collections.abc import Iterator

from qwirkle_rules._engine.placing import veto_of
from qwirkle_rules._engine.sequences import place_of
from qwirkle_rules._kernel import queries
from qwirkle_rules._kernel.encoding import GROUPS
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.errors import InvalidRulesError
from qwirkle_rules._model.events import Exchange, Move, Pass, Place, Reroll
from qwirkle_rules._model.hand import Hand, trusted_hand
from qwirkle_rules._model.rules import Rules
from qwirkle_rules._model.state import State
from qwirkle_rules._model.value import integer
from qwirkle_rules._model.variant import Variant

_MOVES = frozenset([Place, Exchange, Reroll, Pass])


def on_offer(state: State) -> frozenset[type[Move]]:
    """Return the kinds of move that the variant offers, checked."""
    offered = frozenset(state.variant.alternatives(state))
    if not offered <= _MOVES:
        raise InvalidRulesError(
            f"The alternatives of {state.variant.rules.name} must be among "
            "the classes Exchange, Reroll and Pass."
        )
    return offered


def alternatives(state: State) -> list[type[Move]]:
    """Return the kinds of move besides placing that are legal now, in the order they are listed."""
    offered = on_offer(state)
    hand = state.hands[state.seat]
    legal: list[type[Move]] = []
    if Exchange in offered and state.bag_size and hand:
        legal.append(Exchange)
    if Reroll in offered and state.variant.rules._rolls and (hand.unknown or not _hopeless(state)):
        legal.append(Reroll)
    # Whatever the variant says, a player is never left without a move.
    if Pass in offered or (Exchange not in legal and _hopeless(state)):
        legal.append(Pass)
    return legal


def opening_size(variant: Variant, board: Board, hand: Hand) -> int:
    """Return the fewest pieces that a hand may place."""
    if board._layout:
        return 1
    size = integer(variant.opening_size(hand), "A variant's opening_size")
    return min(max(size, 1), variant.rules.line_length + 1)


def can_place(variant: Variant, board: Board, hand: Hand) -> bool:
    """Say whether a hand's known pieces, as they lie, have a legal placement."""
    fewest = opening_size(variant, board, hand)
    if not hasattr(variant, "veto"):
        if board._layout:
            return queries.has_room_for(board._layout, hand._kinds)
        return hand.largest_group >= fewest
    plays = queries.all_plays(board._layout, hand._kinds, variant.rules._scoring, False, fewest)
    return any(not veto_of(board, place_of(play, board._frame), variant) for play in plays)


def could_ever_place(variant: Variant, board: Board, kinds: bytes) -> bool:
    """Say whether any of the pieces that show `kinds` could join a board, on any of its faces."""
    if not queries.has_room_for(board._layout, _faces_of(variant.rules, kinds)):
        return False
    return not hasattr(variant, "veto") or any(_conceivable(variant, board, kinds))


def _faces_of(rules: Rules, kinds: bytes) -> bytes:
    return b"".join([rules._faces[kind] for kind in kinds]) if rules._rolls else kinds


def _conceivable(variant: Variant, board: Board, kinds: bytes) -> Iterator[Place]:
    """Yield the placements that a hand of some of these pieces could make on some roll."""
    rules = variant.rules
    shown = sorted(set(_faces_of(rules, kinds)))
    # A veto may allow a long play and none of its parts, but single pieces nearly always settle it.
    singles = [bytes([kind]) for kind in shown]
    groups = [bytes(kind for kind in shown if group >> kind & 1) for group in GROUPS]
    pieces = Counter(kinds.translate(rules._piece_of))
    for hand in singles + groups:
        for play in queries.all_plays(board._layout, hand, rules._scoring, False, 1):
            place = place_of(play, board._frame)
            if (
                len(place.tiles) <= rules.hand_size
                and not veto_of(board, place, variant)
                and Counter(rules._piece_of[tile._kind] for _, tile in place.tiles) <= pieces
            ):
                yield place


def _hopeless(state: State) -> bool:
    """Say whether the mover cannot place, however they roll. Unknown pieces are given the doubt."""
    variant, board, hand = state.variant, state.board, state.hands[state.seat]
    if not board:
        if hand.unknown:
            needs_luck = not variant.rules._rolls and opening_size(variant, board, hand) > 1
            return needs_luck or hasattr(variant, "veto")
        return not any(can_place(variant, board, roll) for roll in _rolls_to_open(state))
    if could_ever_place(variant, board, hand._kinds):
        return False
    if not hand.unknown:
        return True
    useless = 0
    for piece, copies in Counter(state._unseen).items():
        useless += 0 if could_ever_place(variant, board, bytes([piece])) else copies
    return useless >= hand.unknown


def _rolls_to_open(state: State) -> Iterator[Hand]:
    """Yield the mover's hand as it lies, then as rolled to show each opening that it could."""
    hand, rules = state.hands[state.seat], state.variant.rules
    yield hand
    for place in _conceivable(state.variant, state.board, hand._kinds) if rules._rolls else ():
        rest = list(hand._kinds)
        for _, tile in place.tiles:
            rest.remove(next(kind for kind in rest if kind in rules._faces[tile._kind]))
        yield trusted_hand(bytes(sorted(rest + [tile._kind for _, tile in place.tiles])))
