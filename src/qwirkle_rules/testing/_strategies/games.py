"""Strategies for whole games, and for the legal moves of a state."""

from collections.abc import Sequence
from functools import partial

from hypothesis import assume
from hypothesis import strategies as st

from qwirkle_rules import (
    Game,
    Move,
    Phase,
    Place,
    QwirkleError,
    State,
    Variant,
    new_game,
    play,
    undo,
)
from qwirkle_rules import legal_moves as listed_moves
from qwirkle_rules._support.arguments import require
from qwirkle_rules.testing._strategies.arguments import player_counts, sizes, variants_for
from qwirkle_rules.testing._strategies.policies import chosen_move, greedy_move, idle_move
from qwirkle_rules.testing._strategies.printing import noted
from qwirkle_rules.testing._strategies.states import CHOICE, SEED

_MOST_MOVES = 100_000
_MOST_CHOSEN = 300  # Hypothesis allows an example only so many choices.


def games(
    variant: Variant | None = None,
    *,
    players: int | None = None,
    phase: Phase | None = None,
    min_size: int = 0,
    max_size: int | None = None,
) -> st.SearchStrategy[Game]:
    """Generate seeded games, played from the deal for `min_size` to `max_size` moves.

    `phase` is `Phase.MOVE` for games that go on, `Phase.OVER` for finished ones, or `None` for
    both. `variant=None` means both published games.

    >>> from hypothesis import given
    >>> @given(games(min_size=1, max_size=3))
    ... def test_undo_forgets_events(game):
    ...     assert len(qr.undo(game).events) < len(game.events)
    >>> test_undo_forgets_events()
    """
    if phase is not None:
        require(phase, Phase, "phase")
    if phase not in (None, Phase.MOVE, Phase.OVER):
        raise QwirkleError(f"A game rests in Phase.MOVE or Phase.OVER, not in {phase}.")
    allowed = sizes(min_size, max_size, _MOST_MOVES)
    choices = [
        _games(one, player_counts(one, players), allowed, phase) for one in variants_for(variant)
    ]
    return noted(st.one_of(choices))


def legal_moves(state: State) -> st.SearchStrategy[Move]:
    """Generate the legal moves of a state whose mover's hand is known. Empty if there are none.

    Passes and the best placements come up far more often than their share of the list. Moves
    shrink toward the placement of a single piece.

    >>> from hypothesis import find
    >>> state = qr.new_game(qr.CUBES, players=2, seed=1).state
    >>> find(legal_moves(state), lambda move: isinstance(move, qr.Reroll))
    Reroll(...)
    """
    moves = sorted(listed_moves(state), key=_complexity)
    if not moves:
        return st.nothing()
    notable = st.integers(0, 8 * len(moves)).map(partial(chosen_move, state))
    return noted(st.sampled_from(moves) | notable)


def _complexity(move: Move) -> tuple[bool, int]:
    return not isinstance(move, Place), len(move.tiles)


@st.composite
def _games(
    draw: st.DrawFn, variant: Variant, counts: Sequence[int], allowed: range, phase: Phase | None
) -> Game:
    fewest, most = allowed[0], allowed[-1]
    game = new_game(variant, players=draw(st.sampled_from(counts)), seed=draw(SEED))
    finishes = ["play on", "play on", "stall"]
    finish = draw(st.sampled_from(finishes if phase is Phase.OVER else ["stop"] * 6 + finishes))
    longest = min(most, _MOST_CHOSEN)
    floor = min(max(draw(st.sampled_from([0, 0, 10, 30])), fewest), longest)
    made = 0
    for choice in draw(st.lists(CHOICE, min_size=floor, max_size=longest)):
        if game.state.phase is Phase.OVER:
            break
        game, made = play(game, chosen_move(game.state, choice)), made + 1
    while finish != "stop" and game.state.phase is Phase.MOVE and made < most:
        move = idle_move(game.state) if finish == "stall" else None
        game, made = play(game, move or greedy_move(game.state)), made + 1
    if phase is Phase.MOVE and game.state.phase is Phase.OVER:
        game, made = undo(game), made - 1
    assume(phase in (None, game.state.phase) and made in allowed)
    return game
