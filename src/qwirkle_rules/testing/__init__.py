"""Hypothesis strategies, a state machine, a conformance suite and reference rules.

This package needs the `testing` extra.

>>> from hypothesis import given
>>> from qwirkle_rules import testing
>>> @given(testing.states(max_size=10))
... def test_a_view_keeps_the_board(state):
...     assert qr.view(state, 0).board == state.board
>>> test_a_view_keeps_the_board()
"""

from qwirkle_rules._support.installing import needs_extra

with needs_extra("testing"):
    from qwirkle_rules.testing import reference
    from qwirkle_rules.testing._conformance.cases import cases
    from qwirkle_rules.testing._conformance.check import BrokenLawError, check_variant
    from qwirkle_rules.testing._conformance.machine import GameMachine
    from qwirkle_rules.testing._conformance.perft import perft
    from qwirkle_rules.testing._strategies.boards import boards, hands, tiles
    from qwirkle_rules.testing._strategies.games import games, legal_moves
    from qwirkle_rules.testing._strategies.illegal import illegal_moves
    from qwirkle_rules.testing._strategies.printing import as_code
    from qwirkle_rules.testing._strategies.states import states
    from qwirkle_rules.testing._turns.illegal import illegal_turns
    from qwirkle_rules.testing._turns.situations import SITUATIONS
    from qwirkle_rules.testing._turns.strategy import turns

__all__ = [
    "SITUATIONS",
    "BrokenLawError",
    "GameMachine",
    "as_code",
    "boards",
    "cases",
    "check_variant",
    "games",
    "hands",
    "illegal_moves",
    "illegal_turns",
    "legal_moves",
    "perft",
    "reference",
    "states",
    "tiles",
    "turns",
]
