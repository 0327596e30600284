"""Who plays, and in which order, from a sheet's names."""

import re
import unicodedata
from itertools import pairwise

import attrs

from qwirkle_rules import NotationError, Reroll, Rules
from qwirkle_rules.notation._entries import Contents, Entry, Line, checked_name, resembles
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


def seating_of(found: Contents, rules: Rules) -> Seating:
    """Return the players that a `players:` line lists, or else those of the first round."""
    line = found.settings.get("players")
    if line is None:
        return _first_round(found.entries, rules.min_players, rules.max_players)
    with on_line(line.number):
        is_count = re.fullmatch("[0-9]{1,3}", line.rest or "")
        names = () if is_count else _listed(line, found.entries)
        seats = int(is_count[0]) if is_count else len(names)
        if not rules.min_players <= seats <= rules.max_players:
            raise NotationError(
                f"{rules.name} is for {rules.min_players} to {rules.max_players} players, "
                f"not {seats}. Write 'players: Anna, Chris' or 'players: 2'."
            )
    if is_count:
        return _first_round(found.entries, seats, seats)
    return Seating(names=names, seats=seats, is_complete=True)


def _first_round(entries: list[Entry], fewest: int, most: int) -> Seating:
    # The line after a re-roll goes on with the same turn.
    turns = entries[:1] + [
        entry for before, entry in pairwise(entries) if not isinstance(before.move, Reroll)
    ]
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
            _refuse_misspelling(entry, turns[0])
        names[entry.key] = entry.name
    is_complete = len(turns) > len(names) or len(names) == most
    seats = max(len(names), fewest)
    return Seating(names=tuple(names.values()), seats=seats, is_complete=is_complete)


def _refuse_misspelling(entry: Entry, opener: Entry) -> None:
    """Refuse a new name that could be the opener's, starting the second round."""
    same_numbers = re.findall(r"\d+", entry.key) == re.findall(r"\d+", opener.key)
    if same_numbers and resembles(_letters(entry.key), [_letters(opener.key)]):
        raise NotationError(
            f"{quoted(entry.name)} could be {quoted(opener.name)} again, or another player. "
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
    listed = tuple(checked_name(name) for name in names if name)
    if len(set(map(folded, listed))) < len(listed):
        raise NotationError("Each player needs a name of their own.")
    return listed
