"""Playing a bot's moves as actions."""

from random import Random

from qwirkle_rules import QwirkleError, State, view
from qwirkle_rules._support.arguments import integer, require, wrong_type
from qwirkle_rules.adapters._encoding.draft import ActionDraft
from qwirkle_rules.bots import Bot


class BotPolicy:
    """Turns a bot into a function from a draft to its next action.

    The bot gets only the mover's view, once for each move, with a seed drawn from `seed`.

    >>> from qwirkle_rules import adapters, bots
    >>> policy = adapters.BotPolicy(bots.greedy, seed=1)
    >>> draft = adapters.ActionDraft(qr.new_game(qr.TILES, players=2, seed=7).state)
    >>> while draft.move is None:
    ...     draft = draft.after(policy(draft))
    >>> draft.move == qr.best_plays(draft.state)[0].place
    True
    """

    def __init__(self, bot: Bot, *, seed: int | None = None) -> None:
        if not callable(bot):
            raise wrong_type("bot", "a callable, such as bots.greedy", bot)
        self._bot = bot
        self._seeds = Random(None if seed is None else integer(seed, "seed"))
        self._state: State | None = None
        self._plan: tuple[int, ...] = ()

    def __call__(self, draft: ActionDraft, /) -> int:
        """Return the next action. Raise `IllegalMoveError` if the bot's move cannot be built."""
        require(draft, ActionDraft, "draft")
        if not draft.legal_actions:
            raise QwirkleError("A bot needs an unfinished draft of a state in Phase.MOVE.")
        state, taken = draft.state, len(draft.actions)
        if not (taken and self._has_begun(draft)):
            move = self._bot(view(state, state.seat), seed=self._seeds.getrandbits(32))
            self._plan = draft.actions + draft.actions_for(move)
            self._state = state
        return self._plan[taken]

    def _has_begun(self, draft: ActionDraft) -> bool:
        return draft.state == self._state and self._plan[: len(draft.actions)] == draft.actions
