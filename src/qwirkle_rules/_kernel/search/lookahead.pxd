cdef int OWN_CHOICES, OTHERS_CHOICES


@cython.final
cdef class ShortGames:
    cdef Setup setup
    cdef object view, judge
    cdef Network network
    cdef list weights
    cdef int seat
    cdef bint judges_endings

    @cython.locals(
        rng=Rng, game=Simulation, player=Player, undealt=Supply, dealt=Supply, size=int, idle=int,
        rerolls=int, worths=list, luck=uint64_t, move=int, play=uint64_t, points=int, kinds=bytes,
    )
    cpdef list samples(self, list candidates, object deals, double deadline)

    cdef object follow(self, Simulation game, Player player)

    @cython.locals(gains=list, seat=Py_ssize_t, total=object)
    cdef object lead(self, Simulation game)
