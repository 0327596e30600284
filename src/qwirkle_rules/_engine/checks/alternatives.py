"""Which moves besides placing are legal.

A variant offers kinds of move, and each kind has its own rule. The engine adds two of its own: a
move's effect must be possible, and a player is never left without a move.
"""

from collections.abc import Sequence
from typing import cast

from qwirkle_rules._engine.checks.playable import can_place, could_place
from qwirkle_rules._engine.checks.supply import not_held
from qwirkle_rules._engine.rulebook import Rulebook, asks_itself
from qwirkle_rules._model.alternative import Alternative, Effect, is_built_in, not_allowed
from qwirkle_rules._model.errors import InvalidRulesError
from qwirkle_rules._model.events import Pass
from qwirkle_rules._model.hand import EMPTY_HAND, Hand
from qwirkle_rules._model.state import State
from qwirkle_rules._model.violation import Violation, refusal
from qwirkle_rules._support.arguments import instances, require

_JUST_PASS = (Pass(),)


def legal_alternatives(
    book: Rulebook, state: State
) -> dict[type[Alternative], Sequence[Alternative]]:
    """Return the legal moves of a known hand, by kind, in the order in which they are listed."""
    legal = offered_moves(book, state)
    return {Pass: _JUST_PASS} if not legal and _may_have_to_pass(book, state) else legal


def offered_moves(book: Rulebook, state: State) -> dict[type[Alternative], Sequence[Alternative]]:
    """Return the same without the pass that is left to a player who has no move."""
    legal: dict[type[Alternative], Sequence[Alternative]] = {}
    for kind in book.on_offer(state):
        if moves := _JUST_PASS if kind is Pass else _options(book, state, kind):
            legal[kind] = moves
    return legal


def alternative_violation(book: Rulebook, state: State, move: Alternative) -> Violation | None:
    """Return the first fault of a move that places nothing."""
    kind, is_hidden = type(move), state.hands[state.seat].unknown > 0
    if kind not in book.on_offer(state):
        # A view may be offered moves that the true hand is not, so those do not rule out a pass.
        if kind is Pass and (is_hidden or not offered_moves(book, state)):
            return None if _may_have_to_pass(book, state) else move.not_on_offer(state)
        if (violation := move.not_on_offer(state)) or not is_hidden:
            return violation or not_allowed(move)
    if violation := _fault(book, state, move):
        return violation
    if is_built_in(kind) or is_hidden or move in _options(book, state, kind):
        return None
    return not_allowed(move)


def forced_roll(book: Rulebook, state: State) -> Hand:
    """Return the pieces that a player with no move must roll. A roll that cannot help is none."""
    pieces = book.forced_roll(state)
    return pieces if pieces and could_place(state, pieces) else EMPTY_HAND


def effect_of(state: State, move: Alternative) -> Effect:
    """Return what a move does."""
    effect = move.effect(state)
    require(effect, Effect, f"The effect of a {type(move).__name__}")
    return effect


def _options(book: Rulebook, state: State, kind: type[Alternative]) -> Sequence[Alternative]:
    if is_built_in(kind):
        return cast("Sequence[Alternative]", kind.options(state))
    try:
        listed = instances(kind.options(state), f"the options of {kind.__name__}", kind)
        return [move for move in dict.fromkeys(listed) if not _fault(book, state, move)]
    except RecursionError:
        raise asks_itself(f"A method of {kind.__name__}") from None


def _fault(book: Rulebook, state: State, move: Alternative) -> Violation | None:
    violation = move.check(state)
    require(violation, Violation | None, f"The answer of {type(move).__name__}.check")
    return (
        violation
        or not_held(book, state, move.tiles, unknown=move.unknown)
        or _impossible(book, state, effect_of(state, move))
    )


def _impossible(book: Rulebook, state: State, effect: Effect) -> Violation | None:
    if effect.roll and not book.rolls:
        raise InvalidRulesError(f"{book.rules.name} has no pieces that roll.")
    pieces, count = effect.trade or effect.roll, len(effect.trade)
    violation = not_held(book, state, pieces.tiles, unknown=pieces.unknown)
    if violation or count <= state.bag_size:
        return violation
    left = "holds only {bag_size}" if state.bag_size else "is empty"
    template = "You cannot exchange {count}: the bag " + left + "."
    return refusal(
        "bag_too_small", template, (), pieces.tiles, count=count, bag_size=state.bag_size
    )


def _may_have_to_pass(book: Rulebook, state: State) -> bool:
    """Say whether the mover's pieces may have no placement as they lie, and no roll is forced."""
    hand = state.hands[state.seat]
    # An unknown cube may lie on any face.
    can_move = can_place(book, state.board, hand) if book.rolls else could_place(state, hand)
    return not can_move and not forced_roll(book, state)
