"""When a game ends, and who has won. `table` asks these questions at the right moments."""

from qwirkle_rules._engine.fitting import could_ever_place
from qwirkle_rules._engine.rulebook import rulebook_of
from qwirkle_rules._model.events import Exchange
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.results import Outcome, top_seats, trusted_outcome
from qwirkle_rules._model.state import State
from qwirkle_rules._support.arguments import require


def outcome(state: State) -> Outcome | None:
    """Return how the game ended, or `None` while it goes on.

    >>> red = [qr.Tile.parse("R1"), qr.Tile.parse("R2")]
    >>> state = qr.position(qr.TILES, board={(0, 0): red[0]}, hands=[red[1:], red], bag=[])
    >>> qr.outcome(qr.apply(state, qr.Place({(1, 0): red[1]})))
    Outcome(reason='went_out', scores=(8, 0), winners=(0,))
    """
    require(state, State, "state")
    reason = state._turn.ending
    if reason is None:
        return None
    if state._turn.winners is None and not state.resigned:
        return trusted_outcome(reason, state.scores)
    winners = state._turn.winners or top_seats(state.scores, state.resigned)
    return Outcome(reason=reason, scores=state.scores, winners=winners)


def went_out(state: State) -> bool:
    """Say whether the player who has just placed has nothing left, and nothing to draw."""
    return state.bag_size == 0 and not state.hands[state.seat]


def nothing_fits(state: State) -> bool:
    """Say whether no piece that is still in the game could ever join the board."""
    book, board = rulebook_of(state.variant), state.board
    if not board._layout:
        return False
    held = b"".join([hand._kinds for hand in (*_hands_in_play(state), state.aside)])
    return not could_ever_place(book, board, held + state._unseen)


def hands_are_stuck(state: State) -> bool:
    """Say whether open hands hold nothing that could ever fit, and can get nothing else."""
    book, board = rulebook_of(state.variant), state.board
    hands = _hands_in_play(state)
    if not book.rules.open_hands or not board or any(hand.unknown for hand in hands):
        return False
    if could_ever_place(book, board, b"".join([hand._kinds for hand in hands])):
        return False
    return not (state.bag_size and Exchange in book.on_offer(state))


def is_blocked(state: State) -> bool:
    """Say whether nobody will ever place again, at the start of a turn."""
    return nothing_fits(state) or hands_are_stuck(state)


def has_stalled(state: State) -> bool:
    """Say whether those who are left have gone too many rounds without a placement."""
    return state.idle_turns >= rulebook_of(state.variant).rules.stall_rounds * players_left(state)


def nobody_is_left_to_beat(state: State) -> bool:
    """Say whether all but one have resigned, or a lone player has."""
    return bool(state.resigned) and players_left(state) <= 1


def players_left(state: State) -> int:
    """Return how many players have not resigned."""
    return len(state.hands) - len(state.resigned)


def named_winners(state: State) -> tuple[int, ...] | None:
    """Return those of a variant's winners who have not resigned. `None` leaves it to the scores."""
    if nobody_is_left_to_beat(state):
        return None
    named = rulebook_of(state.variant).winning_seats(state) or ()
    return tuple(seat for seat in named if seat not in state.resigned) or None


def _hands_in_play(state: State) -> tuple[Hand, ...]:
    # A view cannot tell which unseen tiles lie in a hidden hand, so such a hand always counts.
    if not state.resigned or not state.variant.rules.open_hands:
        return state.hands
    return tuple(hand for seat, hand in enumerate(state.hands) if seat not in state.resigned)
