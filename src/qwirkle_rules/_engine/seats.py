"""Who can sit down, with how many pieces, and on which side."""

from contextlib import suppress
from operator import mul

from qwirkle_rules._engine.rulebook import Rulebook, rulebook_of
from qwirkle_rules._model.errors import InvalidPositionError
from qwirkle_rules._model.state import State, Variant
from qwirkle_rules._support.arguments import integer, number_text, require, within


def player_counts(variant: Variant) -> tuple[int, ...]:
    """Return each number of players that a variant can seat, lowest first.

    >>> qr.player_counts(qr.TILES)
    (2, 3, 4)
    """
    book, counts = rulebook_of(variant), []
    for players in range(book.rules.min_players, book.rules.max_players + 1):
        with suppress(InvalidPositionError):
            counts.append(checked_players(book, players))
    if not counts:
        checked_players(book, book.rules.max_players)  # This says why.
    return tuple(counts)


def hand_sizes(variant: Variant) -> tuple[int, ...]:
    """Return the size of a full hand for each seat that a variant may have.

    >>> qr.hand_sizes(qr.CUBES)
    (6, 6, 6, 6)
    """
    return rulebook_of(variant).hand_sizes


def teams(state: State) -> tuple[tuple[int, ...], ...]:
    """Return a game's sides, each as its seats.

    >>> qr.teams(qr.new_state(qr.TILES, players=3))
    ((0,), (1,), (2,))
    """
    require(state, State, "state")
    return rulebook_of(state.variant).sides(len(state.hands))


def lead(state: State, seat: int) -> float:
    """Return the points of a seat's side, less the average of the other sides still in the game.

    >>> qr.lead(qr.position(qr.TILES, board={}, hands=[qr.ALL_TILES[:1]] * 3, scores=[9, 2, 5]), 0)
    5.5
    """
    require(state, State, "state")
    weights = lead_weights(state, checked_seat(seat, len(state.hands), "seat"))
    return sum(map(mul, weights, state.scores)) / weights[seat]


def lead_weights(state: State, seat: int) -> list[int]:
    """Return what a point of each seat adds to a `lead`, if the seat's own weight stands for 1."""
    others = [side for side in sides_left(state) if seat not in side]
    weights = {other: -1 for side in others for other in side}
    own = next(side for side in teams(state) if seat in side)
    weights |= dict.fromkeys(own, max(1, len(others)))
    return [weights.get(each, 0) for each in range(len(state.hands))]


def sides_left(state: State) -> list[tuple[int, ...]]:
    """Return the sides in which somebody has not resigned."""
    return [side for side in teams(state) if not set(side) <= set(state.resigned)]


def seat_after(seat: int, players: int, resigned: tuple[int, ...]) -> int:
    """Return the next seat that has not resigned."""
    seat = (seat + 1) % players
    while seat in resigned:
        seat = (seat + 1) % players
    return seat


def checked_players(book: Rulebook, players: int) -> int:
    """Return a caller's number of players, if the variant can seat it."""
    rules, players = book.rules, integer(players, "players")
    if not rules.min_players <= players <= rules.max_players:
        raise InvalidPositionError(
            f"{rules.name} is for {rules.min_players} to {rules.max_players} players, "
            f"not {number_text(players)}."
        )
    book.sides(players)
    return players


def checked_seat(seat: int, players: int, name: str) -> int:
    """Return a caller's seat, if the game has it."""
    return within(seat, name, 0, players - 1, InvalidPositionError)
