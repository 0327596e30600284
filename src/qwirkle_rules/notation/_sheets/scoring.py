"""Turns to a game: making each move, and comparing the points with those that were written."""

from collections.abc import Collection

import attrs

from qwirkle_rules import (
    IllegalMoveError,
    InvalidPositionError,
    Move,
    NotationError,
    Pass,
    Place,
    Reroll,
    Resign,
    Score,
    State,
    apply,
    outcome,
    score,
)
from qwirkle_rules._engine.game.parts import after_unseen_block, after_unseen_roll, points_of
from qwirkle_rules._support.arguments import as_annotated
from qwirkle_rules._support.value import Value
from qwirkle_rules.notation._sheets.cells import TOTAL, points_in
from qwirkle_rules.notation._sheets.lines import Line
from qwirkle_rules.notation._sheets.seating import Seating
from qwirkle_rules.notation._sheets.start import after_draws
from qwirkle_rules.notation._sheets.titles import SCORES_SO_FAR
from qwirkle_rules.notation._text import folded, quoted

_IF_LOST = "If the set has lost pieces, say how many above the turns, as in 'missing: 1'."


@attrs.frozen(kw_only=True, field_transformer=as_annotated)
class SheetRow(Value):
    """A `move` by the player at `seat`, the `points` that it added, and their `total` after it.

    `score` holds a placement's lines, and `points` adds any bonus for going out. `line` is the
    row's line number, if it was read from a sheet, and `written` the points that the sheet gives
    for the turn, if any. A re-roll or a resignation is a row of its own.

    >>> from qwirkle_rules import notation
    >>> row = notation.parse_sheet("Anna: R1@0,0 R4@1,0 = 3").rows[0]
    >>> row.seat, row.move, row.points, row.written
    (0, Place(R1@0,0 R4@1,0), 2, 3)
    """

    seat: int
    move: Move | Resign
    points: int
    total: int
    score: Score | None
    line: int | None
    written: int | None = None


class Scorekeeper:
    """A game that follows the lines of a sheet. `settled` names the settings that the sheet has."""

    def __init__(self, start: State, seating: Seating, settled: Collection[str]) -> None:
        self.start = self.state = start
        self.seating, self.settled = seating, settled
        self.rows: list[SheetRow] = []
        self.kept = list(start.scores)  # the totals that the written points come to

    def read(self, line: Line) -> None:
        """Follow one line."""
        if line.text.startswith("#") and line.key not in self.seating.names:
            return  # It is a comment, since nobody of that name plays.
        if line.action is None:
            self._read_footer(line)
            return
        (action, points), total = line.turn(), points_in(line.total)
        match action:
            case "total":
                total = points if total is None else total
            case "out":
                self._go_out(line.label, points)
            case "resigns":
                self._move(Resign(self.seating.seat_of(line.label)), line, points)
            case "dash" if self._has_no_turn(line.label):
                pass
            case _:
                self._check_turn(line)
                self._move(Pass() if action == "dash" else action, line, points)
        is_everyones = TOTAL.fullmatch(line.key) and line.key not in self.seating.names
        seats = range(self.seating.seats) if is_everyones else [self.seating.seat_of(line.label)]
        self._check_total(seats, total)

    def _read_footer(self, line: Line) -> None:
        if line.rest and TOTAL.fullmatch(line.key):
            for seat, total in enumerate(self.seating.by_seat(line)):
                self._check_total([seat], total)
        elif line.rest and line.key == "end":
            self._end(folded(line.rest).rstrip(".,;").replace(" ", "_"))
        elif line.is_setting:
            raise NotationError(f"'{line.key}:' must stand above the first turn.")
        else:
            line.turn()  # It is no turn either, and this says why.

    def _has_no_turn(self, name: str) -> bool:
        has_resigned = self.seating.seat_of(name) in self.state.resigned
        return has_resigned or not self.state.board or outcome(self.state) is not None

    def _check_turn(self, line: Line) -> None:
        names, seat, name = self.seating.names, self.state.seat, quoted(line.label)
        if outcome(self.state):
            return  # The engine refuses the move.
        if seat >= len(names):
            raise NotationError(f"{name} has had a turn, and another player has had none.")
        if line.key != (key := list(names)[seat]):
            raise NotationError(
                f"It is the turn of {quoted(names[key])}, not of {name}. "
                f"The order of play is {', '.join(map(quoted, names.values()))}."
            )

    def _move(self, move: Move | Resign, line: Line, written: int | None) -> None:
        before = self.state
        self.state = after_draws(self._after(move))
        seat = move.seat if isinstance(move, Resign) else before.seat
        points = 0 if isinstance(move, Resign) else points_of(before, move)
        if written and points >= 0:
            written = abs(written)  # A spreadsheet saves (2) as -2.
        self.kept[seat] += points if written is None else written
        row = SheetRow(
            seat=seat,
            move=move,
            points=points,
            total=before.scores[seat] + points,
            score=score(before, move) if isinstance(move, Place) else None,
            line=line.number,
            written=written,
        )
        self.rows.append(row)

    def _after(self, move: Move | Resign) -> State:
        """Return the state after a move. Where a setting could be what is wrong, say so."""
        try:
            if isinstance(move, Reroll):
                return after_unseen_roll(self.state, move)
            return apply(self.state, move)
        except IllegalMoveError as error:
            fault = error.violation
            is_extra_copy = fault.reason == "supply_exhausted" and isinstance(move, Place)
            if "variant" not in self.settled and (is_extra_copy or isinstance(move, Reroll)):
                advice = "If the game is Cubes, begin the sheet with 'variant: cubes'."
            elif "missing" in self.settled and fault.reason in ("not_in_hand", "game_over"):
                advice = "The number after 'missing:' may be too high."
            else:
                raise
        raise IllegalMoveError(attrs.evolve(fault, message=f"{fault.message} {advice}"))

    def _go_out(self, name: str, bonus: int | None) -> None:
        seat = self.seating.seat_of(name)
        if left := self.state.bag_size + len(self.state.hands[seat]):
            message = f"By the count of pieces, {quoted(name)} has {left} more to play."
            raise NotationError(f"{message} {_IF_LOST}")
        if bonus and (written := self.rows[-1].written):
            self.rows[-1] = attrs.evolve(self.rows[-1], written=written + abs(bonus))
            self.kept[seat] += abs(bonus)

    def _check_total(self, seats: Collection[int], total: int | None) -> None:
        """Count a slip in a total as points written for its last turn, so that it shows once."""
        turns = (at for at in reversed(range(len(self.rows))) if self.rows[at].seat in seats)
        at, true = next(turns, None), sum(self.state.scores[seat] for seat in seats)
        if at is None and total not in (None, 0, true):
            raise NotationError(f"No turn has scored this total of {total}. {SCORES_SO_FAR}")
        if at is None or total is None:
            return
        row, total = self.rows[at], abs(total) if true >= 0 else total
        since_start = true - sum(self.start.scores[seat] for seat in seats)
        slip = total - sum(self.kept[seat] for seat in seats)
        self.kept[row.seat] += slip
        if row.written in (None, row.points):
            is_right = total in (true, row.total, since_start)
            self.rows[at] = attrs.evolve(row, written=row.points + (0 if is_right else slip))

    def _end(self, reason: str) -> None:
        if reason == "blocked" and not outcome(self.state):
            try:
                self.state = after_unseen_block(self.state)
            except InvalidPositionError:
                message = f"The game is not blocked, since a piece still fits. {_IF_LOST}"
                raise NotationError(message) from None
        if not (ended := outcome(self.state)):
            raise NotationError("Write 'end: blocked', or 'Anna: out' for a player who went out.")
        if ended.reason != reason:
            raise NotationError(f"The game has ended as {quoted(ended.reason)}.")
