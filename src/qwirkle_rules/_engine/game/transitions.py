"""Carrying events out: the order of a turn.

A `MutableState` is a private, mutable copy of a state. Its methods trust their arguments; `apply`
checks an event first, and freezes the result.
"""

from collections.abc import Callable, Sequence

from qwirkle_rules._engine.checks.alternatives import forced_roll, offered_moves
from qwirkle_rules._engine.checks.playable import can_place, could_ever_place
from qwirkle_rules._engine.endings import (
    hands_are_stuck,
    has_stalled,
    named_winners,
    nobody_is_left_to_beat,
    nothing_fits,
    went_out,
)
from qwirkle_rules._engine.rulebook import rulebook_of
from qwirkle_rules._engine.seats import seat_after
from qwirkle_rules._kernel import without
from qwirkle_rules._model.alternative import Alternative, Effect
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.events import DREW_BY_KIND, ROLLED_BY_KIND, Event, Place, Starts
from qwirkle_rules._model.hand import Hand, trusted_hand
from qwirkle_rules._model.state import (
    DRAW,
    FRESH_TURN,
    MOVE,
    OVER,
    ROLL,
    START,
    State,
    TurnState,
    trusted_state,
)
from qwirkle_rules._model.tile import Tile, kinds_of

# Returns one of `range(count)`.
Below = Callable[[int], int]


def counted(made: tuple[tuple[str, int], ...], move: Alternative) -> tuple[tuple[str, int], ...]:
    """Return the moves made in a turn, with one more."""
    counts, name = dict(made), type(move).__name__
    counts[name] = counts.get(name, 0) + 1
    return tuple(sorted(counts.items()))


class MutableState:
    """A state that is being changed into the next one."""

    __slots__ = (
        "bag_size",
        "board",
        "book",
        "hands",
        "phase",
        "resigned",
        "scores",
        "seat",
        "turn",
        "unseen",
    )

    def __init__(self, state: State) -> None:
        self.book = rulebook_of(state.variant)
        self.board = state.board
        self.hands = list(state.hands)
        self.scores = state.scores
        self.seat = state.seat
        self.phase = state.phase
        self.bag_size = state.bag_size
        self.resigned = state.resigned
        self.unseen = state._unseen
        self.turn = state._turn

    def freeze(self) -> State:
        """Return the state as it now is."""
        return trusted_state(
            self.book.variant,
            self.board,
            tuple(self.hands),
            self.scores,
            self.seat,
            self.phase,
            self.bag_size,
            self.resigned,
            self.unseen,
            self.turn,
        )

    # What players do

    def place(self, place: Place, board: Board, points: int) -> None:
        """Finish a placement whose pieces have left the hand and made `board`."""
        again = self.book.has_extra_turns and self.book.plays_again(self.board, place)
        self.board = board
        self.turn = TurnState(keeps_turn=True) if again else FRESH_TURN
        self.add_points(points)
        self.finish_placing()

    def make(self, move: Alternative, effect: Effect) -> None:
        """Carry out a move that places nothing. Traded pieces stay aside until others are drawn."""
        self.add_points(effect.points)
        made = counted(self.turn.made, move) if effect.keeps_turn else ()
        self.turn = TurnState(made=made, keeps_turn=effect.keeps_turn, idle=self.turn.idle)
        if effect.trade:
            self.turn = self.turn._replace(aside=effect.trade, refill_to=len(self.hands[self.seat]))
            self.take(effect.trade.tiles, effect.trade.unknown)
            self.phase = DRAW
        elif effect.roll:
            self.pick_up(effect.roll.tiles)
        else:
            self.finish_move()

    def resign(self, seat: int) -> None:
        """Take a seat out of the game. If it was to move, the next is, and no turn is counted."""
        self.resigned = tuple(sorted([*self.resigned, seat]))
        if nobody_is_left_to_beat(self.freeze()):
            self.end("resigned")
            return
        if seat == self.seat:
            self.turn = TurnState(idle=self.turn.idle)
            self.seat = seat_after(seat, len(self.hands), self.resigned)
        self.begin()

    # What chance does

    def draws_owed(self) -> int:
        """Return how many more pieces the player must draw."""
        full = self.turn.refill_to or self.book.hand_sizes[self.seat]
        return min(full - len(self.hands[self.seat]), self.bag_size)

    def draw(self, kind: int | None) -> None:
        """Draw one piece, which shows `kind` if it was seen."""
        if kind is None:
            hand = self.hands[self.seat]
            self.hands[self.seat] = trusted_hand(hand._kinds, hand.unknown + 1)
        else:
            self.reveal(bytes([kind]))
            self.give([kind])
        self.bag_size -= 1
        if not self.draws_owed():
            self.finish_drawing()

    def roll(self, kind: int) -> None:
        """Put the first cube that is aside back in the hand, showing `kind`."""
        self.give([kind])
        self.turn = self.turn._replace(aside=trusted_hand(self.turn.aside._kinds[1:]))
        if not self.turn.aside:
            self.finish_move()

    def start(self, seat: int) -> None:
        """Give the opening to a seat."""
        self.seat = seat
        self.turn = FRESH_TURN
        self.await_move()

    def resolve_chance(self, below: Below, events: list[Event]) -> None:
        """Let `below` decide until a player must. All pieces must be known."""
        while self.phase is not MOVE and self.phase is not OVER:
            if self.phase is DRAW:
                self.draw_all(below, events)
            elif self.phase is ROLL:
                shown = self.book.faces[self.turn.aside._kinds[0]]
                kind = shown[below(len(shown))]
                events.append(ROLLED_BY_KIND[kind])
                self.roll(kind)
            else:
                seats = self.book.starters(self.hands)
                seat = seats[below(len(seats))]
                events.append(Starts(seat))
                self.start(seat)

    def draw_all(self, below: Below, events: list[Event]) -> None:
        """Make all the draws that the player is owed, with one new hand instead of one for each."""
        bag = bytearray(self.unseen)
        rolls = self.book.rolls
        drawn = []
        for left in range(len(bag), len(bag) - self.draws_owed(), -1):
            kind = bag.pop(below(left))
            if rolls:
                shown = self.book.faces[kind]
                kind = shown[below(len(shown))]
            drawn.append(kind)
            events.append(DREW_BY_KIND[kind])
        self.unseen = bytes(bag)
        self.bag_size -= len(drawn)
        self.give(drawn)
        self.finish_drawing()

    # What follows by itself

    def finish_placing(self) -> None:
        """End the game, or else have the player draw."""
        # Nearly always the next hand shows, more cheaply than `endings` can, that play goes on.
        next_hand = self.hands[(self.seat + 1) % len(self.hands)]
        goes_on = not self.resigned and could_ever_place(self.book, self.board, next_hand._kinds)
        if not self.bag_size and went_out(self.freeze()):
            self.add_points(self.book.rules.finishing_bonus)
            self.end("went_out")
        elif not goes_on and nothing_fits(self.freeze()):
            self.end("blocked")
        elif self.bag_size:
            self.phase = DRAW
        else:
            self.end_turn(idle=0)

    def finish_drawing(self) -> None:
        """Go on from a full hand: after an exchange, after a placement, or in the deal."""
        if self.turn.refill_to:
            aside = self.turn.aside
            self.conceal(aside._kinds)
            self.bag_size += len(aside)
            self.finish_move()
        elif self.board._layout:
            self.end_turn(idle=0)
        elif self.seat + 1 < len(self.hands):
            self.seat += 1
        else:
            self.finish_deal()

    def finish_deal(self) -> None:
        """Settle who opens, or leave that to chance."""
        if self.turn.first is not None:
            self.start(self.turn.first)
        elif self.book.rules.open_hands and len(seats := self.book.starters(self.hands)) == 1:
            self.start(seats[0])
        else:
            # Hidden hands always announce the starter, since a view cannot work it out.
            self.seat = 0
            self.phase = START

    def finish_move(self) -> None:
        """Go on from a move that placed nothing, or from a forced roll."""
        if self.turn.keeps_turn:
            self.turn = TurnState(made=self.turn.made, idle=self.turn.idle)
            self.await_move()
        else:
            self.end_turn(idle=self.turn.idle + 1)

    def end_turn(self, idle: int) -> None:
        """Begin the next turn, `idle` turns after the last placement, or end the game."""
        plays_again = self.turn.keeps_turn
        self.turn = TurnState(idle=idle) if idle else FRESH_TURN
        self.phase = MOVE
        if idle and has_stalled(self.freeze()):
            self.end("stalled")
            return
        if not plays_again:
            self.seat = seat_after(self.seat, len(self.hands), self.resigned)
        self.await_move(self.book.has_goal)

    def begin(self) -> None:
        """Go on from a position that no turn has just led to."""
        self.phase = MOVE
        if nothing_fits(self.freeze()):
            self.end("blocked")
        else:
            self.await_move()

    def await_move(self, asks_for_goal: bool = False) -> None:
        """Wait for the player, unless the game ends here or they have to roll."""
        self.phase = MOVE
        is_stuck = self.book.rules.open_hands and self.is_stuck()
        if not (is_stuck or asks_for_goal):
            return
        state = self.freeze()
        if is_stuck and hands_are_stuck(state):
            self.end("blocked")
        elif asks_for_goal and (reason := self.book.goal(state)):
            self.end(reason)
        elif is_stuck and not offered_moves(self.book, state):
            self.force_roll(forced_roll(self.book, state))

    def is_stuck(self) -> bool:
        """Say whether the player's hand is known, and as it lies has no placement."""
        hand = self.hands[self.seat]
        return not hand.unknown and not can_place(self.book, self.board, hand)

    def force_roll(self, pieces: Hand) -> None:
        """Roll the pieces that the variant names for a player who has no move, if there are any."""
        if pieces:
            self.turn = self.turn._replace(keeps_turn=True)
            self.pick_up(pieces.tiles)

    def end(self, reason: str) -> None:
        """End the game, and let the variant settle the scores and then name the winners."""
        self.phase = OVER
        self.turn = TurnState(ending=reason)
        if self.book.judges_endings:
            self.scores = self.book.final_scores(self.freeze())
            self.turn = TurnState(ending=reason, winners=named_winners(self.freeze()))

    # Moving points and pieces

    def add_points(self, points: int) -> None:
        """Add to the mover's score."""
        scores = list(self.scores)
        scores[self.seat] += points
        self.scores = tuple(scores)

    def take(self, tiles: Sequence[Tile], unknown: int = 0) -> None:
        """Take pieces from the mover's hand: `tiles`, and some more of its unknown ones."""
        hand = self.hands[self.seat]
        kept = hand.without(tiles)
        self.hands[self.seat] = trusted_hand(kept._kinds, kept.unknown - unknown)
        self.reveal(without(kinds_of(tiles), hand._kinds))
        if not self.bag_size and not any(hand.unknown for hand in self.hands):
            self.unseen = b""  # What `position(bag=[])` left out of the game is now known.

    def give(self, kinds: list[int]) -> None:
        """Add pieces to the mover's hand."""
        hand = self.hands[self.seat]
        kinds += hand._kinds
        kinds.sort()
        self.hands[self.seat] = trusted_hand(bytes(kinds), hand.unknown)

    def pick_up(self, tiles: tuple[Tile, ...]) -> None:
        """Take cubes from the hand to roll them. What they showed no longer matters."""
        self.take(tiles)
        pieces = bytes(sorted(kinds_of(tiles).translate(self.book.piece_of)))
        self.turn = self.turn._replace(aside=trusted_hand(pieces))
        self.phase = ROLL

    def reveal(self, kinds: bytes) -> None:
        """Take the pieces that show `kinds` out of the unseen ones."""
        self.unseen = without(self.unseen, kinds.translate(self.book.piece_of))

    def conceal(self, kinds: bytes) -> None:
        """Add the pieces that show `kinds` to the unseen ones."""
        self.unseen = bytes(sorted(self.unseen + kinds.translate(self.book.piece_of)))
