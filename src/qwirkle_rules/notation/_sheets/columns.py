"""What each column of a spreadsheet holds, going by its heading and by its cells."""

import re
from collections.abc import Sequence
from typing import Literal, TypeAlias

from qwirkle_rules import NotationError, QwirkleError
from qwirkle_rules.notation._moves import A_PIECE
from qwirkle_rules.notation._sheets.points import is_points, move_and_points
from qwirkle_rules.notation._sheets.spreadsheets import Row
from qwirkle_rules.notation._text import folded, quoted

Role: TypeAlias = Literal["counter", "name", "move", "points", "total", "note"]
_Content: TypeAlias = Literal["plays", "other moves", "numbers", "text", "nothing"]

# These match folded text. The first heading that matches decides.
_NOTES = r"#.+|notes?|comments?|remarks?"
_HEADINGS: dict[Role, str] = {
    "counter": r"#|(?:turn|round|move)[ _]?(?:#|no\.?|number)|turn|round|no\.?|nr\.?",
    "note": rf"{_NOTES}|date|time",
    "total": r".*\b(?:totals?|running|cumulative)\b.*",
    "points": r".*\b(?:points|pts|scores?)\b.*",
    "name": r"(?:player[ _]?)?name|player|who",
    "move": r"moves?|plays?|action|tiles(?: played)?",
}
_COUNTER = re.compile(r"(?:(?:round|turn) ?)?#?[0-9]+(?:[.,]0*|[):])?")


def role_named(heading: str) -> Role | None:
    """Return what a heading says that its column holds, if it is a common one."""
    plain = folded(heading).removesuffix(":")
    return next((role for role, words in _HEADINGS.items() if re.fullmatch(words, plain)), None)


def is_a_play(cell: str) -> bool:
    """Say whether a cell begins with a piece at a cell, though what follows may be mistyped."""
    return bool(A_PIECE.match(folded(cell)))


def is_a_move(cell: str) -> bool:
    """Say whether a cell holds a move of any kind."""
    try:
        move_and_points(cell)
    except QwirkleError:
        return is_a_play(cell)
    return True


def is_a_counter(cell: str) -> bool:
    """Say whether a cell holds the number of a turn or a round."""
    return bool(_COUNTER.fullmatch(folded(cell)))


def roles_of(header: Row, turns: Sequence[Row]) -> list[Role]:
    """Return the role of each column. Without a `name` among them, each `move` is a player's."""
    columns = range(max(len(row.cells) for row in (header, *turns)))
    contents = [_content([row[column] for row in turns if row[column]]) for column in columns]
    evident = [_evident_role(header[column], contents[column]) for column in columns]
    if "name" not in evident and evident.count("move") == 1:
        for column in range(evident.index("move")):
            if evident[column] is None and contents[column] == "text":
                evident[column] = "name"
                break
    roles: list[Role] = []
    for column, role, content in zip(columns, evident, contents, strict=True):
        if role:
            roles.append(role)
        elif content == "numbers":
            roles.append("points" if "name" in roles or "move" in roles else "counter")
        elif content == "nothing" and ("name" in evident or not header[column]):
            roles.append("note")
        elif "name" not in evident:
            roles.append("move")
        else:
            raise unclear_column(column, [header, *turns])
    return roles


def unclear_column(column: int, rows: Sequence[Row]) -> NotationError:
    """Return the error for a column that has no role, or one that another column has."""
    top = next((row for row in rows if row[column]), rows[0])
    return NotationError(
        f"It is not clear what column {column + 1}, with {quoted(top[column])}, holds. "
        "A turn may have one column each headed Player, Move, Points and Total. "
        "To leave a column out, head it Notes.",
        line=top.number,
    )


def _content(cells: list[str]) -> _Content:
    if not cells:
        return "nothing"
    if any(map(is_a_play, cells)):
        return "plays"
    if is_a_move(cells[0]):
        return "other moves"
    return "numbers" if is_points(cells[0]) or is_a_counter(cells[0]) else "text"


def _evident_role(heading: str, content: _Content) -> Role | None:
    """Go by the cells where they are moves, since a player may be called Date or Total."""
    named = role_named(heading)
    if content == "plays" or (content == "other moves" and named != "name"):
        return "note" if re.fullmatch(_NOTES, folded(heading)) else "move"
    return named
