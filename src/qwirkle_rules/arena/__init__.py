"""Fair matches between bots, with intervals that say how much the result is worth.

>>> from qwirkle_rules import arena
>>> results = arena.match(["greedy", "random"], games=12)
>>> results["greedy"].win_rate.low > 0.5
True
"""

from qwirkle_rules.arena._matches import match, replay, round_robin
from qwirkle_rules.arena._programs.program import Program
from qwirkle_rules.arena._results.estimates import Estimate
from qwirkle_rules.arena._results.records import Forfeit, GameRecord, Standing
from qwirkle_rules.arena._results.results import Results
from qwirkle_rules.arena._storage.results_file import read_games, read_results

__all__ = [
    "Estimate",
    "Forfeit",
    "GameRecord",
    "Program",
    "Results",
    "Standing",
    "match",
    "read_games",
    "read_results",
    "replay",
    "round_robin",
]
