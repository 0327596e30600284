"""A bot that weighs what a play keeps and what it gives away. Every weight is in points."""

from collections.abc import Iterator
from math import inf

from qwirkle_rules import (
    Board,
    Exchange,
    Hand,
    Move,
    Reroll,
    State,
    Tile,
    best_plays,
    check,
    legal_moves,
    placed,
)
from qwirkle_rules._search.api import objective_of, top_points, verdict_after
from qwirkle_rules.bots._learned import learned
from qwirkle_rules.bots._odds import chance_of_holding
from qwirkle_rules.bots._simple import require_turn

PLAYS_WEIGHED = 20

# Fitted by least squares to the results of short playouts, then rounded.
PIECE_KEPT = -1.0  # A new piece may always be the one for a Qwirkle.
TWIN_KEPT = -0.6
LARGE_GROUP_KEPT = 3.0
NEXT_PLAY = 0.7
POINT_OFFERED = -0.7

LARGE_GROUP = 4
ORDINARY_POINTS = 4  # The next player can score this much anyway.
TURN_LOST = -1.0


def careful(view: State, /, *, seed: int) -> Move:
    """Weigh each play's points, the hand that it keeps, and what it offers the next player.

    A line of five costs it the more, the likelier that player is to hold the sixth. It exchanges
    when keeping only one group is worth more than any play. In Cubes it first re-rolls
    the cubes that its best play does not need, which costs nothing. A move that ends the game is
    judged by who wins. Where points hurt, as when the lowest score wins, it plays as `learned`.

    >>> from qwirkle_rules import bots
    >>> view = qr.view(qr.new_game(qr.TILES, players=2, seed=1, first=0).state, 0)
    >>> bots.careful(view, seed=0) in qr.legal_moves(view)
    True
    """
    require_turn(view)
    if not objective_of(view).seeks_points:
        return learned(view, seed=seed)
    hand, plays = view.hands[view.seat], best_plays(view, limit=PLAYS_WEIGHED)
    threats = _chances_of_the_next_player(view)
    worth: dict[Move, float] = {}
    spare = hand
    for play in plays:
        kept = hand.without(tile for _, tile in play.place.tiles)
        board = placed(view.board, play.place)
        worth[play.place] = play.points + _prospects(view, board, kept, threats)
        if max(worth, key=worth.__getitem__) == play.place:
            spare = kept
    for exchange in _exchanges(view):
        kept = hand.without(exchange.tiles)
        worth[exchange] = TURN_LOST + _prospects(view, view.board, kept, threats)
    if not worth:
        worth[legal_moves(view)[0]] = -inf
    # `learned` tries every kind of move. One may win at once, or be all that does not lose.
    worth.setdefault(learned(view, seed=seed), -inf)
    verdicts = {move: verdict_after(view, move) for move in worth}
    best = max(worth, key=lambda move: (verdicts[move], worth[move]))
    may_roll = not view.rerolls and check(view, Reroll(spare.tiles)) is None
    return Reroll(spare.tiles) if may_roll and verdicts[best] < 1 else best


def _exchanges(view: State) -> Iterator[Exchange]:
    """Yield the legal exchanges that keep one color or one shape, largest group first."""
    hand = view.hands[view.seat]
    different = sorted(set(hand.tiles))
    groups = [[other for other in different if other.color is tile.color] for tile in different]
    groups += [[other for other in different if other.shape is tile.shape] for tile in different]
    groups.sort(key=len, reverse=True)
    for exchange in dict.fromkeys(Exchange(hand.without(group).tiles) for group in groups):
        if check(view, exchange) is None:
            yield exchange


def _prospects(view: State, board: Board, kept: Hand, threats: dict[Tile, float]) -> float:
    """Return the worth of ending the turn with this board, and with these pieces in hand."""
    offered = sum(
        chance * max(0, top_points(view.variant, board, [tile]) - ORDINARY_POINTS)
        for tile, chance in threats.items()
    )
    return (
        PIECE_KEPT * len(kept)
        + TWIN_KEPT * (len(kept) - len(set(kept.tiles)))
        + LARGE_GROUP_KEPT * (kept.largest_group >= LARGE_GROUP)
        + NEXT_PLAY * top_points(view.variant, board, kept.tiles)
        + POINT_OFFERED * offered
    )


def _chances_of_the_next_player(view: State) -> dict[Tile, float]:
    """Return the chance that the next player holds each tile, or can roll it."""
    around = [*range(view.seat + 1, len(view.hands)), *range(view.seat + 1)]
    seat = next(seat for seat in around if seat not in view.resigned)
    known = view.hands[seat].tiles
    chances = {}
    for faces in view.variant.rules.pieces:
        no_roll = (1 - 1 / len(faces)) ** sum(tile in faces for tile in known)
        for face in faces:
            chances[face] = 1 - no_roll * (1 - float(chance_of_holding(view, seat, face)))
    return chances
