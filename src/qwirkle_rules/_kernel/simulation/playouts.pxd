@cython.locals(supply=Supply, seat=int)
cpdef tuple deal(Setup setup, int players, bytes pieces, Rng rng)

@cython.locals(game=Simulation)
cpdef tuple play_out(
    Setup setup, object position, object referee, Rng rng,
    bint greedy, int64_t turns, int opening_size, list log, bint wants_position,
)
