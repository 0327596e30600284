"""Variants that end the game, settle the scores or name the winners."""

from functools import partial

import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import FirstTo100, Leftovers, StuckMayTrade, Teams
from qwirkle_rules import arena, bots, notation
from qwirkle_rules.staging import Draft
from qwirkle_rules.variants import Cubes, Tiles
from tests.core.test_simulation import check_playout
from tests.helpers import after, greedy_game, greedy_move, place, reason, state_of, tiles


def with_hooks(game=Tiles, **hooks):
    return type("Hooked", (game,), {n: lambda _, s, f=f: f(s) for n, f in hooks.items()})()


def test_first_to_100_ends_once_the_player_has_drawn():
    game = qr.resume(state_of("R1", "R2", "G1", variant=FirstTo100(), scores=[98, 99]), seed=1)
    state = qr.play(game, place("R2@1,0")).state
    assert qr.outcome(state) == qr.Outcome(reason="reached_100", scores=(100, 99))
    assert len(state.hands[0]) == 6


def test_a_goal_is_asked_after_each_turn_that_did_not_end_the_game():
    asked = []
    variant = with_hooks(ends_game=lambda state: asked.append((state.seat, state.idle_turns)))
    state = state_of("R1", "R2 R3", "G1", variant=variant, bag="")
    over = after(state, qr.Pass(), qr.Pass(), place("R2@1,0"), place("G1@0,1"))
    assert (asked, qr.outcome(over).reason) == ([(1, 1), (0, 2), (1, 0)], "went_out")


def test_a_reroll_is_not_a_turn():
    game = qr.resume(state_of("R1", "R2 R3", "G1", variant=with_hooks(Cubes, ends_game=str)))
    assert qr.outcome(qr.play(game, qr.Reroll(tiles("R3"))).state) is None


def test_leftovers_are_subtracted_at_any_ending():
    state = state_of("R1", "R2", "G1 G2 G3", variant=Leftovers(), bag="", scores=[0, 10])
    assert qr.outcome(qr.apply(state, place("R2@1,0"))) == qr.Outcome(
        reason="went_out", scores=(8, 7)
    )
    assert after(state, *[qr.Pass()] * 20).scores == (-1, 7)
    assert qr.apply(state, qr.Resign(1)).scores == (-1, 7)
    assert state_of("R1", "B2", "G3 G4", variant=Leftovers(), bag="").scores == (-1, -2)


def test_a_play_earns_the_same_whatever_the_settlement():
    variant = with_hooks(final_scores=lambda state: [2 * score for score in state.scores])
    state, last = state_of("R1", "R2", "G1", variant=variant, bag=""), place("R2@1,0")
    assert qr.best_plays(state)[0].points == Draft(state, last).points == 8
    assert qr.history(qr.play(qr.resume(state), last))[0].points == 8


def test_the_winners_are_named_once_from_the_settled_scores():
    seen = []
    variant = with_hooks(
        final_scores=lambda state: seen.append(state.scores) or [0, 1],
        winning_seats=lambda state: seen.append(state.scores) or {0},
    )
    over = qr.apply(state_of("R1", "R2", "G1", variant=variant, bag=""), place("R2@1,0"))
    assert (qr.outcome(over).winners, qr.outcome(over).winners) == ((0,), (0,))
    assert seen == [(8, 0), (0, 1)]


def test_a_team_wins_on_its_total():
    hands, scores = ["R2", "G1", "G2", "G3"], [10, 30, 15, 0]
    state = state_of("R1", *hands, variant=Teams(), bag="", scores=scores)
    assert qr.outcome(qr.apply(state, place("R2@1,0"))).winners == (0, 2)
    assert qr.outcome(after(state, qr.Resign(2), place("R2@1,0"))).winners == (0,)


def test_the_scores_decide_if_all_the_named_winners_have_resigned():
    variant = with_hooks(winning_seats=lambda state: [2])
    state = state_of("R1", "R2", "G1", "G2", variant=variant, bag="", resigned=[2])
    assert qr.outcome(qr.apply(state, place("R2@1,0"))).winners == (0,)


def test_stuck_cubes_may_be_traded_where_the_published_game_is_blocked():
    square = "Y1 Y6\nY6 Y1"
    assert qr.outcome(state_of(square, "R1 B2", "G3", variant=qr.CUBES)).reason == "blocked"
    state = state_of(square, "R1 B2", "G3", variant=StuckMayTrade())
    assert {type(move) for move in qr.legal_moves(state)} == {qr.Exchange}
    assert len(check_playout(state, 1, "greedy", None).state.board) > 4
    able = state_of(square, "Y1 B2", "G3", variant=StuckMayTrade())
    assert reason(able, qr.Exchange(tiles("B2"))) == "move_not_allowed"


@pytest.mark.parametrize(
    ("hooks", "error", "words"),
    [
        ({"ends_game": lambda state: True}, TypeError, "ends_game must be a str or None, not bool"),
        ({"ends_game": lambda state: ""}, qr.InvalidRulesError, "1 to 100 printable"),
        ({"ends_game": lambda state: "blocked"}, qr.InvalidRulesError, "none of went_out"),
        ({"final_scores": lambda state: [1]}, qr.InvalidRulesError, "give 2 scores, not 1"),
        ({"final_scores": lambda state: None}, TypeError, "final_scores must be an iterable"),
        ({"final_scores": lambda state: {0: 5, 1: 7}}, TypeError, "order of the seats, not dict"),
        ({"final_scores": lambda state: [0.5, 1]}, TypeError, "A score must be an integer"),
        ({"winning_seats": lambda state: []}, qr.InvalidRulesError, "one or more"),
        ({"winning_seats": lambda state: [2]}, qr.InvalidRulesError, "the game's seats"),
        ({"winning_seats": lambda state: [-1]}, qr.InvalidRulesError, "the game's seats"),
        ({"winning_seats": lambda state: 0}, TypeError, "winning_seats must be an iterable"),
    ],
)
def test_an_impossible_answer_is_explained(hooks, error, words):
    with pytest.raises(error, match=words):
        qr.playout(state_of("R1", "R2 R3 B5", "G1", variant=with_hooks(**hooks), bag=""), seed=1)


class ThreeOrMore(Cubes):
    asked = 0

    def veto(self, board, place):
        ThreeOrMore.asked += 1
        return qr.Violation("few", "Place three or more.") if len(place.tiles) < 3 else None


@pytest.mark.once
def test_forced_rolls_do_not_ask_again_whether_any_roll_could_fit():
    ThreeOrMore.asked = 0
    game = greedy_game(ThreeOrMore(), 2, seed=1)
    rolls = sum(isinstance(event, qr.Rolled) for event in game.events) // 6
    assert qr.outcome(game.state)
    assert ThreeOrMore.asked < 300 * rolls + 50_000


@pytest.mark.parametrize("variant", [FirstTo100(), Leftovers(), Teams()])
def test_a_finished_game_and_its_views_come_back_from_a_save(variant):
    game = greedy_game(variant, 4, seed=2)
    for value in (game, game.state, qr.view(game.state, 1)):
        text = notation.dumps(value, include_seed=True)
        assert notation.loads(text, variants=[variant]) == value


@pytest.mark.parametrize("word", ["reached_100", "forfeit"])
def test_the_arena_records_a_variants_own_ending(word, tmp_path):
    variant = with_hooks(ends_game=lambda state: word, winning_seats=lambda state: [1])
    results = arena.match(["greedy", "random"], games=2, variant=variant, path=tmp_path / "run")
    games = list(arena.read_games(tmp_path / "run"))
    assert [(game.ending, game.winners, game.forfeit) for game in games] == [(word, (1,), None)] * 2
    assert arena.read_results(tmp_path / "run") == results


@pytest.mark.parametrize("bot", [bots.careful, partial(bots.search, budget=3000)])
def test_bots_take_the_play_that_reaches_the_goal(bot):
    # Five in a line offers the other player a Qwirkle, so it is a poor play unless it wins.
    position = {"board": "R1 R2 R3 R4", "mine": "R5 B1", "theirs": "R6 G2"}.values()
    near = state_of(*position, variant=FirstTo100(), scores=[95, 98])
    assert qr.history(qr.play(qr.resume(near), bot(near, seed=1)))[0].after.scores[0] >= 100
    far = attrs.evolve(near, scores=(0, 0))
    assert bot(far, seed=1) != greedy_move(far)
