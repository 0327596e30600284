"""Score sheets: the moves of a game at a real table, without anybody's hand."""

from collections.abc import Iterable, Iterator

import attrs

from qwirkle_rules import (
    Drew,
    IllegalMoveError,
    Move,
    NotationError,
    Phase,
    Place,
    Reroll,
    Resign,
    Score,
    State,
    Variant,
    apply,
    score,
)
from qwirkle_rules._engine.game.parts import after_unseen_roll, points_of
from qwirkle_rules._support.arguments import as_annotated, require_variant
from qwirkle_rules._support.value import Value
from qwirkle_rules.notation._sheets.contents import read_contents
from qwirkle_rules.notation._sheets.entries import Entry, Line
from qwirkle_rules.notation._sheets.seating import Seating, seating_of
from qwirkle_rules.notation._sheets.start import starting_state
from qwirkle_rules.notation._sheets.titles import refuse_lost_turns, refuse_talk_of_rules
from qwirkle_rules.notation._text import decoded, folded, on_line, quoted
from qwirkle_rules.notation._variants import by_name, unknown_rules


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


@attrs.frozen(kw_only=True, field_transformer=as_annotated, repr=False)
class Sheet(Value):
    """A checked score sheet: its `title`, the `names` in seat order, its `rows` and its `state`.

    The state's hands are unknown. A sheet that stops in its first round may name fewer players
    than the state has seats. `settlement` is what a variant's `final_scores` gave each seat at the
    end, which no row's points or total include. It is empty if that is nothing.

    >>> from qwirkle_rules import notation
    >>> sheet = notation.parse_sheet('''
    ...     Anna: R1@0,0 R4@1,0
    ...     Chris: R5@2,0
    ... ''')
    >>> sheet.names, sheet.state.scores, sheet.state.bag_size
    (('Anna', 'Chris'), (2, 3), 93)
    """

    title: str | None
    names: tuple[str, ...]
    rows: tuple[SheetRow, ...]
    state: State
    settlement: tuple[int, ...] = ()

    def __repr__(self) -> str:
        return f"<Sheet of {len(self.rows)} rows at {self.state!r}>"


def parse_sheet(
    text: str | bytes, *, variants: Iterable[Variant] = (), default: Variant | None = None
) -> Sheet:
    """Read and score a sheet: an optional `variant:` line, then `Name: move` for each turn.

    The sheet may be a spreadsheet saved as CSV. Pass a file's bytes, and its encoding is worked
    out. It may name any of `variants`; one that names no rules is played by `default`, or else
    with tiles. Raises `NotationError` or `IllegalMoveError`, each with the `line` at fault.

    >>> from qwirkle_rules import notation
    >>> notation.parse_sheet('''Anna: R1@0,0 R4@1,0
    ...                         Chris: R1@2,0''')
    Traceback (most recent call last):
    qwirkle_rules.IllegalMoveError: Line 2: The red circle at (2, 0) would be the second red...
    """
    known = by_name(variants)
    if default is not None:
        require_variant(default)
    found = read_contents(decoded(text))
    named = found.settings.get("variant")
    chosen = _variant_named(named, known) if named else default
    variant = known["tiles/1"] if chosen is None else chosen
    seating = seating_of(found, variant)
    if chosen is None:
        refuse_talk_of_rules(found.titles)
    refuse_lost_turns(found.titles, seating.names, names_are_all=seating.is_complete)
    start = state = _after_draws(starting_state(found, variant, seating))
    rows = []
    for entry in found.entries:
        with on_line(entry.line):
            move = _move_of(entry, state, seating)
            after = _after_move(state, move, names_its_game=chosen is not None)
        rows.append(_row(state, move, entry))
        state = _after_draws(after)
    totals = dict(enumerate(start.scores)) | {row.seat: row.total for row in rows}
    settlement = tuple(score - totals[seat] for seat, score in enumerate(state.scores))
    return Sheet(
        title=" ".join(line.text for line in found.titles) or None,
        names=seating.names,
        rows=tuple(_with_written_totals(rows, found.entries, start)),
        state=state,
        settlement=settlement if any(settlement) else (),
    )


def _move_of(entry: Entry, state: State, seating: Seating) -> Move | Resign:
    if entry.move is None:
        return Resign(seating.resigning_seat(entry))
    if state.phase is not Phase.OVER:
        seating.check_turn(entry, state.seat)
    return entry.move


def _row(before: State, move: Move | Resign, entry: Entry) -> SheetRow:
    seat = move.seat if isinstance(move, Resign) else before.seat
    lines = score(before, move) if isinstance(move, Place) else None
    points = 0 if isinstance(move, Resign) else points_of(before, move)
    return SheetRow(
        seat=seat,
        move=move,
        points=points,
        total=before.scores[seat] + points,
        score=lines,
        line=entry.line,
        written=entry.written,
    )


def _with_written_totals(
    rows: list[SheetRow], entries: list[Entry], start: State
) -> Iterator[SheetRow]:
    """Count a running total's step as the points written, so that a slip shows once only."""
    kept = list(start.scores)
    for row, entry in zip(rows, entries, strict=True):
        total, written = entry.written_total, row.written
        if total is None:
            total = kept[row.seat] + (row.points if written is None else written)
        elif written in (None, row.points):
            written = row.points if total == row.total else total - kept[row.seat]
        kept[row.seat] = total
        yield attrs.evolve(row, written=written)


def _after_move(state: State, move: Move | Resign, *, names_its_game: bool) -> State:
    """Make a move. Where the sheet names no game, add to a fault that Cubes might allow it."""
    try:
        return after_unseen_roll(state, move) if isinstance(move, Reroll) else apply(state, move)
    except IllegalMoveError as error:
        fault = error.violation
        is_extra_copy = fault.reason == "supply_exhausted" and isinstance(move, Place)
        if names_its_game or not (is_extra_copy or isinstance(move, Reroll)):
            raise
        message = f"{fault.message} If the game is Cubes, begin the sheet with 'variant: cubes'."
        raise IllegalMoveError(attrs.evolve(fault, message=message)) from None


def _after_draws(state: State) -> State:
    while state.phase is Phase.DRAW:
        state = apply(state, Drew(None))
    return state


def _variant_named(line: Line, known: dict[str, Variant]) -> Variant:
    if line.rest in known:
        return known[line.rest]
    given = (line.rest or "").rstrip(",;")
    wanted = {folded(given), folded(given).removeprefix("qwirkle ")}
    names = [name for name in known if wanted & {folded(name), folded(name).partition("/")[0]}]
    with on_line(line.number):
        if not names:
            raise unknown_rules(given, known)
        if any(known[name] != known[names[0]] for name in names):
            raise NotationError(f"{quoted(given)} could be {' or '.join(names)}. Write which.")
    return known[names[0]]
