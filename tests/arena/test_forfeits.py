import errno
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
        (raising(BrokenPipeError(errno.EPIPE, "its own pipe")), "error", "its own pipe"),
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
    assert bad.margin.value == -good.margin.value <= 0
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


@pytest.mark.once
@pytest.mark.parametrize("players", [3, 4])
def test_the_others_play_on_and_the_forfeiter_never_wins(players):
    results = arena.match(["greedy", "random", raising(KeyError())], games=12, players=players)
    wins = {each.bot: each.win_rate.value for each in results.standings if each.win_rate.value}
    assert wins == {"greedy": 1}
    assert sum(each.forfeits for each in results.standings) == 12 * (players - 2)


def test_a_game_keeps_each_of_its_forfeits(tmp_path):
    entries = [steady, raising(KeyError())]
    results = arena.match(entries, games=3, players=3, variant=SMALL, path=tmp_path / "run")
    for game in arena.read_games(tmp_path / "run"):
        assert {forfeit.bot for forfeit in game.forfeits} == {"bot", "bot #2"}
        assert (game.ending, game.winners) == ("forfeit", (game.bots.index("steady"),))
    assert arena.read_results(tmp_path / "run") == results


@pytest.mark.parametrize(("sides", "wins"), [([[0, 2], [1, 3]], 1), ([[0, 1, 2, 3]], 0)])
def test_a_forfeiter_does_not_share_its_teams_win(tmp_path, sides, wins):
    class Partners(Tiles):
        def teams(self, players):
            return sides

    entries = [steady if wins else raising(KeyError()), raising(KeyError())]
    options = {"games": 4, "players": 4, "variant": Partners(SMALL.rules), "path": tmp_path / "run"}
    results = arena.match(entries, **options)
    for game in arena.read_games(tmp_path / "run"):
        assert len(game.winners) >= wins
        assert not {forfeit.seat for forfeit in game.forfeits} & set(game.winners)
    assert arena.read_results(tmp_path / "run") == results


def test_a_bot_cannot_hide_its_bad_deals_by_forfeiting(tmp_path):
    def sore_loser(view, *, seed):
        return None if qr.lead(view, view.seat) < -10 else steady(view, seed=seed)

    results = arena.match([sore_loser, steady], games=40, variant=SMALL, path=tmp_path / "run")
    games = list(arena.read_games(tmp_path / "run"))
    assert 0 < results["sore_loser"].forfeits < 40
    leads = [2 * game.scores[game.bots.index("sore_loser")] - sum(game.scores) for game in games]
    assert results["sore_loser"].margin.value == pytest.approx(sum(leads) / 40)


def test_a_full_disk_stops_the_run_even_if_the_bot_rewords_it():
    def logging_bot(view, *, seed):
        raise RuntimeError("no log") from OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(OSError, match="No space left"):
        arena.match([logging_bot, steady], games=2)


def test_memory_holds_the_first_forfeits_and_the_file_all(tmp_path):
    results = arena.match([raising(KeyError()), steady], games=30, path=tmp_path / "run")
    kept = [game.forfeit for game in arena.read_games(tmp_path / "run")]
    assert (results["bot"].forfeits, len(set(kept))) == (30, 30)
    assert list(results.forfeits) == kept[:20]


def test_ctrl_c_names_the_bot_and_keeps_the_figures_so_far():
    played = []

    def hanging(view, *, seed):
        if played:
            raise KeyboardInterrupt
        return steady(view, seed=seed)

    def progress(done, total):
        played.extend([done] * (done >= 2))

    with pytest.raises(KeyboardInterrupt) as caught:
        arena.match([hanging, steady], games=100, variant=SMALL, progress=progress)
    assert caught.value.__notes__ == [f"hanging was moving in game {played[0]}."]
    same = arena.match({"hanging": steady, "steady": steady}, games=2, variant=SMALL)
    assert caught.value.results == same


def test_a_variants_own_fault_is_not_blamed_on_a_bot():
    @attrs.frozen
    class Broken(Tiles):
        def bonus(self, board, place):
            raise LookupError("the variant")

    def opener(view, *, seed):
        return qr.placements(view.board, view.hands[view.seat].tiles)[0]

    with pytest.raises(LookupError, match="the variant"):
        arena.match([opener] * 2, games=2, variant=Broken(attrs.evolve(SMALL.rules, hand_size=1)))
