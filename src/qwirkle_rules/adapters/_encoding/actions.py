"""The numbers of kinds, slots and actions. Trained models depend on them, so they never change."""

from qwirkle_rules import ALL_TILES, IllegalMoveError, Rules, Variant, Violation
from qwirkle_rules._support.arguments import number_text, require_variant

KINDS = len(ALL_TILES)

# Placements come last, so that an action has the same number in a game of any size.
COMMIT = 0
PASS = 1
FIRST_ASIDE = 2
FIRST_PLACE = FIRST_ASIDE + KINDS

# Smaller games are padded to the tile game's size, so that one network fits them all.
_LEAST_ROOM = 108


def piece_room(rules: Rules) -> int:
    """Return the most pieces that the encodings hold."""
    return max(_LEAST_ROOM, len(rules.pieces) * rules.copies)


def slot_room(rules: Rules) -> int:
    """Return the most slots that the encodings hold."""
    # One piece has four empty neighbours. Each further one fills one and adds at most three.
    return 2 * piece_room(rules) + 2


def action_count(variant: Variant) -> int:
    """Return how many actions there are. They are numbered from 0.

    >>> from qwirkle_rules import adapters
    >>> adapters.action_count(qr.TILES), adapters.action_count(qr.CUBES)
    (7886, 7886)
    """
    require_variant(variant)
    return FIRST_PLACE + KINDS * slot_room(variant.rules)


def action_name(variant: Variant, action: int) -> str:
    """Return a name for an action that is true in every state."""
    count = action_count(variant)
    if not 0 <= action < count:
        raise illegal_action(f"An action must be from 0 to {count - 1}, not {number_text(action)}.")
    if action < FIRST_ASIDE:
        return "commit" if action == COMMIT else "pass"
    if action < FIRST_PLACE:
        return f"set aside {ALL_TILES[action - FIRST_ASIDE].code}"
    slot, kind = divmod(action - FIRST_PLACE, KINDS)
    return f"place {ALL_TILES[kind].code} in slot {slot}"


def illegal_action(message: str) -> IllegalMoveError:
    """Return the error for an action that may not be taken."""
    return IllegalMoveError(Violation("illegal_action", message))
