"""A PettingZoo environment, in which agents take turns. It needs the `pettingzoo` extra."""

from collections.abc import Sequence
from math import prod
from random import Random
from typing import Any, ClassVar, Literal, TypeAlias, get_args

from qwirkle_rules import (
    TILES,
    Game,
    InvalidPositionError,
    Phase,
    Place,
    QwirkleError,
    State,
    Variant,
    new_state,
    play,
    render,
    resume,
    teams,
)
from qwirkle_rules._support.arguments import integer, require
from qwirkle_rules._support.installing import needs_extra
from qwirkle_rules.adapters._encoding.actions import action_count
from qwirkle_rules.adapters._encoding.draft import ActionDraft
from qwirkle_rules.adapters._encoding.observations import Encoder, sections, seen_by
from qwirkle_rules.adapters._multiagent import draft_text, payoffs

with needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import logger, spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]

Reward: TypeAlias = Literal["win", "points"]
RenderMode: TypeAlias = Literal["human", "ansi", "svg"]


def env(
    *,
    variant: Variant = TILES,
    players: int = 2,
    reward: Reward = "win",
    render_mode: RenderMode | None = None,
) -> AECEnv:
    """Return an environment whose agents are `player_0`, `player_1` and so on, by seat.

    `reward` is `"win"`, paid at the end and summing to zero, or `"points"`, paid as the agent's
    side scores them. After `reset`, the attributes `game` and `draft` hold the `Game` and the
    current `ActionDraft`. Those two show every hand.

    `reset(seed=7)` deals as `new_game` does and seeds later resets, and `options={"state": state}`
    starts from a state. `state()` is seat 0's observation with nothing hidden, for a central
    critic. `render_mode` shows the acting agent's view: `"ansi"`, `"svg"`, or `"human"` to print
    each step. Nothing is truncated, and infos are empty.

    >>> from qwirkle_rules.adapters import pettingzoo
    >>> table = pettingzoo.env(variant=qr.CUBES, players=3)
    >>> table.reset(seed=7)
    >>> table.agent_selection, table.observe("player_0")["action_mask"].dtype
    ('player_0', dtype('int8'))
    """
    return _InOrder(_Environment(variant, players, reward, render_mode))


class _InOrder(OrderEnforcingWrapper):  # type: ignore[misc]
    def last(self, observe: bool = True) -> Any:
        # A wrapper's own `last` finds five attributes through `__getattr__`, which is slow.
        is_reset = hasattr(self.env, "game")
        return self.env.last(observe) if is_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)


class _Environment(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "qwirkle_v0",
        "render_modes": list(get_args(RenderMode)),
        "is_parallelizable": False,
    }

    game: Game
    draft: ActionDraft

    def __init__(
        self, variant: Variant, players: int, reward: Reward, render_mode: RenderMode | None
    ) -> None:
        super().__init__()
        self._undealt = new_state(variant, players=players)
        _require_among(reward, get_args(Reward), "reward")
        _require_among(render_mode, (None, *get_args(RenderMode)), "render_mode")
        if len(teams(self._undealt)) == 1 and reward == "win":
            raise QwirkleError("A single player or team has nobody to beat. Use reward='points'.")
        self._reward = reward
        self._encoder = Encoder(variant, len(self._undealt.hands))
        self._seeds = Random()
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.state_space = self._vector_space()
        count = self._action_count = action_count(variant)
        # Each agent has spaces of its own, since a space holds the seed for its samples.
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._vector_space(), action_mask=spaces.Box(0, 1, (count,), np.int8)
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        start = self._checked_start((options or {}).get("state", self._undealt))
        self.game = resume(start, seed=self._seeds.getrandbits(128) if seed is None else seed)
        if seed is not None:
            self._seeds.seed(f"{integer(seed, 'seed'):x}")  # As a number it would lose its sign.
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._begin_move()
        if self.game.state.phase is Phase.OVER:  # The draws that were due have ended it.
            self.rewards = dict(zip(self.agents, self._earned_since(start), strict=True))
            self._accumulate_rewards()
        self._show_if_watched()

    def step(self, action: int) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        draft = self.draft.after(action)
        if draft.move is None:
            self.draft = draft
            self.rewards = dict.fromkeys(self.agents, 0.0)
        else:
            self.game = play(self.game, draft.move)
            self._begin_move()
            self.rewards = dict(zip(self.agents, self._earned_since(draft.state), strict=True))
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        self._show_if_watched()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        _require_among(agent, self.possible_agents, "agent")
        seat = self.possible_agents.index(agent)
        mask = bytearray(self._action_count)
        if seat == self.draft.state.seat:
            for action in self.draft.legal_actions:
                mask[action] = 1
        return {
            "observation": np.frombuffer(self._encoder.observe(self.draft, seat), np.float32),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def state(self) -> NDArray[np.float32]:
        return np.asarray(self._encoder.encode(self.game.state, self.draft, 0))

    def render(self) -> str | None:
        seen, draft = seen_by(self.draft, self.possible_agents.index(self.agent_selection))
        match self.render_mode:
            case "svg":
                return render.svg(seen, draft=Place(draft.placed))
            case "ansi":
                return draft_text(seen, draft)
            case "human":
                print(draft_text(seen, draft, color=None), end="\n\n")
            case _:
                logger.warn("There is nothing to render. Give env() a render_mode.")
        return None

    def close(self) -> None:
        """Release nothing. PettingZoo asks every environment that renders for this method."""

    def _begin_move(self) -> None:
        state = self.game.state
        self.draft = ActionDraft(state)
        self.agent_selection = self.possible_agents[state.seat]
        self.terminations = dict.fromkeys(self.agents, state.phase is Phase.OVER)

    def _earned_since(self, before: State) -> list[float]:
        now = self.game.state
        if self._reward == "win":
            return payoffs(now)
        earned = {
            seat: sum(now.scores[partner] - before.scores[partner] for partner in side)
            for side in teams(now)
            for seat in side
        }
        return [float(earned[seat]) for seat in sorted(earned)]

    def _show_if_watched(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _checked_start(self, start: State) -> State:
        require(start, State, "options['state']")
        variant, players = self._undealt.variant, len(self.possible_agents)
        if (start.variant, len(start.hands)) != (variant, players):
            raise InvalidPositionError(
                f"This environment needs a state of {variant.rules.name} for {players} players, "
                f"not of {start.variant.rules.name} for {len(start.hands)}."
            )
        if start.phase is Phase.OVER:
            raise InvalidPositionError("An episode cannot start from a game that is over.")
        return start

    def _vector_space(self) -> spaces.Box:
        parts = sections(self._undealt.variant, len(self.possible_agents)).values()
        bounds = np.array([(part.low, part.high) for part in parts], np.float32)
        low, high = bounds.repeat([prod(part.shape) for part in parts], axis=0).T
        return spaces.Box(low, high, dtype=np.float32)


def _require_among(given: object, choices: Sequence[object], name: str) -> None:
    if given not in choices:
        listed = ", ".join(map(repr, choices))
        raise QwirkleError(f"{name} must be one of {listed}, not {given!r:.60}.")
