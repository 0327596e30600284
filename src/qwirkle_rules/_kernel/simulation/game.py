"""The turns of the two published games again, for speed.

Playouts, look-ahead and the endgame solver all run on it. The tests replay its games through
`apply`. Pieces that roll make it follow Cubes, and others the tile game.
"""

from qwirkle_rules._kernel.board.queries import (
    borrow_generator,
    largest_group_in,
    release_generator,
)
from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.encoding import (
    BLOCKED,
    DREW,
    EXCHANGE,
    GOAL,
    GREEDY,
    MATES,
    MAX_HAND,
    MAX_PLAYERS,
    PASS,
    PLACE,
    PLACED,
    PLAYING,
    REROLL,
    ROLLED,
    STALLED,
    STARTS,
    STUCK,
    WENT_OUT,
    give_arrays,
)
from qwirkle_rules._kernel.intrinsics import lowest, only
from qwirkle_rules._kernel.position import Log, Position, Referee
from qwirkle_rules._kernel.rng import Rng
from qwirkle_rules._kernel.simulation.supply import Supply

idle_simulations: list["Simulation"] = []


class Simulation:
    """One game in progress, changed in place. Only a `referee` or a `log` needs the GIL."""

    def __init__(self) -> None:
        self.supply = Supply()
        self.gained: list[int]
        self.has_resigned: list[int]
        self.scores: list[int]
        self.sides: list[int]
        give_arrays(self, gained=MAX_PLAYERS, has_resigned=MAX_PLAYERS)
        give_arrays(self, scores=MAX_PLAYERS, sides=MAX_PLAYERS)
        self.log: Log = []

    def load(self, setup: Setup, position: Position, referee: Referee | None, rng: Rng) -> None:
        """Take a position, and borrow a generator for it. The bag is not yet shuffled."""
        self.generator = borrow_generator(setup, position.layout)
        self.supply.load(setup, position)
        self.setup, self.referee, self.rng = setup, referee, rng
        self.has_goal = referee is not None and referee.has_goal
        self.has_veto = referee is not None and referee.has_veto
        self.stops_when_stuck = referee is not None and referee.moves_when_stuck
        self.keeps_log = False
        self.resigned = position.resigned
        if self.supply.top_seat in self.resigned:
            raise ValueError("The position is past the kernel's limits.")
        for seat in range(self.supply.players):
            self.has_resigned[seat] = seat in self.resigned
        self.stall_turns = setup.stall_rounds * (self.supply.players - len(self.resigned))
        self.restart(self.supply.top_seat, position.idle_turns, position.rerolls)

    def keep_score(self, scores: list[int], sides: list[int]) -> None:
        """Take each seat's score and side, which only `winners` needs."""
        for seat in range(self.supply.players):
            self.scores[seat], self.sides[seat] = scores[seat], sides[seat]

    def restart(self, seat: int, idle: int, rerolls: int) -> None:
        """Give the turn to a seat, with no points gained so far."""
        self.seat, self.idle, self.rerolls = seat, idle, rerolls
        self.ending, self.turns = PLAYING, 0
        for other in range(self.supply.players):
            self.gained[other] = 0

    def deal(self, opener: int) -> int:
        """Fill the hands, and give the turn to `opener`, or if that is -1 as the rules say."""
        largest = 0
        for seat in range(self.supply.players):
            self.refill(seat)
            largest = max(largest, largest_group_in(self.supply.kinds[seat]))
        self.seat = max(0, opener)
        if opener >= 0 or self.setup.rolls:
            return 0
        tied = 0
        for seat in range(self.supply.players):
            if largest_group_in(self.supply.kinds[seat]) == largest:
                tied += 1
                if self.rng.below(tied) == 0:
                    self.seat = seat
        return self.record(STARTS, self.seat) if tied > 1 or not self.setup.open_hands else 0

    # What the player may do

    def opening_size(self) -> int:
        """Return the fewest pieces that the player may place."""
        if self.generator.grid.size:
            return 1
        size = largest_group_in(self.supply.kinds[self.seat])
        if self.setup.rolls:
            size = min(2, self.supply.held[self.seat])
        if self.setup.mat_width:
            size = min(size, max(self.setup.mat_width, self.setup.mat_height))
        return size

    def finishing_size(self) -> int:
        """Return how many pieces the player must place to go out, or 0 while the bag lasts."""
        return 0 if self.supply.bag_size else self.supply.held[self.seat]

    def alternatives(self) -> int:
        """Return the kinds of move besides placing that are legal."""
        if not self.setup.rolls:
            if not self.supply.held[self.seat]:
                return PASS
            if not self.generator.grid.size:
                return 0
            return EXCHANGE | PASS if self.supply.bag_size else PASS
        if not self.roll_may_help():
            return PASS
        return 0 if self.rerolls else REROLL

    def roll_may_help(self) -> bool:
        """Say whether some roll of the player's hand has a placement."""
        faces = self.supply.faces_held(self.seat)
        if self.generator.grid.size:
            return self.generator.grid.has_room_for(faces)
        if self.opening_size() < 2:
            return faces != 0
        self.supply.select_all_but(self.seat, 0, MAX_HAND)
        mates = 0  # what could lie beside one of the pieces so far
        for index in range(self.supply.selected_size):
            faces = self.setup.face_set[self.supply.selected[index]]
            if faces & mates:
                return True
            while faces:
                mates |= MATES[lowest(faces)]
                faces &= faces - 1
        return False

    # A player who places whenever they can

    def take_turn(self, policy: int) -> int:
        """Place if the player can. Otherwise exchange, roll until they can, or pass."""
        while not self.try_to_place(policy):
            if self.stops_when_stuck:
                self.ending = STUCK
                return 0
            offered = self.alternatives()
            most = self.supply.bag_size if offered & EXCHANGE else MAX_HAND
            self.supply.select_all_but(self.seat, 0, most)
            if offered & EXCHANGE:
                return self.make(EXCHANGE, 0, 0)
            if offered & PASS:
                return self.make(PASS, 0, 0)
            if offered & REROLL:
                self.make(REROLL, 0, 0)
            else:
                self.roll()
        return 0

    def try_to_place(self, policy: int) -> bool:
        """Make the best placement or a random one, and say whether that could be done."""
        hand, finishing_size = self.supply.kinds[self.seat], self.finishing_size()
        if policy == GREEDY:
            self.generator.find_best(hand, finishing_size, self.opening_size())
        else:
            self.generator.find_random(hand, finishing_size, self.opening_size(), self.rng.next())
        if not self.found_a_play():
            return False
        self.place(self.generator.best, self.generator.best_points)
        return True

    def found_a_play(self) -> bool:
        """Say whether the generator has found a play, and no veto refuses that one."""
        return self.generator.best != 0 and not (self.has_veto and self.is_vetoed())

    # Moves

    def make(self, move: int, play: int, points: int) -> int:
        """Make a legal move of any kind. An exchange or a re-roll is of the selected pieces."""
        if move == PLACE:
            return self.place(play, points)
        self.record(move, 0)
        if move & REROLL:
            self.rerolls += 1
            return self.roll()
        if move & EXCHANGE:
            self.exchange()
        return self.end_turn(self.idle + 1)

    def place(self, play: int, points: int) -> int:
        """Lay one of the hand's plays, score it, refill, and end the turn."""
        self.record(PLACE, play)
        self.supply.take_all(self.seat, self.generator.grid.lay_play(play))
        self.gained[self.seat] += points
        if self.supply.bag_size == 0 and self.supply.held[self.seat] == 0:
            self.ending = WENT_OUT
        elif self.has_veto:
            # If the next player has a play, the game is not blocked. Otherwise the engine decides.
            self.generator.find_best(self.supply.kinds[self.seat_after(self.seat)], 0, 1)
            self.ending = PLAYING if self.found_a_play() else PLACED
        elif not self.hands_have_room():
            if not self.generator.grid.has_room_for(self.supply.faces_in_bag()):
                self.ending = BLOCKED
        if self.ending != PLAYING:
            self.turns += 1
            return 0
        self.refill(self.seat)
        return self.end_turn(0)

    def refill(self, seat: int) -> int:
        """Draw until a hand is full, as far as the bag allows."""
        while self.supply.bag_size and self.supply.held[seat] < self.setup.hand_size[seat]:
            self.record(DREW, self.supply.draw(seat))
        return 0

    def exchange(self) -> int:
        """Trade the selected pieces with the bag."""
        if self.supply.selected_size > self.supply.bag_size:
            raise ValueError("The bag is too small for the exchange.")
        for index in range(self.supply.selected_size):
            self.supply.take(self.seat, self.supply.selected[index])
            self.record(DREW, self.supply.draw(self.seat))
        for index in range(self.supply.selected_size):
            self.supply.put_back(self.seat, self.supply.selected[index], self.rng)
        return 0

    def roll(self) -> int:
        """Roll the selected pieces, as the engine does in the order of their first faces."""
        pieces = 0
        for index in range(self.supply.selected_size):
            self.supply.take(self.seat, self.supply.selected[index])
            pieces |= only(self.setup.face[36 * self.supply.selected[index]])
        while pieces:
            for index in range(self.supply.selected_size):
                if self.setup.face[36 * self.supply.selected[index]] == lowest(pieces):
                    kind = self.supply.rolled(lowest(pieces), self.rng)
                    self.supply.give(self.seat, kind)
                    self.record(ROLLED, kind)
            pieces &= pieces - 1
        return 0

    # What follows by itself

    def end_turn(self, idle: int) -> int:
        """Hand the turn on, `idle` turns after the last placement, or end the game."""
        self.idle = idle
        self.rerolls = 0
        self.turns += 1
        if idle >= self.stall_turns:
            self.ending = STALLED
            return 0
        self.seat = self.seat_after(self.seat)
        if self.setup.open_hands and self.hands_are_stuck():
            self.ending = STUCK if self.stops_when_stuck else BLOCKED
        elif self.has_goal and self.goal_is_reached():
            self.ending = GOAL
        return 0

    def seat_after(self, seat: int) -> int:
        """Return the next seat that has not resigned."""
        while True:
            seat = seat + 1 if seat + 1 < self.supply.players else 0
            if not self.has_resigned[seat]:
                return seat

    def hands_are_stuck(self) -> bool:
        """Say whether nothing held could ever be placed, and nobody can trade."""
        if not self.generator.grid.size or self.hands_have_room():
            return False
        if self.setup.rolls or not self.supply.bag_size:
            return True
        for seat in range(self.supply.players):
            if self.supply.held[seat] and not self.has_resigned[seat]:
                return False
        return True

    def hands_have_room(self) -> bool:
        """Say whether some face of some held piece fits. A hidden hand counts even if resigned."""
        if self.generator.grid.has_room_for(self.supply.kinds[self.seat_after(self.seat)]):
            return True
        faces = 0
        for seat in range(self.supply.players):
            if not (self.has_resigned[seat] and self.setup.open_hands):
                faces |= self.supply.faces_held(seat)
        return self.generator.grid.has_room_for(faces)

    def winners(self, points: int) -> int:
        """Return the seats, one bit each, that win if the mover ends the game with `points`."""
        winners = top = 0
        for seat in range(self.supply.players):
            total = points * (self.sides[seat] == self.sides[self.seat])
            for other in range(self.supply.players):
                if self.sides[other] == self.sides[seat]:
                    total += self.scores[other] + self.gained[other]
            if self.has_resigned[seat]:
                continue
            if winners == 0 or total > top:
                winners, top = 1 << seat, total
            elif total == top:
                winners |= 1 << seat
        return winners

    def verdict(self, points: int) -> int:
        """Return 1 if the mover's side then wins alone, 0 if it ties for the win, and else -1."""
        winners = self.winners(points)
        if not winners >> self.seat & 1:
            return -1
        for seat in range(self.supply.players):
            if winners >> seat & 1 and self.sides[seat] != self.sides[self.seat]:
                return 0
        return 1

    # Asking and telling Python

    def goal_is_reached(self) -> bool:
        """Ask whether the variant ends the game here."""
        assert self.referee is not None
        return self.referee.goal_is_reached(self.position(), self.gains())

    def is_vetoed(self) -> bool:
        """Ask whether the variant refuses the play that the generator has found."""
        assert self.referee is not None
        return self.referee.vetoes(self.generator.grid.layout(), self.generator.best)

    def position(self) -> Position:
        """Return the position now."""
        return Position(
            self.generator.grid.layout(),
            self.supply.hands(),
            self.supply.in_bag(),
            self.supply.bag_size,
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
        return self.append_to_log(event, detail) if self.keeps_log else 0

    def append_to_log(self, event: int, detail: int) -> int:
        """Add an event to the log."""
        gives_up_pieces = event & (EXCHANGE | REROLL)
        self.log.append((event, self.supply.selection() if gives_up_pieces else detail))
        return 0


def borrow_simulation(
    setup: Setup, position: Position, referee: Referee | None, rng: Rng
) -> Simulation:
    """Return a simulation of a position, for the caller's use alone."""
    if rng is None:  # Compiled code would not notice.
        raise TypeError("A simulation needs random numbers.")
    try:
        simulation = idle_simulations.pop()
    except IndexError:
        simulation = Simulation()
    simulation.load(setup, position, referee, rng)
    return simulation


def release_simulation(simulation: Simulation) -> None:
    """Let others borrow a simulation, and its generator."""
    release_generator(simulation.generator)
    idle_simulations.append(simulation)
