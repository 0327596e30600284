"""Fair matches between bots, with intervals that say how much the result is worth.

>>> from qwirkle_rules import arena
>>> results = arena.match(["greedy", "random"], games=12)
>>> results["greedy"].win_rate.low > 0.5
True
"""

from qwirkle_rules.arena._estimates import Estimate
from qwirkle_rules.arena._journal import read_games, read_results
from qwirkle_rules.arena._records import Forfeit, GameRecord
from qwirkle_rules.arena._replaying import replay
from qwirkle_rules.arena._results import Results
from qwirkle_rules.arena._running import match, round_robin
from qwirkle_rules.arena._standings import Standing

__all__ = [
    "Estimate",
    "Forfeit",
    "GameRecord",
    "Results",
    "Standing",
    "match",
    "read_games",
    "read_results",
    "replay",
    "round_robin",
]
