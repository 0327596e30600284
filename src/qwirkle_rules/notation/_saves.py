"""Saving states and games as JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from qwirkle_rules import (
    Event,
    Game,
    IllegalMoveError,
    NotationError,
    State,
    Variant,
    outcome,
)
from qwirkle_rules._engine.restoring import replay, seed_of
from qwirkle_rules._support.arguments import number_text, require, wrong_type
from qwirkle_rules.notation import _json
from qwirkle_rules.notation._data import read_event, read_state, write_event, write_state
from qwirkle_rules.notation._text import MAX_SIZE, decoded
from qwirkle_rules.notation._variants import by_name, name_in_files, unknown_rules

_FORMAT = "qwirkle-rules"
_VERSIONS = (1, 2)
_HEADING = ("format", "version", "rules", "kind")
_MAX_EVENTS = 25_000
_SEED_DIGITS = 500


def dumps(state_or_game: State | Game, *, include_seed: bool = False) -> str:
    """Return a state, a view or a game as JSON.

    A game's save holds every hand and draw, so give a player their view instead. Its seed, which
    decides the draws to come, is left out unless `include_seed` is true. A state has no seed.

    >>> from qwirkle_rules import notation
    >>> game = qr.new_game(qr.TILES, players=2, seed=7)
    >>> notation.loads(notation.dumps(game, include_seed=True)) == game
    True
    """
    require(include_seed, bool, "include_seed")
    if isinstance(state_or_game, State):
        state, body = state_or_game, {"kind": "state", "state": write_state(state_or_game)}
    elif isinstance(state_or_game, Game):
        state, body = state_or_game.state, _write_game(state_or_game, include_seed)
    else:
        raise wrong_type("state_or_game", "a State or a Game", state_or_game)
    # What version 1 can hold is written as version 1, which every release reads.
    ending = outcome(state)
    is_new = state.resigned or (ending and ending.reason not in ("went_out", "blocked", "stalled"))
    heading = {
        "format": _FORMAT,
        "version": 2 if is_new else 1,
        "rules": name_in_files(state.variant),
    }
    text = _json.write(heading | body) + "\n"
    if len(text) > MAX_SIZE or len(body.get("events", ())) > _MAX_EVENTS:
        raise NotationError(
            f"The game is too long to load again: the limits are {_MAX_EVENTS:,} events "
            f"and {MAX_SIZE:,} characters. Save its state instead."
        )
    return text


def loads(text: str | bytes, *, variants: Iterable[Variant] = ()) -> State | Game:
    """Return the state or the game that `dumps` saved, checking a state and replaying a game.

    The rules that the save names must be standard or among `variants`: nothing is imported. A game
    saved without its seed gets a fresh one. Raises `NotationError` for a malformed save,
    `InvalidPositionError` for an impossible state and `IllegalMoveError` for an illegal event.

    >>> from qwirkle_rules import notation
    >>> seen = qr.view(qr.new_game(qr.TILES, players=2).state, 0)
    >>> notation.loads(notation.dumps(seen)) == seen
    True
    """
    known = by_name(variants)
    save = _json.parse(decoded(text))
    save["format"].choice([_FORMAT])
    if (version := save["version"].integer()) not in _VERSIONS:
        save.refuse(f"has format version {number_text(version)}, and this release reads 1 and 2")
    name = save["rules"].text()
    if name not in known:
        raise unknown_rules(name, known)
    if save["kind"].choice(["state", "game"]) == "game":
        return _read_game(save, known[name])
    save.allow_only(*_HEADING, "state")
    return read_state(save["state"], known[name])


def save_schema() -> dict[str, Any]:
    """Return the JSON Schema of a save, which ships as `notation/save.schema.json`.

    >>> from qwirkle_rules import notation
    >>> notation.save_schema()["properties"]["version"]
    {'enum': [1, 2]}
    """
    from importlib.resources import files  # Slow to import, and seldom needed.

    schema: dict[str, Any] = json.loads((files(__package__) / "save.schema.json").read_bytes())
    return schema


def _write_game(game: Game, include_seed: bool) -> dict[str, Any]:
    body: dict[str, Any] = {"kind": "game"}
    if include_seed:
        if abs(seed_of(game)) >= 10**_SEED_DIGITS:
            raise NotationError(f"The seed is too long: the limit is {_SEED_DIGITS} digits.")
        # A string, because JavaScript would round a number of 128 bits.
        body["seed"] = str(seed_of(game))
    return body | {"start": write_state(game.start), "events": list(map(write_event, game.events))}


def _read_game(save: _json.Node, variant: Variant) -> Game:
    save.allow_only(*_HEADING, "seed", "start", "events")
    records = save["events"].items(_MAX_EVENTS)
    seed = _read_seed(save["seed"]) if "seed" in save else None
    start = read_state(save["start"], variant)
    if any(hand.unknown for hand in (*start.hands, start.aside)):
        save["start"].refuse("has unknown pieces, which a game cannot have")
    path = ""

    def events() -> Iterator[Event]:
        nonlocal path
        for record in records:
            path = record.path
            yield read_event(record)

    try:
        return replay(start, events(), seed)
    except IllegalMoveError as error:
        fault = error.violation
        message = f"The save's {path} is illegal. {fault.message}"
        raise IllegalMoveError(attrs.evolve(fault, message=message)) from None


def _read_seed(node: _json.Node) -> int:
    if not re.fullmatch(rf"-?[0-9]{{1,{_SEED_DIGITS}}}", node.text()):
        node.refuse(f"must be an integer of at most {_SEED_DIGITS} digits, in a string")
    return int(node.text())
