"""Who may come by which kinds, as far as the player to move can tell.

A chance is a fraction of `CERTAIN`. Each kind is taken by itself, and the features multiply chances
as if they were independent, which is close enough to learn from.
"""

from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.encoding import ANY_OPPONENT, CERTAIN, KINDS, NEXT_PLAYER, give_arrays
from qwirkle_rules._kernel.intrinsics import lowest, only
from qwirkle_rules._kernel.simulation.game import Simulation

MOST_DRAWS = 18


class Odds:
    """The chance that a player will `miss` a kind: neither hold it, nor draw it, nor roll it."""

    def __init__(self) -> None:
        self.copies: list[int]  # the unseen pieces that could show each kind
        self.undrawn: list[int]  # at 36 * draws + kind
        self.miss: list[int]
        give_arrays(self, copies=KINDS, undrawn=KINDS * (MOST_DRAWS + 1), miss=3 * KINDS)
        self.unseen = 0  # the kinds that an unseen piece could show
        self.elsewhere = 0  # those, and what the others' open hands could
        self.opponents = self.next_held = 0
        self.next_kinds = 0  # the next player's hand, if it is open or can be counted

    def look(self, game: Simulation) -> int:
        """Work out the opponents' rows. Hidden hands are only ever counted in with the bag."""
        is_open = game.setup.open_hands
        pool = self.count_unseen(game)
        following = game.seat_after(game.seat)
        hidden = hidden_next = self.opponents = self.next_held = self.next_kinds = 0
        for seat in range(game.supply.players):
            if seat != game.seat and not game.has_resigned[seat]:
                draws = game.supply.unknown[seat] + (0 if is_open else game.supply.held[seat])
                hidden += draws
                self.opponents += 1
                if seat == following:
                    hidden_next, self.next_held = (
                        draws,
                        game.supply.unknown[seat] + game.supply.held[seat],
                    )
        most = max(hidden, game.setup.hand_size[game.seat])
        self.tabulate(game.setup, pool, min(most, MOST_DRAWS))
        self.draw(NEXT_PLAYER, hidden_next)
        self.draw(ANY_OPPONENT, hidden)
        self.elsewhere = self.unseen
        for seat in range(game.supply.players if is_open else 0):
            if seat != game.seat and not game.has_resigned[seat]:
                self.elsewhere |= game.supply.faces_held(seat)
                self.hold(ANY_OPPONENT, game, seat)
                if seat == following:
                    self.hold(NEXT_PLAYER, game, seat)
                    self.next_kinds = 0 if hidden_next else game.supply.kinds[seat]
        if hidden_next == pool and not is_open:
            self.next_kinds = self.unseen
        return 0

    def count_unseen(self, game: Simulation) -> int:
        """Fill `copies` and `unseen`, and return how many pieces the mover cannot see."""
        pool = game.supply.bag_size
        for kind in range(36):
            self.copies[kind] = 0
        for index in range(game.supply.bottom, game.supply.bottom + game.supply.bag_size):
            self.copies[game.setup.face[36 * game.supply.row[index]]] += 1
        for seat in range(0 if game.setup.open_hands else game.supply.players):
            if seat != game.seat:
                pool += game.supply.held[seat]
                for kind in range(36):
                    self.copies[kind] += game.supply.count[36 * seat + kind]
        self.unseen = 0
        for kind in range(36):
            if game.setup.face_count[kind]:
                self.copies[kind] = self.copies[game.setup.face[36 * kind]]
                self.unseen |= only(kind) * (self.copies[kind] > 0)
        return pool

    def tabulate(self, setup: Setup, pool: int, most: int) -> None:
        """Fill `undrawn` for up to `most` draws from the unseen pieces."""
        for kind in range(36):
            share = self.copies[kind] * CERTAIN // max(1, setup.face_count[kind])
            chance = self.undrawn[kind] = CERTAIN
            for draws in range(most):
                chance = chance * max(0, CERTAIN - share // max(1, pool - draws)) >> 15
                self.undrawn[36 * draws + 36 + kind] = chance

    def draw(self, who: int, draws: int) -> None:
        """Begin a row with so many unseen pieces."""
        first = 36 * min(draws, MOST_DRAWS)
        for kind in range(36):
            self.miss[who + kind] = self.undrawn[first + kind]

    def hold(self, who: int, game: Simulation, seat: int) -> None:
        """Add an open hand to a row. Each of its pieces may be rolled once."""
        rest = game.supply.kinds[seat]
        while rest:
            kind = lowest(rest)
            rest &= rest - 1
            self.miss[who + kind] = 0
            for _ in range(game.supply.count[36 * seat + kind]):
                self.roll(who, game.setup, kind)

    def roll(self, who: int, setup: Setup, kind: int) -> None:
        """Add one roll of the piece that shows `kind` to a row."""
        faces = setup.face_count[kind]
        stays = CERTAIN - CERTAIN // faces
        for number in range(faces):
            face = who + setup.face[36 * kind + number]
            self.miss[face] = self.miss[face] * stays >> 15

    def of_none(self, who: int, kinds: int) -> int:
        """Return the chance of missing all of `kinds`."""
        chance = CERTAIN
        while kinds:
            chance = chance * self.miss[who + lowest(kinds)] >> 15
            kinds &= kinds - 1
        return chance

    def of_all(self, who: int, kinds: int) -> int:
        """Return the chance of missing none of `kinds`."""
        chance = CERTAIN
        while kinds:
            chance = chance * (CERTAIN - self.miss[who + lowest(kinds)]) >> 15
            kinds &= kinds - 1
        return chance

    def of_finding(self, kinds: int) -> int:
        """Return a measure of how easily all of `kinds` will turn up: less for each copy gone."""
        chance = CERTAIN
        while kinds:
            chance = chance * min(self.copies[lowest(kinds)], 3) // 3
            kinds &= kinds - 1
        return chance
