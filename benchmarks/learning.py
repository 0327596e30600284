"""Measure what a learner waits for: `python benchmarks/learning.py [ROW ...]`.

Each function in `ROWS` reports ratios of CPU times from the same run, as `run.py` does.
"""

import random
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.classic.chess import chess
from run import report
from workloads import Work, rate

import qwirkle_rules as qr
from qwirkle_rules import adapters

# Given an environment, the agent to act and its mask, it returns a legal action.
Picker = Callable[[AECEnv, str, NDArray[np.int8]], Any]

_choices = random.Random(1)


def by_space(env: AECEnv, agent: str, mask: NDArray[np.int8]) -> Any:
    """Pick as PettingZoo's examples do. Gymnasium checks every entry of the mask, which is slow."""
    return env.action_space(agent).sample(mask)


def by_index(env: AECEnv, agent: str, mask: NDArray[np.int8]) -> Any:
    """Pick as cheaply as NumPy can, so that nearly all the time is the environment's."""
    return _choices.choice(mask.view(bool).nonzero()[0].tolist())


def random_steps(env: AECEnv, pick: Picker) -> Work:
    """Return work that observes and takes ten random actions, in one game after another."""
    env.reset(seed=1)
    for seat, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seat)

    def work(_: int) -> int:
        if not env.agents:
            env.reset()
        steps = 0
        for agent in env.agent_iter(10):
            observation, _, terminated, truncated, _ = env.last()
            is_done = terminated or truncated
            env.step(None if is_done else pick(env, agent, observation["action_mask"]))
            steps += 1
        return steps

    return work


def pettingzoo_steps() -> None:
    """Report steps with random actions against PettingZoo's own chess, picked the same way."""
    print("PettingZoo steps a second, to those of its chess")
    for pick in (by_space, by_index):
        theirs = partial(rate, random_steps(chess.env(), pick), 0.3)
        for variant in (qr.TILES, qr.CUBES):
            ours = partial(rate, random_steps(adapters.pettingzoo.env(variant=variant), pick), 0.3)
            report(f"{variant.rules.name}, {pick.__name__}", ours, theirs)


ROWS = [pettingzoo_steps]

if __name__ == "__main__":
    print(f"Python {sys.version.split()[0]}, {qr.backend()} kernel")
    for row in ROWS:
        if row.__name__ in sys.argv[1:] or not sys.argv[1:]:
            row()
