"""The words in a picture: players' names, made harmless, and what a state is waiting for."""

from collections.abc import Iterable

from qwirkle_rules import Phase, QwirkleError, State, outcome
from qwirkle_rules._support.arguments import instances
from qwirkle_rules._support.text import harmless, width

NAME_WIDTH = 32
_NAME_LENGTH = 4 * NAME_WIDTH  # Accents take no room, so width alone would not bound a name.

_DOING = {Phase.DRAW: "to draw", Phase.ROLL: "to roll", Phase.MOVE: "to move"}
_ENDINGS = {
    "went_out": "the last piece was placed",
    "blocked": "nothing more fits",
    "stalled": "nobody placed",
    "resigned": "the others resigned",
}


def names_for(state: State, names: Iterable[str] | None) -> list[str]:
    """Return a harmless name for each seat."""
    seats = len(state.hands)
    if names is None:
        return [f"Seat {seat}" for seat in range(seats)]
    given = instances(names, "names", str)
    if len(given) != seats:
        raise QwirkleError(f"{seats} seats need as many names, not {len(given)}.")
    return [shortened(harmless(name[: _NAME_LENGTH + 1])) for name in given]


def shortened(words: str, room: int = NAME_WIDTH) -> str:
    """Return text cut to a number of columns, ending in dots if it was cut."""
    if width(words) <= room and len(words) <= _NAME_LENGTH:
        return words
    while width(words) > room - 3:
        words = words[:-1]
    return words + "..."


def active_seats(state: State) -> tuple[int, ...]:
    """Return the seat whose turn it is, or the winners once the game is over."""
    if ended := outcome(state):
        return ended.winners
    return (state.seat,) if state.phase in _DOING else ()


def status(state: State, names: list[str]) -> str:
    """Return a line on whose turn it is or who won."""
    if ended := outcome(state):
        if not ended.winners:
            return f"{names[0]} resigned."
        winners = " and ".join(names[seat] for seat in ended.winners)
        verb = "wins" if len(ended.winners) == 1 else "win"
        return f"{winners} {verb}: {_ENDINGS.get(ended.reason, ended.reason.replace('_', ' '))}."
    doing = _DOING.get(state.phase)
    turn = f"{names[state.seat]} {doing}" if doing else "Nobody has started"
    return f"{turn}. {state.bag_size} in the bag."
