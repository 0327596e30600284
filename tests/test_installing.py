"""What an installed copy loads, and what it says when its kernel is not compiled."""

import subprocess
import sys
import sysconfig
import warnings

import pytest

import qwirkle_rules as qr
from qwirkle_rules import _kernel, bots, cli
from qwirkle_rules._support.installing import needs_extra
from qwirkle_rules.bots._budgets import warn_if_uncompiled
from tests.helpers import state_of

ENDGAME = state_of("R1", "R2", "R3", bag="")
SEARCHES = {
    "search": lambda: bots.search(ENDGAME, seed=0),
    "analyse": lambda: bots.analyse(ENDGAME, seed=0),
    "review": lambda: bots.review(qr.play(qr.resume(ENDGAME), qr.Pass()), seed=0),
    "solve_endgame": lambda: bots.solve_endgame(ENDGAME),
}


@pytest.fixture
def installed(monkeypatch, tmp_path):
    """Pretend to an installation: its kernel, its wheel's tag, QWIRKLE_RULES_PURE and Python.h."""

    def installed(compiled=False, tag="cp311-abi3-win_amd64", pure="", headers=True):
        if headers:
            (tmp_path / "Python.h").touch()
        paths = sysconfig.get_paths() | {"include": str(tmp_path)}
        monkeypatch.setattr(sysconfig, "get_path", paths.get)
        about = tmp_path / "qwirkle_rules-0.dist-info"
        about.mkdir()
        (about / "WHEEL").write_text(f"Tag: {tag}\n")
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setattr(_kernel, "_IS_COMPILED", compiled)
        monkeypatch.setenv("QWIRKLE_RULES_PURE", pure)
        warn_if_uncompiled.cache_clear()

    return installed


def warnings_from(*searches):
    with warnings.catch_warnings(record=True, action="always") as caught:
        for search in searches:
            search()
    return caught


@pytest.mark.parametrize("first", SEARCHES)
def test_the_first_uncompiled_search_tells_its_caller_what_to_install(installed, first):
    installed()
    [warning] = warnings_from(SEARCHES[first], *SEARCHES.values())
    assert (warning.category, warning.filename) == (RuntimeWarning, __file__)
    assert "install a C compiler" in str(warning.message)


@pytest.mark.parametrize("how", [{"compiled": True}, {"pure": "1"}, {"tag": "py3-none-any"}])
def test_a_kernel_that_is_compiled_or_pure_by_choice_brings_no_warning(installed, how):
    installed(**how)
    assert warnings_from(*SEARCHES.values()) == []


@pytest.mark.parametrize(
    ("how", "advice"),
    [
        ({}, "No C compiler worked"),
        ({"headers": False}, "Python's C headers are missing"),
        ({"tag": "py3-none-any"}, "built with QWIRKLE_RULES_PURE set"),
        ({"pure": "1"}, "unset QWIRKLE"),
        ({"compiled": True}, ""),
    ],
)
def test_the_version_comes_with_the_way_to_the_compiled_kernel(installed, capsys, how, advice):
    installed(**how)
    with pytest.raises(SystemExit):
        cli.main(["--version"])
    out, err = capsys.readouterr()
    assert out == f"qwirkle {qr.__version__} ({qr.backend()} backend)\n"
    assert advice in err if advice else not err


def test_the_advice_for_a_missing_extra_pastes_into_any_shell():
    with pytest.raises(ModuleNotFoundError) as raised, needs_extra("cli"):
        raise ModuleNotFoundError(name="click")
    assert str(raised.value).endswith('pip install "qwirkle-rules[cli]"')


@pytest.mark.once
def test_importing_hypothesis_runs_our_entry_point_and_loads_nothing_else_of_ours():
    code = "import sys, hypothesis; print(*[name for name in sys.modules if 'qwirkle' in name])"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert loaded == ["_qwirkle_rules_hypothesis"]
