cdef list idle_simulations


@cython.final
cdef class Simulation:
    cdef Setup setup
    cdef MoveGenerator generator
    cdef Supply supply
    cdef Rng rng
    cdef object referee
    cdef list log
    cdef tuple resigned
    cdef int64_t[12] gained
    cdef bint[12] has_resigned
    cdef int64_t[12] scores
    cdef int[12] sides
    cdef int64_t turns
    cdef int stall_turns, seat, idle, rerolls, ending
    cdef bint has_goal, has_veto, stops_when_stuck, keeps_log

    @cython.locals(seat=int)
    cdef void load(self, Setup setup, object position, object referee, Rng rng) except *

    @cython.locals(seat=int)
    cdef void keep_score(self, list scores, list sides) except *

    @cython.locals(other=int)
    cdef void restart(self, int seat, int idle, int rerolls) noexcept nogil

    @cython.locals(largest=int, seat=int, tied=int)
    cdef int deal(self, int opener) except -1 nogil

    @cython.locals(size=int)
    cdef int opening_size(self) noexcept nogil

    cdef int finishing_size(self) noexcept nogil

    cdef int alternatives(self) noexcept nogil

    @cython.locals(faces=uint64_t, mates=uint64_t, index=int)
    cdef bint roll_may_help(self) noexcept nogil

    @cython.locals(offered=int, most=int)
    cdef int take_turn(self, int policy) except -1 nogil

    @cython.locals(hand=uint64_t, finishing_size=int)
    cdef bint try_to_place(self, int policy) except -1 nogil

    cdef bint found_a_play(self) except -1 nogil

    cdef int make(self, int move, uint64_t play, int points) except -1 nogil

    cdef int place(self, uint64_t play, int points) except -1 nogil

    cdef int refill(self, int seat) except -1 nogil

    @cython.locals(index=int)
    cdef int exchange(self) except -1 nogil

    @cython.locals(pieces=uint64_t, index=int, kind=int)
    cdef int roll(self) except -1 nogil

    cdef int end_turn(self, int idle) except -1 nogil

    cdef inline int seat_after(self, int seat) noexcept nogil

    @cython.locals(seat=int)
    cdef bint hands_are_stuck(self) noexcept nogil

    @cython.locals(faces=uint64_t, seat=int)
    cdef bint hands_have_room(self) noexcept nogil

    @cython.locals(winners=int, top=int64_t, seat=int, total=int64_t, other=int)
    cdef int winners(self, int points) noexcept nogil

    @cython.locals(winners=int, seat=int)
    cdef int verdict(self, int points) noexcept nogil

    cdef bint goal_is_reached(self) except -1 with gil

    cdef bint is_vetoed(self) except -1 with gil

    cdef object position(self)

    @cython.locals(seat=int)
    cdef list gains(self)

    cdef inline int record(self, int event, uint64_t detail) except -1 nogil

    @cython.locals(gives_up_pieces=bint)
    cdef int append_to_log(self, int event, uint64_t detail) except -1 with gil


@cython.locals(simulation=Simulation)
cdef Simulation borrow_simulation(Setup setup, object position, object referee, Rng rng)

cdef void release_simulation(Simulation simulation) except *
