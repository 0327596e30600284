import re
from pathlib import Path

import pytest

import qwirkle_rules as qr
from qwirkle_rules import notation
from tests.helpers import greedy_game


@pytest.mark.parametrize(("name", "variant"), [("tiles", qr.TILES), ("CUBES", qr.CUBES)])
def test_a_demo_is_the_greedy_game_of_its_seed(run, name, variant):
    options = ["--players", 3, "--seed", 1, "--svg", "end.svg", "--save", "game.json"]
    shown = run("demo", "--variant", name, *options).stdout
    game = greedy_game(variant, 3, seed=1)
    assert notation.loads(Path("game.json").read_bytes()) == game
    assert Path("end.svg").read_text().startswith("<svg")
    assert f"Player {qr.outcome(game.state).winners[0] + 1} wins" in shown
    assert "6 for going out" in shown


def test_a_demo_without_a_seed_says_how_to_see_it_again(run):
    shown = run("demo").stdout
    assert run("demo", "--seed", re.search(r"seed (\d+)", shown)[1]).stdout == shown


@pytest.mark.parametrize(
    ("args", "status", "cause"),
    [
        (["--players", 5], 1, "2 to 4 players, not 5"),
        (["--variant", "chess"], 2, "'tiles', 'cubes'"),
        (["--svg", "a", "--save", "a"], 2, "different files"),
        (["--save", "nowhere/game.json"], 1, "Cannot write nowhere/game.json: No such file"),
        (["--svg", "-"], 1, "Give a file's name"),
    ],
)
def test_bad_options_are_explained(run, args, status, cause):
    result = run("demo", *args)
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr
    assert not list(Path().iterdir())
