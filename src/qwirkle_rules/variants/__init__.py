"""The two published games, and what house rules are made of."""

from qwirkle_rules._engine.checks.playable import could_place
from qwirkle_rules._engine.rulebook import Rulebook as _Rulebook
from qwirkle_rules._model.alternative import Alternative, Effect
from qwirkle_rules.variants.base import Base
from qwirkle_rules.variants.cubes import CUBES, Cubes
from qwirkle_rules.variants.tiles import TILES, Tiles

__all__ = ["CUBES", "TILES", "Alternative", "Base", "Cubes", "Effect", "Tiles", "could_place"]

# The engine knows no game, so it is told which one a variant's methods are to be compared with.
_Rulebook.published_game = staticmethod(lambda rules: (Cubes if rules.rolls else Tiles)(rules))
