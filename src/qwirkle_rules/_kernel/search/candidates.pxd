cdef int TOO_GOOD_TO_EXCHANGE, MOST_OTHERS


@cython.final
cdef class Candidates:
    cdef Simulation game
    cdef Supply supply
    cdef Shortlist plays
    cdef int size, play_count, other_count, room, move, points
    cdef uint64_t play
    cdef int[96] moves
    cdef uint64_t[96] kept
    cdef uint64_t[96] given

    @cython.locals(index=int)
    cdef void gather(self, int offered, int limit) noexcept nogil

    cdef bint add_pass(self, int offered) noexcept nogil

    @cython.locals(held=uint64_t, size=int, group=int)
    cdef void keep_groups(self, int move) noexcept nogil

    @cython.locals(given=uint64_t, index=int)
    cdef void add(self, int move, uint64_t kept) noexcept nogil

    cdef void select(self, int index) noexcept nogil

    @cython.locals(most=int)
    cdef void select_pieces(self, int move, uint64_t kept) noexcept nogil
