"""A spreadsheet's table as lines: where it begins, and what each column holds."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from qwirkle_rules import NotationError
from qwirkle_rules.notation._boards import is_a_row
from qwirkle_rules.notation._rows import NOTES, Row
from qwirkle_rules.notation._sheets.cells import TOTAL, is_a_move, is_a_play, name_in, number_in
from qwirkle_rules.notation._sheets.lines import SETTINGS, Line, is_a_label, line_of
from qwirkle_rules.notation._text import folded, on_line, quoted

_Role: TypeAlias = Literal["counter", "name", "move", "points", "total", "note"]
_Slot: TypeAlias = dict[str, int]  # the columns that make up one turn

_HEADER_REACH = 10  # Headings and mistyped turns may stand between a header and the first turn.

# These match folded text. The first heading that matches decides.
_NOTES = f"# .+|{NOTES}"
_HEADINGS: dict[_Role, str] = {
    "counter": r"#|(?:turn|round|move)[ _]?(?:#|no\.?|number)|turn|round|no\.?|nr\.?",
    "note": rf"{_NOTES}|#.+|date|time",
    "total": r".*\b(?:totals?|running|cumulative)\b.*",
    "points": r".*\b(?:points|pts|scores?)\b.*",
    "name": r"(?:player[ _]?)?name|player|who",
    "move": r"moves?|plays?|action|tiles(?: played)?",
}


class _Turn(NamedTuple):
    name: str = ""
    move: str = ""
    points: str = ""
    total: str = ""


def read_table(rows: list[Row]) -> tuple[list[Line], Row | None]:
    """Return a line for each turn and each other row, and the players if each has a column."""
    if all(len(row.cells) == 1 for row in rows) or (top := _first_turn(rows)) is None:
        return [line_of(row) for row in rows], None
    body = [row for row in rows[top:] if not _is_a_line(row)]
    headers = [row for row in rows[:top][-_HEADER_REACH:] if _could_be_a_header(row)]
    headers = [row for row in headers if not _has_points(row)] or headers
    certain = [row for row in headers if "move" in map(_role_named, row.cells)]
    no_header = Row(rows[top].number, [])
    header = (certain or headers or [no_header])[-1]
    for over, row in pairwise(rows[:top]):
        if row in certain and all(map(str.isdigit, over.filled)) and over.filled[:2] == ["1", "2"]:
            headers.insert(-1, over)  # The players go by their numbers.
    roles = _roles(header, body)
    if "name" in roles and not any(map(_role_named, header.cells)):
        header = no_header
    slots = _slots(roles, [header, *body])
    players = None if "name" in roles else _players(header, headers, slots)
    start = (players or header).number
    headings = [row.cells for row in headers if row.number in (start, header.number)]
    counters = [rows[-1][at] for at, role in enumerate(roles) if role == "counter"]
    ends_in_a_numbered_row = any(map(_count_in, counters))
    lines = []
    for row in rows:
        turns = [_Turn(**{role: row[at] for role, at in slot.items()}) for slot in slots]
        if row.cells in headings:
            lines += _beside(row, roles) if row.number <= header.number else []
        elif row.number < start or _is_a_line(row):
            lines.append(line_of(row))
        elif _has_sums(row, turns, is_last=row is rows[-1] and not ends_in_a_numbered_row):
            lines += _sums(row, turns, players)
        else:
            lines += _moves(row, turns, players, _counts(row, roles))
    return _without_spare_names(lines), players


def _beside(header: Row, roles: list[_Role]) -> list[Line]:
    """Return what a header says besides its headings, as a line that may be a setting."""
    if any(number_in(header[at]) for at, role in enumerate(roles) if role == "points"):
        return [line_of(header)]
    spare = [header[at] for at, role in enumerate(roles) if role == "note"]
    cells = [cell for cell in spare if cell and not _role_named(cell)]
    may_matter = re.search(r"[:=]|[0-9] | [0-9]|missing|lost|variant", folded(" ".join(cells)))
    return [line_of(Row(header.number, cells))] if may_matter else []


def _without_spare_names(lines: list[Line]) -> list[Line]:
    """Drop the names that were filled down past the last turn, but keep their numbers."""
    movers = {line.key for line in lines if line.rest}
    end = max((at for at, line in enumerate(lines) if line.has_a_move), default=len(lines))
    kept = lines[:end]
    for line in lines[end:]:
        if line.rest != "" or line.key not in movers or number_in(line.points):
            kept.append(line)
        elif line.counts:
            kept.append(Line(line.number, line.cells, counts=line.counts))
    return kept


def _first_turn(rows: list[Row]) -> int | None:
    """Find the first play. A row just above it is a turn too if it has a move or a player."""
    top = next((at for at, row in enumerate(rows) if any(map(is_a_play, row.cells))), None)
    if not top:
        return top
    # A header may come again on a new page.
    names = {_first_word(row) for row in rows[top:] if row.cells != rows[top - 1].cells} - {None}
    for at in reversed(range(top)):
        if any(map(is_a_move, rows[at].cells)) or _first_word(rows[at]) in names:
            top = at
        elif len(rows[at].filled) > 1 or not rows[at].filled[0].startswith("#"):
            break
    return top


def _first_word(row: Row) -> str | None:
    words = (cell for cell in row.filled if _count_in(cell) is None and not is_a_row(cell))
    return next(words, None) if len(row.filled) > 1 and not _is_a_line(row) else None


def _role_named(heading: str) -> _Role | None:
    plain = folded(heading).removesuffix(":")
    return next((role for role, words in _HEADINGS.items() if re.fullmatch(words, plain)), None)


def _count_in(cell: str) -> int | None:
    number = number_in(re.sub(r"^(?:(?:round|turn) ?)?#?|[.,:]$", "", folded(cell)))
    return number and abs(number)


def _is_a_line(row: Row) -> bool:
    """Say whether a row is a heading, a setting or a comment, and so no part of the table."""
    line = line_of(row)
    is_setting = line.is_setting and not any(map(is_a_move, row.cells))
    return line.is_heading or is_setting or (len(row.filled) == 1 and line.text[0] == "#")


def _could_be_a_header(row: Row) -> bool:
    first, *others = row.filled
    if not others or _is_a_line(row) or _count_in(first) is not None:
        return False
    is_grid = is_a_row(" ".join(row.filled)) and folded(f"{first} {others[0]}") != "p1 p2"
    is_title = is_a_label(first) and len(others) == 1 and not others[0].rstrip(":").isalpha()
    return not (is_grid or is_title)


def _has_points(row: Row) -> bool:
    """Say whether a row that could be a header has numbers, as `Start, 20, 30` does."""
    has_headings = not {"counter", "move"}.isdisjoint(map(_role_named, row.cells))
    return any(map(number_in, row.cells)) and not has_headings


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
            roles.append("move" if _is_a_name(header, column) and not has_names else "note")
        elif _count_in(cells[0]) is not None:
            roles.append("points" if has_begun else "counter")
        else:
            roles.append("move" if has_begun else "name")
    return roles


def _is_a_name(header: Row, column: int) -> bool:
    """Say whether the heading of an empty column is a player's, and no label or setting."""
    before, name = (folded(header[at]).removesuffix(":") for at in (max(0, column - 1), column))
    is_a_value = before in SETTINGS or (name.isdigit() and not before.isdigit())
    return bool(name) and not (":" in name or is_a_label(name) or is_a_value)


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
    *above, names = [
        Row(row.number, [row[slot["move"]] for slot in slots])
        for row in headers
        if row.number <= header.number
    ]
    if len(set(names.cells)) == 1 < len(slots) or "move" in map(_role_named, names.cells):
        if not above or len(slots) == 1:
            raise NotationError("No column says who moves. Head one Player.", line=header.number)
        names = above.pop()
    with on_line(names.number):
        if above and above[-1].number + 1 == names.number and _could_be_names(above[-1].cells):
            raise NotationError(
                "Either this row or the one above could name the players. "
                "Delete the one that does not, or leave an empty row under a title."
            )
        return Row(names.number, [name_in(name) for name in names.cells])


def _could_be_names(cells: list[str]) -> bool:
    is_a_title = is_a_label(cells[0]) or re.search(r"\b[0-9]", " ".join(cells))
    return all(cells) and len(set(cells)) > 1 and not is_a_title


def _has_sums(row: Row, turns: list[_Turn], *, is_last: bool) -> bool:
    """Say whether a row has no move, and either says `Total` or ends the table with all points."""
    is_labelled = any(TOTAL.fullmatch(folded(cell)) for cell in row.filled)
    # Where the players share a `Total` column, one that was filled down is no sum of theirs.
    points = [turn.points or (turn.total if len(turns) > 1 else "") for turn in turns]
    has_all_points = all(map(number_in, points)) and not any(turn.name for turn in turns)
    moves = [turn.move for turn in turns if turn.move and number_in(turn.move) is None]
    has_no_move = all(TOTAL.fullmatch(folded(move)) for move in moves)
    return has_no_move and (is_labelled or (is_last and has_all_points))


def _sums(row: Row, turns: list[_Turn], players: Row | None) -> Iterator[Line]:
    for seat, turn in enumerate(turns):
        name = players[seat] if players else turn.name or "Total"
        total = turn.points or (turn.move if number_in(turn.move) else turn.total)
        yield Line(row.number, row.cells, label=name, rest="total", total=total)


def _moves(
    row: Row, turns: list[_Turn], players: Row | None, counts: dict[str, int]
) -> Iterator[Line]:
    """Yield a row's turns. A `Total` by itself is a formula that was filled down, and no turn."""
    for seat, (name, move, points, total) in enumerate(turns):
        if name or number_in(points) or (move if players else move.strip("-")):
            label = players[seat] if players else name.removesuffix(":").strip()
            yield Line(
                row.number, row.cells, "", label, move.partition("#")[0], counts, points, total
            )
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
