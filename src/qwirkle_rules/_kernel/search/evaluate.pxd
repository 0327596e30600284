@cython.locals(move=int, play=uint64_t, points=int64_t, kinds=bytes)
cdef int64_t worth_of(tuple candidate, Features features, Network network) except? -1


@cython.final
cdef class Evaluator:
    cdef Setup setup
    cdef object position, referee
    cdef list unknown
    cdef int bag_size
    cdef Features features
    cdef Rng rng

    @cython.locals(plays=Shortlist, play=uint64_t, scored=int, fewest=int)
    cpdef list likeliest(self, dict points, int offered, int limit)

    @cython.locals(
        game=Simulation, cells=cython.float[::1], end=Py_ssize_t, unit=cython.float, move=int,
        play=uint64_t, kinds=bytes, column=int,
    )
    cpdef object rows(self, list candidates)

    @cython.locals(game=Simulation, worths=list)
    cpdef list worths(self, list candidates, Network network)

    @cython.locals(game=Simulation)
    cdef Simulation borrow(self)
