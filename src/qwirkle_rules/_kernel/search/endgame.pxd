cdef int INFINITE, PASSES_THAT_MATTER, MOST_POSITIONS
cdef uint64_t NO_PLAY


@cython.final
cdef class Endgame:
    cdef Simulation game
    cdef Rng rng
    cdef dict table
    cdef int width
    cdef int64_t work_left
    cdef double deadline
    cdef uint64_t best
    cdef bint may_pass, exact

    @cython.locals(
        game=Simulation, least=int, most=int, found=dict, plays=list,
        play=uint64_t, best=uint64_t, best_value=int, value=int,
    )
    cdef int value(self, uint64_t laid, int alpha, int beta) except? -1

    @cython.locals(plays=list)
    cdef list worth_trying(self, dict found, object favorite)

    @cython.locals(game=Simulation, grid=Grid, size=int, seat=int, idle=int, index=int)
    cdef int value_of(self, uint64_t play, int points, uint64_t laid, int alpha, int beta) except? -1
