"""The numbers by which a simulation and the engine name events and endings to each other."""

# One bit each, so that the moves on offer fit one integer.
PLACE, EXCHANGE, REROLL, PASS, DREW, ROLLED = 1, 2, 4, 8, 16, 32

PLAYING, WENT_OUT, BLOCKED, STALLED = range(4)
