"""Advice at the end of a game, and under house rules, against a plain minimax."""

import functools
from fractions import Fraction

import attrs
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, Diagonals, QwirkleAgain, Teams
from qwirkle_rules import arena, bots
from qwirkle_rules.variants import Alternative, Cubes, Effect, Tiles
from tests.helpers import greedy_game, place, state_of, tiles

THOUGHTFUL = [bots.learned, bots.careful, functools.partial(bots.search, budget=600)]


def having(rules=qr.TILES.rules, **methods):
    return type("Having", (Tiles,), methods)(rules)


def lowest_wins(self, state):
    return [seat for seat, score in enumerate(state.scores) if score == min(state.scores)]


def about_to_stall(scores):
    return state_of("R1 R2 R3 R4", "R5 G4 B2 B6 Y6 P3", "? ? ? ? ? ?", scores=scores, idle_turns=19)


@pytest.mark.parametrize("bot", THOUGHTFUL)
def test_a_bot_neither_walks_into_a_stall_that_it_loses_nor_misses_one_that_it_wins(bot):
    assert isinstance(bot(about_to_stall([0, 4]), seed=0), qr.Place)
    assert not isinstance(bot(about_to_stall([5, 4]), seed=0), qr.Place)


@pytest.mark.parametrize("bot", THOUGHTFUL)
def test_a_bot_does_not_go_out_to_lose_while_it_has_hope(bot):
    state = state_of("R1 R2 R3 R4", "R6", "P5 R5 Y3", "O5 O6", bag="", scores=[0, 12, 0])
    assert qr.outcome(qr.apply(state, place("R6@4,0"))).winners == (1,)
    assert qr.outcome(qr.apply(state, bot(state, seed=0))) is None


@pytest.mark.parametrize("bot", [bots.learned, bots.careful])
def test_a_bot_does_not_block_a_game_that_it_loses(bot):
    state = state_of("O2 O3", "R1 Y3", "O2 G1", bag="", scores=[0, 8])
    assert {qr.outcome(qr.apply(state, play.place)).winners for play in qr.best_plays(state)} == {
        (1,)
    }
    assert bot(state, seed=0) == qr.Pass()
    assert qr.playout(state, seed=0, policy=bots.learned).events[0] == qr.Pass()


@pytest.mark.parametrize("bot", THOUGHTFUL)
def test_a_bot_rolls_its_last_cube_if_only_a_qwirkle_can_win(bot):
    state = state_of("R1 R2 R3 R4 R5", "R1", "B1 G2", variant=qr.CUBES, bag="", scores=[0, 12])
    assert bot(state, seed=0) == qr.Reroll(tiles("R1"))


@pytest.mark.parametrize("bot", THOUGHTFUL)
def test_a_bot_forgoes_a_qwirkle_if_not_to_place_wins_at_once(bot):
    variant = having(ends_game=lambda _, state: "idle" if state.idle_turns > 1 else None)
    hands = "R1 R2 R3 R4 R5 R6", "? ? ? ? ? ?"
    state = state_of("B1 G1 Y1", *hands, variant=variant, scores=[51, 50], idle_turns=1)
    assert not isinstance(bot(state, seed=0), qr.Place)


def test_a_review_judges_a_stall_by_who_wins():
    def reviewed(scores):
        game = qr.resume(qr.determinize(about_to_stall(scores), seed=1))
        return bots.review(qr.play(game, qr.Pass()), seed=0, budget=600)[0]

    winning, losing = reviewed([60, 4]), reviewed([0, 4])
    assert (winning.is_mistake, winning.loss, winning.played.win_chance) == (False, 0, 1)
    assert (losing.is_mistake, losing.played.win_chance, losing.played.value) == (True, 0, 0)
    assert not winning.is_exact


@pytest.mark.once
def test_the_default_review_solves_a_first_endgame_position():
    game = qr.new_game(qr.TILES, players=2, seed=5)
    while game.state.bag_size:
        game = qr.play(game, bots.learned(qr.view(game.state, game.state.seat), seed=1))
    game = qr.play(qr.resume(game.state), place("B1@2,-10 P1@2,-9"))
    [reviewed] = bots.review(game, seed=0)
    assert (reviewed.loss, reviewed.is_exact, reviewed.is_mistake) == (14, True, True)


def test_a_review_that_cannot_solve_a_position_claims_nothing_exact():
    state = state_of("R1", "R2 R3 R4 R5 R6", "O1 O2 O3 B2 B3 P1", bag="")
    game = qr.play(qr.resume(state), qr.best_plays(state)[0].place)
    assert not bots.review(game, seed=0, budget=1)[0].is_exact


def first_endgame(seed):
    state = next(
        s.before for s in qr.history(greedy_game(qr.TILES, 2, seed)) if not s.before.bag_size
    )
    return qr.view(state, state.seat)


@pytest.mark.once
def test_the_estimate_of_an_endgame_that_is_too_large_is_within_its_error():
    is_within = []
    for view in map(first_endgame, range(30)):
        rated = bots.analyse(view, seed=0, budget=1000)[0]
        [solved] = bots.analyse(view, seed=0, moves=[rated.move])
        if rated.error and not solved.error:
            is_within.append(abs(rated.value - solved.value) <= 2 * rated.error <= 12)
    assert sum(is_within) >= 0.85 * len(is_within) > 10


@pytest.mark.once
@pytest.mark.parametrize("seed", [48, 79])
def test_a_proved_best_move_stays_first_among_moves_that_cannot_be_solved(seed):
    view = first_endgame(seed)
    best = bots.solve_endgame(view, budget=54_000).move
    plays = [play.place for play in qr.best_plays(view, limit=30)]
    rated = bots.analyse(view, seed=0, moves=[*plays, best])
    assert any(each.error for each in rated)
    assert (rated[0].error, qr.lead(view, view.seat) + rated[0].value) == (
        0,
        bots.solve_endgame(view).margin,
    )


@pytest.mark.once
def test_values_do_not_flatter_the_mover_when_the_bag_is_nearly_empty():
    surprises = []
    for seed in range(30):
        steps = qr.history(greedy_game(qr.TILES, 2, seed))
        state = next(step.before for step in steps if step.before.bag_size < 10)
        view = qr.view(state, state.seat)
        rated = bots.analyse(view, seed=0)[0]
        results = qr.playouts(view, 40, seed=0, first=rated.move, policy=bots.learned)
        scores = results.mean_scores
        gain = scores[view.seat] - scores[1 - view.seat] - qr.lead(view, view.seat)
        surprises.append(rated.value - gain)
    assert abs(sum(surprises) / len(surprises)) < 2


@pytest.mark.once
def test_a_small_cubes_endgame_is_solved():
    state = state_of("R1 R2 R3 R4", "R5 R6", "R5", variant=qr.CUBES, bag="")
    [rated] = bots.analyse(state, seed=0, moves=[place("R6@-1,0")])
    assert (rated.value, rated.error, rated.win_chance) == (-13, 0, 0)


def test_a_forced_roll_is_solved_although_it_may_go_on_for_ever():
    state = state_of("R1 R2 R3 R4 R5\nO1 .  .  .  .", "P6", "G5", variant=qr.CUBES, bag="")
    [rated] = bots.analyse(state, seed=0, moves=[qr.Reroll(tiles("P6"))])
    rolled = (
        attrs.evolve(state, hands=[qr.Hand([face]), state.hands[1]]) for face in qr.ALL_TILES[30:]
    )
    points = [play.points for each in rolled for play in qr.best_plays(each, limit=1)]
    assert 0 < len(points) < 6
    assert (rated.value, rated.error) == (pytest.approx(sum(points) / len(points)), 0)


@pytest.mark.parametrize("bag", ["", None], ids=["solved", "estimated"])
def test_a_bonus_counts_on_the_reply(bag):
    def doubled(self, board, place):
        return qr.score(board, place, variant=self).total * ((5, 0) in dict(place.tiles))

    state = state_of("R1 R2 R3 R4", "R5 G6", "R6 Y6", variant=having(bonus=doubled), bag=bag)
    safe, rash = bots.analyse(state, seed=0, budget=4000, moves=map(place, ["R5@4,0", "R5@-1,0"]))
    assert (safe.move, rash.move) == (place("R5@-1,0"), place("R5@4,0"))
    assert safe.value - rash.value > 5


def test_the_solver_asks_at_every_turn_who_may_pass():
    def only_if_stuck(self, state):
        return [] if qr.placements(state, state.hands[state.seat].tiles) else [qr.Pass]

    state = state_of("R1", "P6", "R6 B5", variant=having(alternatives=only_if_stuck), bag="")
    assert bots.solve_endgame(state).margin == bots.analyse(state, seed=0)[0].value == 6


@pytest.mark.once
@pytest.mark.parametrize("bot", THOUGHTFUL)
@pytest.mark.parametrize(
    "method",
    [{"winning_seats": lowest_wins}, {"final_scores": lambda _, s: [-n for n in s.scores]}],
)
def test_where_the_lowest_score_wins_a_bot_avoids_points(bot, method):
    state = state_of("R1 R2 R3 R4 R5", "R6 B1 G2", "? ? ?", variant=having(**method))
    assert qr.apply(state, bot(state, seed=0)).scores[0] < 4


def head_start(self, state):
    return [*state.scores[:-1], state.scores[-1] + 50]


@pytest.mark.once
@pytest.mark.parametrize("bot", THOUGHTFUL)
def test_points_help_even_where_a_head_start_decides_most_games(bot):
    variant = having(attrs.evolve(qr.TILES.rules, copies=1), final_scores=head_start)
    state = state_of("R1 R2 R3 R4 R5", "R6 B1 G2", "? ? ?", "? ? ?", variant=variant)
    assert qr.apply(state, bot(state, seed=0)).scores[0] >= 12


@pytest.mark.once
@pytest.mark.parametrize("bag", [60, 4])
def test_an_estimate_includes_what_the_final_scores_will_add(bag):
    steps = qr.history(greedy_game(having(final_scores=head_start), 2, 1))
    view = next(qr.view(s.before, 0) for s in steps if s.before.bag_size <= bag and s.seat == 0)
    rated = bots.analyse(view, seed=0, budget=5000)[0]
    ours, theirs = qr.playouts(view, 40, seed=0, first=rated.move, policy=bots.learned).mean_scores
    assert rated.value == pytest.approx(ours - theirs - qr.lead(view, 0), abs=12)
    assert bots.evaluate(view)[0].value < -25


def test_where_points_become_penalties_the_largest_margin_is_still_the_best():
    variant = having(final_scores=lambda _, state: [-n for n in state.scores])
    state = state_of("R1 R2 R3 R4 R5", "R6", "B1", variant=variant, bag="", scores=[0, 40])
    assert bots.solve_endgame(state) == bots.Solution(move=qr.Pass(), margin=40)
    [reviewed] = bots.review(qr.play(qr.resume(state), place("R6@5,0")), seed=0)
    assert reviewed.loss == 12 + 6


@pytest.mark.parametrize(
    ("cost", "is_proved"), [(lambda cube: 1, True), (lambda cube: cube.index, False)]
)
def test_an_ending_is_proved_only_if_the_cubes_that_are_drawn_do_not_matter(cost, is_proved):
    class Race(Cubes):
        def ends_game(self, state):
            return "reached" if max(state.scores) >= 20 else None

        def final_scores(self, state):
            assert not any(hand.unknown for hand in state.hands)
            return [
                n - sum(map(cost, hand.tiles))
                for n, hand in zip(state.scores, state.hands, strict=True)
            ]

    state = state_of("R1 R2 R3", "R4 B1", "Y1 Y2", variant=Race(), scores=[19, 19])
    [rated] = bots.analyse(state, seed=0, budget=500, moves=[place("R4@3,0")])
    assert (rated.error == 0) == is_proved


def test_no_prize_for_winning_is_in_a_value():
    variant = having(CHILDREN.rules, winning_seats=lowest_wins)
    state = state_of("R1", "R2", "O1 Y3", variant=variant, bag="", scores=[0, 9])
    [rated] = bots.analyse(state, seed=0, moves=[place("R2@1,0")])
    assert (rated.value, rated.win_chance) == (2 + 3, 1)


def test_a_partners_points_count_and_so_does_the_teams_win():
    state = state_of("R1", "R2 P6", "P5", "R3", "P3", variant=Teams(), bag="", scores=[0, 5, 0, 5])
    [rated] = bots.analyse(state, seed=0, moves=[place("R2@1,0")])
    assert (rated.value, rated.win_chance) == (2 + 9, 1)


@pytest.mark.parametrize(
    "variant", [CHILDREN, Diagonals(), having(attrs.evolve(qr.TILES.rules, qwirkle_bonus=0))]
)
def test_under_rules_that_the_network_does_not_know_learned_takes_the_points(variant):
    for moves in range(1, 8):
        state = greedy_game(variant, 2, seed=1, moves=moves).state
        for best in qr.best_plays(state, limit=1):
            assert bots.evaluate(state)[0].points == best.points


@pytest.mark.once
def test_search_beats_greedy_without_a_network():
    results = arena.match(["search:budget=5000", "greedy"], games=400, variant=CHILDREN)
    assert results["search:budget=5000"].win_rate.value > 0.5


def test_the_chance_of_winning_follows_the_score_and_is_sure_only_at_an_ending():
    def chance(lead):
        state = state_of("R1", "R2 G3", "? ?", scores=[lead, 0])
        return bots.analyse(state, seed=0, budget=200)[0].win_chance

    assert (
        0 < chance(-(10**30)) < chance(-20) < 0.3 < chance(0) < 0.7 < chance(20) < chance(900) < 1
    )


class Rest(Alternative):
    @classmethod
    def options(cls, state):
        return [cls()]

    def effect(self, state):
        return Effect(points=1)


HOUSE_RULES = {
    "veto": lambda _, board, place: qr.Violation("x", "No.") if place.tiles[0][0].x < 0 else None,
    "bonus": Diagonals.bonus,
    "plays_again": QwirkleAgain.plays_again,
    "alternatives": lambda _, state: [qr.Pass, Rest][: (state.seat + len(state.board)) % 3],
    "ends_game": lambda _, state: "goal" if max(state.scores) >= 9 else None,
    "final_scores": lambda _, s: [
        n - 2 * len(hand) for n, hand in zip(s.scores, s.hands, strict=True)
    ],
    "winning_seats": lowest_wins,
    "hand_size": lambda _, seat: 2 + seat,
}
FACES = [piece[0] for piece in CHILDREN.rules.pieces]


@st.composite
def small_endgames(draw):
    names = draw(st.sets(st.sampled_from(sorted(HOUSE_RULES)), max_size=4))
    rules = attrs.evolve(CHILDREN.rules, stall_rounds=draw(st.integers(1, 2)))
    hands = [draw(st.lists(st.sampled_from(FACES), min_size=1, max_size=most)) for most in (2, 1)]
    state = qr.position(
        having(rules, **{name: HOUSE_RULES[name] for name in names}),
        board={(0, 0): FACES[0], (1, 0): FACES[1]},
        hands=hands,
        bag=[],
        scores=draw(st.lists(st.integers(0, 5), min_size=2, max_size=2)),
        seat=draw(st.integers(0, 1)),
    )
    assume(qr.outcome(state) is None)
    return state, -1 if "winning_seats" in names else 1


@functools.cache
def minimax(state, seat, direction):
    """A seat's share of the win, and then its final lead as it counts toward winning."""
    if ended := qr.outcome(state):
        share = Fraction(seat in ended.winners, len(ended.winners))
        return share, direction * qr.lead(state, seat)
    best = max if state.seat == seat else min
    return best(minimax(qr.apply(state, move), seat, direction) for move in qr.legal_moves(state))


@pytest.mark.once
@settings(max_examples=2 * settings().max_examples)
@given(small_endgames())
def test_the_solver_and_analyse_agree_with_minimax_under_house_rules(case):
    state, direction = case
    seat = state.seat
    best = minimax(state, seat, direction)
    solution = bots.solve_endgame(state)
    assert direction * solution.margin == best[1]
    assert minimax(qr.apply(state, solution.move), seat, direction) == best
    rated = bots.analyse(state, seed=0)
    for each in rated:
        final = direction * (qr.lead(state, seat) + each.value)
        assert (each.win_chance, final) == minimax(qr.apply(state, each.move), seat, direction)
        assert each.error == 0
    assert rated[0].move == solution.move
