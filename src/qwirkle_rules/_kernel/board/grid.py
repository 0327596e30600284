"""A board that knows, for every empty cell beside a piece, which kinds fit there.

Such a cell is an *anchor*. It has a slot, which describes the run of pieces that starts on each
of its four sides: the kinds in the run, the kinds that could join it, and its length. Laying a
piece merges two runs on each axis and hands the result to the anchors at the two ends, so nothing
ever walks along a line.

The runs of a slot are at `4 * slot + 2 * axis`, the one before the cell, and one further on, the
one after it. A filled cell keeps its slot, with nothing that fits, and the runs that `lift` needs
to take the piece back. Two slots are shared: 0 stands for every cell that has no neighbour, and
`WALL`, where nothing fits, for the cells around a mat. So a mat's edge costs the generator nothing.
"""

from qwirkle_rules._kernel.board.layout import (
    after_first,
    cell_in,
    first_cell,
    first_kind,
    mat_index,
    step_of,
    word_of,
)
from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.encoding import (
    ALL_KINDS,
    CELLS,
    CENTER,
    FIRST_SLOT,
    MARGIN,
    MAT_CELLS,
    MATES,
    MAX_PIECES,
    MAX_SLOTS,
    SIDE,
    STEP,
    WALL,
    give_arrays,
)
from qwirkle_rules._kernel.intrinsics import first_bytes, only


class Grid:
    """A mutable board. `lay` refuses what would break a line or leave the arrays."""

    def __init__(self, setup: Setup) -> None:
        self.slot_at: list[int]
        self.premium: list[int]  # at `mat_index(cell)`
        give_arrays(self, slot_at=CELLS, premium=MAT_CELLS)
        self.cell_of: list[int]
        self.letter: list[int]  # `kind + 1` in a filled cell, else 0
        self.fits: list[int]
        give_arrays(self, cell_of=MAX_SLOTS, letter=MAX_SLOTS, fits=MAX_SLOTS)
        self.run_kinds: list[int]
        self.run_fits: list[int]
        self.run_length: list[int]
        give_arrays(self, run_kinds=4 * MAX_SLOTS, run_fits=4 * MAX_SLOTS, run_length=4 * MAX_SLOTS)
        self.laid: list[int]  # cell << 8 | kind
        self.slots_before: list[int]
        self.packed: list[int]  # `laid`, on its way to `bytes`
        give_arrays(self, laid=MAX_PIECES, slots_before=MAX_PIECES, packed=4 * MAX_PIECES)
        self.size = 0
        self.loaded = b""
        self.slots = MAX_SLOTS
        self.drop_slots(0)
        self.slots = FIRST_SLOT
        self.fits[WALL] = 0
        self.setup = setup
        self.mark_mat(True)

    def use(self, setup: Setup) -> None:
        """Follow other rules. If either have a mat, that clears the grid."""
        if setup.mat_width or self.setup.mat_width:
            self.loaded = b""
            self.rewind(0)
        self.mark_mat(False)
        self.setup = setup
        self.mark_mat(True)

    def mark_mat(self, present: bool) -> None:
        """Put up the walls and the premiums of the setup's mat, if it has one, or remove them."""
        width, height = self.setup.mat_width, self.setup.mat_height
        slot = WALL if present else 0
        for x in range(width):
            self.slot_at[CENTER + x * SIDE - 1] = self.slot_at[CENTER + x * SIDE + height] = slot
        for y in range(height):
            self.slot_at[CENTER - SIDE + y] = self.slot_at[CENTER + width * SIDE + y] = slot
        for (x, y), points in self.setup.premiums.items():
            self.premium[mat_index(CENTER + x * SIDE + y)] = points if present else 0

    def load(self, layout: bytes) -> None:
        """Become `layout`, keeping the pieces that it shares with what is here already."""
        size = len(layout) // 4
        if layout.startswith(self.loaded):
            shared = len(self.loaded) // 4
        else:
            shared = 0
            while shared < min(size, self.size) and self.laid[shared] == (
                cell_in(layout, shared) << 8 | layout[4 * shared + 3]
            ):
                shared += 1
        self.loaded = b""
        self.rewind(shared)
        for index in range(self.size, size):
            self.lay(cell_in(layout, index), layout[4 * index + 3])
        self.loaded = layout

    def layout(self) -> bytes:
        """Return the pieces that are on the grid now."""
        for index in range(self.size):
            for byte in range(4):
                self.packed[4 * index + byte] = self.laid[index] >> 24 - 8 * byte & 255
        return first_bytes(self.packed, 4 * self.size)

    def rewind(self, size: int) -> None:
        """Take back all but the first `size` pieces, which must include those of `loaded`."""
        if size == 0:
            self.size = 0
            self.drop_slots(FIRST_SLOT)
        while self.size > size:
            self.lift()

    def has_room_for(self, kinds: int) -> bool:
        """Say whether any of `kinds` fits beside a piece."""
        for slot in range(self.slots - 1, WALL, -1):  # New anchors are the likeliest to be open.
            if self.fits[slot] & kinds:
                return True
        return False

    def lay(self, cell: int, kind: int) -> int:
        """Put one piece down, and return how many the grid then holds."""
        if self.size == MAX_PIECES or cell < MARGIN * SIDE or cell >= CELLS - MARGIN * SIDE:
            raise ValueError("The piece lies outside the kernel's grid.")
        if kind > 35 or not self.fits[self.slot_at[cell]] >> kind & 1:
            raise ValueError("The piece does not fit its cell.")
        self.laid[self.size] = cell << 8 | kind
        self.slots_before[self.size] = self.slots
        self.size += 1
        slot = self.slot_for(cell)
        self.fits[slot] = 0
        self.letter[slot] = kind + 1
        for axis in range(2):
            before = 4 * slot + 2 * axis
            back = self.run_length[before] + 1
            ahead = self.run_length[before + 1] + 1
            kinds = self.run_kinds[before] | only(kind) | self.run_kinds[before + 1]
            fits = self.run_fits[before] & MATES[kind] & self.run_fits[before + 1]
            length = back + ahead - 1
            self.lengthen(cell - back * STEP[axis], 2 * axis + 1, kinds, fits, length)
            self.lengthen(cell + ahead * STEP[axis], 2 * axis, kinds, fits, length)
        return self.size

    def lay_play(self, play: int) -> int:
        """Put a play's pieces down, and return their kinds."""
        cell = first_cell(play)
        step = step_of(play)
        word = word_of(play)
        kinds = 0
        while word:
            kind = first_kind(word)
            if kind >= 0:
                self.lay(cell, kind)
                kinds |= only(kind)
            word = after_first(word)
            cell += step
        return kinds

    def lengthen(self, cell: int, side: int, kinds: int, fits: int, length: int) -> None:
        """Tell the anchor at `cell` that the run on one side of it has grown."""
        slot = self.slot_for(cell)
        run = 4 * slot + side
        self.run_kinds[run] = kinds
        self.run_fits[run] = fits
        self.run_length[run] = length
        # Two runs that cannot share a line kill the cell between them.
        self.fits[slot] &= 0 if kinds & ~self.run_fits[run ^ 1] else fits

    def lift(self) -> None:
        """Take back the piece that was laid last."""
        self.size -= 1
        cell = self.laid[self.size] >> 8
        slot = self.slot_at[cell]
        for side in range(4):
            run = 4 * slot + side
            distance = (self.run_length[run] + 1) * STEP[side >> 1]
            end = self.slot_at[cell + distance if side & 1 else cell - distance]
            facing = 4 * end + (side ^ 1)
            self.run_kinds[facing] = self.run_kinds[run]
            self.run_fits[facing] = self.run_fits[run]
            self.run_length[facing] = self.run_length[run]
            self.reopen(end)
        self.reopen(slot)
        self.letter[slot] = 0
        self.fits[WALL] = 0
        self.drop_slots(self.slots_before[self.size])

    def reopen(self, slot: int) -> None:
        """Work out afresh what fits an anchor."""
        fits = ALL_KINDS
        for axis in range(2):
            before = 4 * slot + 2 * axis
            clash = self.run_kinds[before] & ~self.run_fits[before + 1]
            fits &= 0 if clash else self.run_fits[before] & self.run_fits[before + 1]
        self.fits[slot] = fits

    def slot_for(self, cell: int) -> int:
        """Return the slot of a cell, giving it an open one if it has none."""
        slot = self.slot_at[cell]
        if slot == 0:
            slot = self.slots
            self.slots += 1
            self.slot_at[cell] = slot
            self.cell_of[slot] = cell
        return slot

    def drop_slots(self, kept: int) -> None:
        """Free all but the first `kept` slots, and leave them open for their next cell."""
        for slot in range(kept, self.slots):
            self.slot_at[self.cell_of[slot]] = 0
            self.fits[slot] = ALL_KINDS
            self.letter[slot] = 0
        for run in range(4 * kept, 4 * self.slots):
            self.run_kinds[run] = 0
            self.run_fits[run] = ALL_KINDS
            self.run_length[run] = 0
        self.slots = kept
