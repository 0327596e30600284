"""Pictures of tiles, hands, boards and states: SVG for a page, and text for a terminal."""

from qwirkle_rules.render._svg import svg
from qwirkle_rules.render._text import text
from qwirkle_rules.render._words import WORDS

__all__ = ["WORDS", "svg", "text"]
