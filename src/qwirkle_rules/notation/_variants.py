"""Finding the variant that a file names, among those that the caller trusts."""

from collections.abc import Iterable

from qwirkle_rules import CUBES, TILES, InvalidRulesError, NotationError, Variant
from qwirkle_rules._support.arguments import items_of, require_variant
from qwirkle_rules.notation._text import quoted

PUBLISHED: dict[str, Variant] = {TILES.rules.name: TILES, CUBES.rules.name: CUBES}


def name_in_files(variant: Variant) -> str:
    """Return a variant's name, marked if it is a published game's and the variant is not."""
    name = variant.rules.name
    return name if PUBLISHED.get(name, variant) == variant else f"{name}+house"


def by_name(variants: Iterable[Variant]) -> dict[str, Variant]:
    """Return the standard games and a caller's own variants, which take precedence."""
    own: dict[str, Variant] = {}
    for variant in items_of(variants, "variants", "Variant"):
        require_variant(variant)
        if own.setdefault(variant.rules.name, variant) != variant:
            raise InvalidRulesError(f"Two different variants are named {variant.rules.name}.")
    return PUBLISHED | own | {name_in_files(variant): variant for variant in own.values()}


def unknown_rules(name: str, known: Iterable[str]) -> NotationError:
    """Return the error for a name that no variant has."""
    return NotationError(
        f"The rules {quoted(name)} are not known. The known ones are {', '.join(known)}; "
        "a program can pass others as variants=."
    )
