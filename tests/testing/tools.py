"""What the kit's tests share."""

from functools import cache
from random import Random

import attrs
from hypothesis import Phase, find, given, settings

import qwirkle_rules as qr
from examples.house_rules import HOUSE_RULES
from qwirkle_rules import notation
from qwirkle_rules.variants import Tiles


@attrs.frozen
class NoSingles(Tiles):
    """A veto that allows a play and none of its parts."""

    rules: qr.Rules = attrs.evolve(qr.TILES.rules, name="no-singles/1")

    def veto(self, board, place):
        return qr.Violation("lonely", "Place two or more.") if len(place.tiles) < 2 else None


VARIANTS = [qr.TILES, qr.CUBES, *HOUSE_RULES, NoSingles()]


def name_of(variant):
    return variant.rules.name


def sample(strategy, count):
    found = []

    @settings(max_examples=count, derandomize=True)
    @given(strategy)
    def collect(value):
        found.append(value)

    collect()
    return found


@cache
def one_run(source, variant):
    """Return half as many again as the default 100, so that no version of Hypothesis is unlucky."""
    return sample(source(variant), 150)


def smallest(strategy, condition, seed=0):
    limits = settings(max_examples=1000, database=None, phases=[Phase.generate, Phase.shrink])
    return find(strategy, condition, settings=limits, random=Random(seed))


def pasted(code, variant=None):
    """Run printed code, and return the names that it sets."""
    names = {"qr": qr, "notation": notation, "variant": variant}
    exec(code, names)
    return names
