"""A bot that weighs what a play keeps and what it gives away. Every weight is in points."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import prod

from qwirkle_rules._engine.checking import check
from qwirkle_rules._engine.moves import best_plays, legal_moves, placements
from qwirkle_rules._engine.placing import score_legal
from qwirkle_rules._model.events import Exchange, Move, Place, Reroll
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.results import ScoredPlay
from qwirkle_rules._model.state import State
from qwirkle_rules._model.tile import Tile
from qwirkle_rules.bots._odds import chance_of_holding, chance_of_rolling
from qwirkle_rules.bots._simple import require_turn

PLAYS_WEIGHED = 20
GROUP_KEPT = (0.0, 0.0, 0.8, 2.0, 4.0, 7.0, 10.0)  # by the size of the largest group
TWIN_KEPT = -1.5
PIECE_KEPT = -0.3
QWIRKLE_OFFERED = -8.0
QWIRKLE_PREPARED = 6.0


def careful(view: State, /, *, seed: int) -> Move:
    """Weigh each play's points, the hand that it keeps, and the Qwirkles that it sets up.

    It exchanges when keeping only its best group is worth more than any play. In Cubes it first
    re-rolls the cubes that its best play does not need, which costs nothing.

    >>> from qwirkle_rules import bots
    >>> view = qr.view(qr.new_game(qr.TILES, players=2, seed=1, first=0).state, 0)
    >>> bots.careful(view, seed=0) in qr.legal_moves(view)
    True
    """
    require_turn(view)
    hand = view.hands[view.seat].tiles
    worth = {play.place: _worth(view, play) for play in best_plays(view, limit=PLAYS_WEIGHED)}
    best = max(worth, key=worth.__getitem__, default=None)
    reroll = Reroll(hand if best is None else kept_after(hand, best))
    if check(view, reroll) is None:
        return reroll
    for exchange in exchanges(view):
        if best is None or _kept_worth(without(hand, exchange.tiles)) > worth[best]:
            return exchange
    return legal_moves(view)[0] if best is None else best


def exchanges(view: State) -> Iterator[Exchange]:
    """Yield the legal exchanges that keep one color or one shape, largest group first."""
    hand = view.hands[view.seat].tiles
    different = sorted(set(hand))
    groups = [[other for other in different if other.color is tile.color] for tile in different]
    groups += [[other for other in different if other.shape is tile.shape] for tile in different]
    groups.sort(key=len, reverse=True)
    for exchange in dict.fromkeys(Exchange(without(hand, group)) for group in groups):
        if check(view, exchange) is None:
            yield exchange


def without(tiles: Iterable[Tile], gone: Iterable[Tile]) -> list[Tile]:
    """Return `tiles` less one for each of `gone`."""
    return list((Counter(tiles) - Counter(gone)).elements())


def kept_after(hand: Iterable[Tile], place: Place) -> list[Tile]:
    """Return what a placement leaves of a hand."""
    return without(hand, [tile for _, tile in place.tiles])


def _worth(view: State, play: ScoredPlay) -> float:
    kept = kept_after(view.hands[view.seat].tiles, play.place)
    if not kept and not view.bag_size:
        return play.points + 10**6  # Going out also ends everyone else's scoring.
    worth = play.points + _kept_worth(kept)
    for missing in _wanted_for_qwirkles(view, play.place):
        risk = _chance_that_others_place(view, missing)
        worth += QWIRKLE_OFFERED * risk + QWIRKLE_PREPARED * (1 - risk) * (missing in kept)
    return worth


def _kept_worth(kept: list[Tile]) -> float:
    twins = len(kept) - len(set(kept))
    return GROUP_KEPT[Hand(kept).largest_group] + TWIN_KEPT * twins + PIECE_KEPT * len(kept)


def _wanted_for_qwirkles(view: State, place: Place) -> Iterator[Tile]:
    """Yield the tile that can finish each line that a placement leaves one short."""
    rules = view.variant.rules
    for line in score_legal(view.board, place, view.variant).lines:
        if len(line.cells) == rules.line_length - 1:
            board = view.board._with(place.tiles)
            (left, top), (right, bottom) = line.cells[0], line.cells[-1]
            dx, dy = int(left < right), int(top < bottom)
            ends = {(left - dx, top - dy), (right + dx, bottom + dy)}
            first, second = board[line.cells[0]], board[line.cells[-1]]
            for tile in (face for piece in rules.pieces for face in piece):
                if tile.color is first.color is second.color or (
                    tile.shape is first.shape is second.shape
                ):
                    plays = placements(board, [tile], variant=view.variant)
                    if any(play.tiles[0][0] in ends for play in plays):
                        yield tile


def _chance_that_others_place(view: State, tile: Tile) -> float:
    misses = [
        (1 - chance_of_holding(view, seat, tile))
        * (1 - chance_of_rolling(view, hand.tiles, tile.__eq__))
        for seat, hand in enumerate(view.hands)
        if seat != view.seat
    ]
    return 1 - float(prod(misses))
