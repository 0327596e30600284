"""Saving states and games, as JSON text and as the data that it holds."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, get_args, overload

import attrs

from qwirkle_rules import Event, Game, IllegalMoveError, NotationError, State, Variant, outcome
from qwirkle_rules._engine.game.parts import replay, seed_of
from qwirkle_rules._support.arguments import instances, number_text, require, wrong_type
from qwirkle_rules.notation._saves import strict_json
from qwirkle_rules.notation._saves.definitions import (
    definition_of,
    require_same,
    require_same_rules,
)
from qwirkle_rules.notation._saves.records import (
    MOST_SEATS,
    read_event,
    read_state,
    write_event,
    write_state,
)
from qwirkle_rules.notation._saves.results import RESULT_TYPES, Result, read_result, write_result
from qwirkle_rules.notation._saves.strict_json import Node
from qwirkle_rules.notation._text import MAX_NAME, MAX_SIZE, decoded, writable
from qwirkle_rules.notation._variants import PUBLISHED, by_name, name_in_files, unknown_rules

if TYPE_CHECKING:
    from typing_extensions import TypeForm  # Unlike `type`, it takes a union such as `Move`.

Data: TypeAlias = State | Game | Event | Result
Saved = TypeVar("Saved", bound=State | Game)
Expected = TypeVar("Expected", bound=Data)

_FORMAT = "qwirkle-rules"
_VERSION = 3
_HEADING = ("format", "version", "rules", "definition", "names", "kind")
_MAX_EVENTS = 25_000
_SEED_DIGITS = 500


def dumps(
    state_or_game: State | Game, *, include_seed: bool = False, names: Sequence[str] | None = None
) -> str:
    """Return a state, a view or a game as JSON, with the players' `names` if there are any.

    A game's save holds every hand and draw, so give a player their view instead. Its seed, which
    decides the draws to come, is left out unless `include_seed` is true. A state has no seed.

    >>> from qwirkle_rules import notation
    >>> game = qr.new_game(qr.TILES, players=2, seed=7)
    >>> notation.loads(notation.dumps(game, include_seed=True)) == game
    True
    """
    require(include_seed, bool, "include_seed")
    require(state_or_game, State | Game, "state_or_game")
    text = strict_json.write(_write_save(state_or_game, include_seed, names)) + "\n"
    if len(text) > MAX_SIZE:
        raise _too_long()
    return text


@overload
def loads(text: str | bytes, *, variants: Iterable[Variant] = ()) -> State | Game: ...
@overload
def loads(text: str | bytes, *, expect: type[Saved], variants: Iterable[Variant] = ()) -> Saved: ...
def loads(
    text: str | bytes, *, expect: Any = State | Game, variants: Iterable[Variant] = ()
) -> State | Game:
    """Return the state or the game that `dumps` saved, checking a state and replaying a game.

    With `expect=State` or `expect=Game`, the result has that type. The rules that the save names
    must be standard or among `variants`: nothing is imported. A game saved without its seed gets a
    fresh one. Raises `NotationError` for a malformed or unexpected save or other rules,
    `InvalidPositionError` for an impossible state and `IllegalMoveError` for an illegal event.

    >>> from qwirkle_rules import notation
    >>> seen = qr.view(qr.new_game(qr.TILES, players=2).state, 0)
    >>> notation.loads(notation.dumps(seen), expect=qr.State) == seen
    True
    """
    known = by_name(variants)
    return _as_expected(_read_save(strict_json.parse(decoded(text)), known), expect)


def saved_names(text: str | bytes) -> tuple[str, ...] | None:
    """Return the players' names in a save, or `None` if it has none. Its rules need not be known.

    >>> from qwirkle_rules import notation
    >>> notation.saved_names(notation.dumps(qr.new_game(qr.TILES, players=2), names=["Ada", "Bo"]))
    ('Ada', 'Bo')
    """
    save = strict_json.parse(decoded(text))
    _check_format(save)
    return _read_names(save)


def to_data(value: Data) -> dict[str, Any]:
    """Return a state, a game, an event, a `Violation`, an `Outcome` or a `Score` as JSON data.

    A game's seed is left out. A redacted event has `None` for each piece that was not seen.

    >>> from qwirkle_rules import notation
    >>> notation.to_data(qr.Exchange(unknown=2))
    {'type': 'exchange', 'tiles': [None, None]}
    """
    if isinstance(value, State | Game):
        return _write_save(value, include_seed=False, names=None)
    if isinstance(value, Result):
        return write_result(value)
    if not isinstance(value, Event):
        wanted = "a State, a Game, an event, a Violation, an Outcome or a Score"
        raise wrong_type("value", wanted, value)
    return write_event(value)


@overload
def from_data(
    data: object, *, variants: Iterable[Variant] = (), state: State | None = None
) -> Data: ...
@overload
def from_data(
    data: object,
    *,
    expect: "TypeForm[Expected]",
    variants: Iterable[Variant] = (),
    state: State | None = None,
) -> Expected: ...
def from_data(
    data: object,
    *,
    expect: Any = Data,
    variants: Iterable[Variant] = (),
    state: State | None = None,
) -> Data:
    """Return what `to_data` wrote, with the checks and the errors of `loads`.

    It takes any parsed JSON, so a request's body can be passed as it comes. `expect` is a class or
    a union such as `Move`, and anything else is then refused. A move of a variant's own kind can be
    read only with the `state`, or a view of it, in which the move is made.

    >>> from qwirkle_rules import notation
    >>> notation.from_data({"type": "place", "pieces": [[0, 0, "R1"]]}, expect=qr.Move)
    Place(R1@0,0)
    """
    known = by_name(variants)
    require(state, State | None, "state")
    value: Data
    match data:
        case {"format": _}:
            value = _read_save(Node(data), known)
        case {"type": str(kind)} if kind in RESULT_TYPES:
            value = read_result(Node(data, document=kind))
        case _:
            value = read_event(Node(data, document="event"), state, may_hide=True)
    return _as_expected(value, expect)


def save_schema() -> dict[str, Any]:
    """Return the JSON Schema of a save, which ships as `notation/save.schema.json`.

    Its `$defs` describe the rest of what `to_data` writes: `event`, `violation`, `outcome` and
    `score`.

    >>> from qwirkle_rules import notation
    >>> notation.save_schema()["properties"]["version"]
    {'enum': [1, 2, 3]}
    """
    from importlib.resources import files  # Slow to import, and seldom needed.

    schema: dict[str, Any] = json.loads(
        (files("qwirkle_rules.notation") / "save.schema.json").read_bytes()
    )
    return schema


def _as_expected(value: Expected, expect: Any) -> Expected:
    kinds = get_args(expect) or [expect]
    if not all(isinstance(kind, type) and issubclass(kind, Data) for kind in kinds):
        raise TypeError(f"expect must be a type that can be read, such as State, not {expect!r}.")
    if not isinstance(value, expect):
        wanted = " or ".join(kind.__name__ for kind in kinds)
        raise NotationError(f"Expected {wanted}, but found {type(value).__name__}.")
    return value


def _write_save(
    value: State | Game, include_seed: bool, names: Sequence[str] | None
) -> dict[str, Any]:
    state = value if isinstance(value, State) else value.state
    rules = name_in_files(state.variant)
    extras: dict[str, Any] = (
        {} if rules in PUBLISHED else {"definition": definition_of(state.variant)}
    )
    if names is not None:
        extras["names"] = _checked_names(names, len(state.hands))
    heading = {"format": _FORMAT, "version": _VERSION, "rules": rules, **extras}
    if isinstance(value, State):
        return heading | {"kind": "state", "state": write_state(value)}
    result = {"result": _result_of(value)} if "definition" in extras else {}
    return heading | _write_game(value, include_seed) | result


def _write_game(game: Game, include_seed: bool) -> dict[str, Any]:
    body: dict[str, Any] = {"kind": "game"}
    if include_seed:
        if abs(seed_of(game)) >= 10**_SEED_DIGITS:
            raise NotationError(f"The seed is too long: the limit is {_SEED_DIGITS} digits.")
        # A string, because JavaScript would round a number of 128 bits.
        body["seed"] = str(seed_of(game))
    if len(events := game.events) > _MAX_EVENTS:
        raise _too_long()
    return body | {"start": write_state(game.start), "events": list(map(write_event, events))}


def _result_of(game: Game) -> dict[str, Any]:
    """Return what a replay must come to, since a house rule's code may change under its name."""
    ended = outcome(game.state)
    return {
        "scores": list(map(writable, game.state.scores)),
        "ending": ended and ended.reason,
        "winners": ended and list(ended.winners),
    }


def _too_long() -> NotationError:
    return NotationError(
        f"The game is too long to load again: the limits are {_MAX_EVENTS:,} events "
        f"and {MAX_SIZE:,} characters. Save its state instead."
    )


def _checked_names(given: Sequence[str], seats: int) -> list[str]:
    names = list(instances(given, "names", str))
    if len(names) != seats:
        raise NotationError(f"{seats} seats need as many names, not {len(names)}.")
    if any(len(name) > MAX_NAME for name in names):
        raise NotationError(f"A name is too long: the limit is {MAX_NAME} characters.")
    return names


def _read_save(save: Node, known: Mapping[str, Variant]) -> State | Game:
    _check_format(save)
    variant = _read_variant(save, known)
    _read_names(save)
    if _is_game(save):
        return _read_game(save, variant)
    save.allow_only(*_HEADING, "state")
    return read_state(save["state"], variant)


def _check_format(save: Node) -> None:
    save["format"].choice([_FORMAT])
    if not 1 <= (version := save["version"].integer()) <= _VERSION:
        save.refuse(
            f"has format version {number_text(version)}, and this release reads 1 to {_VERSION}"
        )


def _is_game(save: Node) -> bool:
    return save["kind"].choice(["state", "game"]) == "game"


def _read_variant(save: Node, known: Mapping[str, Variant]) -> Variant:
    name = save["rules"].text()
    if name not in known:
        raise unknown_rules(name, known)
    variant = known[name]
    if "definition" in save:
        require_same_rules(save["definition"], variant)
    # Only the published game is saved under its bare name, whatever else the caller calls so.
    published = PUBLISHED.get(name, variant)
    is_same = published is variant or definition_of(published) == definition_of(variant)
    return variant if is_same else published


def _read_names(save: Node) -> tuple[str, ...] | None:
    if "names" not in save:
        return None
    hands = save["start" if _is_game(save) else "state"]["hands"].items(MOST_SEATS)
    names = [name.text() for name in save["names"].items(MOST_SEATS)]
    return tuple(_checked_names(names, len(hands)))


def _read_game(save: Node, variant: Variant) -> Game:
    save.allow_only(*_HEADING, "seed", "start", "events", "result")
    records = save["events"].items(_MAX_EVENTS)
    seed = _read_seed(save["seed"]) if "seed" in save else None
    start = read_state(save["start"], variant)
    if any(hand.unknown for hand in (*start.hands, start.aside)):
        save["start"].refuse("has unknown pieces, which a game cannot have")
    path = ""

    def read(record: Node, state: State) -> Event:
        nonlocal path
        path = record.path
        return read_event(record, state, may_hide=False)

    try:
        game = replay(start, records, seed, read)
    except IllegalMoveError as error:
        message = f"The save's {path} is illegal. {error.violation.message}"
        raise IllegalMoveError(attrs.evolve(error.violation, message=message)) from None
    if "result" in save and not _was_blocked_too_soon(save, game):
        require_same(save["result"], _result_of(game), variant)
    return game


def _was_blocked_too_soon(save: Node, game: Game) -> bool:
    """Version 2 has games that ended although a player could still trade. They open unfinished."""
    is_old_ending = save["version"].value == 2 and save["result"]["ending"].value == "blocked"
    return is_old_ending and outcome(game.state) is None


def _read_seed(node: Node) -> int:
    if not re.fullmatch(rf"-?[0-9]{{1,{_SEED_DIGITS}}}", node.text()):
        node.refuse(f"must be an integer of at most {_SEED_DIGITS} digits, in a string")
    return int(node.text())
