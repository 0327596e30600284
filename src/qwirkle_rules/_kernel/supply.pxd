cimport cython
from libc.stdint cimport uint8_t, uint64_t

from qwirkle_rules._kernel cimport bits
from qwirkle_rules._kernel.dice cimport Dice

cdef int KINDS, MAX_HAND, MAX_PIECES, MAX_PLAYERS


@cython.final
cdef class Supply:
    cdef tuple faces
    cdef int[36] face_count
    cdef uint8_t[1296] face
    cdef uint64_t[36] face_set
    cdef int players
    cdef int[432] count
    cdef uint64_t[12] kinds
    cdef int[12] held
    cdef uint8_t[432] bag
    cdef int bag_size

    @cython.locals(index=int, seat=int, hand=bytes, kind=uint8_t)
    cdef void load(self, tuple faces, list hands, bytes bag) except *

    @cython.locals(one=uint64_t, kind=int, shown=bytes, number=Py_ssize_t)
    cdef void load_faces(self, tuple faces) except *

    cdef inline int known(self, uint8_t kind) except -1

    @cython.locals(one=uint64_t)
    cdef void give(self, int seat, int kind) noexcept

    @cython.locals(gone=uint64_t)
    cdef void take(self, int seat, int kind) noexcept

    cdef void take_all(self, int seat, uint64_t kinds) noexcept

    @cython.locals(index=int, seat=int)
    cdef void copy_hands(self, Supply other) noexcept

    cdef int rolled(self, int kind, Dice dice) noexcept

    @cython.locals(kind=int)
    cdef int take_lowest(self, int seat) noexcept

    cdef void put_in_bag(self, int kind) noexcept

    @cython.locals(index=int, piece=int)
    cdef int draw(self, int seat, Dice dice) noexcept

    cdef int roll(self, int seat, int kind, Dice dice) noexcept

    @cython.locals(faces=uint64_t, rest=uint64_t)
    cdef uint64_t faces_held(self, int seat) noexcept

    @cython.locals(faces=uint64_t, seat=int)
    cdef uint64_t faces_in_hands(self) noexcept

    @cython.locals(faces=uint64_t, index=int)
    cdef uint64_t faces_in_bag(self) noexcept

    @cython.locals(kinds=bytearray, kind=int, _=int)
    cdef bytes hand(self, int seat)

    @cython.locals(pieces=list, index=int)
    cdef bytes in_bag(self)
