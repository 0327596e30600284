import pickle
import random
from itertools import count

import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import HOUSE_RULES
from qwirkle_rules import testing
from qwirkle_rules.variants import Cubes, Tiles
from tests.testing.tools import name_of, pasted

TICKS = count()
EXAMPLES = 12
LUCK = random.Random(0)


@attrs.frozen
class HoldsAList(Tiles):
    banned: list = attrs.field(factory=list)


@attrs.frozen(eq=False)
class RestlessHash(Tiles):
    def __hash__(self):
        return next(TICKS)


class ComparedByIdentity:
    rules = qr.TILES.rules

    def starters(self, hands):
        return [0]

    def opening_size(self, hand):
        return 1

    def alternatives(self, state):
        return [qr.Pass]


@attrs.frozen
class LuckyBonus(Tiles):
    def bonus(self, board, place):
        return next(TICKS) % 1000


@attrs.frozen
class Remembers(Tiles):
    """Gives the same answer twice running, but not after a larger board."""

    seen: set = attrs.field(factory=set, eq=False)

    def bonus(self, board, place):
        self.seen.add(len(board))
        return int(len(board) < max(self.seen))


@attrs.frozen
class RollsForEver(Cubes):
    def alternatives(self, state):
        return [qr.Reroll]


@attrs.frozen
class PaysForOneCell(Tiles):
    def bonus(self, board, place):
        return 10 if (0, 1) in dict(place.tiles) else 0


@attrs.frozen
class EndsOnARedTile(Tiles):
    def ends_game(self, state):
        return "red" if any(t.color is qr.Color.RED for t in state.hands[0].tiles) else None


class ChargesForRedTiles(Tiles):
    def final_scores(self, state):
        return [-sum(t.color is qr.Color.RED for t in hand.tiles) for hand in state.hands]


class LargestGroupWins(Tiles):
    def winning_seats(self, state):
        return [max(range(len(state.hands)), key=lambda seat: state.hands[seat].largest_group)]


class LuckyGoal(Tiles):
    def ends_game(self, state):
        return LUCK.choice([None, "luck"])


class LuckySettlement(Tiles):
    def final_scores(self, state):
        return [LUCK.randrange(9) for _ in state.hands]


class LuckyVictory(Tiles):
    def winning_seats(self, state):
        return [LUCK.randrange(2)]


@attrs.frozen
class OpensDownward(Tiles):
    """Refuses the one direction in which the generator lists openings."""

    def veto(self, board, place):
        is_across = not board and len({cell.x for cell, _ in place.tiles}) > 1
        return qr.Violation("across", "Open downward.") if is_across else None


@attrs.frozen
class PassesWithRed(Tiles):
    def alternatives(self, state):
        held = state.hands[state.seat].tiles
        return [qr.Pass] if any(tile.color is qr.Color.RED for tile in held) else []


@attrs.frozen
class AsksForTheMoves(Tiles):
    def alternatives(self, state):
        return [] if qr.best_plays(state, limit=1) else [qr.Exchange]


@attrs.frozen
class ForgetsUnknownHands(Tiles):
    def starters(self, hands):
        return [max(range(len(hands)), key=lambda seat: hands[seat].largest_group)]


@attrs.frozen
class ForgetsUnknownPieces(Tiles):
    def opening_size(self, hand):
        return 1 if hand.tiles[:1] and not hand.unknown else 3


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        (HoldsAList(), "cannot be hashed"),
        (RestlessHash(), "hash changes"),
        (ComparedByIdentity(), "pickled copy differs"),
    ],
)
def test_a_variant_must_be_a_value(variant, words):
    with pytest.raises(testing.BrokenLawError, match=words) as caught:
        testing.check_variant(variant)
    assert (caught.value.law, caught.value.state) == ("hashability", None)


@pytest.mark.once
@pytest.mark.parametrize(
    ("variant", "law", "words"),
    [
        (LuckyBonus(), "purity", "Its bonus for Place"),
        (Remembers(), "purity", "was 0, and then 1"),
        (RollsForEver(), "termination", "Reroll after 100 moves"),
        (LuckyGoal(), "purity", "Its ends_game was"),
        (PaysForOneCell(), "opening", r"scores \d+\. For premium cells, use a Mat\."),
        (EndsOnARedTile(), "view", "ends_game gives another answer"),
        (OpensDownward(), "generator", "check accepts Place"),
        (PassesWithRed(), "view", "alternatives leaves out"),
        (AsksForTheMoves(), "view", "raises HiddenInformationError"),
        (ForgetsUnknownHands(), "view", "starters leaves out"),
        (ForgetsUnknownPieces(), "view", "opening play must have"),
    ],
    ids=lambda value: type(value).__name__ if isinstance(value, qr.Variant) else "",
)
def test_a_broken_law_is_named_with_a_small_case(variant, law, words):
    with pytest.raises(testing.BrokenLawError, match=words) as caught:
        testing.check_variant(variant, examples=EXAMPLES)
    error = caught.value
    assert error.law == law
    assert (len(error.state.board), len(error.state.hands)) == (0, 2)
    assert pasted(str(error).partition("\n")[2], variant)["state"] == error.state


@pytest.mark.once
@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES, *HOUSE_RULES], ids=name_of)
def test_the_published_games_and_the_house_rules_pass(variant):
    assert testing.check_variant(variant, examples=5) is None


def test_a_class_inside_a_function_need_not_pickle():
    @attrs.frozen
    class Local(Tiles):
        pass

    assert testing.check_variant(Local(), examples=2) is None


def test_the_error_survives_pickling():
    state = qr.new_state(qr.TILES, players=2)
    error = pickle.loads(pickle.dumps(testing.BrokenLawError("No.", law="view", state=state)))
    assert (error.law, error.state, error.args) == ("view", state, ("No.",))


def test_bad_arguments_are_refused():
    with pytest.raises(TypeError, match="instance, not a class"):
        testing.check_variant(Tiles)
    with pytest.raises(qr.QwirkleError, match="examples must be at least 1"):
        testing.check_variant(qr.TILES, examples=0)


@pytest.mark.once
@pytest.mark.parametrize(
    ("variant", "law"),
    [
        (LuckySettlement(), "purity"),
        (LuckyVictory(), "purity"),
        (ChargesForRedTiles(), "view"),
        (LargestGroupWins(), "view"),
    ],
)
def test_the_methods_of_an_ending_are_checked(variant, law):
    with pytest.raises(testing.BrokenLawError) as caught:
        testing.check_variant(variant, examples=EXAMPLES if law == "purity" else 4 * EXAMPLES)
    assert caught.value.law == law


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("copies", 4, "3 of the red circle, and its rules say 4"),
        ("pieces", qr.TILES.rules.pieces[1:], "rules have none"),
    ],
)
def test_rules_that_change_after_their_first_use_break_conservation(name, value, words):
    variant = Tiles(attrs.evolve(qr.TILES.rules))
    qr.new_state(variant, players=2)
    object.__setattr__(variant.rules, name, value)
    with pytest.raises(testing.BrokenLawError, match=f"conservation.*{words}"):
        testing.check_variant(variant)
