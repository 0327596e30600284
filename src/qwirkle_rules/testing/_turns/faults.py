"""The faults that can be put into a play. Each leaves the rest of the play as legal as it can.

The engine's `check` decides whether a fault came out as it was meant to.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import permutations
from typing import NamedTuple, TypeVar

from qwirkle_rules import Cell, Tile
from qwirkle_rules.testing._strategies.builder import from_index
from qwirkle_rules.testing._strategies.cells import (
    ACROSS,
    DOWN,
    Step,
    beside,
    faces_for,
    go_together,
    line_through,
    run_from,
)
from qwirkle_rules.testing._turns.sketches import Column, Sketch, UnfitError, scaled

Item = TypeVar("Item")


class Fault(NamedTuple):
    """A way to be refused for a reason."""

    reason: str
    columns: tuple[Column, ...]  # the least that it needs, among which a sketch adds others
    spoil: Callable[[Sketch, int, int], None] | None = None  # takes bytes for where and how
    alone: bool = False  # whether the play has no old pieces in its lines


def _from_byte(items: Sequence[Item], byte: int) -> list[Item]:
    if not items:
        raise UnfitError
    return from_index(items, scaled(byte, len(items)))


def _lines(sketch: Sketch, step: Step) -> list[list[Cell]]:
    cells = sorted(sketch.new)[: 1 if step == ACROSS else None]
    return [line_through(sketch.pieces, cell, step) for cell in cells]


def _clash(step: Step, new: int, twins: bool, sketch: Sketch, where: int, how: int) -> None:
    """Change one face, so that it clashes with another in one line. Of the two, `new` are new."""
    pairs = [
        pair
        for line in _lines(sketch, step)
        for pair in permutations(line, 2)
        if sum(cell in sketch.new for cell in pair) == new
    ]
    for cell, other in _from_byte(pairs, where):
        options = [
            (len(clashes), face)
            for face, clashes in _other_faces(sketch, cell, step)
            if other in clashes
            and (face == sketch.pieces[other]) == twins
            and (new or sketch.new.keys().isdisjoint(clashes))
        ]
        if options:
            # The fewer pieces it clashes with, the easier it is to overlook.
            _, face = min(_from_byte(options, how), key=lambda option: option[0])
            sketch.put(cell, face, is_new=cell in sketch.new)
            return
    raise UnfitError


def _other_faces(sketch: Sketch, cell: Cell, step: Step) -> Iterator[tuple[Tile, list[Cell]]]:
    """Yield the faces for a cell that spoil no line but one, each with what it clashes with."""
    pieces = sketch.pieces
    line = [one for one in line_through(pieces, cell, step) if one != cell]
    kept = line_through(pieces, cell, DOWN if step == ACROSS else ACROSS)
    kept += line_through(sketch.old, cell, step) if cell in sketch.old else []
    for face in sketch.supply.offer(0):
        if all(go_together(face, pieces[one]) for one in kept if one != cell):
            yield face, [one for one in line if not go_together(face, pieces[one])]


def _overfill(step: Step, sketch: Sketch, where: int, how: int) -> None:
    """Add old pieces at the ends of one line, until it is one too long."""
    line = _from_byte(_lines(sketch, step), where)[0]
    more = sketch.width + 1 - len(line)
    before = scaled(how, more + 1)
    for way in [(-step[0], -step[1])] * before + [step] * (more - before):
        end = run_from(sketch.pieces, line[0], way)[-1]
        sketch.lay(end, among=sketch.old)


def _bend(sketch: Sketch, where: int, how: int) -> None:
    """Make a piece of a cross line part of the play. Often it is one beside the row."""
    cells = [cell for cell in sorted(sketch.old) if cell.y and (abs(cell.y) == 1 or how > 170)]
    cell = _from_byte(cells, where)[0]
    sketch.new[cell] = sketch.old.pop(cell)


def _stray(sketch: Sketch, where: int, how: int) -> None:
    """Add a piece that fits somewhere off the row, near the play or beside the board."""
    near = [Cell(x + dx, dy) for x, _ in sketch.new for dx in (-1, 0, 1) for dy in (-1, 1)]
    near += [other for cell in sketch.old for other in beside(cell) if other.y]
    sketch.lay(_from_byte(sorted(set(near) - sketch.pieces.keys()), where)[0], is_new=True)


def _cover(sketch: Sketch, where: int, how: int) -> None:
    """Put an old piece under one of the play: the same face, or another that fits the board."""
    cell = _from_byte(sorted(sketch.new), where)[0]
    faces = faces_for(sketch.old, cell) if how > 127 else [sketch.new[cell]]
    sketch.put(cell, from_index(faces, how)[0])


def _detach(sketch: Sketch, where: int, how: int) -> None:
    """Start the board two steps from the play, often at a corner."""
    near = {other for cell in sketch.new for other in beside(cell)} | sketch.new.keys()
    ring = sorted({other for cell in near for other in beside(cell)} - near)
    first = _from_byte([cell for cell in ring if abs(cell.y) == 1 or how > 127], where)[0]
    sketch.lay(first)
    if how % 2:  # A veto may allow no board of one piece.
        sketch.lay(next(cell for cell in beside(first) if cell not in near))


_NEW, _OLD, _GAP = Column("new"), Column("old"), Column("gap")
_CROSSED, _JOINING = Column("new", below=1), Column("new", above=1, below=1)


def _clashes(columns: tuple[Column, ...], step: Step, new: int) -> list[Fault]:
    return [
        Fault("line_mismatch", columns, partial(_clash, step, new, False)),
        Fault("duplicate_in_line", columns, partial(_clash, step, new, True)),
    ]


# Examples shrink toward the first. Repeating an entry makes it more likely. The last four are
# faults of the hand, or of where the play lies, so they are put in after the sketch is done.
FAULTS = (
    *_clashes((_NEW, _OLD), ACROSS, new=1),
    *_clashes((_NEW, _NEW), ACROSS, new=2),
    *_clashes((_OLD, _OLD, _NEW), ACROSS, new=1),
    *_clashes((_CROSSED,), DOWN, new=1) * 2,
    *_clashes((_OLD, _NEW, _OLD), ACROSS, new=0),
    *_clashes((_JOINING,), DOWN, new=0),
    *[Fault("not_connected", (_NEW,), _detach, alone=True)] * 2,
    *[Fault("cell_occupied", (_NEW,), _cover)] * 2,
    *[Fault("gap", (_NEW, _GAP, _NEW))] * 2,
    Fault("gap", (_NEW, _GAP, _NEW), alone=True),
    Fault("gap", (_NEW, _OLD, _GAP, _NEW)),
    Fault("gap", (_NEW, _GAP, _OLD, _NEW)),
    Fault("not_straight", (_CROSSED, _NEW), _bend),
    Fault("not_straight", (_NEW, _CROSSED, _NEW), _bend),
    Fault("not_straight", (_NEW,), _stray),
    Fault("not_straight", (_NEW,), _stray, alone=True),
    Fault("line_too_long", (_NEW,), partial(_overfill, ACROSS)),
    Fault("line_too_long", (_NEW,), partial(_overfill, DOWN)),
    Fault("not_in_hand", (_NEW,)),
    Fault("opening_too_small", (_NEW, _NEW), alone=True),
    *[Fault("off_mat", (_NEW, _OLD))] * 2,
    Fault("misses_start", (_NEW,), alone=True),
)
