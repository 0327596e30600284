"""How the players of a playout choose, in the kernel and through the engine."""

from collections.abc import Callable
from typing import Literal, Protocol, TypeAlias

from qwirkle_rules._engine.game.views import view
from qwirkle_rules._engine.moves import best_plays, legal_moves
from qwirkle_rules._engine.rulebook import Rulebook
from qwirkle_rules._kernel import Network, Rng
from qwirkle_rules._kernel.encoding import GREEDY, LEARNED, RANDOM
from qwirkle_rules._model.errors import QwirkleError
from qwirkle_rules._model.events import Move
from qwirkle_rules._model.state import State
from qwirkle_rules._search.referee import KNOWN_TO_THE_KERNEL
from qwirkle_rules._support.arguments import wrong_type


class Bot(Protocol):
    """Any callable that picks a move for `view.seat`. The same view and seed give the same move.

    >>> from qwirkle_rules import bots
    >>> def first(view, *, seed):
    ...     return qr.legal_moves(view)[0]
    >>> bot: bots.Bot = first
    """

    def __call__(self, view: State, /, *, seed: int) -> Move:
        """Return a legal move. This library passes seeds from 0 to under 2**32."""


Policy: TypeAlias = Literal["greedy", "random"] | Bot

# The bots that the kernel can play by itself, each with the way to its network. `bots` fills it.
NETWORK_BOTS: list[tuple[Bot, Callable[[State], Network]]] = []


def require_policy(policy: Policy) -> None:
    """Check a caller's policy."""
    if isinstance(policy, str):
        if policy not in ("greedy", "random"):
            raise QwirkleError(f"policy must be 'greedy', 'random' or a bot, not {policy[:30]!r}.")
    elif not callable(policy):
        raise wrong_type("policy", "a str or a bot", policy)


def kernel_policy(
    book: Rulebook, state: State, policy: Policy
) -> tuple[int, Network | None] | None:
    """Return a policy as the kernel takes it, or `None` if it cannot under these rules."""
    # The kernel asks a referee about the one play that it wants to make, and about each turn's end.
    if book.has_bonus or book.has_extra_turns:
        return None
    if book.has_goal and book.rules.open_hands and (book.has_veto or "is_blocked" in book.changed):
        return None  # It would ask for the goal before it knew the game to be blocked.
    if policy == "greedy":
        return GREEDY, None
    if policy == "random":
        return None if book.has_veto else (RANDOM, None)
    if book.changed <= KNOWN_TO_THE_KERNEL:
        for bot, network_for in NETWORK_BOTS:
            if policy is bot:
                return LEARNED, network_for(state)
    return None


def choose(state: State, policy: Policy, rng: Rng) -> Move:
    """Return a policy's move, by way of the engine."""
    if not isinstance(policy, str):
        move = policy(view(state, state.seat), seed=rng.next() >> 32)
        if not isinstance(move, Move):
            raise wrong_type("A policy's answer", "a move, such as a Place or an Exchange", move)
        return move
    plays = best_plays(state, limit=1 if policy == "greedy" else None)
    return plays[rng.below(len(plays))].place if plays else legal_moves(state)[0]
