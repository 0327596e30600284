"""Sorting a sheet's lines into its titles, its settings, its board and its turns."""

import re
from collections import defaultdict
from itertools import takewhile

import attrs

from qwirkle_rules import NotationError
from qwirkle_rules.notation._boards import has_a_tile, is_a_row
from qwirkle_rules.notation._sheets.entries import (
    BOARD_SETTINGS,
    SETTINGS,
    Entry,
    Line,
    entry_of,
    is_round_heading,
    is_turn,
    split_line,
)
from qwirkle_rules.notation._sheets.spreadsheets import spreadsheet_rows
from qwirkle_rules.notation._sheets.tables import Roster, read_table
from qwirkle_rules.notation._sheets.titles import could_be_a_title, has_part_of_a_move, is_a_footer
from qwirkle_rules.notation._text import folded, numbered_lines, on_line, quoted

_MAX_TITLE_LINES = 3
_NUMBER_SIGN = re.compile(r"#[0-9]+[.)]? (.*)")


@attrs.define
class Contents:
    """All that a sheet says, before any rule is applied."""

    titles: list[Line] = attrs.Factory(list)  # with the headers
    settings: dict[str, Line] = attrs.Factory(dict)
    grid: list[tuple[int, str]] = attrs.Factory(list)  # the numbered lines under `board:`
    columns: Roster | None = None  # the players who head a spreadsheet's columns
    entries: list[Entry] = attrs.Factory(list)


def read_contents(text: str) -> Contents:
    """Sort the lines of a sheet. Every line finds its place, or is an error."""
    found = Contents()
    if rows := spreadsheet_rows(text):
        lines, found.columns = read_table(rows)
    else:
        lines = [*_plain_lines(text)]
    above, turns = _cut_at_first_turn(lines)
    for line in _take_board(found, above):
        with on_line(line.number):
            _add_above_turns(found, line)
    for turn in turns:
        if isinstance(turn, Entry):
            found.entries.append(turn)
        elif not is_round_heading(turn.text) and turn.text.strip(" ,;"):
            with on_line(turn.number):
                found.entries.append(_later_entry(turn))
    if not (found.entries or found.grid) and (not above or above[-1] in found.titles):
        raise NotationError(
            "This is not a score sheet: it has no turn such as 'Anna: R1@0,0 R4@1,0'.",
            line=found.titles[0].number if above else None,
        )
    # On its own, "Round 1" may be a tournament's round, and so a title.
    if any(isinstance(turn, Line) and is_round_heading(turn.text) for turn in turns):
        found.titles = [line for line in found.titles if not is_round_heading(line.text)]
    return found


def _plain_lines(text: str) -> list[Line]:
    lines = []
    for number, content in numbered_lines(text, comments=True):
        if not content.startswith("#"):
            lines.append(split_line(number, content))
        elif (numbered := _NUMBER_SIGN.match(content)) and is_turn(split_line(number, numbered[1])):
            raise NotationError(
                "This could be a numbered turn or a comment. "
                "Write '1.' for a turn's number, or put a space after the #.",
                line=number,
            )
    return lines


def _cut_at_first_turn(lines: list[Line | Entry]) -> tuple[list[Line], list[Line | Entry]]:
    """Cut above the first turn. `Theme: swap 2` is a header, unless more shows that Theme plays."""
    by_head = defaultdict(list)
    for line in lines:
        if isinstance(line, Line):
            by_head[folded(line.head)].append(line)
    listed = folded("".join(line.text for line in by_head["players"][:1]))
    above: list[Line] = []
    has_a_board = False
    for line in lines:
        if isinstance(line, Entry):
            break
        head = folded(line.head)
        if head not in SETTINGS and is_turn(line):
            is_no_header = has_part_of_a_move(line.text) or has_part_of_a_move(line.rest or "")
            moves_again = (is_turn(other) for other in by_head[head] if other is not line)
            if has_a_board or is_no_header or head in listed or any(moves_again):
                break
        has_a_board |= (head == "board" or _could_be_a_row(line)) and has_a_tile(line.text)
        above.append(line)
    return above, lines[len(above) :]


def _take_board(found: Contents, lines: list[Line]) -> list[Line]:
    """Return the lines that are not the board's. Without tiles, `Board: 3` is only a header."""
    for at, line in enumerate(lines):
        if folded(line.head) != "board":
            continue
        below = list(takewhile(_could_be_a_row, lines[at + 1 :]))
        grid = [(line.number, line.rest)] if line.rest else []
        grid += [(row.number, row.text) for row in below]
        if any(has_a_tile(text) for _, text in grid):
            found.settings["board"], found.grid = line, grid
            return lines[:at] + lines[at + 1 + len(below) :]
    return lines


def _could_be_a_row(line: Line) -> bool:
    has_colon = line.rest is not None and "#" not in line.head
    return not (has_colon or folded(line.head) == "board" or is_round_heading(line.text))


def _add_above_turns(found: Contents, line: Line) -> None:
    key = folded(line.head)
    if line.rest is not None and (key in SETTINGS or (found.grid and key in BOARD_SETTINGS)):
        if key in found.settings:
            raise _misplaced(key)
        found.settings[key] = line
    elif could_be_a_title(line, is_mid_game=bool(found.grid)):
        found.titles.append(line)
        if _is_free_text(line) and sum(map(_is_free_text, found.titles)) > _MAX_TITLE_LINES:
            raise NotationError(
                "No line so far has a move, as in 'Anna: R1@0,0'. Points alone are not a turn, "
                f"and a sheet may have {_MAX_TITLE_LINES} title lines at most, besides headers "
                "such as 'Event: Club night'."
            )
    elif key in BOARD_SETTINGS:
        raise NotationError(f"'{key}:' needs a grid of tiles, under a line 'board:'.")
    elif line.rest is None and is_a_row(line.text):
        raise NotationError("This looks like a grid. On a sheet, it goes under a line 'board:'.")
    else:
        _later_entry(line)  # It is no turn, and this says why.


def _is_free_text(line: Line) -> bool:
    return line.rest is None and not is_round_heading(line.text)


def _later_entry(line: Line) -> Entry:
    key = folded(line.head)
    is_setting = key in SETTINGS or (key in BOARD_SETTINGS and not is_turn(line))
    if is_setting and line.rest is not None:
        raise _misplaced(key)
    if is_a_footer(line):
        raise NotationError(
            f"{quoted(line.text)} is not a turn. "
            "Put headers above the first turn, and leave out totals, which are worked out."
        )
    return entry_of(line)


def _misplaced(key: str) -> NotationError:
    return NotationError(f"'{key}:' may stand only once, above the first turn.")
