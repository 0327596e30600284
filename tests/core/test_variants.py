"""Rules, the variant protocol, and the house rules that prove it."""

import pickle
import runpy

import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import (
    CHILDREN,
    HOUSE_RULES,
    TWO_SETS,
    BoundedTable,
    Diagonals,
    LargestOpening,
    MustTrade,
)
from qwirkle_rules.variants import Cubes, Tiles
from tests.helpers import after, board_of, drew, greedy_game, place, reason, rolled, state_of, tiles


def test_the_house_rules_example_plays_each_one(capsys):
    runpy.run_path("examples/house_rules.py", run_name="__main__")
    assert capsys.readouterr().out.count("Outcome(") == len(HOUSE_RULES) == 14


def test_three_in_a_line_make_a_childrens_qwirkle():
    state = state_of("R1 R2", "R3", "O1", variant=CHILDREN, bag="")
    assert qr.score(state.board, place("R3@2,0"), variant=CHILDREN).lines[0].is_qwirkle
    assert qr.best_plays(state)[0].points == qr.apply(state, place("R3@2,0")).scores[0] == 3 + 3 + 3
    full = board_of("R1 R2 R3")
    assert qr.check_placement(full, place("R1@3,0"), variant=CHILDREN).reason == "line_too_long"


def test_the_childrens_game_has_no_other_pieces():
    board = board_of("R1")
    assert qr.check_placement(board, place("R6@1,0"), variant=CHILDREN) == qr.Violation(
        "supply_exhausted", "This game has no red clover.", cells=[(1, 0)], tiles=tiles("R6")
    )
    assert qr.placements(board, tiles("R6"), variant=CHILDREN) == []
    assert reason(qr.new_state(CHILDREN, players=2), *drew("R6")) == "supply_exhausted"


def test_two_sets_seat_eight():
    state = qr.new_game(TWO_SETS, players=8, seed=1).state
    assert (len(state.hands), state.bag_size) == (8, 216 - 48)


def test_a_bounded_table_is_honoured_everywhere():
    variant = BoundedTable(reach=1)
    state = state_of("R1 R2", "R3 R4", "G1", variant=variant)
    off = place("R3@2,0")
    assert reason(state, off) == "off_table"
    assert qr.check_placement(state.board, off, variant=variant).cells == ((2, 0),)
    with pytest.raises(qr.IllegalMoveError, match="off the table"):
        qr.apply(state, off)
    on_table = [
        play
        for play in qr.placements(state.board, tiles("R3 R4"))
        if all(abs(x) <= 1 and abs(y) <= 1 for (x, y), _ in play.tiles)
    ]
    assert qr.placements(state.board, tiles("R3 R4"), variant=variant) == on_table
    assert [move for move in qr.legal_moves(state) if isinstance(move, qr.Place)] == on_table
    assert {play.place for play in qr.best_plays(state)} == set(on_table)
    assert qr.best_plays(state, limit=1)[0].place in on_table


def test_a_full_table_is_blocked():
    state = state_of("R1", "R2", "G1", bag="R3 B1", variant=BoundedTable(reach=0))
    assert qr.outcome(state).reason == "blocked"


def test_matching_diagonals_are_honoured_everywhere():
    variant = Diagonals()
    state = state_of("R1 R2", "R3", "G1", variant=variant)
    corner = place("R3@0,-1")
    score = qr.score(state.board, corner, variant=variant)
    assert (score.bonus, score.total) == (1, 3)
    assert qr.ScoredPlay(corner, 3) in qr.best_plays(state)
    assert qr.apply(state, corner).scores == (3, 0)
    assert qr.score(state.board, corner).bonus == 0


def test_nobody_passes_while_they_can_trade():
    state = state_of("R1", "B2", "R3", variant=MustTrade())
    assert (reason(state, qr.Pass()), qr.legal_moves(state)) == (
        "move_not_allowed",
        [qr.Exchange(tiles("B2"))],
    )
    assert reason(state_of("R1", "R2", "R3", variant=MustTrade(), bag=""), qr.Pass()) is None


def test_the_cubes_opening_can_be_made_as_large_as_possible():
    state = state_of("", "R1 R2 R3 B5", "G1", variant=LargestOpening())
    assert reason(state, place("R1 R2")) == "opening_too_small"
    assert {len(play.place.tiles) for play in qr.best_plays(state)} == {3}


class OldestWinsTies(Tiles):
    def starters(self, hands):
        seats = super().starters(hands)
        return seats if any(hand.unknown for hand in hands) else seats[:1]


def test_the_oldest_player_can_be_made_to_win_a_tied_opening():
    deal = drew("R1 R2 B3 G4 Y5 P6 O1 O2 B3 G4 Y5 P6")
    state = after(qr.new_state(OldestWinsTies(), players=2), *deal)
    assert qr.chance_outcomes(state) == ((qr.Starts(0), 1),)


class PairsOrMore:
    def veto(self, board, place):
        return qr.Violation("alone", "Place two or more.") if len(place.tiles) < 2 else None


class TilePairs(PairsOrMore, Tiles):
    pass


class CubePairs(PairsOrMore, Cubes):
    pass


def test_a_veto_of_single_pieces_blocks_a_game_only_when_no_longer_play_is_left():
    assert qr.outcome(state_of("R1", "R2", "G5", bag="R3", variant=TilePairs())) is None
    assert qr.outcome(state_of("R1", "R2", "G5", bag="", variant=TilePairs())).reason == "blocked"
    lone_hands = TilePairs(attrs.evolve(qr.TILES.rules, hand_size=1))
    assert qr.outcome(state_of("R1", "R2", "R3", variant=lone_hands)).reason == "blocked"


@pytest.mark.once
def test_one_cube_is_not_rolled_in_the_hope_of_showing_two_faces():
    assert qr.legal_moves(state_of("R1", "R2", "G5 G6", variant=CubePairs())) == [qr.Pass()]
    assert qr.legal_moves(state_of("", "R2", "G5 G6", variant=CubePairs())) == [qr.Pass()]
    assert qr.legal_moves(state_of("", "R2 R2", "G5", variant=CubePairs()))[0] == qr.Reroll(
        tiles("R2 R2")
    )


class OpenWithThree(Tiles):
    def opening_size(self, hand):
        return 3


class NoChoices(Cubes):
    def alternatives(self, state):
        return ()


class AnyChoice(Cubes):
    def alternatives(self, state):
        return (qr.Exchange, qr.Pass) if state.rerolls == 2 else (qr.Reroll, qr.Pass)


class RollOrPass(Cubes):
    def alternatives(self, state):
        return (qr.Pass,) if state.rerolls else (qr.Reroll,)


ODD_VARIANTS = [OpenWithThree(), NoChoices(), AnyChoice(), RollOrPass(), TilePairs()]


def test_a_player_left_without_a_move_passes():
    state = state_of("", "R1 R2", "G1 G2 G3", variant=OpenWithThree())
    assert qr.legal_moves(state) == [qr.Pass()]
    assert reason(qr.view(state, 1), qr.Pass()) is None
    assert qr.playout(state, seed=1, turns=2).events[:2] == (qr.Pass(), place("G1 G2 G3"))


def test_cubes_without_a_free_reroll_are_still_rolled_when_stuck():
    assert state_of("R1", "B2", "G1", variant=NoChoices()).phase is qr.Phase.ROLL


def test_a_variant_can_count_rerolls():
    state = state_of("R1", "B2", "G1", variant=AnyChoice())
    for _ in range(2):
        state = after(state, qr.Reroll(tiles("B2")), *rolled("B2"))
    assert qr.legal_moves(state) == [qr.Exchange(tiles("B2")), qr.Pass()]


def test_the_examples_are_variants_that_survive_pickling():
    assert all(isinstance(variant, qr.Variant) for variant in HOUSE_RULES)
    assert pickle.loads(pickle.dumps(HOUSE_RULES)) == HOUSE_RULES


def answering(**answers):
    methods = {name: lambda *_, answer=answer: answer for name, answer in answers.items()}
    return type("Answering", (Tiles,), methods)()


@pytest.mark.parametrize("seats", [[], [2], [-1, 0]])
def test_impossible_starters_are_the_variants_error(seats):
    with pytest.raises(qr.InvalidRulesError, match=r"^The starters of tiles/1 must be one or more"):
        qr.new_game(answering(starters=seats), players=2)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"veto": True}, "veto.*bool"),
        ({"bonus": 0.5}, "bonus.*float"),
        ({"opening_size": None}, "opening_size.*NoneType"),
        ({"starters": ["0"]}, "A starter.*str"),
        ({"starters": 0}, "starters.*int"),
        ({"ends_game": True}, "ends_game.*bool"),
        (
            {"alternatives": None},
            "alternatives.*NoneType",
        ),
    ],
)
def test_an_answer_of_the_wrong_type_names_the_method(answer, cause):
    with pytest.raises(TypeError, match=cause):
        qr.legal_moves(greedy_game(answering(**answer), 2, seed=0, moves=1).state)


def test_an_opening_size_out_of_range_is_harmless():
    assert (
        len(qr.legal_moves(state_of("", "R1", "", variant=answering(opening_size=-(10**30))))) == 1
    )
    state = state_of("", "R1 R2 R3 R4 R5 R6", "G1", variant=answering(opening_size=10**30))
    assert qr.playout(state, seed=1).outcome.reason == "stalled"


@pytest.mark.parametrize("missing", ["rules", "starters", "opening_size", "alternatives"])
def test_a_variant_needs_every_member(missing):
    names = {"rules", "starters", "opening_size", "alternatives"} - {missing}
    partial = type("Partial", (), {name: getattr(qr.TILES, name) for name in names})()
    with pytest.raises(TypeError, match="must be a Variant"):
        qr.new_state(partial, players=2)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": ""}, "name.*100 printable"),
        ({"name": "a\n"}, "name.*100 printable"),
        ({"name": "a" * 101}, "name.*100 printable"),
        ({"copies": 0}, "copies.*432.*0"),
        ({"copies": 13}, "432.*468"),
        ({"hand_size": 13}, "hand_size.*12.*13"),
        ({"max_players": 13}, "max_players.*12.*13"),
        ({"min_players": 5}, "min_players.*max_players"),
        ({"qwirkle_bonus": -1}, "qwirkle_bonus.*1,000.*-1"),
        ({"finishing_bonus": 2**200}, "finishing_bonus.*1,000.*200"),
        ({"stall_rounds": 0}, "stall_rounds.*1,000.*0"),
        ({"pieces": [[]]}, "a face"),
        (
            {"pieces": [tiles("R1"), tiles("R1")]},
            "only once",
        ),
        ({"pieces": [tiles("R1 R2")]}, "open_hands"),
        (
            {"pieces": [tiles("R1")], "copies": 23},
            "23 pieces.*hand_size",
        ),
    ],
)
def test_rules_past_a_limit_are_refused(change, cause):
    with pytest.raises(qr.InvalidRulesError, match=cause):
        attrs.evolve(qr.TILES.rules, **change)


@pytest.mark.parametrize("change", [{"name": 1}, {"open_hands": 1}, {"copies": 3.0}])
def test_rules_of_the_wrong_type_are_refused(change):
    with pytest.raises(TypeError, match=f"^{next(iter(change))} must be a"):
        attrs.evolve(qr.TILES.rules, **change)


def test_the_smallest_rules_can_be_played():
    rules = qr.Rules(
        name="x" * 100, pieces=[tiles("R1")], copies=1, hand_size=1, min_players=1, max_players=1
    )
    start = qr.new_state(Tiles(rules), players=1)
    playout = qr.playout(start, seed=1)
    assert playout.scores == after(start, *playout.events).scores == (1 + 6,)


def test_a_qwirkle_is_as_long_as_the_colors_or_the_shapes():
    for codes in ("R1 O1 Y2 Y1", "R1 R2 O3 O1"):
        pieces = [[face] for face in tiles(codes)]
        assert attrs.evolve(qr.TILES.rules, pieces=pieces, copies=8).line_length == 3


def test_two_in_a_line_can_be_a_qwirkle():
    pairs = Tiles(attrs.evolve(qr.TILES.rules, pieces=[tiles("R1"), tiles("R2")], copies=12))
    assert qr.score(board_of("R1"), place("R2@1,0"), variant=pairs).total == 2 + 6


def test_an_opening_may_have_to_be_a_whole_qwirkle():
    state = state_of("", "R1 R2 R3", "O1", variant=CHILDREN)
    assert reason(state, place("R1 R2")) == "opening_too_small"


def test_unknown_tiles_may_pass_an_opening_of_two():
    state = state_of("", "? ?", "G1", variant=answering(opening_size=2))
    assert reason(state, qr.Pass()) is None


def test_a_subclass_may_name_its_rules_in_its_body():
    class Small(Tiles):
        rules = CHILDREN.rules

    class Smaller(Small):
        pass

    assert Small().rules == Smaller().rules == CHILDREN.rules


def test_alternatives_are_classes_of_move():
    with pytest.raises(qr.InvalidRulesError, match="classes of move"):
        qr.legal_moves(state_of("R1", "R2", "G1", variant=answering(alternatives=[qr.Pass()])))
    every = answering(alternatives=[qr.Place, qr.Exchange, qr.Reroll, qr.Pass])
    assert qr.legal_moves(state_of("R1", "R2", "G1", variant=every))[-1] == qr.Pass()


def test_an_exchanged_cube_goes_into_the_bag_without_its_face():
    variant = type("Trading", (Cubes,), {"alternatives": lambda *_: [qr.Exchange]})()
    state = state_of("R1", "B5", "G1", variant=variant, bag="R1")
    assert after(state, qr.Exchange(tiles("B5")), *drew("R4")).unseen == tuple(tiles("B1"))
