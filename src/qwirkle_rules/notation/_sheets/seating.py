"""Who plays, and in which order, from a sheet's names."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple
from unicodedata import normalize

from qwirkle_rules import InvalidPositionError, NotationError, Variant, new_state, player_counts
from qwirkle_rules.notation._sheets.cells import figures_in, name_in
from qwirkle_rules.notation._sheets.contents import Contents
from qwirkle_rules.notation._sheets.lines import Line
from qwirkle_rules.notation._text import folded, on_line, quoted


class Seating(NamedTuple):
    """The `names` by their keys, in seat order. In the first round there may be more `seats`."""

    names: dict[str, str]
    seats: int
    is_assumed: bool = False  # whether more could be playing

    def seat_of(self, name: str) -> int:
        """Return a player's seat."""
        if folded(name) not in self.names:
            players = ", ".join(map(quoted, self.names.values()))
            raise NotationError(f"{quoted(name)} is not among the players, {players}.")
        return list(self.names).index(folded(name))

    def by_seat(self, line: Line) -> list[int]:
        """Return the numbers on a line, which are in seat order or else each have a name."""
        with on_line(line.number):
            figures = figures_in(line.rest or "")
            found = {self.seat_of(name) if name else at: n for at, (name, n) in enumerate(figures)}
            if not len(found) == len(figures) == self.seats:
                raise NotationError(f"{self.seats} players need as many numbers, not {len(found)}.")
        return [found[seat] for seat in range(self.seats)]


def seating_of(found: Contents, variant: Variant) -> Seating:
    """Return the players that the sheet lists, or else those of the first round."""
    turns = [line for line in found.turns if line.has_a_move]
    if found.players is None:
        return _first_round(turns, player_counts(variant))
    names, at = found.players.cells, found.players.number
    try:
        new_state(variant, players=len(names))
    except InvalidPositionError as error:
        advice = "Write 'players: Anna, Chris' or 'players: 2'."
        raise NotationError(f"{error} {advice}", line=at) from None
    if not all(names):
        return _first_round(turns, [len(names)])
    if len(set(map(folded, names))) < len(names):
        raise NotationError("Each player needs a name of their own.", line=at)
    return Seating({folded(name): name for name in names}, len(names))


def _first_round(turns: list[Line], counts: Sequence[int]) -> Seating:
    """Seat the players in the order in which they appear, until a turn comes round again."""
    firsts: dict[str, Line] = {}
    returning = None
    for turn in turns:
        # A player may have several lines in a row, and may resign on anyone's turn.
        if turn.key in list(firsts)[:-1] and turn.action != "resigns":
            returning = turn.key
            break
        firsts.setdefault(turn.key, turn)
        if len(firsts) > counts[-1]:
            raise NotationError(
                f"{quoted(turn.label)} would be player {len(firsts)}, and at most {counts[-1]} can "
                f"play. The first is {quoted(turns[0].label)}.",
                line=turn.number,
            )
    players = list(firsts.values())
    opener = next((seat for seat, turn in enumerate(players) if turn.action != "resigns"), 0)
    if players and returning != players[opener].key:
        _refuse_misspellings(players, opener, counts[0])
    seats = next(count for count in counts if count >= len(players))
    names = {turn.key: name_in(turn.label) for turn in players}
    return Seating(names, seats, is_assumed=returning is None and seats < counts[-1])


def _refuse_misspellings(players: list[Line], opener: int, fewest: int) -> None:
    """Refuse a new name that could be an earlier one again, mistyped or with a turn's number."""
    letters = ["".join(filter(str.isalpha, normalize("NFD", each.key))) for each in players]
    numbers = [re.findall(r"\d+", each.key) for each in players]
    # In "Anna (1)" and "Chris (2)" the numbers count turns. In "Player 1" they tell players apart.
    count_turns = all(numbers) and len(set(letters[:2])) > 1
    for seat in range(max(fewest, opener + 1), len(players)):
        # Only the opener could be next to move again, but anyone could be resigning.
        for earlier in range(seat) if players[seat].action == "resigns" else [opener]:
            is_alike = letters[seat] and get_close_matches(
                letters[seat], [letters[earlier]], 1, 0.8
            )
            if is_alike and (count_turns or numbers[seat] == numbers[earlier]):
                raise NotationError(
                    f"{quoted(players[seat].label)} could be {quoted(players[earlier].label)} "
                    "again, or another player. Spell the name alike, or list everyone in a line "
                    "such as 'players: Anna, Chris'.",
                    line=players[seat].number,
                )
