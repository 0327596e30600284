import gc
import multiprocessing
import os
import re
import signal
import sys
import threading
from concurrent.futures import BrokenExecutor, Executor, Future
from concurrent.futures import ProcessPoolExecutor as Processes
from concurrent.futures import ThreadPoolExecutor as Threads
from functools import partial
from types import ModuleType

import loky
import pytest

import qwirkle_rules as qr
from qwirkle_rules import arena
from tests.arena.players import SMALL, fatal, flaky, slow, wait_or_die

SPAWN = multiprocessing.get_context("spawn")


def run(**options):
    return arena.round_robin([flaky, "greedy", "random"], games=10, variant=SMALL, **options)


class Backwards(Executor):
    """Does nothing until a result is wanted, and then does the newest work first."""

    def __init__(self):
        self.waiting, self.futures, self.most_waiting = [], [], 0

    def submit(self, function, *args):
        future = Future()
        future.done = lambda: Future.done(future) or self.catch_up() or Future.done(future)
        self.waiting.append((future, function, args))
        self.futures.append(future)
        self.most_waiting = max(self.most_waiting, len(self.waiting))
        return future

    def catch_up(self):
        while self.waiting:
            future, function, args = self.waiting.pop()
            future.set_result(function(*args))


@pytest.mark.parametrize("backlog", [1, 3, 64])
def test_the_order_in_which_batches_finish_changes_nothing(backlog):
    executor = Backwards()
    assert run(executor=executor, backlog=backlog) == run()
    assert executor.most_waiting == min(backlog, 30)


def test_no_wait_is_endless_since_windows_would_ignore_ctrl_c(monkeypatch):
    timeouts, wait = [], threading.Condition.wait

    def watched(condition, timeout=None):
        if threading.current_thread() is threading.main_thread():
            timeouts.append(timeout)
        return wait(condition, timeout)

    with Threads(1) as executor:
        executor.submit(int).result()  # Starting a thread waits too.
        with monkeypatch.context() as patch:
            patch.setattr(threading.Condition, "wait", watched)
            arena.match([slow, slow], games=2, variant=SMALL, executor=executor)
    assert timeouts
    assert None not in timeouts


def test_a_batch_that_dask_drops_as_a_worker_dies_is_played_again():
    class Dropping(Threads):
        sent = 0

        def submit(self, function, *args):
            self.sent += 1
            return super().submit(*((int, "lost") if self.sent == 3 else (function, *args)))

    with Dropping(1) as executor:
        assert run(executor=executor) == run()


def test_threads_give_the_same_results():
    with Threads(3) as executor:
        assert run(executor=executor) == run()


@pytest.mark.once
def test_processes_give_the_same_games(tmp_path):
    with Processes(2, SPAWN) as executor:
        assert run(executor=executor, path=tmp_path / "many") == run(path=tmp_path / "one")
    assert list(arena.read_games(tmp_path / "many")) == list(arena.read_games(tmp_path / "one"))


@pytest.mark.once
def test_workers_that_started_elsewhere_find_a_bot_in_the_current_directory(tmp_path, monkeypatch):
    (tmp_path / "local_bots.py").write_text("from qwirkle_rules.bots import greedy as mine")
    monkeypatch.setattr(sys, "path", sys.path[:])
    with Processes(1, SPAWN) as executor:
        executor.submit(os.getpid).result()
        monkeypatch.chdir(tmp_path)
        results = arena.match(["local_bots:mine", "greedy"], games=2, executor=executor)
    assert results["local_bots:mine"].margin.value == 0


def test_a_module_that_exits_on_import_is_named(tmp_path, monkeypatch):
    (tmp_path / "leaver.py").write_text("raise SystemExit(0)")
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.chdir(tmp_path)
    with pytest.raises(qr.QwirkleError, match=r"leaver:bot cannot be loaded\. SystemExit"):
        arena.match(["leaver:bot", "greedy"], games=2)


@pytest.mark.skipif(qr.backend() != "compiled", reason="Python runs in a subinterpreter.")
def test_subinterpreters_are_refused_with_the_cause():
    class InterpreterPoolExecutor(Threads):
        """Stands in for the one that Python has from 3.14."""

    with pytest.raises(qr.QwirkleError, match="cannot load the compiled kernel"):
        run(executor=InterpreterPoolExecutor())


def test_a_bot_that_cannot_be_sent_to_a_process_is_named():
    with Processes(1, SPAWN) as executor, pytest.raises(qr.QwirkleError, match="mine cannot be"):
        arena.match({"mine": lambda view, seed: None, "b": "greedy"}, games=2, executor=executor)


@pytest.mark.once
def test_a_bot_that_kills_its_process_is_named_with_its_game():
    game = arena.match([slow, flaky], games=10, variant=SMALL).forfeits[0].game
    blame = rf"fatal .* game {game}\b"
    with Processes(1, SPAWN) as executor, pytest.raises(BrokenExecutor, match=blame):
        arena.match([slow, fatal], games=10, variant=SMALL, executor=executor)


@pytest.mark.once
@pytest.mark.parametrize("pool", [partial(Processes, mp_context=SPAWN), loky.ProcessPoolExecutor])
def test_a_worker_that_the_pool_ended_is_not_blamed(tmp_path, pool):
    entries = {"waiting": partial(wait_or_die, tmp_path), "b": "greedy"}
    with pool(2) as executor:
        # A pool starts to watch a new worker only when its next result comes in.
        list(executor.map(abs, [1, 2]))
        with pytest.raises(BrokenExecutor) as caught:
            arena.match(entries, games=2, variant=SMALL, executor=executor)
    assert re.findall(r"waiting .*? game (\d+)", str(caught.value)) == ["1"]


def test_a_dask_worker_that_died_on_another_machine_is_traced_to_its_games():
    class KilledWorker(Exception):
        pass

    class Dying(Backwards):
        def catch_up(self):
            raise KilledWorker

    with pytest.raises(KilledWorker, match=r"game 0\b.*flaky.*greedy"):
        run(executor=Dying())


@pytest.mark.once
def test_a_bot_that_a_worker_cannot_import_is_named_and_the_pool_lives(monkeypatch):
    notebook = ModuleType("notebook")
    exec("def mine(view, *, seed): pass", vars(notebook))
    monkeypatch.setitem(sys.modules, "notebook", notebook)
    with Processes(1, SPAWN) as executor:
        with pytest.raises(qr.QwirkleError, match="A worker cannot import mine"):
            arena.match([notebook.mine, "greedy"], games=2, executor=executor)
        assert executor.submit(abs, -1).result() == 1


def test_an_interrupted_run_cancels_the_work_that_waits():
    def interrupt(done, total):
        if done == 2:
            raise KeyboardInterrupt

    class OneAtATime(Backwards):
        def catch_up(self):
            future, function, args = self.waiting.pop(0)
            future.set_result(function(*args))

    executor = OneAtATime()
    with pytest.raises(KeyboardInterrupt):
        run(executor=executor, backlog=5, progress=interrupt)
    assert [future.cancelled() for future in executor.futures] == [False] * 2 + [True] * 4


@pytest.mark.once
def test_a_long_run_holds_on_to_few_games(tmp_path):
    held = []

    def count_games(done, total):
        if done == total:
            held.append(sum(type(each) is arena.GameRecord for each in gc.get_objects()))

    gc.collect()
    count_games(0, 0)
    for games in (500, 502):  # The second run reads the first back.
        options = {"variant": SMALL, "path": tmp_path / "run", "progress": count_games}
        arena.match(["greedy"] * 2, games=games, **options)
    assert max(held) - held[0] <= 210


@pytest.mark.once
def test_a_dask_cluster_that_loses_a_worker_gives_the_same_games(tmp_path):
    from distributed import Client, LocalCluster

    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        local_directory=str(tmp_path),
    )
    killed = []
    with cluster, Client(cluster) as client:
        pids = client.run(os.getpid)

        def kill_a_busy_worker(done, total):
            busy = [worker for worker, tasks in client.processing().items() if tasks]
            if done >= 20 and busy and not killed:
                os.kill(pids[busy[0]], signal.SIGKILL)
                killed.append(done)

        results = arena.match(
            {"a": slow, "b": flaky},
            games=80,
            variant=SMALL,
            executor=client.get_executor(pure=False),
            backlog=8,  # so that there is still work to lose, however late the kill comes
            path=tmp_path / "cluster",
            progress=kill_a_busy_worker,
        )
    assert 20 <= killed[0] < 80
    alone = arena.match({"a": "greedy", "b": flaky}, games=80, variant=SMALL, path=tmp_path / "1")
    assert results == alone
    assert list(arena.read_games(tmp_path / "cluster")) == list(arena.read_games(tmp_path / "1"))
