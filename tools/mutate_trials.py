"""Running tests against one mutant, in a forked child, for `mutate.py`.

The tests are collected once. A child then swaps one function's code and runs them. A function that
runs at import, such as a constructor, has built values by then, so its child imports afresh.
"""

import cProfile
import functools
import gc
import importlib
import json
import os
import resource
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType

import pytest

Items = dict[str, pytest.Item]

TESTS = [
    *("tests/core", "tests/bots", "tests/notation/test_impossible_states.py"),
    *(f"tests/notation/test_{part}.py" for part in ("saves", "data", "sheets")),
    *(f"tests/adapters/test_{part}.py" for part in ("afterstates", "actions", "observations")),
]
OPTIONS = ["-m", "not once", "--assert=plain", "-s", "-p", "no:cacheprovider", "-p", "no:logging"]
SLOWEST_TEST = 1  # seconds of CPU under the profiler
MEMORY = 2**31
CALLED_AT_IMPORT = set()


def with_tests(work: Callable[[Items], object]) -> None:
    """Collect the tests on the uncompiled kernel, and call `work` with them by name."""
    os.environ.update(
        QWIRKLE_RULES_PURE="1",
        PYTEST_DISABLE_PLUGIN_AUTOLOAD="1",
        HYPOTHESIS_PROFILE="mutate",
        OPENBLAS_NUM_THREADS="1",
    )
    sys.dont_write_bytecode = False
    with cProfile.Profile() as profile:
        importlib.import_module("qwirkle_rules")
    CALLED_AT_IMPORT.update(calls_in(profile))
    # Hypothesis imports the package through an entry point, so it has to come second.
    from hypothesis import Phase, settings

    quick = {"derandomize": True, "deadline": None, "database": None, "max_examples": 40}
    settings.register_profile("mutate", phases=[Phase.generate], **quick)

    class Collected:
        def pytest_runtestloop(self, session: pytest.Session) -> bool:
            if not session.testsfailed:
                empty_caches()
                gc.freeze()
                # `tmp_path` needs pytest's reports, which a trial does not make.
                items = [item for item in session.items if "tmp_path" not in item.fixturenames]
                work({item.nodeid: item for item in items})
            return True

    if pytest.main([*TESTS, *OPTIONS, "-qq"], plugins=[Collected()]):
        sys.exit("The tests could not be run.")


def empty_caches() -> None:
    """Make each child build its own pooled objects and cells, with the mutant in place."""
    sys.modules["qwirkle_rules._kernel.queries"]._idle.clear()
    sys.modules["qwirkle_rules._kernel.simulation"]._idle.clear()
    sys.modules["qwirkle_rules._model.cell"].HOME.cells.clear()
    sys.modules["qwirkle_rules._engine.rulebook"]._resolved.clear()
    sys.modules["qwirkle_rules._engine.boards"]._TILES_BY_SET.clear()


def calls_in(profile):
    """Return the package's functions that a profile saw, as `module:qualified name`."""
    loaded = [(name, module) for name, module in sys.modules.items() if "qwirkle_rules" in name]
    modules = {module.__file__: name for name, module in loaded}
    codes = [entry.code for entry in profile.getstats() if isinstance(entry.code, CodeType)]
    return [f"{modules[c.co_filename]}:{c.co_qualname}" for c in codes if c.co_filename in modules]


def in_child(work):
    """Run `work(note)` in a fork. Return how it ended, and the last value that it noted."""
    with tempfile.TemporaryFile(buffering=0) as notes:
        if not (child := os.fork()):
            try:
                resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
                os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
                work(lambda value: notes.write(json.dumps(value).encode() + b"\n"))
                os._exit(0)
            except BaseException:
                traceback.print_exc()
                os._exit(2)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        notes.seek(0)
        last = json.loads([b"null", *notes.read().splitlines()][-1])
    endings = {0: "survived", 1: "killed", -signal.SIGPROF: "timed out"}
    if code not in endings:
        raise RuntimeError(f"A child ended with status {code}, at {last}.")
    return endings[code], last


def allow(seconds):
    """End this process after so much more CPU time, which a busy machine does not use up."""
    signal.setitimer(signal.ITIMER_PROF, seconds)


def run_test(item):
    """Run a test, and end this process at once if it fails."""
    try:
        item.ihook.pytest_runtest_setup(item=item)
        item.ihook.pytest_runtest_call(item=item)
        item.ihook.pytest_runtest_teardown(item=item, nextitem=None)
    except (Exception, pytest.fail.Exception):
        os._exit(1)


def calls_of(item: pytest.Item) -> list[str]:
    """Return the functions that a test calls, or none if it is too slow to use."""

    def work(note):
        allow(SLOWEST_TEST)
        with cProfile.Profile() as profile:
            run_test(item)
        note(calls_in(profile))

    verdict, calls = in_child(work)
    if verdict == "killed":
        raise RuntimeError(f"{item.nodeid} fails without a mutant.")
    return calls or []


def times_of(items: list[pytest.Item]) -> dict[str, float]:
    """Return the seconds that each test takes when they run one after another, as in a trial."""

    def work(note):
        times = {}
        for item in items:
            start = time.process_time()
            run_test(item)
            times[item.nodeid] = time.process_time() - start
        note(times)

    verdict, times = in_child(work)
    if verdict == "killed":
        raise RuntimeError("A test fails without a mutant when it runs after others.")
    return times


def trial(mutant, tests, items):
    """Run `tests`, which gives each one's usual time. Return the verdict and the test behind it."""

    def work(note):
        def run(item):
            note(item.nodeid)
            allow(1 + 5 * tests[item.nodeid])
            run_test(item)

        path = Path(mutant["path"]).resolve()
        source, start = path.read_text(), mutant["start"]
        source = source[:start] + mutant["new"] + source[start:].removeprefix(mutant["old"])
        code = compile(source, path, "exec")
        if mutant["in_signature"] or mutant["function"] in CALLED_AT_IMPORT:
            run_afresh(code, tests, run, note)
        else:
            swap_code(mutant["function"], code)
            for test in tests:
                run(items[test])

    verdict, test = in_child(work)
    return verdict, None if verdict == "survived" else test


def swap_code(function: str, code: CodeType) -> None:
    """Give a live function the body that it has in the `code` of its mutated module."""
    module, name = function.split(":")
    for part in name.split("."):  # The last of a name, since overloads come first.
        code = [c for c in code.co_consts if isinstance(c, CodeType) and c.co_name == part][-1]
    live = functools.reduce(getattr, name.split("."), sys.modules[module])
    getattr(live, "__func__", live).__code__ = code  # A class method comes bound.


def run_afresh(code, tests, run, note):
    """Import the package again with one module's `code` replaced, and run tests file by file."""
    for name in list(sys.modules):
        if name.split(".")[0] in ("qwirkle_rules", "tests", "examples", "conftest"):
            del sys.modules[name]
    get_code = SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda loader, name: (
        code if loader.path == code.co_filename else get_code(loader, name)
    )

    class Chosen:
        def pytest_runtestloop(self, session):
            if session.testsfailed:
                os._exit(1)
            found = {item.nodeid: item for item in session.items}
            for test in tests:
                if test in found:
                    run(found[test])
            return True

    note("import")
    allow(5)
    try:
        importlib.import_module("qwirkle_rules")
    except Exception:
        os._exit(1)
    for file in dict.fromkeys(test.split("::")[0] for test in tests):
        note(file)
        allow(5)
        if status := pytest.main([file, *OPTIONS], plugins=[Chosen()]):
            raise RuntimeError(f"pytest ended with {status!r}.")
