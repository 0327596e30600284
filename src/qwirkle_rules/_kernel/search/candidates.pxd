cdef int TOO_GOOD_TO_EXCHANGE

@cython.locals(moves=list, size=int)
cpdef list all_of_kind(int move, bytes hand, int bag_size)

@cython.locals(index=int, longer=bytes)
cdef int give_up(list moves, int move, bytes hand, int start, bytes given, int more) except -1

@cython.locals(others=list, room=int, index=int, moves=list)
cdef list likeliest(Shortlist plays, bytes hand, int offered, int bag_size, int limit)

@cython.locals(held=uint64_t, size=int, group=int)
cdef int keep_groups(list moves, int room, int move, bytes hand, int most) except -1

@cython.locals(given=list, kind=uint8_t)
cdef int add_candidate(list moves, int room, int move, bytes hand, uint64_t kept, int most) except -1
