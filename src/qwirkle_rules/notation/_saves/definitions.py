"""What a save records of house rules, so that it never loads under others of the same name."""

import json
from enum import Enum
from typing import Any

import attrs

from qwirkle_rules import Hand, Mat, NotationError, Rules, Tile, Variant
from qwirkle_rules._engine.game.parts import changed_methods
from qwirkle_rules.notation._moves import format_hand
from qwirkle_rules.notation._saves.strict_json import Node
from qwirkle_rules.notation._text import MAX_DIGITS

_NUMBERS = (
    *("copies", "hand_size", "min_players", "max_players"),
    *("qwirkle_bonus", "finishing_bonus", "stall_rounds", "open_hands"),
)
# The published games differ in these, so that they differ says little.
_UNRECORDED = ("starters", "opening_size", "alternatives", "forced_roll")
_LONGEST_SHOWN = 60


def definition_of(variant: Variant) -> dict[str, Any]:
    """Return all that can be written down of a variant, which is not the code of its methods."""
    rules = variant.rules
    return {
        "pieces": [format_hand(Hand(piece)) for piece in rules.pieces],
        **{name: getattr(rules, name) for name in _NUMBERS},
        "mat": rules.mat and _write_mat(rules.mat),
        "hooks": [name for name in changed_methods(variant) if name not in _UNRECORDED],
        "fields": _own_fields(rules, but=attrs.fields_dict(Rules)) | _own_fields(variant, but={}),
    }


def require_same_rules(saved: Node, variant: Variant) -> None:
    """Raise `NotationError`, saying what differs, unless a variant has a save's definition."""
    ours = definition_of(variant)
    # A field that only one side has was added or removed since, which says nothing of the rules.
    fields = {name: value for name, value in ours.pop("fields").items() if name in saved["fields"]}
    saved.allow_only(*ours, "fields")
    _refuse_differences(saved, ours, variant)
    _refuse_differences(saved["fields"], fields, variant)


def require_same(saved: Node, ours: dict[str, Any], variant: Variant) -> None:
    """Raise the same error unless a part of a save is just what a variant makes of it."""
    saved.allow_only(*ours)
    _refuse_differences(saved, ours, variant)


def _refuse_differences(saved: Node, ours: dict[str, Any], variant: Variant) -> None:
    differences = [line for name in ours for line in _differences(name, saved[name], ours[name])]
    if differences:
        raise NotationError(
            f"The save was made under other rules named {variant.rules.name}: "
            f"{'; '.join(differences)}. Load it with the rules that it was played by."
        )


def _differences(name: str, saved: Node, ours: Any) -> list[str]:
    if isinstance(ours, dict) and isinstance(saved.value, dict):
        saved.allow_only(*ours)
        return [
            line for key in ours for line in _differences(f"{name} {key}", saved[key], ours[key])
        ]
    theirs = saved.value
    if theirs == ours and type(theirs) is type(ours):
        return []
    if isinstance(theirs, list) and isinstance(ours, list):
        # Long lists would be cut short before their first difference.
        same = next((n for n, (a, b) in enumerate(zip(theirs, ours, strict=False)) if a != b), None)
        skipped = min(len(theirs), len(ours)) if same is None else same
        if len(json.dumps(ours)) > _LONGEST_SHOWN and skipped:
            name, theirs, ours = f"{name} from item {skipped + 1}", theirs[skipped:], ours[skipped:]
    return [f"{name} is {_shown(theirs)} in the save and {_shown(ours)} here"]


def _shown(value: object) -> str:
    try:
        text = json.dumps(value)
    except (TypeError, ValueError, RecursionError):  # `from_data` can be given anything.
        return "no JSON"
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "..."


def _write_mat(mat: Mat) -> dict[str, Any]:
    premiums = [[x, y, points] for (x, y), points in mat.premiums.items()]
    return {"width": mat.width, "height": mat.height, "start": [*mat.start], "premiums": premiums}


def _own_fields(owner: Any, *, but: dict[str, Any]) -> dict[str, Any]:
    """Return those of an attrs value's settings that can be written down."""
    kind: Any = type(owner)
    fields = attrs.fields(kind) if attrs.has(kind) else ()
    values = {
        f.name: _setting(getattr(owner, f.name)) for f in fields if f.eq and f.name not in but
    }
    return {name: value for name, value in values.items() if value is not None}


def _setting(value: object) -> int | str | None:
    """Return an integer, a flag or text as it is, other plain data as text, or else `None`."""
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, int):
        return value if abs(value) < 10**MAX_DIGITS else hex(value)
    if isinstance(value, Tile):
        return value.code
    if isinstance(value, str | float | None):
        return str(value)
    if not isinstance(value, tuple | frozenset):
        return None
    items = [str(_setting(item)) for item in value]
    return f"({', '.join(items if isinstance(value, tuple) else sorted(items))})"
