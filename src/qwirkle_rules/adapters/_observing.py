"""What a player sees, as a vector. Trained models depend on its layout, so that never changes."""

from array import array
from collections.abc import Iterable, Mapping
from math import inf, prod
from typing import NamedTuple

from qwirkle_rules import Cell, Hand, Phase, Rules, State, Tile, Variant, new_state, view
from qwirkle_rules._support.arguments import integer, require
from qwirkle_rules.adapters._draft import ActionDraft
from qwirkle_rules.adapters._numbering import KINDS, piece_room, slot_room

_PHASES = (Phase.DRAW, Phase.START, Phase.ROLL, Phase.MOVE, Phase.OVER)
# By kind: six flags for the color, then six for the shape.
_LOOKS = [[float(n in (kind // 6, 6 + kind % 6)) for n in range(12)] for kind in range(KINDS)]


class Section(NamedTuple):
    """A named stretch of the vector: its shape, and the bounds of its numbers."""

    shape: tuple[int, ...]
    high: float
    low: float = 0


def sections(rules: Rules, players: int) -> dict[str, Section]:
    """Return the vector's sections, in order."""
    pieces = piece_room(rules)
    return {
        "board": Section((pieces, 15), pieces),
        "slots": Section((slot_room(rules), 3), pieces + 1),
        "hands": Section((players, KINDS + 1), rules.hand_size),
        "aside": Section((KINDS + 1,), rules.hand_size),
        "unseen": Section((KINDS,), rules.copies),
        "scores": Section((players,), inf, -inf),
        "mover": Section((players,), 1),
        "phase": Section((len(_PHASES),), 1),
        "bag": Section((1,), pieces),
        "idle": Section((1,), rules.stall_rounds * players),
        "rerolls": Section((1,), inf),
    }


def observation_shapes(variant: Variant, *, players: int) -> dict[str, tuple[int, ...]]:
    """Return the name and shape of each section of an observation, in order.

    >>> from qwirkle_rules import adapters
    >>> adapters.observation_shapes(qr.TILES, players=2)
    {'board': (108, 15), 'slots': (218, 3), 'hands': (2, 37), ...}
    """
    seats = len(new_state(variant, players=players).hands)
    laid_out = sections(variant.rules, seats)
    return {name: section.shape for name, section in laid_out.items()}


def observe(draft: ActionDraft, seat: int) -> "array[float]":
    """Return what `seat` sees of a draft and its state, as a flat array of 32-bit floats.

    `numpy.asarray` takes the array without copying it.

    >>> from qwirkle_rules import adapters
    >>> len(adapters.observe(adapters.ActionDraft(qr.new_game(qr.TILES, players=2).state), 0))
    2433
    """
    require(draft, ActionDraft, "draft")
    seat = integer(seat, "seat")
    return encode(*seen_by(draft, seat), seat)


def sees_actions(state: State, seat: int | None) -> bool:
    """Say whether `seat`, or a spectator, may watch the mover build a move."""
    return seat == state.seat or state.variant.rules.open_hands


def seen_by(draft: ActionDraft, seat: int) -> tuple[State, ActionDraft]:
    """Return a seat's view of the state, and as much of the draft as it may see."""
    seen = view(draft.state, seat)
    return seen, draft if sees_actions(seen, seat) else ActionDraft(seen)


def encode(state: State, draft: ActionDraft, seat: int) -> "array[float]":
    """Return all of a state and of a draft's pieces, hiding nothing, with `seat` listed first."""
    players = len(state.hands)
    seats = [(seat + step) % players for step in range(players)]
    placed = dict(draft.placed)
    hands = [_counted(hand) for hand in state.hands]
    for tile in (*placed.values(), *draft.aside):
        hands[state.seat][tile.index] -= 1
    # On a mat, a cell always has the same numbers, so that its edges and premiums can be learned.
    on_mat = state.variant.rules.mat is not None
    left, top = (-1, -1) if on_mat else (draft.slots[0].x, min(y for _, y in draft.slots))
    numbers: dict[str, Iterable[float]] = {
        "board": _rows(state.board, placed, left, top),
        "slots": [number for x, y in draft.slots for number in (1, x - left, y - top)],
        "hands": [count for other in seats for count in hands[other]],
        "aside": _counted(state.aside or Hand(draft.aside)),
        "unseen": _counts(state.unseen),
        "scores": [state.scores[other] for other in seats],
        "mover": [other == state.seat for other in seats],
        "phase": [phase is state.phase for phase in _PHASES],
        "bag": [state.bag_size],
        "idle": [state.idle_turns],
        "rerolls": [state.rerolls],
    }
    vector = array("f")
    for name, section in sections(state.variant.rules, players).items():
        end = len(vector) + prod(section.shape)
        vector.extend(array("f", numbers[name]))
        vector.frombytes(bytes(vector.itemsize * (end - len(vector))))
    return vector


def _rows(old: Mapping[Cell, Tile], new: Mapping[Cell, Tile], left: int, top: int) -> list[float]:
    numbers: list[float] = []
    for cell, tile in sorted([*old.items(), *new.items()]):
        numbers += _LOOKS[tile.index]
        numbers += (cell.x - left, cell.y - top, cell in new)
    return numbers


def _counts(tiles: Iterable[Tile]) -> list[int]:
    counts = [0] * KINDS
    for tile in tiles:
        counts[tile.index] += 1
    return counts


def _counted(hand: Hand) -> list[int]:
    return [*_counts(hand.tiles), hand.unknown]
