"""Trained models depend on the actions and observations, so they stay those of release 75ebec7."""

import hashlib

import pytest

import qwirkle_rules as qr
from qwirkle_rules.adapters import afterstates
from qwirkle_rules.adapters.pettingzoo import env
from tests.helpers import state_of

# What `digest` gives with that release installed.
RELEASED = {
    (qr.TILES, 2): "52da3d46de6eb396",
    (qr.TILES, 3): "0be811553fb2c0b5",
    (qr.TILES, 4): "373674858aac4820",
    (qr.CUBES, 2): "59144ca2e9195305",
    (qr.CUBES, 3): "cbd0c34dbc71a410",
    (qr.CUBES, 4): "744820270132d7f5",
}


def digest(variant, players):
    """Hash all that the agents get in a game of careless actions, which the hash itself picks."""
    table, seen = env(variant=variant, players=players), hashlib.sha256()
    table.reset(seed=players)
    for _ in table.agent_iter():
        _, reward, terminated, _, _ = table.last(observe=False)
        seen.update(repr(reward).encode() + table.state().astype("<f4").tobytes())
        for observed in map(table.observe, table.possible_agents):
            seen.update(observed["observation"].astype("<f4").tobytes())
            seen.update(observed["action_mask"].tobytes())
        legal = table.draft.legal_actions
        table.step(None if terminated else legal[int(seen.hexdigest(), 16) % len(legal)])
    return seen.hexdigest()[:16]


@pytest.mark.parametrize(("variant", "players"), RELEASED)
def test_a_whole_game_looks_as_it_did_in_the_release(variant, players):
    assert digest(variant, players) == RELEASED[variant, players]


def test_a_pass_comes_after_the_plays_even_when_one_goes_out():
    state = state_of("R1", "R2 R3", "B1 B2", bag="")
    assert afterstates(state, limit=1000).moves[-1] == qr.Pass()
    assert afterstates(state, limit=8).points.all()
