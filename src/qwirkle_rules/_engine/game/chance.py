"""What chance can do, and how likely each outcome is."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from qwirkle_rules._engine.rulebook import rulebook_of
from qwirkle_rules._model.events import DREW_BY_KIND, ROLLED_BY_KIND, Chance, Starts
from qwirkle_rules._model.state import DRAW, ROLL, START, State
from qwirkle_rules._support.arguments import require

if TYPE_CHECKING:
    from fractions import Fraction


def chance_outcomes(state: State) -> Sequence[tuple[Chance, "Fraction"]]:
    """Return what chance can do next, with exact probabilities. Empty unless chance decides.

    Outcomes are sorted by tile or by seat. In a view, a draw may be any unseen piece, and every
    seat that could start is given the same chance.

    >>> qr.chance_outcomes(qr.new_state(qr.TILES, players=2))[0]
    (Drew(R1), Fraction(1, 36))
    """
    from fractions import Fraction  # Slow to import, and most programs never need it.

    require(state, State, "state")
    book = rulebook_of(state.variant)
    faces = book.faces
    if state.phase is DRAW:
        chances = {
            kind: Fraction(copies, len(state._unseen) * len(faces[piece]))
            for piece, copies in Counter(state._unseen).items()
            for kind in faces[piece]
        }
        return tuple((DREW_BY_KIND[kind], chances[kind]) for kind in sorted(chances))
    even: list[Chance] = []
    if state.phase is ROLL:
        even += [ROLLED_BY_KIND[kind] for kind in faces[state.aside._kinds[0]]]
    elif state.phase is START:
        even += map(Starts, book.starters(state.hands))
    return tuple((event, Fraction(1, len(even))) for event in even)
