cimport cython
from libc.stdint cimport uint16_t, uint64_t

from qwirkle_rules._kernel cimport layout as layouts

cdef uint64_t ALL_KINDS
cdef int CELLS, MARGIN, MAX_PIECES, SIDE
cdef uint64_t[36] MATES
cdef int[2] STEP


@cython.final
cdef class Grid:
    cdef uint16_t[776161] slot_at
    cdef int slots
    cdef int[2161] cell_of
    cdef uint64_t[2161] fits
    cdef uint64_t[8644] run_kinds
    cdef uint64_t[8644] run_fits
    cdef int[8644] run_length
    cdef int size
    cdef int[432] laid
    cdef int[432] slots_before
    cdef bytes loaded

    @cython.locals(size=Py_ssize_t, shared=int, index=Py_ssize_t)
    cdef void load(self, bytes layout) except *

    @cython.locals(pieces=list, index=Py_ssize_t)
    cdef bytes layout(self)

    cdef void rewind(self, int size) noexcept

    @cython.locals(slot=int)
    cdef bint has_room_for(self, uint64_t kinds) noexcept

    @cython.locals(
        slot=int, bit=uint64_t, axis=int, before=int, back=int, ahead=int,
        kinds=uint64_t, fits=uint64_t, length=int,
    )
    cdef int lay(self, int cell, unsigned int kind) except -1

    @cython.locals(cell=int, step=int, word=uint64_t, kinds=uint64_t, one=uint64_t)
    cdef uint64_t lay_play(self, uint64_t play) except? 0

    @cython.locals(slot=int, run=int)
    cdef inline void lengthen(
        self, int cell, int side, uint64_t kinds, uint64_t fits, int length
    ) noexcept

    @cython.locals(cell=int, slot=int, side=int, run=int, distance=int, end=int, facing=int)
    cdef void lift(self) noexcept

    @cython.locals(fits=uint64_t, axis=int, before=int, clash=uint64_t)
    cdef inline void reopen(self, int slot) noexcept

    @cython.locals(slot=int)
    cdef inline int slot_for(self, int cell) noexcept

    @cython.locals(slot=int, run=int)
    cdef void drop_slots(self, int kept) noexcept
