"""Rules that random play seldom meets, each as a question about a state."""

from contextlib import suppress

from hypothesis import given, settings

import qwirkle_rules as qr
from qwirkle_rules import testing
from tests.helpers import ALL_TILES


def qwirkles(board):
    """Count the lines of six."""
    return sum(
        all((x + dx * step, y + dy * step) in board for step in range(6))
        for x, y in board
        for dx, dy in ((1, 0), (0, 1))
    )


def offers_a_double_qwirkle(state):
    rich = [play.place for play in qr.best_plays(state, limit=3) if play.points >= 24]
    scores = [qr.score(state.board, place) for place in rich]
    return any(sum(line.is_qwirkle for line in score.lines) > 1 for score in scores)


def holes(board):
    """Return the empty cells that lie between two pieces of a row or a column."""
    cells = set(board)
    return {
        (x + dx, y + dy)
        for x, y in cells
        for dx, dy in ((1, 0), (0, 1))
        if (x + dx, y + dy) not in cells and (x + 2 * dx, y + 2 * dy) in cells
    }


def cells_for(board, tiles):
    return {place.tiles[0][0] for tile in tiles for place in qr.placements(board, [tile])}


def offers_to_join_two_runs(state):
    held = state.hands[state.seat].tiles
    return state.phase is qr.Phase.MOVE and bool(holes(state.board) & cells_for(state.board, held))


def has_a_dead_cell(state):
    return bool(holes(state.board) - cells_for(state.board, ALL_TILES))


def width(board):
    return max((x for x, _ in board), default=0) - min((x for x, _ in board), default=1) + 1


def must_roll(state):
    return any(isinstance(move, qr.Reroll) for move in qr.legal_moves(state)[:1])


def may_force_a_roll(state):
    """Say whether the last cube in the air may land so that the engine picks the hand up again."""
    is_last = state.phase is qr.Phase.ROLL and len(state.aside) == 1
    landings = qr.chance_outcomes(state) if is_last else ()
    return any(qr.apply(state, event).phase is qr.Phase.ROLL for event, _ in landings)


def ends(reason):
    return lambda state: getattr(qr.outcome(state), "reason", None) == reason


IN_BOTH = {
    "an empty bag": lambda state: state.bag_size == 0 and state.phase is qr.Phase.MOVE,
    "went out": ends("went_out"),
    "blocked": ends("blocked"),
    "a double Qwirkle on offer": offers_a_double_qwirkle,
    "a play that joins two runs": offers_to_join_two_runs,
    "a dead cell": has_a_dead_cell,
    "a board over 40 wide": lambda state: width(state.board) > 40,
}
# Cubes cannot stall, since whoever could place must.
RARITIES = {
    qr.TILES: IN_BOTH | {"stalled": ends("stalled")},
    qr.CUBES: IN_BOTH
    | {"nothing to do but roll": must_roll, "a roll that may force another": may_force_a_roll},
}


class Enough(BaseException):
    """Stops Hypothesis without a report."""


def never_met(variant):
    """Return the rarities that 1,000 examples do not show."""
    missing = dict(RARITIES[variant])

    @settings(max_examples=1000)
    @given(testing.states(variant))
    def look(state):
        for name in [name for name, ask in missing.items() if ask(state)]:
            del missing[name]
        if not missing:
            raise Enough

    with suppress(Enough):
        look()
    return list(missing)
