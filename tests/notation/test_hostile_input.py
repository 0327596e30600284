"""Whatever the input, a reader answers or raises one of the library's errors, briefly."""

import json
import re
import unicodedata
from contextlib import suppress
from functools import partial, reduce
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import qwirkle_rules as qr
from examples.house_rules import PREMIUM_MAT, FirstTo100
from qwirkle_rules.notation import dumps, loads, parse_board, parse_sheet
from tests.notation.test_kept_sheets import SHEETS
from tests.notation.test_saves import KEPT
from tests.notation.test_sheets import EXAMPLE

SAMPLES = [file.read_text("latin-1") for file in sorted(SHEETS.iterdir())]
many = settings(max_examples=max(200, settings().max_examples))


@pytest.mark.parametrize(
    ("read", "text", "limit"),
    [
        (loads, "x" * 1_000_001, "1,000,000 characters"),
        (parse_sheet, b"x" * 1_000_001, "1,000,000 bytes"),
        (parse_sheet, "x: pass\n" * 10_001, "10,000 lines"),
        (parse_sheet, "x" * 5_001, "5,000 characters"),
        (loads, "[" * 100_000, "20 levels"),
        (loads, '{"x":' * 21, "20 levels"),
        (loads, "9" * 100_000, "100 digits"),
        (loads, KEPT["v1_tiles_game"].replace('"events": [', '"events": [' + "0," * 25_000), "25,"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_input_past_a_limit_is_refused_without_an_echo(read, text, limit):
    with pytest.raises(qr.NotationError, match=f"the limit is {limit}") as caught:
        read(text)
    assert len(str(caught.value)) < 80


def test_a_long_line_is_not_worked_through_again_for_each_turn(monkeypatch):
    sizes = []
    normalize = unicodedata.normalize

    def counting(form, text):
        sizes.append(len(text))
        return normalize(form, text)

    text = "players: " + "x" * 4000 + "\n" + "A: pass\n" * 1000
    with monkeypatch.context() as patch:
        patch.setattr(unicodedata, "normalize", counting)
        with pytest.raises(qr.NotationError, match="name is too long"):
            parse_sheet(text)
    assert 0 < sum(sizes) < 10 * len(text)


def test_brackets_in_a_string_are_not_nesting():
    with pytest.raises(qr.NotationError, match="not known"):
        loads(KEPT["v1_tiles_view"].replace("tiles/1", '\\"' + "[" * 50))


def noise(most):
    # Quicker to start than `st.text()`, which first builds a table of all of Unicode.
    return st.lists(st.integers(0, 0x2FF).map(chr), max_size=most).map("".join)


@st.composite
def damaged(draw, text):
    scraps = st.sampled_from(
        ['"', "[", "}", ",", ":", "@", "#", "-", "\n", "9", "R1", "\ud800", ""]
    )
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.integers(0, 6))
        text = text[:start] + draw(scraps | noise(3)) + text[end:]
    return text


def answer(read, text):
    try:
        return read(text)
    except qr.QwirkleError as error:
        message = str(error)
    assert len(message) < 500
    assert message.isprintable()
    return None


@given(st.binary(max_size=40) | noise(40))
def test_noise_is_no_save_and_no_sheet(text):
    assert answer(loads, text) is None
    assert answer(parse_sheet, text) is None
    answer(parse_board, text)


@pytest.mark.once
@many
@given(damaged(EXAMPLE))
def test_a_damaged_sheet_loses_no_turn(text):
    if sheet := answer(parse_sheet, text):
        turns = [line for line in text.split("\n") if "@" in line and "#" not in line]
        assert len(sheet.rows) + ("@" in (sheet.title or "")) >= len(turns)


@pytest.mark.once
@many
@given(st.sampled_from(SAMPLES).flatmap(damaged))
def test_a_damaged_spreadsheet_or_grid_is_refused_or_keeps_its_pieces(text):
    answer(parse_board, text)
    if (sheet := answer(parse_sheet, text)) and "#" not in text:
        assert len(sheet.state.board) >= len(re.findall("[1-6]@", text))


ABOUT_THE_RULES = ("version", "definition")


def values_in(data, path=()):
    """Yield each number and each tile of a save, with the path to it."""
    if isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from values_in(item, (*path, key))
    elif type(data) is int or re.fullmatch("[ROYGBP][1-6]", str(data)):
        yield path, data


@st.composite
def mistyped(draw, text):
    """Change a number a little, or have two tiles trade places, which keeps the pieces right."""
    save = json.loads(text)
    found = {path: value for path, value in values_in(save) if path[0] not in ABOUT_THE_RULES}
    numbers = [path for path, value in found.items() if isinstance(value, int)]
    faces = [path for path, value in found.items() if isinstance(value, str)]
    if draw(st.booleans()):
        path = draw(st.sampled_from(numbers))
        changed = {path: found[path] + draw(st.sampled_from([1, -1, 2, 20]))}
    else:
        one = draw(st.sampled_from(faces))
        other = draw(st.sampled_from([path for path in faces if found[path] != found[one]]))
        changed = {one: found[other], other: found[one]}
    for (*outer, last), value in changed.items():
        reduce(getitem, outer, save)[last] = value
    return json.dumps(save)


@pytest.mark.once
def test_a_damaged_save_is_refused_or_sound():
    variants = [FirstTo100(), PREMIUM_MAT]
    was_read = []

    @many
    @given(st.sampled_from(sorted(KEPT)), st.sampled_from([*[mistyped] * 4, damaged]), st.data())
    def read(name, damage, data):
        saved = answer(partial(loads, variants=variants), data.draw(damage(KEPT[name])))
        was_read.append(saved is not None)
        if saved is not None:
            goes_on_to_an_end(saved.state if isinstance(saved, qr.Game) else saved)

    read()
    assert 0.15 < sum(was_read) / len(was_read) < 0.8


codes = st.sampled_from(["R1", "R5", "B1", "G3", None])
changes = st.fixed_dictionaries(
    {},
    optional={
        "phase": st.sampled_from([phase.value for phase in qr.Phase]),
        "seat": st.integers(0, 1),
        "board": st.sampled_from([[], [[5, 5, "P6"]]]),
        "hands": st.lists(st.lists(codes, max_size=6), min_size=2, max_size=2),
        "aside": st.lists(codes, max_size=2),
        "exchange_draws_due": st.integers(0, 2),
        "rerolls": st.integers(0, 2),
        "turns_since_placement": st.sampled_from([0, 19]),
    },
)


@pytest.mark.once
@many
@given(st.sampled_from(["v1_tiles_state", "v1_tiles_view", "v1_cubes_state"]), changes)
def test_a_state_put_together_at_random_is_refused_or_sound(name, changed):
    save = json.loads(KEPT[name])
    state = save["state"]
    state |= changed
    # With the bag's size made right, the other checks get their turn.
    outside = [state["board"], state["left_out"], state["aside"], *state["hands"]]
    state["bag_size"] = (90 if "cubes" in name else 108) - sum(map(len, outside))
    with suppress(qr.InvalidPositionError, qr.NotationError):
        state = loads(json.dumps(save))
    if isinstance(state, qr.State):
        goes_on_to_an_end(state)


def goes_on_to_an_end(state):
    assert loads(dumps(state), variants=[state.variant]) == state
    state = qr.determinize(state, seed=0)
    played = qr.playout(state, seed=0)
    for event in played.events:
        state = qr.apply(state, event)
    assert qr.outcome(state) == played.outcome is not None
    assert loads(dumps(state), variants=[state.variant]) == state
