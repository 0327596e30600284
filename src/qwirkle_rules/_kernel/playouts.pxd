cimport cython
from libc.stdint cimport int64_t

from qwirkle_rules._kernel cimport bits, simulation
from qwirkle_rules._kernel.dice cimport Dice
from qwirkle_rules._kernel.simulation cimport Simulation
from qwirkle_rules._kernel.supply cimport Supply
from qwirkle_rules._kernel.tables cimport Setup

cdef int PLAYING

@cython.locals(supply=Supply, seat=int)
cpdef tuple deal(Setup setup, int players, bytes pieces, Dice dice)

@cython.locals(game=Simulation)
cpdef tuple play_out(
    Setup setup, object position, object referee, Dice dice,
    bint greedy, int64_t turns, int opening_size, list log, bint wants_position,
)
