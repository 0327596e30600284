"""Checking that a sheet's turn numbers run in order, which shows when a round was left out."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from qwirkle_rules import NotationError
from qwirkle_rules.notation._sheets.lines import Line


class _Mark(NamedTuple):
    line: Line
    number: int
    turn: int  # counted from 1


def check_numbering(lines: list[Line], *, is_mid_game: bool) -> None:
    """Check each series of numbers, which may count rounds or turns."""
    numbered, turn, last_move = defaultdict(list), 1, 0
    for line in lines:
        for series, number in line.counts.items():
            numbered[series].append(_Mark(line, number, turn))
        last_move = turn if line.has_a_move else last_move
        turn += not line.is_heading
    for series, marks in numbered.items():
        if _are_seats(marks):
            continue
        if marks[0].number > marks[0].turn and not is_mid_game:
            message = (
                f"The numbers begin at {marks[0].number}. Add the turns before, or begin at 1."
            )
            raise NotationError(message, line=marks[0].line.number)
        for mark, following in pairwise(marks):
            if mark.turn == following.turn <= last_move and 0 < mark.number < following.number:
                message = f"The number {mark.number} has no turn. Is one left out?"
                raise NotationError(message, line=mark.line.number)
        as_rounds = [(a, b) for a, b in pairwise(marks) if b.number - a.number not in (0, 1)]
        as_turns = [(a, b) for a, b in pairwise(marks) if b.number - a.number != b.turn - a.turn]
        if gaps := as_rounds if series == "round" else min(as_rounds, as_turns, key=len):
            before, after = gaps[0]
            message = f"The number {after.number} follows {before.number}. Is a turn left out?"
            raise NotationError(message, line=after.line.number)


def _are_seats(marks: list[_Mark]) -> bool:
    """Say whether the numbers come round again, with each player's always the same."""
    come_round = any(b.number <= a.number for a, b in pairwise(marks))
    pairs = {(mark.line.key, mark.number) for mark in marks}
    return come_round and len(pairs) == len(dict(pairs))
