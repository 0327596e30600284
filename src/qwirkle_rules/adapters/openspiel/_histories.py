"""What each player remembers of a game, as text."""

import attrs

from qwirkle_rules import Event, Hand, Move, State, redact
from qwirkle_rules._support.value import Value
from qwirkle_rules.adapters._encoding.draft import ActionDraft
from qwirkle_rules.adapters._encoding.observations import sees_actions
from qwirkle_rules.notation import format_hand


@attrs.frozen
class Histories(Value):
    """Records with a line for everything that was seen to happen.

    They are a spectator's, each seat's, and of each seat's the lines that nobody else saw.
    """

    public: str
    seats: tuple[str, ...]
    secrets: tuple[str, ...]
    has_moves: bool = False

    @staticmethod
    def blank(players: int) -> "Histories":
        """Return the histories before the deal."""
        return Histories("", ("",) * players, ("",) * players)

    def with_action(self, draft: ActionDraft, action: int) -> "Histories":
        """Add one action, for those who may watch it."""
        state = draft.state
        line = f"\n{state.seat}: {draft.describe(action)}"
        return self._with(state.seat, line, line if sees_actions(state, None) else "")

    def with_event(self, state: State, event: Event) -> "Histories":
        """Add a finished move or an outcome of chance."""
        seat, public = state.seat, redact(state, event, None)
        later = self._with(seat, f"\n{seat}: {event!r}", f"\n{seat}: {public!r}")
        return attrs.evolve(later, has_moves=True) if isinstance(event, Move) else later

    def guessed_by(self, seat: int, guess: State) -> "Histories":
        """Keep one seat's record. The others get what is public, and their guessed pieces."""
        seats, secrets = list(self.seats), list(self.secrets)
        for other, hand in enumerate(guess.hands):
            if other != seat:
                aside = guess.aside.tiles if other == guess.seat else ()
                held = f"[{format_hand(hand)}], aside [{format_hand(Hand(aside))}]"
                secrets[other] = f"\n{other}: holds {held}"
                seats[other] = self.public + secrets[other]
        return Histories(self.public, tuple(seats), tuple(secrets), self.has_moves)

    def _with(self, mover: int, for_mover: str, for_others: str) -> "Histories":
        seats = [
            record + (for_mover if seat == mover else for_others)
            for seat, record in enumerate(self.seats)
        ]
        secrets = list(self.secrets)
        if for_mover != for_others:
            secrets[mover] += for_mover
        return Histories(self.public + for_others, tuple(seats), tuple(secrets), self.has_moves)
