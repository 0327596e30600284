"""Mats and other endings, in the encodings and in both frameworks."""

import attrs
import numpy as np
import pyspiel
import pytest

import qwirkle_rules as qr
from examples.house_rules import PREMIUM_MAT, FirstTo100, Leftovers, Teams
from qwirkle_rules import bots
from qwirkle_rules.adapters import ActionDraft, BotPolicy, observe, openspiel, pettingzoo
from qwirkle_rules.variants import Tiles
from tests.adapters.cases import buildable, tiles_with
from tests.helpers import greedy_game, place, state_of

CORNER = tiles_with(mat=qr.Mat(width=4, height=3, start=(0, 1)))


@attrs.frozen
class Lowest(Tiles):
    def winning_seats(self, state):
        return [state.scores.index(min(state.scores))]


house_rules = pytest.mark.parametrize(
    "variant",
    [PREMIUM_MAT, FirstTo100(), Leftovers(), Teams(), Lowest()],
    ids=["mat", "goal", "settlement", "teams", "lowest wins"],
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
    assert greedy_totals(variant, "win") == payoffs_of_four(result.winners)
    assert greedy_totals(variant, "points") == list(result.scores)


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
