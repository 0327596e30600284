cimport cython
from libc.stdint cimport uint64_t

from qwirkle_rules._kernel cimport layout as layouts
from qwirkle_rules._kernel cimport bits
from qwirkle_rules._kernel.grid cimport Grid

cdef int CELLS, CENTER, ROW
cdef uint64_t[36] MATES
cdef int[2] STEP


@cython.final
cdef class Finder:
    cdef Grid grid
    cdef int[16] points
    cdef int finishing_bonus
    cdef uint64_t hand
    cdef int finishing_size
    cdef dict found
    cdef uint64_t best
    cdef int best_points
    cdef int[2161] sifted
    cdef int first, axis, step
    cdef bint open_behind

    @cython.locals(others=int)
    cdef void set_scoring(
        self, int line_length, unsigned short qwirkle_bonus, unsigned short finishing_bonus
    ) noexcept

    @cython.locals(found=dict)
    cdef dict find_all(self, uint64_t hand, int finishing_size, int opening_size)

    cdef uint64_t find_best(self, uint64_t hand, int finishing_size, int opening_size) except? 0

    @cython.locals(cell=int, word=uint64_t, hand=uint64_t, anchor=int, bit=uint64_t, found=dict)
    cdef int points_for(self, uint64_t play) except -1

    cdef inline void begin(self, uint64_t hand, int finishing_size, dict found) noexcept

    @cython.locals(hand=uint64_t, count=int, slot=int, index=int)
    cdef int search(self, int opening_size) except -1

    @cython.locals(points=int, rest=uint64_t, kind=uint64_t, longer=uint64_t)
    cdef int open(self, uint64_t usable, uint64_t word, int size, int opening_size) except -1

    @cython.locals(
        run=int, in_column=int, in_row=int, points=int,
        rest=uint64_t, kind=uint64_t,
    )
    cdef inline int start_at(self, int slot) except -1

    @cython.locals(fits=uint64_t, ahead=int)
    cdef inline int start_line(self, int before, uint64_t kind, int along, int across) except -1

    @cython.locals(
        slot=int, after=int, joined=int, points=int,
        rest=uint64_t, kind=uint64_t, longer=uint64_t, left=uint64_t,
    )
    cdef int grow(
        self, int ahead, uint64_t fits, int length, int crossing, uint64_t word, int size
    ) except -1

    @cython.locals(
        points=int, behind=int,
        rest=uint64_t, kind=uint64_t, longer=uint64_t, left=uint64_t,
    )
    cdef int grow_back(
        self, int cell, uint64_t usable, int length, int crossing, uint64_t word, int size
    ) except -1

    cdef inline int beside(self, int run) noexcept

    cdef inline int bonus_for(self, int size) noexcept

    @cython.locals(play=uint64_t)
    cdef inline int keep(self, int cell, int axis, uint64_t word, int points) except -1
