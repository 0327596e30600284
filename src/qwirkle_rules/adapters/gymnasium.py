"""A Gymnasium environment, in which one agent meets bots. It needs the `gymnasium` extra.

Importing it registers `Qwirkle-v0` and `QwirkleCubes-v0`.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, TypeAlias, get_args

from qwirkle_rules import (
    CUBES,
    TILES,
    Game,
    Move,
    Phase,
    QwirkleError,
    Variant,
    bots,
    hand_sizes,
    lead,
    new_game,
    new_state,
    play,
    render,
    view,
)
from qwirkle_rules._search.api import LARGEST, ONE
from qwirkle_rules._support.arguments import within, wrong_type
from qwirkle_rules._support.installing import needs_extra
from qwirkle_rules.adapters._encoding.afterstates import FEATURES, afterstates
from qwirkle_rules.adapters._frames import frame
from qwirkle_rules.variants import Base

with needs_extra("gymnasium"):
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray

__all__ = ["env"]

Observation = dict[str, NDArray[Any]]
RenderMode: TypeAlias = Literal["ansi", "rgb_array"]

_MOST_CHOICES = 10_000
_MOST_DEALS = 100


def env(
    *,
    opponent: str | bots.Bot = "greedy",
    variant: Variant = TILES,
    players: int = 2,
    choices: int = 32,
    render_mode: RenderMode | None = None,
) -> gymnasium.Env[Observation, int]:
    """Return an environment in which an action picks one of the `choices` likeliest moves.

    The observation has their `"features"` and `"points"`, as `afterstates` gives them, and an
    `"action_mask"`. The `opponent`, a bot or its name, plays every other seat. A step's reward is
    the change in the agent's `lead`. After `reset`, the attributes `game`,
    `seat` and `moves` hold the whole `Game`, the agent's seat and the move of each row.
    `action_masks()` returns the mask as booleans, for sb3-contrib.

    `render_mode` shows the agent's view: `"ansi"` as text, or `"rgb_array"` as 512 by 512 pixels of
    the board and the hand. `gymnasium.make` adds `"ansi_list"`, `"rgb_array_list"` and `"human"`.

    >>> from qwirkle_rules.adapters import gymnasium
    >>> observation, info = gymnasium.env(variant=qr.CUBES, choices=8).reset(seed=7)
    >>> observation["features"].shape, observation["action_mask"].tolist()
    ((8, 130), [1, 1, 1, 1, 1, 1, 1, 1])
    """
    return _Environment(opponent, variant, players, choices, render_mode)


class _Environment(gymnasium.Env[Observation, int]):
    metadata = {"render_modes": list(get_args(RenderMode)), "render_fps": 1}  # noqa: RUF012

    game: Game
    seat: int

    def __init__(
        self,
        opponent: str | bots.Bot,
        variant: Variant,
        players: int,
        choices: int,
        render_mode: str | None,
    ) -> None:
        self._players = len(new_state(variant, players=players).hands)
        self._variant = variant
        self._choices = within(choices, "choices", 1, _MOST_CHOICES, QwirkleError)
        self._opponent = bots.load(opponent) if isinstance(opponent, str) else opponent
        if not callable(self._opponent):
            raise wrong_type("opponent", "a bot or the name of one", opponent)
        if render_mode not in (None, *get_args(RenderMode)):
            raise QwirkleError(
                f"render_mode must be None, 'ansi' or 'rgb_array', not {render_mode!r:.60}. "
                "gymnasium.make adds 'ansi_list', 'rgb_array_list' and 'human'."
            )
        self.render_mode = render_mode
        self.moves: Sequence[Move] = ()
        rows = self._choices
        self.action_space: spaces.Space[Any] = spaces.Discrete(rows)
        self.observation_space: spaces.Space[Any] = spaces.Dict(
            features=spaces.Box(0, LARGEST / ONE, (rows, len(FEATURES)), np.float32),
            points=spaces.Box(*_points_range(variant), (rows,), np.float32),
            action_mask=spaces.Box(0, 1, (rows,), np.int8),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal a game, seat the agent at random, and play up to its first move."""
        super().reset(seed=seed)
        for _ in range(_MOST_DEALS):
            deal, self._bots_seed, seat = self.np_random.integers(
                [2**62, 2**31, self._players]
            ).tolist()
            self.game, self.seat = new_game(self._variant, players=self._players, seed=deal), seat
            self._let_bots_move()
            if self.game.state.phase is Phase.MOVE:
                self._lead = 0.0  # What the bots have scored so far counts in the first reward.
                return self._observe(), {}
        raise QwirkleError(f"{_MOST_DEALS} games in a row ended before the agent's first move.")

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make the move of a row, or of the first row if that one is masked. Let the bots reply."""
        if not self.moves:
            raise gymnasium.error.ResetNeeded("No game is under way. Call reset first.")
        row = within(action, "action", 0, self._choices - 1, QwirkleError)
        is_masked = row >= len(self.moves)
        self.game = play(self.game, self.moves[0 if is_masked else row])
        self._let_bots_move()
        before, self._lead = self._lead, lead(self.game.state, self.seat)
        is_over = self.game.state.phase is Phase.OVER
        return self._observe(), self._lead - before, is_over, False, {"was_masked": is_masked}

    def action_masks(self) -> NDArray[np.bool_]:
        """Say which rows hold a move. sb3-contrib looks for a method of this name."""
        return np.arange(self._choices) < len(self.moves)

    def render(self) -> Any:
        """Return the agent's view as pixels or text, if `render_mode` asks for it."""
        if self.render_mode == "rgb_array":
            return frame(self.game.state, self.seat)
        return self.render_mode and render.text(view(self.game.state, self.seat), color=False)

    def _let_bots_move(self) -> None:
        while (state := self.game.state).phase is Phase.MOVE and state.seat != self.seat:
            self._bots_seed += 1
            self.game = play(
                self.game, self._opponent(view(state, state.seat), seed=self._bots_seed)
            )

    def _observe(self) -> Observation:
        rows = afterstates(self.game.state, limit=self._choices)
        self.moves, count = rows.moves, len(rows.moves)
        features = np.zeros((self._choices, len(FEATURES)), np.float32)
        points, mask = np.zeros(self._choices, np.float32), self.action_masks().astype(np.int8)
        features[:count], points[:count] = rows.features, rows.points
        return {"features": features, "points": points, "action_mask": mask}


def _points_range(variant: Variant) -> tuple[float, float]:
    """Return the least and the most that a move could score."""
    if getattr(getattr(variant, "bonus", TILES.bonus), "__func__", None) is not Base.bonus:
        return -np.inf, np.inf  # A variant's own bonus may be any integer.
    rules = variant.rules
    pieces = min(max(hand_sizes(variant)), rules.line_length)
    premiums = sorted(rules.mat.premiums.values())[-pieces:] if rules.mat else []
    # At best, the play's own line is a Qwirkle, and so is the line across each of its pieces.
    qwirkles = (1 + pieces) * (rules.line_length + rules.qwirkle_bonus)
    return 0, qwirkles + sum(premiums) + rules.finishing_bonus


_cubes_env = partial(env, variant=CUBES)  # A registered argument would have to be JSON.

# `gymnasium.make` reads an entry point's `metadata`, to see which render modes it can add.
vars(env)["metadata"] = vars(_cubes_env)["metadata"] = _Environment.metadata

gymnasium.register("Qwirkle-v0", f"{__name__}:env")
gymnasium.register("QwirkleCubes-v0", f"{__name__}:_cubes_env")
