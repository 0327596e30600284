import sys

import attrs
import pytest

import qwirkle_rules as qr
from qwirkle_rules import arena, notation
from qwirkle_rules.variants import Tiles
from tests.arena.players import SMALL, flaky, steady


class UnprintableError(Exception):
    def __str__(self):
        raise ValueError


def raising(error):
    def bot(view, *, seed):
        raise error

    return bot


@pytest.mark.parametrize(
    ("bot", "reason", "message"),
    [
        (raising(KeyError("R1")), "error", "KeyError: 'R1' (test_forfeits.py, line "),
        (raising(UnprintableError()), "error", "UnprintableError"),
        (raising(OSError("\x1b[2J\n" + "x" * 9999)), "error", "OSError: \ufffd[2J xxx"),
        (lambda view, seed: sys.exit(0), "error", "SystemExit: 0"),
        (lambda view, seed: qr.undo(view), "error", "not State. (test_forfeits.py"),
        (lambda view: None, "error", "unexpected keyword argument 'seed'"),
        (lambda view, seed: None, "not_a_move", "returned NoneType"),
        (lambda view, seed: qr.best_plays(view), "not_a_move", "not a move"),
        (lambda view, seed: qr.Drew(None), "not_a_move", "returned Drew"),
        (lambda view, seed: qr.Place({}), "illegal_move", "It played Place()"),
        (lambda view, seed: qr.Exchange(unknown=1), "illegal_move", "It played Exchange(?)"),
    ],
)
def test_a_bot_that_fails_to_move_loses_and_the_run_goes_on(bot, reason, message):
    results = arena.match({"bad": bot, "good": steady}, games=6, variant=SMALL)
    bad, good = results["bad"], results["good"]
    assert (bad.forfeits, bad.win_rate.value, good.forfeits, good.win_rate.value) == (6, 0, 0, 1)
    assert (bad.margin, good.margin) == (None, None)
    assert [(each.game, each.bot, each.reason) for each in results.forfeits] == [
        (game, "bad", reason) for game in range(6)
    ]
    assert message in results.forfeits[0].message
    assert len(results.forfeits[0].message) < 600


def test_a_forfeits_save_and_seed_bring_the_failure_back():
    results = arena.match([flaky, steady], games=10, variant=SMALL)
    assert 0 < len(results.forfeits) < 10
    for forfeit in results.forfeits:
        game = notation.loads(forfeit.save, variants=[SMALL])
        assert isinstance(game, qr.Game)
        assert game.state.seat == forfeit.seat
        with pytest.raises(RuntimeError, match="out of ideas"):
            flaky(qr.view(game.state, forfeit.seat), seed=forfeit.seed)


def test_a_game_too_long_to_save_is_kept_as_its_last_position(monkeypatch):
    monkeypatch.setattr("qwirkle_rules.notation._saves.documents._MAX_EVENTS", 1)
    forfeit = arena.match([raising(KeyError()), steady], games=1).forfeits[0]
    assert notation.loads(forfeit.save).seat == forfeit.seat


def test_the_others_share_a_forfeited_win():
    results = arena.match([raising(KeyError()), steady, steady], games=3, variant=SMALL)
    assert [standing.win_rate.value for standing in results.standings] == [0.5, 0.5, 0]


def test_margins_leave_out_the_whole_deal_of_a_forfeit(tmp_path):
    results = arena.match([flaky, "greedy"], games=40, variant=SMALL, path=tmp_path / "run")
    games = list(arena.read_games(tmp_path / "run"))
    spoiled = {game.deal for game in games if game.forfeit}
    clean = [game for game in games if game.deal not in spoiled]
    assert 0 < len(clean) < sum(not game.forfeit for game in games)
    leads = [2 * game.scores[game.bots.index("flaky")] - sum(game.scores) for game in clean]
    assert results["flaky"].margin.value == pytest.approx(sum(leads) / len(leads))


def test_memory_holds_the_first_forfeits_and_the_file_all(tmp_path):
    results = arena.match([raising(KeyError()), steady], games=30, path=tmp_path / "run")
    kept = [game.forfeit for game in arena.read_games(tmp_path / "run")]
    assert (results["bot"].forfeits, len(set(kept))) == (30, 30)
    assert list(results.forfeits) == kept[:20]


def test_ctrl_c_stops_the_run():
    with pytest.raises(KeyboardInterrupt):
        arena.match([raising(KeyboardInterrupt()), steady], games=2)


def test_a_variants_own_fault_is_not_blamed_on_a_bot():
    @attrs.frozen
    class Broken(Tiles):
        def bonus(self, board, place):
            raise LookupError("the variant")

    def opener(view, *, seed):
        return qr.placements(view.board, view.hands[view.seat].tiles)[0]

    with pytest.raises(LookupError, match="the variant"):
        arena.match([opener] * 2, games=2, variant=Broken(attrs.evolve(SMALL.rules, hand_size=1)))
