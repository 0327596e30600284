cdef list idle_generators

@cython.locals(generator=MoveGenerator)
cdef MoveGenerator borrow_generator(Setup setup, bytes layout)

cdef void release_generator(MoveGenerator generator) except *

@cython.locals(found=uint64_t, kind=cython.uchar)
cpdef uint64_t set_of(bytes kinds) except? 0

cpdef int largest_group(bytes kinds) except -1

@cython.locals(largest=int, group=int)
cdef int largest_group_in(uint64_t held) noexcept nogil

@cython.locals(generator=MoveGenerator, room=bint)
cpdef bint has_room_for(Setup setup, bytes layout, bytes kinds) except -1

@cython.locals(generator=MoveGenerator, found=dict)
cpdef dict all_plays(Setup setup, bytes layout, bytes hand, bint last, int opening_size)

@cython.locals(generator=MoveGenerator, play=uint64_t, points=int)
cpdef tuple best_play(Setup setup, bytes layout, bytes hand, bint last, int opening_size)

@cython.locals(generator=MoveGenerator, points=int)
cpdef int points_for(Setup setup, bytes layout, bytes addition) except -1
