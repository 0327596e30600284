"""The search bot's short games, against a plain retelling of them."""

import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN
from qwirkle_rules._engine.simulating import kernel_position
from qwirkle_rules._kernel.dice import Dice
from qwirkle_rules._kernel.lookahead import Lookahead
from qwirkle_rules._model.tile import kinds_of
from qwirkle_rules.variants import Tiles
from tests.helpers import place, state_of, tiles

SOLITAIRE = Tiles(attrs.evolve(CHILDREN.rules, min_players=1, qwirkle_bonus=4, finishing_bonus=5))
COINS = [tiles("R1 R2"), tiles("B1 B2")]


class ShortGame:
    """One deal of a view's unseen pieces, played on with lists and the public functions."""

    def __init__(self, view, seed):
        self.variant, self.player, self.left = view.variant, view.seat, view.bag_size
        self.faces = {face: piece for piece in view.variant.rules.pieces for face in piece}
        self.board, self.dice, self.deck = dict(view.board), Dice(seed), []
        for piece in view.unseen:
            other = self.dice.below(len(self.deck) + 1)
            self.deck.append(self.rolled(piece))
            self.deck[other], self.deck[-1] = self.deck[-1], self.deck[other]
        self.hands = [
            [*hand.tiles, *(self.deck.pop(0) for _ in range(hand.unknown))] for hand in view.hands
        ]

    def rolled(self, piece):
        faces = self.faces[piece]
        return faces[self.dice.below(len(faces))] if len(faces) > 1 else piece

    def roll(self, seat, pieces):
        for piece in pieces:
            self.hands[seat].remove(piece)
            self.hands[seat].append(self.rolled(piece))

    def give_up(self, seat, pieces):
        for piece in pieces:
            self.hands[seat].remove(piece)
        while self.left and len(self.hands[seat]) < self.variant.rules.hand_size:
            self.hands[seat].append(self.deck.pop(-1 if seat == self.player else 0))
            self.left -= 1

    def points(self, seat, play):
        went_out = not self.left and len(play.tiles) == len(self.hands[seat])
        lines = qr.score(qr.Board(self.board), play, variant=self.variant).total
        return lines + went_out * self.variant.rules.finishing_bonus

    def lay(self, seat, play):
        points = self.points(seat, play)
        self.board.update(play.tiles)
        self.give_up(seat, [face for _, face in play.tiles])
        return points

    def turn(self, seat):
        hand = self.hands[seat]
        for rolls_left in (3, 2, 1, 0):
            if plays := qr.placements(qr.Board(self.board), hand):
                return self.lay(seat, max(plays, key=lambda play: self.points(seat, play)))
            if rolls_left:
                self.roll(seat, sorted(set(hand)))
        return 0

    def lead(self, move, turns):
        seat, players = self.player, len(self.hands)
        gains = [0] * players
        if isinstance(move, qr.Place):
            gains[seat] = self.lay(seat, move)
        elif isinstance(move, qr.Exchange):
            self.give_up(seat, move.tiles)
        elif isinstance(move, qr.Reroll):
            self.roll(seat, move.tiles)
            gains[seat] = self.turn(seat)
        for _ in range(turns - 1):
            if gains[seat] and not self.left and not self.hands[seat]:
                break
            seat = (seat + 1) % players
            gains[seat] += self.turn(seat)
        own = gains.pop(self.player)
        return own * max(1, players - 1) - sum(gains)


def candidate(view, move):
    if isinstance(move, qr.Place):
        return view.board._frame.pack(move.tiles), ShortGame(view, 0).points(view.seat, move), b""
    return b"", 0, kinds_of(getattr(move, "tiles", ()))


def short_handed(variant, size, **more):
    return type(variant)(attrs.evolve(variant.rules, hand_size=size, **more))


POSITIONS = {
    "hidden hands": (
        state_of("R1", "? ?", "G2 ?", "R2 B1", seat=2, variant=short_handed(qr.TILES, 2)),
        [place("R2@1,0"), qr.Exchange(tiles("B1"))],
    ),
    "a short hand": (
        state_of("R1", "P6 P1", "? ?", variant=short_handed(qr.TILES, 3)),
        [place("P1@0,1"), qr.Pass()],
    ),
    "the last of the bag": (
        state_of("R1", "R2", "O1 O3", bag="R3 Y1 Y3", seat=1, variant=short_handed(SOLITAIRE, 2)),
        [place("O1@1,0 O3@1,1"), place("O1@1,0")],
    ),
    "an empty hand": (state_of("R1", "R2 P1", "", "R3 G5", bag=""), [place("R2@1,0"), qr.Pass()]),
    "an opening": (
        state_of("", "R1 B2", "G1 G2", variant=short_handed(qr.CUBES, 2)),
        [qr.Reroll(tiles("B2"))],
    ),
    "stuck cubes": (
        state_of("R1", "G2 G3", "B2 B3", bag="Y1 P1", seat=1, variant=short_handed(qr.CUBES, 2)),
        [qr.Reroll(tiles("B2")), qr.Reroll(tiles("B2 B3"))],
    ),
    "two-sided pieces": (
        state_of("R1", "R1", "B2", variant=short_handed(qr.CUBES, 1, pieces=COINS)),
        [qr.Reroll(tiles("R1"))],
    ),
    "a Qwirkle": (state_of("R1 R2", "O1 Y1", "R3", bag="", variant=SOLITAIRE), [qr.Pass()]),
    "one player": (state_of("R1", "R2 O1", bag="Y3", variant=SOLITAIRE), [place("R2@1,0")]),
}


@pytest.mark.parametrize("name", POSITIONS)
def test_every_candidate_meets_the_same_deals_and_is_followed_by_greedy_turns(name):
    view, moves = POSITIONS[name]
    unknown = [hand.unknown for hand in view.hands]
    lookahead = Lookahead(view.variant.rules._setup, kernel_position(view), unknown, view.bag_size)
    for deals, turns in ((range(3), 5), (range(3, 5), 1)):
        expected = [sum(ShortGame(view, n).lead(move, turns) for n in deals) for move in moves]
        assert lookahead.totals([candidate(view, move) for move in moves], deals, turns) == expected


def lookahead_of(*, unknown=(0, 1), bag_size=1, seat=0, hand_size=12):
    faces, scoring, *_ = qr.TILES.rules._setup
    position = (b"", [b"\1", b"\0"], b"\2\3", seat, 0, 0)
    return Lookahead((faces, scoring, hand_size, 10, False), position, list(unknown), bag_size)


@pytest.mark.parametrize(
    "garbage",
    [{"unknown": [0, 2]}, {"unknown": [0, -1]}, {"bag_size": -1}, {"seat": 2}, {"hand_size": 13}],
    ids=str,
)
def test_the_lookahead_refuses_a_position_that_the_bot_would_never_send(garbage):
    with pytest.raises(ValueError, match=r"^The position is past the kernel's limits\.$"):
        lookahead_of(**garbage)


@pytest.mark.parametrize("aside", [b"\2", b"\x24", b"\xff"])
def test_the_lookahead_refuses_a_candidate_that_is_not_held(aside):
    with pytest.raises(ValueError, match=r"^The player does not hold the candidate's pieces\.$"):
        lookahead_of().totals([(b"", 0, aside)], range(1), 2)
