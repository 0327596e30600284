import json
import sys
from pathlib import Path

import attrs
import pytest
from jsonschema import Draft202012Validator

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, HOUSE_RULES
from qwirkle_rules.notation import dumps, loads, save_schema, saved_names
from qwirkle_rules.variants import Tiles
from tests.helpers import (
    after,
    drew,
    greedy_game,
    greedy_move,
    hand,
    place,
    rolled,
    seatable,
    state_of,
    tiles,
    walk,
)

KEPT = {path.stem: path.read_text() for path in (Path(__file__).parent / "saves").glob("*.json")}
SCHEMA = Draft202012Validator(save_schema())


def edited(name, *path, to):
    save = inner = json.loads(KEPT[name])
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = to
    return json.dumps(save)


# The kept files are never to be written again: users have files like them.


@pytest.mark.parametrize("name", sorted(KEPT))
def test_a_kept_save_fits_the_schema_and_loses_nothing_when_written_again(name):
    SCHEMA.validate(json.loads(KEPT[name]))
    text = KEPT[name]
    value = loads(text, variants=HOUSE_RULES)
    again = dumps(value, include_seed='"seed"' in text, names=saved_names(text))
    assert json.loads(again) == json.loads(text) | {"version": 3}


def test_the_kept_states_mean_what_they_did():
    start = state_of("R1 R4", "R5 B2 G3", "G1 P6", bag="Y1 Y2 Y3", scores=[2, 0])
    assert loads(KEPT["v1_tiles_state"]) == after(start, qr.Exchange(tiles("B2 G3")), *drew("Y2"))
    start = state_of("R1 R4", "R5 B2 G3", "G1 P6", variant=qr.CUBES)
    assert loads(KEPT["v1_cubes_state"]) == after(start, qr.Reroll(tiles("B2 G3")), *rolled("G6"))
    seen = state_of("R1 R4", "? ? ?", "G1 P6", scores=[2, 0], seat=1)
    assert loads(KEPT["v1_tiles_view"]) == seen


def test_the_kept_games_mean_what_they_did():
    game = loads(KEPT["v1_tiles_game"])
    moves = [event for event in game.events if isinstance(event, qr.Move)]
    assert [type(move) for move in moves] == [qr.Place, qr.Place, qr.Exchange, qr.Pass]
    again = qr.new_game(qr.TILES, players=2, seed=7)
    for move in moves:
        again = qr.play(again, move)
    assert game == again
    cubes = loads(KEPT["v1_cubes_game_without_seed"]).state
    assert (cubes.variant, cubes.seat, cubes.rerolls) == (qr.CUBES, 1, 1)


def test_the_schema_is_a_schema():
    Draft202012Validator.check_schema(save_schema())


@pytest.mark.once
@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES, *HOUSE_RULES], ids=lambda v: v.rules.name)
def test_states_and_views_come_back_in_every_phase(variant):
    moments = {}
    for step, (state, event) in enumerate(walk(variant, seatable(variant, 3), seed=1, first=None)):
        moment = (state.phase, bool(state.board), bool(state.aside), state._turn.made)
        if moment not in moments or step % 11 == 0:
            moments[moment] = state
            for seen in {state, qr.view(state, 0), qr.view(state, None)}:
                assert loads(dumps(seen), variants=HOUSE_RULES) == seen
        last = qr.apply(state, event)
    for state in [*moments.values(), last, qr.view(last, 1)]:
        SCHEMA.validate(json.loads(dumps(state)))
        assert loads(dumps(state), variants=HOUSE_RULES) == state


BLOCK = "\n".join(" ".join(f"{color}{shape}" for shape in range(1, 7)) for color in "ROYGBP")


@pytest.mark.parametrize(
    "state",
    [
        qr.new_state(qr.TILES, players=4, first=2),
        after(qr.new_state(qr.CUBES, players=2), *drew("? R1")),
        state_of("R1", "R2", "? ?", bag=""),
        state_of("R1", "", "", scores=[-5, 10**30]),
        after(state_of("R1", "R2", "? ?", bag=""), place("R2@1,0")),
        after(state_of("R1", "? ? G2", "?"), qr.Exchange(tiles("G2"), unknown=1)),
        after(state_of("R1", "R2", "R3"), *[qr.Pass()] * 19),
        after(state_of("R1", "R2", "R3"), *[qr.Pass()] * 20),
        after(state_of("R1", "B2", "G3", variant=qr.CUBES), qr.Reroll(tiles("B2")), *rolled("B3")),
        state_of(BLOCK, "R1", "?"),
    ],
    ids=repr,
)
def test_an_unusual_state_comes_back(state):
    assert loads(dumps(state)) == state


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES], ids=["tiles", "cubes"])
def test_a_game_with_its_seed_goes_on_as_it_would_have(variant):
    game = greedy_game(variant, 3, seed=-(2**127), moves=8)
    loaded = loads(dumps(game, include_seed=True))
    move = greedy_move(game.state)
    assert qr.play(loaded, move) == qr.play(game, move)
    assert qr.undo(loaded) == qr.undo(game)


def test_the_seed_stays_secret_unless_asked_for():
    game = greedy_game(qr.TILES, 2, seed=987654321, moves=2)
    text = dumps(game)
    assert "987654321" not in text
    assert (loads(text).state, loads(text).events) == (game.state, game.events)
    assert loads(text) != loads(text)


def test_a_game_from_a_position_comes_back():
    game = qr.resume(state_of("R1", "R2 R3", "B1", bag="Y1"), seed=1)
    for each in (game, qr.play(game, place("R2@1,0"))):
        assert loads(dumps(each, include_seed=True)) == each


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_save_survives_an_editor(encoding):
    text = KEPT["v1_tiles_game"]
    assert loads(text.replace("\n", "\r\n").encode(encoding)) == loads(text)


def test_house_rules_load_only_if_the_caller_brings_them():
    state = qr.new_state(CHILDREN, players=2)
    assert loads(dumps(state), variants=iter([CHILDREN, CHILDREN])) == state
    with pytest.raises(qr.NotationError, match="'children/1' are not known"):
        loads(dumps(state))
    namesake = Tiles(attrs.evolve(CHILDREN.rules, hand_size=4))
    with pytest.raises(qr.InvalidRulesError, match="Two different variants"):
        loads(dumps(state), variants=[CHILDREN, namesake])


def test_the_name_of_the_rules_is_never_imported():
    with pytest.raises(qr.NotationError, match="not known"):
        loads(edited("v1_tiles_view", "rules", to="this:s"))
    assert "this" not in sys.modules


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["format"], "chess", 'format must be "qwirkle-rules"'),
        (["version"], 4, "format version 4"),
        (["version"], True, "version must be an integer"),
        (["rules"], 1, "rules must be a string"),
        (["kind"], "match", 'must be "state" or "game"'),
        (["note"], "hi", "unknown key, 'note'"),
        (["seed"], 7, "seed must be a string"),
        (["seed"], "7" * 501, "at most 500 digits"),
        (["start"], [], "start must be an object"),
        (["start", "seat"], False, r"start\.seat must be an integer"),
        (["start", "seat"], -1, "must be from 0"),
        (["start", "scores", 0], 1.5, r"scores\[0\] must be an integer"),
        (["start", "scores", 0], float("nan"), "must be an integer"),
        (["start", "scores", 0], 0.5, "must be an integer"),
        (["start", "hands"], [[]] * 13, "limit is 12"),
        (["start", "board"], [[0, 0]], "must be x, y and a tile"),
        (["start", "ending"], 7, "ending must be"),
        (["events"], {}, "events must be an array"),
        (["events", 0], {"type": "drew"}, r'events\[0\] lacks "tile"'),
        (["events", 0, "tile"], None, "must be a tile's code"),
        (["events", 0, "tile"], "R7", "must be a tile's code"),
        (["events", 0, "seat"], 0, "unknown key"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_save_is_refused_by_the_loader_and_the_schema(path, value, cause):
    text = edited("v1_tiles_game", *path, to=value)
    with pytest.raises(qr.NotationError, match=cause):
        loads(text)
    assert not SCHEMA.is_valid(json.loads(text))


@pytest.mark.parametrize("name", KEPT)
def test_the_schema_and_loads_take_a_whole_number_with_a_fraction_for_an_integer(name):
    save = json.loads(KEPT[name], parse_int=float)
    variants = HOUSE_RULES
    read = loads(json.dumps(save), variants=variants)
    SCHEMA.validate(save)
    assert dumps(read) == dumps(loads(KEPT[name], variants=variants))


def test_a_duplicate_key_is_refused():
    with pytest.raises(qr.NotationError, match="duplicate key, 'seat'"):
        loads(KEPT["v1_tiles_view"].replace('"seat": 1', '"seat": 0, "se\\u0061t": 1'))


def test_broken_json_names_its_line():
    with pytest.raises(qr.NotationError, match=r"Line 4: This is not valid JSON"):
        loads(KEPT["v1_tiles_view"].replace('"version": 1,', '"version": 1'))


def test_an_illegal_event_is_named_and_keeps_its_reason():
    with pytest.raises(qr.IllegalMoveError, match=r"events\[13\] is illegal") as caught:
        loads(edited("v1_tiles_game", "events", 13, to={"type": "pass"}))
    assert caught.value.violation.reason == "move_not_allowed"


def test_a_game_cannot_stop_in_a_draw_or_hide_a_hand():
    with pytest.raises(qr.InvalidPositionError, match="chance is still due"):
        loads(edited("v1_tiles_game", "events", to=[]))
    seen = json.loads(dumps(qr.position(qr.TILES, board={}, hands=[hand("?"), hand("R1")])))
    with pytest.raises(qr.NotationError, match="unknown pieces"):
        loads(edited("v1_tiles_game", "start", to=seen["state"]))


def test_what_could_not_be_loaded_is_not_saved(monkeypatch):
    with pytest.raises(qr.NotationError, match="seed is too long"):
        dumps(qr.new_game(qr.TILES, players=2, seed=10**500), include_seed=True)
    monkeypatch.setattr("qwirkle_rules.notation._saves.documents._MAX_EVENTS", 12)
    with pytest.raises(qr.NotationError, match="too long to load again"):
        dumps(qr.new_game(qr.TILES, players=2))


def test_wrong_types_are_type_errors():
    for wrong in (lambda: dumps(qr.Board()), lambda: loads({}), lambda: loads("", variants=[1])):
        with pytest.raises(TypeError):
            wrong()


def test_the_kept_saves_of_a_variants_own_move_mean_what_they_did():
    game = loads(KEPT["v3_own_move_game"], variants=HOUSE_RULES)
    step = qr.history(game)[-1]
    assert (type(step.move).__name__, step.points, step.after.seat) == ("PaidTrade", -2, step.seat)
    seen = qr.view(qr.apply(step.before, step.move), 1 - step.seat)
    assert loads(KEPT["v3_own_move_view"], variants=HOUSE_RULES) == seen


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES])
def test_a_bag_that_was_given_by_its_size_keeps_that_size(variant):
    state = qr.position(variant, board={}, hands=[hand("R5 R6"), hand("? ?")], bag=5)
    SCHEMA.validate(json.loads(dumps(state)))
    assert loads(dumps(state)) == state
    assert loads(dumps(state)).bag_size == 5
