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


def written(event):
    """Spell an event from its public fields, since its `repr` may change."""
    match event:
        case qr.Place(pieces):
            words = [f"{tile.code}@{x},{y}" for (x, y), tile in pieces]
        case qr.Exchange(tiles) | qr.Reroll(tiles):
            words = [tile.code for tile in tiles]
        case qr.Drew(tile) | qr.Rolled(tile):
            words = [tile.code]
        case qr.Starts(seat):
            words = [str(seat)]
        case _:
            words = []
    return f"{type(event).__name__}({' '.join(words)})"


def transcript(name):
    game = greedy_game(*GAMES[name])
    turns = "".join(("\n" if isinstance(e, qr.Move) else " ") + written(e) for e in game.events)
    return f"{turns.strip()}\nscores {game.state.scores}\n"
