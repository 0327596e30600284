cimport cython
from libc.stdint cimport int64_t, uint64_t

from qwirkle_rules._kernel cimport bits, simulation
from qwirkle_rules._kernel.dice cimport Dice
from qwirkle_rules._kernel.grid cimport Grid
from qwirkle_rules._kernel.simulation cimport Simulation

cdef int UNBOUNDED, PASSES_THAT_MATTER, MOST_POSITIONS, PLAYING
cdef uint64_t PASS


@cython.final
cdef class Endgame:
    cdef Simulation game
    cdef Dice dice
    cdef dict table
    cdef int width
    cdef int64_t work_left
    cdef double deadline
    cdef uint64_t best
    cdef bint may_pass, exact

    @cython.locals(
        game=Simulation, least=int, most=int, found=dict, plays=list,
        play=uint64_t, best=uint64_t, best_value=int, value=int,
    )
    cdef int value(self, uint64_t laid, int alpha, int beta) except? -1

    @cython.locals(plays=list)
    cdef list worth_trying(self, dict found, object favorite)

    @cython.locals(game=Simulation, grid=Grid, size=int, seat=int, idle=int, index=int)
    cdef int value_of(self, uint64_t play, int points, uint64_t laid, int alpha, int beta) except? -1
