"""Hypothesis strategies, a state machine, a conformance suite and reference rules.

This package needs the `testing` extra.

>>> from hypothesis import given
>>> from qwirkle_rules import testing
>>> @given(testing.states(max_size=10))
... def test_a_view_keeps_the_board(state):
...     assert qr.view(state, 0).board == state.board
>>> test_a_view_keeps_the_board()
"""

from qwirkle_rules._support.extras import needs_extra

with needs_extra("testing"):
    from qwirkle_rules.testing import reference
    from qwirkle_rules.testing._boards import boards, hands, tiles
    from qwirkle_rules.testing._conformance import BrokenLawError, check_variant
    from qwirkle_rules.testing._games import games, legal_moves
    from qwirkle_rules.testing._illegal import illegal_moves
    from qwirkle_rules.testing._machine import GameMachine
    from qwirkle_rules.testing._perft import perft
    from qwirkle_rules.testing._printing import as_code
    from qwirkle_rules.testing._situations import SITUATIONS
    from qwirkle_rules.testing._states import states
    from qwirkle_rules.testing._turns import turns

__all__ = [
    "SITUATIONS",
    "BrokenLawError",
    "GameMachine",
    "as_code",
    "boards",
    "check_variant",
    "games",
    "hands",
    "illegal_moves",
    "legal_moves",
    "perft",
    "reference",
    "states",
    "tiles",
    "turns",
]
