"""Score sheets: the moves of a game at a real table, without anybody's hand."""

from collections.abc import Iterable, Sequence

import attrs

from qwirkle_rules._engine.checking import check
from qwirkle_rules._engine.game import Game
from qwirkle_rules._engine.hidden import redact
from qwirkle_rules._engine.placing import score
from qwirkle_rules._engine.positions import new_state
from qwirkle_rules._engine.turns import apply
from qwirkle_rules._model.errors import IllegalMoveError, NotationError
from qwirkle_rules._model.events import Drew, Move, Place, Reroll
from qwirkle_rules._model.results import Score
from qwirkle_rules._model.state import Phase, State
from qwirkle_rules._model.value import Value, require, wrong_type
from qwirkle_rules._model.variant import Variant
from qwirkle_rules.notation._entries import Line, check_titles, read_contents
from qwirkle_rules.notation._moves import format_move
from qwirkle_rules.notation._seating import seating_of
from qwirkle_rules.notation._text import decoded, folded, on_line, quoted
from qwirkle_rules.notation._variants import by_name, name_in_files, unknown_rules


@attrs.frozen(kw_only=True)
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
    move: Move
    points: int
    total: int
    score: Score | None
    line: int | None


@attrs.frozen(kw_only=True, repr=False)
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
    sheet = sheet_of(game)
    players = sheet.names if names is None else _writable_names(names, game.state)
    lines = [f"variant: {name_in_files(game.state.variant)}", f"players: {', '.join(players)}"]
    for row in sheet.rows:
        seen = redact(game.state, row.move, None)
        assert isinstance(seen, Move)
        lines.append(f"{players[row.seat]}: {format_move(seen)}")
    return "\n".join(lines) + "\n"


def sheet_of(saved: State | Game) -> Sheet:
    """Return the sheet of a game, or a state's, which has no rows. Nothing in it is hidden."""
    state, events = (saved.start, saved.events) if isinstance(saved, Game) else (saved, ())
    rows = []
    for event in events:
        before, state = state, apply(state, event)
        if isinstance(event, Move):
            rows.append(_row(before, event, state, None))
    return Sheet(title=None, names=default_names(state), rows=tuple(rows), state=state)


def default_names(state: State) -> tuple[str, ...]:
    """Return what to call players who have no names."""
    return tuple(f"Player {seat + 1}" for seat in range(len(state.hands)))


def _row(before: State, move: Move, after: State, line: int | None) -> SheetRow:
    total = after.scores[before.seat]
    lines = score(before.board, move, variant=before.variant) if isinstance(move, Place) else None
    points = total - before.scores[before.seat]
    return SheetRow(seat=before.seat, move=move, points=points, total=total, score=lines, line=line)


def _after_move(state: State, move: Move, *, names_its_game: bool) -> State:
    """Make a move. Where the sheet names no game, add to a fault that Cubes might allow it."""
    try:
        return _after_reroll(state, move) if isinstance(move, Reroll) else apply(state, move)
    except IllegalMoveError as error:
        fault = error.violation
        if names_its_game or not (fault.reason == "supply_exhausted" or isinstance(move, Reroll)):
            raise
        message = f"{fault.message} If the game is Cubes, begin the sheet with 'variant: cubes'."
        raise IllegalMoveError(attrs.evolve(fault, message=message)) from None


def _after_draws(state: State) -> State:
    while state.phase is Phase.DRAW:
        state = apply(state, Drew(None))
    return state


def _after_reroll(state: State, move: Reroll) -> State:
    """Check and count a re-roll. The sheet does not say what came up, so the hand stays unknown."""
    if violation := check(state, move):
        raise IllegalMoveError(violation)
    # A player who still cannot place must roll the whole hand, which is no re-roll of their choice.
    if state.rerolls and len(move.tiles) == len(state.hands[state.seat]):
        return state
    return attrs.evolve(state, turn=state._turn._replace(rerolls=state.rerolls + 1))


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
    if isinstance(names, str) or not all(isinstance(name, str) for name in names):
        raise wrong_type("names", "a sequence of strings", names)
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
