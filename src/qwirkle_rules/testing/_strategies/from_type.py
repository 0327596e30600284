"""The strategy behind `st.from_type` for each value type."""

from collections.abc import Callable
from typing import Any

import attrs
from hypothesis import strategies as st

from qwirkle_rules import (
    CUBES,
    TILES,
    Board,
    Drew,
    Exchange,
    Game,
    Hand,
    Line,
    LineScore,
    Mat,
    Outcome,
    Pass,
    Phase,
    Place,
    Playout,
    Playouts,
    Reroll,
    Resign,
    Rolled,
    Rules,
    Score,
    ScoredPlay,
    Starts,
    State,
    Step,
    Tile,
    Variant,
    Violation,
    best_plays,
    check,
    history,
    lines,
    outcome,
    playout,
    playouts,
    score,
)
from qwirkle_rules.testing._strategies.arguments import game_with
from qwirkle_rules.testing._strategies.boards import boards, hands, tiles
from qwirkle_rules.testing._strategies.games import games
from qwirkle_rules.testing._strategies.illegal import illegal_moves
from qwirkle_rules.testing._strategies.states import CHOICE, SEED, states
from qwirkle_rules.variants import Alternative


@st.composite
def _plays(draw: st.DrawFn) -> tuple[Board, ScoredPlay]:
    state = draw(states(phase=Phase.MOVE, max_size=20).filter(best_plays))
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


@st.composite
def _mats(draw: st.DrawFn) -> Mat:
    width, height = draw(st.integers(1, 20)), draw(st.integers(1, 20))
    cells = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    premiums = draw(st.dictionaries(cells, st.integers(1, 10)))
    return Mat(width=width, height=height, premiums=premiums, start=draw(st.none() | cells))


def _some_tiles() -> st.SearchStrategy[tuple[Tile, ...]]:
    return hands(min_size=1).map(lambda hand: hand.tiles)


STRATEGIES: dict[type, Callable[[], st.SearchStrategy[Any]]] = {
    Alternative: lambda: st.one_of([STRATEGIES[kind]() for kind in (Pass, Exchange, Reroll)]),
    Board: boards,
    Drew: lambda: st.builds(Drew, st.none() | tiles()),
    Exchange: lambda: _some_tiles().map(Exchange),
    Game: games,
    Hand: hands,
    Line: lambda: boards(min_size=2).map(lines).flatmap(st.sampled_from),
    Mat: _mats,
    Resign: lambda: st.integers(0, 3).map(Resign),
    Step: lambda: games(min_size=1).map(history).flatmap(st.sampled_from),
    LineScore: lambda: _scores().flatmap(lambda found: st.sampled_from(found.lines)),
    Outcome: lambda: states(phase=Phase.OVER).map(outcome),
    Place: lambda: _plays().map(lambda found: found[1].place),
    Playout: lambda: st.builds(playout, states(), seed=SEED),
    Pass: lambda: st.just(Pass()),
    Playouts: lambda: st.builds(playouts, states(), st.integers(1, 3), seed=SEED),
    Reroll: lambda: _some_tiles().map(Reroll),
    Rolled: lambda: tiles().map(Rolled),
    Rules: _rules,
    Score: _scores,
    ScoredPlay: lambda: _plays().map(lambda found: found[1]),
    Starts: lambda: st.integers(0, 3).map(Starts),
    State: states,
    Tile: tiles,
    Variant: lambda: st.sampled_from([TILES, CUBES]) | _rules().map(game_with),
    Violation: lambda: states(max_size=20).flatmap(_violations),
}
