"""Whole games inside the kernel: one with its events, or many without the GIL."""

from array import array

from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.encoding import GOAL, LEARNED, MOVES_RATED, PLAYING
from qwirkle_rules._kernel.intrinsics import hear_signals, nogil
from qwirkle_rules._kernel.position import Candidate, Log, Position, Referee
from qwirkle_rules._kernel.rng import Rng, scramble
from qwirkle_rules._kernel.search.network import Network
from qwirkle_rules._kernel.search.player import Player
from qwirkle_rules._kernel.simulation.game import borrow_simulation, release_simulation
from qwirkle_rules._kernel.simulation.supply import Supply

# The work between two looks at Ctrl-C, in greedy turns. It is some hundredths of a second.
WORK_UNHEARD = 1 << 14
WORK_OF_A_RATING = 128


class Rollouts:
    """Games from one position, each of up to `turns` turns. Call `play_one` or `play_many`, once.

    With `deals`, the position is the one before the deal. Only `LEARNED` needs the `network`.
    """

    def __init__(
        self,
        setup: Setup,
        position: Position,
        referee: Referee | None,
        rng: Rng,
        deals: bool,
        policy: int,
        network: Network | None,
        turns: int,
    ) -> None:
        self.game = borrow_simulation(setup, position, referee, rng)
        self.deals, self.opener = deals, position.seat
        self.policy, self.turns, self.work = policy, turns, 0
        if policy == LEARNED:
            assert network is not None
            self.player = Player(self.game, network)

    def keep_score(self, scores: list[int], sides: list[int]) -> None:
        """Take each seat's score and side, for `play_many` and for a `LEARNED` policy."""
        self.game.keep_score(scores, sides)

    def play_one(
        self, log: Log | None, wants_position: bool
    ) -> tuple[list[int], int, int, Position | None]:
        """Play a game without unknown pieces, and add its events to the `log`.

        Return the points gained, why it stopped, the turns taken and the last position. That is
        left out if it is not wanted and the engine does not need it to go on.
        """
        game = self.game
        if log is not None:
            game.log, game.keeps_log = log, True
        game.supply.shuffle(game.rng)
        self.play()
        last = game.position() if wants_position or game.ending >= GOAL else None
        result = game.gains(), game.ending, game.turns, last
        release_simulation(game)
        return result

    def play_many(
        self, first: Candidate | None, scores: "array[int]", winners: "array[int]"
    ) -> None:
        """Play a game for each of `winners`, and write its winning seats there, one bit each.

        Each game's final scores go into a row of `scores`. It deals the unknown pieces afresh, and
        begins with the move `first`. There must be no referee.
        """
        self.undealt, self.first_pieces = Supply(), Supply()
        self.undealt.copy(self.game.supply)
        self.first_move, self.first_play, self.first_points, kinds = first or (0, 0, 0, b"")
        self.first_pieces.select(kinds)
        if len(scores) != len(winners) * self.game.supply.players:
            raise ValueError("Each game needs a row of scores.")
        self.all_scores, self.all_winners, self.count = scores, winners, len(winners)
        with nogil:
            self.play_all()
        release_simulation(self.game)

    def play_all(self) -> int:
        """Do the work of `play_many`."""
        size, players = self.game.generator.grid.size, self.game.supply.players
        mover, idle, rerolls = self.game.seat, self.game.idle, self.game.rerolls
        seed = self.game.rng.next()
        for number in range(self.count):
            # A seed of its own keeps each deal the same, however the games before it went.
            self.game.rng.state = scramble(seed ^ number)
            self.game.supply.guess(self.undealt, self.game.rng, 0)
            self.game.restart(mover, idle, rerolls)
            if self.first_move:
                self.make_first_move()
            self.play()
            for seat in range(players):
                self.all_scores[players * number + seat] = (
                    self.game.scores[seat] + self.game.gained[seat]
                )
            self.all_winners[number] = 0 if self.game.ending == PLAYING else self.game.winners(0)
            self.game.generator.grid.rewind(size)
            self.add_work(1)
        return 0

    def make_first_move(self) -> int:
        """Make the move that each game begins with. It is not one of the game's `turns`."""
        self.game.supply.selected_size = self.first_pieces.selected_size
        for index in range(self.first_pieces.selected_size):
            self.game.supply.selected[index] = self.first_pieces.selected[index]
        self.game.make(self.first_move, self.first_play, self.first_points)
        self.game.turns = 0
        return 0

    def play(self) -> int:
        """Play until the game stops or the turns run out."""
        if self.deals:
            self.game.deal(self.opener)
        while self.game.turns < self.turns and self.game.ending == PLAYING:
            if self.policy == LEARNED:
                self.player.choose(MOVES_RATED)
                self.player.make_move()
                self.add_work(WORK_OF_A_RATING)
            else:
                self.game.take_turn(self.policy)
                self.add_work(1 + (self.game.generator.count >> 6))
        return 0

    def add_work(self, work: int) -> int:
        """Count some work, and now and then let Ctrl-C through."""
        self.work += work
        return self.listen() if self.work >= WORK_UNHEARD else 0

    def listen(self) -> int:
        """Raise `KeyboardInterrupt` if Ctrl-C was pressed."""
        self.work = 0
        return hear_signals()
