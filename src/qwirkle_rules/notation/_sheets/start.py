"""The state above a sheet's first turn: the deal, or a game that is joined in the middle."""

import re

from qwirkle_rules import (
    Drew,
    Hand,
    InvalidPositionError,
    NotationError,
    Phase,
    State,
    Variant,
    apply,
    hand_sizes,
    new_state,
    position,
)
from qwirkle_rules._engine.game.parts import parts_of, state_from
from qwirkle_rules.notation._boards import read_grid
from qwirkle_rules.notation._sheets.contents import Contents
from qwirkle_rules.notation._sheets.lines import Line
from qwirkle_rules.notation._sheets.seating import Seating
from qwirkle_rules.notation._text import folded


def starting_state(found: Contents, variant: Variant, seating: Seating) -> State:
    """Return the state in which the first turn is made."""
    no_moves = ("resigns",) if found.grid else ("resigns", "dash")
    turns = (line for line in found.turns if line.action not in no_moves)
    seat = next((seating.seat_of(line.key) for line in turns if line.key in seating.names), 0)
    missing = _missing(found.settings.get("missing"))
    if found.grid:
        state = _joined(found, variant, seating, seat, missing)
    else:
        state = after_draws(new_state(variant, players=seating.seats, first=seat))
    if missing > state.bag_size:
        raise NotationError(
            f"At most {state.bag_size} pieces can be missing from this game.",
            line=found.settings["missing"].number,
        )
    # Nobody knows which pieces are lost, so they stay among the unseen ones.
    parts = parts_of(state)._replace(bag_size=state.bag_size - missing)
    return state_from(variant, parts) if missing else state


def after_draws(state: State) -> State:
    """Return the state once the pieces that are due have been drawn unseen."""
    while state.phase is Phase.DRAW:
        state = apply(state, Drew(None))
    return state


def _missing(line: Line | None) -> int:
    if line is None:
        return 0
    count = re.fullmatch("([0-9]{1,3})(?: (?:tile|cube|piece)s?)?[.,;]*", folded(line.rest or ""))
    if not count:
        raise NotationError("Say how many pieces are lost, as in 'missing: 1'.", line=line.number)
    return int(count[1])


def _joined(found: Contents, variant: Variant, seating: Seating, seat: int, missing: int) -> State:
    scores = seating.by_seat(found.settings["scores"]) if "scores" in found.settings else None
    try:
        board = read_grid(found.grid, may_list_players=scores is not None)
        left = len(variant.rules.pieces) * variant.rules.copies - missing - len(board)
        hands = [Hand(unknown=size) for size in _hand_sizes(found, variant, left, seating)]
        return position(variant, board=board, hands=hands, scores=scores, seat=seat)
    except InvalidPositionError as error:
        raise NotationError(str(error), line=found.settings["board"].number) from None


def _hand_sizes(found: Contents, variant: Variant, left: int, seating: Seating) -> list[int]:
    """Return how many of the pieces that are `left` each player holds, to see who goes out."""
    full = list(hand_sizes(variant)[: seating.seats])
    held = max(0, min(left, sum(full)))
    line = found.settings.get("hands")
    sizes = seating.by_seat(line) if line else full
    if sum(sizes) != held or not all(
        0 < size <= most for size, most in zip(sizes, full, strict=True)
    ):
        raise NotationError(
            f"The players hold {held} pieces between them, and each 1 to {max(full)}. "
            "Say how many each holds, in a line such as 'hands: Anna 6, Chris 4'.",
            line=(line or found.settings["board"]).number,
        )
    return sizes
