"""Playing on from some moves over sampled deals: in the kernel if it knows the rules.

Otherwise the engine plays the same games, more slowly, and follows every method of the variant.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from time import monotonic

from qwirkle_rules._engine.game.games import Game, play, resume
from qwirkle_rules._engine.game.views import determinize
from qwirkle_rules._engine.moves import legal_plays
from qwirkle_rules._engine.seats import lead_weights, teams
from qwirkle_rules._kernel import Network, SampledGames
from qwirkle_rules._kernel.search.columns import ONE
from qwirkle_rules._model.state import MOVE, State
from qwirkle_rules._search.candidates import Choices
from qwirkle_rules._search.objective import expected_settlement, objective_of
from qwirkle_rules._search.ratings import Ratings
from qwirkle_rules._search.referee import kernel_scores, needs_no_referee
from qwirkle_rules._search.winning import lead_gained, result_for, win_share

# A lead in units of `1 / Lookahead.unit`, and the share of the win if the game ended.
Sample = tuple[int, float | None]

# From this size of the bag down, the network's ratings are poor, and games are played to the end.
_LATE_BAG = 9
_ALL_TURNS = 10**9

# How many moves the mover chooses from in a sampled game, and how many each other player does.
# Near the end, players with so few choices would overlook good replies, and the search would favor
# the moves that count on that.
_CHOICES_IN_SHORT_GAMES = 6, 3
_CHOICES_IN_WHOLE_GAMES = 12, 12

# What a turn takes of a budget, whose unit is about the time of one greedy turn in a playout. The
# engine is charged less than it takes, so that a house rule gets a slower search and not a blind
# one.
_COST_IN_THE_KERNEL = 23
_COST_IN_THE_ENGINE = 100
# A turn of a whole game takes twice as long, but is charged a third. Wins and losses are so noisy
# that, at the full charge, the search would choose no better than the network alone.
_DISCOUNT_IN_A_WHOLE_GAME = 3


class Lookahead:
    """Games after some choices, to the mover's next turn or else `to_the_end`.

    A network that `is_blank` cannot stand for the rest of the game, and to count the mover's next
    play without the reply would reward waiting. So those games go on for one more round.

    `cost` is what one of them takes of a budget, and `unit` is a lead of one point. The
    `settlement`, which `prepare` finds, is added to each game that stops before its end.
    """

    def __init__(self, choices: Choices, network: Network, *, is_blank: bool = False) -> None:
        book, view = choices.book, choices.view
        self._choices, self._network = choices, network
        self._weights = lead_weights(view, view.seat)
        self.settlement = Fraction(0)
        self.unit = ONE * self._weights[view.seat]
        self.in_kernel = needs_no_referee(book, view)
        self.to_the_end = view.bag_size <= _LATE_BAG
        self._more_turns = _ALL_TURNS if self.to_the_end else int(is_blank)
        self._limits = _CHOICES_IN_WHOLE_GAMES if self.to_the_end else _CHOICES_IN_SHORT_GAMES
        turns = (len(view.hands) - len(view.resigned)) * (1 + is_blank)
        turn = _COST_IN_THE_KERNEL if self.in_kernel else _COST_IN_THE_ENGINE
        if self.to_the_end:
            turns = max(turns, (view.bag_size + sum(map(len, view.hands))) // 2)
            turn = round(turn / _DISCOUNT_IN_A_WHOLE_GAME)
        if book.has_bonus:  # It is asked about every play.
            turn += 2 * len(legal_plays(book, view))
        self.cost = turn * turns * (2 if book.rolls else 1)

    def prepare(self, deadline: float) -> None:
        """Find what the variant's `final_scores` is likely to add."""
        self.settlement = expected_settlement(self._choices.view, deadline)

    def samples(self, indices: Sequence[int], deals: range, deadline: float) -> list[list[Sample]]:
        """Return, for some of the choices, a sample for each deal that there was time for."""
        play_all = self._in_the_kernel if self.in_kernel else self._in_the_engine
        samples, count = list(play_all(indices, deals, deadline)), len(indices)
        whole = len(samples) - len(samples) % count
        return [samples[first:whole:count] for first in range(count)]

    def _in_the_kernel(self, indices: Sequence[int], deals: range, deadline: float) -> list[Sample]:
        choices, view = self._choices, self._choices.view
        table = choices.book.setup, choices.position, *kernel_scores(view), self._weights
        games = SampledGames(*table, self._network, self._more_turns, self._limits)

        @cache
        def share(winners: int) -> float | None:
            seats = [seat for seat in range(len(view.hands)) if winners >> seat & 1]
            return float(win_share(teams(view), view.seat, seats)) if seats else None

        samples = games.samples([choices.candidates[index] for index in indices], deals, deadline)
        return [(lead, share(winners)) for lead, winners in samples]

    def _in_the_engine(
        self, indices: Sequence[int], deals: range, deadline: float
    ) -> Iterator[Sample]:
        moves = [self._choices.moves[index] for index in indices]
        for seed in deals:
            start = resume(determinize(self._choices.view, seed=seed), seed=seed)
            for move in moves:
                if monotonic() > deadline:
                    return
                # A guess may show that the game was blocked already.
                yield self._follow(play(start, move) if start.state.phase is MOVE else start)

    def _follow(self, game: Game) -> Sample:
        """Play on as the kernel's `SampledGames.follow` does."""
        view, own_turns = self._choices.view, 0
        own_choices, others_choices = self._limits
        while (state := game.state).phase is MOVE:
            is_own = state.seat == view.seat
            own_turns += is_own and not state._turn.made
            if own_turns > self._more_turns > 0:
                return self._unfinished(state, 0)
            limit = own_choices if is_own else others_choices
            ratings = Ratings.likeliest(state, limit, self._network)
            best = ratings.best()
            if own_turns > self._more_turns and best not in ratings.results:
                return self._unfinished(state, ratings.worths[best])
            game = play(game, ratings.choices.moves[best])
        gain, win = result_for(view, state)
        return round(gain * self.unit), float(win)

    def _unfinished(self, state: State, worth: int) -> Sample:
        view = self._choices.view
        gain = objective_of(view).points * lead_gained(view, state) + Fraction(worth, ONE)
        return round((gain + self.settlement) * self.unit), None
