"""Whether an event may happen in a state. Faults are looked for in the order of their reasons."""

from collections.abc import Iterable

from qwirkle_rules._engine.chance import starters
from qwirkle_rules._engine.options import alternatives, can_place, on_offer, opening_size
from qwirkle_rules._engine.placing import NOTHING_PLACED, none_left, placement_violation
from qwirkle_rules._model.cell import Cell
from qwirkle_rules._model.events import (
    Drew,
    Event,
    Exchange,
    Pass,
    Place,
    Reroll,
    Rolled,
    Starts,
)
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.state import DRAW, MOVE, OVER, ROLL, START, State
from qwirkle_rules._model.tile import TILES_BY_KIND, Tile
from qwirkle_rules._model.value import require, spell, wrong_type
from qwirkle_rules._model.violation import Violation

_AWAITED = {
    DRAW: "A piece must be drawn first.",
    START: "Who starts must be settled first.",
    ROLL: "A cube must be rolled first.",
    MOVE: "It is a player's turn to move.",
}


def check(state: State, event: Event) -> Violation | None:
    """Return why an event may not happen now, or `None` if it may.

    Where pieces are unknown, only what is provably illegal is refused.

    >>> state = qr.new_game(qr.CUBES, players=2, seed=1).state
    >>> qr.check(state, qr.Exchange(state.hands[0].tiles))
    Violation('move_not_allowed', 'You may not exchange now.')
    """
    require(state, State, "state")
    match event:
        case Place():
            return _wrong_time(state, MOVE) or _check_place(state, event)
        case Exchange():
            return _wrong_time(state, MOVE) or _check_exchange(state, event)
        case Reroll():
            return _wrong_time(state, MOVE) or _check_reroll(state, event)
        case Pass():
            return _wrong_time(state, MOVE) or _check_pass(state)
        case Drew():
            return _wrong_time(state, DRAW) or _check_draw(state, event)
        case Rolled():
            return _wrong_time(state, ROLL) or _check_roll(state, event)
        case Starts():
            return _wrong_time(state, START) or _check_start(state, event)
    raise wrong_type("event", "a move or an outcome of chance", event)


def _wrong_time(state: State, wanted: object) -> Violation | None:
    if state.phase is OVER:
        return Violation("game_over", "The game is over.")
    if state.phase is not wanted:
        return Violation("wrong_phase", _AWAITED[state.phase])
    return None


def _check_place(state: State, place: Place) -> Violation | None:
    if not place.tiles:
        return NOTHING_PLACED
    return (
        _not_held(state, [tile for _, tile in place.tiles], pieces=place.tiles)
        or placement_violation(state.board, place, state.variant)
        or _small_opening(state, place)
    )


def _small_opening(state: State, place: Place) -> Violation | None:
    if state.board:
        return None
    hand = state.hands[state.seat]
    tiles = [tile for _, tile in place.tiles]
    shown = _not_among(hand, tiles)
    revealed = Hand([*hand.tiles, *shown], unknown=hand.unknown - len(shown))
    fewest = opening_size(state.variant, state.board, revealed)
    if len(tiles) >= fewest:
        return None
    message = f"Your opening play must have at least {fewest} pieces, not {len(tiles)}."
    return Violation("opening_too_small", message, cells=dict(place.tiles), tiles=tiles)


def _check_exchange(state: State, exchange: Exchange) -> Violation | None:
    count = len(exchange.tiles) + exchange.unknown
    if Exchange not in on_offer(state):
        return Violation("move_not_allowed", "You may not exchange now.")
    if count == 0:
        return Violation("empty_move", "An exchange needs at least one piece.")
    if violation := _not_held(state, exchange.tiles, unknown=exchange.unknown):
        return violation
    if count > state.bag_size:
        left = f"holds only {state.bag_size}" if state.bag_size else "is empty"
        message = f"You cannot exchange {count}: the bag {left}."
        return Violation("bag_too_small", message, tiles=exchange.tiles)
    return None


def _check_reroll(state: State, reroll: Reroll) -> Violation | None:
    if Reroll not in alternatives(state) and not _could_be_forced(state, reroll):
        if state.rerolls:
            return Violation("move_not_allowed", "You may not re-roll again in this turn.")
        return Violation("move_not_allowed", "You may not re-roll now.")
    if not reroll.tiles:
        return Violation("empty_move", "A re-roll needs at least one cube.")
    return _not_held(state, reroll.tiles)


def _could_be_forced(state: State, reroll: Reroll) -> bool:
    """Say whether this could be the roll that a stuck player makes, which unknown cubes hide."""
    hand = state.hands[state.seat]
    return (
        state.variant.rules._rolls
        and hand.unknown > 0
        and len(reroll.tiles) == len(hand)
        and not can_place(state.variant, state.board, hand)
    )


def _check_pass(state: State) -> Violation | None:
    if Pass not in alternatives(state):
        return Violation("move_not_allowed", "You may not pass while you have another move.")
    return None


def _not_among(hand: Hand, tiles: Iterable[Tile]) -> list[Tile]:
    """Return the tiles that the hand's known ones do not cover."""
    known = bytearray(hand._kinds)
    missing = []
    for tile in tiles:
        if tile._kind in known:
            known.remove(tile._kind)
        else:
            missing.append(tile)
    return missing


def _not_held(
    state: State,
    tiles: Iterable[Tile],
    *,
    unknown: int = 0,
    pieces: Iterable[tuple[Cell, Tile]] = (),
) -> Violation | None:
    hand, rules = state.hands[state.seat], state.variant.rules
    missing = _not_among(hand, tiles)
    if len(missing) + unknown > hand.unknown:
        if hand.unknown:
            message = f"That takes more pieces than your {len(hand)} could include."
        elif missing:
            another = "another" if missing[0] in hand.tiles else "the"
            message = f"You do not hold {another} {missing[0]}."
        else:
            message = "Your pieces are all known, so name the ones to exchange."
        lacking = set(missing)
        cells = [cell for cell, tile in pieces if tile in lacking]
        return Violation("not_in_hand", message, cells=cells, tiles=missing)
    unseen = bytearray(state._unseen)
    for tile in missing:
        if rules._piece_of[tile._kind] not in unseen:
            return none_left(rules, tile, [cell for cell, laid in pieces if laid == tile])
        unseen.remove(rules._piece_of[tile._kind])
    return None


def _check_draw(state: State, drew: Drew) -> Violation | None:
    rules, tile = state.variant.rules, drew.tile
    if tile is None or rules._piece_of[tile._kind] in state._unseen:
        return None
    faces = rules._faces[tile._kind]
    held = [kind for hand in (*state.hands, state.aside) for kind in hand._kinds]
    laid = [piece._kind for piece in state.board.values()]
    if not faces or sum(kind in faces for kind in held + laid) == rules.copies:
        return none_left(rules, tile)
    return Violation("impossible_outcome", f"The bag holds no {tile}.", tiles=[tile])


def _check_roll(state: State, rolled: Rolled) -> Violation | None:
    piece = state.aside._kinds[0]
    if rolled.tile._kind in state.variant.rules._faces[piece]:
        return None
    message = f"The {TILES_BY_KIND[piece].color.value} cube being rolled has no {rolled.tile}."
    return Violation("impossible_outcome", message, tiles=[rolled.tile])


def _check_start(state: State, starts: Starts) -> Violation | None:
    if starts.seat in starters(state.variant, state.hands):
        return None
    return Violation("impossible_outcome", f"Seat {spell(starts.seat)} cannot start this game.")
