"""The strategy for turns.

A turn is a picture, which says how the play's lines meet, acted out by a plot, which says what else
happens. The two are drawn apart, so that any rule about lines meets any rule about the bag or the
ending. The board then grows around the picture, and shrinking takes that away again.
"""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from hypothesis import strategies as st

from qwirkle_rules import IllegalMoveError, Move, QwirkleError, State, Variant
from qwirkle_rules._engine.restoring import hooks_of
from qwirkle_rules._support.arguments import require
from qwirkle_rules.testing._arguments import variants_for
from qwirkle_rules.testing._choices import Choices
from qwirkle_rules.testing._dealing import Dealer, UnfitError
from qwirkle_rules.testing._figures import PICTURES, PURPOSES
from qwirkle_rules.testing._plots import PLOTS, Plot
from qwirkle_rules.testing._printing import note_code
from qwirkle_rules.testing._raffle import ALL_PICTURES, BYTES, Raffle
from qwirkle_rules.testing._scenes import scene_of
from qwirkle_rules.testing._situations import HAPPENS, SITUATIONS, Turn

Repertoire = Mapping[tuple[Plot, str], Turn]  # by plot and picture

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
        _require_a_situation(situation)
    asked: list[Any] = variants_for(variant)
    able = [one for one in asked if _repertoire(one, situation)]
    if not able:
        names = " or ".join(one.rules.name for one in asked)
        wanted = "any turn" if situation is None else f"the situation {situation!r}"
        advice = f" Pass a variant with {_NEEDS[situation]}." if situation in _NEEDS else ""
        raise QwirkleError(f"The rules of {names} leave no way to build {wanted}.{advice}")
    return _turns(able, situation)


def _require_a_situation(name: str) -> None:
    require(name, str, "situation")
    if name not in SITUATIONS:
        likely = get_close_matches(name[:40], SITUATIONS, n=1)
        hint = f"Did you mean {likely[0]!r}?" if likely else f"They are {', '.join(SITUATIONS)}."
        raise QwirkleError(f"{name[:40]!r} is not one of the situations. {hint}")


@lru_cache(maxsize=64)
def _repertoire(variant: Any, situation: str | None) -> Repertoire:
    """Return the smallest forms that show a situation."""
    forms = _smallest_forms(variant).items()
    return {key: turn for key, turn in forms if situation is None or HAPPENS[situation](turn)}


@lru_cache(maxsize=16)
def _smallest_forms(variant: Any) -> Repertoire:
    fitting = {picture for picture in ALL_PICTURES if scene_of(variant, picture, Choices())}
    return {
        (plot, picture): turn
        for plot in dict.fromkeys(PLOTS)
        for picture in dict.fromkeys(PICTURES + plot.pictures)
        if picture in fitting and (turn := _turn(variant, plot, picture, Choices()))
    }


@st.composite
def _turns(draw: st.DrawFn, variants: list[Any], situation: str | None) -> tuple[State, Move]:
    raffle = Raffle(draw(BYTES))
    variant = variants[raffle.variant_index % len(variants)]
    repertoire = _repertoire(variant, situation)
    plot, picture = next(
        (plot, picture)
        for plot in raffle.plots()
        for picture in raffle.pictures(plot)
        if (plot, picture) in repertoire
    )
    tries = (_turn(variant, plot, picture, choices) for choices in raffle.choices.ever_simpler())
    turn = next(turn for turn in tries if turn and (not situation or HAPPENS[situation](turn)))
    # A zero lets the shrinker reach any smaller picture, even a later one or one of another plot.
    for other in raffle.zeroed_pictures():
        bare = repertoire.get((plot, other)) or repertoire.get((PLOTS[0], other))
        if bare and other != picture and len(bare.after.board) < len(turn.after.board):
            turn = bare
    return note_code(turn.state), note_code(turn.move)


# Most of what the shrinker tries changes only tickets that lose either way.
@lru_cache(maxsize=256)
def _turn(variant: Any, plot: Plot, picture: str, choices: Choices) -> Turn | None:
    """Return a picture acted out by a plot, if what they are meant for comes about."""
    target, mat = None, variant.rules.mat
    if plot.targets:
        if not (mat and (cells := plot.targets(mat))):
            return None
        target = cells[choices.spot % len(cells)]
    if not (scene := scene_of(variant, picture, choices, target)):
        return None
    try:
        turn = plot.act(Dealer(scene, choices))
    except (UnfitError, IllegalMoveError):
        return None
    if "ends_game" in hooks_of(variant) and variant.ends_game(turn.state):
        return None  # The game would have ended a turn ago.
    purposes = filter(None, (plot.situation, PURPOSES.get(picture)))
    return turn if all(HAPPENS[name](turn) for name in purposes) else None
