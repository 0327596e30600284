import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import qwirkle_rules as qr
from examples.house_rules import Leftovers
from qwirkle_rules import notation
from tests.helpers import greedy_game
from tests.notation.test_kept_sheets import SHEETS

EXAMPLE = Path(__file__).parents[2] / "examples" / "score_sheet.txt"


def words(result):
    return [line.split() for line in result.stdout.splitlines()]


def test_each_turn_and_the_totals_are_printed(run):
    result = run("score", EXAMPLE)
    assert (result.exit_code, result.stderr) == (0, "")
    assert ["11", "Sally", "O2@-1,4", "R2@0,4", "B2@1,4", "18", "25", "Qwirkle"] in words(result)
    assert ["Chris", "22"] in [line[:2] for line in words(result)]
    assert "\x1b" not in result.stdout


def test_json_has_the_players_and_the_turns(run):
    report = json.loads(
        run("score", "-", "--json", input=EXAMPLE.read_text().encode("utf-16")).stdout
    )
    assert report["players"] == [
        {"name": "Anna", "score": 20},
        {"name": "Chris", "score": 22},
        {"name": "Sally", "score": 25},
        {"name": "Dave", "score": 18},
    ]
    assert report["turns"][10] == {
        "turn": 11,
        "line": 13,
        "player": "Sally",
        "seat": 2,
        "move": "O2@-1,4 R2@0,4 B2@1,4",
        "points": 18,
        "qwirkles": 1,
        "total": 25,
    }
    assert (report["rules"], report["bag_size"], report["outcome"]) == ("tiles/1", 59, None)


def test_a_reroll_shares_its_turn(run):
    sheet = "variant: cubes\nA: R1@0,0 R2@1,0\nB: reroll G1\nB: G2@1,1\nA: R3@2,0"
    turns = json.loads(run("score", "-", "--json", input=sheet).stdout)["turns"]
    assert [turn["turn"] for turn in turns] == [1, 2, 2, 3]


def test_a_player_who_is_not_on_the_sheet_is_not_in_the_json(run):
    report = json.loads(run("score", "-", "--json", input="Anna: R1@0,0").stdout)
    assert report["players"] == [{"name": "Anna", "score": 1}]


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES], ids=["tiles", "cubes"])
def test_a_save_scores_like_its_sheet(run, variant):
    game = greedy_game(variant, 3, seed=1)
    sheet, save, state = (
        json.loads(run("score", "-", "--json", input=text).stdout)
        for text in (notation.format_sheet(game), notation.dumps(game), notation.dumps(game.state))
    )
    assert [player["score"] for player in save["players"]] == list(game.state.scores)
    assert sheet["players"] == save["players"] == state["players"]
    assert [turn["points"] for turn in sheet["turns"]] == [turn["points"] for turn in save["turns"]]
    winners = [f"Player {seat + 1}" for seat in qr.outcome(game.state).winners]
    assert sheet["outcome"] == save["outcome"] == {"reason": "went_out", "winners": winners}
    assert "Turn" not in run("score", "-", input=notation.dumps(game.state)).stdout


def test_names_and_titles_stay_text(run):
    names = ["[bold]<script>&[/x]", "\x1b[2J\u202eBob\x9b"]
    sheet = f"\x1b]0;Game\x07\n{names[0]}: R1@0,0\n{names[1]}: R2@1,0\n"
    shown = run("score", "-", "--svg", "board.svg", input=sheet).stdout
    assert shown.count(names[0]) == 3
    assert shown.replace("\n", "").isprintable()
    assert names[0] in "".join(ElementTree.parse("board.svg").getroot().itertext())
    report = run("score", "-", "--json", input=sheet).stdout
    assert report.isascii()
    assert [player["name"] for player in json.loads(report)["players"]] == names


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Anna: R1@0,0 B2@1,0", "Error: Line 1: The blue cross at (1, 0)"),
        ("It was a dark and stormy night.", "Error: Line 1: This is not a score sheet"),
        ('{"format": ', "Error: Line 1: This is not valid JSON"),
        ('Our game\n{"format": "qwirkle-rules"}', "Error: Line 1: This is not valid JSON"),
        ("[[]]", "Error: The save must be an object"),
        ("#" * 2_000_000, "Error: The input is too large"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_file_is_one_line_on_standard_error(run, text, message):
    result = run("score", "-", "--svg", "board.svg", input=text)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(message)
    assert result.stderr.count("\n") == 1
    assert not Path("board.svg").exists()


@pytest.mark.parametrize("fault", ["Anna: R3@9,9", "Anna: R9@2,0", "Chris: pass", "5. Anna: pass"])
@pytest.mark.parametrize("more", ["", "\n9. Chris: what?"])
def test_the_scores_above_the_first_fault_are_printed(run, fault, more):
    text = f"1. Anna: R1@0,0\n2. Chris: R2@1,0\n{fault}{more}"
    result = run("score", "-", "--svg", "board.svg", input=text)
    assert (result.exit_code, Path("board.svg").exists()) == (1, False)
    assert ["2", "Chris", "R2@1,0", "2", "2"] in words(result)
    assert result.stderr.startswith("Error: Line 3")
    report = json.loads(run("score", "-", "--json", input=text).stdout)
    assert (len(report["turns"]), report["error"]["line"]) == (2, 3)


@pytest.mark.parametrize("file", ["missing.txt", "."])
def test_a_file_that_cannot_be_opened_is_a_usage_error(run, file):
    result = run("score", file)
    assert result.exit_code == 2
    assert f"'{file}'" in result.stderr


def test_the_picture_never_replaces_the_sheet(run):
    Path("sheet.txt").write_text("Anna: R1@0,0")
    assert run("score", "sheet.txt", "--svg", "./sheet.txt").exit_code == 2
    assert Path("sheet.txt").read_text() == "Anna: R1@0,0"


def test_a_miscount_is_named_and_does_not_stop_the_scoring(run):
    result = run("score", SHEETS / "points.txt")
    assert result.exit_code == 0
    assert result.stdout.endswith("\nMiscount on line 2: 4 written, 3 scored by Bo's R3@2,0\n")
    report = json.loads(run("score", SHEETS / "points.txt", "--json").stdout)
    assert [player["score"] for player in report["players"]] == [9, 3]
    assert report["miscounts"] == [{"line": 2, "written": 4, "points": 3}]
    assert json.loads(run("score", SHEETS / "rows.csv", "--json").stdout)["miscounts"] == []


@pytest.mark.parametrize("bonus", [0, 6])
def test_the_last_plays_points_include_going_out(run, bonus):
    game = greedy_game(Leftovers(), 2, seed=1)
    lines = qr.history(game)[-1].score.total
    text = f"{notation.format_sheet(game).rstrip()} = {lines + bonus}"
    shown = run("score", "-", "--json", "--variant", "examples.house_rules:Leftovers", input=text)
    miscounts = json.loads(shown.stdout)["miscounts"]
    assert [each["points"] for each in miscounts] == ([] if bonus else [lines + 6])


def test_what_is_settled_at_the_end_is_shown_apart_and_is_no_miscount(run):
    text = "Ada: R1@0,0 = 1\nBo: resigns = 0"
    shown = run("score", "-", "--variant", "examples.house_rules:Leftovers", input=text)
    assert ["2", "Bo", "resigns", "0", "0"] in words(shown)
    assert ["Ada", "at", "the", "end", "-6", "-5"] in words(shown)
    as_json = run("score", "-", "--json", "--variant", "examples.house_rules:Leftovers", input=text)
    report = json.loads(as_json.stdout)
    assert ([turn["points"] for turn in report["turns"]], report["settlement"]) == (
        [1, 0],
        [-6, -6],
    )
    assert "Miscount" not in shown.stdout


def test_a_saves_names_are_used_and_stay_text(run):
    game = qr.resign(greedy_game(qr.TILES, 2, seed=1, moves=2), 1)
    save = notation.dumps(game, names=["Ada", "Bo\x1b[2J"])
    report = json.loads(run("score", "-", "--json", input=save).stdout)
    assert [player["name"] for player in report["players"]] == ["Ada", "Bo\x1b[2J"]
    assert report["outcome"] == {"reason": "resigned", "winners": ["Ada"]}
    shown = run("score", "-", input=save).stdout
    assert "Bo\ufffd[2J  resigns" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("title", ["[決勝]", "決勝 {1}"])
def test_a_title_in_another_script_is_not_taken_for_json(run, title, encoding):
    sheet = f"{title}\nAnna: R1@0,0 R4@1,0".encode(encoding)
    assert json.loads(run("score", "-", "--json", input=sheet).stdout)["title"] == title


def test_only_unknown_rules_bring_the_advice_to_give_a_variant(run):
    assert "--variant" in run("score", "-", input="variant: quick\nAnna: R1@0,0").stderr
    assert "--variant" not in run("score", "-", input="Anna: R1@0,0\nvariants= x").stderr
