"""Mats, seats and other endings, in the encodings and in the frameworks."""

import attrs
import numpy as np
import pyspiel
import pytest

import qwirkle_rules as qr
from examples.house_rules import (
    PREMIUM_MAT,
    ChildsSeat,
    FirstTo100,
    Leftovers,
    PayToTrade,
    QwirkleAgain,
    Teams,
)
from qwirkle_rules import bots
from qwirkle_rules.adapters import ActionDraft, BotPolicy, gymnasium, observe, openspiel, pettingzoo
from qwirkle_rules.variants import Tiles
from tests.adapters.cases import buildable, tiles_with
from tests.core.test_hooks import with_hooks
from tests.helpers import greedy_game, place, state_of

CORNER = tiles_with(mat=qr.Mat(width=4, height=3, start=(0, 1)))


@attrs.frozen
class Lowest(Tiles):
    def winning_seats(self, state):
        return [state.scores.index(min(state.scores))]


house_rules = pytest.mark.parametrize(
    "variant",
    [PREMIUM_MAT, FirstTo100(), Leftovers(), Teams(), Lowest(), QwirkleAgain(), ChildsSeat()],
    ids=["mat", "goal", "settlement", "teams", "lowest wins", "again", "hand size"],
)


def payoffs_of_four(winners):
    won, lost = {1: (1, -1 / 3), 2: (1 / 3, -1 / 3)}[len(winners)]
    return pytest.approx([won if seat in winners else lost for seat in range(4)])


def greedy_totals(variant, reward):
    table, policy = (
        pettingzoo.env(variant=variant, players=4, reward=reward),
        BotPolicy(bots.greedy),
    )
    table.reset(seed=2)
    earned = dict.fromkeys(table.agents, 0)
    for agent in table.agent_iter():
        observation, gained, terminated, _, _ = table.last()
        assert table.observation_space(agent).contains(observation)
        earned[agent] += gained
        table.step(None if terminated else policy(table.draft))
    return list(earned.values())


@house_rules
def test_pettingzoo_pays_the_winners_or_the_final_scores(variant):
    result = qr.outcome(greedy_game(variant, 4, seed=2).state)
    a, b, c, d = result.scores
    points = [a + c, b + d] * 2 if variant == Teams() else [a, b, c, d]
    assert greedy_totals(variant, "win") == payoffs_of_four(result.winners)
    assert greedy_totals(variant, "points") == points


@house_rules
def test_openspiel_pays_the_winners(variant):
    openspiel.register("qwirkle_house", variant)
    state = pyspiel.load_game("qwirkle_house(players=4)").new_initial_state()
    returns = pyspiel.evaluate_bots(state, [openspiel.as_bot(bots.greedy) for _ in range(4)], 2)
    assert returns == payoffs_of_four(qr.outcome(state.draft.state).winners)


def test_an_opening_on_a_mat_begins_at_its_start_and_stays_where_it_is():
    state = state_of("", "R1 R2 B5", "G1", variant=CORNER)
    start, upward = ActionDraft(state), place("R1@0,0 R2@0,1")
    assert start.slots == ((0, 1),)
    assert ActionDraft(state, actions=start.actions_for(upward)).move == upward
    assert buildable(state) == set(qr.legal_moves(state))


def test_a_cell_off_a_mat_is_a_slot_that_takes_no_piece():
    draft = ActionDraft(state_of("", "R1 R2 B5", "G1", variant=CORNER), actions=[38])
    assert draft.slots == ((-1, 1), (0, 0), (0, 2), (1, 1))
    assert draft.legal_actions == tuple(38 + 36 * slot + 1 for slot in (1, 2, 3))


def test_an_observation_counts_a_mats_cells_from_one():
    draft = ActionDraft(state_of("", "R1 R2 B5", "G1", variant=PREMIUM_MAT), actions=[38])
    seen = np.asarray(observe(draft, 0))
    assert draft.placed[0][0] == (7, 7)
    assert seen[12:15].tolist() == [8, 8, 1]
    assert seen[108 * 15 :][:3].tolist() == [1, 7, 8]


def test_gymnasium_rewards_add_up_to_the_margin_of_the_agents_team():
    env, total = gymnasium.env(variant=Teams(), players=4, choices=1), 0
    env.reset(seed=1)
    while env.moves:
        total += env.step(0)[1]
    a, b, c, d = env.game.state.scores
    assert total == (a + c - b - d) * (-1) ** env.seat != 0


def test_openspiel_declares_the_numbers_of_players_that_a_variant_seats():
    pairs = with_hooks(teams=lambda players: [(0, 1), (2,)][: players - 1])
    for variant, players in ((Teams(), 4), (pairs, 3)):
        openspiel.register("qwirkle_house", variant)
        game = pyspiel.load_game("qwirkle_house")
        declared = game.get_type()
        assert declared.min_num_players == declared.max_num_players == game.num_players() == players
    with pytest.raises(qr.QwirkleError, match="different sides"):
        pyspiel.load_game("qwirkle_house(players=2)")


def test_a_single_team_has_nobody_to_beat():
    together = with_hooks(teams=lambda players: [range(players)])
    with pytest.raises(qr.QwirkleError, match="reward='points'"):
        pettingzoo.env(variant=together)
    with pytest.raises(qr.QwirkleError, match="different sides"):
        openspiel.register("qwirkle_house", together)


def test_an_agent_that_plays_again_stays_selected():
    state = state_of("R1 R2 R3 R4 R5", "R6 B1", "G1", variant=QwirkleAgain())
    table = pettingzoo.env(variant=state.variant)
    table.reset(seed=1, options={"state": state})
    for action in table.draft.actions_for(place("R6@5,0")):
        table.step(action)
    assert table.agent_selection == "player_0"
    assert table.observe("player_0")["action_mask"].any()


def test_a_larger_hand_can_be_exchanged_whole():
    table = pettingzoo.env(variant=ChildsSeat())
    state = state_of("R1", "R2 R2 R3 B4 B5 G6 Y1 P2", "G1", variant=ChildsSeat())
    table.reset(seed=1, options={"state": state})
    for action in table.draft.actions_for(qr.Exchange(state.hands[0].tiles)):
        table.step(action)
        assert table.observe("player_1") in table.observation_space("player_1")
    assert (table.agent_selection, len(table.game.state.hands[0])) == ("player_1", 8)


def test_each_framework_refuses_a_variants_own_kind_of_move():
    openspiel.register("qwirkle_house", PayToTrade())
    state = pyspiel.load_game("qwirkle_house").new_initial_state()
    env = gymnasium.env(variant=PayToTrade())
    for run in (
        lambda: greedy_totals(PayToTrade(), "win"),
        lambda: pyspiel.evaluate_bots(state, [openspiel.as_bot(bots.greedy)] * 2, 1),
        lambda: (env.reset(seed=1), env.step(0)),
    ):
        with pytest.raises(qr.InvalidRulesError, match="PaidTrade"):
            run()
