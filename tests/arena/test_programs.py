"""Bots that are programs of their own."""

import multiprocessing
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import psutil
import pytest

import qwirkle_rules as qr
from qwirkle_rules import arena
from tests.arena.players import SMALL, flaky, steady

ROOT = Path(__file__).parents[2]
ARENA = [sys.executable, "-m", "qwirkle_rules", "arena"]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's processes.")
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="It needs Node.js.")


@pytest.fixture(autouse=True)
def _in_an_empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(ROOT), *sys.path]))


def command(*habits):
    return [sys.executable, "-m", "tests.arena.program", "ids", *habits]


def python(code, **options):
    return arena.Program([sys.executable, "-S", "-c", code], **options)


def run(bot, **options):
    return arena.match({"it": bot, "other": steady}, **{"games": 2, "variant": SMALL, **options})


def starts():
    return Path("ids").read_text().splitlines() if Path("ids").exists() else []


def survivors():
    ids = [int(each) for line in starts() for each in line.split()]
    assert ids
    return [pid for pid in ids if is_running(pid)]


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("It never happened.")


SPAWN = multiprocessing.get_context("spawn")


@pytest.mark.parametrize(
    ("executor", "most"),
    [
        (nullcontext, 1),
        (partial(ThreadPoolExecutor, 2), 2),
        pytest.param(partial(ProcessPoolExecutor, 2, SPAWN), 2, marks=pytest.mark.once),
    ],
    ids=["serial", "threads", "processes"],
)
def test_one_process_plays_all_of_a_workers_games_and_ends_with_the_run(executor, most):
    with executor() as workers:
        results = run(arena.Program(command()), games=20, executor=workers)
        assert survivors() == []
    assert results == run(steady, games=20)
    assert len(starts()) <= most


def test_a_worker_on_another_machine_ends_its_programs_with_each_batch():
    class Remote(ThreadPoolExecutor):
        def submit(self, function, tournament, numbers, folder):
            return super().submit(function, tournament, numbers, "no such folder")

    with Remote(1) as executor:
        assert run(arena.Program(command()), executor=executor) == run(steady)
    assert (len(starts()), survivors()) == (2, [])


def test_each_seat_has_a_process_of_its_own():
    results = arena.match(["greedy", arena.Program(command())], games=3, players=3, variant=SMALL)
    assert (len(starts()), results.forfeits) == (2, ())
    assert re.fullmatch(r"run:.* -m tests\.arena\.program ids #2", results.bots[2])


def test_a_program_that_dies_is_started_again_for_the_next_game():
    results = run(arena.Program(command("flaky")), games=6)
    assert results.standings == run(flaky, games=6).standings
    assert 0 < len(results.forfeits) < 6
    assert results.forfeits[0].message == "It exited with status 3 before it answered."


def answering(text):
    return f"while input(): print({text}, flush=True)"


@pytest.mark.parametrize(
    ("code", "reason", "message"),
    [
        ("", "error", "exited with status 0 before it answered"),
        (answering("'hello'"), "not_a_move", "It answered 'hello'. "),
        (answering("''"), "not_a_move", "The move is missing"),
        (answering(r"'\x1b[2J'"), "not_a_move", r"It answered '\x1b[2J'"),
        (r"import os; input(); os.write(1, b'\xff\n')", "not_a_move", "It answered '\ufffd'"),
        ("while True: print(end='x' * 999)", "not_a_move", "longer than 4,096 bytes"),
        (answering("'R1@0,0 R2@0,0'"), "illegal_move", "It answered 'R1@0,0 R2@0,0'"),
        (answering("'P6@0,0'"), "illegal_move", "It played Place(P6@0,0)"),
    ],
)
def test_a_bad_answer_is_a_forfeit_with_its_cause(code, reason, message):
    results = run(python(f"print(0, file=open('ids', 'a'), flush=True)\n{code}"))
    assert [forfeit.reason for forfeit in results.forfeits] == [reason] * 2
    assert message in results.forfeits[0].message
    assert len(starts()) == 2


def test_a_program_that_passes_its_time_limit_forfeits():
    forfeits = run(python("import time; time.sleep(100)", time_limit=0.1)).forfeits
    assert [(each.reason, each.message) for each in forfeits] == [
        ("timeout", "It flushed no answer within 0.1 s.")
    ] * 2


@linux_only
@pytest.mark.parametrize("habit", ["polite", "stubborn", "flaky"])
def test_no_child_outlives_the_run_even_if_it_detached_itself(habit):
    run(arena.Program(command("parent", habit)))
    assert survivors() == []


def test_a_program_may_finish_its_work_and_what_it_prints_is_passed_on(capsys):
    run(arena.Program(command("chatty")))
    out, err = capsys.readouterr()
    assert (out, err[:9], err[-4:]) == ("", "thinking\n", "bye\n")


def test_a_program_can_be_called_like_any_bot():
    state = qr.new_game(SMALL, players=2, seed=1).state
    view = qr.view(state, state.seat)
    with arena.Program(command()) as bot:
        assert [bot(view, seed=n) for n in range(3)] == [steady(view, seed=n) for n in range(3)]
    assert (len(starts()), survivors()) == (1, [])


def test_a_failure_to_start_a_process_is_ours(monkeypatch):
    def no_more_files(*_, **__):
        raise OSError("Too many open files")

    monkeypatch.setattr(subprocess, "Popen", no_more_files)
    with pytest.raises(OSError, match="Too many"):
        run(python(""))


@pytest.mark.parametrize(
    ("given", "options", "error", "message"),
    [
        ("node bot.js", {}, TypeError, "a list of arguments"),
        ([], {}, qr.QwirkleError, "The command is empty"),
        (["./absent"], {}, qr.QwirkleError, "no program './absent'"),
        ([sys.executable], {"time_limit": 0}, qr.QwirkleError, "above 0 seconds"),
        ([sys.executable], {"time_limit": float("nan")}, qr.QwirkleError, "above 0 seconds"),
        ([sys.executable], {"time_limit": "1"}, TypeError, "time_limit"),
    ],
)
def test_a_program_that_makes_no_sense_is_refused(given, options, error, message):
    with pytest.raises(error, match=message):
        arena.Program(given, **options)


def test_a_name_from_a_results_file_is_never_run():
    names = arena.match([python("open('ran', 'w')"), steady], games=2, path="run").bots
    Path("ran").unlink()
    assert arena.read_results("run").bots == names
    with pytest.raises(qr.QwirkleError):
        arena.match(names, games=2)
    assert not Path("ran").exists()


@pytest.mark.once
def test_the_command_line_uses_no_shell():
    code = "import sys; print(*sys.argv[1:], sep='|', file=sys.stderr)"
    bot = f"""run:'{sys.executable}' -c "{code}" $HOME a\\b 'c d' #e > f; *"""
    ended = subprocess.run([*ARENA, bot, "greedy", "--games=2"], capture_output=True, text=True)
    assert ended.stderr.startswith("$HOME|a\\b|c d|#e|>|f;|*\n")
    assert os.listdir() == ["forfeits"]


@pytest.mark.once
@linux_only
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_no_process_outlives_a_command_that_is_stopped(name, status, jobs, tmp_path):
    bot = f"run:{shlex.join(command('parent', 'hangs'))}"
    with subprocess.Popen(
        [*ARENA, bot, "greedy", f"--jobs={jobs}", "--results=run"],
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            wait_until(lambda: len(starts()) == jobs)
            os.killpg(process.pid, getattr(signal, name))  # as a terminal or `timeout` does
            _, errors = process.communicate(timeout=30)
        finally:
            process.kill()
    if name == "SIGKILL":
        wait_until(lambda: not survivors())
    else:
        assert re.match(r"Interrupted\. run:.* was moving in game 0", errors)
    assert (process.returncode, survivors(), Path("run").read_text()) == (status, [], "")


@pytest.mark.once
@linux_only
def test_what_a_program_prints_to_a_full_disk_is_no_forfeit():
    line = [*ARENA, f"run:{shlex.join(command('chatty'))}", "greedy", "--results=run"]
    with open("/dev/full", "w") as full:
        assert subprocess.run(line, stderr=full, timeout=60).returncode != 0
    assert (Path("run").read_text(), survivors()) == ("", [])


@pytest.mark.once
@needs_node
def test_the_javascript_example_wins_its_match_by_the_command_in_its_comment():
    line = re.search("qwirkle arena (.*)", (ROOT / "examples/bot.js").read_text())[1]
    assert f"$ qwirkle arena {line}\n" in (ROOT / "docs/other-languages.md").read_text("utf-8")
    options = ["--games=20", "--results", Path("run").absolute()]
    subprocess.run([*ARENA, *shlex.split(line), *options], cwd=ROOT, check=True)
    results = arena.read_results("run")
    assert (results.forfeits, results.standings[0].bot) == ((), "run:node examples/bot.js")


@pytest.mark.once
@needs_node
@linux_only
def test_the_manuals_transcript_is_what_is_said():
    page = (ROOT / "docs/other-languages.md").read_text("utf-8")
    requests, answers = (re.findall(f"^{who}: +(.*)", page, re.M) for who in ("arena", "bot"))
    tapped = 'tee requests | node "$0" | tee answers'
    bot = arena.Program(["sh", "-c", tapped, ROOT / "examples/bot.js"])
    arena.replay([bot, "random"], game=0)
    assert len(requests) == len(answers) == 2
    assert Path("requests").read_text().splitlines()[:2] == requests
    assert Path("answers").read_text().splitlines()[:2] == answers


@pytest.mark.parametrize("habit", ["gloats", "leaves"])
def test_what_a_program_does_after_a_game_does_not_cost_it_the_next(habit):
    assert run(arena.Program(command(habit)), games=6) == run(steady, games=6)
    assert len(starts()) > 1
