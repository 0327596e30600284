"""States are values, so threads may share them."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

import qwirkle_rules as qr
from examples.house_rules import Diagonals, MustTrade
from qwirkle_rules import bots
from qwirkle_rules._model.cell import Frame
from tests.helpers import greedy_game

THREADS = 8


@pytest.fixture
def _restless_scheduler():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


def answers(state):
    moves = qr.legal_moves(state)
    best = qr.best_plays(state, limit=3)
    return (
        list(moves[:40]),
        len(moves),
        list(best),
        [qr.score(state.board, play.place) for play in best],
        [qr.apply(state, move) for move in moves[:: len(moves) // 3 + 1]],
        qr.check(state, qr.Place({(0, 0): state.hands[state.seat].tiles[0]})),
        qr.determinize(qr.view(state, 0), seed=1),
        qr.playout(state, seed=2, policy="random", turns=6).events,
        qr.play(qr.resume(state, seed=3), moves[-1]).events,
        hash(state),
        dict(qr.open_cells(state.board)),
        list(qr.lines(state.board)),
    )


def thoughts(state):
    view = qr.view(state, state.seat)
    return bots.learned(view, seed=4), bots.analyse(view, seed=5, budget=200)


def fresh_states():
    """House rules call back into Python in mid-search, where threads can switch."""
    variants = [qr.TILES, qr.CUBES, MustTrade(), Diagonals()]
    return [greedy_game(v, 3, seed=1, moves=moves).state for v in variants for moves in (0, 8, 20)]


@pytest.mark.usefixtures("_restless_scheduler")
@pytest.mark.parametrize("ask", [answers, pytest.param(thoughts, marks=pytest.mark.once)])
def test_eight_threads_that_share_states_get_the_answers_of_one(ask):
    shared, together = fresh_states(), Barrier(THREADS)

    def ask_all(thread):
        together.wait()
        # Each starts elsewhere, so that shared scratch space would mix up different boards.
        order = [(thread + step) % len(shared) for step in range(len(shared))]
        return {index: ask(shared[index]) for index in order}

    with ThreadPoolExecutor(THREADS) as pool:
        found = list(pool.map(ask_all, range(THREADS)))
    assert found == [dict(enumerate(map(ask, fresh_states())))] * THREADS


def test_a_kept_cell_is_never_replaced():
    # Without the GIL, compiled code could be reading the old one as it was freed.
    frame = Frame(qr.Cell(0, 0))
    assert frame.cell(7) is frame.cell(7) is frame.cells[7]


@pytest.mark.once
def test_everything_runs_in_a_thread_with_a_stack_of_256_kib():
    command = [sys.executable, "-X", "faulthandler", "-m", "tests.small_stack"]
    output = subprocess.check_output(command, text=True, cwd=Path(__file__).parents[1])
    assert output == f"{qr.backend()}\n"
