cimport cython
from libc.stdint cimport uint64_t

from qwirkle_rules._kernel cimport layout as layouts
from qwirkle_rules._kernel.finder cimport Finder

cdef list _idle

@cython.locals(finder=Finder)
cdef Finder borrow(bytes layout)

cdef void give_back(Finder finder) except *

@cython.locals(bits=uint64_t, one=uint64_t, kind=cython.uchar)
cpdef uint64_t set_of(bytes kinds) except? 0

@cython.locals(bits=uint64_t, largest=int, group=int, member=int, of_color=int, of_shape=int)
cpdef int largest_group(bytes kinds) except -1

@cython.locals(finder=Finder, room=bint)
cpdef bint has_room_for(bytes layout, bytes kinds) except -1

@cython.locals(finder=Finder, found=dict)
cpdef dict all_plays(bytes layout, bytes hand, tuple scoring, bint last, int opening_size)

@cython.locals(finder=Finder, play=uint64_t, points=int)
cpdef tuple best_play(bytes layout, bytes hand, tuple scoring, bint last, int opening_size)

@cython.locals(finder=Finder, points=int)
cpdef int points_for(bytes layout, bytes addition, tuple scoring) except -1
