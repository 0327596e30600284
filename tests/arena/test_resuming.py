"""A results file's games are reused only if they are known to hold, or the user says so."""

from functools import partial
from pathlib import Path

import attrs
import pytest

import qwirkle_rules as qr
from qwirkle_rules import arena, bots
from qwirkle_rules.variants import Tiles
from tests.arena.players import SMALL, flaky, steady, tuned

BOTH_WAYS = "name another file.*--resume.*resume=True"


class House(Tiles):
    pass


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run"


@pytest.fixture
def run(path):
    def run(bot, games=4, variant=SMALL, **options):
        entries = {"mine": bot, "other": "random"}
        return arena.match(entries, games=games, variant=variant, path=path, **options)

    return run


@pytest.mark.parametrize("bot", ["greedy", bots.greedy, "search:budget=1"])
@pytest.mark.parametrize("variant", [SMALL, pytest.param(qr.CUBES, marks=pytest.mark.once)])
def test_shipped_bots_resume_unasked(run, bot, variant):
    assert run(bot, games=2, variant=variant).reused == 0
    longer = run(bot, variant=variant)
    assert str(longer).endswith("Reused 2 of these games from the results file.")
    assert "4 games (2 reused)" in repr(longer)


@pytest.mark.parametrize(
    "options",
    [
        {"bot": steady},
        {"bot": "tests.arena.players:steady"},
        {"bot": lambda view, seed: bots.greedy(view, seed=seed)},
        {"bot": "greedy", "variant": House(SMALL.rules)},
    ],
    ids=["function", "name", "wrapper", "house rule"],
)
def test_a_users_code_resumes_only_when_asked(run, path, options):
    run(**options)
    before = path.read_bytes()
    with pytest.raises(qr.QwirkleError, match=BOTH_WAYS):
        run(games=6, **options)
    assert path.read_bytes() == before
    assert run(games=6, resume=True, **options).reused == 4


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ({"bot": lambda view, seed: bots.greedy(view, seed=seed)}, {"bot": "greedy"}),
        ({"bot": "search:budget=1"}, {"bot": "search:budget=2"}),
        (
            {"bot": "greedy"},
            {"bot": "greedy", "variant": Tiles(attrs.evolve(SMALL.rules, stall_rounds=9))},
        ),
    ],
    ids=["bot", "arguments", "rules"],
)
def test_the_same_names_do_not_make_the_same_run(run, first, then):
    run(**first)
    with pytest.raises(qr.QwirkleError, match=BOTH_WAYS):
        run(**then)


def test_another_releases_bots_resume_only_when_asked(run, path):
    run("greedy")
    path.write_text(path.read_text().replace(f'"{qr.__version__}"', '"0.0.1"'))
    with pytest.raises(qr.QwirkleError, match=BOTH_WAYS):
        run("greedy")
    assert run("greedy", resume=True).reused == 4


def test_resume_starts_a_run_that_has_no_file_yet(run):
    assert run(steady, resume=True).games == 4


def test_a_bot_that_plays_differently_needs_more_than_resume(run, path):
    run(steady)
    before = path.read_bytes()
    with pytest.raises(qr.QwirkleError, match=r"game 0 goes differently now.*allow_changes=True"):
        run(bots.greedy, games=8, resume=True)
    assert path.read_bytes() == before
    assert run(bots.greedy, games=8, allow_changes=True).reused == 4
    assert path.read_bytes().startswith(before)
    with pytest.raises(qr.QwirkleError, match="game 7 goes differently now"):
        run(steady, games=10, resume=True)


def test_the_first_forfeit_is_played_again(run):
    def rarely(view, *, seed):
        return None if seed % 37 == 0 else steady(view, seed=seed)

    game = run(rarely, games=40).forfeits[0].game
    assert 2 <= game < 39  # The first deal shows nothing.
    with pytest.raises(qr.QwirkleError, match=f"game {game} goes differently now"):
        run(steady, games=40, resume=True)


def test_other_arguments_in_a_name_are_a_change_that_can_be_allowed(path):
    run = partial(arena.match, games=2, variant=SMALL, path=path)
    run([partial(tuned, depth=1), steady])
    with pytest.raises(qr.QwirkleError, match=r"depth=1.*not.*depth=2"):
        run([partial(tuned, depth=2), steady], resume=True)
    assert run([partial(tuned, depth=2), steady], allow_changes=True).reused == 2


def test_an_allowed_change_does_not_give_one_bots_games_to_another(path):
    run = partial(arena.match, games=2, variant=SMALL, path=path, allow_changes=True)
    run([partial(tuned, depth=1), partial(tuned, depth=2)])
    with pytest.raises(qr.QwirkleError, match="bots"):
        run([partial(tuned, depth=2), partial(tuned, depth=3)])


def test_games_that_the_first_format_cut_short_are_read_but_not_mixed_with_whole_ones(path):
    # Written by release 0.2.0, with fingerprints. Never write it again.
    sample = Path(__file__).parent / "data" / "results_v1_three_players.jsonl"
    games = list(arena.read_games(sample))
    assert [game.winners for game in games] == [(0, 2), (1, 2), (0, 1), (2,), (2,), (1, 2)]
    assert [game.scores for game in games[:2]] == [(4, 13, 13), (16, 24, 24)]
    results = arena.read_results(sample)
    assert (results["ada"].win_rate.value, results["bo"].forfeits) == (0.5, 3)
    path.write_bytes(sample.read_bytes())
    entries = {"ada": steady, "bo": flaky, "cy": steady}
    with pytest.raises(qr.QwirkleError, match="an earlier release stopped game 0 at a forfeit"):
        arena.match(entries, games=9, variant=SMALL, path=path, resume=True)


def test_the_second_format_is_still_read_and_resumed(path):
    # Written by format version 2. Never write it again.
    sample = Path(__file__).parent / "data" / "results_v2.jsonl"
    assert [len(game.forfeits) for game in arena.read_games(sample)] == [2, 1, 1, 0, 1, 1]
    path.write_bytes(sample.read_bytes())
    run = partial(arena.match, {"ada": steady, "bo": flaky, "cy": flaky}, games=9, variant=SMALL)
    resumed = run(path=path, resume=True)
    assert (resumed.reused, resumed.standings) == (6, run().standings)
