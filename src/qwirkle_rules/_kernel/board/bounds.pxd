cdef int UNBOUNDED

cdef uint64_t ranked(uint64_t points, uint64_t cell, uint64_t name) noexcept nogil
cdef int name_of(uint64_t rank) noexcept nogil


@cython.final
cdef class Bounds:
    cdef int[2162] anchors
    cdef uint64_t[4324] lines
    cdef uint64_t[7] in_group_of
    cdef int line_count, largest_group, best_alone, line

    @cython.locals(count=int, slot=int)
    cdef int sift(self, Grid grid, uint64_t hand) noexcept nogil

    @cython.locals(
        count=int, paired=uint64_t, top=uint64_t, candidates=int, index=int, slot=int, cell=int,
        points=int, firsts=uint64_t, axis=int, before=int, usable=uint64_t, kept=int, line=uint64_t,
    )
    cdef bint rank(self, Grid grid, uint64_t hand, int finishing_size) noexcept nogil

    @cython.locals(size=int, group=int, held=uint64_t)
    cdef inline void count_groups(self, uint64_t hand) noexcept nogil

    @cython.locals(
        slot=int, axis=int, group=int, usable=uint64_t, size=int, cell=int, step=int, others=int,
        points=int, ahead=int, second=int, after=int, goes_on=int, third=int, fourth=int,
        across=int, meets_more=int,
    )
    cdef inline uint64_t bound(self, Grid grid, uint64_t hand, int before, int finishing_size) noexcept nogil

    @cython.locals(pick=int, top=uint64_t, index=int)
    cdef bint take_line(self, int points, int cell) noexcept nogil
