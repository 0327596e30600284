cdef int WORK_UNHEARD, WORK_OF_A_RATING


@cython.final
cdef class Rollouts:
    cdef Simulation game
    cdef Player player
    cdef Supply undealt, first_pieces
    cdef bint deals
    cdef int opener, policy, work, first_move, first_points
    cdef uint64_t first_play
    cdef int64_t turns
    cdef Py_ssize_t count
    cdef long long[::1] all_scores
    cdef unsigned short[::1] all_winners

    @cython.locals(game=Simulation)
    cpdef tuple play_one(self, list log, bint wants_position)

    @cython.locals(kinds=bytes)
    cpdef play_many(self, tuple first, object scores, object winners)

    @cython.locals(
        size=int, players=int, mover=int, idle=int, rerolls=int, seed=uint64_t, number=Py_ssize_t,
        seat=int,
    )
    cdef int play_all(self) except -1 nogil

    @cython.locals(index=int)
    cdef int make_first_move(self) except -1 nogil

    cdef int play(self) except -1 nogil

    cdef inline int add_work(self, int work) except -1 nogil

    cdef int listen(self) except -1 with gil
