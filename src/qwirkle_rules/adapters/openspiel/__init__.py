"""OpenSpiel games. It needs the `openspiel` extra.

Importing this module registers `qwirkle` and `qwirkle_cubes`, each with a `players` parameter.

`observation_tensor` and `observation_string` hold the player's view, and an observer's `dict` holds
its sections. A public-only observer has a spectator's view. A private-only one is text, and empty
in Cubes. `information_state_string` is all that the player saw and did, in order. It is a key whose
wording may change, and it has no tensor.

`action_to_string` names slots, so it holds in any state, and `string_to_action` takes those names.
`state.draft` is the move being built, with the engine's `state`, and its `describe` names cells.

`resample_from_infostate` is a uniform `determinize` of the player's view. A sample of the tile game
drops `history()`, `move_number()` and another player's half-built move, and the other players
recall the public record and their guessed tiles.

For p players, `max_chance_outcomes` is 36 + p. `max_game_length` is 7,560p for tiles and 12,600p
for cubes, far above real games. `max_chance_nodes_in_history` is 6,486p + 1 for tiles and
5,406p + 1,000,001 for cubes, though forced rolls have no limit.

>>> import pyspiel
>>> import qwirkle_rules.adapters.openspiel
>>> pyspiel.load_game("qwirkle(players=3)").new_initial_state().is_chance_node()
True
"""

from qwirkle_rules import CUBES, TILES, QwirkleError, Variant, player_counts
from qwirkle_rules._support.arguments import require, require_variant
from qwirkle_rules._support.installing import needs_extra
from qwirkle_rules.adapters._policy import BotPolicy
from qwirkle_rules.adapters.openspiel._game import SpielGame, SpielState, rival_counts
from qwirkle_rules.bots import Bot

with needs_extra("openspiel"):
    import pyspiel

__all__ = ["as_bot", "register"]

_REGISTERED: dict[str, type[SpielGame]] = {}


def register(name: str, variant: Variant) -> None:
    """Make a variant of your own known to `pyspiel.load_game`. Doing so again replaces it.

    >>> import attrs, pyspiel
    >>> from qwirkle_rules.adapters import openspiel
    >>> from qwirkle_rules.variants import Tiles
    >>> seven = Tiles(attrs.evolve(qr.TILES.rules, name="seven/1", hand_size=7))
    >>> openspiel.register("qwirkle_seven", seven)
    >>> pyspiel.load_game("qwirkle_seven")
    qwirkle_seven(players=2)
    """
    require(name, str, "name")
    require_variant(variant)
    if not name.isidentifier():
        raise QwirkleError(f"A game's name must be like qwirkle_seven, not {name!r:.60}.")
    if name in pyspiel.registered_names() and name not in _REGISTERED:
        raise QwirkleError(f"OpenSpiel has a game called {name} already.")
    game_type = _game_type(name, variant)
    _REGISTERED[name] = type(
        "SpielGame", (SpielGame,), {"variant": variant, "game_type": game_type}
    )
    pyspiel.register_game(game_type, _REGISTERED[name])


def as_bot(bot: Bot, *, seed: int | None = None) -> pyspiel.Bot:
    """Return one of this library's bots as an OpenSpiel bot, which can sit in any seat.

    It can be pickled if `bot` can.

    >>> import pyspiel
    >>> from qwirkle_rules import bots
    >>> from qwirkle_rules.adapters import openspiel
    >>> seats = [openspiel.as_bot(bots.greedy, seed=1), openspiel.as_bot(bots.random, seed=2)]
    >>> pyspiel.evaluate_bots(pyspiel.load_game("qwirkle").new_initial_state(), seats, 7)
    [1.0, -1.0]
    """
    return _SpielBot(BotPolicy(bot, seed=seed))


class _SpielBot(pyspiel.Bot):  # type: ignore[misc]
    def __init__(self, policy: BotPolicy) -> None:
        super().__init__()
        self._policy = policy

    def step(self, state: SpielState) -> int:
        require(state, SpielState, "state")
        return self._policy(state.draft)

    def restart_at(self, state: SpielState) -> None:
        """Accept any state, since the policy reads all that it needs from each draft."""

    def __reduce__(self) -> tuple[object, ...]:
        return _SpielBot, (self._policy,)


def _game_type(name: str, variant: Variant) -> pyspiel.GameType:
    rules, information = variant.rules, pyspiel.GameType.Information
    counts = rival_counts(variant, player_counts(variant))
    return pyspiel.GameType(
        short_name=name,
        long_name=f"Qwirkle ({rules.name})",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=(
            information.PERFECT_INFORMATION
            if rules.open_hands
            else information.IMPERFECT_INFORMATION
        ),
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=counts[-1],
        min_num_players=counts[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"players": counts[0]},
    )


register("qwirkle", TILES)
register("qwirkle_cubes", CUBES)
