"""The results file, and resuming from it."""
