"""Writing a game as a score sheet."""

from collections.abc import Sequence

from qwirkle_rules import (
    Exchange,
    Game,
    IllegalMoveError,
    Move,
    NotationError,
    Pass,
    Phase,
    Place,
    Reroll,
    Resign,
    State,
    history,
    redact,
)
from qwirkle_rules._support.arguments import instances, require
from qwirkle_rules.notation._moves import format_move
from qwirkle_rules.notation._sheets.contents import read_contents
from qwirkle_rules.notation._sheets.reading import parse_sheet
from qwirkle_rules.notation._sheets.seating import seating_of
from qwirkle_rules.notation._text import folded
from qwirkle_rules.notation._variants import name_in_files


def format_sheet(game: Game, *, names: Sequence[str] | None = None) -> str:
    """Write what a spectator saw of a game that began with the deal, as `parse_sheet` reads it.

    Raises `NotationError` if the sheet would be too long, or would not give the game's scores.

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
        if type(seen) not in (Place, Exchange, Reroll, Pass, Resign):
            raise NotationError(
                f"A sheet has no notation for {type(seen).__name__}, which is a variant's own "
                "kind of move. Use dumps."
            )
        lines.append(f"{players[step.seat]}: {format_move(seen)}")
    text = "\n".join(lines) + "\n"
    _require_readable(text, game.state)
    return text


def _require_readable(text: str, state: State) -> None:
    """Read a sheet back, since only that shows what a house rule does without the hands."""
    try:
        read = parse_sheet(text, variants=[state.variant]).state
    except IllegalMoveError as error:
        cause = f"Only the hands show that its move on line {error.line} is allowed."
    except NotationError as error:
        cause = str(error)
    else:
        if read.scores == state.scores:
            return
        cause = "Its scores depend on the hands."
    raise NotationError(f"A sheet of this game could not be read back. {cause} Use dumps.")


def _writable_names(names: Sequence[str], state: State) -> tuple[str, ...]:
    """Return a caller's names, if a sheet would give them back as they are."""
    names = instances(names, "names", str)
    if len(names) != len(state.hands):
        raise NotationError(f"{len(state.hands)} seats need as many names, not {len(names)}.")
    trial = [f"players: {', '.join(names)}", *(f"{name}: pass" for name in names)]
    try:
        found = read_contents("\n".join(trial))
        listed = seating_of(found, state.variant).names
        readings = [listed, [entry.name for entry in found.entries]]
    except NotationError:
        readings = [[]]
    if any(list(map(folded, read)) != list(map(folded, names)) for read in readings):
        raise NotationError(
            "A sheet cannot hold these names. Each must differ from the others, begin with "
            "neither # nor a turn's number, and have no comma, colon or line break."
        )
    return tuple(names)
