"""The state above a sheet's first turn: the deal, or a game that is joined in the middle."""

from qwirkle_rules import (
    Board,
    Hand,
    InvalidPositionError,
    NotationError,
    State,
    Variant,
    hand_sizes,
    new_state,
    position,
)
from qwirkle_rules.notation._boards import read_grid, without_players
from qwirkle_rules.notation._sheets.contents import Contents
from qwirkle_rules.notation._sheets.entries import Line
from qwirkle_rules.notation._sheets.points import figures_in
from qwirkle_rules.notation._sheets.seating import Seating
from qwirkle_rules.notation._sheets.titles import refuse_talk_of_scores
from qwirkle_rules.notation._text import folded, on_line, quoted


def starting_state(found: Contents, variant: Variant, seating: Seating) -> State:
    """Return the state in which the first turn is made, but for the draws of the deal."""
    mover = next((entry for entry in found.entries if entry.move is not None), None)
    seat = (mover and seating.seat_of(mover)) or 0
    if not found.grid:
        return new_state(variant, players=seating.seats, first=seat)
    scores = _scores(found, seating)
    try:
        board = read_grid(without_players(found.grid))
        hands = [Hand(unknown=size) for size in _hand_sizes(found, variant, board, seating)]
        return position(variant, board=board, hands=hands, scores=scores, seat=seat)
    except InvalidPositionError as error:
        raise NotationError(str(error), line=found.settings["board"].number) from None


def _scores(found: Contents, seating: Seating) -> list[int] | None:
    if "scores" in found.settings:
        return _by_seat(found.settings["scores"], seating)
    refuse_talk_of_scores(found.titles, seating.names)
    if players := found.grid[len(without_players(found.grid)) :]:
        raise NotationError(
            "The players' lines under a grid are not read. "
            "Give the scores so far in a line such as 'scores: Anna 2, Chris 3'.",
            line=players[0][0],
        )
    return None


def _hand_sizes(found: Contents, variant: Variant, board: Board, seating: Seating) -> list[int]:
    """Return how many pieces each player holds, which decides who goes out."""
    rules = variant.rules
    left = max(0, len(rules.pieces) * rules.copies - len(board))
    full = list(hand_sizes(variant)[: seating.seats])
    held = min(left, sum(full))
    line = found.settings.get("hands")
    sizes = _by_seat(line, seating) if line else full
    if sum(sizes) != held or not all(
        0 < size <= most for size, most in zip(sizes, full, strict=True)
    ):
        raise NotationError(
            f"The players hold {held} pieces between them, and each 1 to {max(full)}. "
            "Say how many each holds, in a line such as 'hands: Anna 6, Chris 4'.",
            line=(line or found.settings["board"]).number,
        )
    return sizes


def _by_seat(line: Line, seating: Seating) -> list[int]:
    """Return the numbers of a setting, which are in seat order or else each have a name."""
    with on_line(line.number):
        figures = figures_in(line.rest or "")
        if len(figures) != seating.seats:
            raise NotationError(
                f"{seating.seats} players need as many numbers, not {len(figures)}."
            )
        if not any(name for name, _ in figures):
            return [number for _, number in figures]
        named = {folded(name or ""): number for name, number in figures}
        for name in seating.names:
            if folded(name) not in named:
                raise NotationError(f"No number here has the name {quoted(name)}.")
        if len(seating.names) < seating.seats:
            raise NotationError("Give the order of play in a line such as 'players: Anna, Chris'.")
        return [named[folded(name)] for name in seating.names]
