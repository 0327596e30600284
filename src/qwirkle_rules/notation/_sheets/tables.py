"""A spreadsheet's table as lines: where it begins, and what each column holds."""

import re
from collections.abc import Iterator
from typing import Literal, TypeAlias

from qwirkle_rules import NotationError
from qwirkle_rules.notation._boards import is_a_row
from qwirkle_rules.notation._rows import Row
from qwirkle_rules.notation._sheets.cells import TOTAL, is_a_move, is_a_play, name_in, number_in
from qwirkle_rules.notation._sheets.lines import Line, is_a_label, line_of
from qwirkle_rules.notation._text import folded, on_line, quoted

_Role: TypeAlias = Literal["counter", "name", "move", "points", "total", "note"]
_Slot: TypeAlias = dict[_Role, int]  # the columns that make up one turn

# These match folded text. The first heading that matches decides.
_NOTES = r"# .+|notes?|comments?|remarks?"
_HEADINGS: dict[_Role, str] = {
    "counter": r"#|(?:turn|round|move)[ _]?(?:#|no\.?|number)|turn|round|no\.?|nr\.?",
    "note": rf"{_NOTES}|#.+|date|time",
    "total": r".*\b(?:totals?|running|cumulative)\b.*",
    "points": r".*\b(?:points|pts|scores?)\b.*",
    "name": r"(?:player[ _]?)?name|player|who",
    "move": r"moves?|plays?|action|tiles(?: played)?",
}


def read_table(rows: list[Row]) -> tuple[list[Line], Row | None]:
    """Return a line for each turn and each other row, and the players if each has a column."""
    if all(len(row.cells) == 1 for row in rows) or not any(map(_has_a_play, rows)):
        return [line_of(row) for row in rows], None
    rows = [row for row in rows if len(row.filled) > 1 or not re.match(r"#\D", row.filled[0])]
    plays = [at for at, row in enumerate(rows) if _has_a_play(row)]
    top, names = plays[0], {_first_word(row) for row in rows[plays[0] :]} - {None}
    while top and (any(map(is_a_move, rows[top - 1].cells)) or _first_word(rows[top - 1]) in names):
        top -= 1
    turns = [row for row in rows[top:] if not _is_a_line(row)]
    headers = [row for row in rows[:top] if _could_be_a_header(row)]
    certain = [row for row in headers if "move" in map(_role_named, row.cells)]
    no_header = Row(rows[top].number, [])
    header = (certain or headers or [no_header])[-1]
    roles = _roles(header, turns)
    slots = _slots(roles, [header, *turns])
    if "name" in roles:
        header = header if any(map(_role_named, header.cells)) else no_header
    players = None if "name" in roles else _players(header, headers, slots)
    lines = [line_of(row) for row in rows if row.number < (players or header).number]
    for row in rows:
        if row.number >= header.number and row is not header:
            is_late = row.number > rows[plays[-1]].number
            lines += (
                [line_of(row)] if _is_a_line(row) else _turns(row, roles, slots, players, is_late)
            )
    return lines, players


def _has_a_play(row: Row) -> bool:
    return any(map(is_a_play, row.cells))


def _first_word(row: Row) -> str | None:
    """Return what would be a turn's name. It finds a first turn whose move is past recognizing."""
    words = (cell for cell in row.filled if _count_in(cell) is None and not is_a_row(cell))
    return next(words, None) if len(row.filled) > 1 and not _is_a_line(row) else None


def _role_named(heading: str) -> _Role | None:
    plain = folded(heading).removesuffix(":")
    return next((role for role, words in _HEADINGS.items() if re.fullmatch(words, plain)), None)


def _count_in(cell: str) -> int | None:
    number = number_in(re.sub(r"^(?:(?:round|turn) ?)?#?|[.,:]$", "", folded(cell)))
    return number and abs(number)


def _is_a_line(row: Row) -> bool:
    """Say whether a row is a heading or a setting, and so no part of the table."""
    line = line_of(row)
    return line.is_heading or (line.is_setting and not any(map(is_a_move, row.cells)))


def _could_be_a_header(row: Row) -> bool:
    first, *others = row.filled
    if not others or _is_a_line(row) or _count_in(first) is not None:
        return False
    is_grid = is_a_row(" ".join(row.filled)) and folded(f"{first} {others[0]}") != "p1 p2"
    is_title = is_a_label(first) and len(others) == 1 and not others[0].rstrip(":").isalpha()
    return not (is_grid or is_title)


def _roles(header: Row, turns: list[Row]) -> list[_Role]:
    """Return the role of each column. Moves decide it, since a player may be called Date."""
    roles: list[_Role] = []
    for column in range(max(len(row.cells) for row in (header, *turns))):
        cells = [row[column] for row in turns if row[column].strip("-")]
        cells = [cell for cell in cells if not TOTAL.fullmatch(folded(cell))]
        named, has_begun = _role_named(header[column]), "name" in roles or "move" in roles
        if any(map(is_a_play, cells)) or (named != "name" and any(map(is_a_move, cells[:1]))):
            roles.append("note" if re.fullmatch(_NOTES, folded(header[column])) else "move")
        elif named:
            roles.append(named)
        elif not cells:
            has_names = "name" in roles or "name" in map(_role_named, header.cells)
            roles.append("move" if header[column] and not has_names else "note")
        elif _count_in(cells[0]) is not None:
            roles.append("points" if has_begun else "counter")
        else:
            roles.append("move" if has_begun else "name")
    return roles


def _slots(roles: list[_Role], rows: list[Row]) -> list[_Slot]:
    slots: list[_Slot] = [{}] if "name" in roles else []
    for column, role in enumerate(roles):
        if role in ("counter", "note"):
            continue
        if role == "move" and "name" not in roles:
            slots.append({})
        if not slots or slots[-1].setdefault(role, column) != column:
            top = next(row for row in rows if row[column])
            raise NotationError(
                f"It is not clear what column {column + 1}, with {quoted(top[column])}, holds. "
                "A turn may have one column each headed Player, Move, Points and Total. "
                "To leave a column out, head it Notes.",
                line=top.number,
            )
    return slots


def _players(header: Row, headers: list[Row], slots: list[_Slot]) -> Row:
    """Return the names that head the columns. They may stand over a row of `Move`."""
    if not header.cells:
        return Row(header.number, [f"Player {seat + 1}" for seat in range(len(slots))])
    rows = [row for row in headers if row.number <= header.number]
    names = [[row[slot["move"]] for slot in slots] for row in rows]
    is_alike = len(set(names[-1])) < len(slots) == names[-1].count(names[-1][0])
    if is_alike or "move" in map(_role_named, names[-1]):
        if len(rows) == 1 or len(slots) == 1:
            raise NotationError(
                "No column says who moves. Add one headed Player.", line=header.number
            )
        del rows[-1], names[-1]
    with on_line(rows[-1].number):
        if len(rows) > 1 and rows[-2].number + 1 == rows[-1].number and all(names[-2]):
            is_title = is_a_label(rows[-2].filled[0]) or re.search(r"\b[0-9]", " ".join(names[-2]))
            if not is_title and len(set(names[-2])) > 1:
                raise NotationError(
                    "Either this row or the one above could name the players. "
                    "Delete the one that does not, or leave an empty row under a title."
                )
        return Row(rows[-1].number, [name_in(name) for name in names[-1]])


def _turns(
    row: Row, roles: list[_Role], slots: list[_Slot], players: Row | None, is_late: bool
) -> Iterator[Line]:
    """Yield a row's turns. Below the last play, there may be sums, and formulas filled down."""
    parts = [{role: row[column] for role, column in slot.items()} for slot in slots]
    has_moves = any(is_a_move(part.get("move", "")) for part in parts)
    is_labelled = any(TOTAL.fullmatch(folded(cell)) for cell in row.filled)
    are_sums = all(number_in(part.get("points", "")) and not part.get("name") for part in parts)
    is_totals = not has_moves and (is_labelled or (is_late and are_sums))
    counts = {} if is_totals else _counts(row, roles)
    for seat, part in enumerate(parts):
        name = players[seat] if players else part["name"].removesuffix(":").strip()
        move, points, total = part.get("move", ""), part.get("points", ""), part.get("total", "")
        if is_totals:
            move, points, total = "total", "", points or (move if number_in(move) else total)
        elif not (move.strip("-") or (move and name) or number_in(points)):
            if not part.get("name"):
                continue
            move, total = "total" if is_late else "", ""  # So that the name is still checked.
        name = name or ("Total" if is_totals else "")
        yield Line(row.number, row.cells, "", name, move.partition("#")[0], counts, points, total)
        counts = {}
    if counts:
        yield Line(row.number, row.cells, counts=counts)


def _counts(row: Row, roles: list[_Role]) -> dict[str, int]:
    counts = {}
    for column, role in enumerate(roles):
        if role == "counter" and row[column]:
            if (number := _count_in(row[column])) is None:
                message = f"{quoted(row[column])} is neither part of a turn nor a turn's number."
                raise NotationError(message, line=row.number)
            counts[f"column {column}"] = number
    return counts
