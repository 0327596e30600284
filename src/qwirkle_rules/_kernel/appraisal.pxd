cimport cython
from libc.stdint cimport int64_t, uint64_t

from qwirkle_rules._kernel cimport bits, choices, simulation
from qwirkle_rules._kernel.dice cimport Dice
from qwirkle_rules._kernel.features cimport Features
from qwirkle_rules._kernel.network cimport Network
from qwirkle_rules._kernel.shortlist cimport Shortlist
from qwirkle_rules._kernel.simulation cimport Simulation
from qwirkle_rules._kernel.tables cimport Setup

cdef int COLUMNS, ONE

@cython.locals(move=int, play=uint64_t, points=int64_t, kinds=bytes)
cdef int64_t worth_of(tuple candidate, Features features, Network network) except? -1


@cython.final
cdef class Appraisal:
    cdef Setup setup
    cdef object position, referee
    cdef list unknown
    cdef int bag_size
    cdef Features features
    cdef Dice dice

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
