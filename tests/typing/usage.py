"""The types as a user's mypy sees them. This file is checked, and never run.

Each `type: ignore` marks a mistake that mypy must catch: `--strict` refuses one that is not needed.
"""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import assert_never, assert_type

import attrs
from hypothesis.strategies import SearchStrategy

import qwirkle_rules as qr
from qwirkle_rules import bots, notation, render, staging, testing
from qwirkle_rules.variants import Alternative, Tiles

RED = qr.Tile(qr.Color.RED, qr.Shape.CIRCLE)


def playing() -> None:
    game = qr.new_game(qr.TILES, players=2, seed=7)
    state = assert_type(game.state, qr.State)
    assert_type(qr.legal_moves(state), Sequence[qr.Move])
    assert_type(qr.best_plays(state, limit=1)[0].place, qr.Place)
    assert_type(qr.play(game, qr.Pass()), qr.Game)
    assert_type(qr.check(state, qr.Drew(None)), qr.Violation | None)
    assert_type(qr.chance_outcomes(state), Sequence[tuple[qr.Chance, Fraction]])
    assert_type(qr.playout(state, seed=1, policy="random").events, tuple[qr.Event, ...])
    assert_type(state.hands[0].tiles, tuple[qr.Tile, ...])
    if outcome := qr.outcome(state):
        assert_type(outcome.reason, str)


def cells_may_be_plain_pairs(plain: dict[tuple[int, int], qr.Tile], board: qr.Board) -> None:
    cells: Mapping[qr.Cell, qr.Tile] = board
    assert_type(qr.Board(plain)[0, 0], qr.Tile)
    assert_type(board.get((0, 0)), qr.Tile | None)
    assert_type(board.get((0, 0), "empty"), qr.Tile | str)
    assert_type(qr.transform(board, shift=(1, 0)), qr.Board)
    assert_type(qr.open_cells(board)[0, 1], tuple[qr.Tile, ...])
    assert_type(qr.Mat(width=9, height=9, premiums={(0, 0): 2}).premiums[0, 0], int)
    assert_type(qr.Outcome(reason="mine", scores=[1, 2], winners=[0]).winners, tuple[int, ...])
    assert_type(qr.score(qr.Board(cells), qr.Place([((1, 0), RED)])).total, int)
    qr.position(qr.CUBES, board=plain, hands=[[RED], qr.Hand(unknown=6)], bag=[])
    qr.position(qr.TILES, board={}, hands=[[RED], [RED]])


def a_match_on_moves_is_exhaustive(move: qr.Move) -> None:
    match move:
        case qr.Place(pieces):
            assert_type(pieces, tuple[tuple[qr.Cell, qr.Tile], ...])
        case qr.Exchange(tiles) | qr.Reroll(tiles):
            assert_type(tiles, tuple[qr.Tile, ...])
        case Alternative():
            assert_type(move.pieces, qr.Hand)
        case _:
            assert_never(move)


@attrs.frozen
class FromScratch:
    rules: qr.Rules

    def starters(self, hands: Sequence[qr.Hand]) -> list[int]:
        return [0]

    def opening_size(self, hand: qr.Hand) -> int:
        return 1

    def alternatives(self, state: qr.State) -> Collection[type[qr.Move]]:
        return [qr.Pass]


@attrs.frozen
class Generous(Tiles):
    def bonus(self, board: qr.Board, place: qr.Place) -> int:
        return 1


def passer(view: qr.State, *, seed: int) -> qr.Move:
    return qr.Pass()


VARIANTS: list[qr.Variant] = [qr.TILES, qr.CUBES, FromScratch(qr.TILES.rules), Generous()]
BOTS: list[bots.Bot] = [bots.greedy, bots.load("random"), passer]


class Machine(testing.GameMachine):
    variant = qr.CUBES
    players = 2


def the_other_packages(state: qr.State) -> None:
    assert_type(notation.loads(notation.dumps(state)), qr.State | qr.Game)
    assert_type(notation.parse_move("pass"), qr.Move)
    assert_type(render.svg(state.board), str)
    assert_type(staging.Draft(state).put((0, 0), RED), staging.Draft)
    assert_type(testing.states(qr.TILES, phase=qr.Phase.MOVE), SearchStrategy[qr.State])
    assert_type(testing.legal_moves(state), SearchStrategy[qr.Move])
    assert_type(testing.reference.placements(state.board, [RED]), list[qr.Place])


def a_small_app(save: bytes, body: object) -> qr.Game:
    game = notation.loads(save, expect=qr.Game)
    move = assert_type(notation.from_data(body, expect=qr.Move), qr.Move)
    if violation := qr.check(game.state, move):
        assert_type(
            notation.from_data(notation.to_data(violation), expect=qr.Violation).reason, str
        )
    view = notation.from_data(notation.to_data(qr.view(game.state, 1)), expect=qr.State)
    qr.apply(view, notation.from_data(body, expect=qr.Event, state=view))
    notation.format_move(qr.redact(game.state, move, 1))
    assert_type(qr.redact(game.state, qr.Drew(RED), None), qr.Drew)
    assert_type(notation.from_data(body, expect=qr.Outcome | qr.Score), qr.Outcome | qr.Score)
    return qr.play(game, move)


def mistakes(game: qr.Game, state: qr.State) -> None:
    qr.new_game(qr.TILES, 2)  # type: ignore[call-arg]
    qr.new_game("tiles", players=2)  # type: ignore[arg-type]
    qr.legal_moves(game)  # type: ignore[arg-type]
    qr.play(game, qr.Drew(RED))  # type: ignore[arg-type]
    qr.playout(state, seed=1, policy="best")  # type: ignore[arg-type]
    notation.loads("{}", expect=qr.Place)  # type: ignore[type-var]
    qr.Hand(["R1"])  # type: ignore[list-item]
    print(qr.outcome(state).winners)  # type: ignore[union-attr]
    state.seat = 1  # type: ignore[misc]
    state.board[0, 0] = RED  # type: ignore[index]
