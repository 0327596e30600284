@cython.final
cdef class MoveGenerator:
    cdef Setup setup
    cdef Grid grid
    cdef Bounds bounds
    cdef uint64_t hand
    cdef int finishing_size
    cdef dict found
    cdef Shortlist shortlist
    cdef bint fills_shortlist
    cdef uint64_t best
    cdef int best_points
    cdef int first, axis, step
    cdef bint open_behind

    cdef void load(self, Setup setup, bytes layout) except *

    @cython.locals(found=dict)
    cdef dict find_all(self, uint64_t hand, int finishing_size, int opening_size)

    cdef Shortlist find_shortlist(self, uint64_t hand, int finishing_size, int room)

    @cython.locals(bounds=Bounds)
    cdef uint64_t find_best(self, uint64_t hand, int finishing_size, int opening_size) except? 0

    @cython.locals(cell=int, word=uint64_t, hand=uint64_t, anchor=int, found=dict)
    cdef int points_for(self, uint64_t play) except -1

    cdef inline void begin(self, uint64_t hand, int finishing_size, dict found) noexcept

    @cython.locals(index=int)
    cdef int start_everywhere(self, int opening_size) except -1

    @cython.locals(points=int, rest=uint64_t, kind=int, longer=uint64_t)
    cdef int open(self, uint64_t usable, uint64_t word, int size, int opening_size) except -1

    @cython.locals(
        start=int, axis=int, before=int, first=int, total=int, on_mat=bint, place=int, cell=int
    )
    cdef int open_on_mat(self, uint64_t word, int size, int points) except -1

    @cython.locals(before=int, usable=uint64_t)
    cdef inline int start_at(self, int slot) except -1

    @cython.locals(cell=int, points=int, rest=uint64_t)
    cdef inline int place_alone(self, int slot) except -1

    @cython.locals(
        behind=int, ahead=int, crossing=int, in_line=uint64_t, rest=uint64_t, kind=int,
        fits=uint64_t,
    )
    cdef inline int start_line(self, int before) except -1

    @cython.locals(
        cell=int, slot=int, after=int, joined=int, points=int,
        rest=uint64_t, kind=int, longer=uint64_t, left=uint64_t,
    )
    cdef int grow(
        self, int ahead, uint64_t fits, int length, int crossing, uint64_t word, int size
    ) except -1

    @cython.locals(points=int, behind=int, rest=uint64_t, kind=int, longer=uint64_t, left=uint64_t)
    cdef int grow_back(
        self, int cell, uint64_t usable, int length, int crossing, uint64_t word, int size
    ) except -1

    cdef inline int beside(self, int run) noexcept

    cdef inline int premium_at(self, int cell) noexcept

    cdef inline int bonus_for(self, int size) noexcept

    @cython.locals(play=uint64_t)
    cdef inline int keep(self, int cell, int axis, uint64_t word, int points) except -1
