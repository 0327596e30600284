# This file leads the joined module, so these serve all the others.
cimport cython
from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from qwirkle_rules._kernel.intrinsics cimport (
    first_bytes, hear_signals, lowest, needs_arrays, new_instance, only, popcount, set_field,
)

cdef int KINDS, MAX_PIECES, MAX_PLAYERS, MAX_HAND, MAX_MAT, WALL, FIRST_SLOT
cdef int MARGIN, SIDE, CELLS, CENTER, CERTAIN, MOVER, NEXT_PLAYER, ANY_OPPONENT
cdef int INFINITE, CUTS
cdef int PLACE, EXCHANGE, REROLL, PASS, DREW, ROLLED, STARTS, KEEPS_TURN
cdef int PLAYING, WENT_OUT, BLOCKED, STALLED, GOAL, STUCK, PLACED
cdef int GREEDY, RANDOM, LEARNED, MOVES_RATED
cdef int COLUMN, ROW
cdef uint64_t ALL_KINDS
cdef int[2] STEP
cdef uint64_t[12] GROUPS
cdef uint64_t[36] MATES
