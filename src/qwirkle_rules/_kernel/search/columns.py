"""The features' names, in the order in which `features` writes them. The manual explains them."""

# A feature is a count, some points or a chance, in units of `1 / ONE`, from 0 to `LARGEST`.
ONE = 256
LARGEST = 32 * ONE - 1

_LINES = [f"lacks_{lacks}_holding_{held}" for lacks in range(1, 5) for held in range(lacks + 1)]

FEATURES = (
    # The turn
    *("ends_game", "exchanges", "rerolls", "passes", "more_opponents"),
    *("bag_in_hands", "bag_under_12", "bag_under_24"),
    *(f"bag_{size}" for size in range(7)),
    # The pieces kept
    *(f"kept_{size}" for size in range(7)),
    *("twins", "turns_to_empty", "unplayable", "last_copies", "other_copies", "kept_points"),
    *(
        f"group_{size}{measure}"
        for size in range(2, 6)
        for measure in ("", "_dead", "_grows", "_completes")
    ),
    # The lines that could become Qwirkles
    *(f"{line}{measure}" for line in _LINES for measure in ("", "_drawn", "_left", "_safe")),
    *(f"lacks_{lacks}_next_{does}" for lacks in range(1, 5) for does in ("adds", "completes")),
    *("own_qwirkle", "next_qwirkle", "any_qwirkle", "old_qwirkle"),
    # The plays to come
    *("open_cells", "own_points", "own_pieces", "own_big", "own_goes_out", "drawn_gain"),
    *("next_single", "any_single", "next_over_6", "next_stuck"),
    *("next_known", "next_points", "next_big", "next_goes_out"),
    *("last_own_pieces", "last_own_turns", "last_next_pieces", "last_next_turns"),
)
COLUMNS = len(FEATURES)

UNITS = 32  # in the network that reads them
