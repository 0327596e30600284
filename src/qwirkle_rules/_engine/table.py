"""Carrying events out: the order of a turn, and the endings.

A `Table` is a private, mutable copy of a state. Its methods trust their arguments; `turns` checks
an event first, and freezes the table afterwards.
"""

from collections.abc import Callable, Iterable

from qwirkle_rules._engine.chance import starters
from qwirkle_rules._engine.options import alternatives, can_place, could_ever_place, on_offer
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.events import (
    DREW_BY_KIND,
    ROLLED_BY_KIND,
    Event,
    Exchange,
    Reroll,
    Starts,
)
from qwirkle_rules._model.hand import Hand, trusted_hand
from qwirkle_rules._model.results import Ending
from qwirkle_rules._model.state import DRAW, FRESH_TURN, MOVE, OVER, ROLL, START, State, Turn
from qwirkle_rules._model.tile import Tile

# Returns one of `range(count)`.
Below = Callable[[int], int]


class Table:
    """A state that is being changed into the next one."""

    __slots__ = (
        "bag_size",
        "board",
        "hands",
        "phase",
        "rules",
        "scores",
        "seat",
        "turn",
        "unseen",
        "variant",
    )

    def __init__(self, state: State) -> None:
        self.variant = state.variant
        self.rules = state.variant.rules
        self.board = state.board
        self.hands = list(state.hands)
        self.scores = state.scores
        self.seat = state.seat
        self.phase = state.phase
        self.bag_size = state.bag_size
        self.unseen = state._unseen
        self.turn = state._turn

    def freeze(self) -> State:
        """Return the table as a state."""
        return State(
            self.variant,
            self.board,
            tuple(self.hands),
            self.scores,
            self.seat,
            self.phase,
            self.bag_size,
            self.unseen,
            self.turn,
        )

    # Moves

    def take(self, tiles: Iterable[Tile], unknown: int = 0) -> None:
        """Take pieces from the mover's hand. One not known to be there was an unknown one."""
        hand = self.hands[self.seat]
        known = bytearray(hand._kinds)
        for tile in tiles:
            if tile._kind in known:
                known.remove(tile._kind)
            else:
                unknown += 1
                self.reveal(tile._kind)
        self.hands[self.seat] = trusted_hand(bytes(known), hand.unknown - unknown)
        if unknown and not self.bag_size and not any(hand.unknown for hand in self.hands):
            self.unseen = b""  # What `position(bag=[])` left out of the game is now known.

    def place(self, board: Board, points: int) -> None:
        """Finish a placement whose pieces have left the hand and made `board`."""
        self.board = board
        self.turn = FRESH_TURN
        went_out = self.bag_size == 0 and not self.hands[self.seat]
        scores = list(self.scores)
        scores[self.seat] += points + (self.rules.finishing_bonus if went_out else 0)
        self.scores = tuple(scores)
        if went_out:
            self.end("went_out")
        elif not self.anything_fits():
            self.end("blocked")
        elif self.bag_size:
            self.phase = DRAW
        else:
            self.end_turn(idle=0)

    def exchange(self, move: Exchange) -> None:
        """Set pieces aside. They go into the bag once as many have been drawn."""
        self.take(move.tiles, move.unknown)
        held = len(self.hands[self.seat]) + len(move.tiles) + move.unknown
        aside = Hand(move.tiles, unknown=move.unknown)
        self.turn = Turn(aside=aside, idle=self.turn.idle, refill_to=held)
        self.phase = DRAW

    def reroll(self, move: Reroll) -> None:
        """Pick up cubes to roll."""
        self.turn = self.turn._replace(rerolls=self.turn.rerolls + 1)
        self.pick_up(move.tiles)

    def pass_turn(self) -> None:
        """End the turn with nothing placed."""
        self.end_turn(idle=self.turn.idle + 1)

    # Chance

    def draws_owed(self) -> int:
        """Return how many more pieces the player must draw."""
        full = self.turn.refill_to or self.rules.hand_size
        return min(full - len(self.hands[self.seat]), self.bag_size)

    def draw(self, kind: int | None) -> None:
        """Draw one piece, which shows `kind` if it was seen."""
        if kind is None:
            hand = self.hands[self.seat]
            self.hands[self.seat] = trusted_hand(hand._kinds, hand.unknown + 1)
        else:
            self.reveal(kind)
            self.give([kind])
        self.bag_size -= 1
        if not self.draws_owed():
            self.finish_drawing()

    def roll(self, kind: int) -> None:
        """Put the first cube that is aside back in the hand, showing `kind`."""
        self.give([kind])
        self.turn = self.turn._replace(aside=trusted_hand(self.turn.aside._kinds[1:]))
        if not self.turn.aside:
            self.await_move()

    def start(self, seat: int) -> None:
        """Give the opening to a seat."""
        self.seat = seat
        self.turn = FRESH_TURN
        self.await_move()

    def resolve_chance(self, below: Below, events: list[Event]) -> None:
        """Let `below` decide until a player must. All pieces must be known."""
        faces = self.rules._faces
        while self.phase is not MOVE and self.phase is not OVER:
            if self.phase is DRAW:
                self.draw_all(below, events)
            elif self.phase is ROLL:
                shown = faces[self.turn.aside._kinds[0]]
                kind = shown[below(len(shown))]
                events.append(ROLLED_BY_KIND[kind])
                self.roll(kind)
            else:
                seats = starters(self.variant, self.hands)
                seat = seats[below(len(seats))]
                events.append(Starts(seat))
                self.start(seat)

    def draw_all(self, below: Below, events: list[Event]) -> None:
        """Make all the draws that the player is owed, with one new hand instead of one for each."""
        bag = bytearray(self.unseen)
        rolls = self.rules._rolls
        drawn = []
        for left in range(len(bag), len(bag) - self.draws_owed(), -1):
            kind = bag.pop(below(left))
            if rolls:
                shown = self.rules._faces[kind]
                kind = shown[below(len(shown))]
            drawn.append(kind)
            events.append(DREW_BY_KIND[kind])
        self.unseen = bytes(bag)
        self.bag_size -= len(drawn)
        self.give(drawn)
        self.finish_drawing()

    # What follows by itself

    def begin(self) -> None:
        """Go on from a position that was set up and not played into."""
        if self.anything_fits():
            self.await_move()
        else:
            self.end("blocked")

    def finish_drawing(self) -> None:
        """Go on from a full hand: after an exchange, after a placement, or in the deal."""
        if self.turn.refill_to:
            aside = self.turn.aside
            self.conceal(aside._kinds)
            self.bag_size += len(aside)
            self.end_turn(idle=self.turn.idle + 1)
        elif self.board._layout:
            self.end_turn(idle=0)
        elif self.seat + 1 < len(self.hands):
            self.seat += 1
        elif self.turn.first is not None:
            self.start(self.turn.first)
        elif self.rules.open_hands and len(seats := starters(self.variant, self.hands)) == 1:
            self.start(seats[0])
        else:
            # Hidden hands always announce the starter, since a view cannot work it out.
            self.seat = 0
            self.phase = START

    def end_turn(self, idle: int) -> None:
        """Hand the turn on, `idle` turns after the last placement."""
        if idle >= self.rules.stall_rounds * len(self.hands):
            self.end("stalled")
            return
        self.turn = Turn(idle=idle) if idle else FRESH_TURN
        self.seat = (self.seat + 1) % len(self.hands)
        self.await_move()

    def await_move(self) -> None:
        """Wait for the player, unless open hands show that they or everyone cannot place."""
        self.phase = MOVE
        hand = self.hands[self.seat]
        if not self.rules.open_hands or hand.unknown or can_place(self.variant, self.board, hand):
            return
        if self.hands_are_stuck():
            self.end("blocked")
        elif not alternatives(self.freeze()):
            self.pick_up(hand.tiles)

    def end(self, ending: Ending) -> None:
        """End the game."""
        self.phase = OVER
        self.turn = Turn(ending=ending)

    def anything_fits(self) -> bool:
        """Say whether any piece that is still in the game could be placed."""
        next_hand = self.hands[(self.seat + 1) % len(self.hands)]
        return (
            could_ever_place(self.variant, self.board, next_hand._kinds)
            or could_ever_place(self.variant, self.board, self.held() + self.unseen)
            or not self.board._layout
        )

    def hands_are_stuck(self) -> bool:
        """Say whether nothing held could ever be placed, and nothing else can reach a hand."""
        if not self.board or any(hand.unknown for hand in self.hands):
            return False
        if could_ever_place(self.variant, self.board, self.held()):
            return False
        return not (self.bag_size and Exchange in on_offer(self.freeze()))

    # Moving pieces

    def held(self) -> bytes:
        """Return the known pieces of all hands."""
        return b"".join([hand._kinds for hand in self.hands])

    def give(self, kinds: list[int]) -> None:
        """Add pieces to the mover's hand."""
        hand = self.hands[self.seat]
        kinds += hand._kinds
        kinds.sort()
        self.hands[self.seat] = trusted_hand(bytes(kinds), hand.unknown)

    def pick_up(self, tiles: tuple[Tile, ...]) -> None:
        """Take cubes from the hand to roll them. What they showed no longer matters."""
        self.take(tiles)
        pieces = bytes(sorted(self.rules._piece_of[tile._kind] for tile in tiles))
        self.turn = self.turn._replace(aside=trusted_hand(pieces))
        self.phase = ROLL

    def reveal(self, kind: int) -> None:
        """Take the piece that shows `kind` out of the unseen ones."""
        self.unseen = self.unseen.replace(self.rules._piece_of[kind : kind + 1], b"", 1)

    def conceal(self, kinds: bytes) -> None:
        """Add the pieces that show `kinds` to the unseen ones."""
        self.unseen = bytes(sorted(self.unseen + kinds.translate(self.rules._piece_of)))
