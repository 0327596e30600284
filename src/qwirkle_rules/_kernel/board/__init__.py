"""Boards, and the placements that they allow. Read `grid`, `movegen` and `bounds` in turn."""
