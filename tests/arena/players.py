"""A short game, and bots with known habits. Workers import them from here."""

import os
import time

import qwirkle_rules as qr
from qwirkle_rules import bots
from qwirkle_rules.variants import Tiles

SMALL = Tiles(
    qr.Rules(
        name="small/1",
        pieces=[[qr.Tile(c, s)] for c in list(qr.Color)[:3] for s in list(qr.Shape)[:3]],
        copies=2,
        hand_size=3,
    )
)


def steady(view, *, seed):
    """Pick a placement by the seed, in a way that no tuning of the library can change."""
    places = [move for move in qr.legal_moves(view) if isinstance(move, qr.Place)]
    return (
        sorted(places, key=lambda place: place.tiles)[seed % len(places)] if places else qr.Pass()
    )


def tuned(view, *, seed, depth=0, style=None):
    return steady(view, seed=seed)


def flaky(view, *, seed):
    if seed % 11 == 0:
        raise RuntimeError("out of ideas")
    return steady(view, seed=seed)


def slow(view, *, seed):
    time.sleep(0.002)
    return bots.greedy(view, seed=seed)


def fatal(view, *, seed):
    if seed % 11 == 0:  # where `flaky` raises
        os._exit(0)
    return steady(view, seed=seed)


def wait_or_die(folder, view, *, seed):
    """Wait in seat 0. In seat 1, die once another process is waiting."""
    if view.seat == 0:
        (folder / "waiting").touch()
    for _ in range(3000):
        if view.seat == 1 and (folder / "waiting").exists():
            break
        time.sleep(0.01)
    os._exit(1)
