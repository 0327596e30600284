@cython.locals(
    game=Simulation, candidates=Candidates, fewest=int, play=uint64_t, scored=int, moves=list,
    index=int,
)
cpdef list likeliest_moves(Setup setup, object view, dict points, int offered, int limit)

@cython.locals(
    game=Simulation, features=Features, cells=cython.float[::1], end=Py_ssize_t, unit=cython.float,
    move=int, play=uint64_t, kinds=bytes, column=int,
)
cpdef object feature_rows(Setup setup, object view, list candidates)

@cython.locals(
    game=Simulation, player=Player, worths=list, move=int, play=uint64_t, points=int64_t,
    kinds=bytes,
)
cpdef tuple rate_moves(Setup setup, object view, list candidates, Network network)
