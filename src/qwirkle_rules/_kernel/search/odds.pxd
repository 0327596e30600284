cdef int MOST_DRAWS


@cython.final
cdef class Odds:
    cdef Setup setup
    cdef int[36] copies
    cdef int[684] undrawn
    cdef int[108] miss
    cdef uint64_t unseen, elsewhere, next_kinds
    cdef int opponents, next_held

    @cython.locals(
        supply=Supply, is_open=bint, pool=int, following=int, hidden=int, hidden_next=int,
        seat=int, draws=int,
    )
    cdef int look(self, Simulation game) except -1

    @cython.locals(supply=Supply, setup=Setup, pool=int, kind=int, index=int, seat=int)
    cdef int count_unseen(self, Simulation game) noexcept

    @cython.locals(kind=int, share=int, chance=int, draws=int)
    cdef void tabulate(self, int pool, int most) noexcept

    @cython.locals(first=int, kind=int)
    cdef void draw(self, int who, int draws) noexcept

    @cython.locals(rest=uint64_t, kind=int, _=int)
    cdef void hold(self, int who, Simulation game, int seat) noexcept

    @cython.locals(faces=int, stays=int, number=int, face=int)
    cdef void roll(self, int who, int kind) noexcept

    @cython.locals(chance=int)
    cdef int of_none(self, int who, uint64_t kinds) noexcept

    @cython.locals(chance=int)
    cdef int of_all(self, int who, uint64_t kinds) noexcept

    @cython.locals(chance=int)
    cdef int of_finding(self, uint64_t kinds) noexcept
