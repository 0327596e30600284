"""Bots: pure functions from a player's view and a seed to a move."""

from qwirkle_rules._search.api import Bot
from qwirkle_rules.bots._careful import careful
from qwirkle_rules.bots._endgame import Solution, solve_endgame
from qwirkle_rules.bots._learned import evaluate, learned
from qwirkle_rules.bots._naming import NAMES, load
from qwirkle_rules.bots._odds import (
    chance_of_holding,
    chance_of_rolling_playable,
    chance_of_rolling_qwirkle,
)
from qwirkle_rules.bots._review import ReviewedStep, review
from qwirkle_rules.bots._search import analyse, search
from qwirkle_rules.bots._simple import greedy, random
from qwirkle_rules.bots._values import RatedMove

__all__ = [
    "NAMES",
    "Bot",
    "RatedMove",
    "ReviewedStep",
    "Solution",
    "analyse",
    "careful",
    "chance_of_holding",
    "chance_of_rolling_playable",
    "chance_of_rolling_qwirkle",
    "evaluate",
    "greedy",
    "learned",
    "load",
    "random",
    "review",
    "search",
    "solve_endgame",
]
