"""What a picture of a board shows, whichever way it is then drawn."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

import attrs

from qwirkle_rules import (
    Board,
    Cell,
    Hand,
    Mat,
    Move,
    Place,
    Resign,
    State,
    Tile,
    Variant,
    Violation,
)
from qwirkle_rules._support.arguments import (
    integer_pair,
    items_of,
    require,
    require_variant,
    wrong_type,
)
from qwirkle_rules.render._words import Words

Drawable: TypeAlias = Tile | Hand | Board | State
Cells: TypeAlias = Iterable[tuple[int, int]]
Mark: TypeAlias = Literal["violation", "draft", "candidate", "last"]

# A violation may name any cell at all, and a picture cannot stretch to every one.
REACH = 12
_SHORT_LABELS = range(-99, 1000)


@attrs.frozen
class Axis:
    """The columns or the rows in view. Far from zero, labels count from a round `base`."""

    span: range

    @property
    def base(self) -> int:
        """What must be added to a label to give the coordinate."""
        low, high = self.span[0], self.span[-1]
        return 0 if low in _SHORT_LABELS and high in _SHORT_LABELS else round(low, -2)

    @property
    def labels(self) -> list[str]:
        """The label of each column or row."""
        base = self.base
        return [str(coordinate - base) for coordinate in self.span]


@attrs.frozen
class Scene:
    """A rectangle of the grid, its pieces, and each highlighted cell's marks, strongest first."""

    columns: Axis
    rows: Axis
    pieces: Mapping[Cell, Tile]
    marks: Mapping[Cell, list[Mark]]
    mat: Mat | None

    def is_off_mat(self, cell: Cell) -> bool:
        """Say whether there is a mat, and a cell is not on it."""
        return self.mat is not None and cell not in self.mat

    def is_start(self, cell: Cell) -> bool:
        """Say whether the opening must cover a cell."""
        return self.mat is not None and cell == self.mat.start

    def premium(self, cell: Cell) -> int:
        """Return what the mat pays for covering a cell."""
        return self.mat.premiums.get(cell, 0) if self.mat else 0

    def notes(self, words: Words) -> list[str]:
        """Say how to read the labels, for each axis that does not count from zero."""
        return [
            words.say("number.offset", axis=name, sign="-" if base < 0 else "+", base=abs(base))
            for name, base in (("x", self.columns.base), ("y", self.rows.base))
            if base
        ]


def require_drawable(thing: object) -> None:
    """Raise a `TypeError` unless a caller's argument can be drawn."""
    if not isinstance(thing, Drawable):
        raise wrong_type("The thing to draw", "a Tile, Hand, Board or State", thing)


def faces_of(thing: Tile | Hand) -> list[Tile | None]:
    """Return the pieces in a row, with `None` for each unknown one."""
    return [thing] if isinstance(thing, Tile) else [*thing.tiles, *[None] * thing.unknown]


def scene_of(
    board: Board,
    mat: Mat | None,
    *,
    last: Move | Resign | Cells | None,
    draft: Place | None,
    candidates: Cells,
    violation: Violation | None,
    include: Cells,
    margin: int,
) -> Scene:
    """Frame a board and a caller's highlights, with all of a mat or else `margin` more cells."""
    if draft is not None:
        require(draft, Place, "draft")
    if violation is not None:
        require(violation, Violation, "violation")
    drafted = dict(draft.tiles) if draft else {}
    marked: dict[Mark, Cells] = {
        "violation": violation.cells if violation else (),
        "draft": drafted,
        "candidate": candidates,
        "last": _cells_of(last),
    }
    marks: dict[Cell, list[Mark]] = {}
    for mark, cells in marked.items():
        for cell in set(_as_cells(cells, "candidates" if mark == "candidate" else mark)):
            marks.setdefault(cell, []).append(mark)
    wanted = [*marks, *_as_cells(include, "include")]
    core = list(board) or [min(drafted or marks or wanted, default=Cell(0, 0))]
    if mat:
        core, margin = [*board, Cell(0, 0), Cell(mat.width - 1, mat.height - 1)], 0
    near_x, near_y = _spans(core, REACH)
    columns, rows = _spans(core, margin)
    corners = [Cell(columns[0], rows[0]), Cell(columns[-1], rows[-1])]
    columns, rows = _spans(corners + [c for c in wanted if c.x in near_x and c.y in near_y], 0)
    marks = {cell: marks[cell] for cell in marks if cell.x in columns and cell.y in rows}
    return Scene(Axis(columns), Axis(rows), dict(board.items()) | drafted, marks, mat)


def mat_of(thing: Board | State, variant: Variant | None) -> Mat | None:
    """Return the mat of a state, or for a board that of a caller's variant."""
    if isinstance(thing, State):
        return thing.variant.rules.mat
    if variant is None:
        return None
    require_variant(variant)
    return variant.rules.mat


def _as_cells(given: Cells, name: str) -> list[Cell]:
    return [Cell(*integer_pair(cell)) for cell in items_of(given, name, "cells")]


def _cells_of(last: Move | Resign | Cells | None) -> Cells:
    if isinstance(last, Place):
        return dict(last.tiles)
    return () if last is None or isinstance(last, Move | Resign) else last


def _spans(cells: list[Cell], margin: int) -> tuple[range, range]:
    xs, ys = zip(*cells, strict=True)
    return (
        range(min(xs) - margin, max(xs) + margin + 1),
        range(min(ys) - margin, max(ys) + margin + 1),
    )
