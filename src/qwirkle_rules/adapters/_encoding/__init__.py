"""Moves as numbers and states as vectors, for any framework."""
