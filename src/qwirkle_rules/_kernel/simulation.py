"""Whole games inside the kernel.

This is the engine's turn order again, for a player who places whenever they can. The variant is
asked, through a callback, only when a player cannot. The tests replay each game through `apply`.
"""

from collections.abc import Callable

from qwirkle_rules._kernel import queries
from qwirkle_rules._kernel.dice import Dice
from qwirkle_rules._kernel.encoding import MAX_HAND, MAX_PLAYERS, array_of
from qwirkle_rules._kernel.signals import (
    BLOCKED,
    DREW,
    EXCHANGE,
    PASS,
    PLACE,
    PLAYING,
    REROLL,
    ROLLED,
    STALLED,
    WENT_OUT,
)
from qwirkle_rules._kernel.supply import Supply

# Each kind's faces, the scoring, the hand size, the rounds to a stall, and whether hands are open.
Setup = tuple[tuple[bytes, ...], queries.Scoring, int, int, bool]
# The layout, the hands, the bag, the seat, the turns since a placement and this turn's re-rolls.
Position = tuple[bytes, list[bytes], bytes, int, int, int]
# Given a position and the points gained so far, returns the moves on offer there as signals.
Referee = Callable[[Position, list[int]], int]
Log = list[tuple[int, int | bytes]]

_idle: list["Simulation"] = []


class Simulation:
    """One game in progress, changed in place."""

    def __init__(self) -> None:
        self.supply = Supply()
        self.gained = array_of(MAX_PLAYERS, 0)
        self.aside = array_of(MAX_HAND, 0)
        self.hand_size = self.stall_turns = self.seat = self.idle = self.rerolls = 0
        self.open_hands = self.greedy = False
        self.ending = PLAYING
        self.log: Log | None = None

    def load(self, setup: Setup, position: Position, referee: Referee, dice: Dice) -> None:
        """Take a position at which a player is to move, and borrow a finder for it."""
        faces, scoring, self.hand_size, stall_rounds, self.open_hands = setup
        layout, hands, bag, self.seat, self.idle, self.rerolls = position
        self.supply.load(faces, hands, bag)
        if not 0 <= self.seat < self.supply.players or self.hand_size > MAX_HAND:
            raise ValueError("The position is past the kernel's limits.")
        self.finder = queries.borrow(layout)
        self.finder.set_scoring(scoring[0], scoring[1], scoring[2])
        self.stall_turns = stall_rounds * self.supply.players
        self.referee = referee
        self.dice = dice
        self.ending = PLAYING
        for seat in range(self.supply.players):
            self.gained[seat] = 0

    def take_turn(self, opening_size: int) -> int:
        """Place if the player can. Otherwise exchange, roll until they can, or pass."""
        while not self.try_to_place(opening_size):
            offered = self.ask_referee()
            if offered & EXCHANGE and self.supply.bag_size and self.supply.held[self.seat]:
                self.exchange()
                return self.end_turn(self.idle + 1)
            roll_may_help = self.finder.grid.has_room_for(self.supply.faces_held(self.seat))
            if roll_may_help and offered & REROLL:
                self.rerolls += 1
                self.roll_hand(REROLL)
            elif roll_may_help and not offered & PASS:
                self.roll_hand(0)
            else:
                self.record(PASS, 0)
                return self.end_turn(self.idle + 1)
        return 0

    def try_to_place(self, opening_size: int) -> bool:
        """Make the best placement or a random one, and say whether there was any."""
        hand = self.supply.kinds[self.seat]
        finishing_size = 0 if self.supply.bag_size else self.supply.held[self.seat]
        if self.greedy:
            play = self.finder.find_best(hand, finishing_size, opening_size)
            if play:
                self.place(play, self.finder.best_points)
            return play != 0
        found = self.finder.find_all(hand, finishing_size, opening_size)
        if found:
            play = sorted(found)[self.dice.below(len(found))]
            self.place(play, found[play])
        return len(found) != 0

    def place(self, play: int, points: int) -> int:
        """Lay one of the hand's plays, score it, refill, and end the turn."""
        self.record(PLACE, play)
        supply = self.supply
        supply.take_all(self.seat, self.finder.grid.lay_play(play))
        self.gained[self.seat] += points
        if supply.bag_size == 0 and supply.held[self.seat] == 0:
            self.ending = WENT_OUT
            return 0
        if not self.hands_have_room() and not self.finder.grid.has_room_for(supply.faces_in_bag()):
            self.ending = BLOCKED
            return 0
        while supply.bag_size and supply.held[self.seat] < self.hand_size:
            self.record(DREW, supply.draw(self.seat, self.dice))
        return self.end_turn(0)

    def exchange(self) -> None:
        """Trade as many pieces as the bag allows, lowest first."""
        count = min(self.supply.held[self.seat], self.supply.bag_size)
        self.set_aside(EXCHANGE, count)
        for _ in range(count):
            self.record(DREW, self.supply.draw(self.seat, self.dice))
        for index in range(count):
            self.supply.put_in_bag(self.aside[index])

    def roll_hand(self, move: int) -> None:
        """Roll every piece held, as a `REROLL` or, with 0, because the rules force it."""
        count = self.supply.held[self.seat]
        self.set_aside(move, count)
        # The engine rolls pieces in the order of their first faces.
        pieces = []
        for index in range(count):
            pieces.append(self.supply.face[36 * self.aside[index]])
        pieces.sort()
        for piece in pieces:
            self.record(ROLLED, self.supply.roll(self.seat, piece, self.dice))

    def set_aside(self, move: int, count: int) -> None:
        """Take the lowest pieces out of the hand."""
        if move and self.log is not None:
            self.log.append((move, self.supply.hand(self.seat)[:count]))
        for index in range(count):
            self.aside[index] = self.supply.take_lowest(self.seat)

    def end_turn(self, idle: int) -> int:
        """Hand the turn on, `idle` turns after the last placement, or end the game."""
        self.idle = idle
        self.rerolls = 0
        if idle >= self.stall_turns:
            self.ending = STALLED
            return 0
        self.seat = self.seat + 1 if self.seat + 1 < self.supply.players else 0
        if self.open_hands and not self.hands_have_room():
            if not self.supply.bag_size or not self.ask_referee() & EXCHANGE:
                self.ending = BLOCKED
        return 0

    def hands_have_room(self) -> bool:
        """Say whether some face of some held piece fits."""
        grid = self.finder.grid
        showing = self.supply.kinds[0] | self.supply.kinds[self.supply.players - 1]
        return grid.has_room_for(showing) or grid.has_room_for(self.supply.faces_in_hands())

    def ask_referee(self) -> int:
        """Return the moves besides placing that the variant offers now."""
        hands = []
        for seat in range(self.supply.players):
            hands.append(self.supply.hand(seat))
        layout = self.finder.grid.layout()
        position = (layout, hands, self.supply.in_bag(), self.seat, self.idle, self.rerolls)
        return self.referee(position, self.gains())

    def gains(self) -> list[int]:
        """Return the points that each seat has gained since `load`."""
        gains = []
        for seat in range(self.supply.players):
            gains.append(self.gained[seat])
        return gains

    def record(self, signal: int, detail: int) -> int:
        """Add an event to the log, if one is kept."""
        if self.log is not None:
            self.log.append((signal, detail))
        return 0


def borrow(setup: Setup, position: Position, referee: Referee, dice: Dice) -> Simulation:
    """Return a simulation of a position, for the caller's use alone."""
    if dice is None:
        raise TypeError("A simulation needs dice.")
    try:
        simulation = _idle.pop()
    except IndexError:
        simulation = Simulation()
    simulation.load(setup, position, referee, dice)
    return simulation


def give_back(simulation: Simulation) -> None:
    """Let others borrow a simulation, and its finder."""
    simulation.log = None
    queries.give_back(simulation.finder)
    _idle.append(simulation)


def play_out(
    setup: Setup,
    position: Position,
    referee: Referee,
    dice: Dice,
    greedy: bool,
    turns: int,
    opening_size: int,
    log: Log | None,
) -> tuple[list[int], int]:
    """Play up to `turns` turns, or all if negative. Return the points gained and the ending.

    On an empty board, the player to move must hold an opening of `opening_size`.
    """
    simulation = borrow(setup, position, referee, dice)
    simulation.greedy = greedy
    simulation.log = log
    while turns and simulation.ending == PLAYING:
        simulation.take_turn(opening_size)
        turns -= 1
    result = simulation.gains(), simulation.ending
    give_back(simulation)
    return result
