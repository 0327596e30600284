cimport cython
from libc.stdint cimport int64_t, uint64_t

from qwirkle_rules._kernel cimport bits, queries
from qwirkle_rules._kernel.dice cimport Dice
from qwirkle_rules._kernel.finder cimport Finder
from qwirkle_rules._kernel.supply cimport Supply

cdef int UNBOUNDED, PASSES_THAT_MATTER


@cython.final
cdef class Endgame:
    cdef Finder finder
    cdef Supply supply
    cdef Dice dice
    cdef bytes layout
    cdef tuple scoring
    cdef dict table
    cdef int mover, passes, width
    cdef int64_t work_left
    cdef uint64_t best
    cdef bint may_pass, exact

    @cython.locals(least=int, most=int, found=dict, best=uint64_t, best_value=int, value=int)
    cdef int value(self, int seat, int passes, uint64_t laid, int alpha, int beta) except? -1

    @cython.locals(plays=list)
    cdef list worth_trying(self, dict found, object favorite)

    @cython.locals(size=int, kinds=uint64_t, index=int)
    cdef int value_of(
        self, uint64_t play, int points, int seat, uint64_t laid, int alpha, int beta
    ) except? -1
