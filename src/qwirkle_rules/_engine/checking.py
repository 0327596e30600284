"""Whether an event may happen in a state. Faults are looked for in the order of their reasons."""

from collections.abc import Sequence

from qwirkle_rules._engine.fitting import can_place
from qwirkle_rules._engine.moves import alternatives
from qwirkle_rules._engine.placing import NOTHING_PLACED, placement_violation
from qwirkle_rules._engine.rulebook import Rulebook, rulebook_of
from qwirkle_rules._engine.supply import none_left, too_few
from qwirkle_rules._kernel import without
from qwirkle_rules._model.cell import Cell
from qwirkle_rules._model.events import (
    Drew,
    Event,
    Exchange,
    Pass,
    Place,
    Reroll,
    Resign,
    Rolled,
    Starts,
)
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.state import DRAW, MOVE, OVER, ROLL, START, Phase, State
from qwirkle_rules._model.tile import ALL_TILES, Tile, kinds_of, tiles_of
from qwirkle_rules._model.violation import Violation, refusal
from qwirkle_rules._support.arguments import require, wrong_type

_AWAITED = {
    DRAW: "A piece must be drawn first.",
    START: "Who starts must be settled first.",
    ROLL: "A cube must be rolled first.",
    MOVE: "It is a player's turn to move.",
}
_NOT_ALLOWED = {
    "exchange": "You may not exchange now.",
    "exchange_before_opening": "You may not exchange yet: the opening play comes first.",
    "reroll": "You may not re-roll now.",
    "reroll_again": "You may not re-roll again in this turn.",
    "pass": "You may not pass while you have another move.",
    "pass_before_opening": "You may not pass yet: the opening play comes first.",
    "no_such_seat": "This game has no seat {seat}.",
    "resigned_already": "Seat {seat} has resigned already.",
}
_NOT_IN_HAND = {
    "too_many": "That takes more pieces than your {held} could include.",
    "not_held": "You do not hold the {tile}.",
    "no_other": "You do not hold another {tile}.",
    "all_known": "Your pieces are all known, so name the ones to exchange.",
}


def check(state: State, event: Event) -> Violation | None:
    """Return why an event may not happen now, or `None` if it may.

    Where pieces are unknown, only what is provably illegal is refused.

    >>> state = qr.new_game(qr.CUBES, players=2, seed=1).state
    >>> qr.check(state, qr.Reroll([]))
    Violation('empty_move', 'A re-roll needs at least one cube.')
    """
    require(state, State, "state")
    book = rulebook_of(state.variant)
    match event:
        case Place():
            return _wrong_time(state, MOVE) or _check_place(book, state, event)
        case Exchange():
            return _wrong_time(state, MOVE) or _check_exchange(book, state, event)
        case Reroll():
            return _wrong_time(state, MOVE) or _check_reroll(book, state, event)
        case Pass():
            return _wrong_time(state, MOVE) or _check_pass(book, state)
        case Drew():
            return _wrong_time(state, DRAW) or _check_draw(book, state, event)
        case Rolled():
            return _wrong_time(state, ROLL) or _check_roll(book, state, event)
        case Starts():
            return _wrong_time(state, START) or _check_start(book, state, event)
        case Resign():
            return _wrong_time(state, MOVE) or _check_resignation(state, event)
    raise wrong_type("event", "a move or an outcome of chance", event)


def _wrong_time(state: State, wanted: Phase) -> Violation | None:
    if state.phase is OVER:
        return refusal("game_over", "The game is over.")
    if state.phase is not wanted:
        return refusal("wrong_phase", _AWAITED[state.phase], case=state.phase.value)
    return None


def _not_allowed(case: str, **details: int) -> Violation:
    return refusal("move_not_allowed", _NOT_ALLOWED[case], case=case, **details)


def _check_place(book: Rulebook, state: State, place: Place) -> Violation | None:
    if not place.tiles:
        return NOTHING_PLACED
    return (
        _not_held(book, state, [tile for _, tile in place.tiles], pieces=place.tiles)
        or placement_violation(book, state.board, place)
        or _small_opening(book, state, place)
    )


def _small_opening(book: Rulebook, state: State, place: Place) -> Violation | None:
    if state.board:
        return None
    pieces = dict(place.tiles)
    kept = state.hands[state.seat].without(pieces.values())
    revealed = Hand([*kept.tiles, *pieces.values()], unknown=kept.unknown)
    fewest = book.fewest_pieces(state.board, revealed)
    if len(pieces) >= fewest:
        return None
    template = "Your opening play must have at least {fewest} pieces, not {count}."
    return refusal(
        "opening_too_small", template, pieces, pieces.values(), fewest=fewest, count=len(pieces)
    )


def _check_exchange(book: Rulebook, state: State, exchange: Exchange) -> Violation | None:
    count = len(exchange.tiles) + exchange.unknown
    if Exchange not in book.on_offer(state):
        # Where pieces roll, the opening is not what stands in the way of an exchange.
        is_early = not state.board and not book.rolls
        return _not_allowed("exchange_before_opening" if is_early else "exchange")
    if count == 0:
        return refusal("empty_move", "An exchange needs at least one piece.", case="exchange")
    if violation := _not_held(book, state, exchange.tiles, unknown=exchange.unknown):
        return violation
    if count <= state.bag_size:
        return None
    left = "holds only {bag_size}" if state.bag_size else "is empty"
    template = "You cannot exchange {count}: the bag " + left + "."
    return refusal(
        "bag_too_small", template, (), exchange.tiles, count=count, bag_size=state.bag_size
    )


def _check_reroll(book: Rulebook, state: State, reroll: Reroll) -> Violation | None:
    if Reroll not in alternatives(book, state) and not could_be_forced(book, state, reroll):
        return _not_allowed("reroll_again" if state.rerolls else "reroll")
    if not reroll.tiles:
        return refusal("empty_move", "A re-roll needs at least one cube.", case="reroll")
    return _not_held(book, state, reroll.tiles)


def could_be_forced(book: Rulebook, state: State, reroll: Reroll) -> bool:
    """Say whether this could be the roll that a stuck player makes, which unknown cubes hide."""
    hand = state.hands[state.seat]
    return (
        book.rolls
        and hand.unknown > 0
        and len(reroll.tiles) == len(hand)
        and not can_place(book, state.board, hand)
    )


def _check_pass(book: Rulebook, state: State) -> Violation | None:
    if Pass in alternatives(book, state):
        return None
    return _not_allowed("pass" if state.board else "pass_before_opening")


def _check_resignation(state: State, resign: Resign) -> Violation | None:
    if not 0 <= resign.seat < len(state.hands):
        return _not_allowed("no_such_seat", seat=resign.seat)
    if resign.seat in state.resigned:
        return _not_allowed("resigned_already", seat=resign.seat)
    return None


def _not_held(
    book: Rulebook,
    state: State,
    tiles: Sequence[Tile],
    *,
    unknown: int = 0,
    pieces: Sequence[tuple[Cell, Tile]] = (),
) -> Violation | None:
    hand, kinds = state.hands[state.seat], kinds_of(tiles)
    not_known = without(kinds, hand._kinds)
    missing = tiles_of(not_known)
    if len(missing) + unknown > hand.unknown:
        details: dict[str, int | Tile] = {}
        if hand.unknown:
            case, details = "too_many", {"held": len(hand)}
        elif missing:
            case, details = (
                "no_other" if missing[0] in hand.tiles else "not_held",
                {"tile": missing[0]},
            )
        else:
            case = "all_known"
        cells = [cell for cell, tile in pieces if tile in missing]
        return refusal("not_in_hand", _NOT_IN_HAND[case], cells, missing, case=case, **details)
    short = without(not_known.translate(book.piece_of), state._unseen)
    if not short:
        return None
    tile = next(tile for tile in reversed(missing) if book.piece_of[tile.index] == short[0])
    needed = kinds.translate(book.piece_of).count(short[0])
    cells = [cell for cell, laid in pieces if laid == tile]
    return too_few(book, tile, cells, needed, needed - short.count(short[0]))


def _check_draw(book: Rulebook, state: State, drew: Drew) -> Violation | None:
    tile = drew.tile
    if tile is None or book.piece_of[tile.index] in state._unseen:
        return None
    faces = book.faces[tile.index]
    held = [kind for hand in (*state.hands, state.aside) for kind in hand._kinds]
    laid = [piece.index for piece in state.board.values()]
    if not faces or sum(kind in faces for kind in held + laid) == book.rules.copies:
        return none_left(book, tile)
    template = "The bag holds no {tile}."
    return refusal("impossible_outcome", template, (), [tile], case="draw", tile=tile)


def _check_roll(book: Rulebook, state: State, rolled: Rolled) -> Violation | None:
    piece, tile = state.aside._kinds[0], rolled.tile
    if tile.index in book.faces[piece]:
        return None
    template, color = "The {color} cube being rolled has no {tile}.", ALL_TILES[piece].color.value
    return refusal("impossible_outcome", template, (), [tile], case="roll", color=color, tile=tile)


def _check_start(book: Rulebook, state: State, starts: Starts) -> Violation | None:
    if starts.seat in book.starters(state.hands):
        return None
    template = "Seat {seat} cannot start this game."
    return refusal("impossible_outcome", template, case="start", seat=starts.seat)
