"""Whether an event may happen in a state. Faults are looked for in the order of their reasons."""

from qwirkle_rules._engine.checks.alternatives import alternative_violation
from qwirkle_rules._engine.checks.lines import NOTHING_PLACED, placement_violation
from qwirkle_rules._engine.checks.supply import none_left, not_held
from qwirkle_rules._engine.rulebook import Rulebook, rulebook_of
from qwirkle_rules._model.alternative import Alternative
from qwirkle_rules._model.events import Drew, Event, Place, Resign, Rolled, Starts
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.state import DRAW, MOVE, OVER, ROLL, START, Phase, State
from qwirkle_rules._model.tile import ALL_TILES
from qwirkle_rules._model.violation import Violation, refusal
from qwirkle_rules._support.arguments import require, wrong_type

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
    >>> qr.check(state, qr.Reroll([]))
    Violation('empty_move', 'A re-roll needs at least one cube.')
    """
    require(state, State, "state")
    book = rulebook_of(state.variant)
    match event:
        case Place():
            return _wrong_time(state, MOVE) or _check_place(book, state, event)
        case Alternative():
            return _wrong_time(state, MOVE) or alternative_violation(book, state, event)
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


def _check_place(book: Rulebook, state: State, place: Place) -> Violation | None:
    if not place.tiles:
        return NOTHING_PLACED
    return (
        not_held(book, state, [tile for _, tile in place.tiles], pieces=place.tiles)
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


def _check_resignation(state: State, resign: Resign) -> Violation | None:
    if not 0 <= resign.seat < len(state.hands):
        template, case = "This game has no seat {seat}.", "no_such_seat"
    elif resign.seat in state.resigned:
        template, case = "Seat {seat} has resigned already.", "resigned_already"
    else:
        return None
    return refusal("move_not_allowed", template, case=case, seat=resign.seat)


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
