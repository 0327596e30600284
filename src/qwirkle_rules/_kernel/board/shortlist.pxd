cdef int LONGEST


@cython.final
cdef class Shortlist:
    cdef uint64_t[64] plays
    cdef int[64] points
    cdef uint64_t[64] kinds
    cdef int size, room, most_alike

    cdef void clear(self, int room) noexcept nogil

    @cython.locals(kinds=uint64_t, place=int, alike=int, index=int)
    cdef int offer(self, uint64_t play, int points) noexcept nogil

    @cython.locals(index=int)
    cdef int make_room(self, int place, uint64_t kinds, int alike) noexcept nogil
