import json
import os
import subprocess
import sys

import attrs
import pytest

import qwirkle_rules as qr
from qwirkle_rules.testing import reference
from qwirkle_rules.variants import Tiles

COMMAND = [sys.executable, "-m", "qwirkle_rules", "cases"]
ONE_FACE = Tiles(attrs.evolve(qr.TILES.rules, pieces=[qr.ALL_TILES[:1]], copies=9, hand_size=1))


def cases_of(result):
    assert (result.exit_code, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def grid_of(pieces):
    return {qr.Cell(x, y): qr.Tile.parse(code) for x, y, code in pieces}


@pytest.mark.once
@pytest.mark.parametrize("variant", ["tiles", "cubes"])
def test_the_answers_are_those_of_the_reference_rules(run, variant):
    cases = cases_of(run("cases", "--count", 12, "--variant", variant))
    assert [case["rules"] for case in cases] == [f"{variant}/1"] * 12
    for case in cases:
        board, hand = grid_of(case["board"]), list(map(qr.Tile.parse, case["hand"]))
        legal = {qr.Place(grid_of(play["pieces"])): play["points"] for play in case["legal"]}
        if board and len(legal) < 300:
            assert set(legal) == set(reference.placements(board, hand))
        for place, points in legal.items():
            goes_out = len(place.tiles) == len(hand) and not case["bag_size"]
            assert points == reference.score(board, place) + 6 * goes_out
        assert case["illegal"]
        for play in case["illegal"]:
            place = qr.Place(grid_of(play["pieces"]))
            assert place not in legal
            if play["reason"] not in ("not_in_hand", "opening_too_small"):
                assert play["reason"] == reference.fault(board, place)


@pytest.mark.once
def test_coordinates_fit_small_integers(run):
    for case in cases_of(run("cases", "--count", 40, "--seed", 1)):
        groups = [case["board"], *(play["pieces"] for play in case["legal"] + case["illegal"])]
        assert all(abs(x) < 128 > abs(y) for pieces in groups for x, y, _ in pieces)


@pytest.mark.once
def test_a_house_rule_gives_its_own_reasons(run):
    cases = cases_of(run("cases", "--count", 10, "--variant", "tests.testing.tools:NoSingles"))
    assert "lonely" in {play["reason"] for case in cases for play in case["illegal"]}
    assert min(len(play["pieces"]) for case in cases for play in case["legal"]) == 2


@pytest.mark.once
def test_a_seed_gives_the_same_lines_in_any_process_and_for_any_count(run):
    done = subprocess.run(
        [*COMMAND, "--count", "10", "--seed", "5"],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
    )
    first = [json.loads(line) for line in done.stdout.splitlines()]
    assert cases_of(run("cases", "--count", 12, "--seed", 5))[:10] == first
    assert cases_of(run("cases", "--count", 2, "--seed", -5)) != first[:2]


@pytest.mark.once
@pytest.mark.skipif(os.name != "posix", reason="Windows reports a closed pipe differently")
def test_a_reader_that_leaves_early_ends_the_command_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "--count", "1000000000"], **pipes) as process:
        assert json.loads(process.stdout.readline())["rules"] == "tiles/1"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_rules_that_leave_nothing_to_build_are_explained(run):
    result = run("cases", "--variant", "tests.cli.test_cases:ONE_FACE")
    assert (result.exit_code, "leave no way to build" in result.stderr) == (1, True)


def test_a_negative_count_is_refused(run):
    result = run("cases", "--count", -1)
    assert (result.exit_code, "--count" in result.stderr) == (2, True)
