cdef int MOST_DRAWS


@cython.final
cdef class Odds:
    cdef int[36] copies
    cdef int[684] undrawn
    cdef int[108] miss
    cdef uint64_t unseen, elsewhere, next_kinds
    cdef int opponents, next_held

    @cython.locals(
        is_open=bint, pool=int, following=int, hidden=int, hidden_next=int,
        seat=int, draws=int, most=int,
    )
    cdef int look(self, Simulation game) noexcept nogil

    @cython.locals(pool=int, kind=int, index=int, seat=int)
    cdef int count_unseen(self, Simulation game) noexcept nogil

    @cython.locals(kind=int, share=int, chance=int, draws=int)
    cdef void tabulate(self, Setup setup, int pool, int most) noexcept nogil

    @cython.locals(first=int, kind=int)
    cdef void draw(self, int who, int draws) noexcept nogil

    @cython.locals(rest=uint64_t, kind=int, _=int)
    cdef void hold(self, int who, Simulation game, int seat) noexcept nogil

    @cython.locals(faces=int, stays=int, number=int, face=int)
    cdef void roll(self, int who, Setup setup, int kind) noexcept nogil

    @cython.locals(chance=int)
    cdef int of_none(self, int who, uint64_t kinds) noexcept nogil

    @cython.locals(chance=int)
    cdef int of_all(self, int who, uint64_t kinds) noexcept nogil

    @cython.locals(chance=int)
    cdef int of_finding(self, uint64_t kinds) noexcept nogil
