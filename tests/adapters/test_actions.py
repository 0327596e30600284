import copy
import pickle
import subprocess
import sys

import attrs
import numpy as np
import pytest

import qwirkle_rules as qr
from examples.house_rules import TWO_SETS, BoundedTable
from qwirkle_rules import adapters, bots
from qwirkle_rules.adapters import COMMIT, PASS, ActionDraft, BotPolicy, action_count
from qwirkle_rules.variants import Cubes, Tiles
from tests.adapters.cases import (
    WITH_THE_USUAL_MOVES,
    buildable,
    decisions,
    nearly_laid,
    staircase,
    tall_staircase,
    zigzag,
)
from tests.helpers import place, seatable, state_of, tiles


def built(draft, actions):
    for action in actions:
        draft = draft.after(action)
    return draft


def test_the_numbering_never_changes():
    draft = ActionDraft(state_of("R1", "R2 P6", "G1"))
    assert (COMMIT, PASS, action_count(qr.TILES), action_count(qr.CUBES)) == (0, 1, 7886, 7886)
    assert draft.slots == ((-1, 0), (0, -1), (0, 1), (1, 0))
    assert {action: draft.describe(action) for action in draft.legal_actions} == {
        1: "pass",
        3: "set aside R2",
        37: "set aside P6",
        39: "place R2@-1,0",
        75: "place R2@0,-1",
        111: "place R2@0,1",
        147: "place R2@1,0",
    }


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES], ids=["tiles", "cubes"])
def test_the_moves_that_can_be_built_are_the_legal_moves(variant, players):
    for state in decisions(variant, players, seed=players)[::7]:
        assert buildable(state) == set(qr.legal_moves(state))


@pytest.mark.parametrize("variant", WITH_THE_USUAL_MOVES, ids=lambda variant: variant.rules.name)
def test_house_rules_lose_no_move_and_gain_none(variant):
    states = decisions(variant, seatable(variant, 2), seed=1)
    for state in states[:: len(states) // 3]:
        assert buildable(state) == set(qr.legal_moves(state))


@pytest.mark.parametrize("shift", [(0, 0), (10**12, -(10**30))])
@pytest.mark.parametrize("path", [staircase, tall_staircase, zigzag])
def test_no_play_is_lost_on_the_largest_boards(path, shift):
    state = nearly_laid(path(), shift=shift)
    moves = buildable(state)
    assert moves == set(qr.legal_moves(state))
    assert len(moves) > 10


def test_the_last_slot_of_a_long_frontier_has_an_action():
    laid = zigzag()
    state = qr.position(qr.TILES, board=laid[1:-1], hands=[[laid[-1][1]], [laid[0][1]]])
    draft = ActionDraft(state)
    after = draft.after(draft.actions_for(qr.Place(laid[-1:]))[0])
    assert (len(draft.slots), len(after.slots)) == (191, 193)
    assert max(draft.legal_actions) >= 38 + 36 * 188


@pytest.mark.once
def test_two_sets_have_more_slots():
    state = nearly_laid(staircase(36), variant=TWO_SETS)
    assert action_count(TWO_SETS) == 38 + 36 * 434
    assert action_count(qr.TILES) < max(ActionDraft(state).legal_actions) < action_count(TWO_SETS)
    assert buildable(state) == set(qr.legal_moves(state))


def test_an_opening_runs_rightward_and_cannot_stop_short():
    draft = ActionDraft(state_of("", "R1 R2 R3 B5", "G1"))
    assert [*map(draft.describe, draft.legal_actions)] == [f"place R{n}@0,0" for n in (1, 2, 3)]
    draft = draft.after(38)
    assert [*map(draft.describe, draft.legal_actions)] == ["place R2@1,0", "place R3@1,0"]


def test_an_opening_made_elsewhere_is_moved_to_the_origin():
    draft = ActionDraft(state_of("", "R1 R2 B5", "G1"))
    assert built(draft, draft.actions_for(place("R2@7,3 R1@7,4"))).move == place("R2@0,0 R1@1,0")


def test_a_play_may_be_built_across_a_gap_but_not_committed_with_one():
    draft = ActionDraft(state_of("R1 R2 R3", "B1 B2 B3", "G1"))
    for wanted in ("place B1@0,1", "place B3@2,1"):
        draft = draft.after(next(a for a in draft.legal_actions if draft.describe(a) == wanted))
    assert [*map(draft.describe, draft.legal_actions)] == ["place B2@1,1"]


def test_a_veto_is_honoured():
    draft = ActionDraft(state_of("R1 R2", "R3", "G1", variant=BoundedTable(reach=1)))
    described = [*map(draft.describe, draft.legal_actions)]
    assert "place R3@-1,0" in described
    assert "place R3@2,0" not in described


def test_a_veto_may_allow_a_play_and_none_of_its_parts():
    @attrs.frozen
    class Threes(Tiles):
        def veto(self, board, place):
            return None if len(place.tiles) == 3 else qr.Violation("threes", "Place three.")

    state = state_of("R1", "R2 R3 R4 B1", "G1", variant=Threes())
    assert buildable(state) == set(qr.legal_moves(state))


def test_twins_are_set_aside_one_at_a_time_and_only_as_many_as_the_bag_holds():
    draft = ActionDraft(state_of("R1", "B2 B2 B2", "R4", bag="R5 R6"))
    twin = draft.actions_for(qr.Exchange(tiles("B2")))[0]
    assert draft.after(twin).legal_actions == (COMMIT, twin)
    assert draft.after(twin).after(twin).legal_actions == (COMMIT,)


def test_a_variant_that_offers_an_exchange_and_a_reroll_at_once_is_refused():
    @attrs.frozen
    class Both(Cubes):
        def alternatives(self, state):
            return (qr.Exchange, qr.Reroll)

    with pytest.raises(qr.InvalidRulesError, match=r"exchange.*re-roll"):
        ActionDraft(state_of("R1", "R2", "G1", variant=Both())).after(3)


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES], ids=["tiles", "cubes"])
def test_every_legal_move_turns_into_actions(variant):
    for state in decisions(variant, 2, seed=5)[::16]:
        draft = ActionDraft(state)
        for move in qr.legal_moves(state):
            assert built(draft, draft.actions_for(move)).move == move


def test_actions_for_goes_on_from_a_half_built_move():
    draft = ActionDraft(state_of("R1", "R2 R3", "G1")).after(4)
    assert draft.actions_for(qr.Exchange(tiles("R2 R3"))) == (3, COMMIT)
    with pytest.raises(qr.IllegalMoveError, match="draft"):
        draft.actions_for(qr.Pass())
    with pytest.raises(qr.IllegalMoveError, match="do not hold"):
        draft.actions_for(place("R6@1,0"))
    with pytest.raises(TypeError, match="move must be"):
        draft.actions_for(3)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([COMMIT], "commit.*seat 0"),
        ([3, PASS], "pass"),
        ([3, 3], "set aside R2"),
        ([3, 40], "place R3@-1,0"),
        ([7885], "place P6 in slot 217"),
        ([PASS, PASS], "finished"),
        ([7886], "7885.*7886"),
        ([-1], "7885.*-1"),
        ([10**5000], "7885"),
    ],
    ids=range(9),
)
def test_an_illegal_action_is_explained(actions, message):
    with pytest.raises(qr.IllegalMoveError, match=message) as caught:
        built(ActionDraft(state_of("R1", "R2 R3", "G1")), actions)
    assert caught.value.violation.reason == "illegal_action"


def test_no_action_is_legal_while_chance_decides():
    with pytest.raises(qr.IllegalMoveError, match="DRAW"):
        ActionDraft(qr.new_state(qr.TILES, players=2)).after(PASS)


@pytest.mark.parametrize("action", [None, 1.0, "1", True])
def test_an_action_is_an_integer(action):
    draft = ActionDraft(state_of("R1", "R2", "G1"))
    assert draft.after(np.int16(PASS)).move == qr.Pass()
    with pytest.raises(TypeError, match="action must be an integer"):
        draft.after(action)


def test_a_draft_is_a_value():
    start = ActionDraft(state_of("R1", "R2 R3", "G1"))
    draft = start.after(39)
    restored = pickle.loads(pickle.dumps(draft))
    assert {restored, draft, start.after(39)} == {draft}
    assert draft != start
    assert restored.legal_actions == draft.legal_actions
    assert copy.deepcopy(draft) is draft
    assert repr(draft).startswith("<ActionDraft of actions (39,) at <State")
    with pytest.raises(AttributeError):
        draft.move = qr.Pass()


def test_a_policy_asks_its_bot_once_a_move_and_shows_it_only_a_view():
    asked = []

    def bot(view, *, seed):
        asked.append((view, seed))
        return bots.greedy(view, seed=seed)

    state = state_of("R1", "R2 R3", "G1")
    for policy in (BotPolicy(bot, seed=1), BotPolicy(bot, seed=1)):
        draft = ActionDraft(state)
        while draft.move is None:
            draft = draft.after(policy(draft))
        assert draft.move == qr.best_plays(state)[0].place
    assert asked == [(qr.view(state, 0), asked[0][1])] * 2


def test_a_policy_does_not_carry_its_plan_into_another_state():
    policy = BotPolicy(lambda view, *, seed: qr.Exchange(view.hands[0].tiles))
    assert policy(ActionDraft(state_of("R1", "R2 R3", "G1"))) == 3
    assert policy(ActionDraft(state_of("R1", "R2 R4", "G1")).after(3)) == 5


def test_a_policy_refuses_what_it_cannot_play():
    draft = ActionDraft(state_of("R1", "R2", "G1"))
    with pytest.raises(qr.IllegalMoveError, match="do not hold"):
        BotPolicy(lambda view, *, seed: place("R6@1,0"))(draft)
    with pytest.raises(qr.QwirkleError, match="unfinished draft"):
        BotPolicy(bots.greedy)(draft.after(PASS))
    with pytest.raises(TypeError, match="bot must be"):
        BotPolicy("greedy")


def test_the_encodings_need_no_extra_and_the_frameworks_name_theirs():
    script = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "gymnasium", "pettingzoo", "pyspiel"]))
import qwirkle_rules as qr
from qwirkle_rules import adapters
adapters.observe(adapters.ActionDraft(qr.new_game(qr.TILES, players=2).state), 0)
for name in ("pettingzoo", "openspiel"):
    try:
        getattr(adapters, name)
    except ModuleNotFoundError as error:
        print(error)
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "qwirkle-rules[pettingzoo]" in output
    assert "qwirkle-rules[openspiel]" in output
    assert not hasattr(adapters, "gym")
