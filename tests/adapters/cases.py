"""Boards at the encodings' limits, and walks through drafts."""

import random

import attrs

import qwirkle_rules as qr
from examples.house_rules import HOUSE_RULES, PayToTrade
from qwirkle_rules.adapters import ActionDraft
from qwirkle_rules.variants import Tiles
from tests.helpers import ALL_TILES, tiles, walk

# Lines that turn right and down in turn. Each bend costs the frontier a cell, so they are long.
ZIGZAG = """
    R1 R5 R3 R6 R4 R2 / P2 B2 Y2 O2 G2 / G4 G3 G1 G6 G5 / Y5 R5 P5 B5 O5 / O3 O4 O6 O2 O1 /
    P1 B1 R1 G1 Y1 / Y5 Y3 Y6 Y4 Y2 / O2 P2 G2 R2 B2 / B1 B6 B5 B3 B4 / R4 P4 G4 Y4 O4 /
    O5 O6 O1 O3 / P3 G3 R3 Y3 B3 / B5 B6 B4 B2 B1 / R1 Y1 O1 G1 P1 / P3 P5 P2 P4 P6 /
    G6 O6 B6 R6 Y6 / Y2 Y1 Y4 Y5 Y3 / G3 P3 B3 O3 R3 / R4 R5 R2 R6 / P6 Y6 G6 / G2 G5 G4 /
    B4 O4 P4 / P1 P6 P5 / G5 O5
"""


def zigzag():
    """All 108 tiles in the order they are laid, with 195 empty cells around them."""
    x, y, laid = -1, 0, []
    for number, line in enumerate(ZIGZAG.split("/")):
        for tile in tiles(line):
            x, y = (x, y + 1) if number % 2 else (x + 1, y)
            laid.append(((x, y), tile))
    return laid


def staircase(rows=18):
    """Rows of one color, each starting under the end of the last. 18 of them span 91 cells."""
    return [
        ((5 * row + step, row), ALL_TILES[6 * (row % 6) + (5 * row + step) % 6])
        for row in range(rows)
        for step in range(6)
    ]


def tall_staircase():
    return [((y, x), tile) for (x, y), tile in staircase()]


def nearly_laid(laid, *, shift=(0, 0), variant=qr.TILES):
    """Seat 0 holds the last four pieces of a path, and seat 1 the first."""
    board = {(x + shift[0], y + shift[1]): tile for (x, y), tile in laid[1:-4]}
    return qr.position(variant, board=board, hands=[[tile for _, tile in laid[-4:]], [laid[0][1]]])


WITH_THE_USUAL_MOVES = [variant for variant in HOUSE_RULES if variant != PayToTrade()]


def tiles_with(**changes):
    return Tiles(attrs.evolve(qr.TILES.rules, name="changed/1", **changes))


def decisions(variant, players, seed):
    return [state for state, _ in walk(variant, players, seed) if state.phase is qr.Phase.MOVE]


def buildable(state):
    """Every move that actions can build, having checked that none of them is a dead end."""
    moves, seen, waiting = set(), set(), [ActionDraft(state)]
    while waiting:
        draft = waiting.pop()
        assert draft.legal_actions, f"{draft} is a dead end"
        for later in map(draft.after, draft.legal_actions):
            if later.move is not None:
                moves.add(later.move)
            elif (later.placed, later.aside) not in seen:
                seen.add((later.placed, later.aside))
                waiting.append(later)
    return moves


def drafts(variant, players, seed):
    """Yield the draft before each action of a careless game and each outcome of chance."""
    for state, event in walk(variant, players, seed):
        draft = ActionDraft(state)
        if state.phase is not qr.Phase.MOVE:
            yield draft
            continue
        for action in draft.actions_for(event):
            yield draft
            draft = draft.after(action)


def another_deal(draft, seat, seed):
    """A draft that `seat` must not be able to tell from this one."""
    other = ActionDraft(qr.determinize(qr.view(draft.state, seat), seed=seed))
    choices = random.Random(seed)
    for action in draft.actions:
        if seat != draft.state.seat:
            action = choices.choice(other.legal_actions)
        if other.after(action).move is not None:
            break
        other = other.after(action)
    return other
