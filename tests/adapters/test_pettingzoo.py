import copy
import pickle
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, TWO_SETS, BoundedTable, FirstTo100
from qwirkle_rules import bots, render
from qwirkle_rules.adapters import COMMIT, PASS, BotPolicy
from qwirkle_rules.adapters.pettingzoo import env
from tests.adapters.cases import (
    another_deal,
    drafts,
    nearly_laid,
    staircase,
    tall_staircase,
    tiles_with,
    zigzag,
)
from tests.helpers import greedy_game, place, state_of


def started(state, actions=(), **options):
    table = env(variant=state.variant, players=len(state.hands), **options)
    table.reset(seed=0, options={"state": state})
    for action in actions:
        table.step(action)
    return table


def totals(table, policy):
    earned = dict.fromkeys(table.agents, 0)
    for agent in table.agent_iter():
        _, reward, terminated, _, _ = table.last(observe=False)
        earned[agent] += reward
        table.step(None if terminated else policy(table.draft))
    return list(earned.values())


def seen_by(table, agent):
    arrays = {name: array.tobytes() for name, array in table.observe(agent).items()}
    picture = table.render() if agent == table.agent_selection else None
    return arrays, table.infos, table.rewards, table.terminations, picture


@pytest.mark.once
# PettingZoo gives this advice to every masked environment but those on its own list.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy", "ignore:Observation space for")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(
    ("variant", "players", "reward"),
    [
        *((variant, players, "win") for variant in (qr.TILES, qr.CUBES) for players in (2, 3, 4)),
        (CHILDREN, 2, "points"),
        (BoundedTable(reach=3), 3, "points"),
    ],
)
def test_conformance(variant, players, reward):
    make = partial(env, variant=variant, players=players, reward=reward)
    table = make()
    for seat, agent in enumerate(table.possible_agents):
        table.action_space(agent).seed(seat)
    api_test(table, num_cycles=1000)
    seed_test(make, num_cycles=30)


def test_rendering(capsys):
    render_test(env, custom_tests={"svg": lambda picture: picture.startswith("<svg")})
    assert "in the bag" in capsys.readouterr().out
    state = state_of("R1", "R2 B5", "G1")
    assert started(state, render_mode="ansi").render() == render.text(
        qr.view(state, 0), color=False
    )
    assert "R2?" in started(state, [39], render_mode="ansi").render()
    assert started(state, [3], render_mode="ansi").render().endswith("Setting aside R2.")
    with pytest.warns(UserWarning, match="render_mode"):
        assert started(state).render() is None


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES], ids=["tiles", "cubes"])
def test_a_seed_gives_the_engines_own_game_and_points_add_up(variant, players):
    table = env(variant=variant, players=players, reward="points")
    table.reset(seed=3)
    earned = totals(table, BotPolicy(bots.greedy))
    assert table.game == greedy_game(variant, players, seed=3)
    assert earned == list(table.game.state.scores)


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([0, 0], [1, -1]),
        ([0, 9], [-1, 1]),
        ([0, 8], [0, 0]),
        ([0, 9, 0], [-0.5, 1, -0.5]),
        ([0, 8, 0], [0.25, 0.25, -0.5]),
    ],
)
def test_the_winners_share_the_pot(scores, expected):
    hands = ["R2", "G1", "B1"][: len(scores)]
    table = started(state_of("R1", *hands, bag="", scores=scores))
    assert totals(table, BotPolicy(bots.greedy)) == expected


def test_resets_after_a_seed_differ_from_each_other_and_repeat():
    def deals(seed):
        table, games = env(), []
        for given in (seed, None, None):
            table.reset(seed=given)
            games.append(table.game)
        return games

    assert deals(1) == deals(np.int64(1))
    assert len({*deals(1), *deals(-1), *deals(None), *deals(None)}) == 12


@pytest.mark.parametrize("action", [COMMIT, 40, 7886, -1, None, 1.0])
def test_an_illegal_action_changes_nothing(action):
    table = started(state_of("R1", "R2 B5", "G1 Y2"), [PASS], render_mode="ansi")
    before = table.game, table.draft, seen_by(table, "player_0"), table.last(False)
    with pytest.raises(qr.IllegalMoveError if isinstance(action, int) else TypeError):
        table.step(action)
    now = table.game, table.draft, seen_by(table, "player_0"), table.last(False)
    assert now == before


def test_only_the_mover_has_a_mask():
    table = started(state_of("R1", "R2", "G1"))
    assert np.flatnonzero(table.observe("player_0")["action_mask"]).tolist() == [
        *table.draft.legal_actions
    ]
    assert not table.observe("player_1")["action_mask"].any()


def test_an_observation_is_the_callers_to_change():
    table = started(state_of("R1", "R2", "G1"))
    before = seen_by(table, "player_1")[0]
    for array in table.observe("player_1").values():
        array += 1
    assert seen_by(table, "player_1")[0] == before


def test_an_environment_has_its_name_and_must_be_reset_first():
    assert str(env()) == "qwirkle_v0"
    with pytest.raises(AttributeError, match="before reset"):
        env().last()


def test_all_that_an_agent_gets_is_the_same_for_every_hidden_deal():
    moments = [d for d in drafts(qr.TILES, 3, seed=2) if d.state.phase is qr.Phase.MOVE][::13]
    assert any(draft.aside for draft in moments)
    told_apart = 0
    for seed, draft in enumerate(moments):
        table = started(draft.state, draft.actions, render_mode="ansi")
        for seat, agent in enumerate(table.agents):
            other = another_deal(draft, seat, seed)
            twin = started(other.state, other.actions, render_mode="ansi")
            assert seen_by(table, agent) == seen_by(twin, agent)
            told_apart += not np.array_equal(table.state(), twin.state())
    assert told_apart > len(moments), "the global state shows every hand, so it should differ"


@pytest.mark.parametrize(
    "state",
    [
        nearly_laid(staircase(), shift=(10**12, 0)),
        nearly_laid(tall_staircase()),
        nearly_laid(zigzag()),
        nearly_laid(staircase(36), variant=TWO_SETS),
    ],
)
def test_the_largest_boards_stay_inside_the_spaces(state):
    table, policy = started(state), BotPolicy(bots.greedy)
    for agent in table.agent_iter():
        assert table.observation_space(agent).contains(table.observe(agent))
        assert table.state_space.contains(table.state())
        table.step(None if table.terminations[agent] else policy(table.draft))
    assert len(table.game.state.board) > len(state.board)


def test_an_environment_can_be_copied_in_mid_move():
    table = started(state_of("R1", "R2 B5", "G1"), [3])
    twins = copy.deepcopy(table), pickle.loads(pickle.dumps(table))
    for each in (table, *twins):
        each.step(COMMIT)
    assert [twin.game for twin in twins] == [table.game] * 2


def test_one_player_plays_for_points():
    alone = tiles_with(min_players=1)
    with pytest.raises(qr.QwirkleError, match="reward='points'"):
        env(variant=alone, players=1)
    table = env(variant=alone, players=1, reward="points")
    table.reset(seed=1)
    assert totals(table, BotPolicy(bots.greedy)) == list(table.game.state.scores)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: env(players=5), qr.QwirkleError, "2 to 4 players"),
        (lambda: env(variant="cubes"), TypeError, "variant must be"),
        (lambda: env(reward="score"), qr.QwirkleError, "'win', 'points', not 'score'"),
        (lambda: env(render_mode="rgb_array"), qr.QwirkleError, "render_mode must be one of"),
        (lambda: started(state_of("R1", "R2", "G1")).observe(0), qr.QwirkleError, "'player_0'"),
        (lambda: env().reset(options={"state": 1}), TypeError, "must be a State"),
        (lambda: started(state_of("R1", "R2", "?")), qr.HiddenInformationError, "unknown"),
        (lambda: started(state_of("R1", "B2", "G3", bag="")), qr.QwirkleError, "is over"),
        (
            lambda: env().reset(options={"state": qr.new_state(qr.CUBES, players=2)}),
            qr.QwirkleError,
            "tiles/1.*cubes/1",
        ),
    ],
)
def test_bad_arguments_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_game_that_the_draws_of_a_reset_end_is_paid():
    state = state_of("R1", "R2 B5", "G3", variant=FirstTo100(), scores=[99, 0])
    table = env(variant=state.variant)
    table.reset(seed=1, options={"state": qr.apply(state, place("R2@1,0"))})
    assert table.rewards == {"player_0": 1, "player_1": -1}
    assert table.last()[1:3] == (table.rewards[table.agent_selection], True)
