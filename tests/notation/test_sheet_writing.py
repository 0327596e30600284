"""`format_sheet` writes nothing that `parse_sheet` would refuse or score otherwise."""

import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import HOUSE_RULES
from qwirkle_rules import bots
from qwirkle_rules.notation import format_sheet, parse_sheet
from qwirkle_rules.variants import Cubes, Tiles
from tests.helpers import greedy_game, greedy_move


@pytest.mark.parametrize("resigns_at", [None, 0, 7])
@pytest.mark.parametrize("variant", [qr.CUBES, *HOUSE_RULES[:-1]], ids=lambda each: each.rules.name)
def test_a_game_comes_back_under_every_house_rule(variant, resigns_at):
    game = qr.new_game(variant, players=4, seed=1)
    for step in range(200):
        if qr.outcome(game.state):
            break
        if step == resigns_at:
            game = qr.resign(game, (game.state.seat + step) % 4)
        else:
            move = greedy_move(game.state) if step % 3 else bots.random(game.state, seed=step)
            game = qr.play(game, move)
    sheet = parse_sheet(format_sheet(game), variants=[variant])
    assert qr.outcome(sheet.state) == qr.outcome(game.state)
    steps = [(step.seat, step.points) for step in qr.history(game)]
    assert [(row.seat, row.points) for row in sheet.rows] == steps


class OpensWithThree(Tiles):
    rules = attrs.evolve(qr.TILES.rules, name="three/1")

    def opening_size(self, hand):
        return 3


class NeverOpens(Tiles):
    rules = attrs.evolve(qr.TILES.rules, name="never/1")

    def opening_size(self, hand):
        return hand.largest_group + 1


def test_a_forced_pass_at_the_opening_comes_back():
    games = (qr.new_game(OpensWithThree(), players=2, seed=seed, first=0) for seed in range(99))
    game = qr.play(next(game for game in games if not qr.best_plays(game.state)), qr.Pass())
    assert parse_sheet(format_sheet(game), variants=[OpensWithThree()]).state.seat == 1


def test_a_move_that_only_the_hand_explains_is_not_written():
    game = qr.play(qr.new_game(NeverOpens(), players=2, seed=1), qr.Pass())
    with pytest.raises(qr.NotationError, match=r"move on line 3 is allowed\. Use dumps"):
        format_sheet(game)


def test_scores_that_only_the_hands_explain_are_not_written():
    class RedCubesCost(Cubes):
        def final_scores(self, state):
            reds = [sum(cube.color is qr.Color.RED for cube in hand.tiles) for hand in state.hands]
            return [score - count for score, count in zip(state.scores, reds, strict=True)]

    game = qr.resign(greedy_game(RedCubesCost(), 2, seed=1, moves=1), 0)
    with pytest.raises(qr.NotationError, match="scores depend on the hands"):
        format_sheet(game)


@pytest.mark.once
def test_a_game_too_long_to_read_is_not_written():
    patient = Tiles(attrs.evolve(qr.TILES.rules, name="patient/1", stall_rounds=1000))
    game = qr.new_game(patient, players=4, seed=1)
    for turn in range(10_000):
        game = qr.play(game, qr.Pass() if turn % 3000 else greedy_move(game.state))
    with pytest.raises(qr.NotationError, match=r"10,000 lines\. Use dumps"):
        format_sheet(game)
