"""Rows to turns: sorting a sheet into its title, its settings, its board and its turns."""

import re
from itertools import takewhile

import attrs

from qwirkle_rules import NotationError, Pass, Reroll
from qwirkle_rules.notation._boards import has_a_tile
from qwirkle_rules.notation._rows import Row
from qwirkle_rules.notation._sheets.cells import figures_in, name_in
from qwirkle_rules.notation._sheets.lines import SETTINGS, Line, is_a_label
from qwirkle_rules.notation._sheets.numbering import check_numbering
from qwirkle_rules.notation._sheets.tables import read_table
from qwirkle_rules.notation._sheets.titles import places_a_piece
from qwirkle_rules.notation._text import folded, on_line


@attrs.define
class Contents:
    """All that a sheet says, before any rule is applied."""

    title: list[Line] = attrs.Factory(list)
    settings: dict[str, Line] = attrs.Factory(dict)
    grid: list[Row] = attrs.Factory(list)
    players: Row | None = None  # a cell for each seat, empty where only the turns give a name
    turns: list[Line] = attrs.Factory(list)  # and whatever follows them


def contents_of(rows: list[Row]) -> Contents:
    """Sort the rows of a sheet."""
    lines, columns = read_table(rows)
    players = _listed_players(lines) or columns or _scored_players(lines)
    names = {folded(name) for name in players.filled} if players else set()
    lines = _without_comments(lines, names)
    above = _above_first_turn(lines, names)
    below = lines[len(above) :]
    found = _sorted_above(above)
    found.players = players
    found.turns = [line for line in below if not line.is_heading]
    # On its own, "Round 1" may be a tournament's round, and so a title.
    if any(line.is_heading and line.text for line in below):
        below = [line for line in above if line.is_heading][-1:] + below
        found.title = [line for line in found.title if not line.is_heading]
    check_numbering(below, is_mid_game=bool(found.grid))
    if not (found.turns or found.grid) and (not above or above[-1] in found.title):
        raise NotationError(
            "This is not a score sheet: it has no turn such as 'Anna: R1@0,0 R4@1,0'.",
            line=found.title[0].number if above else None,
        )
    return found


def _setting(lines: list[Line], key: str) -> Line | None:
    return next((line for line in lines if line.key == key and line.is_setting), None)


def _listed_players(lines: list[Line]) -> Row | None:
    if not (line := _setting(lines, "players")):
        return None
    if count := re.fullmatch("([0-9]{1,3})[,;]*", line.rest or ""):
        return Row(line.number, [""] * int(count[1]))
    *names, last = re.split(" ?[,;\u060c\u3001\uff0c] ?", line.rest or "")
    # "Sally and Dave" at the end of the list are two players, unless they move as a team.
    is_team = folded(last) in {each.key for each in lines}
    names += [last] if is_team else re.split("(?i)(?:^| )(?:and|&) ", last)
    with on_line(line.number):
        return Row(line.number, [name_in(name) for name in names if name])


def _scored_players(lines: list[Line]) -> Row | None:
    if not (line := _setting(lines, "scores")) or all(each.key != "board" for each in lines):
        return None
    with on_line(line.number):
        return Row(line.number, [name and name_in(name) for name, _ in figures_in(line.rest or "")])


def _without_comments(lines: list[Line], listed: set[str]) -> list[Line]:
    """Drop the lines that begin with `#`, but for those that may be turns of a `#teamblue`."""
    names = listed or {line.key for line in lines if line.action}
    kept = []
    for line in lines:
        if line.text.startswith("#") and line.counts and line.action:
            raise NotationError(
                "This could be a numbered turn or a comment. "
                "Write '1.' for a turn's number, or put a space after the #.",
                line=line.number,
            )
        is_struck_out = line.key.lstrip("#") in names
        if not line.text.startswith("#") or (line.key in names and not is_struck_out):
            kept.append(line)
    return kept


def _above_first_turn(lines: list[Line], listed: set[str]) -> list[Line]:
    """Return the lines above the first that has a move, or a player's name before its colon."""
    above: list[Line] = []
    is_mid_game = False
    for line in lines:
        # No game opens with an exchange, so "Theme: swap 2" can be a title.
        has_a_move = isinstance(line.action, Pass | Reroll) or (is_mid_game and line.action)
        # Without a list of names, nothing else shows that a player who resigns at once had a seat.
        if line.action == "resigns" and not (listed or is_a_label(line.label)):
            break
        if not line.text or has_a_move or (places_a_piece(line) and not line.is_setting):
            break
        is_mid_game |= has_a_tile(line.text) and (line.rest is None or line.key == "board")
        above.append(line)
    players = (listed | {line.key for line in lines[len(above) :] if line.action}) - {*SETTINGS}
    return list(takewhile(lambda line: line.rest is None or line.key not in players, above))


def _sorted_above(lines: list[Line]) -> Contents:
    found = Contents()
    for at, line in enumerate(lines):
        if line.key == "board" and not found.grid:
            below = list(takewhile(_could_be_a_row, lines[at + 1 :]))
            grid = [Row(line.number, [line.rest])] if line.rest else []
            grid += below
            if any(has_a_tile(" ".join(row.cells)) for row in grid):
                found.settings["board"], found.grid = line, grid
                lines = lines[:at] + lines[at + 1 + len(below) :]
    # Without a grid, "Board: 3" and "Hands: cold" are titles, as "End: 9 pm" always is.
    keys = {*SETTINGS} - ({"end"} if found.grid else {"end", "board", "scores", "hands"})
    for line in lines:
        if not (line.key in keys and line.is_setting):
            found.title.append(line)
        elif found.settings.setdefault(line.key, line) is not line:
            raise NotationError(f"'{line.key}:' may stand only once.", line=line.number)
    return found


def _could_be_a_row(line: Line) -> bool:
    has_colon = line.rest is not None and "#" not in line.label
    return not (has_colon or line.key == "board" or line.is_heading)
