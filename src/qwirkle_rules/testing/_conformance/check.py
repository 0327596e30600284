"""Searching for the smallest state in which a variant breaks a law."""

from collections.abc import Callable
from functools import cache
from random import Random

import attrs
from hypothesis import Phase as HypothesisPhase
from hypothesis import find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

from qwirkle_rules import Phase, QwirkleError, State, Variant, new_state, player_counts
from qwirkle_rules._engine.game.parts import changed_methods
from qwirkle_rules._support.arguments import integer, require_variant
from qwirkle_rules.testing._conformance import laws
from qwirkle_rules.testing._strategies.arguments import published_game
from qwirkle_rules.testing._strategies.games import games
from qwirkle_rules.testing._strategies.printing import as_code
from qwirkle_rules.testing._strategies.states import states


class BrokenLawError(QwirkleError):
    """A variant breaks the `law` that this names. `state` is the smallest case found, or `None`.

    The laws are `hashability`, `purity`, `termination`, `conservation`, `generator`, `opening`
    and `view`.

    >>> print(BrokenLawError("It changed its mind.", law="purity"))
    The purity law is broken. It changed its mind.
    """

    __module__ = "qwirkle_rules.testing"

    def __init__(self, message: str, *, law: str = "", state: State | None = None) -> None:
        super().__init__(message)
        self.law = law
        self.state = state

    def __str__(self) -> str:
        case = "" if self.state is None else "\n" + as_code(self.state)
        return f"The {self.law} law is broken. {self.args[0]}{case}"


def check_variant(variant: Variant, *, examples: int = 100, seed: int = 0) -> None:
    """Raise `BrokenLawError` if a variant breaks a law that the engine relies on.

    Each law is tried on `examples` openings and as many later states. The same `seed` tries the
    same ones.

    >>> import attrs
    >>> from qwirkle_rules.variants import Cubes
    >>> @attrs.frozen
    ... class RollForever(Cubes):
    ...     def alternatives(self, state):
    ...         return [qr.Reroll]
    >>> check_variant(RollForever(), examples=10)
    Traceback (most recent call last):
    qwirkle_rules.testing.BrokenLawError: The termination law is broken. Seat 0 can make a ...
    """
    require_variant(variant)
    if integer(examples, "examples") < 1:
        raise QwirkleError("examples must be at least 1.")
    search = _Search(int(examples), integer(seed, "seed"))
    if complaint := laws.unhashable(variant):
        raise BrokenLawError(complaint, law="hashability")
    # The strategies count on the rules' pieces, so those are counted before any state is drawn.
    start = new_state(variant, players=player_counts(variant)[0])
    if complaint := laws.unconserved(start):
        raise BrokenLawError(complaint, law="conservation", state=start)
    _check_purity(variant, search)
    # Much of a variant is about the opening, which few of all states are.
    cases = [states(variant, phase=Phase.MOVE, max_size=0), states(variant, min_size=1)]
    search.uphold("termination", laws.endless, cases)
    search.uphold("conservation", laws.unconserved, [games(variant).map(lambda game: game.state)])
    search.uphold("generator", laws.disagreement, cases)
    if "bonus" in changed_methods(variant):
        # Each case tries hundreds of cells, and it is seldom the hand that matters.
        few = attrs.evolve(search, examples=-(-search.examples // 5))
        few.uphold("opening", cache(laws.better_opening), cases[:1])
    if _judges_endings(variant):
        cases.append(states(variant, phase=Phase.OVER))
    if not variant.rules.open_hands:
        search.uphold("view", laws.leak, [states(variant, phase=Phase.START), *cases])


@attrs.frozen
class _Search:
    examples: int
    seed: int

    def smallest(
        self, cases: st.SearchStrategy[State], condition: Callable[[State], object]
    ) -> State | None:
        """Return the smallest case that meets a condition, if any is found."""
        phases = [HypothesisPhase.generate, HypothesisPhase.shrink]
        limits = settings(max_examples=self.examples, database=None, deadline=None, phases=phases)
        try:
            return find(
                cases, lambda case: bool(condition(case)), settings=limits, random=Random(self.seed)
            )
        except NoSuchExample:
            return None

    def uphold(
        self,
        law: str,
        complaint: Callable[[State], str | None],
        strategies: list[st.SearchStrategy[State]],
    ) -> None:
        """Raise the error for the smallest case that draws a complaint."""
        for cases in strategies:
            if state := self.smallest(cases, complaint):
                raise BrokenLawError(str(complaint(state)), law=law, state=state)


def _check_purity(variant: Variant, search: _Search) -> None:
    # Hypothesis gives up on a test that does not repeat itself. So a published game with the same
    # rules builds the states, and each state is judged only once.
    stand_in = published_game(variant)
    first: dict[State, dict[str, object]] = {}

    def ask_again(state: State) -> str | None:
        return laws.changed(first[state], laws.answers(variant, state))

    @cache
    def complaint(state: State) -> str | None:
        first[state] = laws.answers(variant, state)
        return next(filter(None, (ask_again(state) for _ in range(4))), None)

    smallest = search.smallest(states(stand_in, max_size=0) | states(stand_in), complaint)
    if not smallest and _judges_endings(variant):  # Few of those states are of a finished game.
        smallest = search.smallest(states(stand_in, phase=Phase.OVER), complaint)
    cases = [(smallest, complaint(smallest))] if smallest else []
    # A variant that remembers may repeat itself at once, and differ after other questions.
    cases = cases or [(state, ask_again(state)) for state in sorted(first, key=_size)]
    for state, found in cases:
        if found:
            raise BrokenLawError(found, law="purity", state=laws.with_variant(state, variant))


def _judges_endings(variant: Variant) -> bool:
    return bool({"final_scores", "winning_seats"} & set(changed_methods(variant)))


def _size(state: State) -> tuple[int, int]:
    return len(state.board), sum(map(len, state.hands))
