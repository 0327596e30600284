cdef int OTHERS_CHOICES, OWN_CHOICES


@cython.final
cdef class KernelLookahead:
    cdef Evaluator view
    cdef Network network
    cdef list weights
    cdef int seat
    cdef bint judges_endings
    cdef Supply undealt, dealt
    cdef int64_t best_worth

    @cython.locals(
        game=Simulation, rng=Rng, size=int, idle=int, rerolls=int, worths=list, luck=uint64_t
    )
    cpdef list samples(self, list candidates, object deals, double deadline)

    cdef object follow(self, Simulation game, tuple candidate)

    @cython.locals(supply=Supply, seat=int, features=Features, plays=Shortlist, worth=int64_t)
    cdef tuple choose(self, Simulation game, int limit)

    @cython.locals(gains=list, seat=Py_ssize_t, total=object)
    cdef object lead(self, Simulation game)
