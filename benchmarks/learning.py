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
from workloads import Work, games_at, rate

import qwirkle_rules as qr
from qwirkle_rules import adapters, bots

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


def afterstate_rows() -> None:
    """Report rows of `afterstates` against `apply` and `observe`, at 54 pieces on the board."""
    print("Afterstates a second, to those of apply with observe")
    for variant in (qr.TILES, qr.CUBES):
        views = [qr.view(game.state, game.state.seat) for game in games_at(54, 40, variant)]
        moves = [(view, _choices.choice(qr.legal_moves(view))) for view in views * 5]

        def in_bulk(number: int, views: list[qr.State] = views) -> int:
            return len(adapters.afterstates(views[number % len(views)]).moves)

        def one_by_one(number: int, moves: list[tuple[qr.State, qr.Move]] = moves) -> int:
            view, move = moves[number % len(moves)]
            adapters.observe(adapters.ActionDraft(qr.apply(view, move)), view.seat)
            return 1

        report(variant.rules.name, partial(rate, in_bulk), partial(rate, one_by_one))


def gymnasium_games() -> None:
    """Report whole games of a random agent against `greedy`, to the same in PettingZoo."""
    print("Gymnasium games a second, to those in PettingZoo")
    for variant in (qr.TILES, qr.CUBES):
        ours = partial(rate, games_by_rows(variant))
        report(variant.rules.name, ours, partial(rate, games_by_pieces(variant)))


def games_by_rows(variant: qr.Variant) -> Work:
    """Return work that plays one game in Gymnasium."""
    env = adapters.gymnasium.env(variant=variant)

    def work(seed: int) -> int:
        (observation, _), is_over = env.reset(seed=seed), False
        while not is_over:
            row = _choices.randrange(np.count_nonzero(observation["action_mask"]))
            observation, _, is_over, _, _ = env.step(row)
        return 1

    return work


def games_by_pieces(variant: qr.Variant) -> Work:
    """Return work that plays one game in PettingZoo."""
    env, opponent = (
        adapters.pettingzoo.env(variant=variant),
        adapters.BotPolicy(bots.greedy, seed=1),
    )

    def work(seed: int) -> int:
        env.reset(seed=seed)
        for agent in env.agent_iter():
            observation, _, is_over, _, _ = env.last()
            if is_over:
                env.step(None)
            elif agent == "player_0":
                env.step(by_space(env, agent, observation["action_mask"]))
            else:
                env.step(opponent(env.draft))
        return 1

    return work


ROWS = [pettingzoo_steps, afterstate_rows, gymnasium_games]

if __name__ == "__main__":
    print(f"Python {sys.version.split()[0]}, {qr.backend()} kernel")
    for row in ROWS:
        if row.__name__ in sys.argv[1:] or not sys.argv[1:]:
            row()
