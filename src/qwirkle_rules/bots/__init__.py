"""Bots: pure functions from a player's view and a seed to a move."""

from qwirkle_rules.bots._naming import NAMES, load
from qwirkle_rules.bots._protocol import Bot
from qwirkle_rules.bots._simple import greedy, random

__all__ = ["NAMES", "Bot", "greedy", "load", "random"]
