"""The two published games. Give their classes other `Rules`, or subclass them, for house rules."""

from qwirkle_rules.variants.cubes import CUBES, Cubes
from qwirkle_rules.variants.tiles import TILES, Tiles

__all__ = ["CUBES", "TILES", "Cubes", "Tiles"]
