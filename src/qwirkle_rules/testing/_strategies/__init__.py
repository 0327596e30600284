"""Strategies for the library's values, from a tile to a game."""
