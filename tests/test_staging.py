import pickle
from itertools import combinations, islice, permutations

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import qwirkle_rules as qr
from examples.house_rules import HOUSE_RULES, BoundedTable, Diagonals, LargestOpening
from qwirkle_rules.staging import Draft
from qwirkle_rules.variants import Tiles
from tests.helpers import hand, pieces, place, seatable, state_of, tile, tiles, walk

FAR = 10**12


@attrs.frozen
class EvenPlays(Tiles):
    """A veto that allows a long play and not all of its parts."""

    def veto(self, board, place):
        return qr.Violation("odd", "Place an even number.") if len(place.tiles) % 2 else None

    def opening_size(self, hand):
        return 2


@attrs.frozen
class FarTable(Tiles):
    """A table one cell wide, which does not include the origin."""

    def veto(self, board, place):
        off = any(cell.x != 50 for cell, _ in place.tiles)
        return qr.Violation("off_table", "That is off the table.") if off else None


VARIANTS = [qr.TILES, qr.CUBES, *HOUSE_RULES, EvenPlays()]


def draft_of(state, text):
    return Draft(state, pieces(text))


def offered(draft):
    return {(cell, held) for held in draft.hand.tiles for cell in draft.cells_for(held)}


def turn_of(variant, seed, turn):
    """Return the mover's view of a turn in a careless game."""
    turns = (
        state
        for state, _ in walk(variant, seatable(variant, 2), seed)
        if state.phase is qr.Phase.MOVE
    )
    *_, state = islice(turns, turn + 1)
    return qr.view(state, state.seat)


turns = st.builds(turn_of, st.sampled_from(VARIANTS), st.integers(0, 10**6), st.integers(0, 12))


@given(turns, st.data())
def test_every_order_of_a_legal_play_is_accepted_step_by_step(state, data):
    best = qr.best_plays(state)
    for chosen in [*best[:1], *(data.draw(st.sampled_from(best)) for _ in best[:2])]:
        # A draft does not depend on its order, so one step from each part covers every order.
        whole = chosen.place.tiles
        for size in range(0 if state.board else 1, len(whole)):
            for part in combinations(whole, size):
                draft = Draft(state, part)
                assert draft.status != "hopeless"
                assert offered(draft) >= set(whole) - set(part)
        draft = Draft(state, chosen.place)
        assert (draft.status, draft.violation, draft.points) == ("legal", None, chosen.points)


@given(turns, st.data())
def test_no_offered_cell_is_a_dead_end(state, data):
    draft = Draft(state)
    while steps := sorted(offered(draft)):
        draft = draft.put(*data.draw(st.sampled_from(steps)))
        assert draft.status != "hopeless"
    if draft.place.tiles:
        assert qr.check(state, draft.place) is None
    else:
        assert (draft.status, len(qr.best_plays(state))) == ("hopeless", 0)


@pytest.mark.parametrize(
    "variant", [qr.TILES, qr.CUBES, BoundedTable(reach=1), LargestOpening(), EvenPlays()]
)
@pytest.mark.parametrize("board", ["", "R1 R4"])
def test_drafts_agree_with_trying_every_arrangement(variant, board):
    state = state_of(board, "R2 R3 R5 B2", "G1", variant=variant)
    first = (qr.Cell(1, 1), tile("R2"))
    legal = [{first}] if qr.check(state, qr.Place([first])) is None else []
    for line in (
        [(x, 1) for x in range(-3, 6) if x != 1],
        [(1, y) for y in range(-3, 6) if y != 1],
    ):
        for size in (1, 2, 3):
            for cells in combinations(line, size):
                for chosen in permutations(tiles("R3 R5 B2"), size):
                    play = {first, *zip(cells, chosen, strict=True)}
                    legal += [play] if qr.check(state, qr.Place(play)) is None else []
    draft = Draft(state, [first])
    assert offered(draft) == set().union(*legal) - {first}
    assert (draft.status == "hopeless") == (not legal)


def test_the_order_of_putting_does_not_matter():
    state = state_of("R1 R4", "R2 R3 R5", "G1")
    for order in permutations(pieces("R2@-1,0 R3@2,0 R5@3,0").items()):
        draft = Draft(state)
        for cell, held in order:
            assert cell in draft.cells_for(held)
            draft = draft.put(cell, held)
        assert draft == draft_of(state, "R2@-1,0 R3@2,0 R5@3,0")


def test_taking_back_a_middle_tile_is_judged_afresh():
    whole = draft_of(state_of("R1", "R2 R3 R5 B2", "G1"), "R2@1,0 R3@2,0 R5@3,0")
    draft = whole.take_back((2, 0))
    assert (draft.status, draft.violation.reason) == ("incomplete", "gap")
    assert (draft.hand, offered(draft)) == (hand("R3 B2"), {((2, 0), tile("R3"))})
    assert whole.status == "legal"


def test_taking_back_the_culprit_mends_a_hopeless_draft():
    draft = draft_of(state_of("R1", "R2 B3", "G1"), "R2@1,0 B3@2,0")
    assert (draft.status, draft.take_back((2, 0)).status) == ("hopeless", "legal")


@pytest.mark.parametrize(
    ("laid", "reason", "ending"),
    [
        ("R1@1,0", "duplicate_in_line", "in its row."),
        ("B3@1,0", "line_mismatch", "nor its shape."),
        ("R2@1,0 B3@0,1", "not_straight", "one column."),
        ("R2@1,0 B3@3,0", "gap", "Nothing in your hand can mend that."),
        (f"R2@{FAR},0", "not_connected", "Nothing in your hand can mend that."),
    ],
)
def test_a_hopeless_draft_says_why(laid, reason, ending):
    draft = draft_of(state_of("R1", "R1 R2 B3", "G1"), laid)
    assert (draft.status, draft.violation.reason) == ("hopeless", reason)
    assert draft.violation.message.endswith(ending)
    assert draft.violation.cells
    assert (offered(draft), draft.score.lines, draft.points) == (set(), (), 0)


def test_an_empty_draft_says_whether_the_hand_has_a_play():
    assert Draft(state_of("R1", "R2", "G1")).status == "incomplete"
    stuck = Draft(state_of("R1", "B2", "G1"))
    assert (stuck.status, stuck.violation.message) == ("hopeless", "Your hand has no play.")


def test_a_twin_stays_in_the_hand():
    draft = draft_of(state_of("R1", "R2 R2", "G1"), "R2@1,0")
    assert (draft.hand, offered(draft)) == (hand("R2"), set())


@pytest.mark.parametrize(("x", "y"), [(0, 0), (-3, 7), (FAR, -FAR)])
def test_an_opening_may_go_anywhere_in_either_direction(x, y):
    draft = Draft(state_of("", "R1 R2 R3 B4", "G1")).put((x, y), tile("R2"))
    assert (draft.status, draft.violation.reason) == ("incomplete", "opening_too_small")
    steps = (-2, -1, 1, 2)
    cross = [(x + step, y) for step in steps] + [(x, y + step) for step in steps]
    assert draft.cells_for(tile("R1")) == tuple(sorted(cross))
    draft = draft.put((x, y - 2), tile("R1"))
    assert draft.cells_for(tile("R3")) == ((x, y - 1),)
    assert draft.put((x, y - 1), tile("R3")).points == 3


def test_only_the_largest_group_opens_with_tiles():
    draft = Draft(state_of("", "R1 R2 R3 B4 G4", "G1"))
    assert offered(draft) == {((0, 0), red) for red in tiles("R1 R2 R3")}
    assert draft.put((0, 0), tile("B4")).status == "hopeless"


def test_any_pair_opens_with_cubes():
    draft = draft_of(state_of("", "R1 R2 R3 B4 G4", "G1", variant=qr.CUBES), "B4@0,0")
    assert (draft.status, draft.put((0, -1), tile("G4")).status) == ("incomplete", "legal")


def test_a_veto_judges_an_opening_where_it_lies():
    state = state_of("", "R1 R2", "G1", variant=FarTable())
    assert draft_of(state, "R1@50,0").cells_for(tile("R2")) == ((50, -1), (50, 1))
    assert draft_of(state, "R1@49,0").violation.reason == "off_table"


def test_more_pieces_can_mend_a_veto():
    draft = draft_of(state_of("R1", "R2 R3", "G1", variant=EvenPlays()), "R2@1,0")
    assert (draft.status, draft.violation.reason, draft.points) == ("incomplete", "odd", 2)
    assert draft.put((2, 0), tile("R3")).status == "legal"


def test_the_score_grows_line_by_line():
    draft = Draft(state_of("R1 R2 R3", "B1 B2 B3 B4", "G1"))
    seen = []
    for cell, held in pieces("B4@3,1 B1@0,1 B3@2,1 B2@1,1").items():
        draft = draft.put(cell, held)
        seen.append([line.points for line in draft.score.lines])
    assert seen == [[], [2], [2, 2, 2], [4, 2, 2, 2]]


def test_a_variants_bonus_waits_for_a_legal_placement():
    state = state_of("R1 R2 R3", "R4 R5 R6", "G1", variant=Diagonals())
    gapped = draft_of(state, "R4@0,-1 R6@0,2")
    assert (gapped.score.total, gapped.score.bonus) == (2, 0)
    whole = gapped.put((0, 1), tile("R5"))
    assert (whole.score.bonus, whole.points) == (2, 6)


@pytest.mark.parametrize(("bag", "points"), [("", 9), ("B1", 3)])
def test_points_include_the_bonus_for_going_out(bag, points):
    draft = draft_of(state_of("R1", "R2 R3", "G1", bag=bag, scores=[40, 0]), "R2@1,0")
    assert draft.points == 2
    whole = draft.put((2, 0), tile("R3"))
    assert (whole.score.total, whole.points) == (3, points)


@pytest.mark.parametrize(
    ("cell", "code", "reason"),
    [
        ((0, 0), "R3", "cell_occupied"),
        ((1, 0), "R3", "cell_occupied"),
        ((2, 0), "R2", "not_in_hand"),
        ((2, 0), "R6", "not_in_hand"),
    ],
)
def test_a_piece_that_cannot_be_set_down_is_refused(cell, code, reason):
    draft = draft_of(state_of("R1", "R2 R3", "G1"), "R2@1,0")
    with pytest.raises(qr.IllegalMoveError) as refusal:
        draft.put(cell, tile(code))
    assert refusal.value.violation.reason == reason


def test_only_a_drafted_piece_can_be_taken_back():
    with pytest.raises(qr.QwirkleError, match=r"no piece at \(0, 0\)"):
        Draft(state_of("R1", "R2", "G1")).take_back((0, 0))


def test_nothing_is_drafted_when_no_move_is_due():
    over = qr.apply(state_of("R1", "R2", "G1", bag=""), place("R2@1,0"))
    drawing = qr.apply(state_of("R1", "R2 R3", "G1"), place("R2@1,0"))
    for state, reason in [(qr.view(over, None), "game_over"), (drawing, "wrong_phase")]:
        draft = Draft(state)
        assert (draft.status, draft.violation.reason) == ("hopeless", reason)
        assert (draft.cells_for(tile("R3")), draft.points) == ((), 0)
        with pytest.raises(qr.IllegalMoveError):
            draft.put((2, 0), tile("R3"))


def test_a_hidden_hand_cannot_draft():
    with pytest.raises(qr.HiddenInformationError, match="seat 0"):
        Draft(qr.view(state_of("R1", "R2", "G1"), 1))


def test_wrong_types_are_type_errors():
    draft = Draft(state_of("R1", "R2", "G1"))
    for mistake in [
        lambda: Draft(draft.state.board),
        lambda: Draft(draft.state, "R2@1,0"),
        lambda: draft.put((1, 0), "R2"),
        lambda: draft.put((1.0, 0), tile("R2")),
        lambda: draft.take_back("1,0"),
        lambda: draft.cells_for("R2"),
    ]:
        with pytest.raises(TypeError):
            mistake()


def test_a_draft_is_a_value():
    draft = draft_of(state_of("R1", "R2", "G1"), "R2@1,0")
    assert {pickle.loads(pickle.dumps(draft)), draft} == {draft}
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        draft.place = qr.Place({})


def test_a_turns_plays_are_listed_once():
    asked = []

    class Counting(Tiles):
        def veto(self, board, place):
            asked.append(place)

    state = state_of("B1", "R1 R2 R3 R4 R5 R6", "G1", variant=Counting())
    plays = len(qr.best_plays(state))
    asked.clear()
    draft = Draft(state)
    for x, red in enumerate(tiles("R1 R2 R3 R4 R5 R6")):
        assert (x, 1) in draft.cells_for(red)
        draft = draft.put((x, 1), red)
    assert draft.points == 14
    assert plays < len(asked) < plays + 20
