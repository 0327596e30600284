"""When a game ends, and who has won. `game.transitions` asks these questions in turn."""

from collections.abc import Iterator

from qwirkle_rules._engine.checks.alternatives import effect_of, offered_moves
from qwirkle_rules._engine.checks.playable import can_place, could_ever_place
from qwirkle_rules._engine.rulebook import rulebook_of
from qwirkle_rules._engine.seats import seat_after, sides_left, teams
from qwirkle_rules._model.alternative import NO_EFFECT
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.results import Outcome, top_seats, trusted_outcome
from qwirkle_rules._model.state import State, TurnState, with_turn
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
    if state._turn.winners is None and not (state.resigned or rulebook_of(state.variant).has_teams):
        return trusted_outcome(reason, state.scores)
    winners = state._turn.winners or top_seats(state.scores, state.resigned, teams(state))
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
    """Say whether open hands can never be placed, and nobody will be offered a way out."""
    book = rulebook_of(state.variant)
    if not book.rules.open_hands or not state.board:
        return False
    if any(hand.unknown for hand in _hands_in_play(state)):
        return False
    if can_place(book, state.board, state.hands[state.seat]) or not book.is_blocked(state):
        return False
    return all(
        effect_of(later, move) == NO_EFFECT
        for later in _turns_to_the_stall(state)
        for moves in offered_moves(book, later).values()
        for move in moves
    )


def _turns_to_the_stall(state: State) -> Iterator[State]:
    """Yield the state of each turn from this one on, if everyone passes."""
    while True:
        yield state
        seat = seat_after(state.seat, len(state.hands), state.resigned)
        state = with_turn(state, seat, TurnState(idle=state.idle_turns + 1))
        if has_stalled(state):
            return


def is_blocked(state: State) -> bool:
    """Say whether nobody will ever place again, at the start of a turn."""
    return nothing_fits(state) or hands_are_stuck(state)


def has_stalled(state: State) -> bool:
    """Say whether those who are left have gone too many rounds without a placement."""
    return state.idle_turns >= rulebook_of(state.variant).rules.stall_rounds * players_left(state)


def nobody_is_left_to_beat(state: State) -> bool:
    """Say whether all sides but one have resigned, or the only side has."""
    return bool(state.resigned) and len(sides_left(state)) < min(2, len(teams(state)))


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
