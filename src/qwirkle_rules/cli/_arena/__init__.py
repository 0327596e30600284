"""`qwirkle arena`: the command, its executors, and the games that it saves."""
