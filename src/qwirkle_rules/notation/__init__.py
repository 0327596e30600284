"""Moves, boards, saves and score sheets as text, both ways."""

from qwirkle_rules.notation._boards import format_board, parse_board
from qwirkle_rules.notation._moves import format_hand, format_move, parse_hand, parse_move
from qwirkle_rules.notation._saves.documents import (
    dumps,
    from_data,
    loads,
    save_schema,
    saved_names,
    to_data,
)
from qwirkle_rules.notation._sheets.reading import Sheet, parse_sheet
from qwirkle_rules.notation._sheets.scoring import SheetRow
from qwirkle_rules.notation._sheets.writing import format_sheet

__all__ = [
    "Sheet",
    "SheetRow",
    "dumps",
    "format_board",
    "format_hand",
    "format_move",
    "format_sheet",
    "from_data",
    "loads",
    "parse_board",
    "parse_hand",
    "parse_move",
    "parse_sheet",
    "save_schema",
    "saved_names",
    "to_data",
]
