"""The pieces off the board during a simulation: the hands and the bag."""

from qwirkle_rules._kernel import bits
from qwirkle_rules._kernel.dice import Dice
from qwirkle_rules._kernel.encoding import (
    KINDS,
    MAX_HAND,
    MAX_PIECES,
    MAX_PLAYERS,
    array_of,
)


class Supply:
    """Hands as counts of each kind, and a bag in no order. A piece in the bag is its first face."""

    def __init__(self) -> None:
        self.faces: tuple[bytes, ...] = ()
        self.face_count = array_of(KINDS, 0)
        self.face = array_of(KINDS * KINDS, 0)  # at 36 * kind + number
        self.face_set = array_of(KINDS, 0)
        self.players = 0
        self.count = array_of(KINDS * MAX_PLAYERS, 0)  # at 36 * seat + kind
        self.kinds = array_of(MAX_PLAYERS, 0)
        self.held = array_of(MAX_PLAYERS, 0)
        self.bag = array_of(MAX_PIECES, 0)
        self.bag_size = 0

    def load(self, faces: tuple[bytes, ...], hands: list[bytes], bag: bytes) -> None:
        """Take a position. `faces[kind]` is all that a piece showing `kind` can show."""
        if not 0 < len(hands) <= MAX_PLAYERS or len(bag) > MAX_PIECES:
            raise ValueError("The position is past the kernel's limits.")
        if faces is not self.faces:
            self.load_faces(faces)
        self.players = len(hands)
        for index in range(36 * self.players):
            self.count[index] = 0
        for seat in range(self.players):
            self.kinds[seat] = self.held[seat] = 0
            hand = hands[seat]
            if len(hand) > MAX_HAND:
                raise ValueError("The hand is past the kernel's limits.")
            for kind in hand:
                self.give(seat, self.known(kind))
        self.bag_size = 0
        for kind in bag:
            self.put_in_bag(self.known(kind))

    def load_faces(self, faces: tuple[bytes, ...]) -> None:
        """Copy the pieces' faces into arrays."""
        self.faces = ()
        one = 1
        for kind in range(KINDS):
            shown = faces[kind]
            if len(shown) > KINDS or max(shown, default=0) >= KINDS:
                raise ValueError("There are only 36 kinds.")
            self.face_count[kind] = len(shown)
            self.face_set[kind] = 0
            for number in range(len(shown)):
                self.face[36 * kind + number] = shown[number]
                self.face_set[kind] |= one << shown[number]
        self.faces = faces

    def known(self, kind: int) -> int:
        """Return `kind`, if the game has such a piece."""
        if kind > 35 or self.face_count[kind] == 0:
            raise ValueError("The game has no such piece.")
        return kind

    def give(self, seat: int, kind: int) -> None:
        """Add a piece to a hand."""
        one = 1
        self.count[36 * seat + kind] += 1
        self.kinds[seat] |= one << kind
        self.held[seat] += 1

    def take(self, seat: int, kind: int) -> None:
        """Remove a piece that a hand holds."""
        self.count[36 * seat + kind] -= 1
        gone = 1 if self.count[36 * seat + kind] == 0 else 0
        self.kinds[seat] ^= gone << kind
        self.held[seat] -= 1

    def take_all(self, seat: int, kinds: int) -> None:
        """Remove one piece of each of `kinds`, which a hand holds."""
        while kinds:
            self.take(seat, bits.lowest(kinds))
            kinds &= kinds - 1

    def copy_hands(self, other: "Supply") -> None:
        """Hold what the same number of players hold in another supply."""
        for index in range(36 * self.players):
            self.count[index] = other.count[index]
        for seat in range(self.players):
            self.kinds[seat] = other.kinds[seat]
            self.held[seat] = other.held[seat]

    def take_lowest(self, seat: int) -> int:
        """Remove and return the lowest piece of a hand that is not empty."""
        kind = bits.lowest(self.kinds[seat])
        self.take(seat, kind)
        return kind

    def put_in_bag(self, kind: int) -> None:
        """Add a piece to a bag that has room for it."""
        self.bag[self.bag_size] = self.face[36 * kind]
        self.bag_size += 1

    def draw(self, seat: int, dice: Dice) -> int:
        """Move a piece from a bag that is not empty to a hand, and return what it shows."""
        index = dice.below(self.bag_size)
        piece = self.bag[index]
        self.bag_size -= 1
        self.bag[index] = self.bag[self.bag_size]
        return self.roll(seat, piece, dice)

    def roll(self, seat: int, kind: int, dice: Dice) -> int:
        """Roll a piece into a hand, and return what it shows."""
        kind = self.rolled(kind, dice)
        self.give(seat, kind)
        return kind

    def rolled(self, kind: int, dice: Dice) -> int:
        """Return a random face of the piece that shows `kind`."""
        if self.face_count[kind] == 1:
            return kind
        return self.face[36 * kind + dice.below(self.face_count[kind])]

    def faces_held(self, seat: int) -> int:
        """Return every kind that some roll of a hand shows."""
        faces = 0
        rest = self.kinds[seat]
        while rest:
            faces |= self.face_set[bits.lowest(rest)]
            rest &= rest - 1
        return faces

    def faces_in_hands(self) -> int:
        """Return every kind that some roll of some hand shows."""
        faces = 0
        for seat in range(self.players):
            faces |= self.faces_held(seat)
        return faces

    def faces_in_bag(self) -> int:
        """Return every kind that a draw can show."""
        faces = 0
        for index in range(self.bag_size):
            faces |= self.face_set[self.bag[index]]
        return faces

    def hand(self, seat: int) -> bytes:
        """Return a hand's kinds, sorted."""
        kinds = bytearray()
        for kind in range(KINDS):
            for _ in range(self.count[36 * seat + kind]):
                kinds.append(kind)
        return bytes(kinds)

    def in_bag(self) -> bytes:
        """Return the bag's pieces, sorted."""
        pieces = []
        for index in range(self.bag_size):
            pieces.append(self.bag[index])
        pieces.sort()
        return bytes(pieces)
