"""Who plays, and in which order, from a sheet's names."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

import attrs

from qwirkle_rules import (
    InvalidPositionError,
    NotationError,
    Reroll,
    Variant,
    new_state,
    player_counts,
)
from qwirkle_rules._engine.game.parts import changed_methods
from qwirkle_rules.notation._sheets.contents import Contents
from qwirkle_rules.notation._sheets.entries import Entry, Line, checked_name, resembles
from qwirkle_rules.notation._sheets.points import figures_in
from qwirkle_rules.notation._text import folded, on_line, quoted

_COMMA = re.compile("[,;\u060c\u3001\uff0c]")


@attrs.frozen(kw_only=True)
class Seating:
    """The `names` that a sheet gives, which in its first round may be fewer than the `seats`."""

    names: tuple[str, ...]
    seats: int
    is_complete: bool
    _seat_by_key: dict[str, int] = attrs.field(init=False)

    @_seat_by_key.default
    def _index(self) -> dict[str, int]:
        return {folded(name): seat for seat, name in enumerate(self.names)}

    def seat_of(self, entry: Entry) -> int | None:
        """Return the seat of whoever moves in an entry."""
        return self._seat_by_key.get(entry.key)

    def check_turn(self, entry: Entry, seat: int) -> None:
        """Check that an entry is by the player at `seat`."""
        if self.seat_of(entry) == seat:
            return
        name = entry.name
        if seat >= len(self.names):
            raise NotationError(f"{quoted(name)} has had a turn, and another player has had none.")
        raise NotationError(
            f"It is the turn of {quoted(self.names[seat])}, not of {quoted(name)}. "
            f"The order of play is {', '.join(map(quoted, self.names))}."
        )

    def resigning_seat(self, entry: Entry) -> int:
        """Return the seat of a player who resigns, which anyone may do on any turn."""
        seat = self.seat_of(entry)
        if seat is None:
            players = ", ".join(map(quoted, self.names))
            raise NotationError(f"{quoted(entry.name)} is not among the players, {players}.")
        return seat


def seating_of(found: Contents, variant: Variant) -> Seating:
    """Return the players that the sheet lists, or else those of the first round."""
    roster, counts = _roster(found), player_counts(variant)
    turns = list(_turns(found.entries))
    if "plays_again" in changed_methods(variant):
        turns = [next(in_a_row) for _, in_a_row in groupby(turns, lambda entry: entry.key)]
    if roster is None:
        return _first_round(turns, counts)
    line, names, seats = roster
    if len(set(map(folded, names))) < len(names):
        raise NotationError("Each player needs a name of their own.", line=line)
    try:
        new_state(variant, players=seats)
    except InvalidPositionError as error:
        advice = "Write 'players: Anna, Chris' or 'players: 2'."
        raise NotationError(f"{error} {advice}", line=line) from None
    if not names:
        return _first_round(turns, [seats])
    return Seating(names=names, seats=seats, is_complete=True)


def _roster(found: Contents) -> tuple[int, tuple[str, ...], int] | None:
    """Return the line that says who plays, the names if it has them, and how many they are."""
    if line := found.settings.get("players"):
        if count := re.fullmatch("([0-9]{1,3})[,;]*", line.rest or ""):
            return line.number, (), int(count[1])
        with on_line(line.number):
            names = _listed(line, found.entries)
        return line.number, names, len(names)
    if found.columns:
        return *found.columns, len(found.columns.names)
    if line := found.settings.get("scores"):
        with on_line(line.number):
            figures = figures_in(line.rest or "")
            names = tuple(checked_name(name) for name, _ in figures if name)
        return line.number, names if len(names) == len(figures) else (), len(figures)
    return None


def _turns(entries: list[Entry]) -> Iterator[Entry]:
    """Yield the entries that begin a turn, and the resignations of those who have had none."""
    seen, rolling = set(), None
    for entry in entries:
        if entry.move is None:
            if entry.key not in seen:
                yield entry
            if entry.key == rolling:
                rolling = None
        else:
            if rolling is None:
                yield entry
            rolling = entry.key if isinstance(entry.move, Reroll) else None
        seen.add(entry.key)


def _first_round(turns: list[Entry], counts: Sequence[int]) -> Seating:
    fewest, most = counts[0], counts[-1]
    names: dict[str, str] = {}
    keys = [entry.key for entry in turns]
    after_round = turns[len(set(keys[: most + 1])) :][:1]
    opener_returns = bool(after_round) and after_round[0].key == keys[0]
    for entry in turns:
        if entry.key in names:
            break
        if len(names) == most:
            raise NotationError(
                f"{quoted(entry.name)} would be player {most + 1}, and at most {most} can play. "
                f"The others are {', '.join(map(quoted, names.values()))}.",
                line=entry.line,
            )
        if len(names) >= fewest and not opener_returns:
            # Only the opener could be next to move again, but anyone could be resigning.
            for earlier in turns[: len(names) if entry.move is None else 1]:
                _refuse_misspelling(entry, earlier)
        names[entry.key] = entry.name
    is_complete = len(turns) > len(names) or len(names) == most
    seats = next(count for count in counts if count >= len(names))
    return Seating(names=tuple(names.values()), seats=seats, is_complete=is_complete)


def _refuse_misspelling(entry: Entry, earlier: Entry) -> None:
    """Refuse a new name that could be an earlier one again."""
    same_numbers = re.findall(r"\d+", entry.key) == re.findall(r"\d+", earlier.key)
    if same_numbers and resembles(_letters(entry.key), [_letters(earlier.key)]):
        raise NotationError(
            f"{quoted(entry.name)} could be {quoted(earlier.name)} again, or another player. "
            "Spell the name alike, or list everyone in a line such as 'players: Anna, Chris'.",
            line=entry.line,
        )


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", name))) or name


def _listed(line: Line, entries: list[Entry]) -> tuple[str, ...]:
    *names, last = [name.strip() for name in _COMMA.split(line.rest or "")]
    # "Sally and Dave" at the end of the list are two players, unless they move as a team.
    is_team = folded(last) in {entry.key for entry in entries}
    names += [last] if is_team else re.split("(?i)(?:^| )(?:and|&) ", last)
    return tuple(checked_name(name) for name in names if name)
