"""The game and state classes that OpenSpiel calls."""

from collections.abc import Callable, Iterable
from typing import Any

from qwirkle_rules import (
    ALL_TILES,
    Chance,
    Drew,
    Event,
    Phase,
    QwirkleError,
    Rolled,
    Rules,
    Starts,
    State,
    Variant,
    apply,
    chance_outcomes,
    determinize,
    hand_sizes,
    new_state,
    teams,
)
from qwirkle_rules._support.arguments import integer, number_text
from qwirkle_rules._support.installing import needs_extra
from qwirkle_rules.adapters._encoding.actions import (
    KINDS,
    action_count,
    action_name,
    illegal_action,
)
from qwirkle_rules.adapters._encoding.draft import ActionDraft
from qwirkle_rules.adapters._encoding.observations import seen_by
from qwirkle_rules.adapters._multiagent import draft_text, payoffs
from qwirkle_rules.adapters.openspiel._histories import Histories
from qwirkle_rules.adapters.openspiel._observers import Observer, observer_for

with needs_extra("openspiel"):
    import pyspiel

# A player who cannot place rolls until they can, so no number is a true bound.
_PLENTY_OF_ROLLS = 10**6


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """A variant and a number of players. `register` makes a subclass for each variant."""

    variant: Variant
    game_type: pyspiel.GameType

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = self.game_type.parameter_specification | (params or {})
        players = params["players"]
        self._start = ActionDraft(new_state(self.variant, players=players))
        rival_counts(self.variant, [players])
        rules = self.variant.rules
        moves_a_turn = 2 if rules.rolls else 1
        info = pyspiel.GameInfo(
            num_distinct_actions=action_count(self.variant),
            max_chance_outcomes=KINDS + players,
            num_players=players,
            min_utility=-1 / (players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=_most_turns(rules, players)
            * moves_a_turn
            * (max(hand_sizes(self.variant)) + 1),
        )
        super().__init__(self.game_type, info, params)

    def new_initial_state(self) -> "SpielState":
        """Return the state before the deal."""
        return SpielState(self, self._start, Histories.blank(self.num_players()))

    def max_chance_nodes_in_history(self) -> int:
        """Count the deal, the choice of an opener, and a whole new hand in every turn."""
        rules, players = self.variant.rules, self.num_players()
        draws: int = (players + _most_turns(rules, players)) * max(hand_sizes(self.variant))
        return draws + 1 + (_PLENTY_OF_ROLLS if rules.rolls else 0)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        """Return an observer of what is public, of what one player alone sees, or of both."""
        if isinstance(iig_obs_type, dict):  # Asked for no type, C++ passes the parameters first.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise QwirkleError("An observer takes no parameters.")
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        return observer_for(wanted, self.variant, self.num_players())

    def action_to_string(self, player: int, action: int) -> str:
        """Return a name that is true in every state, since callers name past actions too."""
        action = integer(action, "action")
        if player != pyspiel.PlayerId.CHANCE:
            return action_name(self.variant, action)
        event = _event_of(self._start.state, action)
        if isinstance(event, Drew) and self.variant.rules.rolls:
            return f"DrewOrRolled({ALL_TILES[action].code})"
        return repr(event)

    def __reduce__(self) -> tuple[object, ...]:
        return _load_game, (str(self),)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A draft, and what each player remembers. OpenSpiel clones and pickles the attributes."""

    def __init__(self, game: SpielGame, draft: ActionDraft, histories: Histories) -> None:
        super().__init__(game)
        self._draft = draft
        self._histories = histories

    @property
    def draft(self) -> ActionDraft:
        """The move that is being built. Its state shows every hand."""
        return self._draft

    @property
    def histories(self) -> Histories:
        """What each player remembers."""
        return self._histories

    def current_player(self) -> int:
        """Return the seat that decides, or OpenSpiel's number for chance or for the end."""
        state = self._draft.state
        if state.phase is Phase.MOVE:
            return state.seat
        return int(
            pyspiel.PlayerId.TERMINAL if state.phase is Phase.OVER else pyspiel.PlayerId.CHANCE
        )

    def is_terminal(self) -> bool:
        """Say whether the game is over."""
        return self._draft.state.phase is Phase.OVER

    def is_initial_state(self) -> bool:
        """Say whether nothing has happened yet. OpenSpiel asks the history, which samples lack."""
        return not self._histories.public

    def is_initial_non_chance_state(self) -> bool:
        """Say whether the deal is over and no player has acted yet."""
        return not (self.is_chance_node() or self._histories.has_moves or self._draft.actions)

    def returns(self) -> list[float]:
        """Return each seat's payoff."""
        return payoffs(self._draft.state)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Return the number and the probability of each thing that chance can do."""
        return [(_number_of(event), float(p)) for event, p in chance_outcomes(self._draft.state)]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """Return a state that `player` cannot tell from this one, made only of what they know."""
        seen, draft = seen_by(self._draft, player)
        if seen.variant.rules.open_hands:
            return self.clone()  # type: ignore[no-any-return]
        guess = determinize(seen, seed=int(sampler() * 2**53))
        histories = self._histories.guessed_by(player, guess)
        # Not a clone, whose history would hold the true draws.
        return SpielState(self.get_game(), ActionDraft(guess, actions=draft.actions), histories)

    def _legal_actions(self, player: int) -> tuple[int, ...]:
        return self._draft.legal_actions

    def _apply_action(self, action: int) -> None:
        state, histories = self._draft.state, self._histories
        event: Event | None
        if state.phase is Phase.MOVE or state.phase is Phase.OVER:
            draft = self._draft.after(action)
            event, histories = draft.move, histories.with_action(self._draft, action)
        else:
            event = _event_of(state, action)
        if event is not None:
            draft, histories = ActionDraft(apply(state, event)), histories.with_event(state, event)
        self._draft, self._histories = draft, histories

    def _action_to_string(self, player: int, action: int) -> str:
        return str(self.get_game().action_to_string(player, action))

    def __str__(self) -> str:
        return draft_text(self._draft.state, self._draft)

    def __reduce__(self) -> tuple[object, ...]:
        return _load_state, (self.get_game(), self.serialize())


def rival_counts(variant: Variant, counts: Iterable[int]) -> list[int]:
    """Return those of some numbers of players that make two sides or more. Raise if none does."""
    kept = [count for count in counts if len(teams(new_state(variant, players=count))) > 1]
    if not kept:
        raise QwirkleError("An OpenSpiel game needs at least two players on different sides.")
    return kept


def _load_game(text: str) -> Any:
    # To unpickle this function, a new process imports the package, which registers the games.
    return pyspiel.load_game(text)


def _load_state(game: SpielGame, text: str) -> Any:
    return game.deserialize_state(text)


def _most_turns(rules: Rules, players: int) -> int:
    """Return the turns of a game in which each piece is placed alone, and as late as it may be."""
    return len(rules.pieces) * rules.copies * rules.stall_rounds * players


def _number_of(event: Chance) -> int:
    if isinstance(event, Starts):
        return KINDS + event.seat
    assert event.tile is not None  # Only a view has unseen draws.
    return event.tile.index


def _event_of(state: State, number: int) -> Chance:
    count = KINDS + len(state.hands)
    if not 0 <= number < count:
        raise illegal_action(
            f"Chance's action must be from 0 to {count - 1}, not {number_text(number)}."
        )
    if number >= KINDS:
        return Starts(number - KINDS)
    return Rolled(ALL_TILES[number]) if state.phase is Phase.ROLL else Drew(ALL_TILES[number])
