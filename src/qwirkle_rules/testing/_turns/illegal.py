"""The strategy for illegal turns. Like a legal turn, each is read from one string of bytes."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import Any, cast

from hypothesis import strategies as st

from qwirkle_rules import TILES, Cell, Place, QwirkleError, State, Variant, check
from qwirkle_rules._support.arguments import require, require_variant
from qwirkle_rules.testing._strategies.arguments import unknown_name
from qwirkle_rules.testing._strategies.builder import BoardBuilder
from qwirkle_rules.testing._strategies.cells import beside, edge_of
from qwirkle_rules.testing._strategies.illegal import known_reasons
from qwirkle_rules.testing._strategies.printing import note_code
from qwirkle_rules.testing._strategies.vetoes import vetoed_plays
from qwirkle_rules.testing._turns.dealer import Dealer
from qwirkle_rules.testing._turns.faults import FAULTS, Fault
from qwirkle_rules.testing._turns.layouts import Layout, Parameters, lay_out
from qwirkle_rules.testing._turns.patterns import Pattern
from qwirkle_rules.testing._turns.sketches import SKETCH_BYTES, Sketch, UnfitError, plainer, scaled
from qwirkle_rules.testing._turns.weighted_choice import ranked

IllegalTurn = tuple[State, Place]

_NUMBERS = 8
_FIXED = _NUMBERS + SKETCH_BYTES
_MOST_GROWTH = 24
_ATTEMPTS = 16
_OF_THE_HAND = ("not_in_hand", "opening_too_small")


def illegal_turns(
    variant: Variant = TILES, *, reason: str | None = None
) -> st.SearchStrategy[tuple[State, Place]]:
    """Generate a state with known hands, and a placement that `check` refuses in it.

    Each is a legal play of any length with one fault put in, at any of its pieces. `reason` is
    that of the `Violation`, which may be one that the variant's `veto` gives, and `None` mixes all
    that the variant can have. Raises `QwirkleError` if no play can be built for the reason.

    >>> from hypothesis import given
    >>> @given(illegal_turns(reason="gap"))
    ... def test_a_gap_takes_two_pieces(turn):
    ...     state, place = turn
    ...     assert qr.check(state, place).reason == "gap" and len(place.tiles) >= 2
    >>> test_a_gap_takes_two_pieces()
    """
    require_variant(variant)
    if reason is not None:
        require(reason, str, "reason")
        if reason not in (known := known_reasons(variant)):
            raise unknown_name(reason, "reasons", known)
    if not _simplest_turns(cast(Hashable, variant), reason):
        wanted = "any illegal play" if reason is None else f"a play that is refused as {reason!r}"
        raise QwirkleError(
            f"The rules of {variant.rules.name} leave no way to build {wanted}. "
            "For other kinds of move, use illegal_moves."
        )
    return _illegal_turns(variant, reason)


@st.composite
def _illegal_turns(draw: st.DrawFn, variant: Variant, reason: str | None) -> IllegalTurn:
    sizes = illegal_turn_bytes(variant)
    data = draw(st.binary(min_size=sizes[0], max_size=sizes[-1]))
    state, place = illegal_turn_from(data, variant, reason)
    return note_code(state), note_code(place)


def illegal_turn_bytes(variant: Variant) -> range:
    """Return the lengths of the strings that stand for a variant's illegal turns."""
    fewest = len(set(_faults_of(variant))) + _FIXED
    return range(fewest, fewest + _MOST_GROWTH + 1)


def illegal_turn_from(data: bytes, variant: Any, reason: str | None = None) -> IllegalTurn:
    """Return the illegal turn that some bytes stand for."""
    # The bytes that the shrinker can delete come first, so that the others keep their meaning.
    split = len(data) - illegal_turn_bytes(variant)[0]
    growth, ranks, fixed = data[:split], data[split:-_FIXED], data[-_FIXED:]
    simplest = _simplest_turns(variant, reason)
    faults = [fault for fault in _faults_of(variant) if fault in simplest]
    fault = ranked(faults, dict(zip(simplest, ranks, strict=False)))[0]
    return _nearest_turn(variant, fault, fixed, growth) or simplest[fault]


def _faults_of(variant: Any) -> list[Fault]:
    return [*FAULTS, *[Fault(reason, ()) for reason in vetoed_plays(variant) for _ in range(3)]]


@lru_cache(maxsize=64)
def _simplest_turns(variant: Any, reason: str | None) -> Mapping[Fault, IllegalTurn]:
    """Return a turn for each fault that can be built."""
    faults = [one for one in dict.fromkeys(_faults_of(variant)) if reason in (None, one.reason)]
    # Zeros give the fewest pieces, but some rules want more than that.
    tries = [bytes(_FIXED), *(Random(seed).randbytes(_FIXED) for seed in range(4))]
    turns = {}
    for fault in faults:
        found = (_nearest_turn(variant, fault, data, b"") for data in tries)
        if turn := next(filter(None, found), None):
            turns[fault] = turn
    return turns


def _nearest_turn(variant: Variant, fault: Fault, data: bytes, growth: bytes) -> IllegalTurn | None:
    """Try other places, with an ever plainer sketch, so that no example is filtered out."""
    where, how, labels, symmetry, *others = data[:_NUMBERS]
    for attempt in range(_ATTEMPTS):
        sketch = plainer(data[_NUMBERS:], attempt / (_ATTEMPTS - 4))
        choices = Parameters(growth, sketch, labels, symmetry + attempt, *others)
        with suppress(UnfitError):
            spot, way = (where + 97 * attempt) % 256, (how + 59 * attempt) % 256
            state, place = _turn(variant, fault, choices, spot, way)
            if (violation := check(state, place)) and violation.reason == fault.reason:
                return state, place
    return None


def _turn(variant: Variant, fault: Fault, choices: Parameters, where: int, how: int) -> IllegalTurn:
    if fault.columns:
        layout = _sketched(variant, fault, choices, where, how)
    else:
        layout = _vetoed(variant, fault.reason, where)
    play = dict(layout.play)
    if fault.reason == "opening_too_small":
        del play[min(play)]
    if fault.reason == "not_in_hand":
        cell = sorted(play)[scaled(where, len(play))]
        layout.play[cell] = layout.builder.supply.take(play[cell].index + 1 + scaled(how, 6))
    return Dealer(layout, choices).deal(), Place(play)


def _sketched(variant: Variant, fault: Fault, choices: Parameters, where: int, how: int) -> Layout:
    target = _target(variant, fault.reason, where)
    sketch = Sketch(variant, choices.labels)
    sketch.draw(fault.columns, choices.sketch, alone=fault.alone)
    if fault.spoil:
        fault.spoil(sketch, where, how)
    reason = None if fault.reason in _OF_THE_HAND else fault.reason
    return lay_out(variant, sketch.connected(), choices, target, reason)


def _target(variant: Variant, reason: str, where: int) -> Cell | None:
    """Return the cell that a play must cover to be in the wrong place on a mat."""
    if reason not in ("off_mat", "misses_start"):
        return None
    if not (mat := variant.rules.mat):
        raise UnfitError
    off = [other for cell in edge_of(mat) for other in beside(cell) if other not in mat]
    cells = off if reason == "off_mat" else beside(mat.start)
    return cells[scaled(where, len(cells))]


def _vetoed(variant: Any, reason: str, where: int) -> Layout:
    known = vetoed_plays(variant)[reason]
    board, place = known[scaled(where, len(known))]
    builder = BoardBuilder(variant, Cell(0, 0))
    builder.take_over(board, board)
    return Layout(builder, Pattern(dict(board), dict(place.tiles), {}))
