"""What goes wrong around a run is never a bot's forfeit, and never costs the figures."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from qwirkle_rules import arena

pytestmark = [
    pytest.mark.once,
    pytest.mark.skipif(sys.platform != "linux", reason="It needs signals and /dev/full."),
]

ARENA = [sys.executable, "-m", "qwirkle_rules", "arena"]
BOTS = """
import itertools, pathlib, subprocess, threading, time
from qwirkle_rules.bots import greedy

def chatty(view, *, seed):
    print("thinking", flush=True)
    return greedy(view, seed=seed)

def parent(view, *, seed):
    subprocess.run(["echo", "thinking"], check=True)
    return greedy(view, seed=seed)

def hiding(view, *, seed):
    try:
        return chatty(view, seed=seed)
    except OSError:
        return None

MOVES = itertools.count()

def stuck_later(view, *, seed):
    if next(MOVES) == 300:
        pathlib.Path("stuck").touch()
        time.sleep(100)
    return greedy(view, seed=seed)
"""


@pytest.fixture(autouse=True)
def _in_a_directory_with_bots(tmp_path, monkeypatch):
    (tmp_path / "mb.py").write_text(BOTS)
    (tmp_path / "tmp").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))


def run(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([*ARENA, *arguments], text=True, timeout=60, **options)


@pytest.fixture(params=["closed pipe", "full disk"])
def unwritable(request):
    if request.param == "full disk":
        descriptor = os.open("/dev/full", os.O_WRONLY)
    else:
        reader, descriptor = os.pipe()
        os.close(reader)
    yield descriptor
    os.close(descriptor)


@pytest.mark.parametrize("bot", ["mb:chatty", "mb:parent", "mb:hiding"])
def test_output_that_cannot_be_written_is_no_forfeit(bot, unwritable):
    ended = run(bot, "greedy", "--games=4", "--results=r", stderr=unwritable)
    assert (ended.returncode != 0, ended.stdout, Path("r").read_text()) == (True, "", "")


@pytest.mark.parametrize("flags", [[], ["-u"]], ids=["buffered", "unbuffered"])
def test_nor_is_it_in_a_script(flags, unwritable):
    script = "from qwirkle_rules import arena; arena.match(['mb:chatty'] * 2, games=4, path='r')"
    command = [sys.executable, *flags, "-c", script]
    ended = subprocess.run(command, stdout=unwritable, stderr=subprocess.PIPE, text=True)
    assert re.search("Broken pipe|No space left", ended.stderr)
    assert Path("r").read_text() == ""


def test_a_failed_write_names_the_file_and_the_run_resumes():
    import resource

    line = ["greedy", "random", "--games=40", "--results=r.jsonl"]
    ended = run(*line, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)))
    assert ended.stderr == (
        "Error: Cannot write r.jsonl: File too large. "
        "To go on from r.jsonl, run the same command with --resume.\n"
    )
    assert 0 < arena.read_results("r.jsonl").games < 40
    assert run(*line, "--resume").returncode == 0
    assert arena.read_results("r.jsonl") == arena.match(["greedy", "random"], games=40)


def test_figures_that_cannot_be_printed_can_be_had_again():
    with open("/dev/full", "w") as full:
        ended = run("greedy", "random", "--games=2", "--results=r", stdout=full)
    assert "Cannot write standard output: No space left on device. To go on from r" in ended.stderr


def test_a_thread_that_a_bot_leaves_running_does_not_hold_the_command():
    Path("mb.py").write_text(f"{BOTS}\nthreading.Thread(target=time.sleep, args=[100]).start()")
    ended = run("greedy", "mb:chatty", "--games=2")
    assert (ended.returncode, set(ended.stderr.split())) == (0, {"thinking"})
    assert "2 games on 1 deal" in ended.stdout


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_a_stopped_run_prints_its_figures_so_far_and_names_who_was_moving(name, status):
    with subprocess.Popen(
        [*ARENA, "greedy", "mb:stuck_later", "--results=r"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background jobs ignore Ctrl-C, and the command would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while process.poll() is None and not (Path("stuck").exists() and stored() >= 2):
                time.sleep(0.05)
            time.sleep(0.5)  # Let the command store all that it has been sent.
            process.send_signal(getattr(signal, name))
            figures, errors = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, figures) == (status, f"{arena.read_results('r')}\n")
    assert errors.startswith("Interrupted. mb:stuck_later was moving in game ")
    assert errors.endswith("run the same command with --resume.\n")
    assert os.listdir("tmp") == []


def stored():
    return Path("r").read_text().count("\n") - 1
