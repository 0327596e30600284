"""What each player remembers of a game, as text."""

import attrs

from qwirkle_rules import Event, Hand, State, redact
from qwirkle_rules._support.value import Value
from qwirkle_rules.adapters._draft import ActionDraft
from qwirkle_rules.adapters._observing import sees_actions
from qwirkle_rules.notation import format_hand


@attrs.frozen
class Memories(Value):
    """A spectator's record and each seat's, with a line for everything that they saw happen."""

    public: str
    seats: tuple[str, ...]

    def with_action(self, draft: ActionDraft, action: int) -> "Memories":
        """Add one action, for those who may watch it."""
        state = draft.state
        line = f"\n{state.seat}: {draft.describe(action)}"
        return self._with(state, line, line if sees_actions(state, None) else "")

    def with_event(self, state: State, event: Event) -> "Memories":
        """Add a finished move or an outcome of chance."""
        public = redact(state, event, None)
        return self._with(state, f"\n{state.seat}: {event!r}", f"\n{state.seat}: {public!r}")

    def guessed_by(self, seat: int, guess: State) -> "Memories":
        """Keep one seat's record. The others get what is public, and their guessed pieces."""
        seats = list(self.seats)
        for other, hand in enumerate(guess.hands):
            if other != seat:
                aside = guess.aside.tiles if other == guess.seat else ()
                held = f"[{format_hand(hand)}], aside [{format_hand(Hand(aside))}]"
                seats[other] = f"{self.public}\n{other}: holds {held}"
        return Memories(self.public, tuple(seats))

    def _with(self, state: State, for_mover: str, for_others: str) -> "Memories":
        seats = [
            record + (for_mover if seat == state.seat else for_others)
            for seat, record in enumerate(self.seats)
        ]
        return Memories(self.public + for_others, tuple(seats))
