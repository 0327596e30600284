@cython.final
cdef class Grid:
    cdef Setup setup
    cdef uint16_t[1018081] slot_at
    cdef uint16_t[65536] premium
    cdef int slots
    cdef int[2162] cell_of
    cdef uint8_t[2162] letter
    cdef uint64_t[2162] fits
    cdef uint64_t[8648] run_kinds
    cdef uint64_t[8648] run_fits
    cdef int[8648] run_length
    cdef int size
    cdef int[432] laid
    cdef int[432] slots_before
    cdef uint8_t[1728] packed
    cdef bytes loaded

    cdef void use(self, Setup setup) except *

    @cython.locals(width=int, height=int, slot=int, x=int, y=int)
    cdef void mark_mat(self, bint present) except *

    @cython.locals(size=Py_ssize_t, shared=int, index=Py_ssize_t)
    cdef void load(self, bytes layout) except *

    @cython.locals(index=Py_ssize_t, byte=int)
    cdef bytes layout(self)

    cdef void rewind(self, int size) noexcept nogil

    @cython.locals(slot=int)
    cdef bint has_room_for(self, uint64_t kinds) noexcept nogil

    @cython.locals(
        slot=int, axis=int, before=int, back=int, ahead=int,
        kinds=uint64_t, fits=uint64_t, length=int,
    )
    cdef int lay(self, int cell, unsigned int kind) except -1 nogil

    @cython.locals(cell=int, step=int, word=uint64_t, kinds=uint64_t, kind=int)
    cdef uint64_t lay_play(self, uint64_t play) except? 0 nogil

    @cython.locals(slot=int, run=int)
    cdef inline void lengthen(
        self, int cell, int side, uint64_t kinds, uint64_t fits, int length
    ) noexcept nogil

    @cython.locals(cell=int, slot=int, side=int, run=int, distance=int, end=int, facing=int)
    cdef void lift(self) noexcept nogil

    @cython.locals(fits=uint64_t, axis=int, before=int, clash=uint64_t)
    cdef inline void reopen(self, int slot) noexcept nogil

    @cython.locals(slot=int)
    cdef inline int slot_for(self, int cell) noexcept nogil

    @cython.locals(slot=int, run=int)
    cdef void drop_slots(self, int kept) noexcept nogil
