@cython.final
cdef class SampledGames:
    cdef Setup setup
    cdef object view
    cdef list scores, sides
    cdef Network network
    cdef int64_t[12] weights
    cdef int seat, more_turns, own_choices, others_choices

    @cython.locals(
        rng=Rng, game=Simulation, player=Player, undealt=Supply, dealt=Supply, size=int, idle=int,
        rerolls=int, results=list, luck=uint64_t, move=int, play=uint64_t, points=int, kinds=bytes,
        lead=int64_t,
    )
    cpdef list samples(self, list candidates, object deals, double deadline)

    @cython.locals(lead=int64_t, own_turns=int, seat=int)
    cdef int64_t follow(self, Simulation game, Player player) except? -1
