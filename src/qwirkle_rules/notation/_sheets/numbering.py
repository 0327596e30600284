"""Checking that a sheet's turn numbers run in order, which shows when a round was left out."""

from collections import defaultdict
from itertools import pairwise

from qwirkle_rules import NotationError
from qwirkle_rules.notation._sheets.lines import Line


def check_numbering(lines: list[Line], *, is_mid_game: bool) -> None:
    """Check each series of numbers, which may count rounds or turns."""
    numbered, turns = defaultdict(list), 0
    for line in lines:
        for series, number in line.counts.items():
            numbered[series].append((line, number, turns))
        turns += not line.is_heading
    for series, marks in numbered.items():
        players = {line.key for line, _, _ in marks}
        if len({(line.key, number) for line, number, _ in marks}) == len(players) < len(marks):
            continue  # Each player always has the same number, so these are seats.
        line, first, turns_above = marks[0]
        if first > turns_above + 1 and not is_mid_game:
            message = f"The numbers begin at {first}. Add the turns before it, or number from 1."
            raise NotationError(message, line=line.number)
        as_rounds, as_turns = [], []
        for (_, before, earlier), (line, number, later) in pairwise(marks):
            fault = line.number, f"The number {number} follows {before}."
            as_rounds += [fault] if number - before not in (0, 1) else []
            as_turns += [fault] if number - before != later - earlier else []
        if faults := as_rounds if series == "round" else min(as_rounds, as_turns, key=len):
            at, gap = faults[0]
            raise NotationError(f"{gap} Add any turns that were left out, or correct it.", line=at)
