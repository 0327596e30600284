"""Saving states and games as JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from qwirkle_rules._engine.game import Game, replay, seed_of
from qwirkle_rules._model.errors import IllegalMoveError, NotationError
from qwirkle_rules._model.events import Event
from qwirkle_rules._model.state import State
from qwirkle_rules._model.value import require, spell, wrong_type
from qwirkle_rules._model.variant import Variant
from qwirkle_rules._model.violation import Violation
from qwirkle_rules.notation import _json
from qwirkle_rules.notation._records import read_event, read_state, write_event, write_state
from qwirkle_rules.notation._text import MAX_SIZE, decoded
from qwirkle_rules.notation._variants import by_name, name_in_files, unknown_rules

_FORMAT = "qwirkle-rules"
_VERSION = 1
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
    heading = {"format": _FORMAT, "version": _VERSION, "rules": name_in_files(state.variant)}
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
    if (version := save["version"].integer()) != _VERSION:
        save.refuse(f"has format version {spell(version)}, and this release reads {_VERSION}")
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
    {'const': 1}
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
        located = Violation(fault.reason, message, cells=fault.cells, tiles=fault.tiles)
        raise IllegalMoveError(located) from None


def _read_seed(node: _json.Node) -> int:
    if not re.fullmatch(rf"-?[0-9]{{1,{_SEED_DIGITS}}}", node.text()):
        node.refuse(f"must be an integer of at most {_SEED_DIGITS} digits, in a string")
    return int(node.text())
