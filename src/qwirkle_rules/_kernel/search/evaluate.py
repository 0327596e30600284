"""Describing and rating the moves of one player's view, with no look ahead."""

from array import array

from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.intrinsics import hear_signals
from qwirkle_rules._kernel.position import Candidate, Position
from qwirkle_rules._kernel.rng import Rng
from qwirkle_rules._kernel.search.candidates import Candidates
from qwirkle_rules._kernel.search.columns import COLUMNS, ONE
from qwirkle_rules._kernel.search.features import Features
from qwirkle_rules._kernel.search.network import Network
from qwirkle_rules._kernel.search.player import Player
from qwirkle_rules._kernel.simulation.game import borrow_simulation, release_simulation


def likeliest_moves(
    setup: Setup, view: Position, points: dict[int, int], offered: int, limit: int
) -> list[Candidate]:
    """Return up to `limit` moves, given the legal plays and the other kinds of move."""
    game = borrow_simulation(setup, view, None, Rng(0))
    candidates = Candidates(game)
    candidates.plays.clear(limit)
    fewest = 0
    for play, scored in points.items():
        if candidates.plays.size < candidates.plays.room or scored >= fewest:
            fewest = candidates.plays.offer(play, scored)
    candidates.gather(offered, limit)
    moves = []
    for index in range(candidates.size):
        candidates.select(index)
        moves.append((candidates.move, candidates.play, candidates.points, game.supply.selection()))
    release_simulation(game)
    return moves


def feature_rows(setup: Setup, view: Position, candidates: list[Candidate]) -> "array[float]":
    """Return the features after each legal move, row after row."""
    game = borrow_simulation(setup, view, None, Rng(0))
    features = Features(game)
    features.look()
    table = array("f", [0]) * (COLUMNS * len(candidates))
    cells, end, unit = table, 0, 1.0 / ONE
    for move, play, _, kinds in candidates:
        hear_signals()
        game.supply.select(kinds)
        features.describe(move, play)
        for column in range(COLUMNS):
            cells[end + column] = features.row[column] * unit
        end += COLUMNS
    release_simulation(game)
    return table


def rate_moves(
    setup: Setup, view: Position, candidates: list[Candidate], network: Network
) -> tuple[list[int], list[int]]:
    """Return each legal move's points and its afterstate's value, in units of `1 / ONE` point.

    Also return the indices of the moves that would end a published game.
    """
    game = borrow_simulation(setup, view, None, Rng(0))
    player = Player(game, network)
    player.features.look()
    worths: list[int] = []
    endings = []
    for move, play, points, kinds in candidates:
        hear_signals()
        game.supply.select(kinds)
        worths.append(player.worth_of(move, play, points))
        if player.features.row[0]:
            endings.append(len(worths) - 1)
    release_simulation(game)
    return worths, endings
