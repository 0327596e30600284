import locale
import pickle
import re
import sys
from pathlib import Path

import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, HOUSE_RULES
from qwirkle_rules import bots
from qwirkle_rules.notation import format_sheet, parse_sheet
from qwirkle_rules.variants import Tiles
from tests.helpers import greedy_game, state_of, tile
from tests.notation.test_kept_sheets import SHEETS

EXAMPLE = (Path(__file__).parents[2] / "examples" / "score_sheet.txt").read_text()
TURNS = EXAMPLE[EXAMPLE.index("Anna") :]
POINTS = [3, 7, 4, 6, 7, 6, 3, 3, 10, 9, 18, 9]
OPENING = "Anna: R1@0,0 R4@1,0\n"


def points(text, **more):
    return [row.points for row in parse_sheet(text, **more).rows]


def test_the_rulebooks_example():
    sheet = parse_sheet(EXAMPLE)
    assert sheet.names == ("Anna", "Chris", "Sally", "Dave")
    assert points(EXAMPLE) == POINTS
    assert sheet.state.scores == (20, 22, 25, 18)
    row = sheet.rows[10]
    assert (row.line, row.seat, row.total, row.score.lines[0].points) == (13, 2, 25, 3)
    assert repr(sheet).startswith("<Sheet of 12 rows at <State tiles/1")
    assert pickle.loads(pickle.dumps(sheet)) == sheet


SPELLINGS = {
    "no variant line": TURNS,
    "comments": EXAMPLE.replace("\n", " # a note: R1@0,0\n  # and another\n"),
    "blank rows": "\n \n" + EXAMPLE.replace("\n", "\n\t\n"),
    "CRLF": EXAMPLE.replace("\n", "\r\n"),
    "CR": EXAMPLE.replace("\n", "\r"),
    "BOM in text": "\ufeff" + TURNS,
    **{
        encoding: TURNS.replace("-", "\u2013").encode(encoding)
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    },
    "capitals": EXAMPLE.upper(),
    "a name in two cases": EXAMPLE.replace("Anna", "ANNA", 1),
    "spaces": re.sub("([@,:])", r" \1 ", EXAMPLE),
    "no-break spaces": EXAMPLE.replace(" ", "\u00a0"),
    "minus": EXAMPLE.replace("-", "\u2212"),
    "wide colon": EXAMPLE.replace(": ", "\uff1a"),
    "words": re.sub("[ROYGBP][1-6]", lambda code: str(tile(code[0])), EXAMPLE),
    "numbered": "".join(f"{n}. {line}\n" for n, line in enumerate(TURNS.splitlines(), 1)),
    "players listed": "Players: Anna, Chris, Sally and Dave\n" + TURNS,
    "players counted": "players: 4\n" + TURNS,
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_sheet_reads_the_same_however_it_is_typed_or_saved(spelling):
    sheet = parse_sheet(SPELLINGS[spelling])
    assert sheet.state == parse_sheet(EXAMPLE).state
    assert [name.title() for name in sheet.names] == ["Anna", "Chris", "Sally", "Dave"]
    assert sheet.title is None


@pytest.mark.parametrize(
    "name", ["Zoë", "李明", "Даша", "مریم", "Anne-Marie O'Neil", "Player #1", "R2D2", "<b>", "Pass"]
)
def test_a_name_may_be_in_any_script(name):
    assert parse_sheet(TURNS.replace("Anna", name).encode()).names[0] == name


def test_a_name_is_the_same_in_any_encoding_and_composition():
    assert parse_sheet(TURNS.replace("Anna", "Zoë").encode("cp1252")).names[0] == "Zoë"
    mixed = TURNS.replace("Anna", "Zoe\u0308", 1).replace("Anna", "Zoë")
    assert parse_sheet(mixed).names == ("Zoë", "Chris", "Sally", "Dave")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp1250", ("Małgorzata", "Jiří")), ("cp1251", ("Наташа", "Борис"))],
)
def test_a_file_may_be_in_the_machines_own_encoding(monkeypatch, encoding, names):
    monkeypatch.setattr(locale, "getencoding", lambda: encoding)
    saved = (SHEETS / f"windows-{encoding[2:]}.txt").read_bytes()
    assert parse_sheet(saved).names == names
    assert parse_sheet(saved.decode(encoding).encode()).names == names


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accents_may_come_late_in_a_long_file(monkeypatch, encoding):
    monkeypatch.setattr(locale, "getencoding", lambda: "utf-8")
    text = f"# {'x' * 99}\n" * 2500 + "José: R1@0,0\nMuñoz: R2@1,0"
    assert parse_sheet(text.encode(encoding)).names == ("José", "Muñoz")


def test_only_bytes_need_chardet(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert points(EXAMPLE) == POINTS


@pytest.mark.parametrize(
    "title",
    [
        "Friday night",
        "Game #3",
        "Anna and Chris, December 25, 2026",
        "Qwirkle @ Grandma's",
        "Holiday: the rematch",
        "Result: resigned",
        "25.12.2026,19:30",
        "Пятница",
        "=====",
        "Ice Cube Club",
        "Weather: rain",
        "The Red Star Club, room B2",
        "Players' night",
        "Start: 19:30",
        "End: 21:30",
        "Scores 2026",
        "Total: 3 games",
        "Points: 1 per tile",
        "Scores 12/30/2026",
        "The night that Bo lost 3 games",
        "The Lost Tiles Club",
    ],
)
def test_a_title_is_kept_and_changes_nothing(title):
    sheet = parse_sheet(f"{title}\n{EXAMPLE}")
    assert (sheet.title, sheet.state) == (title, parse_sheet(EXAMPLE).state)


@pytest.mark.parametrize(
    "typo",
    [
        "Anna R6@0,0 R3@0,1",
        "Anna; R6@0,0",
        "Anna: R7@0,0",
        "Anna: R6 0,0",
        "Anna: R6@0,0 R3",
        "Zed: rde clover @ 0 0, X1@",
        "Zed: rouge 0,0",
        "Anna:",
        "Anna: no idea",
        "R6@0,0 R3@0,1",
        ": R6@0,0",
        "Zed R6@0,0 Anna: R3@0,1",
    ],
)
def test_a_mistyped_first_turn_is_not_a_title(typo):
    with pytest.raises(qr.NotationError) as caught:
        parse_sheet(f"{typo}\n{TURNS}")
    assert caught.value.line == 1


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "not a score sheet"),
        ("# nothing\n", None, "not a score sheet"),
        ("Dear diary,\nwe played all night.", 1, "not a score sheet"),
        ("variant: tiles\nWe played all night.", 2, "not a score sheet"),
        ("Player,Points\nAda,2\nBo,3\nAda,3", 1, "not a score sheet"),
        (OPENING + "Then we had tea", 2, "no colon"),
        (OPENING + "\r\n\r\nChris: R9@2,0", 4, "'R9' is not a tile"),
        ("Qwirkle Cubes night\n" + OPENING, 1, "which game"),
        ("varient: tiles\n" + OPENING, 1, "which game"),
        ("variant: chess\n" + OPENING, 1, "'chess' are not known"),
        ("variant: tiles\nvariant: cubes", 2, "only once"),
        (OPENING + "variant: cubes", 2, "above the first turn"),
        ("players: Anna\n", 1, "2 to 4 players, not 1"),
        ("players: Anna, anna\n", 1, "of their own"),
        ("players: Chris, Dave\n" + OPENING, 2, "turn of 'Chris', not of 'Anna'"),
        ("players: 3\n" + OPENING + "Chris: pass\nAnna: pass", 4, "another player has had none"),
        (OPENING + "Anna: pass", 2, "another player has had none"),
        (OPENING + "Chris: pass\nAnna: pass\nKris: pass", 4, "turn of 'Chris', not of 'Kris'"),
        (OPENING + "B: pass\nC: pass\nD: pass\nAna: pass", 5, "'Ana' would be player 5"),
        ("x" * 101 + ": R1@0,0", 1, "100 characters"),
        (b"\xff\xfeA", None, "not plain text"),
        (b"Anna\x81: pass", None, "not plain text"),
        (b"Anna: R1@0,0\0 R4@1,0", None, "NUL character"),
        (b"PK\x03\x04\0\0\0\0", None, "not plain text"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_cannot_be_read_is_refused_with_its_line(text, line, cause):
    with pytest.raises(qr.NotationError, match=cause) as caught:
        parse_sheet(text)
    assert caught.value.line == line


CUBES = "variant: cubes\n" + OPENING


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Anna: pass", "move_not_allowed"),
        (OPENING + "Chris: R1@2,0", "duplicate_in_line"),
        (OPENING + "Chris: R2@2,0 R3@2,0", "cell_occupied"),
        (OPENING + "Chris: exchange 7", "not_in_hand"),
        (OPENING + "Chris: exchange 0", "empty_move"),
        (OPENING + "Chris: exchange R1 R1 R1", "supply_exhausted"),
        (OPENING + "Chris: reroll R1 R1 R2 R3 R4 R5", "move_not_allowed"),
        (OPENING + "Chris: pass\nAnna: pass\n" * 10 + "Zed: pass", "game_over"),
        ("variant: cubes\nAnna: R1@0,0", "opening_too_small"),
        (CUBES + "Chris: exchange 2", "move_not_allowed"),
        (CUBES + "Chris: pass", "move_not_allowed"),
        (CUBES + "Chris: reroll B2\nChris: reroll B3", "move_not_allowed"),
    ],
    ids=lambda value: value[-20:],
)
def test_an_illegal_move_is_refused_with_its_line(text, reason):
    with pytest.raises(qr.IllegalMoveError) as caught:
        parse_sheet(text)
    assert (caught.value.violation.reason, caught.value.line) == (reason, text.count("\n") + 1)


def test_a_reroll_keeps_the_turn_and_the_hand_unknown():
    text = CUBES + "Chris: reroll B2\nChris: R2@2,0 R3@3,0 R5@4,0 R6@5,0\nSally: reroll G1"
    sheet = parse_sheet(text)
    assert points(text) == [2, 0, 12, 0]
    assert sheet.names == ("Anna", "Chris", "Sally")
    assert (sheet.state.seat, sheet.state.rerolls) == (2, 1)
    assert sheet.state.hands == (qr.Hand(unknown=6),) * 3


def test_forced_rolls_of_the_whole_hand_may_be_written_down():
    rolls = "Chris: reroll B2\n" + "Chris: reroll B2 B2 G3 G3 Y5 Y6\n" * 2
    assert points(CUBES + rolls + "Chris: B1@0,1") == [2, 0, 0, 0, 2]


def test_after_a_reroll_the_same_player_must_go_on():
    with pytest.raises(qr.NotationError, match="Line 4: It is the turn of 'Chris'"):
        parse_sheet(CUBES + "Chris: reroll B2\nSally: R2@2,0")


def test_a_sheet_may_stop_in_its_first_round():
    alone = parse_sheet("Game night: Friday\n" + OPENING)
    assert (alone.names, alone.state.scores, alone.seats_are_assumed) == (("Anna",), (2, 0), True)
    assert not parse_sheet("players: 2\n" + OPENING).seats_are_assumed
    assert not parse_sheet(OPENING + "Bo: pass\nAnna: pass").seats_are_assumed
    listed = parse_sheet("players: Chris, Anna, Mum & Dad\n" + OPENING + "Mum & Dad: pass")
    assert (listed.names, listed.state.scores) == (("Chris", "Anna", "Mum & Dad"), (0, 2, 0))
    assert parse_sheet("Variant: Qwirkle Cubes").state.bag_size == 78


@pytest.mark.parametrize(
    ("variant", "players"),
    [(qr.TILES, 2), (qr.TILES, 4), (qr.CUBES, 3), (CHILDREN, 2), (HOUSE_RULES[3], 3)],
    ids=lambda value: getattr(getattr(value, "rules", None), "name", value),
)
def test_a_whole_game_is_scored_without_its_hands(variant, players):
    game = greedy_game(variant, players, seed=2)
    sheet = parse_sheet(format_sheet(game), variants=HOUSE_RULES)
    assert qr.outcome(sheet.state) == qr.outcome(game.state)
    last = sheet.rows[-1]
    went_out = qr.outcome(game.state).reason == "went_out"
    assert last.points - last.score.total == went_out * variant.rules.finishing_bonus


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES], ids=["tiles", "cubes"])
def test_a_careless_game_is_scored_and_shows_no_hidden_tile(variant):
    game = qr.new_game(variant, players=3, seed=3)
    for seed in range(40):
        game = qr.play(game, bots.random(game.state, seed=seed))
    text = format_sheet(game, names=["Zoë", "李", "Mum"])
    assert re.search("exchange [1-6]\n" if variant is qr.TILES else "reroll", text)
    assert not re.search("exchange [A-Z]", text)
    assert parse_sheet(text).state.scores == game.state.scores


@pytest.mark.parametrize(
    "names",
    [["A"], ["A", "a"], ["A", "B, C"], ["A", "B: C"], ["A", "# B"], ["A", "B\nC"], ["A", "1. B"]],
    ids=repr,
)
def test_names_that_would_not_come_back_are_not_written(names):
    with pytest.raises(qr.NotationError):
        format_sheet(greedy_game(qr.TILES, 2, seed=1, moves=2), names=names)


def test_only_a_dealt_game_makes_a_sheet():
    with pytest.raises(qr.NotationError, match="begins with the deal"):
        format_sheet(qr.resume(state_of("R1", "R2", "R3")))
    with pytest.raises(TypeError):
        format_sheet(qr.new_game(qr.TILES, players=2), names="AB")


def test_a_short_name_of_two_rule_sets_is_ambiguous():
    second = Tiles(attrs.evolve(qr.TILES.rules, name="tiles/2"))
    assert parse_sheet("variant: TILES/2", variants=[second]).state.variant == second
    with pytest.raises(qr.NotationError, match="tiles/1 or tiles/2"):
        parse_sheet("variant: tiles", variants=[second])
