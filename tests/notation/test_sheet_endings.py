"""Endings that the moves alone do not show: lost pieces, going out, and blocked games."""

import pytest

import qwirkle_rules as qr
from qwirkle_rules import bots, notation
from qwirkle_rules.notation import format_move, format_sheet, parse_sheet
from tests.helpers import greedy_game, greedy_move
from tests.notation.test_kept_sheets import SHEETS, TURNS, refused_line, sheet

LOST_TILE = (SHEETS / "lost-tile.txt").read_text()


def played_without(lost, players, seed):
    """Return a whole game with a set that has lost some tiles."""
    dealt = qr.new_game(qr.TILES, players=players, seed=seed).state
    start = qr.position(qr.TILES, board={}, hands=dealt.hands, bag=dealt.unseen[lost:])
    game = qr.resume(start, seed=seed)
    while not qr.outcome(game.state):
        game = qr.play(game, greedy_move(game.state))
    return game


def turns_of(steps):
    return [f"{'ABCD'[step.seat]}: {format_move(step.move)}" for step in steps]


def test_the_bonus_for_going_out_is_given_although_a_tile_is_lost():
    assert qr.outcome(parse_sheet(LOST_TILE).state) == qr.Outcome(
        reason="went_out", scores=(201, 182)
    )


@pytest.mark.parametrize(("lost", "players"), [(1, 2), (2, 3), (5, 4)])
def test_a_game_with_lost_tiles_is_scored_from_the_deal_or_from_a_board(lost, players):
    game = played_without(lost, players, seed=lost)
    steps, ended = qr.history(game), qr.outcome(game.state)
    last = f"{'ABCD'[steps[-1].seat]}: out" if ended.reason == "went_out" else "end: blocked"
    above = [f"missing: {lost} tiles", f"players: {', '.join('ABCD'[:players])}"]
    assert qr.outcome(sheet(" / ".join([*above, *turns_of(steps), last])).state) == ended
    joined = steps[9].before
    above += [f"scores: {str(joined.scores)[1:-1]}", "board:", notation.format_board(joined.board)]
    assert sheet(" / ".join(above)).state.bag_size == joined.bag_size
    assert qr.outcome(sheet(" / ".join([*above, *turns_of(steps[9:]), last])).state) == ended


def test_a_state_with_lost_tiles_can_be_saved_guessed_and_played_on():
    state = sheet(f"missing: 2 / {TURNS}").state
    guess = qr.determinize(state, seed=1)
    assert (state.bag_size, len(guess.unseen)) == (90, 90)
    for each in (state, guess):
        assert notation.loads(notation.dumps(each)) == each
    assert qr.playout(guess, seed=1).outcome
    seen = qr.view(guess, guess.seat)
    assert qr.check(guess, bots.greedy(seen, seed=1)) is None


def test_going_out_is_checked_against_the_count_of_pieces():
    text = LOST_TILE.replace("missing: 1", "")
    assert refused_line(text, "'Ada' has 1 more.*missing:") == text.rstrip().count("\n") + 1
    with pytest.raises(qr.QwirkleError, match="missing:"):
        parse_sheet(LOST_TILE.replace("missing: 1", "missing: 5"))


def test_the_bonus_may_be_written_beside_out():
    text = LOST_TILE.replace("\nAda: out", " = {}\nBo: -\nAda: out +6")
    last = parse_sheet(LOST_TILE).rows[-1]
    assert parse_sheet(text.format(last.score.total)).rows[-1].written == last.points


def test_a_blocked_game_of_cubes_reads_back_as_blocked():
    game = greedy_game(qr.CUBES, 2, seed=8)
    state = parse_sheet(format_sheet(game)).state
    assert qr.outcome(state) == qr.outcome(game.state)
    assert qr.outcome(state).reason == "blocked"
    assert notation.loads(notation.dumps(state)) == state
    assert parse_sheet((SHEETS / "blocked.txt").read_bytes()).state == state


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"missing: 97 / {TURNS}", 1, "At most 96"),
        (f"missing: -1 / {TURNS}", 1, "how many"),
        (f"{TURNS} / missing: 1", 4, "above the first turn"),
        (f"{TURNS} / Cy: out", 4, "not among the players"),
        (f"{TURNS} / end: blocked", 4, "not blocked"),
        (f"variant: cubes / {TURNS} / end: blocked", 5, "not blocked"),
        (f"{TURNS} / end: tea", 4, "end: blocked"),
        (f"{TURNS} / Bo: resigns / end: blocked", 5, "resigned"),
    ],
)
def test_an_ending_that_cannot_be_is_refused(text, line, cause):
    assert refused_line(text.replace(" / ", "\n"), cause) == line
