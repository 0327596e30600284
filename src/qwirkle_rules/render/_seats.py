"""What a picture says of the seats: their names, made harmless, and whose turn it is or who won."""

from collections.abc import Iterable

from qwirkle_rules import Phase, QwirkleError, State, outcome
from qwirkle_rules._support.arguments import instances
from qwirkle_rules._support.text import harmless, width
from qwirkle_rules.render._words import Words

NAME_WIDTH = 32
_NAME_LENGTH = 4 * NAME_WIDTH  # Accents take no room, so width alone would not bound a name.


def names_for(state: State, names: Iterable[str] | None, words: Words) -> list[str]:
    """Return a harmless name for each seat."""
    seats = len(state.hands)
    if names is None:
        names = [words.say("seat", seat=seat, number=seat + 1) for seat in range(seats)]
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
    return () if state.phase is Phase.START else (state.seat,)


def status(state: State, names: list[str], words: Words) -> str:
    """Return a line on whose turn it is or who won."""
    ended = outcome(state)
    if ended is None:
        return words.say(f"status.{state.phase.value}", name=names[state.seat], bag=state.bag_size)
    if not ended.winners:
        return words.say("status.resigned", name=names[0])
    winners, ending = [names[seat] for seat in ended.winners], words.ending(ended.reason)
    if len(winners) == 1:
        return words.say("status.winner", name=winners[0], ending=ending)
    return words.say("status.winners", names=words.say("join.names").join(winners), ending=ending)
