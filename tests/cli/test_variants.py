"""`--variant`, on every command."""

import json
import sys
from pathlib import Path

import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, PaidTrade, PayToTrade
from qwirkle_rules import notation
from tests.helpers import greedy_game, state_of, tiles

RULES = "examples.house_rules"
TURNS = "Ada: R1@0,0 R2@1,0\nBo: R3@2,0"


def scores(run, text, variant):
    report = json.loads(run("score", "-", "--json", "--variant", variant, input=text).stdout)
    return report["rules"], [player["score"] for player in report["players"]]


@pytest.mark.parametrize("heading", ["", "variant: children\n"])
def test_it_gives_the_rules_that_a_sheet_names_or_lacks(run, heading):
    assert scores(run, heading + TURNS, f"{RULES}:CHILDREN") == ("children/1", [2, 6])


def test_it_may_be_a_published_game_or_a_class(run):
    assert scores(run, TURNS, "Cubes") == ("cubes/1", [2, 3])
    assert scores(run, TURNS, f"{RULES}:Diagonals") == ("diagonals/1", [2, 3])


@pytest.mark.parametrize(("name", "players"), [("Teams", 4), ("PayToTrade", 2)])
def test_a_demo_seats_as_many_as_the_variant_needs(run, name, players):
    assert f", {players} players" in run("demo", "--variant", f"{RULES}:{name}").stdout


def test_a_demos_save_opens_with_the_same_rules(run):
    shown = run("demo", "--variant", f"{RULES}:CHILDREN", "--seed", 1, "--save", "game.json")
    assert shown.stdout.startswith("children/1, 2 players, seed 1")
    expected = list(greedy_game(CHILDREN, 2, seed=1).state.scores)
    assert scores(run, Path("game.json").read_text(), f"{RULES}:CHILDREN")[1] == expected


@pytest.mark.parametrize("text", ["Ada: R1@0,0 R2@1,0", "R1 R2"], ids=["sheet", "grid"])
def test_a_hint_scores_by_it(run, text):
    shown = run("hint", "-", "--hand", "R3", "--variant", f"{RULES}:CHILDREN", input=text).stdout
    assert "6  R3@2,0" in shown


def test_a_hint_for_a_given_hand_knows_what_was_done_in_this_turn(run):
    state = state_of("R1", "B2 P2", "R2 R3", variant=PayToTrade())
    traded = qr.play(qr.resume(state, seed=1), PaidTrade(tiles("P2"))).state
    options = "--hand", "B2 G3", "--budget", "100", "--variant", f"{RULES}:PayToTrade"
    shown = run("hint", "-", *options, input=notation.dumps(qr.view(traded, None))).stdout
    assert "What is left: exchange or pass." in shown


def test_it_may_come_from_the_current_directory(run):
    Path("our_rules.py").write_text(f"from {RULES} import CHILDREN as SMALL")
    run("arena", "greedy", "random", "--games", 2, "--variant", "our_rules:SMALL", "--results", "r")
    assert '"variant": "children/1"' in Path("r").read_text()


def test_a_file_causes_no_import(run):
    Path("trap.py").write_text("from qwirkle_rules import TILES")
    result = run("score", "-", input=f"variant: trap:TILES\n{TURNS}")
    assert (result.exit_code, "trap" in sys.modules) == (1, False)


@pytest.mark.parametrize(
    ("text", "variant", "cause"),
    [
        (f"variant: children\n{TURNS}", None, "--variant module:NAME"),
        (notation.dumps(greedy_game(CHILDREN, 2, 1, moves=1)), None, "--variant module:NAME"),
        (f"variant: tiles\n{TURNS}", "cubes", "names the rules tiles/1, but --variant gives cubes"),
        (TURNS, "no_such_module:RULES", "cannot be loaded. ModuleNotFoundError"),
        (TURNS, f"{RULES}:HOUSE_RULES", "is neither a variant nor a class"),
        (TURNS, "qwirkle_rules:Rules", "without arguments"),
    ],
    ids=["sheet", "save", "conflict", "missing", "no variant", "needs arguments"],
)
def test_a_problem_with_the_rules_is_explained(run, text, variant, cause):
    result = run("score", "-", *(["--variant", variant] if variant else []), input=text)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
