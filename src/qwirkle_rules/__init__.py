"""An exact, fast, unofficial rules engine for Qwirkle and Qwirkle Cubes.

Examples in docstrings assume `import qwirkle_rules as qr`.

>>> game = qr.new_game(qr.TILES, players=2, seed=7)
>>> while qr.outcome(game.state) is None:
...     best = qr.best_plays(game.state, limit=1)
...     game = qr.play(game, best[0].place if best else qr.legal_moves(game.state)[0])
>>> qr.outcome(game.state).reason
'went_out'
"""

from qwirkle_rules._engine.chance import chance_outcomes
from qwirkle_rules._engine.checking import check
from qwirkle_rules._engine.game import Game, new_game, play, resume, undo
from qwirkle_rules._engine.hidden import determinize, redact, view
from qwirkle_rules._engine.moves import best_plays, legal_moves, placements
from qwirkle_rules._engine.placing import check_placement, score
from qwirkle_rules._engine.playouts import Playout, playout
from qwirkle_rules._engine.positions import new_state, position
from qwirkle_rules._engine.turns import apply, outcome
from qwirkle_rules._kernel import backend
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.cell import Cell
from qwirkle_rules._model.errors import (
    HiddenInformationError,
    IllegalMoveError,
    InvalidPositionError,
    InvalidRulesError,
    NotationError,
    QwirkleError,
)
from qwirkle_rules._model.events import (
    Chance,
    Drew,
    Event,
    Exchange,
    Move,
    Pass,
    Place,
    Reroll,
    Rolled,
    Starts,
)
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.results import LineScore, Outcome, Score, ScoredPlay
from qwirkle_rules._model.rules import Rules
from qwirkle_rules._model.state import Phase, State
from qwirkle_rules._model.tile import Color, Shape, Tile
from qwirkle_rules._model.variant import Bonus, Variant, Veto
from qwirkle_rules._model.violation import Violation
from qwirkle_rules.variants import CUBES, TILES

__version__ = "0.1.0"

__all__ = [
    "CUBES",
    "TILES",
    "Board",
    "Bonus",
    "Cell",
    "Chance",
    "Color",
    "Drew",
    "Event",
    "Exchange",
    "Game",
    "Hand",
    "HiddenInformationError",
    "IllegalMoveError",
    "InvalidPositionError",
    "InvalidRulesError",
    "LineScore",
    "Move",
    "NotationError",
    "Outcome",
    "Pass",
    "Phase",
    "Place",
    "Playout",
    "QwirkleError",
    "Reroll",
    "Rolled",
    "Rules",
    "Score",
    "ScoredPlay",
    "Shape",
    "Starts",
    "State",
    "Tile",
    "Variant",
    "Veto",
    "Violation",
    "apply",
    "backend",
    "best_plays",
    "chance_outcomes",
    "check",
    "check_placement",
    "determinize",
    "legal_moves",
    "new_game",
    "new_state",
    "outcome",
    "placements",
    "play",
    "playout",
    "position",
    "redact",
    "resume",
    "score",
    "undo",
    "view",
]
