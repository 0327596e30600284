"""The few plays of a hand that are worth a closer look.

They are those with the most points, but only some for each set of kinds. A good hand has hundreds
of ways to lay its largest group, and they would crowd out every play that keeps the group.
"""

from qwirkle_rules._kernel.board.layout import kinds_in
from qwirkle_rules._kernel.encoding import give_arrays

LONGEST = 64


class Shortlist:
    """Plays in order of points, and then of their numbers."""

    def __init__(self) -> None:
        self.plays: list[int]
        self.points: list[int]
        self.kinds: list[int]
        give_arrays(self, plays=LONGEST, points=LONGEST, kinds=LONGEST)
        self.clear(1)

    def clear(self, room: int) -> None:
        """Begin a list of up to `room` plays, about an eighth of which may lay the same kinds."""
        self.size = 0
        self.room = max(1, min(room, LONGEST))
        self.most_alike = (self.room + 7) // 8

    def offer(self, play: int, points: int) -> int:
        """List a play if it is good enough, and return the fewest points that now would be."""
        kinds = kinds_in(play)
        place = alike = 0
        while place < self.size and (
            self.points[place] > points
            or (self.points[place] == points and self.plays[place] < play)
        ):
            alike += self.kinds[place] == kinds
            place += 1
        if place < self.room and alike < self.most_alike:
            for index in range(self.make_room(place, kinds, alike), place, -1):
                self.plays[index] = self.plays[index - 1]
                self.points[index] = self.points[index - 1]
                self.kinds[index] = self.kinds[index - 1]
            self.plays[place], self.points[place], self.kinds[place] = play, points, kinds
        return self.points[self.size - 1] if self.size == self.room else 0

    def make_room(self, place: int, kinds: int, alike: int) -> int:
        """Return the entry to give up for a new play at `place`, which has `alike` above it."""
        for index in range(place, self.size):
            alike += self.kinds[index] == kinds
            if alike == self.most_alike:
                return index
        self.size = min(self.size + 1, self.room)
        return self.size - 1
