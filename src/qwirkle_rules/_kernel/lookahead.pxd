cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from qwirkle_rules._kernel cimport bits, queries
from qwirkle_rules._kernel cimport layout as layouts
from qwirkle_rules._kernel.dice cimport Dice
from qwirkle_rules._kernel.finder cimport Finder
from qwirkle_rules._kernel.supply cimport Supply

cdef int MAX_HAND, ROLLS_WHEN_STUCK


@cython.final
cdef class Lookahead:
    cdef Finder finder
    cdef Supply known, dealt, supply
    cdef Dice dice
    cdef bytes layout
    cdef tuple scoring
    cdef list unknown
    cdef int hand_size, player, bag_size, bottom, top, left, first_free
    cdef uint8_t[432] deck

    @cython.locals(
        size=int, totals=list, luck=uint64_t, index=Py_ssize_t,
        addition=bytes, points=int, aside=bytes,
    )
    cpdef list totals(self, list candidates, object deals, int turns)

    @cython.locals(index=int, other=int, seat=int, count=int, _=int)
    cdef void deal(self) except *

    @cython.locals(supply=Supply, opponents=int, seat=int, lead=int64_t, _=int)
    cdef int64_t follow(self, bytes addition, int points, bytes aside, int turns) except? -1

    @cython.locals(index=Py_ssize_t, ends_turn=bint, kind=uint8_t)
    cdef bint begin(self, bytes addition, bytes aside) except -1

    cdef int give_up(self, uint8_t kind) except -1

    @cython.locals(supply=Supply, finishing_size=int, play=uint64_t, _=int)
    cdef int take_turn(self, int seat) except -1

    @cython.locals(rest=uint64_t)
    cdef void roll_hand(self, int seat) noexcept

    cdef void refill(self, int seat) noexcept
