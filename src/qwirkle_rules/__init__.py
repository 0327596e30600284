"""An exact, fast, unofficial rules engine for Qwirkle and Qwirkle Cubes.

Examples in docstrings assume `import qwirkle_rules as qr`.

>>> game = qr.new_game(qr.TILES, players=2, seed=7)
>>> while qr.outcome(game.state) is None:
...     best = qr.best_plays(game.state, limit=1)
...     game = qr.play(game, best[0].place if best else qr.legal_moves(game.state)[0])
>>> qr.outcome(game.state).reason
'went_out'
"""

import sys as _sys

from qwirkle_rules._engine.boards import lines, open_cells, placed, transform
from qwirkle_rules._engine.checks.events import check
from qwirkle_rules._engine.checks.lines import check_placement
from qwirkle_rules._engine.endings import outcome
from qwirkle_rules._engine.game.apply import apply
from qwirkle_rules._engine.game.chance import chance_outcomes
from qwirkle_rules._engine.game.games import Game, new_game, play, resign, resume, undo
from qwirkle_rules._engine.game.history import Step, events_seen, history
from qwirkle_rules._engine.game.positions import new_state, position
from qwirkle_rules._engine.game.views import determinize, redact, view
from qwirkle_rules._engine.moves import best_plays, legal_moves, placements
from qwirkle_rules._engine.scoring import score
from qwirkle_rules._engine.seats import hand_sizes, lead, player_counts, teams
from qwirkle_rules._kernel import backend
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.cell import Cell
from qwirkle_rules._model.errors import (
    HiddenInformationError,
    InvalidPositionError,
    InvalidRulesError,
    NotationError,
    QwirkleError,
)
from qwirkle_rules._model.events import (
    Chance,
    Drew,
    Event,
    Move,
    Pass,
    Place,
    Resign,
    Rolled,
    Starts,
)
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.lines import Line
from qwirkle_rules._model.mat import Mat
from qwirkle_rules._model.results import LineScore, Outcome, Score, ScoredPlay
from qwirkle_rules._model.rules import Rules
from qwirkle_rules._model.state import Phase, State, Variant
from qwirkle_rules._model.tile import ALL_TILES, Color, Shape, Tile
from qwirkle_rules._model.violation import IllegalMoveError, Violation
from qwirkle_rules._search.batches import Playouts, playouts
from qwirkle_rules._search.playouts import Playout, playout
from qwirkle_rules.variants.cubes import CUBES, Reroll
from qwirkle_rules.variants.tiles import TILES, Exchange

__version__ = "0.3.0"

__all__ = [
    "ALL_TILES",
    "CUBES",
    "TILES",
    "Board",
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
    "Line",
    "LineScore",
    "Mat",
    "Move",
    "NotationError",
    "Outcome",
    "Pass",
    "Phase",
    "Place",
    "Playout",
    "Playouts",
    "QwirkleError",
    "Reroll",
    "Resign",
    "Rolled",
    "Rules",
    "Score",
    "ScoredPlay",
    "Shape",
    "Starts",
    "State",
    "Step",
    "Tile",
    "Variant",
    "Violation",
    "apply",
    "backend",
    "best_plays",
    "chance_outcomes",
    "check",
    "check_placement",
    "determinize",
    "events_seen",
    "hand_sizes",
    "history",
    "lead",
    "legal_moves",
    "lines",
    "new_game",
    "new_state",
    "open_cells",
    "outcome",
    "placed",
    "placements",
    "play",
    "player_counts",
    "playout",
    "playouts",
    "position",
    "redact",
    "resign",
    "resume",
    "score",
    "teams",
    "transform",
    "undo",
    "view",
]

# Hypothesis was imported first, and its entry point left the work until now.
if "_qwirkle_rules_hypothesis" in _sys.modules:
    _sys.modules["_qwirkle_rules_hypothesis"].register()
