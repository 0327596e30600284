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
    cdef uint8_t[432] listed
    cdef uint8_t[12] selected
    cdef int selected_size

    @cython.locals(
        hands=list, unseen=bytes, unknown=tuple, index=int, spare=int, seat=int, hand=bytes,
        kind=uint8_t,
    )
    cdef void load(self, Setup setup, object position) except *

    @cython.locals(seat=int, _=int)
    cdef void guess(self, Supply view, Rng rng, int cut) noexcept nogil

    @cython.locals(index=int, low=int, high=int)
    cdef void reverse(self, int start, int stop) noexcept nogil

    cdef int left_in_bag(self) noexcept nogil

    @cython.locals(index=int, seat=int)
    cdef void copy(self, Supply other) noexcept nogil

    cdef inline int known(self, uint8_t kind) except -1

    cdef void give(self, int seat, int kind) noexcept nogil

    cdef int take(self, int seat, uint8_t kind) except -1 nogil

    cdef int take_all(self, int seat, uint64_t kinds) except -1 nogil

    @cython.locals(index=int, here=int, other=int, kind=int)
    cdef void shuffle(self, Rng rng) noexcept nogil

    @cython.locals(from_top=int, kind=int)
    cdef int draw(self, int seat) noexcept nogil

    @cython.locals(to_top=int, end=int, other=int)
    cdef void put_back(self, int seat, int kind, Rng rng) noexcept nogil

    cdef int rolled(self, int kind, Rng rng) noexcept nogil

    @cython.locals(faces=uint64_t, rest=uint64_t)
    cdef uint64_t faces_held(self, int seat) noexcept nogil

    @cython.locals(faces=uint64_t, index=int)
    cdef uint64_t faces_in_bag(self) noexcept nogil

    @cython.locals(index=Py_ssize_t)
    cdef void select(self, bytes kinds) except *

    @cython.locals(rest=uint64_t, kind=int, copies=int, _=int)
    cdef void select_all_but(self, int seat, uint64_t kept, int most) noexcept nogil

    cdef bytes selection(self)

    @cython.locals(hands=list, seat=int)
    cdef list hands(self)

    @cython.locals(kind=int, index=int, size=int, _=int)
    cdef bytes in_bag(self)
