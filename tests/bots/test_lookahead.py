"""The search bot's short games, against the same games played through `apply`."""

from math import inf

import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN
from qwirkle_rules._kernel import Rng, SampledGames
from qwirkle_rules._kernel.encoding import EXCHANGE
from qwirkle_rules._kernel.position import Position
from qwirkle_rules._search.api import CUTS, ONE, Choices, Lookahead, Ratings
from qwirkle_rules.bots._networks import network_for
from qwirkle_rules.variants import Tiles
from tests.core.boards import SETUP
from tests.helpers import place, state_of, tiles

SOLITAIRE = Tiles(attrs.evolve(CHILDREN.rules, min_players=1, qwirkle_bonus=4, finishing_bonus=5))
COINS = [tiles("R1 R2"), tiles("B1 B2")]


class ShortGame:
    """One deal of a view's unseen pieces. The mover draws from the top, others from the bottom."""

    def __init__(self, view, seed):
        self.rules, self.player, self.rng, self.row = (
            view.variant.rules,
            view.seat,
            Rng(seed // CUTS),
            [],
        )
        self.network = network_for(view)
        for piece in view.unseen:
            self.shuffle_in(piece, top=True)
        cut = seed % CUTS * len(self.row) // CUTS
        self.row, self.rng = self.row[cut:] + self.row[:cut], Rng(seed)
        hands = [
            [*hand.tiles, *(self.draw(seat) for _ in range(hand.unknown))]
            for seat, hand in enumerate(view.hands)
        ]
        del self.row[view.bag_size :]
        self.state = qr.position(
            view.variant,
            board=view.board,
            hands=hands,
            seat=view.seat,
            bag=self.row,
            scores=view.scores,
            resigned=view.resigned,
            rerolls=view.rerolls,
        )

    def rolled(self, piece):
        faces = self.rules.faces(piece)
        return faces[self.rng.below(len(faces))] if len(faces) > 1 else piece

    def shuffle_in(self, piece, top):
        end, other = len(self.row) if top else 0, self.rng.below(len(self.row) + 1)
        self.row.insert(end, self.rolled(piece))
        self.row[other], self.row[end] = self.row[end], self.row[other]

    def draw(self, seat):
        return self.row.pop(-1 if seat == self.player else 0)

    def make(self, move):
        seat, state = self.state.seat, qr.apply(self.state, move)
        while state.phase is qr.Phase.DRAW:
            state = qr.apply(state, qr.Drew(self.draw(seat)))
        for piece in move.tiles if isinstance(move, qr.Exchange) else ():
            self.shuffle_in(piece, top=seat == self.player)
        while state.phase is qr.Phase.ROLL:
            state = qr.apply(state, qr.Rolled(self.rolled(state.aside.tiles[0])))
        self.state = state

    def best(self, to_the_end):
        """Return what the player to move chooses, and what the network says that is worth."""
        limit = 12 if to_the_end else 6 if self.state.seat == self.player else 3
        ratings = Ratings.likeliest(self.state, limit, self.network)
        best = ratings.best()
        return ratings.choices.moves[best], ratings.worths[best], best in ratings.results

    def lead(self, move, to_the_end):
        self.make(move)
        while not qr.outcome(self.state):
            move, worth, ends_game = self.best(to_the_end)
            is_next_turn = self.state.seat == self.player and not self.state.rerolls
            if is_next_turn and not (to_the_end or ends_game):
                break
            self.make(move)
        gains = dict(enumerate(self.state.scores))
        own = ONE * gains.pop(self.player) + (0 if qr.outcome(self.state) else worth)
        others = [gain for seat, gain in gains.items() if seat not in self.state.resigned]
        return own * max(1, len(others)) - ONE * sum(others)


def short_handed(variant, size, **more):
    return type(variant)(attrs.evolve(variant.rules, hand_size=size, **more))


POSITIONS = {
    "hidden hands": (
        state_of("R1", "? ?", "G2 ?", "R2 B1", seat=2, variant=short_handed(qr.TILES, 2)),
        [place("R2@1,0"), qr.Exchange(tiles("B1"))],
    ),
    "a short hand": (
        state_of("R1", "P6 P1", "? ?", variant=short_handed(qr.TILES, 3)),
        [place("P1@0,1")],
    ),
    "the last of the bag": (
        state_of("R1", "R2", "O1 O3", bag="R3 Y1 Y3", seat=1, variant=short_handed(SOLITAIRE, 2)),
        [place("O1@1,0 O3@1,1"), place("O1@1,0")],
    ),
    "an empty hand": (state_of("R1", "R2 P1", "", "R3 G5", bag=""), [place("R2@1,0")]),
    "stuck cubes": (
        state_of("R1", "G2 G3", "B2 B3", bag="Y1 P1", seat=1, variant=short_handed(qr.CUBES, 2)),
        [qr.Reroll(tiles("B2")), qr.Reroll(tiles("B2 B3"))],
    ),
    "two-sided pieces": (
        state_of("R1", "R1", "B2", variant=short_handed(qr.CUBES, 1, pieces=COINS)),
        [qr.Reroll(tiles("R1"))],
    ),
    "a Qwirkle": (state_of("R1 R2", "O1 Y1", "R3", bag="", variant=SOLITAIRE), [place("O1@0,1")]),
    "a resigned seat": (
        state_of("R1", "R2 B1", "? ?", "? ?", resigned=[1], variant=short_handed(qr.TILES, 2)),
        [place("R2@1,0"), qr.Exchange(tiles("B1"))],
    ),
    "one player": (state_of("R1", "R2 O1", bag="Y3", variant=SOLITAIRE), [place("R2@1,0")]),
}


@pytest.mark.parametrize("name", POSITIONS)
def test_every_candidate_meets_the_same_deals_and_is_followed_to_the_movers_next_turn(name):
    view, moves = POSITIONS[name]
    search = Lookahead(Choices.given(view, moves), network_for(view))
    for deals in (range(3), range(15, 50, 11)):
        expected = [
            [ShortGame(view, seed).lead(move, search.to_the_end) for seed in deals]
            for move in moves
        ]
        samples = search.samples(range(len(moves)), deals, inf)
        assert [[lead for lead, _ in each] for each in samples] == expected


def test_no_deal_is_played_after_the_deadline():
    view, moves = POSITIONS["hidden hands"]
    assert Lookahead(Choices.given(view, moves), network_for(view)).samples(
        [0, 1], range(9), 0
    ) == [
        [],
        [],
    ]


def test_the_kernel_refuses_to_rate_without_a_network():
    choices = Choices.every(POSITIONS["one player"][0])
    with pytest.raises(TypeError, match=r"^Rating needs a network\.$"):
        Ratings(choices, None)


def samples(*, unknown=(0, 1), bag_size=1, seat=0, kinds=b"\1"):
    view = Position(b"", [b"\1", b"\0"], b"\2\3", bag_size, seat, unknown=tuple(unknown))
    network = network_for(state_of("R1", "R2", "R3"))
    games = SampledGames(SETUP, view, [0, 0], [0, 1], [1, -1], network, 0, (6, 3))
    return games.samples([(EXCHANGE, 0, 0, kinds)], range(1), inf)


@pytest.mark.parametrize(
    ("garbage", "message"),
    [
        ({"unknown": [0, 2]}, "^The position is past the kernel's limits"),
        ({"unknown": [0, -1]}, "past the kernel's limits"),
        ({"bag_size": -1}, "past the kernel's limits"),
        ({"seat": 2}, "past the kernel's limits"),
        ({"bag_size": 0}, "^The bag is too small"),
        ({"kinds": b"\2"}, "^The player does not hold"),
        ({"kinds": b"\x24"}, "does not hold"),
        ({"kinds": b"\xff"}, "does not hold"),
    ],
    ids=str,
)
def test_the_lookahead_refuses_what_the_bot_would_never_send(garbage, message):
    with pytest.raises(ValueError, match=message):
        samples(**garbage)
    assert len(samples()) == 1
