cimport cython
from libc.stdint cimport int64_t, uint64_t

from qwirkle_rules._kernel cimport appraisal, bits, choices, simulation
from qwirkle_rules._kernel.appraisal cimport Appraisal
from qwirkle_rules._kernel.dice cimport Dice
from qwirkle_rules._kernel.features cimport Features
from qwirkle_rules._kernel.network cimport Network
from qwirkle_rules._kernel.shortlist cimport Shortlist
from qwirkle_rules._kernel.simulation cimport Simulation
from qwirkle_rules._kernel.supply cimport Supply

cdef int CUTS, ONE, OTHERS_CHOICES, OWN_CHOICES, PLAYING


@cython.final
cdef class Lookahead:
    cdef Appraisal view
    cdef Network network
    cdef list weights
    cdef int seat
    cdef bint judges_endings
    cdef Supply undealt, dealt
    cdef int64_t best_worth

    @cython.locals(
        game=Simulation, dice=Dice, size=int, idle=int, rerolls=int, worths=list, luck=uint64_t
    )
    cpdef list samples(self, list candidates, object deals, double deadline)

    cdef object follow(self, Simulation game, tuple candidate)

    @cython.locals(supply=Supply, seat=int, features=Features, plays=Shortlist, worth=int64_t)
    cdef tuple choose(self, Simulation game, int limit)

    @cython.locals(gains=list, seat=Py_ssize_t, total=object)
    cdef object lead(self, Simulation game)
