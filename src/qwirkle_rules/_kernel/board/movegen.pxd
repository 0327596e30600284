cdef int KEEP_BEST, KEEP_SHORTLIST, KEEP_RANDOM, KEEP_WANTED, KEEP_ALL


@cython.final
cdef class MoveGenerator:
    cdef Setup setup
    cdef Grid grid
    cdef Bounds bounds
    cdef Shortlist shortlist
    cdef uint64_t hand, best, salt, best_luck
    cdef int finishing_size, mode, fewest_points, best_points, count
    cdef int first, axis, step
    cdef bint open_behind
    cdef unsigned long long[::1] listed
    cdef int room, list_start

    cdef void load(self, Setup setup, bytes layout) except *

    @cython.locals(found=dict, index=int)
    cdef dict find_all(self, uint64_t hand, int finishing_size, int opening_size)

    cdef int list_all(
        self, uint64_t hand, int finishing_size, int opening_size, int start
    ) except -1 nogil

    cdef int find_shortlist(
        self, uint64_t hand, int finishing_size, int opening_size, int room
    ) except -1 nogil

    cdef int find_best(self, uint64_t hand, int finishing_size, int opening_size) except -1 nogil

    cdef int find_random(
        self, uint64_t hand, int finishing_size, int opening_size, uint64_t salt
    ) except -1 nogil

    @cython.locals(cell=int, word=uint64_t, hand=uint64_t, anchor=int)
    cdef int points_for(self, uint64_t play) except -1 nogil

    cdef inline void begin(self, int mode, uint64_t hand, int finishing_size) noexcept nogil

    @cython.locals(index=int)
    cdef int start_everywhere(self, int opening_size) except -1 nogil

    @cython.locals(points=int, rest=uint64_t, kind=int, longer=uint64_t)
    cdef int open(self, uint64_t usable, uint64_t word, int size, int opening_size) except -1 nogil

    @cython.locals(
        start=int, axis=int, before=int, first=int, total=int, on_mat=bint, place=int, cell=int
    )
    cdef int open_on_mat(self, uint64_t word, int size, int points) except -1 nogil

    @cython.locals(axis=int, before=int, usable=uint64_t)
    cdef inline int start_at(self, int slot) except -1 nogil

    @cython.locals(cell=int, points=int, rest=uint64_t)
    cdef inline int place_alone(self, int slot) except -1 nogil

    @cython.locals(
        behind=int, ahead=int, crossing=int, in_line=uint64_t, rest=uint64_t, kind=int,
        fits=uint64_t,
    )
    cdef inline int start_line(self, int before) except -1 nogil

    @cython.locals(
        cell=int, slot=int, after=int, joined=int, points=int,
        rest=uint64_t, kind=int, longer=uint64_t, left=uint64_t,
    )
    cdef int grow(
        self, int ahead, uint64_t fits, int length, int crossing, uint64_t word, int size
    ) except -1 nogil

    @cython.locals(points=int, behind=int, rest=uint64_t, kind=int, longer=uint64_t, left=uint64_t)
    cdef int grow_back(
        self, int cell, uint64_t usable, int length, int crossing, uint64_t word, int size
    ) except -1 nogil

    cdef inline int beside(self, int run) noexcept nogil

    cdef inline int premium_at(self, int cell) noexcept nogil

    cdef inline int bonus_for(self, int size) noexcept nogil

    @cython.locals(play=uint64_t, luck=uint64_t, index=int)
    cdef inline int keep(self, int cell, int axis, uint64_t word, int points) except -1 nogil

    @cython.locals(index=int)
    cdef int lengthen_list(self) except -1 with gil
