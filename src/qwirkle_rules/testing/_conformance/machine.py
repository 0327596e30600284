"""A Hypothesis state machine that plays whole games."""

from collections.abc import Callable

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from qwirkle_rules import TILES, Game, Move, Phase, State, Variant, new_game, play
from qwirkle_rules.testing._strategies.arguments import player_counts
from qwirkle_rules.testing._strategies.policies import chosen_move, greedy_move, idle_move
from qwirkle_rules.testing._strategies.printing import note_code
from qwirkle_rules.testing._strategies.states import CHOICE, SEED


class GameMachine(RuleBasedStateMachine):
    """Plays a game from the deal to its end. Subclass it, and add your own invariants and rules.

    Set `variant`, and `players` to fix their number. Hypothesis checks invariants after each step,
    and a step may make many moves, so that games end within its default 50 steps. Override
    `on_move` to see every one of them.

    >>> from hypothesis import settings
    >>> from hypothesis.stateful import invariant, run_state_machine_as_test
    >>> class Cubes(GameMachine):
    ...     variant = qr.CUBES
    ...     @invariant()
    ...     def hands_are_open(self):
    ...         assert qr.view(self.game.state, None) == self.game.state
    >>> run_state_machine_as_test(Cubes, settings=settings(max_examples=2, deadline=None))
    """

    #: The game to play.
    variant: Variant = TILES
    #: The number of players, or `None` for any that the rules allow.
    players: int | None = None
    #: The game so far. It is dealt before any invariant or rule runs.
    game: Game

    def on_deal(self, state: State) -> None:
        """Do nothing. Override this to see the state in which the first move is due."""

    def on_move(self, before: State, move: Move, after: State) -> None:
        """Do nothing. Override this to see each move, once its draws or rolls have been made."""

    def play(self, move: Move) -> None:
        """Make a move and call `on_move`. Use this in rules of your own."""
        before = self.game.state
        self.game = play(self.game, move)
        self.on_move(before, move, self.game.state)

    @initialize(seed=SEED, extra_players=st.integers(0, 11))
    def deal(self, seed: int, extra_players: int) -> None:
        """Start the game."""
        counts = player_counts(self.variant, self.players)
        self.game = new_game(self.variant, players=counts[extra_players % len(counts)], seed=seed)
        self.on_deal(self.game.state)

    @rule(choice=CHOICE)
    def make_any_move(self, choice: int) -> None:
        """Make the legal move that a number stands for."""
        self._repeat(1, lambda state: chosen_move(state, choice))

    @rule(moves=st.integers(1, 12))
    def play_greedily(self, moves: int) -> None:
        """Take the most points for some moves, which brings the end nearer."""
        self._repeat(moves, greedy_move)

    @rule(rounds=st.integers(1, 12))
    def hold_back(self, rounds: int) -> None:
        """Pass or exchange for a round or two. At the highest number, go on until a stall."""
        rounds = self.variant.rules.stall_rounds if rounds == 12 else (rounds + 9) // 10
        self._repeat(rounds * len(self.game.state.hands), idle_move)

    def teardown(self) -> None:
        """Print the game as code if it is the failing example."""
        if hasattr(self, "game"):
            note_code(self.game)

    def _repeat(self, moves: int, choose: Callable[[State], Move | None]) -> None:
        for _ in range(moves):
            if self.game.state.phase is Phase.OVER or (move := choose(self.game.state)) is None:
                return
            self.play(move)
