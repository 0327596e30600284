cimport cython
from libc.stdint cimport uint64_t

from qwirkle_rules._kernel cimport bits, simulation
from qwirkle_rules._kernel.dice cimport Dice
from qwirkle_rules._kernel.simulation cimport Simulation
from qwirkle_rules._kernel.supply cimport Supply
from qwirkle_rules._kernel.tables cimport Setup

cdef int EXCHANGE, PLACE, PLAYING, REROLL


@cython.final
cdef class Lookahead:
    cdef Setup setup
    cdef object position, referee
    cdef list unknown, weights
    cdef int bag_size, seat, idle, rerolls
    cdef bint judges_endings
    cdef Supply dealt
    cdef Dice dice

    @cython.locals(game=Simulation, size=int, totals=list, luck=uint64_t, index=Py_ssize_t)
    cpdef list totals(self, list candidates, object deals, int turns)

    @cython.locals(dealt=Supply, seat=int, _=int)
    cdef void deal(self) except *

    @cython.locals(_=int)
    cdef int follow(
        self, Simulation game, int move, uint64_t play, int points, bytes kinds, int turns
    ) except -1

    @cython.locals(gains=list, seat=Py_ssize_t, total=object)
    cdef object worth(self, Simulation game)
