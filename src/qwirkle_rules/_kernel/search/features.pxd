cdef int BIG_PLAY

@cython.locals(turns=int, largest=int, size=int, group=int, held=int)
cdef int turns_to_empty(uint64_t kinds) noexcept nogil


@cython.final
cdef class Features:
    cdef Simulation game
    cdef Grid grid
    cdef Supply supply
    cdef Odds odds
    cdef Targets targets
    cdef int16_t[130] row
    cdef int[32] totals
    cdef int column, held, draws, bag_size
    cdef bint is_surveyed
    cdef uint64_t old_qwirkles, kept

    cdef void look(self) noexcept nogil

    @cython.locals(seat=int, size=int, given=int, left=uint64_t, column=int, index=int)
    cdef int describe(self, int move, uint64_t play) except -1 nogil

    @cython.locals(seat=int, index=int)
    cdef void count_pieces(self, int move, int given) noexcept nogil

    cdef bint ends_game(self, int move) noexcept nogil

    @cython.locals(size=int)
    cdef void describe_turn(self, int move) noexcept nogil

    @cython.locals(size=int, copies=int, rest=uint64_t, total=int, points=int)
    cdef void describe_hand(self) noexcept nogil

    @cython.locals(group=int, size=int, lacking=uint64_t, column=int)
    cdef void describe_groups(self, uint64_t left) noexcept nogil

    @cython.locals(
        not_own=int, not_next=int, not_any=int, index=int, need=uint64_t, lacks=int,
        held=int, drawn=int, safe=int, completes=int, column=int, still_open=uint64_t,
    )
    cdef void describe_lines(self) noexcept nogil

    @cython.locals(is_last=bint, finishing_size=int, points=int, size=int, twins=int, single=int)
    cdef int describe_plays(self) except -1 nogil

    @cython.locals(missed=int, total=int, points=int)
    cdef int best_single(self, int who, int floor) noexcept nogil

    cdef inline void add(self, int count) noexcept nogil

    cdef inline void add_chance(self, int chance) noexcept nogil
