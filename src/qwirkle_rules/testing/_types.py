"""The strategy behind `st.from_type` for each value type."""

from collections.abc import Callable
from typing import Any

import attrs
from hypothesis import strategies as st

from qwirkle_rules._engine.checking import check
from qwirkle_rules._engine.game import Game
from qwirkle_rules._engine.moves import best_plays
from qwirkle_rules._engine.placing import score
from qwirkle_rules._engine.playouts import Playout, playout
from qwirkle_rules._engine.turns import outcome
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.events import Drew, Exchange, Place, Reroll, Rolled, Starts
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.results import LineScore, Outcome, Score, ScoredPlay
from qwirkle_rules._model.rules import Rules
from qwirkle_rules._model.state import MOVE, OVER, State
from qwirkle_rules._model.tile import Tile
from qwirkle_rules._model.violation import Violation
from qwirkle_rules.testing._boards import boards, hands, tiles
from qwirkle_rules.testing._games import games
from qwirkle_rules.testing._illegal import illegal_moves
from qwirkle_rules.testing._states import CHOICE, SEED, states
from qwirkle_rules.variants import CUBES, TILES


@st.composite
def _plays(draw: st.DrawFn) -> tuple[Board, ScoredPlay]:
    state = draw(states(phase=MOVE, max_size=20).filter(best_plays))
    plays = best_plays(state)
    return state.board, plays[draw(CHOICE) % len(plays)]


def _scores() -> st.SearchStrategy[Score]:
    return _plays().map(lambda found: score(found[0], found[1].place))


def _violations(state: State) -> st.SearchStrategy[Violation | None]:
    return illegal_moves(state).map(lambda event: check(state, event))


def _rules() -> st.SearchStrategy[Rules]:
    return st.builds(
        attrs.evolve,
        st.sampled_from([TILES.rules, CUBES.rules]),
        name=st.just("generated/1"),
        hand_size=st.integers(1, 8),
        qwirkle_bonus=st.integers(0, 12),
        finishing_bonus=st.integers(0, 12),
        stall_rounds=st.integers(1, 10),
    )


def _some_tiles() -> st.SearchStrategy[tuple[Tile, ...]]:
    return hands(min_size=1).map(lambda hand: hand.tiles)


STRATEGIES: dict[type, Callable[[], st.SearchStrategy[Any]]] = {
    Board: boards,
    Drew: lambda: st.builds(Drew, st.none() | tiles()),
    Exchange: lambda: _some_tiles().map(Exchange),
    Game: games,
    Hand: hands,
    LineScore: lambda: _scores().flatmap(lambda found: st.sampled_from(found.lines)),
    Outcome: lambda: states(phase=OVER).map(outcome),
    Place: lambda: _plays().map(lambda found: found[1].place),
    Playout: lambda: st.builds(playout, states(), seed=SEED),
    Reroll: lambda: _some_tiles().map(Reroll),
    Rolled: lambda: tiles().map(Rolled),
    Rules: _rules,
    Score: _scores,
    ScoredPlay: lambda: _plays().map(lambda found: found[1]),
    Starts: lambda: st.integers(0, 3).map(Starts),
    State: states,
    Tile: tiles,
    Violation: lambda: states(max_size=20).flatmap(_violations),
}
