"""Strict JSON, whose errors say where in the document they are."""

import json
import re
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import Any, NoReturn

import attrs

from qwirkle_rules import ALL_TILES, NotationError, Tile
from qwirkle_rules.notation._text import quoted, read_integer, writable

MAX_DEPTH = 20

# The closing quote is optional, so that an open string is scanned once and not from each quote.
_ALL_BUT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)
_TILES = {tile.code: tile for tile in ALL_TILES}


def _whole_as_int(value: object) -> object:
    # JSON has one kind of number, so to JSON Schema and to many writers 1.0 is the integer 1.
    return int(value) if isinstance(value, float) and value.is_integer() else value


@attrs.frozen
class Node:
    """A value in a document. Each method returns it as one type, or raises `NotationError`."""

    value: object = attrs.field(converter=_whole_as_int)
    path: str = ""
    document: str = "save"

    def refuse(self, problem: str) -> NoReturn:
        """Raise an error about this value."""
        subject = f"The {self.document}'s {self.path}" if self.path else f"The {self.document}"
        raise NotationError(f"{subject} {problem}.")

    def __getitem__(self, key: str) -> "Node":
        members = self._members()
        if key not in members:
            self.refuse(f'lacks "{key}"')
        return Node(members[key], f"{self.path}.{key}" if self.path else key, self.document)

    def __contains__(self, key: str) -> bool:
        return key in self._members()

    def allow_only(self, *keys: str) -> None:
        """Check that an object has no other keys, which would be lost."""
        for key in self._members():
            if key not in keys:
                self.refuse(f"has an unknown key, {quoted(str(key))}")

    def members(self) -> dict[str, "Node"]:
        """Return the members of an object."""
        return {key: self[key] for key in self._members()}

    def _members(self) -> dict[str, object]:
        if not isinstance(self.value, dict):
            self.refuse("must be an object")
        return self.value

    def items(self, most: int) -> list["Node"]:
        """Return the items of an array of up to `most`."""
        if not isinstance(self.value, list):
            self.refuse("must be an array")
        if len(self.value) > most:
            self.refuse(f"is too long: the limit is {most:,} items")
        return [Node(item, f"{self.path}[{n}]", self.document) for n, item in enumerate(self.value)]

    def integer(self) -> int:
        """Return an integer, which `true` is not."""
        if type(self.value) is not int:
            self.refuse("must be an integer")
        return writable(self.value)

    def count(self) -> int:
        """Return an integer that counts something."""
        if not 0 <= self.integer() <= 1_000_000:
            self.refuse("must be from 0 to 1,000,000")
        return self.integer()

    def flag(self) -> bool:
        """Return `true` or `false`."""
        if not isinstance(self.value, bool):
            self.refuse("must be true or false")
        return self.value

    def text(self) -> str:
        """Return a string."""
        if not isinstance(self.value, str):
            self.refuse("must be a string")
        return self.value

    def choice(self, choices: Collection[str]) -> str:
        """Return one of some strings."""
        if self.text() not in choices:
            self.refuse("must be " + " or ".join(f'"{choice}"' for choice in choices))
        return self.text()

    def tile(self) -> Tile:
        """Return the tile of a code."""
        if not isinstance(self.value, str) or self.value not in _TILES:
            self.refuse('must be a tile\'s code, such as "R1"')
        return _TILES[self.value]


def parse(text: str) -> Node:
    """Read JSON that has no duplicate keys and is within the limits."""
    brackets = _ALL_BUT_BRACKETS.sub("", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
    if max(depths, default=0) > MAX_DEPTH:
        raise NotationError(f"The save is nested too deeply: the limit is {MAX_DEPTH} levels.")
    try:
        return Node(json.loads(text, object_pairs_hook=_object, parse_int=read_integer))
    except json.JSONDecodeError as error:
        problem = error.msg.removesuffix(" at")
        message = f"This is not valid JSON. {problem} at column {error.colno}."
        raise NotationError(message, line=error.lineno) from None


def _object(pairs: Sequence[tuple[str, object]]) -> dict[str, object]:
    members = {}
    for key, value in pairs:
        if key in members:
            raise NotationError(f"The save has a duplicate key, {quoted(key)}.")
        members[key] = value
    return members


def write(document: dict[str, Any], indent: str = "") -> str:
    """Return JSON with a line for each key, and for each object in an array."""
    inner = indent + "  "
    lines = []
    for key, value in document.items():
        if isinstance(value, dict) and value:
            text = write(value, inner)
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            items = ",\n".join(f"{inner}  {json.dumps(item)}" for item in value)
            text = f"[\n{items}\n{inner}]"
        else:
            text = json.dumps(value)
        lines.append(f"{inner}{json.dumps(key)}: {text}")
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
