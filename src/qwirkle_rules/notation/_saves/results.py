"""What the engine answers, as JSON values, both ways: a violation, an outcome and a score."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from qwirkle_rules import Cell, LineScore, Outcome, Score, Tile, Violation
from qwirkle_rules.notation._saves.records import MOST_PIECES, MOST_SEATS, read_tiles, write_tiles
from qwirkle_rules.notation._saves.strict_json import Node
from qwirkle_rules.notation._text import writable

Result: TypeAlias = Violation | Outcome | Score
RESULT_TYPES = ("violation", "outcome", "score")


def write_result(result: Result) -> dict[str, Any]:
    """Return a result's record."""
    match result:
        case Violation():
            return {
                "type": "violation",
                "reason": result.reason,
                "message": result.message,
                "cells": _write_cells(result.cells),
                "tiles": write_tiles(result.tiles),
                "details": {name: _write_detail(value) for name, value in result.details.items()},
            }
        case Outcome():
            return {
                "type": "outcome",
                "reason": result.reason,
                "scores": list(map(writable, result.scores)),
                "winners": list(result.winners),
            }
    lines = [
        {"cells": _write_cells(line.cells), "points": line.points, "is_qwirkle": line.is_qwirkle}
        for line in result.lines
    ]
    return {"type": "score", "lines": lines, "bonus": writable(result.bonus), "total": result.total}


def read_result(node: Node) -> Result:
    """Return the result of a record."""
    match node["type"].choice(RESULT_TYPES):
        case "violation":
            return _read_violation(node)
        case "outcome":
            return _read_outcome(node)
    return _read_score(node)


def _read_violation(node: Node) -> Violation:
    node.allow_only("type", "reason", "message", "cells", "tiles", "details")
    return Violation(
        node["reason"].text(),
        node["message"].text(),
        cells=_read_cells(node["cells"]),
        tiles=read_tiles(node["tiles"]),
        details={name: _read_detail(value) for name, value in node["details"].members().items()},
    )


def _read_outcome(node: Node) -> Outcome:
    node.allow_only("type", "reason", "scores", "winners")
    scores = [score.integer() for score in node["scores"].items(MOST_SEATS)]
    winners = [seat.count() for seat in node["winners"].items(MOST_SEATS)]
    if len(scores) <= max(winners, default=0):
        node["scores"].refuse("must have a score for each seat")
    return Outcome(reason=node["reason"].text(), scores=scores, winners=winners)


def _read_score(node: Node) -> Score:
    node.allow_only("type", "lines", "bonus", "total")
    lines = map(_read_line, node["lines"].items(MOST_PIECES))
    score = Score(lines=lines, bonus=node["bonus"].integer())
    if node["total"].integer() != score.total:
        node["total"].refuse("must be the sum of the lines' points and the bonus")
    return score


def _read_line(node: Node) -> LineScore:
    node.allow_only("cells", "points", "is_qwirkle")
    return LineScore(
        cells=_read_cells(node["cells"]),
        points=node["points"].integer(),
        is_qwirkle=node["is_qwirkle"].flag(),
    )


def _write_detail(value: object) -> object:
    match value:
        case Tile():
            return {"tile": value.code}
        case Cell():
            return {"cell": _write_cells([value])[0]}
        case int() | float() | str() | None:
            return value
    return str(value)


def _read_detail(node: Node) -> object:
    if isinstance(node.value, int | float | str | None):
        return node.value
    kind = "tile" if "tile" in node else "cell"
    node.allow_only(kind)
    return node[kind].tile() if kind == "tile" else _read_cell(node[kind])


def _write_cells(cells: Iterable[Cell]) -> list[list[int]]:
    return [[writable(x), writable(y)] for x, y in cells]


def _read_cells(node: Node) -> list[Cell]:
    return [_read_cell(cell) for cell in node.items(MOST_PIECES)]


def _read_cell(node: Node) -> Cell:
    if not isinstance(node.value, list) or len(node.value) != 2:
        node.refuse("must be x and y, such as [0, 0]")
    x, y = node.items(2)
    return Cell(x.integer(), y.integer())
