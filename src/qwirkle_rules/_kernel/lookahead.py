"""Estimating moves by short greedy games over sampled deals, for the search bot.

Every candidate meets the same deals, so that luck cancels out of the comparison. The player draws
from one end of the shuffled pieces and the others from the other end, so the others' draws do not
shift with the size of the candidate. Unlike `simulation` this only estimates: it asks the variant
nothing, and a player who cannot place rolls a few times and then passes.
"""

from qwirkle_rules._kernel import bits, queries
from qwirkle_rules._kernel import layout as layouts
from qwirkle_rules._kernel.dice import Dice
from qwirkle_rules._kernel.encoding import MAX_HAND, MAX_PIECES, array_of
from qwirkle_rules._kernel.simulation import Position, Setup
from qwirkle_rules._kernel.supply import Supply

# The pieces that a move lays, its points, and the kinds that it exchanges or re-rolls.
Candidate = tuple[bytes, int, bytes]

ROLLS_WHEN_STUCK = 3


class Lookahead:
    """One player's position, in which the pieces that they cannot see are dealt again and again."""

    def __init__(self, setup: Setup, position: Position, unknown: list[int], bag_size: int) -> None:
        faces, self.scoring, self.hand_size, _, _ = setup
        self.layout, hands, unseen, self.player, _, _ = position
        self.known = Supply()
        self.dealt = Supply()
        self.supply = Supply()
        self.known.load(faces, hands, unseen)
        self.dealt.load(faces, hands, b"")
        self.supply.load(faces, hands, b"")
        self.unknown = unknown[: self.known.players]
        self.bag_size = bag_size
        if (
            not 0 <= self.player < self.known.players
            or self.hand_size > MAX_HAND
            or min(bag_size, *unknown) < 0
            or bag_size + sum(unknown) > len(unseen)
        ):
            raise ValueError("The position is past the kernel's limits.")
        self.deck = array_of(MAX_PIECES, 0)
        self.bottom = self.top = self.left = self.first_free = 0
        self.dice = Dice(0)

    def totals(self, candidates: list[Candidate], deals: range, turns: int) -> list[int]:
        """Return each candidate's lead after `turns` turns, added up over the seeds in `deals`.

        A lead is the player's points for each opponent, less all the opponents' points.
        """
        self.finder = queries.borrow(self.layout)
        self.finder.set_scoring(self.scoring[0], self.scoring[1], self.scoring[2])
        size = self.finder.grid.size
        totals = [0] * len(candidates)
        for seed in deals:
            self.dice.state = seed
            self.deal()
            luck = self.dice.state
            for index in range(len(candidates)):
                self.dice.state = luck
                addition, points, aside = candidates[index]
                totals[index] += self.follow(addition, points, aside, turns)
                self.finder.grid.rewind(size)
        queries.give_back(self.finder)
        return totals

    def deal(self) -> None:
        """Shuffle and roll the unseen pieces, and fill the unknown places in hands."""
        for index in range(self.known.bag_size):
            other = self.dice.below(index + 1)
            self.deck[index] = self.deck[other]
            self.deck[other] = self.known.rolled(self.known.bag[index], self.dice)
        self.dealt.copy_hands(self.known)
        self.first_free = 0
        for seat in range(self.known.players):
            count = self.unknown[seat]
            for _ in range(count):
                self.dealt.give(seat, self.deck[self.first_free])
                self.first_free += 1

    def follow(self, addition: bytes, points: int, aside: bytes, turns: int) -> int:
        """Make a candidate move, let everyone play greedily, and return the player's lead."""
        supply = self.supply
        supply.copy_hands(self.dealt)
        self.bottom, self.top, self.left = self.first_free, self.known.bag_size, self.bag_size
        opponents = max(1, supply.players - 1)
        seat = self.player
        if not self.begin(addition, aside):
            points = self.take_turn(seat)
        lead = opponents * points
        for _ in range(turns - 1):
            if points and not self.left and not supply.held[seat]:
                break
            seat = seat + 1 if seat + 1 < supply.players else 0
            points = self.take_turn(seat)
            lead += opponents * points if seat == self.player else -points
        return lead

    def begin(self, addition: bytes, aside: bytes) -> bool:
        """Carry out a candidate, and say whether it ends the turn, as all but a re-roll do."""
        for index in range(len(addition) // 4):
            self.finder.grid.lay(layouts.cell_in(addition, index), addition[4 * index + 3])
            self.give_up(addition[4 * index + 3])
        ends_turn = True
        for kind in aside:
            self.give_up(kind)
            if self.supply.face_count[kind] > 1:
                self.supply.roll(self.player, kind, self.dice)
                ends_turn = False
        if ends_turn and (len(addition) or len(aside)):
            self.refill(self.player)
        return ends_turn

    def give_up(self, kind: int) -> int:
        """Take a candidate's piece out of the player's hand."""
        if kind > 35 or not self.supply.count[36 * self.player + kind]:
            raise ValueError("The player does not hold the candidate's pieces.")
        self.supply.take(self.player, kind)
        return 0

    def take_turn(self, seat: int) -> int:
        """Make a seat's best play, if it has one, and return the points."""
        supply = self.supply
        finishing_size = 0 if self.left else supply.held[seat]
        play = self.finder.find_best(supply.kinds[seat], finishing_size, 1)
        for _ in range(ROLLS_WHEN_STUCK):
            if play or supply.faces_held(seat) == supply.kinds[seat]:
                break
            self.roll_hand(seat)
            play = self.finder.find_best(supply.kinds[seat], finishing_size, 1)
        if play:
            supply.take_all(seat, self.finder.grid.lay_play(play))
            self.refill(seat)
        return self.finder.best_points

    def roll_hand(self, seat: int) -> None:
        """Roll one piece of each kind that a seat holds."""
        rest = self.supply.kinds[seat]
        while rest:
            self.supply.take(seat, bits.lowest(rest))
            self.supply.roll(seat, bits.lowest(rest), self.dice)
            rest &= rest - 1

    def refill(self, seat: int) -> None:
        """Draw back to a full hand, from the seat's end of the deck."""
        while self.left and self.supply.held[seat] < self.hand_size:
            self.left -= 1
            if seat == self.player:
                self.top -= 1
                self.supply.give(seat, self.deck[self.top])
            else:
                self.supply.give(seat, self.deck[self.bottom])
                self.bottom += 1
