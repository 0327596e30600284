cdef int PROVED, PASSES_THAT_MATTER, LONGEST_GAME, WORK_BETWEEN_LOOKS
cdef int KEY, STAMP, LEAST, MOST, BEST, POINTS, ENTRY_SIZE
cdef uint64_t NO_PLAY


@cython.final
cdef class Endgame:
    cdef Simulation game
    cdef long long[::1] table
    cdef uint64_t[64] killers
    cdef int64_t size, work_left, next_look, stamp, last_stamp
    cdef int width, best_points, passes_left
    cdef uint64_t best
    cdef double deadline
    cdef bint is_exact

    @cython.locals(play=uint64_t, points=int, value=int, least=int, most=int, goal=int)
    cpdef object solve(self, tuple move, int widest, int64_t work, double deadline)

    @cython.locals(
        key=int64_t, entry=Py_ssize_t, least=int, most=int, favorite=uint64_t, points=int, value=int
    )
    cdef int search(self, uint64_t laid, int goal, int depth, int start) except? -1

    @cython.locals(hand=uint64_t, held=int, value=int, play=uint64_t, end=int)
    cdef int try_moves(
        self, uint64_t favorite, int points, uint64_t laid, int goal, int depth, int start
    ) except? -1

    @cython.locals(
        value=int, room=int, level=int, below=int, index=int, play=uint64_t, points=int
    )
    cdef int try_listed(self, int start, int end, uint64_t laid, int goal, int depth) except? -1

    @cython.locals(size=int, seat=int, idle=int, value=int, index=int)
    cdef int search_after(
        self, uint64_t play, int points, uint64_t laid, int goal, int depth, int start
    ) except? -1

    cdef inline int spend(self, int work) except -1
