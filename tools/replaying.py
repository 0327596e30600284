"""Following a playout through `apply` and the reference rules, for the soak."""

from collections.abc import Iterable

import attrs

import qwirkle_rules as qr
from qwirkle_rules.testing import reference


class Disagreement(Exception):
    """The engine and the reference rules differ."""


def expect(holds: object, claim: str) -> None:
    """Raise `Disagreement` unless a claim holds. Unlike `assert`, `python -O` keeps it."""
    if not holds:
        raise Disagreement(claim)


def replay(start: qr.State, result: qr.Playout, listed_turn: int | None) -> tuple[int, bool]:
    """Check a playout. Return its number of events, and whether it reached `listed_turn`.

    Listing moves the naive way is slow, so only that turn, if any, is listed.
    """
    state, scores, events, turn = start, [0] * len(start.hands), result.events, 0
    variant, board = start.variant, {}
    for event in events:
        if isinstance(event, qr.Move):
            if turn == listed_turn:
                compare_moves(state)
            turn += 1
        if isinstance(event, qr.Place):
            fault = reference.fault(board, event, line_length=variant.rules.line_length)
            expect(fault is None and is_allowed(state, event), f"{event} is legal")
            scores[state.seat] += points_for(state, board, event)
            board.update(event.tiles)
        elif isinstance(event, qr.Move):
            scores[state.seat] += event.effect(state).points
        state = qr.apply(state, event)
    if list(state.scores) != scores:
        scores = variant.final_scores(attrs.evolve(state, scores=scores))
    expect(state.scores == result.scores == tuple(scores), "same scores")
    expect(qr.outcome(state) == result.outcome, "same outcome")
    if result.outcome.reason == "blocked":
        left = [tile for hand in state.hands for tile in hand.tiles]
        if qr.Exchange in variant.alternatives(state) or not variant.rules.rolls:
            left += state.unseen
        faces = [face for tile in left for face in variant.rules.faces(tile)]
        expect(not plays_of(state, faces), "nothing fits")
    return len(events), listed_turn in range(turn)


def compare_moves(state: qr.State) -> None:
    """Compare every move of a published game. Of a house rule, the reference knows only plays."""
    listed = set(qr.legal_moves(state))
    if state.variant in (qr.TILES, qr.CUBES):
        expect(listed == reference.legal_moves(state), "same moves")
    elif state.board:
        plays = {move for move in listed if isinstance(move, qr.Place)}
        expect(plays == plays_of(state, state.hands[state.seat].tiles), "same plays")


def plays_of(state: qr.State, tiles: Iterable[qr.Tile]) -> set[qr.Place]:
    """Return the reference's placements that the variant allows."""
    plays = reference.placements(state.board, tiles, line_length=state.variant.rules.line_length)
    return {place for place in plays if is_allowed(state, place)}


def is_allowed(state: qr.State, place: qr.Place) -> bool:
    """Say whether a placement is on the mat, if there is one, and is not vetoed."""
    variant, mat = state.variant, state.variant.rules.mat
    if mat and not all(0 <= x < mat.width and 0 <= y < mat.height for (x, y), _ in place.tiles):
        return False
    return not variant.veto(state.board, place)


def points_for(state: qr.State, board: dict[qr.Cell, qr.Tile], place: qr.Place) -> int:
    """Add up a placement's lines, premiums and bonuses."""
    variant, rules = state.variant, state.variant.rules
    points = reference.score(
        board, place, line_length=rules.line_length, qwirkle_bonus=rules.qwirkle_bonus
    )
    if rules.mat:
        points += sum(rules.mat.premiums.get(cell, 0) for cell, _ in place.tiles)
    points += variant.bonus(state.board, place)
    goes_out = not state.bag_size and len(place.tiles) == len(state.hands[state.seat])
    return points + goes_out * rules.finishing_bonus
