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
    cdef int stall_turns, seat, idle, rerolls, ending
    cdef bint has_goal, greedy, asks_for_offers

    @cython.locals(seat=int)
    cdef void load(self, Setup setup, object position, object referee, Rng rng) except *

    @cython.locals(other=int)
    cdef void restart(self, int seat, int idle, int rerolls) noexcept

    @cython.locals(offered=int, hand=bytes, roll_may_help=bint)
    cdef int take_turn(self, int opening_size) except -1

    @cython.locals(hand=uint64_t, play=uint64_t, found=dict)
    cdef bint try_to_place(self, int opening_size) except -1

    cdef int offers(self) except? -1

    cdef int finishing_size(self) noexcept

    @cython.locals(move=int, play=uint64_t, points=int, kinds=bytes)
    cdef int make(self, tuple candidate) except -1

    @cython.locals(supply=Supply)
    cdef int place(self, uint64_t play, int points) except -1

    @cython.locals(kind=uint8_t)
    cdef int exchange(self, bytes kinds) except -1

    cdef int reroll(self, bytes kinds) except -1

    @cython.locals(pieces=list, kind=uint8_t, piece=int)
    cdef int roll(self, bytes kinds) except -1

    cdef int pass_turn(self) except -1

    cdef int end_turn(self, int idle) except -1

    cdef inline int seat_after(self, int seat) noexcept

    cdef bint hands_are_stuck(self) except -1

    @cython.locals(faces=uint64_t, seat=int)
    cdef bint hands_have_room(self) noexcept

    cdef object position(self)

    @cython.locals(seat=int)
    cdef list gains(self)

    cdef inline int record(self, int event, uint64_t detail) except -1


@cython.locals(simulation=Simulation)
cdef Simulation borrow_simulation(Setup setup, object position, object referee, Rng rng)

cdef void release_simulation(Simulation simulation) except *
