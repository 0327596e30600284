cimport cython
from libc.stdint cimport uint64_t

from qwirkle_rules._kernel cimport bits
from qwirkle_rules._kernel cimport layout as layouts
from qwirkle_rules._kernel.finder cimport Finder
from qwirkle_rules._kernel.tables cimport Setup

cdef uint64_t[12] GROUPS
cdef list _idle

@cython.locals(finder=Finder)
cdef Finder borrow(Setup setup, bytes layout)

cdef void give_back(Finder finder) except *

@cython.locals(found=uint64_t, kind=cython.uchar)
cpdef uint64_t set_of(bytes kinds) except? 0

@cython.locals(held=uint64_t, largest=int, group=int)
cpdef int largest_group(bytes kinds) except -1

@cython.locals(finder=Finder, room=bint)
cpdef bint has_room_for(Setup setup, bytes layout, bytes kinds) except -1

@cython.locals(finder=Finder, found=dict)
cpdef dict all_plays(Setup setup, bytes layout, bytes hand, bint last, int opening_size)

@cython.locals(finder=Finder, play=uint64_t, points=int)
cpdef tuple best_play(Setup setup, bytes layout, bytes hand, bint last, int opening_size)

@cython.locals(finder=Finder, points=int)
cpdef int points_for(Setup setup, bytes layout, bytes addition) except -1
