"""Writing a game as a score sheet."""

from collections.abc import Sequence

from qwirkle_rules import (
    Exchange,
    Game,
    IllegalMoveError,
    NotationError,
    Pass,
    Phase,
    Place,
    Reroll,
    Resign,
    State,
    history,
    outcome,
    redact,
)
from qwirkle_rules._support.arguments import instances, require
from qwirkle_rules.notation._moves import format_move
from qwirkle_rules.notation._sheets.reading import Sheet, parse_sheet
from qwirkle_rules.notation._text import folded
from qwirkle_rules.notation._variants import name_in_files


def format_sheet(game: Game, *, names: Sequence[str] | None = None) -> str:
    """Write what a spectator saw of a game that began with the deal, as `parse_sheet` reads it.

    Raises `NotationError` if the sheet would be too long, or would not give the game's result.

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
    players = (
        [f"Player {n + 1}" for n in seats] if names is None else instances(names, "names", str)
    )
    if len(players) != len(seats):
        raise NotationError(f"{len(seats)} seats need as many names, not {len(players)}.")
    lines = [f"variant: {name_in_files(game.state.variant)}", f"players: {', '.join(players)}"]
    for step in history(game):
        seen = redact(step.before, step.move, None)
        if type(seen) not in (Place, Exchange, Reroll, Pass, Resign):
            raise NotationError(
                f"A sheet has no notation for {type(seen).__name__}, which is a variant's own "
                "kind of move. Use dumps."
            )
        lines.append(f"{players[step.seat]}: {format_move(seen)}")
    text = "\n".join(lines) + "\n"
    ended, read = outcome(game.state), _read_back(text, game.state)
    if ended and ended.reason == "blocked" and not outcome(read.state):
        text += "end: blocked\n"
        read = _read_back(text, game.state)
    if list(map(folded, read.names)) != list(map(folded, players)):
        raise _unreadable("Its names cannot have a comma, a comment or a line break.")
    if (read.state.scores, outcome(read.state)) != (game.state.scores, ended):
        raise _unreadable("Its ending or its scores depend on the hands.")
    return text


def _read_back(text: str, state: State) -> Sheet:
    """Read a sheet back, since only that shows what a house rule does without the hands."""
    try:
        return parse_sheet(text, variants=[state.variant])
    except IllegalMoveError as error:
        cause = f"Only the hands show that its move on line {error.line} is allowed."
    except NotationError as error:
        cause = str(error)
    raise _unreadable(cause)


def _unreadable(cause: str) -> NotationError:
    return NotationError(f"A sheet of this game could not be read back. {cause} Use dumps.")
