"""The strategy for turns.

A turn is a picture, which says how the play's lines meet, acted out by a scenario, which says what
else happens. The two are drawn apart, so that any rule about lines meets any rule about the bag or
the ending. The picture is often drawn afresh, with more lines and in another order. The board then
grows around it, and shrinking takes all that away again.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from hypothesis import strategies as st

from qwirkle_rules import IllegalMoveError, Move, QwirkleError, State, Variant
from qwirkle_rules._engine.game.parts import changed_methods
from qwirkle_rules._support.arguments import require
from qwirkle_rules.testing._strategies.arguments import unknown_name, variants_for
from qwirkle_rules.testing._strategies.printing import note_code
from qwirkle_rules.testing._turns.dealer import Dealer
from qwirkle_rules.testing._turns.layouts import Parameters, layout_of
from qwirkle_rules.testing._turns.patterns import PICTURES, PURPOSES
from qwirkle_rules.testing._turns.scenarios import SCENARIOS, Scenario
from qwirkle_rules.testing._turns.situations import HAPPENS, SITUATIONS, PlayedTurn
from qwirkle_rules.testing._turns.sketches import UnfitError
from qwirkle_rules.testing._turns.weighted_choice import ALL_PICTURES, TURN_BYTES, WeightedChoice

Catalog = Mapping[tuple[Scenario, str], PlayedTurn]  # by scenario and picture

_NEEDS = {"goal": "a goal in points", "mat_edge": "a Mat", "premium": "premiums on its Mat"}


def turns(
    variant: Variant | None = None, *, situation: str | None = None
) -> st.SearchStrategy[tuple[State, Move]]:
    """Generate a state with known hands, and a legal move that makes a `situation` happen.

    `situation` is one of `SITUATIONS`, and `None` mixes ordinary turns with all that the variant
    can have. `variant=None` means both published games, or the one that has the situation. Raises
    `QwirkleError` if the situation cannot be built in the variant.

    >>> from hypothesis import given
    >>> @given(turns(qr.TILES, situation="double_qwirkle"))
    ... def test_two_qwirkles_pay_twice(turn):
    ...     state, place = turn
    ...     assert qr.score(state.board, place).total >= 24
    >>> test_two_qwirkles_pay_twice()
    """
    if situation is not None:
        require(situation, str, "situation")
        if situation not in SITUATIONS:
            raise unknown_name(situation, "situations", SITUATIONS)
    asked: list[Any] = variants_for(variant)
    able = [one for one in asked if _catalog(one, situation)]
    if not able:
        names = " or ".join(one.rules.name for one in asked)
        wanted = "any turn" if situation is None else f"the situation {situation!r}"
        advice = f" Pass a variant with {_NEEDS[situation]}." if situation in _NEEDS else ""
        raise QwirkleError(f"The rules of {names} leave no way to build {wanted}.{advice}")
    return _turns(able, situation)


@lru_cache(maxsize=64)
def _catalog(variant: Any, situation: str | None) -> Catalog:
    """Return the smallest forms that show a situation."""
    forms = _smallest_forms(variant).items()
    return {key: turn for key, turn in forms if situation is None or HAPPENS[situation](turn)}


@lru_cache(maxsize=16)
def _smallest_forms(variant: Any) -> Catalog:
    fitting = {one for one in ALL_PICTURES if _fits(variant, one)}
    return {
        (scenario, picture): turn
        for scenario in dict.fromkeys(SCENARIOS)
        for picture in dict.fromkeys(PICTURES + scenario.pictures)
        if picture in fitting and (turn := _turn(variant, scenario, picture, Parameters()))
    }


def _fits(variant: Variant, picture: str) -> bool:
    try:
        layout_of(variant, picture, Parameters())
    except UnfitError:
        return False
    return True


@st.composite
def _turns(draw: st.DrawFn, variants: list[Any], situation: str | None) -> tuple[State, Move]:
    data = draw(st.binary(min_size=TURN_BYTES[0], max_size=TURN_BYTES[-1]))
    state, move = turn_from(data, variants, situation)
    return note_code(state), note_code(move)


def turn_from(data: bytes, variants: list[Any], situation: str | None = None) -> tuple[State, Move]:
    """Return the turn that some bytes stand for."""
    choice = WeightedChoice(data)
    variant = variants[choice.variant_index % len(variants)]
    catalog = _catalog(variant, situation)
    scenario, picture = next(
        (scenario, picture)
        for scenario in choice.scenarios()
        for picture in choice.pictures(scenario)
        if (scenario, picture) in catalog
    )
    tries = (
        _turn(variant, scenario, picture, choices) for choices in choice.choices.ever_simpler()
    )
    turn = next(turn for turn in tries if turn and (not situation or HAPPENS[situation](turn)))
    # A zero lets the shrinker reach any smaller picture, even a later one or one of another
    # scenario.
    for other in choice.zeroed_pictures():
        bare = catalog.get((scenario, other)) or catalog.get((SCENARIOS[0], other))
        if bare and other != picture and len(bare.after.board) < len(turn.after.board):
            turn = bare
    return turn.state, turn.move


# Most of what the shrinker tries changes only ranks that lose either way.
@lru_cache(maxsize=256)
def _turn(variant: Any, scenario: Scenario, picture: str, choices: Parameters) -> PlayedTurn | None:
    """Return a picture acted out by a scenario, if what they are meant for comes about."""
    target, mat = None, variant.rules.mat
    if scenario.targets:
        if not (mat and (cells := scenario.targets(mat))):
            return None
        target = cells[choices.spot % len(cells)]
    try:
        turn = scenario.act(Dealer(layout_of(variant, picture, choices, target), choices))
    except (UnfitError, IllegalMoveError):
        return None
    if "ends_game" in changed_methods(variant) and variant.ends_game(turn.state):
        return None  # The game would have ended a turn ago.
    purposes = filter(None, (scenario.situation, PURPOSES.get(picture)))
    return turn if all(HAPPENS[name](turn) for name in purposes) else None
