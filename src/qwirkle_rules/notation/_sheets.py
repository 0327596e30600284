"""Score sheets: the moves of a game at a real table, without anybody's hand."""

from collections.abc import Iterable, Sequence

import attrs

from qwirkle_rules import (
    Drew,
    Game,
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
    history,
    new_state,
    redact,
    score,
)
from qwirkle_rules._engine.restoring import after_unseen_reroll
from qwirkle_rules._support.arguments import as_annotated, instances, require
from qwirkle_rules._support.value import Value
from qwirkle_rules.notation._entries import Line, check_titles, read_contents
from qwirkle_rules.notation._moves import format_move
from qwirkle_rules.notation._seating import seating_of
from qwirkle_rules.notation._text import decoded, folded, on_line, quoted
from qwirkle_rules.notation._variants import by_name, name_in_files, unknown_rules


@attrs.frozen(kw_only=True, field_transformer=as_annotated)
class SheetRow(Value):
    """A `move` by the player at `seat`, the `points` that it added, and their `total` after it.

    `score` holds a placement's lines, and `points` adds any bonus for going out. `line` is the
    row's line number, if it was read from a sheet. A re-roll is a row of its own.

    >>> from qwirkle_rules import notation
    >>> row = notation.parse_sheet("Anna: R1@0,0 R4@1,0").rows[0]
    >>> row.seat, row.move, row.points
    (0, Place(R1@0,0 R4@1,0), 2)
    """

    seat: int
    move: Move | Resign
    points: int
    total: int
    score: Score | None
    line: int | None


@attrs.frozen(kw_only=True, field_transformer=as_annotated, repr=False)
class Sheet(Value):
    """A checked score sheet: its `title`, the `names` in seat order, its `rows` and its `state`.

    The state's hands are unknown. A sheet that stops in its first round may name fewer players
    than the state has seats.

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

    def __repr__(self) -> str:
        return f"<Sheet of {len(self.rows)} rows at {self.state!r}>"


def parse_sheet(text: str | bytes, *, variants: Iterable[Variant] = ()) -> Sheet:
    """Read and score a sheet: an optional `variant:` line, then `Name: move` for each turn.

    Pass a file's bytes, and its encoding is worked out. Raises `NotationError` or
    `IllegalMoveError`, each with the `line` at fault.

    >>> from qwirkle_rules import notation
    >>> notation.parse_sheet('''Anna: R1@0,0 R4@1,0
    ...                         Chris: R1@2,0''')
    Traceback (most recent call last):
    qwirkle_rules.IllegalMoveError: Line 2: The red circle at (2, 0) would be the second red...
    """
    known = by_name(variants)
    found = read_contents(decoded(text))
    variant = _variant_named(found.settings.get("variant"), known)
    seating = seating_of(found, variant.rules)
    check_titles(found, seating.names, names_are_all=seating.is_complete)
    opener = seating.seat_of(found.entries[0]) if found.entries else None
    state = _after_draws(new_state(variant, players=seating.seats, first=opener or 0))
    rows = []
    for entry in found.entries:
        with on_line(entry.line):
            if state.phase is not Phase.OVER:
                seating.check_turn(entry, state.seat)
            move = entry.move
            after = _after_move(state, move, names_its_game="variant" in found.settings)
        rows.append(_row(state, move, after, entry.line))
        state = _after_draws(after)
    title = " ".join(line.text for line in found.titles) or None
    return Sheet(title=title, names=seating.names, rows=tuple(rows), state=state)


def format_sheet(game: Game, *, names: Sequence[str] | None = None) -> str:
    """Write what a spectator saw of a game that began with the deal, as `parse_sheet` reads it.

    >>> from qwirkle_rules import notation
    >>> game = qr.new_game(qr.CUBES, players=2, seed=1)
    >>> game = qr.play(game, qr.best_plays(game.state)[0].place)
    >>> print(notation.format_sheet(game, names=["Anna", "Chris"]))
    variant: cubes/1
    players: Anna, Chris
    Anna: R2@0,0 R3@1,0 R4@2,0
    """
    require(game, Game, "game")
    if game.start.board or game.start.phase is not Phase.DRAW:
        raise NotationError("A sheet begins with the deal, and this game did not. Use dumps.")
    seats = range(len(game.state.hands))
    players = _writable_names(
        [f"Player {n + 1}" for n in seats] if names is None else names, game.state
    )
    lines = [f"variant: {name_in_files(game.state.variant)}", f"players: {', '.join(players)}"]
    for step in history(game):
        seen = redact(step.before, step.move, None)
        assert isinstance(seen, Move | Resign)
        lines.append(f"{players[step.seat]}: {format_move(seen)}")
    return "\n".join(lines) + "\n"


def _row(before: State, move: Move, after: State, line: int | None) -> SheetRow:
    total = after.scores[before.seat]
    lines = score(before.board, move, variant=before.variant) if isinstance(move, Place) else None
    points = total - before.scores[before.seat]
    return SheetRow(seat=before.seat, move=move, points=points, total=total, score=lines, line=line)


def _after_move(state: State, move: Move, *, names_its_game: bool) -> State:
    """Make a move. Where the sheet names no game, add to a fault that Cubes might allow it."""
    try:
        return after_unseen_reroll(state, move) if isinstance(move, Reroll) else apply(state, move)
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


def _variant_named(line: Line | None, known: dict[str, Variant]) -> Variant:
    if line is None:
        return known["tiles/1"]
    given = line.rest or ""
    if given in known:
        return known[given]
    wanted = {folded(given), folded(given).removeprefix("qwirkle ")}
    names = [name for name in known if wanted & {folded(name), folded(name).partition("/")[0]}]
    with on_line(line.number):
        if not names:
            raise unknown_rules(given, known)
        if any(known[name] != known[names[0]] for name in names):
            raise NotationError(f"{quoted(given)} could be {' or '.join(names)}. Write which.")
    return known[names[0]]


def _writable_names(names: Sequence[str], state: State) -> tuple[str, ...]:
    """Return a caller's names, if a sheet would give them back as they are."""
    names = instances(names, "names", str)
    if len(names) != len(state.hands):
        raise NotationError(f"{len(state.hands)} seats need as many names, not {len(names)}.")
    trial = [f"players: {', '.join(names)}", *(f"{name}: pass" for name in names)]
    try:
        found = read_contents("\n".join(trial))
        listed = seating_of(found, state.variant.rules).names
        readings = [listed, [entry.name for entry in found.entries]]
    except NotationError:
        readings = [[]]
    if any(list(map(folded, read)) != list(map(folded, names)) for read in readings):
        raise NotationError(
            "A sheet cannot hold these names. Each must differ from the others, begin with "
            "neither # nor a turn's number, and have no comma, colon or line break."
        )
    return tuple(names)
