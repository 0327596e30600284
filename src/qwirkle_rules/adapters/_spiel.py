"""The game and state classes that OpenSpiel calls."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from qwirkle_rules._engine.chance import chance_outcomes
from qwirkle_rules._engine.hidden import determinize
from qwirkle_rules._engine.positions import new_state
from qwirkle_rules._engine.turns import apply
from qwirkle_rules._extras import needs_extra
from qwirkle_rules._model.errors import QwirkleError
from qwirkle_rules._model.events import Chance, Drew, Event, Rolled, Starts
from qwirkle_rules._model.rules import Rules
from qwirkle_rules._model.state import MOVE, OVER, ROLL, State
from qwirkle_rules._model.value import spell
from qwirkle_rules._model.variant import Variant
from qwirkle_rules.adapters._draft import ActionDraft, illegal_action, redraft
from qwirkle_rules.adapters._numbering import KINDS, TILE_OF, action_count, kind_of
from qwirkle_rules.adapters._observing import seen_by
from qwirkle_rules.adapters._payoffs import payoffs
from qwirkle_rules.adapters._records import Records
from qwirkle_rules.adapters._showing import show
from qwirkle_rules.adapters._spiel_observers import Recollection, Snapshot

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
        if players < 2:
            raise QwirkleError("An OpenSpiel game needs at least two players.")
        rules = self.variant.rules
        moves_a_turn = 2 if rules._rolls else 1
        info = pyspiel.GameInfo(
            num_distinct_actions=action_count(self.variant),
            max_chance_outcomes=KINDS + players,
            num_players=players,
            min_utility=-1 / (players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=_most_turns(rules, players) * moves_a_turn * (rules.hand_size + 1),
        )
        super().__init__(self.game_type, info, params)

    def new_initial_state(self) -> "SpielState":
        """Return the state before the deal."""
        return SpielState(self, self._start, Records("", ("",) * self.num_players()))

    def max_chance_nodes_in_history(self) -> int:
        """Count the deal, the choice of an opener, and a whole new hand in every turn."""
        rules, players = self.variant.rules, self.num_players()
        draws: int = (players + _most_turns(rules, players)) * rules.hand_size
        return draws + 1 + (_PLENTY_OF_ROLLS if rules._rolls else 0)

    def make_py_observer(
        self, iig_obs_type: Any = None, params: Any = None
    ) -> Recollection | Snapshot:
        """Return an observer of all that one player sees."""
        if isinstance(iig_obs_type, dict):  # Asked for no type, C++ passes the parameters first.
            iig_obs_type, params = None, iig_obs_type
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        one_player = wanted.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or not (wanted.public_info and (one_player or self.variant.rules.open_hands)):
            raise QwirkleError(
                "An observer takes no parameters, and shows what is public with one player's hand."
            )
        return (
            Recollection() if wanted.perfect_recall else Snapshot(self.variant, self.num_players())
        )

    def __reduce__(self) -> tuple[object, ...]:
        return _load_game, (str(self),)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A draft, and what each player remembers. OpenSpiel clones and pickles the attributes."""

    def __init__(self, game: SpielGame, draft: ActionDraft, records: Records) -> None:
        super().__init__(game)
        self._draft = draft
        self._records = records

    @property
    def draft(self) -> ActionDraft:
        """The move that is being built. Its state shows every hand."""
        return self._draft

    def current_player(self) -> int:
        """Return the seat that decides, or OpenSpiel's number for chance or for the end."""
        state = self._draft.state
        if state.phase is MOVE:
            return state.seat
        return int(pyspiel.PlayerId.TERMINAL if state.phase is OVER else pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        """Say whether the game is over."""
        return self._draft.state.phase is OVER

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
        records = self._records.guessed_by(player, guess)
        # Not a clone, whose history would hold the true draws.
        return SpielState(self.get_game(), redraft(guess, draft.actions), records)

    def _legal_actions(self, player: int) -> tuple[int, ...]:
        return self._draft.legal_actions

    def _apply_action(self, action: int) -> None:
        state, records = self._draft.state, self._records
        event: Event | None
        if state.phase is MOVE or state.phase is OVER:
            draft = self._draft.after(action)
            event, records = draft.move, records.with_action(self._draft, action)
        else:
            event = _event_of(state, action)
        if event is not None:
            draft, records = ActionDraft(apply(state, event)), records.with_event(state, event)
        self._draft, self._records = draft, records

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return repr(_event_of(self._draft.state, action))
        return self._draft.describe(action)

    def __str__(self) -> str:
        return show(self._draft.state, self._draft)

    def __reduce__(self) -> tuple[object, ...]:
        return _load_state, (self.get_game(), self.serialize())


def _load_game(text: str) -> Any:
    # A worker process may unpickle a game before anything has registered it there.
    import_module("qwirkle_rules.adapters.openspiel")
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
    return kind_of(event.tile)


def _event_of(state: State, number: int) -> Chance:
    count = KINDS + len(state.hands)
    if not 0 <= number < count:
        raise illegal_action(f"Chance's action must be from 0 to {count - 1}, not {spell(number)}.")
    if number >= KINDS:
        return Starts(number - KINDS)
    return Rolled(TILE_OF[number]) if state.phase is ROLL else Drew(TILE_OF[number])
