cdef int MOST_LINES, MOST_POINTS


@cython.final
cdef class Targets:
    cdef uint64_t[25] best_for
    cdef uint64_t[31] needs
    cdef int[4324] runs
    cdef int lines, run_count, open_cells, top_points
    cdef uint64_t fitting, completing

    @cython.locals(
        points=int, open_cells=int, count=int, slot=int, fits=uint64_t, axis=int, before=int,
        length=int, completing=uint64_t,
    )
    cdef void survey(self, Grid grid, uint64_t left) noexcept nogil

    @cython.locals(index=int)
    cdef void find_lines(self, Grid grid, uint64_t left) noexcept nogil

    @cython.locals(need=uint64_t, length=int, cell=int, step=int, room=uint64_t)
    cdef inline void add_line(self, Grid grid, int before, uint64_t left) noexcept nogil

    @cython.locals(place=int, index=int)
    cdef inline void insert(self, uint64_t need) noexcept nogil
