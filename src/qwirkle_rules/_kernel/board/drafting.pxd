cdef int ADDED


@cython.final
cdef class Sketch:
    cdef list pieces
    cdef list slots
    cdef int added
    cdef object frame

    cpdef object cell(self, Py_ssize_t slot)

    @cython.locals(slot=Py_ssize_t)
    cpdef tuple cells(self)

    @cython.locals(pieces=list, slots=list, cell=int, beside=int)
    cpdef Sketch with_piece(self, Py_ssize_t slot, int kind)

    @cython.locals(cell=int)
    cpdef list plays_through(self, list plays, Py_ssize_t slot, int kind)

    @cython.locals(play=uint64_t)
    cpdef bint completes(self, list plays) except -1

    @cython.locals(ways=set, play=uint64_t, cell=int, word=uint64_t, kind=int, slot=int)
    cpdef list ways_on(self, list plays, int first)

    @cython.locals(left=int, top=int, cell=int, row=Py_ssize_t, piece=int, kind=int)
    cpdef draw(self, float[::1] zeros, Py_ssize_t slots_at, bint on_mat)


@cython.locals(pieces=list, index=Py_ssize_t)
cpdef Sketch sketch_of(bytes layout, int start, object frame)

@cython.locals(empty=list, step=int, index=Py_ssize_t, piece=int, cell=int)
cdef list empty_beside(list pieces)

cdef int cell_of(int piece) noexcept

@cython.locals(low=int, high=int, middle=int, found=int)
cdef int index_of(list ordered, int cell, int shift) except -2

@cython.locals(reached=int, word=uint64_t)
cdef int kind_laid(uint64_t play, int cell) noexcept

@cython.locals(kind=Py_ssize_t)
cpdef tally(float[::1] counts, Py_ssize_t at, object tiles, int each)
