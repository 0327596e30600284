"""A game's rules as the kernel's tables. A setup is never changed, so threads share it."""

from qwirkle_rules._kernel.encoding import KINDS, MAX_HAND, MAX_MAT, MAX_PLAYERS, give_arrays
from qwirkle_rules._kernel.intrinsics import only


class Setup:
    """The pieces, the scoring and the mat. `faces[kind]` is all that a piece showing it can show.

    A game without a mat has a `mat_width` of 0. `premiums` maps a mat's cells to their points.
    """

    def __init__(
        self,
        *,
        faces: tuple[bytes, ...],
        line_length: int,
        qwirkle_bonus: int,
        finishing_bonus: int,
        hand_sizes: tuple[int, ...],
        stall_rounds: int,
        open_hands: bool,
        mat_width: int = 0,
        mat_height: int = 0,
        start: tuple[int, int] = (0, 0),
        premiums: dict[tuple[int, int], int] | None = None,
    ) -> None:
        self.premiums = premiums or {}
        measures = [mat_width, mat_height, *start]
        for cell in self.premiums:
            measures += cell
        hands_fit = len(hand_sizes) <= MAX_PLAYERS and max(hand_sizes) <= MAX_HAND
        if min(measures) < 0 or max(measures) > MAX_MAT or not hands_fit:
            raise ValueError("The rules are past the kernel's limits.")
        self.finishing_bonus = finishing_bonus
        self.line_length = line_length
        self.stall_rounds = stall_rounds
        self.open_hands = open_hands
        self.mat_width, self.mat_height = mat_width, mat_height
        self.start_x, self.start_y = start
        self.top_premium = max(self.premiums.values(), default=0)

        self.points: list[int]  # for a line, by the pieces in it before the newest
        self.face_count: list[int]
        self.face: list[int]  # at 36 * kind + number
        self.face_set: list[int]
        self.hand_size: list[int]  # by seat
        give_arrays(self, hand_size=MAX_PLAYERS)
        for seat in range(len(hand_sizes)):
            self.hand_size[seat] = hand_sizes[seat]
        give_arrays(self, points=16, face_count=KINDS, face=KINDS * KINDS, face_set=KINDS)
        # No line is longer than a Qwirkle, but the bounds on a line's points may suppose one.
        for others in range(1, 16):
            is_qwirkle = others + 1 >= line_length
            self.points[others] = line_length + qwirkle_bonus if is_qwirkle else others + 1
        self.kinds = 0
        self.rolls = False
        for kind in range(KINDS):
            self.add_faces(kind, faces[kind])

    def add_faces(self, kind: int, shown: bytes) -> int:
        """Record what the piece that shows `kind` can show."""
        if len(shown) > KINDS or max(shown, default=0) >= KINDS:
            raise ValueError("There are only 36 kinds.")
        self.face_count[kind] = len(shown)
        for number in range(len(shown)):
            self.face[36 * kind + number] = shown[number]
            self.face_set[kind] |= only(shown[number])
        self.kinds |= self.face_set[kind]
        self.rolls |= len(shown) > 1
        return 0
