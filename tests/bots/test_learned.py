"""The learned bot, its network, and the script that trains one."""

import json
from importlib.resources import files

import numpy as np
import pytest

import qwirkle_rules as qr
from examples import train_network
from examples.house_rules import FirstTo100
from qwirkle_rules import adapters, arena, bots
from qwirkle_rules._search.api import ONE, Choices, Network, Ratings
from qwirkle_rules.bots._networks import network_for
from qwirkle_rules.variants import Cubes
from tests.bots.test_bots import leaves_five, view_of
from tests.helpers import greedy_game, state_of, tiles


@pytest.mark.once
@pytest.mark.parametrize(
    ("variant", "players", "least"),
    [(qr.TILES, 2, 6), (qr.TILES, 4, 3), (qr.CUBES, 2, 48), (qr.CUBES, 4, 21)],
)
def test_each_network_outscores_greedy_by_about_what_it_should(variant, players, least):
    results = arena.match(
        ["learned", "greedy"], games=120, variant=variant, players=players, seed=1
    )
    assert results["learned"].margin.value > least


def test_it_leaves_a_five_only_if_nobody_else_can_finish_it():
    unseen = "G1 G2 G3 G4 G5 G6 Y1 Y2 Y3 Y4 Y5 Y6"
    risky = view_of("R1 R2 R3 R4", "R5 B1", "R6 R6 R6 P1 P2 P3", bag=unseen)
    safe = view_of("R1 R2 R3 R4", "R5 B1", "P6 P6 P6 P1 P2 P3", bag=unseen)
    assert not leaves_five(risky, bots.learned(risky, seed=0))
    assert leaves_five(safe, bots.learned(safe, seed=0))


def test_it_rolls_for_a_qwirkle():
    move = bots.learned(
        view_of("R1 R2 R3 R4 R5", "R1 R1 R1 R1 B1 G2", "G1", variant=qr.CUBES), seed=0
    )
    assert isinstance(move, qr.Reroll)
    assert move.tiles.count(tiles("R1")[0]) >= 3


@pytest.mark.parametrize(("rerolls", "rolls_on"), [(2, True), (3, False)])
def test_it_stops_rolling_where_a_variant_sets_no_limit(rerolls, rolls_on):
    class Endless(Cubes):
        def alternatives(self, state):
            return [qr.Reroll]

    view = state_of("R1 R2 R3 R4 R5", "R1 R1 R1 R1 B1 G2", "G1", variant=Endless(), rerolls=rerolls)
    assert isinstance(bots.learned(view, seed=0), qr.Reroll) is rolls_on


def test_it_takes_a_win_that_the_network_cannot_see():
    near = state_of("R1 R2 R3 R4", "R5 B1", "R6 G2", variant=FirstTo100(), scores=[95, 98])
    assert qr.apply(near, bots.learned(near, seed=0)).scores[0] >= 100


@pytest.mark.parametrize("name", train_network.GAMES)
def test_the_kernel_works_out_what_the_trainer_does(name):
    variant, (players, *_) = train_network.GAMES[name]
    trainers = train_network.Network(np.random.default_rng(0))
    stored = json.loads((files(bots) / "weights" / f"{name}.json").read_text())
    trainers.weights = np.array(stored) / 1024
    for step in qr.history(greedy_game(variant, players, seed=1))[::-12]:
        rows = adapters.afterstates(step.before, limit=8)
        worths = Ratings(Choices.likeliest(step.before, 8), network_for(step.before)).worths
        expected = rows.points + trainers.values(rows.features)
        assert np.array(worths) / ONE == pytest.approx(expected, abs=0.01)


@pytest.mark.once
def test_a_little_training_learns_what_a_qwirkle_in_hand_is_worth():
    network = train_network.train("tiles_2", 200)
    rows = [
        adapters.afterstates(state_of("R1 R2 R3 R4", hand, "? ? ? ? ? ?")).features[-1:]
        for hand in ("R5 R6 B2 G3 Y4 P5", "B5 O6 B2 G3 Y4 P5")
    ]
    assert network.values(rows[0]) > network.values(rows[1]) + 2


@pytest.mark.parametrize(
    ("units", "message"),
    [
        ([[0] * 132] * 31, "another network"),
        ([[0] * 131] * 32, "another network"),
        ([[-(2**15)] + [0] * 131] * 32, "past the kernel's limits"),
        ([[2000] * 132] * 32, "past the kernel's limits"),
    ],
)
def test_weights_that_do_not_fit_the_kernel_are_refused(units, message):
    with pytest.raises(ValueError, match=f"^The weights are (for )?{message}"):
        Network(units)


@pytest.mark.once
def test_its_ratings_are_what_its_own_play_yields():
    said, yielded = [], []
    for seed in range(60):
        game = qr.new_game(qr.TILES, players=2, seed=seed)
        while not qr.outcome(game.state):
            game = qr.play(game, bots.learned(game.state, seed=0))
        for step in qr.history(game):
            said += Ratings(
                Choices.given(step.before, [step.move]), network_for(step.before)
            ).worths
            gains = np.subtract(game.state.scores, step.before.scores)
            yielded.append(gains[step.seat] - gains[1 - step.seat])
    assert np.mean(said) / ONE == pytest.approx(np.mean(yielded), abs=1)


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES])
def test_evaluate_lists_what_learned_sees_best_first(variant):
    view = state_of("R1 R2 R3 R4", "R5 G4 B2 B6", "? ? ?", variant=variant)
    rated, points = bots.evaluate(view), {p.place: p.points for p in qr.best_plays(view)}
    assert rated[0].move == bots.learned(view, seed=0)
    assert [each.value for each in rated] == sorted((each.value for each in rated), reverse=True)
    assert len({each.move for each in rated} & set(qr.legal_moves(view))) == len(rated) > 5
    assert all(each.points == points.get(each.move, 0) for each in rated)
