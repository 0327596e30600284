"""Print games whose every event a seed fixes, so that two platforms can be compared."""

from itertools import product

import qwirkle_rules as qr
from qwirkle_rules import bots

VARIANTS: list[qr.Variant] = [qr.TILES, qr.CUBES]

for seed, (variant, players) in enumerate(product(VARIANTS, (2, 4))):
    game = qr.new_game(variant, players=players, seed=seed)
    print(qr.playout(game.state, seed=seed).events)
    print(qr.playout(game.state, seed=seed, policy="random").events)
    for name in ["random", "greedy", "careful", "learned", "search:budget=200"] * 2:
        view = qr.view(game.state, game.state.seat)
        game = qr.play(game, bots.load(name)(view, seed=seed))
    print(game.events)
