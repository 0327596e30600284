"""Whether a state that came from a file is one that the engine can go on from.

`position` checks only the start of a turn, and a save may stop at any moment of one.
"""

from collections.abc import Callable

import attrs

from qwirkle_rules._engine.positions import checked_players, checked_seat
from qwirkle_rules._engine.table import Table
from qwirkle_rules._model.errors import InvalidPositionError
from qwirkle_rules._model.state import Phase, State


def require_consistent(state: State) -> None:
    """Raise `InvalidPositionError` unless the parts of a state agree with each other."""
    _check_seats(state)
    _check_bag(state)
    check, in_use = _MOMENTS[_moment(state)]
    turn = state._turn
    is_set = {
        "aside": bool(turn.aside),
        "exchange_draws_due": turn.refill_to > 0,
        "rerolls": turn.rerolls > 0,
        "turns_since_placement": turn.idle > 0,
        "opener": turn.first is not None,
        "ending": turn.ending is not None,
    }
    for key in is_set:
        _need(key in in_use or not is_set[key], f'"{key}" cannot be set at this point of a game')
    rules = state.variant.rules
    _need(turn.idle < rules.stall_rounds * len(state.hands), "the game would have stalled by now")
    _need(rules._rolls or not turn.rerolls, f"{rules.name} has nothing to re-roll")
    check(state)


def _need(holds: object, otherwise: str) -> None:
    if not holds:
        raise InvalidPositionError(f"The saved state is impossible: {otherwise}.")


def _check_seats(state: State) -> None:
    rules = state.variant.rules
    players = checked_players(rules, len(state.hands))
    _need(len(state.scores) == players, "there must be one score for each hand")
    _need(max(map(len, state.hands)) <= rules.hand_size, f"a hand holds at most {rules.hand_size}")
    if state._turn.first is not None:
        checked_seat(state._turn.first, players, "opener")


def _check_bag(state: State) -> None:
    unknown = sum(hand.unknown for hand in (*state.hands, state.aside))
    spare = len(state.unseen) - unknown
    _need(spare >= 0, f"only {len(state.unseen)} pieces are left for {unknown} unknown ones")
    # Beside unknown pieces, `position(bag=[])` cannot say which ones it left out of the game.
    undecided = unknown and not state.bag_size
    _need(spare == state.bag_size or undecided, f"{spare} pieces are left for the bag")
    _need(state.bag_size or state.phase is not Phase.DRAW, "there is nothing to draw")


def _moment(state: State) -> str:
    if state.phase is not Phase.DRAW:
        return state.phase.name.lower()
    if state._turn.refill_to:
        return "exchange"
    return "refill" if state.board else "deal"


def _check_deal(state: State) -> None:
    _check_unplayed(state)
    full = state.variant.rules.hand_size
    sizes = [len(hand) for hand in state.hands]
    dealt, drawing, waiting = sizes[: state.seat], sizes[state.seat], sizes[state.seat + 1 :]
    in_order = all(size == full for size in dealt) and drawing < full and not any(waiting)
    _need(in_order, "the deal fills one hand after another")


def _check_start(state: State) -> None:
    _check_unplayed(state)
    full = state.variant.rules.hand_size
    dealt = state.seat == 0 and all(len(hand) == full for hand in state.hands)
    _need(dealt, "the opener is settled at seat 0, when all hands are full")


def _check_unplayed(state: State) -> None:
    rules = state.variant.rules
    complete = state.bag_size + sum(map(len, state.hands)) == len(rules.pieces) * rules.copies
    untouched = complete and not state.board and not any(state.scores)
    _need(untouched, "a game begins with all its pieces, an empty board and no points")


def _check_refill(state: State) -> None:
    _need(Table(state).draws_owed(), "a full hand cannot draw")
    _check_going_on(state)


def _check_exchange(state: State) -> None:
    size = state._turn.refill_to
    due = size - len(state.hands[state.seat])
    fits = due <= len(state.aside) <= size <= state.variant.rules.hand_size
    _need(fits and due <= state.bag_size, "an exchange draws as many pieces as it sets aside")
    _check_going_on(state)


def _check_going_on(state: State) -> None:
    table = Table(state)
    table.conceal(state.aside._kinds)
    _need(table.anything_fits(), "nothing can be placed, so the game would be over")


def _check_roll(state: State) -> None:
    rules, aside = state.variant.rules, state.aside
    _need(rules._rolls and aside and not aside.unknown, "a roll needs known cubes aside")
    first_faces = {piece[0] for piece in rules.pieces}
    _need(first_faces.issuperset(aside.tiles), "a cube being rolled is written as its first face")
    held = len(state.hands[state.seat]) + len(aside)
    _need(held <= rules.hand_size, f"a hand holds at most {rules.hand_size}")


def _check_move(state: State) -> None:
    table = Table(state)
    table.begin()
    _need(table.phase is not Phase.OVER, "nothing can be placed, so the game would be over")
    _need(table.phase is Phase.MOVE, "the player has no move, so their cubes would be rolled")


def _check_ending(state: State) -> None:
    ending = state._turn.ending
    _need(ending, "a game that is over needs an ending")
    if ending == "went_out":
        gone = state.board and not state.bag_size and not state.hands[state.seat]
        _need(gone, "going out leaves the bag and the player's hand empty")
    elif ending == "blocked":
        table = Table(attrs.evolve(state, phase=Phase.MOVE))
        table.begin()
        _need(table.phase is Phase.OVER, "the game is not blocked while a piece can be placed")


# For each moment of a game: its check, and the optional parts of a state that it may use.
_MOMENTS: dict[str, tuple[Callable[[State], None], set[str]]] = {
    "deal": (_check_deal, {"opener"}),
    "start": (_check_start, set()),
    "move": (_check_move, {"rerolls", "turns_since_placement"}),
    "roll": (_check_roll, {"aside", "rerolls", "turns_since_placement"}),
    "exchange": (_check_exchange, {"aside", "exchange_draws_due", "turns_since_placement"}),
    "refill": (_check_refill, set()),
    "over": (_check_ending, {"ending"}),
}
