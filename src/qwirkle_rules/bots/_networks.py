"""The shipped networks, and the rules that they know."""

import json
from functools import cache
from importlib.resources import files

from qwirkle_rules import CUBES, TILES, State, Variant, hand_sizes
from qwirkle_rules._search.api import FEATURES, UNITS, Network, objective_of

_HAND_SIZES = range(5, 9)
_NARROWEST_MAT = 12


def network_for(view: State) -> Network:
    """Return the network that was trained on a game like this one, or else a blank one."""
    if not is_like_a_published_game(view.variant) or not objective_of(view).seeks_points:
        return blank_network()
    pieces = "cubes" if view.variant.rules.rolls else "tiles"
    return _trained(f"{pieces}_{'more' if len(view.hands) - len(view.resigned) > 2 else 2}")


def is_like_a_published_game(variant: Variant) -> bool:
    """Say whether a variant's numbers are near enough to those that a network was trained on."""
    if variant is TILES or variant is CUBES:
        return True
    rules = variant.rules
    usual = (CUBES if rules.rolls else TILES).rules
    same = ("pieces", "qwirkle_bonus", "finishing_bonus")
    return (
        all(getattr(rules, name) == getattr(usual, name) for name in same)
        and rules.copies >= usual.copies
        and all(size in _HAND_SIZES for size in hand_sizes(variant))
        and (rules.mat is None or min(rules.mat.width, rules.mat.height) >= _NARROWEST_MAT)
    )


@cache
def blank_network() -> Network:
    """Return a network for which only points count. On a tie it keeps fewer pieces."""
    units = [[0] * (len(FEATURES) + 2) for _ in range(UNITS)]
    for kept in range(7):
        units[0][FEATURES.index(f"kept_{kept}")] = 1024 * (6 - kept)
    units[0][-1] = 4  # Weights are in 1024ths, so a piece is worth 1/256 of a point.
    return Network(units)


@cache
def _trained(name: str) -> Network:
    return Network(json.loads((files(__package__) / "weights" / f"{name}.json").read_bytes()))
