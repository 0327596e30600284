"""Whether a state's parts agree with each other, so that the engine can go on from it.

Every state that the engine did not work out itself comes through here: a position, a save, and
whatever `attrs.evolve` makes.
"""

from collections.abc import Callable

from qwirkle_rules._engine.checks.lines import rulebook_for
from qwirkle_rules._engine.checks.playable import could_place
from qwirkle_rules._engine.checks.supply import pieces_left
from qwirkle_rules._engine.endings import (
    is_blocked,
    named_winners,
    nobody_is_left_to_beat,
    nothing_fits,
    went_out,
)
from qwirkle_rules._engine.game.transitions import MutableState
from qwirkle_rules._engine.rulebook import BUILT_IN_ENDINGS, rulebook_of
from qwirkle_rules._engine.seats import checked_players, checked_seat, hand_sizes, sides_left, teams
from qwirkle_rules._model.errors import InvalidPositionError
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.rules import is_a_name
from qwirkle_rules._model.state import DRAW, FRESH_TURN, MOVE, OVER, State, TurnState
from qwirkle_rules._model.tile import kinds_of


def require_possible(state: State) -> None:
    """Raise `InvalidPositionError` unless a game can be in this state."""
    require_sound_parts(state)
    check, _ = _MOMENTS[_moment(state)]
    check(state)


def require_sound_parts(state: State) -> None:
    """Check all but whether the engine would have gone on from a state by itself."""
    book, turn = rulebook_for(state.board, state.variant), state._turn
    _check_seats(state)
    _check_pieces(state)
    _, in_use = _MOMENTS[_moment(state)]
    is_set = {
        "aside": bool(turn.aside),
        "exchange_draws_due": turn.refill_to > 0,
        "rerolls": state.rerolls > 0,
        "own_moves": bool(turn.made),
        "keeps_turn": turn.keeps_turn,
        "turns_since_placement": turn.idle > 0,
        "opener": turn.first is not None,
        "ending": turn.ending is not None,
    }
    for key in is_set:
        _need(key in in_use or not is_set[key], f'"{key}" cannot be set at this point of a game')
    # A resignation can leave the count past what the remaining players are allowed.
    _need(turn.idle < book.rules.stall_rounds * len(state.hands), "the game would have stalled")
    _need(book.rolls or not state.rerolls, f"{book.rules.name} has nothing to re-roll")


def _need(holds: object, otherwise: str) -> None:
    if not holds:
        raise InvalidPositionError(f"The state is impossible: {otherwise}.")


def _check_seats(state: State) -> None:
    book = rulebook_of(state.variant)
    players = checked_players(book, len(state.hands))
    checked_seat(state.seat, players, "seat")
    if len(state.scores) != players:
        raise InvalidPositionError(f"{players} hands need as many scores, not {len(state.scores)}.")
    for hand, full in zip(state.hands, book.hand_sizes, strict=False):
        if len(hand) > full:
            raise InvalidPositionError(f"A hand holds at most {full} pieces, not {len(hand)}.")
    if state._turn.first is not None:
        checked_seat(state._turn.first, players, "opener")
    for seat in state.resigned:
        checked_seat(seat, players, "A resigned seat")
    if state._turn.ending != "resigned":
        _need(not nobody_is_left_to_beat(state), "too few are left for the game to go on")
        _need(state.seat not in state.resigned, "a player who has resigned takes no turn")


def _check_pieces(state: State) -> None:
    hands = (*state.hands, state.aside)
    shown = kinds_of(state.board.values()) + b"".join(hand._kinds for hand in hands)
    pieces_left(rulebook_of(state.variant), shown + state._unseen)
    unknown = sum(hand.unknown for hand in hands)
    spare = len(state._unseen) - unknown
    _need(spare >= 0, f"only {len(state._unseen)} pieces are left for {unknown} unknown ones")
    # Beside unknown pieces, nothing says which ones are lost or were left out of the game.
    undecided = unknown and 0 <= state.bag_size < spare
    _need(spare == state.bag_size or undecided, f"{spare} pieces are left for the bag")
    _need(state.bag_size or state.phase is not DRAW, "there is nothing to draw")


def _moment(state: State) -> str:
    if state.phase is not DRAW:
        return state.phase.value
    if state._turn.refill_to:
        return "exchange"
    return "refill" if state.board else "deal"


def _check_deal(state: State) -> None:
    _check_unplayed(state)
    room, waiting = _room_in_hands(state), state.hands[state.seat + 1 :]
    in_order = not any(room[: state.seat]) and room[state.seat] and not any(waiting)
    _need(in_order, "the deal fills one hand after another")


def _check_start(state: State) -> None:
    _check_unplayed(state)
    dealt = state.seat == 0 and not any(_room_in_hands(state))
    _need(dealt, "the opener is settled at seat 0, when all hands are full")


def _room_in_hands(state: State) -> list[int]:
    sizes = hand_sizes(state.variant)
    return [sizes[seat] - len(hand) for seat, hand in enumerate(state.hands)]


def _check_unplayed(state: State) -> None:
    pieces = state.bag_size + sum(map(len, state.hands))
    untouched = pieces == len(rulebook_of(state.variant).supply) and not any(state.scores)
    _need(untouched, "a game begins with all its pieces, an empty board and no points")
    _need(not state.resigned, "nobody resigns before a move is due")


def _check_refill(state: State) -> None:
    _need(MutableState(state).draws_owed(), "a full hand cannot draw")
    has_extra_turns = rulebook_of(state.variant).has_extra_turns
    _need(has_extra_turns or not state._turn.keeps_turn, "a placement ends the turn")
    _check_going_on(state)


def _check_exchange(state: State) -> None:
    size = state._turn.refill_to
    due = size - len(state.hands[state.seat])
    fits = 0 < due <= len(state.aside) <= size <= hand_sizes(state.variant)[state.seat]
    _need(fits and due <= state.bag_size, "an exchange draws as many pieces as it sets aside")
    _check_going_on(state)


def _check_going_on(state: State) -> None:
    _need(not nothing_fits(state), "nothing can be placed, so the game would be over")


def _check_roll(state: State) -> None:
    rules, aside = state.variant.rules, state.aside
    _need(rules.rolls and aside and not aside.unknown, "a roll needs known cubes aside")
    first_faces = {piece[0] for piece in rules.pieces}
    _need(first_faces.issuperset(aside.tiles), "a cube being rolled is written as its first face")
    full = hand_sizes(state.variant)[state.seat]
    _need(len(state.hands[state.seat]) + len(aside) <= full, f"a hand holds at most {full}")


def _check_move(state: State) -> None:
    _need(not is_blocked(state), "nothing can be placed, so the game would be over")
    mutable = MutableState(state)
    mutable.await_move()
    _need(mutable.phase is MOVE, "the player has no move, so their cubes would be rolled")


def _check_ending(state: State) -> None:
    ending, mutable = state._turn.ending, MutableState(state)
    _need(ending, "a game that is over needs an ending")
    if ending == "went_out":
        gone = state.board and went_out(state)
        _need(gone, "going out leaves the bag and the player's hand empty")
    elif ending == "blocked":
        mutable.phase, mutable.turn = MOVE, FRESH_TURN
        # Whatever was on offer, since saves of version 2 hold games that ended regardless.
        at_the_end, book = mutable.freeze(), mutable.book
        is_stuck = book.rules.open_hands and state.board and mutable.is_stuck()
        blocked = nothing_fits(at_the_end) or (is_stuck and book.is_blocked(at_the_end))
        blocked = blocked or _may_be_blocked(at_the_end)
        _need(blocked, "the game is not blocked while a piece can be placed")
    elif ending == "resigned":
        _need(nobody_is_left_to_beat(state), "the game goes on while two sides are left")
        _need(sides_left(state) or len(teams(state)) == 1, "the last side left cannot resign")
    elif ending not in BUILT_IN_ENDINGS:
        is_known = mutable.book.has_goal and is_a_name(str(ending))
        _need(is_known, f"{mutable.book.rules.name} has no ending {ending!r:.40}")
    mutable.phase, mutable.turn = OVER, TurnState(ending=ending)
    are_named = state._turn.winners == named_winners(mutable.freeze())
    _need(are_named, "the variant would name other winners")


def _may_be_blocked(state: State) -> bool:
    """Say whether the unknown pieces could all be ones that do not fit."""
    book = rulebook_of(state.variant)
    hands = [hand for seat, hand in enumerate(state.hands) if seat not in state.resigned]
    known, unknown = [tile for hand in hands for tile in hand.tiles], sum(h.unknown for h in hands)
    if not (unknown and state.board):
        return False
    if not book.rules.open_hands:
        return not could_place(state, Hand(known, unknown=unknown + state.bag_size))
    return "is_blocked" in book.changed or not could_place(state, Hand(known, unknown=unknown))


_MID_MOVE = {"aside", "rerolls", "own_moves", "keeps_turn", "turns_since_placement"}

# For each moment of a game: its check, and the optional parts of a state that it may use.
_MOMENTS: dict[str, tuple[Callable[[State], None], set[str]]] = {
    "deal": (_check_deal, {"opener"}),
    "start": (_check_start, set()),
    "move": (_check_move, {"rerolls", "own_moves", "turns_since_placement"}),
    "roll": (_check_roll, _MID_MOVE),
    "exchange": (_check_exchange, {"exchange_draws_due", *_MID_MOVE}),
    "refill": (_check_refill, {"keeps_turn"}),
    "over": (_check_ending, {"ending"}),
}

State._require_possible = require_possible
