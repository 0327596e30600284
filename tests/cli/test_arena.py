import csv
import io
import json
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor, CancelledError
from pathlib import Path

import pytest
from click.testing import CliRunner

import qwirkle_rules as qr
from qwirkle_rules import arena, notation
from qwirkle_rules.cli._arena import executors
from qwirkle_rules.cli._group import qwirkle

MYBOTS = """
import os, pathlib, time
from qwirkle_rules.bots import greedy

def mine(view, *, seed):
    print("thinking")
    return greedy(view, seed=seed)

def broken(view, *, seed):
    raise RuntimeError("[red]\\x1b[2J")

def fatal(view, *, seed):
    os._exit(0)

def parent(view, *, seed):
    if not view.board:
        os.system("echo from a child")
    return mine(view, seed=seed)

def interrupted(view, *, seed):
    raise KeyboardInterrupt

def stuck(view, *, seed):
    pathlib.Path("stuck").touch()
    time.sleep(60)
"""

HOUSE = """
import attrs, qwirkle_rules as qr

class Short(qr.variants.Tiles):
    def __init__(self):
        super().__init__(attrs.evolve(qr.TILES.rules, name="short/1"))

    def ends_game(self, state):
        return "ten" if max(state.scores) >= 10 else None
"""


@pytest.fixture(autouse=True)
def _in_a_directory_with_bots(tmp_path, monkeypatch):
    (tmp_path / "mybots.py").write_text(MYBOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    yield
    for module in ("mybots", "house"):
        sys.modules.pop(module, None)


def run(line, status=0):
    result = CliRunner().invoke(qwirkle, f"arena {line}", catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def untimed(text):
    rows = map(json.loads, text.splitlines())
    return [{key: value for key, value in row.items() if "seconds" not in key} for row in rows]


def test_a_match_prints_its_table_and_leaves_no_files():
    result = run("random greedy --games 2")
    lines = result.stdout.splitlines()
    assert lines[0].startswith("tiles/1, 2 players, seed 0: 2 games on 1 deal,")
    assert lines[3].split()[:3] == ["greedy", "2", "100.0%"]
    assert (result.stderr, os.listdir()) == ("", ["mybots.py"])


def test_the_options_reach_the_match():
    result = run("random greedy --games 2 --variant Cubes --players 3 --seed 5 --format jsonl")
    same = arena.match(["random", "greedy"], games=2, variant=qr.CUBES, players=3, seed=5)
    assert untimed(result.stdout) == untimed(same.to_jsonl())


@pytest.mark.once
def test_more_bots_than_seats_play_a_round_robin():
    result = run("greedy random search:budget=10 --games 2 --format csv")
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    assert [row["games"] for row in rows] == ["4"] * 3 + ["2"] * 6
    assert "search:budget=10" in [row["bot"] for row in rows]


@pytest.mark.once
def test_what_a_bot_or_its_child_prints_stays_out_of_the_figures():
    line = "arena greedy mybots:parent --games 2 --format jsonl"
    # The script has no `if __name__`, which one job has never needed.
    Path("script.py").write_text(f"from qwirkle_rules import cli\ncli.main({line.split()})")
    ended = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert [row["forfeits"] for row in untimed(ended.stdout)] == [0, 0]
    assert {"thinking", "from a child"} == set(ended.stderr.splitlines())


def test_any_game_can_be_saved_as_it_is_played_or_replayed_later():
    run("greedy random --games 2 --save games --results run.jsonl")
    saves = [file.read_text() for file in sorted(Path("games").iterdir())]
    assert [notation.saved_names(save)[0] for save in saves] == ["greedy", "random"]
    replayed = run("greedy random --replay 1 --results run.jsonl")
    assert replayed.stdout == saves[1]
    scores = notation.loads(saves[1]).state.scores
    assert "random {}, greedy {}".format(*scores) in replayed.stderr
    assert "forfeited: " in run("greedy search:budget=-1 --replay 0").stderr


@pytest.mark.once
def test_a_house_rule_reaches_the_workers_and_its_games_come_back():
    Path("mybots.py").write_text(HOUSE)
    run("greedy random --variant mybots:Short --games 2 --jobs 2 --save games")
    variants = [sys.modules["mybots"].Short()]
    games = [
        notation.loads(file.read_text(), variants=variants) for file in Path("games").iterdir()
    ]
    assert [qr.outcome(game.state).reason for game in games] == ["ten"] * 2


def test_a_game_too_large_to_save_does_not_cost_the_figures(monkeypatch):
    monkeypatch.setattr("qwirkle_rules.notation._saves.documents.MAX_SIZE", 10)
    result = run("greedy search:budget=-1 --games 2 --save games")
    assert "2 games on 1 deal" in result.stdout
    assert "Game 1 is not saved. The game is too long" in result.stderr
    assert "The game is too large to save." in result.stderr
    assert os.listdir() == ["mybots.py"]


@pytest.mark.once
def test_a_mended_bot_does_not_get_its_old_results_unless_asked():
    line = "greedy mybots:mine --results run.jsonl --games"
    assert "Reused 0 of 2 games from run.jsonl." in run(f"{line} 2").stderr
    Path("mybots.py").write_text(MYBOTS.replace('print("thinking")', "pass"))
    assert re.search("another file.*--resume", run(f"{line} 4", status=1).stderr)
    assert "Reused 2 of these games" in run(f"{line} 4 --resume").stdout
    Path("mybots.py").write_text("from qwirkle_rules.bots import random as mine")
    assert "goes differently now" in run(f"{line} 6 --resume", status=1).stderr
    assert "Reused 4 of these games" in run(f"{line} 6 --allow-changes").stdout


def test_forfeits_are_explained_and_saved():
    result = run("greedy mybots:broken --games 4")
    assert "mybots:broken forfeited 4 of 4 games" in result.stderr
    assert result.stderr.count("RuntimeError: [red]\ufffd[2J (mybots.py, line 10)") == 1
    saves = sorted(Path("forfeits").iterdir())
    assert str(saves[0]) in result.stderr
    assert [notation.loads(save.read_text()).state.seat for save in saves] == [1, 0, 1, 0]
    run("greedy mybots:broken --games 4 --seed 1")
    assert len(os.listdir("forfeits")) == 8


def test_a_program_gets_the_time_limit():
    bot = f"run:'{sys.executable}' -c 'input(); input()'"
    assert "no answer within 0.1 s" in run(f'greedy "{bot}" --games 2 --time-limit 0.1').stderr


def test_a_results_file_resumes_and_is_kept_from_other_runs():
    run("greedy random --games 2 --results run.jsonl")
    before = Path("run.jsonl").read_bytes()
    refused = run("greedy random --games 2 --results run.jsonl --seed 1", status=1)
    assert "run.jsonl holds a different run" in refused.stderr
    run("greedy random --games 4 --results run.jsonl")
    assert Path("run.jsonl").read_bytes().startswith(before)
    assert arena.read_results("run.jsonl").games == 4


@pytest.mark.once
def test_the_plot_takes_the_format_of_its_name():
    run("greedy random --games 2 --plot plot.SVG")
    assert "<svg" in Path("plot.SVG").read_text()


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("", 2, "Missing argument"),
        ("greedy", 1, "at least two bots"),
        ("greedy gredy", 1, "There is no bot 'gredy'"),
        ("greedy mybots:absent --jobs 2", 1, "has no attribute 'absent'"),
        ("greedy random --games 0", 2, "--games"),
        ("greedy random --players 5", 1, "2 to 4 players"),
        ("greedy random --jobs 2 --dask tcp://127.0.0.1:8786", 2, "not both"),
        ("greedy random --results -", 2, "--results needs a file"),
        ("greedy random --results nowhere/run.jsonl", 1, "nowhere/run.jsonl: No such file"),
        ("greedy random --results mybots.py", 1, "not the header of an arena results file"),
        ("greedy random --results a.svg --plot a.svg", 2, "different files"),
        ("greedy random --plot plot.doc", 2, "must end in .png"),
        ("greedy random --plot nowhere/plot.png", 1, "Cannot write nowhere/plot.png"),
        ("greedy random --allow-changes", 2, "resuming a run from its --results"),
        ("greedy run:", 1, "The command is empty"),
        ("greedy run:./absent", 1, "no program './absent'"),
        ("""greedy "run:node 'bot.js" """, 1, "A quote is left open"),
        ("greedy random --time-limit 0", 2, "--time-limit"),
        ("greedy random --resume", 2, "--resume is for resuming"),
        ("greedy random --replay 1 --format csv", 2, "--replay prints a save"),
        ("greedy mybots:interrupted", 130, "Use --results"),
        ("greedy mybots:interrupted --results run.jsonl", 130, "the same command with --resume"),
    ],
)
def test_what_goes_wrong_is_said_in_a_line(line, status, message):
    result = run(line, status)
    assert message in result.stderr
    assert not result.stdout


@pytest.mark.parametrize(
    ("option", "module", "extra"),
    [
        ("--plot a.png", "matplotlib", "arena"),
        ("--dask tcp://127.0.0.1:8786", "distributed", "dask"),
    ],
)
def test_a_missing_extra_is_named_before_any_game(monkeypatch, option, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    result = run(f"greedy mybots:interrupted {option}", status=1)
    assert f"qwirkle-rules[{extra}]" in result.stderr


@pytest.mark.once
def test_worker_processes_find_the_bot_and_keep_its_prints_out_of_the_figures(capfd):
    line = "random mybots:mine --games 6 --format jsonl"
    shared = run(f"{line} --jobs 2")
    out, err = capfd.readouterr()
    assert ("thinking" in out, "thinking" in err) == (False, True)
    assert untimed(shared.stdout) == untimed(run(line).stdout)


@pytest.mark.once
def test_a_bot_that_ends_its_process_is_named_even_with_one_job():
    result = run("greedy mybots:fatal", status=1)
    assert re.search(r"mybots:fatal .* game 0\b", result.stderr)


@pytest.mark.once
def test_a_module_that_ends_its_process_on_import_is_named():
    Path("leaver.py").write_text("import os\nos._exit(0)")
    assert "died while it was importing leaver:bot" in run("greedy leaver:bot", status=1).stderr


@pytest.mark.once
def test_a_variant_that_cannot_go_to_a_worker_is_named():
    Path("house.py").write_text(f"{HOUSE}\nShort.__getstate__ = lambda self: (_ for _ in ())")
    assert "short/1" in run("greedy random --variant house:Short --jobs 2", status=1).stderr


@pytest.mark.once
def test_a_script_can_send_its_own_bot_to_workers():
    line = "arena greedy __main__:mine --games 2 --jobs 2 --format jsonl"
    main = f"if __name__ == '__main__':\n    cli.main({line.split()})"
    Path("script.py").write_text(f"from qwirkle_rules import cli\n{MYBOTS}\n{main}")
    figures = subprocess.check_output([sys.executable, "script.py"], text=True)
    assert [row["forfeits"] for row in untimed(figures)] == [0, 0]


@pytest.fixture
def _ctrl_c():
    """A shell's background jobs ignore Ctrl-C, and the command would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.once
@pytest.mark.usefixtures("_ctrl_c")
@pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals.")
def test_a_worker_that_is_still_starting_leaves_ctrl_c_to_the_command():
    # Python runs this as it starts, so the signal comes before the worker can prepare for it.
    Path("sitecustomize.py").write_text(
        "import signal, sys\n"
        "if '--process-name' in sys.orig_argv:\n"
        "    open('signalled', 'w').close()\n"
        "    signal.raise_signal(signal.SIGINT)\n"
    )
    ended = subprocess.run(
        [
            sys.executable,
            "-m",
            "qwirkle_rules",
            "arena",
            "greedy",
            "random",
            "--jobs=2",
            "--games=2",
        ],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([os.getcwd(), *sys.path])},
        capture_output=True,
        text=True,
    )
    assert Path("signalled").exists()
    assert (ended.returncode, ended.stderr) == (0, "")


@pytest.mark.once
def test_an_interrupt_ends_a_worker_that_would_never_finish():
    before = multiprocessing.active_children()

    def interrupt_a_long_job():
        with executors.processes(2, [], qr.TILES) as (pool, _):
            job = pool.submit(time.sleep, 60)
            wait_until(job.running)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupt_a_long_job()
    wait_until(lambda: multiprocessing.active_children() == before)


def wait_until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("It never happened.")


@pytest.mark.once
@pytest.mark.usefixtures("_ctrl_c")
@pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals.")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_no_worker_outlives_the_command(name, status):
    command = [sys.executable, "-m", "qwirkle_rules", "arena", "greedy", "mybots:stuck", "--jobs=2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_until(Path("stuck").exists)
            process.send_signal(getattr(signal, name))
            # The workers hold the pipe open, so this returns only when they are gone too.
            _, errors = process.communicate(timeout=30)
        finally:
            process.kill()
    assert process.returncode == status
    assert "Traceback" not in errors


@pytest.mark.once
def test_a_dask_cluster_plays_the_bot_as_it_is_now(tmp_path):
    from distributed import KilledWorker, LocalCluster

    line = "greedy mybots:mine --games 6 --format jsonl"
    with LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        local_directory=str(tmp_path / "dask"),
    ) as cluster:
        on_cluster = f"{line} --dask {cluster.scheduler_address}"
        first = untimed(run(on_cluster).stdout)
        Path("mybots.py").write_text("from qwirkle_rules.bots import random as mine")
        edited = untimed(run(on_cluster).stdout)
        Path("house.py").write_text(HOUSE)
        assert '"short/1"' in run(f"{on_cluster} --variant house:Short").stdout
        Path("mybots.py").write_text(
            f"import os\nmine = print\nassert os.getpid() == {os.getpid()}"
        )
        assert "The cluster cannot import mybots.py" in run(on_cluster, status=1).stderr
        for failure, cause in [(KilledWorker("", None, 3), "killed"), (CancelledError(), "shut")]:
            workers = executors.cluster(cluster.scheduler_address, [], qr.TILES)
            with pytest.raises(BrokenExecutor, match=cause), workers:
                raise failure
    assert [row["win_rate"] for row in first + edited] == [0.5, 0.5, 1, 0]


@pytest.mark.once
@pytest.mark.parametrize(
    ("address", "message"),
    [("''", "Give the Dask scheduler's address"), ("nonsense://", "No Dask scheduler answers")],
)
def test_an_address_that_is_none_is_explained(address, message):
    assert message in run(f"greedy random --dask {address}", status=1).stderr


@pytest.mark.once
def test_shipped_bots_import_nothing_from_the_current_directory(run):
    Path("statistics.py").write_text("raise SystemExit('imported')")
    assert run("arena", "greedy", "search:budget=1", "--games", 2, "--jobs", 2).exit_code == 0
    run("hint", "-", "--hand", "R2", "--bot", "search:budget=1", input="Anna: R1@0,0")
    assert str(Path.cwd()) not in sys.path
