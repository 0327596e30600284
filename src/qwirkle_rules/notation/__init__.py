"""Moves, boards, saves and score sheets as text, both ways."""

from qwirkle_rules.notation._boards import format_board, parse_board
from qwirkle_rules.notation._moves import format_move, parse_hand, parse_move
from qwirkle_rules.notation._saves import dumps, loads, save_schema

__all__ = [
    "dumps",
    "format_board",
    "format_move",
    "loads",
    "parse_board",
    "parse_hand",
    "parse_move",
    "save_schema",
]
