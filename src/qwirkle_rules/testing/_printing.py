"""Showing a failing example as code that draws its board and can be pasted into a test."""

from textwrap import indent
from typing import TypeVar

from hypothesis import note
from hypothesis import strategies as st

from qwirkle_rules._engine.game import Game, seed_of
from qwirkle_rules._engine.positions import new_state, position
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.events import (
    Drew,
    Event,
    Exchange,
    Move,
    Place,
    Reroll,
    Rolled,
    Starts,
)
from qwirkle_rules._model.state import State
from qwirkle_rules._model.tile import Tile, list_tiles
from qwirkle_rules._model.value import wrong_type
from qwirkle_rules._model.variant import Variant
from qwirkle_rules.notation import dumps, format_board, format_move
from qwirkle_rules.variants import CUBES, TILES

Shown = TypeVar("Shown", bound=Board | State | Game | Event)


def as_code(value: Board | State | Game | Event) -> str:
    """Return statements that rebuild a value as `board`, `state`, `game` or `move`.

    They need `import qwirkle_rules as qr` and `from qwirkle_rules import notation`, and a house
    rule under the name `variant`. The strategies print this for each failing example.

    >>> print(as_code(qr.new_game(qr.CUBES, players=3, seed=7)))
    game = qr.new_game(qr.CUBES, players=3, seed=7)
    """
    if isinstance(value, Board):
        return f"board = {_board(value)}"
    if isinstance(value, State):
        return _state(value)
    if isinstance(value, Game):
        return _game(value)
    if isinstance(value, Event):
        return f"move = {_event(value)}"
    raise wrong_type("value", "a Board, a State, a Game or an event", value)


def noted(strategy: st.SearchStrategy[Shown]) -> st.SearchStrategy[Shown]:
    """Return a strategy whose values are printed as code when a test fails on them."""
    return strategy.map(note_code)


def note_code(value: Shown) -> Shown:
    """Have Hypothesis print a value as code if this example is the one that it reports."""
    note(_Code(value))
    return value


class _Code:
    """A note that costs nothing unless it is printed."""

    def __init__(self, value: Board | State | Game | Event) -> None:
        self._value = value

    def __repr__(self) -> str:
        return as_code(self._value)


def _board(board: Board) -> str:
    if not board:
        return "qr.Board()"
    return f'notation.parse_board("""\n{indent(format_board(board), "    ")}\n""")'


def _state(state: State) -> str:
    variant, hands = state.variant, state.hands
    if state == new_state(variant, players=len(hands)):
        return f"state = qr.new_state({_variant(variant)}, players={len(hands)})"
    for bag in (None, state.unseen if state.bag_size else ()):
        if bag and any(hand.unknown for hand in hands):
            break
        if state == position(
            variant, board=state.board, hands=hands, scores=state.scores, seat=state.seat, bag=bag
        ):
            return _position(state, bag)
    return _saved("state", state, dumps(state))


def _position(state: State, bag: tuple[Tile, ...] | None) -> str:
    hands = [list_tiles(hand.tiles, hand.unknown) for hand in state.hands]
    arguments = [
        _variant(state.variant),
        f"board={_board(state.board)}",
        f"hands=map(notation.parse_hand, {hands})",
    ]
    if any(state.scores):
        arguments.append(f"scores={state.scores}")
    if state.seat:
        arguments.append(f"seat={state.seat}")
    if bag is not None:
        arguments.append(f"bag=notation.parse_hand({list_tiles(bag)!r}).tiles" if bag else "bag=[]")
    return "state = qr.position(\n" + indent(",\n".join(arguments), "    ") + ",\n)"


def _game(game: Game) -> str:
    state, seed = game.state, seed_of(game)
    players = len(state.hands)
    if game.start != new_state(state.variant, players=players):
        return _saved("game", state, dumps(game, include_seed=True))
    lines = [f"game = qr.new_game({_variant(state.variant)}, players={players}, seed={seed})"]
    if moves := [format_move(event) for event in game.events if isinstance(event, Move)]:
        lines += ["for text in [", *(f"    {move!r}," for move in moves), "]:"]
        lines.append("    game = qr.play(game, notation.parse_move(text))")
    return _comment(state.board) + "\n".join(lines)


def _saved(name: str, state: State, save: str) -> str:
    own = "" if state.variant in (TILES, CUBES) else ", variants=[variant]"
    line = " ".join(line.strip() for line in save.splitlines())
    return f"{_comment(state.board)}{name} = notation.loads({line!r}{own})"


def _comment(board: Board) -> str:
    return indent(format_board(board) + "\n", "# ") if board else ""


def _variant(variant: Variant) -> str:
    return "qr.TILES" if variant == TILES else "qr.CUBES" if variant == CUBES else "variant"


def _event(event: Event) -> str:
    match event:
        case Drew(None) | Starts() | Exchange((), unknown=0):
            return f"qr.{event!r}"
        case Drew(Tile() as tile) | Rolled(tile):
            return f"qr.{type(event).__name__}(qr.Tile.parse({tile.code!r}))"
        case Place(()) | Reroll(()):
            return f"qr.{type(event).__name__}([])"
    assert isinstance(event, Move)
    return f"notation.parse_move({format_move(event)!r})"
