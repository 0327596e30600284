import subprocess
import sys
from collections.abc import Mapping

import pytest
from hypothesis import strategies as st

import qwirkle_rules as qr
from tests.testing.tools import sample

PUBLIC = [getattr(qr, name) for name in qr.__all__]
VALUE_TYPES = [
    kind for kind in PUBLIC if isinstance(kind, type) and not issubclass(kind, Exception)
]


def run(code):
    command = [sys.executable, "-W", "error", "-c", code]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("kind", [*VALUE_TYPES, qr.Move, qr.Event], ids=str)
def test_each_value_type_has_a_strategy(kind):
    assert all(isinstance(value, kind) for value in sample(st.from_type(kind), 4))


def test_variants_are_both_games_and_house_rules_that_can_be_played():
    variants = sample(st.from_type(qr.Variant), 20)
    assert {qr.TILES, qr.CUBES} < set(variants)
    assert all(qr.legal_moves(qr.new_game(one, players=2, seed=0).state) for one in variants)


@pytest.mark.once
@pytest.mark.parametrize("base", [Mapping, Mapping[str, int]])
def test_the_strategies_of_other_types_are_left_alone(base):
    assert not any(isinstance(v, qr.Board | qr.Hand) for v in sample(st.from_type(base), 40))


@pytest.mark.once
@pytest.mark.parametrize("first", ["hypothesis", "qwirkle_rules", "qwirkle_rules.testing"])
def test_the_hook_works_whatever_is_imported_first(first):
    done = run(
        f"import sys, {first}, hypothesis as h, qwirkle_rules as qr\n"
        "print('qwirkle_rules.testing' in sys.modules)\n"
        "anew = h.settings(database=None, phases=['generate', 'shrink'])\n"
        "print(h.find(h.strategies.from_type(qr.Tile), bool, settings=anew).code)"
    )
    assert done.stdout.split() == [str(first.endswith("testing")), "R1"], done.stderr


@pytest.mark.once
def test_a_missing_hypothesis_names_the_extra():
    done = run("import sys; sys.modules['hypothesis'] = None; import qwirkle_rules.testing")
    assert "qwirkle-rules[testing]" in done.stderr
