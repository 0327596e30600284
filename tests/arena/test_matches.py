from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, permutations

import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import HOUSE_RULES
from qwirkle_rules import arena, bots
from qwirkle_rules.variants import Tiles
from tests.arena.players import SMALL, steady
from tests.helpers import seatable


def games_of(tmp_path, entries, run=arena.match, **options):
    path = tmp_path / "run.jsonl"
    return run(entries, path=path, **{"variant": SMALL, **options}), list(arena.read_games(path))


@pytest.mark.once
@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES], ids=["tiles", "cubes"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_equal_bots_come_out_exactly_level(variant, players):
    results = arena.match(["random"] * players, games=players, variant=variant)
    assert [(each.win_rate.value, each.margin.value) for each in results.standings] == [
        (1 / players, 0)
    ] * players


@pytest.mark.parametrize("variant", HOUSE_RULES, ids=lambda variant: variant.rules.name)
@pytest.mark.once
def test_house_rules_are_played(variant):
    players = seatable(variant, 2)
    results = arena.match(["greedy", "random"], games=players, variant=variant, players=players)
    assert (results.variant, results.forfeits) == (variant.rules.name, ())
    assert results["greedy"].margin.value > 0


@pytest.mark.parametrize(("players", "deals"), [(2, 1), (3, 2), (4, 6)])
def test_every_seating_comes_up_equally_often(tmp_path, players, deals):
    names = "abcd"[:players]
    _, games = games_of(tmp_path, dict.fromkeys(names, "greedy"), games=players * deals)
    assert sorted(game.bots for game in games) == sorted(permutations(names))
    for deal in range(deals):
        seats = zip(*(game.bots for game in games if game.deal == deal), strict=True)
        assert [sorted(seat) for seat in seats] == [list(names)] * players


def test_the_figures_are_those_of_the_games(tmp_path):
    results, games = games_of(tmp_path, [steady, "greedy", "random"], games=60)
    assert any(len(game.winners) > 1 for game in games)
    for standing in results.standings:
        seats = [(game, game.bots.index(standing.bot)) for game in games]
        wins = sum((seat in game.winners) / len(game.winners) for game, seat in seats)
        lead = sum(g.scores[s] - (sum(g.scores) - g.scores[s]) / 2 for g, s in seats)
        time = sum(g.nanoseconds[s] for g, s in seats) / sum(g.moves[s] for g, s in seats)
        assert standing.win_rate.value == pytest.approx(wins / 60)
        assert standing.margin.value == pytest.approx(lead / 60)
        assert standing.seconds_per_move.value == pytest.approx(time / 1e9)
    rates = [standing.win_rate.value for standing in results.standings]
    assert rates == sorted(rates, reverse=True)


def test_each_bot_is_charged_its_own_time(monkeypatch):
    now = [0]
    monkeypatch.setattr("qwirkle_rules.arena._running.worker.perf_counter_ns", lambda: now[0])

    def thinker(view, *, seed):
        now[0] += 5_000_000
        return steady(view, seed=seed)

    results = arena.match([thinker, "greedy"], games=4, variant=SMALL)
    assert results["thinker"].seconds_per_move.value == 0.005
    assert results["greedy"].seconds_per_move.value == 0


def test_a_bot_sees_its_own_view_and_a_fresh_seed_each_move():
    seen = []

    def spy(view, *, seed):
        seen.append((view, seed))
        return steady(view, seed=seed)

    arena.match([spy, "greedy"], games=4, variant=SMALL)
    assert all(not view.hands[1 - view.seat].tiles for view, _ in seen)
    assert all(not view.hands[view.seat].unknown for view, _ in seen)
    assert len({seed for _, seed in seen}) == len(seen) > 8
    assert all(0 <= seed < 2**32 for _, seed in seen)


def test_neither_a_bots_seed_nor_the_runs_deals_the_game():
    asked = []

    def quitter(view, *, seed):
        asked.append((view, seed))

    arena.match([quitter, quitter], games=10, seed=7)
    for view, seed in asked:
        for guess in (seed, *range(20)):
            dealt = qr.new_game(qr.TILES, players=2, seed=guess).state
            assert dealt.hands[view.seat] != view.hands[view.seat]


def test_neighbouring_seeds_share_no_deal():
    def deals(seed):
        results = arena.match([lambda view, seed: None] * 2, games=20, seed=seed)
        return {forfeit.save for forfeit in results.forfeits}

    assert len(deals(1) | deals(2)) == 20
    assert deals(1) == deals(1)


def test_a_round_robin_is_its_matches_on_the_same_deals(tmp_path):
    entries = {"a": steady, "b": "greedy", "c": "random"}
    results, games = games_of(tmp_path, entries, arena.round_robin, games=10)
    alone = [
        arena.match({name: entries[name] for name in pair}, games=10, variant=SMALL).standings
        for pair in ("ab", "ac", "bc")
    ]
    assert list(results.matches) == alone
    assert (results.games, results.deals, len(games), results["a"].games) == (30, 5, 30, 20)
    rates = [each.win_rate.value for match in alone for each in match if each.bot == "a"]
    assert results["a"].win_rate.value == pytest.approx(sum(rates) / 2)


def test_a_round_robin_of_three_seats_has_every_table(tmp_path):
    entries = dict.fromkeys("abcd", "greedy")
    _, games = games_of(tmp_path, entries, arena.round_robin, games=3, players=3)
    tables = Counter("".join(sorted(game.bots)) for game in games)
    assert tables == dict.fromkeys(["abc", "abd", "acd", "bcd"], 3)


def test_games_round_up_and_the_last_bot_fills_the_table():
    results = arena.match(["random", "greedy"], games=5, players=4, variant=SMALL)
    assert results.games == 8
    names = {standing.bot for standing in results.standings}
    assert names == {"random", "greedy", "greedy #2", "greedy #3"}


def test_bots_are_named_as_they_were_given():
    class Clever:
        def __call__(self, view, *, seed):
            return steady(view, seed=seed)

    entries = iter([partial(steady), Clever(), bots.greedy, "tests.arena.players:steady"])
    results = arena.match(entries, games=1, variant=SMALL)
    names = {standing.bot for standing in results.standings}
    assert names == {"steady", "Clever", "greedy", "tests.arena.players:steady"}
    with pytest.raises(KeyError, match=r"'mine'.*greedy"):
        results["mine"]
    with pytest.raises(TypeError, match="not iterable"):
        list(results)


def test_progress_runs_from_none_to_all():
    calls = []
    arena.match([steady] * 2, games=9, variant=SMALL, progress=lambda *call: calls.append(call))
    assert (calls[0], calls[-1]) == ((0, 10), (10, 10))
    assert calls == sorted(set(calls))


def test_the_bar_is_drawn_on_standard_error(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    arena.match([steady] * 2, games=10, variant=SMALL, progress=True)
    out, err = capsys.readouterr()
    assert not out
    assert "10/10" in err


SOLO = Tiles(attrs.evolve(SMALL.rules, name="solo/1", min_players=1))
PAIR = ["greedy", "random"]


@pytest.mark.parametrize(
    ("run", "entries", "options", "message"),
    [
        (arena.match, ["greedy"], {}, "at least two bots"),
        (arena.match, ["greedy"] * 5, {}, "2 to 4 players, not 5"),
        (arena.match, ["greedy"] * 3, {"players": 2}, "Use round_robin"),
        (arena.match, ["greedy", "gredy"], {}, "no bot 'gredy'"),
        (arena.match, {"a\x1b[2J": "greedy", "b": "greedy"}, {}, r"printable.*'a\\x1b"),
        (arena.match, {" ": "greedy", "b": "greedy"}, {}, "printable"),
        (arena.match, {"a" * 201: "greedy", "b": "greedy"}, {}, "1 to 200"),
        (arena.match, PAIR, {"games": 0}, "games must be from 1"),
        (arena.match, PAIR, {"games": 10**5000}, "games must be from 1"),
        (arena.match, PAIR, {"backlog": 0}, "backlog must be from 1"),
        (arena.match, PAIR, {"seed": 2**256}, "256 bits"),
        (arena.round_robin, PAIR, {"players": 3}, "2 bots cannot fill 3 seats"),
        (arena.round_robin, PAIR, {"players": 1, "variant": SOLO}, "at least two players"),
        (arena.round_robin, ["greedy"] * 142, {}, "at most 10,000 tables"),
    ],
)
def test_a_run_that_makes_no_sense_is_refused(run, entries, options, message):
    with pytest.raises(qr.QwirkleError, match=message):
        run(entries, **{"games": 2, **options})


@pytest.mark.parametrize(
    ("entries", "options", "message"),
    [
        ("greedy", {}, "bots must be a list"),
        (bots.greedy, {}, "bots must be a list"),
        (["greedy", count()], {}, "A bot must be a callable"),
        ({1: "greedy", 2: "greedy"}, {}, "A name must be a str"),
        (PAIR, {"games": 2.0}, "games must be an integer"),
        (PAIR, {"seed": "7"}, "seed must be an integer"),
        (PAIR, {"variant": "tiles"}, "variant must be a Variant"),
        (PAIR, {"executor": ThreadPoolExecutor}, "executor must be a concurrent"),
        (PAIR, {"progress": "yes"}, "progress must be True"),
        (PAIR, {"path": 1}, "expected str"),
    ],
)
def test_a_wrong_type_is_a_type_error(entries, options, message):
    with pytest.raises(TypeError, match=message):
        arena.match(entries, **{"games": 2, **options})
