@cython.final
cdef class Supply:
    cdef Setup setup
    cdef int players, top_seat, bottom, bag_size, not_in_bag
    cdef int[12] unknown
    cdef short[432] count
    cdef uint64_t[12] kinds
    cdef int[12] held
    cdef short[432] row
    cdef int[36] copies
    cdef uint8_t[444] listed

    @cython.locals(index=int, seat=int, hand=bytes, kind=uint8_t)
    cdef void load(self, Setup setup, list hands, bytes bag, int top_seat) except *

    @cython.locals(seat=int)
    cdef void leave_unknown(self, list unknown, int bag_size) except *

    @cython.locals(seat=int, _=int)
    cdef void guess(self, Supply view, Rng rng, int cut) noexcept

    @cython.locals(index=int, low=int, high=int)
    cdef void reverse(self, int start, int stop) noexcept

    cdef int left_in_bag(self) noexcept

    @cython.locals(index=int, seat=int)
    cdef void copy(self, Supply other) noexcept

    cdef inline int known(self, uint8_t kind) except -1

    cdef void give(self, int seat, int kind) noexcept

    cdef int take(self, int seat, uint8_t kind) except -1

    cdef int take_all(self, int seat, uint64_t kinds) except -1

    @cython.locals(index=int, here=int, other=int, kind=int)
    cdef void shuffle(self, Rng rng) noexcept

    @cython.locals(from_top=int, kind=int)
    cdef int draw(self, int seat) noexcept

    @cython.locals(to_top=int, end=int, other=int)
    cdef void put_back(self, int seat, int kind, Rng rng) noexcept

    cdef int rolled(self, int kind, Rng rng) noexcept

    @cython.locals(faces=uint64_t, rest=uint64_t)
    cdef uint64_t faces_held(self, int seat) noexcept

    @cython.locals(faces=uint64_t, index=int)
    cdef uint64_t faces_in_bag(self) noexcept

    @cython.locals(rest=uint64_t, size=int, _=int)
    cdef bytes hand(self, int seat)

    @cython.locals(seat=int)
    cdef list hands(self)

    @cython.locals(kind=int, index=int, size=int, _=int)
    cdef bytes in_bag(self)
