from functools import partial
from pathlib import PurePosixPath

import pytest

import qwirkle_rules as qr
from qwirkle_rules import arena, bots
from tests.arena.players import SMALL, steady, tuned

TUNED = "tests.arena.players:tuned"


def run(*entries):
    return arena.round_robin(entries, games=2, variant=SMALL)


def first(level, view, *, seed):
    return steady(view, seed=seed)


@pytest.mark.parametrize(
    ("bot", "name"),
    [
        (partial(tuned, style="bold", depth=2), "tuned:depth=2,style='bold'"),
        (partial(first, 0.5), "first:level=0.5"),
        (partial(tuned, style=object(), depth=steady), "tuned:depth=steady,style=object"),
        (partial(tuned, style=PurePosixPath("a/b")), "tuned:style='a/b'"),
        (partial(tuned, style="\x1b\n"), r"tuned:style='\x1b\n'"),
        (f"{TUNED}:depth=2", f"{TUNED}:depth=2"),
    ],
)
def test_a_name_shows_arguments(bot, name):
    results = run(bot, "greedy")
    assert results.bots == (name, "greedy")
    assert results[name].bot == name
    assert not results.forfeits


def test_a_name_is_cut_to_fit():
    name = run(partial(tuned, style=[["long" * 9] * 6] * 6), "greedy").bots[0]
    assert (len(name) <= 200, name[-3:]) == (True, "...")


def test_only_bots_with_the_same_arguments_are_numbered():
    results = run(partial(tuned, depth=1), tuned, partial(tuned, depth=1))
    assert results.bots == ("tuned:depth=1", "tuned", "tuned:depth=1 #2")
    with pytest.raises(KeyError, match="tuned:depth=1"):
        results["tuned #2"]


@pytest.mark.parametrize(
    "stored", [("tuned", "tuned #2", "tuned #3"), ("tuned:depth=1", "tuned #2", "tuned #3")]
)
def test_an_old_file_resumes_under_its_own_names_for_the_same_bots(tmp_path, stored):
    entries, options = [partial(tuned, depth=1), tuned, tuned], {"path": tmp_path / "run"}
    arena.match(dict(zip(stored, entries, strict=True)), games=3, variant=SMALL, **options)
    text = options["path"].read_text()
    options["path"].write_text(text.replace('"version": 2', '"version": 1', 1))
    results = arena.match(entries, games=6, variant=SMALL, resume=True, **options)
    assert (results.reused, results.bots) == (3, stored)
    assert arena.read_results(tmp_path / "run") == results


def test_load_takes_literals_as_arguments():
    bot = bots.load(f"{TUNED}:depth=-2, style=['a:b=1', None]")
    assert (bot.func.__name__, bot.keywords) == ("tuned", {"depth": -2, "style": ["a:b=1", None]})


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("search:budgt=1", "does not take these arguments.*budgt"),
        ("search:seed=1", "a new seed for each move"),
        ("search:budget=", "cannot be read"),
        ("search:budget=many", "Text needs quotes"),
        ("search:budget=1,budget=2", "Give each once"),
        ("search:budget=1)(a=2", "cannot be read"),
        ("search:budget=print(1)", "cannot be read"),
        ("search:1000", "as in search:budget=1000"),
    ],
)
def test_arguments_that_cannot_be_used_are_explained(name, cause):
    with pytest.raises(qr.QwirkleError, match=cause):
        bots.load(name)
