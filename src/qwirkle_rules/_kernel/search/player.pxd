cdef int64_t WORTH_OF_A_WIN


@cython.final
cdef class Player:
    cdef Simulation game
    cdef Network network
    cdef Features features
    cdef Candidates candidates
    cdef int64_t best_worth
    cdef bint ends_game

    cdef int64_t worth_of(self, int move, uint64_t play, int64_t points) except? -1 nogil

    @cython.locals(best=int, top=int64_t, index=int, points=int, rank=int64_t, worth=int64_t, ends_game=bint)
    cdef int choose(self, int limit) except -1 nogil

    @cython.locals(wins=bint, is_needed=bint)
    cdef bint adds_a_pass(self, int64_t top) except -1 nogil

    @cython.locals(hand=uint64_t, finishing_size=int)
    cdef int gather(self, int limit) except -1 nogil

    cdef int make_move(self) except -1 nogil
