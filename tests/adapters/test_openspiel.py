import copy
import pickle
import random
import subprocess
import sys
from itertools import islice, product

import attrs
import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts
from open_spiel.python.observation import make_observation

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, BoundedTable
from qwirkle_rules import bots
from qwirkle_rules.adapters import COMMIT, PASS, ActionDraft, observe, openspiel
from tests.adapters.cases import tiles_with
from tests.helpers import ALL_TILES, tiles, walk

CHANCE, PRIVATE = pyspiel.PlayerId.CHANCE, pyspiel.PrivateInfoType
NAMES = {qr.TILES: "qwirkle", qr.CUBES: "qwirkle_cubes"}
both_games = pytest.mark.parametrize("variant", NAMES, ids=NAMES.values())


def start(variant=qr.TILES, players=2):
    return pyspiel.load_game(NAMES[variant], {"players": players}).new_initial_state()


def kinds(text):
    return [ALL_TILES.index(tile) for tile in tiles(text)]


def actions_for(state, event):
    if isinstance(event, qr.Move):
        return ActionDraft(state).actions_for(event)
    return [36 + event.seat if isinstance(event, qr.Starts) else ALL_TILES.index(event.tile)]


def applied(state, actions):
    for action in actions:
        state.apply_action(action)
    return state


def moments(variant, players, seed):
    """Yield an OpenSpiel state before each action of a careless game, and at its end."""
    spiel = start(variant, players)
    for state, event in walk(variant, players, seed):
        for action in actions_for(state, event):
            assert spiel.draft.state == state
            yield spiel
            spiel.apply_action_with_legality_check(action)
    yield spiel


def seen_by(state, player):
    return (
        state.current_player(),
        state.information_state_string(player),
        state.observation_string(player),
        state.observation_tensor(player),
        [] if state.is_chance_node() else state.legal_actions(player),
    )


def observer_of(state, *, public=True, private=PRIVATE.SINGLE_PLAYER, recall=False):
    wanted = pyspiel.IIGObservationType(
        public_info=public, private_info=private, perfect_recall=recall
    )
    return make_observation(state.get_game(), wanted)


def opened(second_hand):
    """Seat 0 has opened with three red tiles and refilled. Seat 1 is to move."""
    state = applied(start(), [*kinds("R1 R2 R3 B4 G5 Y6"), *kinds(second_hand), 36])
    opening = qr.legal_moves(state.draft.state)[0]
    return applied(state, [*state.draft.actions_for(opening), *kinds("P1 P1 O2")])


def finish(state, seats, seed):
    choices = random.Random(seed)
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(choices.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply_action(seats[state.current_player()].step(state))
    return state


@pytest.mark.once
@pytest.mark.parametrize("players", [2, 3, 4])
@both_games
def test_conformance(variant, players):
    game = start(variant, players).get_game()
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.once
@pytest.mark.parametrize("variant", [CHILDREN, BoundedTable(reach=2)], ids=["children", "veto"])
def test_a_registered_variant_conforms(variant):
    openspiel.register("qwirkle_house", variant)
    game = pyspiel.load_game("qwirkle_house")
    assert game.new_initial_state().draft.state.variant == variant
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.once
def test_the_python_ismcts_bot_finishes_a_tile_game():
    state, dice = start(), np.random.RandomState(1)
    rollouts = mcts.RandomRolloutEvaluator(1, dice, max_length=8)
    searcher = ismcts.ISMCTSBot(state.get_game(), rollouts, 2.0, 6, random_state=dice)
    finish(state, [searcher, openspiel.as_bot(bots.greedy)], seed=1)
    assert qr.outcome(state.draft.state).scores[0] > 0


@pytest.mark.once
def test_the_mcts_bot_finishes_a_cubes_game():
    state, dice = start(qr.CUBES), np.random.RandomState(1)
    rollouts = mcts.RandomRolloutEvaluator(1, dice, max_length=8)
    searcher = mcts.MCTSBot(state.get_game(), 2.0, 6, rollouts, random_state=dice)
    finish(state, [searcher, openspiel.as_bot(bots.greedy)], seed=1)
    assert qr.outcome(state.draft.state).scores[0] > 0


@both_games
def test_a_game_follows_the_engine(variant):
    for state in moments(variant, 3, seed=4):
        expected = [float(chance) for _, chance in qr.chance_outcomes(state.draft.state)]
        assert [chance for _, chance in state.chance_outcomes()] == expected
        assert state.is_terminal() or state.returns() == [0, 0, 0]
    (winner,) = qr.outcome(state.draft.state).winners
    assert state.returns() == [1 if seat == winner else -0.5 for seat in range(3)]
    assert applied(start(variant, 3), state.history()).draft == state.draft


def test_the_declared_facts():
    game, cubes = pyspiel.load_game("qwirkle"), pyspiel.load_game("qwirkle_cubes(players=3)")
    assert (game.num_players(), game.min_utility(), game.max_utility()) == (2, -1, 1)
    assert (game.num_distinct_actions(), game.max_chance_outcomes()) == (7886, 38)
    assert (game.max_game_length(), cubes.max_game_length()) == (7560 * 2, 12600 * 3)
    assert game.max_chance_nodes_in_history() == 6486 * 2 + 1
    assert cubes.max_chance_nodes_in_history() == 5406 * 3 + 1_000_001
    assert (game.observation_tensor_shape(), cubes.min_utility()) == ([2433], -0.5)
    assert game.get_type().information == pyspiel.GameType.Information.IMPERFECT_INFORMATION
    assert cubes.get_type().information == pyspiel.GameType.Information.PERFECT_INFORMATION


def test_a_game_that_is_dragged_out_stays_within_the_declared_lengths():
    pieces = [[tile] for tile in ALL_TILES[:6]]
    variant = tiles_with(pieces=pieces, copies=3, hand_size=2, max_players=2, stall_rounds=3)
    openspiel.register("qwirkle_slow", variant)
    game = pyspiel.load_game("qwirkle_slow")
    turns = iter(range(10**6))

    def dawdler(view, *, seed):
        moves = qr.legal_moves(view)
        if next(turns) % 6 == 0:
            return min(moves, key=lambda m: len(m.tiles) if isinstance(m, qr.Place) else 9)
        return next(move for move in moves if not isinstance(move, qr.Place))

    history = finish(game.new_initial_state(), [openspiel.as_bot(dawdler)] * 2, 1).full_history()
    decided = sum(step.player >= 0 for step in history)
    assert game.max_game_length() / 2 < decided <= game.max_game_length()
    assert len(history) - decided <= game.max_chance_nodes_in_history()


def test_two_real_deals_look_alike_until_a_hidden_tile_is_played():
    one, other = opened("R4 B1 G2 Y3 O5 P6"), opened("R4 B2 G1 Y5 O3 P4")
    steps = [
        (2 + kinds("B1")[0], 2 + kinds("G1")[0]),
        (2 + kinds("G2")[0], 2 + kinds("P4")[0]),
        (COMMIT, COMMIT),
        kinds("O1 O6"),
        kinds("B6 Y1"),
        (PASS, PASS),
    ]
    for mine, theirs in steps:
        one.apply_action(mine)
        other.apply_action(theirs)
        assert seen_by(one, 0) == seen_by(other, 0)
        assert all(
            a != b for a, b in zip(seen_by(one, 1)[1:4], seen_by(other, 1)[1:4], strict=True)
        )
        assert str(one) != str(other), "the state's own text shows every hand"


def test_a_sample_holds_nothing_of_the_true_hidden_state():
    one, other = opened("R4 B1 G2 Y3 O5 P6"), opened("R4 B2 G1 Y5 O3 P4")
    one.apply_action(2 + kinds("B1")[0])
    other.apply_action(2 + kinds("P4")[0])
    guesses = set()
    for number in (0.1, 0.2, 0.3):
        first, second = (s.resample_from_infostate(0, lambda n=number: n) for s in (one, other))
        assert (first.draft, first.history()) == (second.draft, second.history())
        assert seen_by(first, 1) == seen_by(second, 1)
        guesses.add(first.information_state_string(1))
    assert len(guesses) == 3


@pytest.mark.parametrize(("variant", "players"), [(qr.TILES, 2), (qr.TILES, 4), (qr.CUBES, 3)])
@pytest.mark.once
def test_a_player_cannot_tell_a_sample_from_the_state(variant, players):
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    differed = False
    for number, state in enumerate(moments(variant, players, seed=6)):
        for player in range(players) if number % 11 == 0 or state.is_terminal() else ():
            sample = state.resample_from_infostate(player, sampler)
            assert seen_by(sample, player) == seen_by(state, player)
            differed |= sample.draft.state.hands != state.draft.state.hands
    assert differed != variant.rules.open_hands


def test_an_information_state_recalls_the_order_of_a_players_own_actions():
    aside = [2 + kind for kind in kinds("B1 G2")]
    one, other = (applied(opened("R4 B1 G2 Y3 O5 P6"), [*o, COMMIT]) for o in (aside, aside[::-1]))
    assert one.observation_tensor(1) == other.observation_tensor(1)
    assert one.information_state_string(1) != other.information_state_string(1)
    assert one.information_state_string(0).endswith("0: Drew(O2)\n1: Exchange(? ?)")


@both_games
def test_a_state_survives_serializing_in_mid_move(variant):
    state = next(state for state in moments(variant, 3, seed=1) if state.draft.aside)
    text = pyspiel.serialize_game_and_state(state.get_game(), state)
    for twin in (pyspiel.deserialize_game_and_state(text)[1], pickle.loads(pickle.dumps(state))):
        assert (twin.draft, twin.history()) == (state.draft, state.history())
        assert [seen_by(twin, p) for p in range(3)] == [seen_by(state, p) for p in range(3)]


@pytest.mark.once
def test_a_game_can_be_copied_and_a_state_sent_to_a_new_process():
    state = opened("R4 B1 G2 Y3 O5 P6")
    assert copy.deepcopy(state.get_game()).new_initial_state().draft == start().draft
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).legal_actions())"
    output = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(state))
    assert output.decode().strip() == str(state.legal_actions())


@pytest.mark.parametrize(
    ("make", "action", "message"),
    [
        (start, 36, "drawn"),
        (start, 38, "37.*38"),
        (start, -2, "37.*-2"),
        (lambda: applied(start(), [0, 0, 0]), 0, "red circle"),
        (lambda: opened("R4 B1 G2 Y3 O5 P6"), COMMIT, "commit"),
        (lambda: list(moments(qr.CUBES, 2, seed=1))[-1], PASS, r"Phase\.OVER"),
    ],
)
def test_an_illegal_action_changes_nothing(make, action, message):
    state = make()
    before = state.history(), state.draft, seen_by(state, 0), seen_by(state, 1)
    with pytest.raises(qr.IllegalMoveError, match=message):
        state.apply_action(action)
    assert (state.history(), state.draft, seen_by(state, 0), seen_by(state, 1)) == before


def test_actions_have_names():
    assert [start().action_to_string(CHANCE, n) for n in (0, 37)] == ["Drew(R1)", "Starts(1)"]
    assert start(qr.CUBES).action_to_string(CHANCE, 0) == "DrewOrRolled(R1)"
    state = opened("R4 B1 G2 Y3 O5 P6")
    assert state.action_to_string(41) == "place R4 in slot 0"
    assert state.string_to_action("place R4 in slot 0") == 41
    with pytest.raises(qr.IllegalMoveError, match="from 0 to 7885"):
        state.action_to_string(7886)


@both_games
def test_a_past_action_keeps_its_name(variant):
    names = []
    for state in islice(moments(variant, 2, seed=1), 150):
        past = state.full_history()
        if past:
            names.append(state.action_to_string(past[-1].player, past[-1].action))
    replayed = start(variant)
    for step, name in zip(past, names, strict=True):
        assert replayed.action_to_string(step.action) == name
        assert state.action_to_string(step.player, step.action) == name
        assert replayed.string_to_action(name) == step.action
        replayed.apply_action(step.action)


@both_games
def test_a_sample_is_initial_only_if_its_state_is(variant):
    answers = set()
    for state in islice(moments(variant, 2, seed=1), 40):
        expected = (
            pyspiel.State.is_initial_state(state),
            pyspiel.State.is_initial_non_chance_state(state),
        )
        sample = state.resample_from_infostate(state.draft.state.seat, lambda: 0.5)
        for each in (state, sample, sample.clone()):
            assert (each.is_initial_state(), each.is_initial_non_chance_state()) == expected
        answers.add(expected)
    assert answers == {(True, False), (False, True), (False, False)}


@pytest.mark.once
@both_games
def test_a_playthrough_can_be_generated(variant):
    # OpenSpiel takes seconds to print a full game's tensors, so this one has few pieces.
    rules = attrs.evolve(variant.rules, name="few/1", copies=1, hand_size=1)
    openspiel.register("qwirkle_few", type(variant)(attrs.evolve(rules, pieces=rules.pieces[:6])))
    text = generate_playthrough.playthrough("qwirkle_few", None, seed=1)
    assert "IsTerminal() = True" in text
    for line in ("PublicObservationString()", "PrivateObservationString(1)"):
        assert (line in text) != variant.rules.open_hands


def test_the_observer_names_its_sections():
    state = opened("R4 B1 G2 Y3 O5 P6")
    observer = make_observation(state.get_game())
    observer.set_from(state, 1)
    assert observer.tensor.tolist() == state.observation_tensor(1) == [*observe(state.draft, 1)]
    assert observer.dict["scores"].tolist() == [0, 3]
    assert state.get_game().make_observer({}) is not None


@pytest.mark.parametrize("recall", [False, True])
def test_a_public_observer_shows_everyone_the_same_and_no_hidden_tile(recall):
    one = applied(opened("R4 B1 G2 Y3 O5 P6"), [2 + kinds("B1")[0]])
    other = opened("R4 B2 G1 Y5 O3 P4")
    observer, seen = observer_of(one, private=PRIVATE.NONE, recall=recall), set()
    for state, player in product((one, other), (0, 1)):
        observer.set_from(state, player)
        seen.add((observer.string_from(state, player), recall or observer.tensor.tobytes()))
    ((text, _),) = seen
    assert "R3" in text
    assert "B4" not in text
    if not recall:
        assert observer.dict["scores"].tolist() == [3, 0]
        assert observer.dict["hands"].tolist() == [[0] * 36 + [6]] * 2


def test_a_private_observer_shows_a_players_own_tiles_alone():
    state = opened("R4 B1 G2 Y3 O5 P6")
    observer = observer_of(state, public=False)
    placing, trading = state.child(41), state.child(2 + kinds("B1")[0])
    assert [observer.string_from(s, 1) for s in (placing, trading, trading.child(COMMIT))] == [
        "Seat 1 holds [O5 Y3 G2 B1 P6], aside [], placing [R4@-1,0]",
        *["Seat 1 holds [R4 O5 Y3 G2 P6], aside [B1], placing []"] * 2,
    ]
    assert {observer.string_from(s, 0) for s in (state, placing, trading.child(COMMIT))} == {
        "Seat 0 holds [O2 Y6 G5 B4 P1 P1], aside [], placing []"
    }


def test_a_private_observer_recalls_what_nobody_else_saw():
    state = applied(start(), [*kinds("R1 R2 R3 B4 G5 Y6"), *kinds("P1")])
    observer = observer_of(state, public=False, recall=True)
    assert observer.string_from(state, 1) == "Seat 1 alone saw:\n1: Drew(P1)"


def test_cubes_have_nothing_private():
    state = applied(start(qr.CUBES), kinds("R1"))
    assert observer_of(state, public=False).string_from(state, 0) == ""
    for private in (PRIVATE.NONE, PRIVATE.ALL_PLAYERS):
        observer = observer_of(state, private=private)
        observer.set_from(state, 1)
        assert observer.tensor.tolist() == state.observation_tensor(1)


def test_an_observer_of_another_kind_is_refused():
    with pytest.raises(qr.QwirkleError, match="one player's hand"):
        observer_of(start(), private=PRIVATE.ALL_PLAYERS)
    with pytest.raises(qr.QwirkleError, match="no parameters"):
        make_observation(start().get_game(), params={"size": 1})


def test_the_reinforcement_learning_environment_runs():
    step = rl_environment.Environment("qwirkle", players=3).reset()
    assert len(step.observations["info_state"][2]) == 2472


def test_our_bots_play_in_openspiels_own_loop_from_any_state():
    seats = [openspiel.as_bot(bots.random, seed=1), openspiel.as_bot(bots.greedy, seed=1)]
    assert pyspiel.evaluate_bots(opened("R4 B1 G2 Y3 O5 P6"), seats, 1) == [-1, 1]


def test_a_pickled_bot_goes_on_as_the_original_does():
    bot = openspiel.as_bot(bots.random, seed=1)
    state = opened("R4 B1 G2 Y3 O5 P6")
    state.apply_action(bot.step(state))
    one, other = state.clone(), state.clone()
    for each, seat in ((one, pickle.loads(pickle.dumps(bot))), (other, bot)):
        pyspiel.evaluate_bots(each, [openspiel.as_bot(bots.greedy), seat], 1)
    assert one.history() == other.history()


def test_bad_arguments_are_named():
    with pytest.raises(qr.QwirkleError, match="2 to 4 players, not 5"):
        pyspiel.load_game("qwirkle(players=5)")
    with pytest.raises(qr.QwirkleError, match="chess"):
        openspiel.register("chess", qr.TILES)
    with pytest.raises(qr.QwirkleError, match="name"):
        openspiel.register("my game(1)", qr.TILES)
    with pytest.raises(qr.QwirkleError, match="at least two players"):
        openspiel.register("qwirkle_alone", tiles_with(min_players=1, max_players=1))
    openspiel.register("qwirkle_few", tiles_with(min_players=1))
    with pytest.raises(qr.QwirkleError, match="at least two players"):
        pyspiel.load_game("qwirkle_few(players=1)")
