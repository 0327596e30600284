"""Checking a strategy's arguments when it is made, so that a mistake is not a failing example."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches
from functools import lru_cache

import qwirkle_rules as qr
from qwirkle_rules import (
    ALL_TILES,
    CUBES,
    TILES,
    Color,
    QwirkleError,
    Rules,
    Shape,
    Tile,
    Variant,
    new_state,
)
from qwirkle_rules._support.arguments import integer, number_text, require_variant
from qwirkle_rules.variants import Cubes, Tiles


def variants_for(variant: Variant | None) -> list[Variant]:
    """Return a caller's variant, or both published games for `None`."""
    if variant is None:
        return [TILES, CUBES]
    require_variant(variant)
    return [variant]


def player_counts(variant: Variant, players: int | None) -> Sequence[int]:
    """Return a caller's number of players, or all that the variant can seat."""
    if players is None:
        return qr.player_counts(variant)
    return [len(new_state(variant, players=players).hands)]


def sizes(min_size: int, max_size: int | None, limit: int) -> range:
    """Return the sizes that a caller asks for, without those above `limit`."""
    fewest = integer(min_size, "min_size")
    most = limit if max_size is None else integer(max_size, "max_size")
    if not 0 <= fewest <= limit:
        raise QwirkleError(f"min_size must be from 0 to {limit} here, not {number_text(fewest)}.")
    if most < fewest:
        raise QwirkleError(
            f"max_size must be at least min_size, {fewest}, not {number_text(most)}."
        )
    return range(fewest, min(most, limit) + 1)


def unknown_name(name: str, what: str, known: Sequence[str]) -> QwirkleError:
    """Return the error for a name that is not among the known ones."""
    likely = get_close_matches(name[:40], known, n=1)
    hint = f"Did you mean {likely[0]!r}?" if likely else f"They are {', '.join(known)}."
    return QwirkleError(f"{name[:40]!r} is not one of the {what}. {hint}")


def faces_of(variant: Variant) -> list[Tile]:
    """Return every face in a game, sorted."""
    return [tile for tile in ALL_TILES if variant.rules.faces(tile)]


def traits_of(faces: Collection[Tile]) -> tuple[list[Color], list[Shape]]:
    """Return the colors and the shapes among some faces, in their usual order."""
    traits = {trait for face in faces for trait in (face.color, face.shape)}
    return [one for one in Color if one in traits], [one for one in Shape if one in traits]


def piece_count(variant: Variant) -> int:
    """Return how many pieces a game has."""
    return len(variant.rules.pieces) * variant.rules.copies


def published_game(variant: Variant) -> Variant:
    """Return the published game that has a variant's `Rules`, and nothing else of it."""
    return game_with(variant.rules)


@lru_cache(maxsize=16)
def game_with(rules: Rules) -> Variant:
    """Return the published game that some `Rules` belong to, with those rules."""
    return Cubes(rules) if rules.rolls else Tiles(rules)
