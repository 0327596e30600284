"""A results file is taken up only by the bots that wrote it."""

import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from types import ModuleType

import attrs
import pytest

import qwirkle_rules as qr
from qwirkle_rules import arena, bots
from qwirkle_rules.arena._storage import origins
from qwirkle_rules.arena._storage.fingerprints import fingerprint
from qwirkle_rules.variants import Tiles
from tests.arena.players import SMALL, steady, tuned

# No edit below changes a move, so playing games again would notice none of them.
SOURCE = """
import ctypes, dataclasses, functools, logging, os, random, re, threading
import attrs, numpy
from tests.arena.players import steady

LIMIT = 100
TABLE = {"a": [1.5, b"x"], ("b", 2): {frozenset("xyz"), "w"}}
WEIGHTS = numpy.array([200.0])
UNSTABLE = threading.Lock(), random.Random(), numpy.random.default_rng(), os.environ, object()
TOOLS = logging.getLogger("bot"), re.compile("pattern"), ctypes.pythonapi
GAMES = 1000

@functools.cache
def helper(depth=300):
    return [each + 400 for each in ()]

@attrs.frozen
class Style:
    bold: int

    @property
    def mood(self):
        return 500

@dataclasses.dataclass
class Engine:
    style: Style

    def move(self, view, *, seed):
        import late_helper
        helper(), LIMIT, TABLE, WEIGHTS, UNSTABLE, TOOLS
        return steady(view, seed=seed)

def wrapped(inner, enclosed):
    def bot(view, *, seed, argument):
        return enclosed and inner(view, seed=seed)
    return bot

bot = functools.partial(wrapped(Engine(Style(600)).move, 700), argument=800)
"""


def module_of(source):
    module = ModuleType("edited")
    exec(source, vars(module))
    return module


@pytest.fixture
def make(monkeypatch):
    """Make a bot as a notebook does, with no file behind it."""

    def make(source=SOURCE, late="VALUE = 1"):
        monkeypatch.setitem(sys.modules, "edited", ModuleType("edited"))
        monkeypatch.setitem(sys.modules, "late_helper", module_of(late))
        return module_of(source).bot

    return make


@pytest.fixture
def run(tmp_path):
    def run(bot, games=4, variant=SMALL, **options):
        entries = {"mine": bot, "other": steady}
        return arena.match(entries, games=games, variant=variant, path=tmp_path / "run", **options)

    return run


EDITS = {
    "a global": "100",
    "a table": "1.5",
    "a set": "xyz",
    "an array": "200",
    "a cached helper's default": "300",
    "a comprehension": "400",
    "a property": "500",
    "an attribute": "600",
    "a closure": "700",
    "an argument": "800",
}


@pytest.mark.parametrize("text", EDITS.values(), ids=EDITS)
def test_an_edit_to_anything_that_a_bot_reaches_is_refused(make, run, tmp_path, text):
    run(make())
    before = (tmp_path / "run").read_bytes()
    with pytest.raises(qr.QwirkleError, match=r"arguments of mine have changed.*allow_changes"):
        run(make(SOURCE.replace(text, text + "1", 1)), games=6)
    assert (tmp_path / "run").read_bytes() == before


def test_a_module_that_a_bot_imports_as_it_plays_counts(make):
    assert fingerprint(make()) != fingerprint(make(late="VALUE = 2"))


def test_comments_and_what_a_bot_does_not_use_may_change(make, run):
    assert run(make()).reused == 0
    longer = run(make("# A comment\n" + SOURCE.replace("GAMES = 1000", "GAMES = 2000")), games=6)
    assert (longer.games, longer.reused) == (6, 4)
    assert str(longer).endswith("Reused 4 of these games from the results file.")
    assert "6 games (4 reused)" in repr(longer)


@pytest.mark.once
def test_a_fingerprint_is_the_same_in_every_process_and_on_both_kernels(tmp_path):
    (tmp_path / "late_helper.py").touch()
    script = tmp_path / "script.py"
    script.write_text(f"""{SOURCE}
import qwirkle_rules as qr
from qwirkle_rules import bots
from qwirkle_rules.arena._storage.fingerprints import fingerprint
print(*map(fingerprint, [bot, bots.search, qr.TILES, qr.CUBES]))
""")
    path = os.pathsep.join([*sys.path, str(Path(__file__).parents[2])])
    first, second = (
        subprocess.check_output(
            [sys.executable, script],
            env=os.environ | {"PYTHONHASHSEED": n, "QWIRKLE_RULES_PURE": n, "PYTHONPATH": path},
        )
        for n in "01"
    )
    assert first == second
    assert len(set(first.split())) == 4


def test_an_allowed_change_keeps_the_old_games_and_holds_from_then_on(run, tmp_path):
    run(steady)
    before = (tmp_path / "run").read_bytes()
    assert run(bots.greedy, games=8, allow_changes=True).reused == 4
    assert (tmp_path / "run").read_bytes().startswith(before)
    assert run(bots.greedy, games=10).reused == 8
    with pytest.raises(qr.QwirkleError, match="of mine have changed"):
        run(steady, games=10)


def test_other_arguments_in_a_name_are_a_change_that_can_be_allowed(tmp_path):
    run = partial(arena.match, games=2, variant=SMALL, path=tmp_path / "run")
    run([partial(tuned, depth=1), steady])
    with pytest.raises(qr.QwirkleError, match="arguments of tuned:depth=1 have changed"):
        run([partial(tuned, depth=2), steady])
    assert run([partial(tuned, depth=2), steady], allow_changes=True).reused == 2


def test_an_allowed_change_does_not_give_one_bots_games_to_another(tmp_path):
    run = partial(arena.match, games=2, variant=SMALL, path=tmp_path / "run", allow_changes=True)
    run([partial(tuned, depth=1), partial(tuned, depth=2)])
    with pytest.raises(qr.QwirkleError, match="bots"):
        run([partial(tuned, depth=2), partial(tuned, depth=3)])


def test_the_fields_of_a_subclass_of_rules_count():
    @attrs.frozen(kw_only=True)
    class Race(qr.Rules):
        goal: int

    goals = [Race(name="race/1", pieces=SMALL.rules.pieces, copies=3, goal=n) for n in (9, 9, 10)]
    first, same, other = (fingerprint(Tiles(rules)) for rules in goals)
    assert first == same != other


def test_a_variant_has_a_fingerprint_too(run):
    run(steady)
    with pytest.raises(qr.QwirkleError, match="of the variant small/1 have changed"):
        run(steady, variant=Tiles(attrs.evolve(SMALL.rules, hand_size=4)))


def test_a_bot_that_fills_a_cache_has_not_changed(run):
    cache = {}

    def remembering(view, *, seed):
        return cache.setdefault((view, seed), steady(view, seed=seed))

    assert [run(remembering, games=games).reused for games in (2, 4, 6)] == [0, 2, 4]


def test_a_change_that_no_fingerprint_sees_is_caught_in_play(run, monkeypatch):
    def moody(view, *, seed):
        return (bots.greedy if "MOOD" in os.environ else steady)(view, seed=seed)

    run(moody)
    monkeypatch.setenv("MOOD", "greedy")
    with pytest.raises(qr.QwirkleError, match="game 0 goes differently now"):
        run(moody)


@pytest.mark.parametrize(
    ("file", "matters"),
    [
        ("bots/_search.py", True),
        ("bots/weights.bin", True),
        ("_kernel/grid.py", True),
        ("_kernel/grid.so", False),
        ("cli/_arena.py", False),
    ],
)
def test_our_bots_change_with_the_librarys_bots_kernel_and_data(
    tmp_path, monkeypatch, file, matters
):
    def prints():
        borrower = lambda view, seed: bots.careful(view, seed=seed)  # noqa: E731
        return [fingerprint(each) for each in (bots.search, borrower, steady, qr.TILES)]

    before = prints()
    copy = tmp_path / "qwirkle_rules"
    shutil.copytree(Path(qr.__file__).parent, copy, ignore=shutil.ignore_patterns("*.so", "*.pyc"))
    (copy / file).write_bytes(b"other")
    monkeypatch.setattr(qr, "__file__", str(copy / "__init__.py"))
    origins.our_release.cache_clear()
    try:
        changed = [old != new for old, new in zip(before, prints(), strict=True)]
    finally:
        origins.our_release.cache_clear()
    assert changed == [matters, matters, False, False]
