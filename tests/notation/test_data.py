"""Values as data, and the names and house rules in a save."""

import json
from pathlib import Path

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import qwirkle_rules as qr
from examples.house_rules import PREMIUM_MAT, BoundedTable, FirstTo100, Leftovers
from qwirkle_rules.notation import dumps, from_data, loads, save_schema, saved_names, to_data
from qwirkle_rules.variants import Tiles
from tests.helpers import board_of, greedy_game, place, tiles

SAVES = Path(__file__).with_name("saves")
SAVE_SCHEMA = Draft202012Validator(save_schema())
GAME = greedy_game(qr.TILES, 3, seed=1, moves=4)
VIOLATION = qr.check_placement(board_of("R1"), place("R1@1,0"))
OUTCOME = qr.Outcome(reason="resigned", scores=[9, -3], winners=[1])
SCORE = qr.score(board_of("R1 R2 R3 R4 R5"), place("R6@5,0 B6@5,1"))


def schema_of(name):
    return Draft202012Validator({"$defs": save_schema()["$defs"], "$ref": f"#/$defs/{name}"})


EVENT_SCHEMA = schema_of("event")


@given(st.from_type(qr.Event) | st.builds(qr.Exchange, st.just(tiles("R1")), unknown=st.just(2)))
def test_an_event_comes_back_from_json(event):
    data = json.loads(json.dumps(to_data(event)))
    assert from_data(data) == event
    EVENT_SCHEMA.validate(data)


@pytest.mark.parametrize("value", [GAME, GAME.state, qr.view(GAME.state, 1)], ids=repr)
def test_the_data_of_a_state_or_a_game_is_its_save_without_the_seed(value):
    assert to_data(value) == json.loads(dumps(value))
    assert "seed" not in to_data(value)
    assert to_data(from_data(to_data(value))) == to_data(value)


@pytest.mark.parametrize(
    "value", [VIOLATION, OUTCOME, qr.Outcome(reason="resigned", scores=[1], winners=[]), SCORE]
)
def test_a_result_comes_back_from_json(value):
    data = json.loads(json.dumps(to_data(value)))
    assert from_data(data, expect=type(value)) == value
    schema_of(data["type"]).validate(data)


def test_a_violation_keeps_its_details():
    assert from_data(to_data(VIOLATION)).details == VIOLATION.details
    own = qr.Violation("mine", "No.", details={"word": "R1", "odds": 0.5, "seats": (0, 1)})
    assert from_data(to_data(own)).details == {"word": "R1", "odds": 0.5, "seats": "(0, 1)"}


@pytest.mark.parametrize(
    ("value", "changes"),
    [
        (VIOLATION, {"cells": [[1]]}),
        (VIOLATION, {"details": {"tile": {}}}),
        (VIOLATION, {"details": {"tile": [1, 2]}}),
        (VIOLATION, {"details": {"tile": {"tile": "R1", "cell": [0, 0]}}}),
        (OUTCOME, {"scores": []}),
        (OUTCOME, {"winners": [12]}),
        (SCORE, {"total": None}),
        (SCORE, {"lines": [{}]}),
        (SCORE, {"extra": 1}),
    ],
    ids=str,
)
def test_the_schema_and_the_reader_refuse_the_same_results(value, changes):
    data = to_data(value) | changes
    with pytest.raises(qr.NotationError, match=f"^The {data['type']}"):
        from_data(data)
    assert not schema_of(data["type"]).is_valid(data)


def test_what_is_not_expected_is_refused_by_name():
    assert loads(dumps(GAME.state), expect=qr.State) == GAME.state
    assert from_data({"type": "pass"}, expect=qr.Move | qr.Resign) == qr.Pass()
    with pytest.raises(qr.NotationError, match=r"Game.*State"):
        loads(dumps(GAME.state), expect=qr.Game)
    with pytest.raises(qr.NotationError, match=r"Place.*Drew"):
        from_data(to_data(qr.Drew(None)), expect=qr.Move)
    with pytest.raises(TypeError, match="expect"):
        loads(dumps(GAME), expect="game")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ([], "^The event must be an object"),
        ({}, '^The event lacks "type"'),
        (to_data(SCORE) | {"total": 1}, "total must be the sum"),
        ({"type": "pass", 7: 1}, "unknown key, '7'"),
        ({"type": "rolled", "tile": None}, "^The event's tile must be a tile's code"),
        ({"type": "resign", "seat": 12}, "seat must be from 0 to 11"),
        ({"type": "resign", "seat": True}, "seat must be an integer"),
        ({"type": "exchange", "tiles": [None] * 433}, "limit is 432"),
        ({"type": "place", "pieces": [[10**100, 0, "R1"]]}, "limit is 100 digits"),
        (to_data(GAME) | {"events": [{"type": "pass"}] * 25_001}, "limit is 25,000"),
        (to_data(GAME) | {"events": [{"type": "drew", "tile": None}]}, "must be a tile's code"),
        (to_data(GAME) | {"names": ["Ada"]}, "3 seats need as many names"),
        (to_data(GAME) | {"names": ["Ada", "Bo", 3]}, r"names\[2\] must be a string"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_data_is_refused_as_a_bad_save_is(data, words):
    with pytest.raises(qr.NotationError, match=words):
        from_data(data)


def test_what_could_not_be_read_back_is_not_written():
    with pytest.raises(qr.NotationError, match="seat must be from 0 to 11"):
        to_data(qr.Resign(-1))
    with pytest.raises(TypeError, match="not Board"):
        to_data(qr.Board())
    with pytest.raises(qr.NotationError, match="limit is 100 characters"):
        dumps(GAME, names=["a", "b", "c" * 101])


@given(st.lists(st.text(max_size=100), min_size=3, max_size=3))
def test_any_names_come_back(names):
    text = dumps(GAME.state, names=names)
    assert (saved_names(text), loads(text)) == (tuple(names), GAME.state)
    SAVE_SCHEMA.validate(json.loads(text))


def test_a_save_without_names_has_none():
    assert saved_names(dumps(GAME)) is None


def named(game=Tiles, name="house/1", **changes):
    return game(attrs.evolve(qr.TILES.rules, name=name, **changes))


def with_bonus(points):
    return type("Bonused", (Tiles,), {"bonus": lambda *_: points})(named().rules)


MAT = PREMIUM_MAT.rules.mat


@pytest.mark.parametrize(
    ("played", "given", "words"),
    [
        (named(qwirkle_bonus=12), named(), "qwirkle_bonus is 12 in the save and 6 here"),
        (
            named(name="tiles/1", qwirkle_bonus=12),
            named(name="tiles/1", hand_size=7),
            "hand_size is 6 in the save and 7 here; qwirkle_bonus is 12",
        ),
        (named(mat=MAT), named(), r'mat is \{"width": 15.* in the save and null here'),
        (named(mat=MAT), named(mat=attrs.evolve(MAT, start=(1, 1))), r"mat start is \[7, 7\]"),
        (
            named(mat=MAT),
            named(mat=attrs.evolve(MAT, premiums={**MAT.premiums, (14, 14): 9})),
            r"premiums from item 20 is \[\[14, 14, 8\]\] in the save and \[\[14, 14, 9\]\] here",
        ),
        (named(Leftovers), named(), r'hooks is \["final_scores"\] in the save and \[\] here'),
        (BoundedTable(), BoundedTable(reach=7), "reach is 6 in the save and 7 here"),
        (with_bonus(1), with_bonus(2), r"scores is \[\d+, \d+\] in the save and \[\d+, \d+\] here"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_save_does_not_load_under_other_rules_of_the_same_name(played, given, words):
    game = greedy_game(played, 2, seed=1, moves=3)
    text = dumps(game, include_seed=True)
    assert loads(text, variants=[played]) == game
    SAVE_SCHEMA.validate(json.loads(text))
    with pytest.raises(qr.NotationError, match=f"under other rules named .*{words}"):
        loads(text, variants=[given])


def test_a_published_game_is_not_rescored_by_a_house_rule_that_took_its_name():
    impostor = named(name="tiles/1", qwirkle_bonus=12)
    assert loads(dumps(GAME, include_seed=True), variants=[impostor]) == GAME


def test_the_samples_of_version_2_still_open():
    text = (SAVES / "v2_goal_game_with_names.json").read_text()
    game = loads(text, variants=[FirstTo100()])
    assert saved_names(text) == ("Ada", "Bo", "Çem")
    assert (qr.outcome(game.state).reason, game.state.resigned) == ("reached_100", (1,))
    view = loads((SAVES / "v2_mat_view.json").read_text(), variants=[PREMIUM_MAT])
    assert (view.variant, view.resigned, view.hands[1].unknown) == (PREMIUM_MAT, (2,), 6)


@attrs.frozen
class WithASetting(Tiles):
    rules: qr.Rules = attrs.evolve(qr.TILES.rules, name="setting/1")
    setting: object = None


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (50, None),
        (1.0, 2.0),
        (10**40, 10**41),
        (((0,), (1,)), ((1,), (0,))),
        (frozenset(tiles("R1 R2")), frozenset(tiles("R1 R3"))),
        (qr.Color.RED, qr.Color.BLUE),
    ],
    ids=lambda setting: type(setting).__name__,  # A set prints in another order in each worker.
)
def test_a_save_knows_settings_of_every_plain_type(one, other):
    for saved, loaded in (one, other), (other, one):
        state = qr.new_state(WithASetting(setting=saved), players=2)
        assert loads(dumps(state), variants=[WithASetting(setting=saved)]) == state
        with pytest.raises(qr.NotationError, match=r"setting is .* in the save"):
            loads(dumps(state), variants=[WithASetting(setting=loaded)])
