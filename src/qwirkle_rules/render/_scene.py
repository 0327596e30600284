"""What a picture of a board shows, whichever way it is then drawn."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

import attrs

from qwirkle_rules._model.board import Board
from qwirkle_rules._model.cell import Cell, as_cell
from qwirkle_rules._model.events import Move, Place
from qwirkle_rules._model.hand import Hand
from qwirkle_rules._model.state import State
from qwirkle_rules._model.tile import Tile
from qwirkle_rules._model.value import require, spell, wrong_type
from qwirkle_rules._model.violation import Violation

Drawable: TypeAlias = Tile | Hand | Board | State
Cells: TypeAlias = Iterable[tuple[int, int]]
Mark: TypeAlias = Literal["violation", "draft", "candidate", "last"]

# A violation may name any cell at all, and a picture cannot stretch to every one.
REACH = 12
_SHORT_LABELS = range(-99, 1000)


@attrs.frozen
class Axis:
    """The columns or the rows in view. Far from zero, labels count from a round `base`."""

    name: str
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

    @property
    def notes(self) -> list[str]:
        """How to read the labels, for each axis that does not count from zero."""
        return [
            f"{axis.name} = label {'-' if axis.base < 0 else '+'} {spell(abs(axis.base))}"
            for axis in (self.columns, self.rows)
            if axis.base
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
    *,
    last: Move | Cells | None,
    draft: Place | None,
    candidates: Cells,
    violation: Violation | None,
    include: Cells,
    margin: int,
) -> Scene:
    """Frame a board and a caller's highlights, with `margin` empty cells around the board."""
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
        for cell in set(map(as_cell, cells)):
            marks.setdefault(cell, []).append(mark)
    wanted = [*marks, *map(as_cell, include)]
    core = list(board) or [min(drafted or marks or wanted, default=Cell(0, 0))]
    near_x, near_y = _spans(core, REACH)
    columns, rows = _spans(core, margin)
    corners = [Cell(columns[0], rows[0]), Cell(columns[-1], rows[-1])]
    columns, rows = _spans(corners + [c for c in wanted if c.x in near_x and c.y in near_y], 0)
    marks = {cell: marks[cell] for cell in marks if cell.x in columns and cell.y in rows}
    return Scene(Axis("x", columns), Axis("y", rows), dict(board.items()) | drafted, marks)


def _cells_of(last: Move | Cells | None) -> Cells:
    if isinstance(last, Place):
        return dict(last.tiles)
    return () if last is None or isinstance(last, Move) else last


def _spans(cells: list[Cell], margin: int) -> tuple[range, range]:
    xs, ys = zip(*cells, strict=True)
    return (
        range(min(xs) - margin, max(xs) + margin + 1),
        range(min(ys) - margin, max(ys) + margin + 1),
    )
