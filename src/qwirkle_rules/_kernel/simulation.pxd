cimport cython
from libc.stdint cimport int64_t, uint64_t

from qwirkle_rules._kernel cimport queries
from qwirkle_rules._kernel.dice cimport Dice
from qwirkle_rules._kernel.finder cimport Finder
from qwirkle_rules._kernel.grid cimport Grid
from qwirkle_rules._kernel.supply cimport Supply

cdef int MAX_HAND, MAX_PLAYERS
cdef int PLACE, EXCHANGE, REROLL, PASS, DREW, ROLLED, PLAYING, WENT_OUT, BLOCKED, STALLED
cdef list _idle


@cython.final
cdef class Simulation:
    cdef Finder finder
    cdef Supply supply
    cdef Dice dice
    cdef object referee
    cdef list log
    cdef int[12] gained
    cdef int[12] aside
    cdef int hand_size, stall_turns, seat, idle, rerolls, ending
    cdef bint open_hands, greedy

    @cython.locals(scoring=tuple, stall_rounds=cython.ushort, seat=int)
    cdef void load(self, tuple setup, tuple position, object referee, Dice dice) except *

    @cython.locals(offered=int, roll_may_help=bint)
    cdef int take_turn(self, int opening_size) except -1

    @cython.locals(hand=uint64_t, finishing_size=int, play=uint64_t, found=dict)
    cdef bint try_to_place(self, int opening_size) except -1

    @cython.locals(supply=Supply)
    cdef int place(self, uint64_t play, int points) except -1

    @cython.locals(count=int, _=int, index=int)
    cdef void exchange(self) except *

    @cython.locals(count=int, pieces=list, index=int, piece=int)
    cdef void roll_hand(self, int move) except *

    @cython.locals(index=int)
    cdef void set_aside(self, int move, int count) except *

    cdef int end_turn(self, int idle) except -1

    @cython.locals(grid=Grid, showing=uint64_t)
    cdef bint hands_have_room(self) noexcept

    @cython.locals(hands=list, seat=int)
    cdef int ask_referee(self) except? -1

    @cython.locals(gains=list, seat=int)
    cdef list gains(self)

    cdef inline int record(self, int signal, uint64_t detail) except -1


@cython.locals(simulation=Simulation)
cdef Simulation borrow(tuple setup, tuple position, object referee, Dice dice)

cdef void give_back(Simulation simulation) except *

@cython.locals(simulation=Simulation)
cpdef tuple play_out(
    tuple setup, tuple position, object referee, Dice dice,
    bint greedy, int64_t turns, int opening_size, list log,
)
