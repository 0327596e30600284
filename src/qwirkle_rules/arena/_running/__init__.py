"""Playing a run's games, in this process or on an executor."""
