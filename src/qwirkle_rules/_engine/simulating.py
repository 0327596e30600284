"""Handing a state to the kernel's simulations, answering their questions, and taking it back."""

from collections.abc import Collection
from operator import add

from qwirkle_rules._engine.rulebook import Rulebook
from qwirkle_rules._engine.table import Table
from qwirkle_rules._kernel.encoding import BLOCKED, EXCHANGE, GOAL, PASS, REROLL, STALLED, WENT_OUT
from qwirkle_rules._kernel.position import Position
from qwirkle_rules._model.board import trusted_board
from qwirkle_rules._model.events import Exchange, Move, Pass, Reroll
from qwirkle_rules._model.hand import trusted_hand
from qwirkle_rules._model.state import MOVE, State, Turn

_MOVES = {Exchange: EXCHANGE, Reroll: REROLL, Pass: PASS}
ENDINGS = {WENT_OUT: "went_out", BLOCKED: "blocked", STALLED: "stalled"}


def kernel_moves(moves: Collection[type[Move]]) -> int:
    """Return kinds of move besides placing, as the kernel takes them."""
    return sum([number for move, number in _MOVES.items() if move in moves])


def kernel_position(state: State) -> Position:
    """Return a state in which a player is to move, as the kernel takes it."""
    hands, turn = [hand._kinds for hand in state.hands], state._turn
    layout, unseen = state.board._layout, state._unseen
    return Position(layout, hands, unseen, state.seat, turn.idle, turn.rerolls, state.resigned)


class Referee:
    """Speaks for the variant in a simulation from `start`, as `protocol.Referee` describes."""

    __slots__ = ("book", "has_goal", "start")

    def __init__(self, book: Rulebook, start: State) -> None:
        self.book, self.start, self.has_goal = book, start, book.has_goal

    def offers(self, position: Position, gains: list[int], /) -> int:
        """Ask for the variant's alternatives."""
        return kernel_moves(self.book.on_offer(self._table_at(position, gains).freeze()))

    def goal_is_reached(self, position: Position, gains: list[int], /) -> bool:
        """Ask the variant's goal."""
        return self.book.goal(self._table_at(position, gains).freeze()) is not None

    def table_after(self, position: Position, gains: list[int], ending: int) -> Table:
        """Return the game where a simulation stopped: ended and settled, or at the next turn."""
        table = self._table_at(position, gains)
        reason = self.book.goal(table.freeze()) if ending == GOAL else ENDINGS.get(ending)
        if reason is None:
            table.await_move()
        else:
            table.end(reason)
        return table

    def scores_after(self, gains: list[int]) -> tuple[int, ...]:
        """Return the scores once the simulation has gained these points."""
        return tuple(map(add, self.start.scores, gains))

    def _table_at(self, position: Position, gains: list[int]) -> Table:
        table = Table(self.start)
        table.board = trusted_board(table.board._frame, position.layout)
        table.hands = list(map(trusted_hand, position.hands))
        table.scores = self.scores_after(gains)
        table.seat, table.phase = position.seat, MOVE
        table.unseen, table.bag_size = position.bag, len(position.bag)
        table.turn = Turn(rerolls=position.rerolls, idle=position.idle_turns)
        return table
