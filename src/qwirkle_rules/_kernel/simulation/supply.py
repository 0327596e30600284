"""The pieces off the board during a simulation: the hands and the bag."""

from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.encoding import KINDS, MAX_HAND, MAX_PIECES, MAX_PLAYERS, give_arrays
from qwirkle_rules._kernel.intrinsics import first_bytes, lowest, needs_arrays, only
from qwirkle_rules._kernel.position import Position
from qwirkle_rules._kernel.rng import Rng


class Supply:
    """Hands as counts of each kind, and the bag as a row of pieces that are shuffled and rolled.

    The player at `top_seat` draws from the top of the row and the others from its bottom. So when
    a search tries several moves on one shuffle, the size of the move does not shift others' draws.
    """

    def __init__(self) -> None:
        self.count: list[int]  # at 36 * seat + kind
        self.kinds: list[int]
        self.held: list[int]
        self.row: list[int]  # The bag is `row[bottom : bottom + bag_size]`.
        self.copies: list[int]  # for sorting the bag
        self.listed: list[int]  # the bag, on its way to `bytes`
        self.players = self.top_seat = self.bottom = self.bag_size = 0
        # In a view the row holds all that is unseen, some of which is not in the bag.
        self.unknown: list[int]
        self.not_in_bag = 0
        self.selected: list[int]  # the pieces to exchange or to roll
        self.selected_size = 0
        if needs_arrays():
            give_arrays(self, count=KINDS * MAX_PLAYERS, kinds=MAX_PLAYERS, held=MAX_PLAYERS)
            give_arrays(self, row=MAX_PIECES, copies=KINDS, listed=MAX_PIECES)
            give_arrays(self, unknown=MAX_PLAYERS, selected=MAX_HAND)

    def load(self, setup: Setup, position: Position) -> None:
        """Take a position's pieces. The bag is not yet shuffled."""
        hands, unseen, unknown = position.hands, position.unseen, position.unknown
        self.setup, self.players, self.top_seat = setup, len(hands), max(0, position.seat)
        if not self.top_seat < self.players <= MAX_PLAYERS or len(unseen) > MAX_PIECES:
            raise ValueError("The position is past the kernel's limits.")
        for index in range(36 * self.players):
            self.count[index] = 0
        self.not_in_bag = spare = len(unseen) - position.bag_size
        for seat in range(self.players):
            hand = hands[seat]
            self.kinds[seat] = self.held[seat] = 0
            self.unknown[seat] = unknown[seat] if unknown else 0
            spare -= self.unknown[seat]
            if not 0 <= self.unknown[seat] <= MAX_HAND - len(hand):
                raise ValueError("The hand is past the kernel's limits.")
            for kind in hand:
                self.give(seat, self.known(kind))
        if spare < 0 or self.not_in_bag > len(unseen):
            raise ValueError("The position is past the kernel's limits.")
        self.bottom = self.bag_size = 0
        for kind in unseen:
            self.row[self.bag_size] = self.known(kind)
            self.bag_size += 1

    def guess(self, view: "Supply", rng: Rng, cut: int) -> None:
        """Become a view's supply, shuffled, cut `cut` pieces from the bottom, and then dealt."""
        self.copy(view)
        self.shuffle(rng)
        if cut:
            self.reverse(0, cut)
            self.reverse(cut, self.bag_size)
            self.reverse(0, self.bag_size)
        for seat in range(self.players):
            for _ in range(view.unknown[seat]):
                self.draw(seat)
            self.unknown[seat] = 0
        self.bag_size, self.not_in_bag = view.left_in_bag(), 0

    def reverse(self, start: int, stop: int) -> None:
        """Turn a part of the bag around."""
        for index in range((stop - start) // 2):
            low, high = self.bottom + start + index, self.bottom + stop - 1 - index
            self.row[low], self.row[high] = self.row[high], self.row[low]

    def left_in_bag(self) -> int:
        """Return how many pieces are really in the bag."""
        return self.bag_size - self.not_in_bag

    def copy(self, other: "Supply") -> None:
        """Become like another supply of the same game."""
        self.players, self.top_seat = other.players, other.top_seat
        for index in range(36 * self.players):
            self.count[index] = other.count[index]
        for seat in range(self.players):
            self.kinds[seat] = other.kinds[seat]
            self.held[seat] = other.held[seat]
            self.unknown[seat] = other.unknown[seat]
        self.bottom, self.bag_size, self.not_in_bag = other.bottom, other.bag_size, other.not_in_bag
        for index in range(self.bottom, self.bottom + self.bag_size):
            self.row[index] = other.row[index]

    def known(self, kind: int) -> int:
        """Return `kind`, if the game has such a piece."""
        if kind > 35 or self.setup.face_count[kind] == 0:
            raise ValueError("The game has no such piece.")
        return kind

    def give(self, seat: int, kind: int) -> None:
        """Add a piece to a hand."""
        self.count[36 * seat + kind] += 1
        self.kinds[seat] |= only(kind)
        self.held[seat] += 1

    def take(self, seat: int, kind: int) -> int:
        """Remove a piece from a hand."""
        if kind > 35 or not self.count[36 * seat + kind]:
            raise ValueError("The player does not hold the piece.")
        self.count[36 * seat + kind] -= 1
        self.kinds[seat] ^= only(kind) * (self.count[36 * seat + kind] == 0)
        self.held[seat] -= 1
        return 0

    def take_all(self, seat: int, kinds: int) -> int:
        """Remove one piece of each of `kinds` from a hand."""
        while kinds:
            self.take(seat, lowest(kinds))
            kinds &= kinds - 1
        return 0

    def shuffle(self, rng: Rng) -> None:
        """Shuffle the bag, and roll each piece in it."""
        for index in range(self.bag_size):
            here = self.bottom + index
            other = self.bottom + rng.below(index + 1)
            kind = self.rolled(self.row[here], rng)
            self.row[here] = self.row[other]
            self.row[other] = kind

    def draw(self, seat: int) -> int:
        """Move a piece from a bag that is not empty to a hand, and return what it shows."""
        from_top = seat == self.top_seat
        self.bag_size -= 1
        kind = self.row[self.bottom + self.bag_size * from_top]
        self.bottom += not from_top
        self.give(seat, kind)
        return kind

    def put_back(self, seat: int, kind: int, rng: Rng) -> None:
        """Shuffle a piece into the bag, in the room that one of the seat's draws has just left."""
        to_top = seat == self.top_seat
        self.bottom -= not to_top
        end = self.bottom + self.bag_size * to_top
        self.bag_size += 1
        other = self.bottom + rng.below(self.bag_size)
        self.row[end] = self.row[other]
        self.row[other] = self.rolled(kind, rng)

    def rolled(self, kind: int, rng: Rng) -> int:
        """Return a random face of the piece that shows `kind`."""
        if self.setup.face_count[kind] == 1:
            return kind
        return self.setup.face[36 * kind + rng.below(self.setup.face_count[kind])]

    def faces_held(self, seat: int) -> int:
        """Return every kind that some roll of a hand shows."""
        faces = 0
        rest = self.kinds[seat]
        while rest:
            faces |= self.setup.face_set[lowest(rest)]
            rest &= rest - 1
        return faces

    def faces_in_bag(self) -> int:
        """Return every kind that a draw can show."""
        faces = 0
        for index in range(self.bottom, self.bottom + self.bag_size):
            faces |= self.setup.face_set[self.row[index]]
        return faces

    def select(self, kinds: bytes) -> None:
        """Select the pieces that show `kinds`."""
        if len(kinds) > MAX_HAND:
            raise ValueError("The hand is past the kernel's limits.")
        self.selected_size = len(kinds)
        for index in range(len(kinds)):
            self.selected[index] = kinds[index]

    def select_all_but(self, seat: int, kept: int, most: int) -> None:
        """Select a hand's pieces, in order and at `most` so many, but for one each of `kept`."""
        self.selected_size = 0
        rest = self.kinds[seat]
        while rest:
            kind = lowest(rest)
            rest &= rest - 1
            copies = self.count[36 * seat + kind] - (kept & only(kind) != 0)
            for _ in range(min(copies, most - self.selected_size)):
                self.selected[self.selected_size] = kind
                self.selected_size += 1

    def selection(self) -> bytes:
        """Return the selected kinds."""
        return first_bytes(self.selected, self.selected_size)

    def hands(self) -> list[bytes]:
        """Return each hand's kinds, sorted."""
        hands = []
        for seat in range(self.players):
            self.select_all_but(seat, 0, MAX_HAND)
            hands.append(self.selection())
        return hands

    def in_bag(self) -> bytes:
        """Return the bag's pieces, each as its first face, sorted."""
        for kind in range(KINDS):
            self.copies[kind] = 0
        for index in range(self.bottom, self.bottom + self.bag_size):
            self.copies[self.setup.face[36 * self.row[index]]] += 1
        size = 0
        for kind in range(KINDS):
            for _ in range(self.copies[kind]):
                self.listed[size] = kind
                size += 1
        return first_bytes(self.listed, size)
