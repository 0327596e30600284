import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import qwirkle_rules as qr
from qwirkle_rules import arena
from tests.arena.players import SMALL

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="It needs fork or symlinks.")


def run(path, **options):
    return arena.match(["greedy", "random"], games=4, variant=SMALL, path=path, **options)


def during_a_run(path, action):
    """Return what an action gives once a run has stored its first deal, and read it back."""
    answers = []

    def read_and_act(done, total):
        if done >= 2 and not answers:
            assert arena.read_results(path).games >= 2
            answers.append(action())

    assert run(path, progress=read_and_act) == arena.read_results(path)
    return answers[0]


def test_another_thread_is_kept_out_even_after_the_file_has_been_read(tmp_path):
    path = tmp_path / "run"
    with ThreadPoolExecutor(1) as thread:
        error = during_a_run(path, lambda: thread.submit(run, path).exception())
    assert "Another run is writing to" in str(error)
    assert run(path).reused == 4


@pytest.mark.once
def test_another_process_is_kept_out_even_after_the_file_has_been_read(tmp_path):
    path = tmp_path / "run"
    command = [sys.executable, "-m", "qwirkle_rules", "arena", "greedy", "random", "--results"]
    second = during_a_run(path, lambda: subprocess.run([*command, path], capture_output=True))
    assert b"Another run is writing to" in second.stderr


@pytest.mark.once
@posix_only
def test_a_forked_worker_does_not_hold_the_lock_of_a_run_that_died(tmp_path):
    script = f"""
import os
from qwirkle_rules import arena

def fork_and_die(done, total):
    if not os.fork():
        print(flush=True)
        os.read(0, 1)
    os._exit(0)

arena.match(["greedy", "random"], games=2, path={str(tmp_path / "run")!r}, progress=fork_and_die)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        process.stdout.readline()
        process.wait()
        assert run(tmp_path / "run").games == 4


@posix_only
def test_a_link_to_the_file_shares_its_lock(tmp_path):
    def run_through_a_link():
        (tmp_path / "link").symlink_to(tmp_path / "run")
        with pytest.raises(qr.QwirkleError, match="Another run"):
            run(tmp_path / "link")

    during_a_run(tmp_path / "run", run_through_a_link)
