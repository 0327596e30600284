"""Laws that hold in every position of every game."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import qwirkle_rules as qr
from examples.house_rules import (
    CHILDREN,
    PREMIUM_MAT,
    TWO_SETS,
    BoundedTable,
    ChildsSeat,
    Diagonals,
    FirstTo100,
    LargestOpening,
    Leftovers,
    MustTrade,
    PayToTrade,
    QwirkleAgain,
    StuckMayTrade,
    Teams,
)
from qwirkle_rules import testing
from qwirkle_rules.testing import reference
from tests.core.test_simulation import check_playout
from tests.core.test_variants import ODD_VARIANTS
from tests.helpers import ALL_TILES, after, seatable, walk

GAMES = [qr.TILES, qr.CUBES]
HOUSE = [CHILDREN, TWO_SETS, BoundedTable(reach=7), Diagonals(), MustTrade(), LargestOpening()]
HOUSE += [Teams(), FirstTo100(), Leftovers(), PREMIUM_MAT, StuckMayTrade()]
HOUSE += [QwirkleAgain(), ChildsSeat(), PayToTrade()]

seeds = st.integers(0, 2**32)
seats = st.integers(2, 4)
any_state = st.sampled_from(GAMES).flatmap(testing.states)
turns = st.sampled_from(GAMES).flatmap(lambda game: testing.states(game, phase=qr.Phase.MOVE))


def share_of_examples(fraction):
    return settings(max_examples=max(1, round(settings().max_examples * fraction)))


def name(variant):
    return f"{type(variant).__name__}-{variant.rules.name}"


@given(testing.boards(max_size=20), st.lists(testing.tiles(), max_size=4))
def test_the_generator_agrees_with_brute_force(board, hand):
    assert qr.placements(board, hand) == reference.placements(board, hand)


@share_of_examples(0.5)
@given(turns)
def test_the_legal_moves_are_those_of_the_reference_and_pass_the_checker(state):
    moves = qr.legal_moves(state)
    if len(moves) < 400:
        assert Counter(moves) == Counter(reference.legal_moves(state))
    assert not any(qr.check(state, move) for move in moves[:: 1 + len(moves) // 50])


@given(turns)
def test_the_generator_scores_as_the_checker_and_the_reference_do(state):
    plays = qr.best_plays(state)
    assert qr.best_plays(state, limit=1) == plays[:1]
    for play in plays[:: 1 + len(plays) // 20]:
        lines = qr.score(state.board, play.place).total
        assert lines == reference.score(state.board, play.place)
        later = qr.apply(state, play.place)
        went_out = state.bag_size == 0 and not later.hands[state.seat]
        gained = later.scores[state.seat] - state.scores[state.seat]
        assert play.points == lines + 6 * went_out == gained


@share_of_examples(4)
@given(testing.boards(min_size=1, max_size=15), st.data())
def test_the_checker_the_generator_and_the_reference_agree_on_any_attempt(board, data):
    (x, y), beside = data.draw(st.sampled_from(sorted(board.items())))
    likely = [
        face for face in ALL_TILES if face.color is beside.color or face.shape is beside.shape
    ]
    x, y = x + data.draw(st.integers(-1, 1)), y + data.draw(st.integers(-1, 1))
    dx, dy = data.draw(st.sampled_from([(1, 0), (0, 1), (1, 0), (0, 1), (1, 1)]))
    row = data.draw(st.dictionaries(st.integers(-3, 3), st.sampled_from(likely), max_size=3))
    attempt = qr.Place({(x + dx * n, y + dy * n): face for n, face in row.items()})
    violation = qr.check_placement(board, attempt)
    assert (violation and violation.reason) == reference.fault(board, attempt)
    assert (attempt in qr.placements(board, row.values())) == (violation is None)
    state = qr.position(TWO_SETS, board=board, hands=[row.values(), qr.Hand(unknown=6)])
    if violation:
        with pytest.raises(qr.IllegalMoveError):
            qr.apply(state, attempt)


@given(any_state)
def test_chance_is_certain_to_do_something_legal(state):
    outcomes = dict(qr.chance_outcomes(state))
    assert sum(outcomes.values()) == (state.phase not in (qr.Phase.MOVE, qr.Phase.OVER))
    events = [*map(qr.Drew, ALL_TILES), *map(qr.Rolled, ALL_TILES), *map(qr.Starts, range(-1, 5))]
    assert {event for event in events if not qr.check(state, event)} == set(outcomes)


@pytest.mark.parametrize(
    "variant",
    [*GAMES, CHILDREN, Teams(), FirstTo100(), Leftovers(), PREMIUM_MAT, *HOUSE[-3:]],
    ids=name,
)
@share_of_examples(0.05)
@given(players=seats, seed=seeds, first=st.sampled_from([None, 1]))
def test_pieces_are_conserved_and_views_follow_the_game(variant, players, seed, first):
    players = seatable(variant, players)
    piece_showing = {face: piece for piece in variant.rules.pieces for face in piece}
    supply = dict.fromkeys(variant.rules.pieces, variant.rules.copies)
    for number, (state, event) in enumerate(walk(variant, players, seed, first)):
        seat = [*range(players), None][number % (players + 1)]
        seen = qr.apply(qr.view(state, seat), qr.redact(state, event, seat))
        assert seen == qr.view(qr.apply(state, event), seat)
        hands = (*seen.hands, seen.aside)
        faces = [*seen.board.values(), *seen.unseen, *(t for hand in hands for t in hand.tiles)]
        assert Counter(piece_showing[face] for face in faces) == supply
        assert len(seen.unseen) == seen.bag_size + sum(hand.unknown for hand in hands)


policies = st.sampled_from(["greedy", "random"])


@given(any_state, seeds, policies, st.none() | st.integers(0, 9))
def test_a_playout_from_any_state_replays_through_apply(state, seed, policy, limit):
    check_playout(state, seed, policy, limit)


@pytest.mark.parametrize("variant", GAMES + HOUSE + ODD_VARIANTS, ids=name)
@share_of_examples(0.05)
@given(players=seats, seed=seeds, policy=policies)
def test_every_game_ends_and_replays_through_apply(variant, players, seed, policy):
    check_playout(qr.new_state(variant, players=seatable(variant, players)), seed, policy, None)


@given(any_state, seeds)
def test_a_playout_depends_on_the_position_and_not_on_how_it_was_reached(state, seed):
    reached = after(state, *qr.playout(state, seed=seed, turns=3).events)
    if reached.phase is qr.Phase.MOVE:
        built = qr.position(
            reached.variant,
            board=dict(reached.board),
            hands=reached.hands,
            scores=reached.scores,
            seat=reached.seat,
            bag=reached.unseen,
        )
        if built == reached:
            assert qr.playout(built, seed=seed, turns=5) == qr.playout(reached, seed=seed, turns=5)
