"""The order of a turn again, for speed. Playouts, look-ahead and the endgame all run on it.

The tests replay its games through `apply`.
"""

from qwirkle_rules._kernel.board.queries import borrow_generator, release_generator
from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.encoding import (
    BLOCKED,
    DREW,
    EXCHANGE,
    GOAL,
    MAX_PLAYERS,
    PASS,
    PLACE,
    PLAYING,
    REROLL,
    ROLLED,
    STALLED,
    WENT_OUT,
    give_arrays,
)
from qwirkle_rules._kernel.position import Candidate, Log, Position, Referee
from qwirkle_rules._kernel.simulation.rng import Rng
from qwirkle_rules._kernel.simulation.supply import Supply

idle_simulations: list["Simulation"] = []


class Simulation:
    """One game in progress, changed in place. The `referee` is asked when a player is stuck."""

    def __init__(self) -> None:
        self.supply = Supply()
        self.gained: list[int]
        self.has_resigned: list[int]
        give_arrays(self, gained=MAX_PLAYERS, has_resigned=MAX_PLAYERS)
        self.log: Log | None = None

    def load(self, setup: Setup, position: Position, referee: Referee, rng: Rng) -> None:
        """Take a position, and borrow a generator for it. The bag is not yet shuffled."""
        self.generator = borrow_generator(setup, position.layout)
        self.supply.load(setup, position.hands, position.bag, position.seat)
        self.setup, self.referee, self.rng = setup, referee, rng
        self.has_goal = referee.has_goal
        self.resigned = position.resigned
        if position.seat in self.resigned:
            raise ValueError("The position is past the kernel's limits.")
        for seat in range(self.supply.players):
            self.has_resigned[seat] = seat in self.resigned
        self.stall_turns = setup.stall_rounds * (self.supply.players - len(self.resigned))
        self.greedy = self.asks_for_offers = True
        self.restart(position.seat, position.idle_turns, position.rerolls)

    def restart(self, seat: int, idle: int, rerolls: int) -> None:
        """Give the turn to a seat, with no points gained so far."""
        self.seat, self.idle, self.rerolls = seat, idle, rerolls
        self.ending = PLAYING
        for other in range(self.supply.players):
            self.gained[other] = 0

    # A player who places whenever they can

    def take_turn(self, opening_size: int) -> int:
        """Place if the player can. Otherwise exchange, roll until they can, or pass."""
        while not self.try_to_place(opening_size):
            offered = self.offers()
            hand = self.supply.hand(self.seat)
            if offered & EXCHANGE and self.supply.bag_size and len(hand):
                return self.exchange(hand[: self.supply.bag_size])
            roll_may_help = self.generator.grid.has_room_for(self.supply.faces_held(self.seat))
            if roll_may_help and offered & REROLL:
                self.reroll(hand)
            elif roll_may_help and not offered & PASS:
                self.roll(hand)
            else:
                return self.pass_turn()
        return 0

    def try_to_place(self, opening_size: int) -> bool:
        """Make the best placement or a random one, and say whether there was any."""
        hand = self.supply.kinds[self.seat]
        if self.greedy:
            play = self.generator.find_best(hand, self.finishing_size(), opening_size)
            if play:
                self.place(play, self.generator.best_points)
            return play != 0
        found = self.generator.find_all(hand, self.finishing_size(), opening_size)
        if found:
            play = sorted(found)[self.rng.below(len(found))]
            self.place(play, found[play])
        return len(found) != 0

    def offers(self) -> int:
        """Return the moves on offer besides placing: the variant's, or a published game's."""
        if self.asks_for_offers:
            return self.referee.offers(self.position(), self.gains())
        if self.setup.rolls:
            return 0 if self.rerolls else REROLL
        return EXCHANGE | PASS

    def finishing_size(self) -> int:
        """Return how many pieces the player must place to go out, or 0 while the bag lasts."""
        return 0 if self.supply.bag_size else self.supply.held[self.seat]

    # Moves

    def make(self, candidate: Candidate) -> int:
        """Make a legal move of any kind."""
        move, play, points, kinds = candidate
        if move == PLACE:
            return self.place(play, points)
        if move == EXCHANGE:
            return self.exchange(kinds)
        return self.reroll(kinds) if move == REROLL else self.pass_turn()

    def place(self, play: int, points: int) -> int:
        """Lay one of the hand's plays, score it, refill, and end the turn."""
        self.record(PLACE, play)
        supply = self.supply
        supply.take_all(self.seat, self.generator.grid.lay_play(play))
        self.gained[self.seat] += points
        if supply.bag_size == 0 and supply.held[self.seat] == 0:
            self.ending = WENT_OUT
            return 0
        if not self.hands_have_room() and not self.generator.grid.has_room_for(
            supply.faces_in_bag()
        ):
            self.ending = BLOCKED
            return 0
        while supply.bag_size and supply.held[self.seat] < self.setup.hand_size:
            self.record(DREW, supply.draw(self.seat))
        return self.end_turn(0)

    def exchange(self, kinds: bytes) -> int:
        """Trade some pieces with the bag, and end the turn."""
        if len(kinds) > self.supply.bag_size:
            raise ValueError("The bag is too small for the exchange.")
        if self.log is not None:
            self.log.append((EXCHANGE, kinds))
        for kind in kinds:
            self.supply.take(self.seat, kind)
            self.record(DREW, self.supply.draw(self.seat))
        for kind in kinds:
            self.supply.put_back(self.seat, kind, self.rng)
        return self.end_turn(self.idle + 1)

    def reroll(self, kinds: bytes) -> int:
        """Roll some pieces by choice. The turn goes on."""
        if self.log is not None:
            self.log.append((REROLL, kinds))
        self.rerolls += 1
        return self.roll(kinds)

    def roll(self, kinds: bytes) -> int:
        """Roll some of the hand, as the engine does in the order of the pieces' first faces."""
        pieces = []
        for kind in kinds:
            self.supply.take(self.seat, kind)
            pieces.append(self.setup.face[36 * kind])
        pieces.sort()
        for piece in pieces:
            kind = self.supply.rolled(piece, self.rng)
            self.supply.give(self.seat, kind)
            self.record(ROLLED, kind)
        return 0

    def pass_turn(self) -> int:
        """End the turn with nothing done."""
        self.record(PASS, 0)
        return self.end_turn(self.idle + 1)

    # What follows by itself

    def end_turn(self, idle: int) -> int:
        """Hand the turn on, `idle` turns after the last placement, or end the game."""
        self.idle = idle
        self.rerolls = 0
        if idle >= self.stall_turns:
            self.ending = STALLED
            return 0
        self.seat = self.seat_after(self.seat)
        if self.setup.open_hands and self.hands_are_stuck():
            self.ending = BLOCKED
        elif self.has_goal and self.referee.goal_is_reached(self.position(), self.gains()):
            self.ending = GOAL
        return 0

    def seat_after(self, seat: int) -> int:
        """Return the next seat that has not resigned."""
        while True:
            seat = seat + 1 if seat + 1 < self.supply.players else 0
            if not self.has_resigned[seat]:
                return seat

    def hands_are_stuck(self) -> bool:
        """Say whether nothing held could ever be placed, and nothing else can reach a hand."""
        if not self.generator.grid.size or self.hands_have_room():
            return False
        if not self.supply.bag_size:
            return True
        return not self.offers() & EXCHANGE

    def hands_have_room(self) -> bool:
        """Say whether some face of some held piece fits. A hidden hand counts even if resigned."""
        if self.generator.grid.has_room_for(self.supply.kinds[self.seat_after(self.seat)]):
            return True
        faces = 0
        for seat in range(self.supply.players):
            if not (self.has_resigned[seat] and self.setup.open_hands):
                faces |= self.supply.faces_held(seat)
        return self.generator.grid.has_room_for(faces)

    # Reporting

    def position(self) -> Position:
        """Return the position now."""
        return Position(
            self.generator.grid.layout(),
            self.supply.hands(),
            self.supply.in_bag(),
            self.seat,
            self.idle,
            self.rerolls,
            self.resigned,
        )

    def gains(self) -> list[int]:
        """Return the points that each seat has gained since `restart`."""
        return [self.gained[seat] for seat in range(self.supply.players)]

    def record(self, event: int, detail: int) -> int:
        """Add an event to the log, if one is kept."""
        if self.log is not None:
            self.log.append((event, detail))
        return 0


def borrow_simulation(setup: Setup, position: Position, referee: Referee, rng: Rng) -> Simulation:
    """Return a simulation of a position, for the caller's use alone."""
    if rng is None:  # Compiled code would not notice.
        raise TypeError("A simulation needs rng.")
    try:
        simulation = idle_simulations.pop()
    except IndexError:
        simulation = Simulation()
    simulation.load(setup, position, referee, rng)
    return simulation


def release_simulation(simulation: Simulation) -> None:
    """Let others borrow a simulation, and its generator."""
    simulation.log = None
    release_generator(simulation.generator)
    idle_simulations.append(simulation)
