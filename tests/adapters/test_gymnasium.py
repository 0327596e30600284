"""The Gymnasium environment, under Gymnasium's own checks."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, PREMIUM_MAT, ChildsSeat, Diagonals
from qwirkle_rules import adapters, bots
from qwirkle_rules.adapters._frames import frame
from qwirkle_rules.variants import Tiles
from tests.adapters.cases import (
    WITH_THE_USUAL_MOVES,
    nearly_laid,
    staircase,
    tall_staircase,
    tiles_with,
)
from tests.core.test_hooks import with_hooks
from tests.helpers import state_of

make = adapters.gymnasium.env


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["Qwirkle-v0", "QwirkleCubes-v0"])
def test_a_registered_environment_passes_check_env(name):
    env = gymnasium.make(name, choices=4).unwrapped
    check_env(env)
    assert name in env.spec.to_json()
    assert env.game.state.variant.rules.rolls == ("Cubes" in name)


@pytest.mark.parametrize(("variant", "players"), [(qr.TILES, 2), (qr.CUBES, 3)])
def test_rows_are_afterstates_and_rewards_add_up_to_the_margin(variant, players):
    env = make(variant=variant, players=players, choices=3)
    (observation, _), total, is_over = env.reset(seed=1), 0, False
    while not is_over:
        rows = adapters.afterstates(qr.view(env.game.state, env.seat), limit=3)
        count, steps = len(rows.moves), len(qr.history(env.game))
        assert observation in env.observation_space
        assert np.array_equal(observation["features"][:count], rows.features)
        assert observation["action_mask"].sum() == count
        observation, reward, is_over, _, _ = env.step(np.int64(min(1, count - 1)))
        assert qr.history(env.game)[steps].move == rows.moves[min(1, count - 1)]
        total += reward
    scores = list(env.game.state.scores)
    assert total == pytest.approx(scores.pop(env.seat) - np.mean(scores))
    assert not observation["action_mask"].any()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


@pytest.mark.parametrize("mode", ["sync", pytest.param("async", marks=pytest.mark.once)])
def test_it_runs_in_vector_environments(mode):
    name = "qwirkle_rules.adapters.gymnasium:Qwirkle-v0"
    options = {"context": "spawn"} if mode == "async" else {}
    envs = gymnasium.make_vec(name, 2, mode, options, variant=CHILDREN, choices=2)
    observations, _ = envs.reset(seed=1)
    ended = sum(envs.step([0, 0])[2].sum() for _ in range(15))
    envs.close()
    assert observations["features"].shape == (2, 2, len(adapters.FEATURES))
    assert ended >= 2


def test_a_masked_row_stands_for_the_first_and_a_missing_one_is_refused():
    env = make(choices=500, render_mode="ansi")
    env.reset(seed=1)
    first, steps = env.moves[0], len(qr.history(env.game))
    assert "??" in env.render()
    with pytest.raises(qr.QwirkleError, match="action must be from 0 to 499"):
        env.step(500)
    assert env.step(499)[4] == {"was_masked": True}
    assert qr.history(env.game)[steps].move == first


def test_an_opponent_may_be_a_function_and_sees_only_its_view():
    def opponent(view, *, seed):
        hidden.append(view.hands[1 - view.seat].unknown)
        return bots.greedy(view, seed=seed)

    hidden, env = [], make(opponent=opponent, choices=1)
    env.reset(seed=1), env.step(0)
    assert set(hidden) == {6}


def test_a_game_that_the_agent_can_never_join_is_refused():
    variant = with_hooks(ends_game=lambda state: "over", starters=lambda hands: [0])
    env = make(variant=variant)
    env.np_random = type("LastSeat", (), {"integers": lambda _, ends: np.array([1, 1, 1])})()
    with pytest.raises(qr.QwirkleError, match="first move"):
        env.reset()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"choices": 0}, "choices must be from 1"),
        ({"players": 5}, "2 to 4 players"),
        ({"opponent": "clever"}, "clever"),
        ({"opponent": 3}, "opponent must be a bot"),
        ({"render_mode": "human"}, "render_mode must be"),
    ],
    ids=str,
)
def test_a_wrong_argument_is_named(arguments, message):
    with pytest.raises((qr.QwirkleError, TypeError), match=message):
        make(**arguments)


def test_a_bot_gets_seeds_that_any_generator_takes():
    def legacy(view, *, seed):
        moves = qr.legal_moves(view)
        return moves[np.random.RandomState(seed).randint(len(moves))]

    env = adapters.gymnasium.env(opponent=legacy)
    env.reset(seed=1)
    env.step(0)
    draft = adapters.ActionDraft(env.game.state)
    assert adapters.BotPolicy(legacy, seed=1)(draft) in draft.legal_actions


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["Qwirkle-v0", "QwirkleCubes-v0"])
def test_it_has_the_render_mode_and_the_masks_that_stable_baselines_asks_for(name):
    env = gymnasium.make(name, render_mode="rgb_array", choices=500)
    observation, _ = env.reset(seed=1)
    mask, count = env.get_wrapper_attr("action_masks")(), len(env.unwrapped.moves)
    assert (env.render().shape, env.render().dtype) == ((512, 512, 3), np.uint8)
    assert mask.dtype == bool
    assert mask.tolist() == [True] * count + [False] * (500 - count)
    assert np.array_equal(mask, observation["action_mask"])


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
@pytest.mark.parametrize("name", ["Qwirkle-v0", "QwirkleCubes-v0"])
def test_a_list_mode_collects_a_picture_of_each_step(name, mode):
    env = gymnasium.make(name, render_mode=f"{mode}_list")
    env.reset(seed=1), env.step(0)
    first, last = env.render()
    assert not np.array_equal(first, last)
    assert np.array_equal(last, env.unwrapped.render())


def test_a_frame_tells_all_pieces_apart_and_shows_one_hand_only():
    def pixels(*texts):
        return frame(state_of(*texts), 0).tobytes()

    assert len({pixels(tile.code, "R1", "G1") for tile in qr.ALL_TILES}) == 36
    assert pixels("R1", "R2", "G1") == pixels("R1", "R2", "B1") != pixels("R1", "R3", "G1")


@pytest.mark.parametrize("laid", [staircase(), tall_staircase()], ids=["wide", "tall"])
def test_a_frame_holds_a_long_board_far_from_the_origin(laid):
    far = frame(nearly_laid(laid, shift=(10**12, -(10**12))), 0)
    assert far.shape == (512, 512, 3)
    assert np.array_equal(far, frame(nearly_laid(laid), 0))


class Fined(Tiles):
    rules = qr.TILES.rules

    def bonus(self, board, place):
        return -(10**12)


@pytest.mark.parametrize(
    ("variant", "low", "high"),
    [
        (qr.TILES, 0, 7 * 12 + 6),
        (qr.CUBES, 0, 7 * 12 + 6),
        (ChildsSeat(), 0, 7 * 12 + 6),
        (CHILDREN, 0, 4 * 6 + 3),
        (tiles_with(hand_size=2, qwirkle_bonus=100), 0, 3 * 106 + 6),
        (PREMIUM_MAT, 0, 7 * 12 + 4 * 8 + 2 * 3 + 6),
        (Diagonals(), -np.inf, np.inf),
    ],
)
def test_points_are_bounded_by_the_best_move_that_the_rules_allow(variant, low, high):
    points = make(variant=variant, choices=1).observation_space["points"]
    assert (points.low[0], points.high[0]) == (low, high)


def test_going_out_with_seven_qwirkles_reaches_the_bound():
    board = {(x, y): qr.ALL_TILES[6 * y + x] for x in range(6) for y in range(5)}
    state = qr.position(qr.TILES, board=board, hands=[qr.ALL_TILES[30:], qr.ALL_TILES[:1]], bag=[])
    assert adapters.afterstates(state).points.max() == make().observation_space["points"].high[0]


@pytest.mark.parametrize("variant", [*WITH_THE_USUAL_MOVES, Fined()], ids=lambda v: v.rules.name)
def test_observations_stay_in_their_space_under_house_rules(variant):
    env = make(variant=variant, players=qr.player_counts(variant)[0], choices=8)
    observations = [env.reset(seed=1)[0]]
    while env.moves:
        observations.append(env.step(0)[0])
    assert all(map(env.observation_space.contains, observations))
