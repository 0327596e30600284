"""Seeded games that must never change. `python -m tests.core.golden` checks them without pytest.

A new game needs a file: write `transcript(name)` to it. An old file is never rewritten.
"""

import qwirkle_rules as qr
from tests.helpers import greedy_game

GAMES = {
    "tiles-2": (qr.TILES, 2, 7),
    "tiles-4": (qr.TILES, 4, 2**100),
    "cubes-2": (qr.CUBES, 2, 7),
    "cubes-3": (qr.CUBES, 3, -1),
}


def transcript(name):
    variant, players, seed = GAMES[name]
    game = greedy_game(variant, players, seed)
    parts = {"game": (game.events, game.state.scores)}
    for policy in ("greedy", "random"):
        playout = qr.playout(game.start, seed=seed, policy=policy)
        parts[f"{policy} playout"] = playout.events, playout.scores
    text = ""
    for title, (events, scores) in parts.items():
        turns = "".join(("\n" if isinstance(e, qr.Move) else " ") + repr(e) for e in events)
        text += f"# {title}\n{turns.strip()}\nscores {scores}\n"
    return text
