"""Reading a spreadsheet's rows as a sheet's lines and turns."""

from collections.abc import Iterator
from typing import NamedTuple

import attrs

from qwirkle_rules import NotationError
from qwirkle_rules.notation._boards import is_a_row
from qwirkle_rules.notation._sheets.columns import (
    Role,
    is_a_counter,
    is_a_move,
    is_a_play,
    role_named,
    roles_of,
    unclear_column,
)
from qwirkle_rules.notation._sheets.entries import (
    BOARD_SETTINGS,
    SETTINGS,
    Entry,
    Line,
    checked_name,
    is_round_heading,
    split_line,
)
from qwirkle_rules.notation._sheets.points import move_and_points, points_in
from qwirkle_rules.notation._sheets.spreadsheets import Row
from qwirkle_rules.notation._sheets.titles import has_part_of_a_move, is_header_word
from qwirkle_rules.notation._text import folded, on_line, quoted

_HEADER_REACH = 10  # Headings and mistyped turns may stand between a header and the first play.


class Roster(NamedTuple):
    """The players in seat order, and the line that lists them."""

    line: int
    names: tuple[str, ...]


@attrs.frozen
class _Slot:
    """The columns that make up one turn. `player` is `None` if one of them has the name."""

    player: str | None
    columns: dict[Role, int] = attrs.Factory(dict)

    def cell(self, row: Row, role: Role) -> str:
        return row[self.columns[role]] if role in self.columns else ""


def read_table(rows: list[Row]) -> tuple[list[Line | Entry], Roster | None]:
    """Return what the rows say, and the players if each has a column."""
    first = next((at for at, row in enumerate(rows) if any(map(is_a_play, row.cells))), None)
    if first is None:  # A plain sheet, with each line in a cell.
        return [*_lines(rows)], None
    while first and any(map(is_a_move, rows[first - 1].cells)):
        first -= 1
    above, header, body = _cut_at_header(rows, first)
    turns = [row for row in rows[first:] if not _is_heading(row)]
    roles = roles_of(header, turns)
    if "name" in roles and not any(map(role_named, header.filled)):
        above, body = _cut_at_a_name(rows, first, roles.index("name"))
    elif "name" not in roles and "move" in map(role_named, header.filled):
        if not above or roles.count("move") == 1:
            message = "No column says who moves. Add one headed Player."
            raise NotationError(message, line=header.number)
        header = above.pop()  # The names stand over a row of "Move" and "Points".
    slots = _slots(header, roles, turns)
    lines: list[Line | Entry] = [*_lines(above)]
    for row in body:
        with on_line(row.number):
            lines += _lines([row]) if _is_heading(row) else _entries(row, roles, slots)
    players = tuple(slot.player for slot in slots if slot.player)
    return lines, Roster(header.number, players) if players else None


def _cut_at_header(rows: list[Row], first: int) -> tuple[list[Row], Row, list[Row]]:
    """Return the rows above the header, the header, which may have no cells, and the rest."""
    near = range(first)[-_HEADER_REACH:]
    possible = [at for at in near if _could_be_a_header(rows[at], rows[first])]
    certain = [at for at in possible if "move" in map(role_named, rows[at].cells)]
    if not possible:
        return rows[:first], Row(rows[first].number, []), rows[first:]
    at = (certain or possible)[-1]
    return rows[:at], rows[at], rows[at + 1 :]


def _cut_at_a_name(rows: list[Row], first: int, column: int) -> tuple[list[Row], list[Row]]:
    """Cut above the first row with a player's name, though its move may be past recognizing."""
    names = {folded(row[column]) for row in rows[first:]} - {""}
    named = [at for at in range(first) if folded(rows[at][column]) in names]
    at = next((at for at in named if not _is_a_setting(rows[at].filled[0])), first)
    return rows[:at], rows[at:]


def _could_be_a_header(row: Row, turn: Row) -> bool:
    key, *values = row.filled
    if folded(key).removesuffix(":") in SETTINGS:
        return False
    if "move" in map(role_named, values):
        return True
    if not values or is_a_counter(key) or any(map(has_part_of_a_move, row.filled)):
        return False
    if _is_a_setting(key) or (is_header_word(key.removesuffix(":")) and len(values) == 1):
        # "Date" is a player only if it and its neighbor are words that stand over moves.
        over_moves = (cell.isalpha() and is_a_move(turn[at]) for at, cell in enumerate(row.cells))
        return all(over_moves)
    return True


def _is_heading(row: Row) -> bool:
    return len(row.filled) == 1 and is_round_heading(row.filled[0])


def _lines(rows: list[Row]) -> Iterator[Line]:
    """Yield rows as the lines that a plain sheet would have."""
    grid_width = max((len(row.cells) for row in rows if _is_of_a_grid(row)), default=0)
    for row in rows:
        key, *values = row.filled
        label = key.removesuffix(":")
        if values and (label != key or _is_a_setting(label) or is_header_word(label)):
            text = f"{label}: {', '.join(values)}"
        elif _is_of_a_grid(row):
            text = " ".join(row[column] or "." for column in range(grid_width))
        else:
            text = " ".join(row.filled)
        yield split_line(row.number, text)


def _is_of_a_grid(row: Row) -> bool:
    return all(len(cell) <= 2 and is_a_row(cell) for cell in row.filled)


def _is_a_setting(label: str) -> bool:
    return folded(label).removesuffix(":") in SETTINGS + BOARD_SETTINGS


def _slots(header: Row, roles: list[Role], turns: list[Row]) -> list[_Slot]:
    slots = [_Slot(None)] if "name" in roles else []
    for column, role in enumerate(roles):
        if role == "move" and "name" not in roles:
            with on_line(header.number):
                name = _name(header[column]) if header.cells else f"Player {len(slots) + 1}"
            slots.append(_Slot(name))
        if role in ("counter", "note"):
            continue
        if not slots or role in slots[-1].columns:
            raise unclear_column(column, [header, *turns])
        slots[-1].columns[role] = column
    return slots


def _entries(row: Row, roles: list[Role], slots: list[_Slot]) -> Iterator[Entry]:
    for column, cell in enumerate(row.cells):
        is_extra = column >= len(roles)
        if cell and (is_extra or (roles[column] == "counter" and not is_a_counter(cell))):
            raise NotationError(f"{quoted(cell)} is neither part of a turn nor a turn's number.")
    for slot in slots:
        if not any(row[column] for column in slot.columns.values()):
            continue
        name = slot.player or _name(slot.cell(row, "name"))
        if not slot.cell(row, "move"):
            raise NotationError(f"{quoted(name)} has no move here. Every row must be a turn.")
        move, beside = move_and_points(slot.cell(row, "move").partition("#")[0])
        written = points_in(slot.cell(row, "points"))
        if None not in (beside, written) and beside != written:
            raise NotationError(f"The turn has both {beside} and {written} points. Keep one.")
        total = points_in(slot.cell(row, "total"))
        yield Entry(row.number, name, move, beside if written is None else written, total)


def _name(cell: str) -> str:
    return checked_name(cell.removesuffix(":").strip())
