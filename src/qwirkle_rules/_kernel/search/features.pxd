cdef int BIG_PLAY

@cython.locals(turns=int, largest=int, size=int, group=int, held=int)
cdef int turns_to_empty(uint64_t kinds) noexcept


@cython.final
cdef class Features:
    cdef Simulation game
    cdef Odds odds
    cdef Targets targets
    cdef int16_t[130] row
    cdef int[32] totals
    cdef int column, held, draws, bag_size
    cdef bint is_surveyed
    cdef uint64_t old_qwirkles, kept

    cdef int look(self, Simulation game) except -1

    @cython.locals(
        game=Simulation, grid=Grid, supply=Supply, seat=int, size=int, kind=uint8_t,
        left=uint64_t, column=int, index=int,
    )
    cdef int describe(self, int move, uint64_t play, bytes given) except -1

    @cython.locals(game=Simulation, kind=uint8_t)
    cdef void count_pieces(self, int move, bytes given) except *

    cdef bint ends_game(self, int move) noexcept

    @cython.locals(size=int)
    cdef void describe_turn(self, int move) noexcept

    @cython.locals(size=int, copies=int, rest=uint64_t, total=int, points=int)
    cdef void describe_hand(self) noexcept

    @cython.locals(group=int, size=int, lacking=uint64_t, column=int)
    cdef void describe_groups(self, uint64_t left) noexcept

    @cython.locals(
        odds=Odds, not_own=int, not_next=int, not_any=int, index=int, need=uint64_t, lacks=int,
        held=int, drawn=int, safe=int, completes=int, column=int, still_open=uint64_t,
    )
    cdef void describe_lines(self) noexcept

    @cython.locals(
        odds=Odds, generator=MoveGenerator, is_last=bint, play=uint64_t, points=int, size=int, twins=int,
        single=int,
    )
    cdef int describe_plays(self) except -1

    @cython.locals(missed=int, total=int, points=int)
    cdef int best_single(self, int who, int floor) noexcept

    cdef inline void add(self, int count) noexcept

    cdef inline void add_chance(self, int chance) noexcept
