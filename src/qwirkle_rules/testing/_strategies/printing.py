"""Showing a failing example as code that draws its board and can be pasted into a test."""

from textwrap import indent
from typing import Any, TypeVar

from hypothesis import note
from hypothesis import strategies as st

from qwirkle_rules import (
    CUBES,
    TILES,
    Board,
    Drew,
    Event,
    Exchange,
    Game,
    Hand,
    Move,
    Pass,
    Phase,
    Place,
    Reroll,
    Resign,
    Rolled,
    Starts,
    State,
    Tile,
    Variant,
    new_state,
    position,
)
from qwirkle_rules._engine.game.parts import seed_of
from qwirkle_rules._support.arguments import wrong_type
from qwirkle_rules.notation import dumps, format_board, format_hand, format_move, to_data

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
    is_position = state.phase is Phase.MOVE or (state.phase is Phase.OVER and not state.resigned)
    for bag in (None, state.unseen if state.bag_size else ()) if is_position else ():
        if bag and any(hand.unknown for hand in hands):
            break
        if state == position(
            variant,
            board=state.board,
            hands=hands,
            scores=state.scores,
            bag=bag,
            **_counters(state),
        ):
            return _position(state, bag)
    return _saved("state", state, dumps(state))


def _counters(state: State) -> dict[str, Any]:
    return {name: getattr(state, name) for name in ("seat", "resigned", "idle_turns", "rerolls")}


def _position(state: State, bag: tuple[Tile, ...] | None) -> str:
    hands = list(map(format_hand, state.hands))
    arguments = [
        _variant(state.variant),
        f"board={_board(state.board)}",
        f"hands=map(notation.parse_hand, {hands})",
    ]
    if any(state.scores):
        arguments.append(f"scores={state.scores}")
    arguments += [f"{name}={value}" for name, value in _counters(state).items() if value]
    if bag is not None:
        tiles = f"notation.parse_hand({format_hand(Hand(bag))!r}).tiles"
        arguments.append(f"bag={tiles if bag else []}")
    return "state = qr.position(\n" + indent(",\n".join(arguments), "    ") + ",\n)"


def _game(game: Game) -> str:
    state, seed = game.state, seed_of(game)
    players = len(state.hands)
    is_plain = not state.resigned and not any(map(_is_a_variants_own, game.events))
    if not is_plain or game.start != new_state(state.variant, players=players):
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


def _is_a_variants_own(event: Event) -> bool:
    return isinstance(event, Move) and type(event) not in (Place, Exchange, Reroll, Pass)


def _event(event: Event) -> str:
    if _is_a_variants_own(event):
        return f"notation.from_data({to_data(event)}, state=state)"
    match event:
        case Drew(None) | Starts() | Resign() | Exchange((), unknown=0):
            return f"qr.{event!r}"
        case Drew(Tile() as tile) | Rolled(tile):
            return f"qr.{type(event).__name__}(qr.Tile.parse({tile.code!r}))"
        case Place(()) | Reroll(()):
            return f"qr.{type(event).__name__}([])"
    assert isinstance(event, Move)
    return f"notation.parse_move({format_move(event)!r})"
