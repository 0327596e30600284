"""The compiled kernel and its source, run as Python, give the same results."""

import os
import subprocess
import sys

import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, PREMIUM_MAT, ChildsSeat, FirstTo100, PayToTrade, Teams
from qwirkle_rules import bots
from tests.helpers import greedy_game

GAMES = [
    *((qr.TILES, 2), (qr.TILES, 4), (qr.CUBES, 2), (qr.CUBES, 3), (CHILDREN, 3)),
    *((PREMIUM_MAT, 2), (Teams(), 4), (FirstTo100(), 2), (ChildsSeat(), 2), (PayToTrade(), 2)),
]


def results():
    """Yield a line for each thing that the kernel decides, in each stage of each game."""
    for variant, players in GAMES:
        steps = qr.history(greedy_game(variant, players, seed=6))
        for step in (steps[0], steps[len(steps) // 2], steps[-7], steps[-2]):
            view = qr.view(step.before, step.seat)
            yield repr([(rated.move, rated.value) for rated in bots.evaluate(view)])
            moves = [rated.move for rated in bots.evaluate(view)[:2]]
            yield repr(bots.analyse(view, seed=5, budget=300, moves=moves))
            for policy in ("greedy", "random"):
                yield repr(qr.playouts(view, 2, seed=1, policy=policy, turns=2).scores)
        yield repr(bots.search(view, seed=5, budget=600))
        yield repr(qr.playout(steps[-4].before, seed=1, policy=bots.learned).events)
        yield repr(qr.playout(qr.new_state(variant, players=players), seed=1).events)


@pytest.mark.once
@pytest.mark.skipif(qr.backend() != "compiled", reason="There is only one kernel here.")
def test_both_kernels_rate_search_and_play_alike():
    command, pure = [sys.executable, "-m", __name__], os.environ | {"QWIRKLE_RULES_PURE": "1"}
    printed = subprocess.check_output(command, env=pure, text=True)
    assert printed.splitlines() == ["python", *results()]


if __name__ == "__main__":
    print(qr.backend(), *results(), sep="\n")
