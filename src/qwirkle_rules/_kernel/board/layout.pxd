cdef int cell_in(bytes layout, Py_ssize_t index) except -1

@cython.locals(packed=bytearray, index=Py_ssize_t, piece=uint32_t, byte=int)
cpdef bytes pack_layout(list pieces)

cpdef int cell_number(object x, object y) except -1

cpdef bytes pack_pieces(object pieces, object left, object top)

@cython.locals(wanted=bytes, found=Py_ssize_t)
cpdef int kind_at(bytes layout, object cell) except -2

@cython.locals(left=bytearray, size=Py_ssize_t, kind=cython.uchar, found=bint, index=Py_ssize_t)
cpdef bytes without(bytes kinds, bytes taken)

@cython.locals(kind=cython.uchar)
cpdef tuple look_up(bytes kinds, tuple tiles)

@cython.locals(total=uint64_t, index=Py_ssize_t, piece=uint64_t)
cpdef object fingerprint(bytes layout, uint64_t shift)

cdef uint64_t with_letter(uint64_t word, int place, uint64_t kind) noexcept nogil
cdef uint64_t with_first_letter(uint64_t word, uint64_t kind) noexcept nogil
cdef int first_kind(uint64_t word) noexcept nogil
cdef uint64_t after_first(uint64_t word) noexcept nogil
cdef int mat_index(int cell) noexcept nogil
cdef uint64_t make_play(uint64_t cell, uint64_t axis, uint64_t word) noexcept nogil
cdef int first_cell(uint64_t play) noexcept nogil
cdef int step_of(uint64_t play) noexcept nogil
cdef uint64_t word_of(uint64_t play) noexcept nogil

@cython.locals(word=uint64_t, kinds=uint64_t)
cdef uint64_t kinds_in(uint64_t play) noexcept nogil

cpdef int size_of(uint64_t play) noexcept nogil

@cython.locals(
    first=int, axis=int, step=int, word=uint64_t, index=Py_ssize_t, distance=int, kind=int
)
cpdef uint64_t play_of(bytes addition) except? 0

@cython.locals(cell=int, word=uint64_t, pieces=list)
cpdef tuple unpack_play(uint64_t play, dict cells, object make, tuple tiles)

cpdef list unpack_plays(list plays, dict cells, object make, tuple tiles)

@cython.locals(ordered=list, index=Py_ssize_t, pieces=dict, piece=int)
cpdef dict unpack_layout(bytes layout, dict cells, object make, tuple tiles)

@cython.locals(values=list)
cpdef list make_instances(object of, str name, list contents)

@cython.locals(index=Py_ssize_t)
cpdef int set_fields(list values, str name, list contents) except -1
