import pytest
from hypothesis import Phase, seed, settings
from hypothesis.stateful import invariant, run_state_machine_as_test

import qwirkle_rules as qr
from examples.house_rules import CHILDREN
from qwirkle_rules import testing
from tests.testing.tools import pasted


def endings(game, examples):
    found = []

    @seed(0)
    class Counting(testing.GameMachine):
        variant = game

        def teardown(self):
            if hasattr(self, "game"):
                found.append(getattr(qr.outcome(self.game.state), "reason", None))

    run_state_machine_as_test(Counting, settings=settings(max_examples=examples))
    return found


@pytest.mark.once
@pytest.mark.parametrize(
    ("variant", "reasons"), [(qr.TILES, {"went_out", "stalled"}), (qr.CUBES, {"went_out"})]
)
def test_games_reach_their_endings_in_the_default_number_of_steps(variant, reasons):
    found = endings(variant, 25)
    assert reasons <= set(found)
    assert found.count(None) < len(found) * 3 / 4  # About half of the games end.


def test_the_hooks_see_the_deal_and_every_move():
    moves = []

    class Following(testing.GameMachine):
        variant, players = CHILDREN, 3

        def on_deal(self, state):
            self.latest = state

        def on_move(self, before, move, after):
            assert before == self.latest
            assert qr.check(before, move) is None
            self.latest = after
            moves.append(type(move))

        @invariant()
        def nothing_is_missed(self):
            assert self.latest == self.game.state
            assert len(self.latest.hands) == 3

    run_state_machine_as_test(Following, settings=settings(max_examples=8))
    assert set(moves) == {qr.Place, qr.Exchange, qr.Pass}


def test_a_broken_invariant_prints_the_game_that_breaks_it():
    class Pessimist(testing.GameMachine):
        @invariant()
        def nobody_scores(self):
            assert not any(self.game.state.scores)

    limits = settings(stateful_step_count=4, phases=[Phase.generate, Phase.shrink])
    with pytest.raises(AssertionError) as caught:
        run_state_machine_as_test(Pessimist, settings=limits)
    [code] = [note for note in caught.value.__notes__ if "qr.new_game" in note]
    events = pasted(code)["game"].events
    assert sum(isinstance(event, qr.Move) for event in events) == 1
