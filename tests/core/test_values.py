"""What every value promises, and what the lazy sequences do."""

import copy
import pickle
import random

import pytest
from hypothesis.vendor.pretty import pretty

import qwirkle_rules as qr
from examples.house_rules import CHILDREN
from qwirkle_rules import render
from tests.core.boards import moved, staircase
from tests.helpers import (
    ALL_TILES,
    board_of,
    greedy_game,
    hand,
    pieces,
    place,
    state_of,
    tile,
    tiles,
)

VALUES = {
    "Tile(B5)": lambda: qr.Tile(qr.Color.BLUE, qr.Shape.STAR),
    "Board(R1@0,0 B1@0,1 R4@1,0)": lambda: board_of("R1 R4\nB1"),
    "<Board of 9 pieces>": lambda: qr.Board(staircase(9)),
    "Board(R1@0,0 R2@1,0 R3@2,0 R4@3,0 R5@4,0 R6@5,0 O6@5,1 O1@6,1)": lambda: qr.Board(
        staircase(8)
    ),
    "Hand(R1 B2 ?)": lambda: hand("B2 ? R1"),
    "Place(R1@-1,0 R4@1,0)": lambda: place("R4@1,0 R1@-1,0"),
    "Exchange(R1 G2 ?)": lambda: qr.Exchange(tiles("G2 R1"), unknown=1),
    "Reroll(R1 G2)": lambda: qr.Reroll(tiles("G2 R1")),
    "Pass()": qr.Pass,
    "Drew(None)": lambda: qr.Drew(None),
    "Drew(R1)": lambda: qr.Drew(tile("R1")),
    "Rolled(R1)": lambda: qr.Rolled(tile("R1")),
    "Starts(2)": lambda: qr.Starts(2),
    "<Score 2: lines [2], bonus 0>": lambda: qr.score(board_of("R1"), place("R2@1,0")),
    "ScoredPlay(place=Place(R1@0,0), points=1)": lambda: qr.ScoredPlay(place("R1"), 1),
    "Outcome(reason='stalled', scores=(1, 2), winners=(1,))": lambda: qr.Outcome(
        reason="stalled", scores=(1, 2)
    ),
    "Violation('gap', 'No.')": lambda: qr.Violation("gap", "No.", cells=[(1, 0), (0, 0)]),
    "<Rules cubes/1: 90 pieces>": lambda: copy.copy(qr.CUBES.rules),
    "<State tiles/1: MOVE, seat 0, scores (0, 0), 1 on the board, 104 in the bag>": lambda: (
        state_of("R1@9,9", "R2", "G1 ?")
    ),
    "<Game of 0 events at <State tiles/1: MOVE, seat 0, scores (0, 0), 1 on the board, "
    "0 in the bag>>": lambda: qr.resume(state_of("R1", "R2", "G1", bag=""), seed=123456789),
    "Resign(1)": lambda: qr.Resign(1),
    "<Playout: scores (8, 0), went_out>": lambda: qr.playout(
        state_of("R1", "R2", "G1", bag=""), seed=1
    ),
    "<Playout: scores (0, 0), not over>": lambda: qr.playout(
        state_of("R1", "R2", "G1"), seed=1, turns=0
    ),
}


@pytest.mark.parametrize("text", VALUES)
def test_a_value_is_frozen_hashable_comparable_and_picklable(text):
    value, twin = VALUES[text](), VALUES[text]()
    assert repr(value) == text
    thawed = pickle.loads(pickle.dumps(value))
    assert value == twin == thawed
    assert hash(value) == hash(twin) == hash(thawed)
    assert all(value != VALUES[other]() for other in VALUES if other != text)
    assert copy.copy(value) is copy.deepcopy(value) is value
    with pytest.raises(AttributeError):
        value.tiles = ()


def test_different_values_hash_differently():
    state = state_of("R1", "R2 R3", "G1")
    games = [qr.resume(state_of("R1", held, "G1"), seed=1) for held in ("R2", "R3")]
    playouts = [qr.playout(state, seed=1, turns=turns) for turns in (0, 1)]
    assert len({hash(value) for value in games + playouts}) == 4


def test_boards_and_states_draw_themselves_in_jupyter():
    state = state_of("R1", "R2", "G1")
    assert state._repr_svg_() == render.svg(state)
    assert state.board._repr_svg_() == render.svg(state.board)


def test_enums_show_their_names():
    assert (
        repr([qr.Color.RED, qr.Shape.STAR, qr.Phase.MOVE]) == "[Color.RED, Shape.STAR, Phase.MOVE]"
    )


def test_a_tile_reads_its_code_and_its_name_in_any_case():
    for face in ALL_TILES:
        spellings = [
            face.code,
            face.code.lower(),
            str(face),
            f" {str(face).upper()} ".replace(" ", "  "),
        ]
        assert {qr.Tile.parse(text) for text in spellings} == {face}
    assert [face.code for face in ALL_TILES[::7]] == ["R1", "O2", "Y3", "G4", "B5", "P6"]
    assert sorted(set(ALL_TILES)) == ALL_TILES


@pytest.mark.parametrize(
    ("text", "shown"), [("", "''"), ("x" * 30, repr("x" * 30)), ("x" * 31, repr("x" * 30) + "...")]
)
def test_text_that_is_no_tile_is_refused_briefly(text, shown):
    with pytest.raises(qr.NotationError) as caught:
        qr.Tile.parse(text)
    assert str(caught.value).startswith(f"{shown} ")


def test_a_board_is_a_mapping_in_the_order_of_its_cells():
    laid = pieces("R1@5,5 R4@4,5 B1@5,4")
    board = qr.Board(laid)
    assert list(board.items()) == sorted(laid.items())
    assert (list(board), list(board.values())) == (sorted(laid), tiles("R4 B1 R1"))
    assert (board == laid, board[4, 5], board.get((4, 4))) == (True, tile("R4"), None)
    for absent in ("ab", (5,), (5.5, 5), (10**12, 5), (4, 5 + 881), (6, 5 - 881), None):
        assert absent not in board
    with pytest.raises(KeyError, match=r"\(4, 4\)"):
        board[4, 4]


def test_every_cell_of_a_large_board_can_be_looked_up():
    laid = moved(staircase(432), lambda x, y: (y, -x))
    board = qr.Board(laid)
    around = {(x + dx, y + dy) for x, y in laid for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    assert {cell: board[cell] for cell in around if cell in board} == laid


def test_boards_are_equal_however_they_were_laid():
    one = qr.apply(state_of("R1@1,0", "R2 R3", "G1"), place("R2@-1,0 R3@0,0")).board
    other = qr.apply(state_of("R3@0,0", "R2 R1", "G1"), place("R2@-1,0 R1@1,0")).board
    built = board_of("R2@-1,0 R3@0,0 R1@1,0")
    assert one == other == built
    assert hash(one) == hash(other) == hash(built)
    assert board_of("R1@1,0") != board_of("R1@2,0")
    assert board_of("R1") != board_of("R2")


def test_a_board_far_from_the_origin_hashes_the_same_however_it_was_laid():
    one = qr.apply(state_of("R2@9000,7001", "R1", "G1"), place("R1@9000,7000")).board
    built = board_of("R1@9000,7000 R2@9000,7001")
    assert (one, hash(one)) == (built, hash(built))


def test_a_board_that_grew_from_left_of_the_origin_hashes_the_same():
    one = qr.apply(state_of("R2@-1,0", "R1", "G1"), place("R1@0,0")).board
    assert hash(one) == hash(board_of("R2@-1,0 R1@0,0"))


def test_different_boards_hash_differently():
    state = greedy_game(qr.TILES, 2, seed=1, moves=10).state
    boards = [qr.apply(state, play.place).board for play in qr.best_plays(state)]
    boards += [qr.Board({(x, y): face}) for x in range(3) for y in range(3) for face in ALL_TILES]
    assert len({hash(board) for board in boards}) == len(boards)


def test_a_hand_knows_its_size_and_its_largest_group():
    assert len(qr.Hand(unknown=432)) == 432
    assert (len(hand("R1 ? ?")), hand("B2 R1").tiles) == (3, tuple(tiles("R1 B2")))
    groups = [hand(text).largest_group for text in ("", "? ?", "R1 R1", "P5 P6 R1", "R6 G6 P6 P1")]
    assert groups == [0, 0, 1, 2, 3]


def test_events_can_be_matched():
    match qr.Exchange(tiles("R1"), unknown=2):
        case qr.Exchange(chosen, unknown=count):
            assert (chosen, count) == ((tile("R1"),), 2)
        case _:
            pytest.fail("The pattern did not match.")


@pytest.mark.parametrize(
    ("error", "text"),
    [
        (qr.IllegalMoveError(qr.Violation("gap", "No.")), "No."),
        (qr.IllegalMoveError(qr.Violation("gap", "No."), line=3), "Line 3: No."),
        (qr.NotationError("No.", line=4), "Line 4: No."),
        (qr.InvalidPositionError("No."), "No."),
        (qr.InvalidRulesError("No."), "No."),
        (qr.HiddenInformationError("No."), "No."),
    ],
)
def test_errors_survive_pickling(error, text):
    thawed = pickle.loads(pickle.dumps(error))
    assert (type(thawed), str(thawed), vars(thawed)) == (type(error), text, vars(error))
    assert isinstance(thawed, qr.QwirkleError)
    assert isinstance(thawed, ValueError)


def test_an_error_in_text_knows_its_line():
    violation = qr.Violation("gap", "No.")
    illegal, unreadable = qr.IllegalMoveError(violation, line=3), qr.NotationError("No.", line=4)
    assert (illegal.args, illegal.line, unreadable.line) == ((violation,), 3, 4)


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES])
@pytest.mark.parametrize("ask", [qr.legal_moves, qr.best_plays])
def test_a_lazy_sequence_behaves_like_a_tuple(variant, ask):
    moves = ask(greedy_game(variant, 2, seed=3, moves=4).state)
    built = tuple(iter(moves))
    assert tuple(moves[index] for index in range(len(moves))) == built
    assert (moves[-1], moves[3:9:2], moves[::-1]) == (built[-1], built[3:9:2], built[::-1])
    assert moves == built == pickle.loads(pickle.dumps(moves))
    assert moves == list(built)
    assert moves not in (built[1:], built[::-1], set(built))
    assert (hash(moves), moves.index(built[7])) == (hash(built), 7)
    assert random.Random(1).choice(moves) == random.Random(1).choice(built)
    with pytest.raises(IndexError, match=f"^There are {len(built)} moves"):
        moves[len(built)]
    with pytest.raises(TypeError):
        moves["0"]


def test_a_lazy_sequence_shows_its_first_few():
    assert repr(qr.placements(qr.Board(), tiles("R1 R2 B3"))).endswith("Place(B3@0,0)]")
    assert repr(qr.placements(qr.Board(), tiles("R1 R2 B3 G4"))).count("Place") == 5
    assert repr(qr.placements(qr.Board(), tiles("R1 R2 B3 G4"))).endswith("@0,0), ... 1 more]")
    assert repr(qr.placements(qr.Board(), tiles("R1 B3"))) == "[Place(R1@0,0), Place(B3@0,0)]"


def test_best_plays_are_highest_first_and_then_in_listed_order():
    state = greedy_game(qr.TILES, 2, seed=3, moves=6).state
    plays = qr.best_plays(state)
    assert plays == sorted(plays, key=lambda play: (-play.points, play.place.tiles))
    for limit in (0, 1, 2, 10**30):
        assert qr.best_plays(state, limit=limit) == plays[:limit]


def test_the_single_best_play_compares_and_prints_as_the_others_do():
    state = state_of("R1", "R2", "G1")
    [best] = plays = qr.best_plays(state, limit=1)
    assert (plays == [best], plays == (best,), plays != [best], plays != []) == (
        True,
        True,
        False,
        True,
    )
    assert (repr(plays), plays == {best}) == (f"[{best!r}]", False)
    assert qr.best_plays(qr.new_state(qr.TILES, players=2)) == []


def test_results_built_from_lists_are_frozen():
    line = qr.LineScore(cells=[qr.Cell(0, 0)], points=1, is_qwirkle=False)
    assert (line.cells, qr.Score(lines=[line]).lines) == (((0, 0),), (line,))
    assert qr.Outcome(reason="blocked", scores=[1, 2]).scores == (1, 2)


def test_hypothesis_shows_a_value_by_its_repr():
    assert pretty([hand("R1 ?")]) == "[Hand(R1 ?)]"


def test_a_hand_without_some_tiles_keeps_their_twins():
    assert hand("R1 R1 B2").without(tiles("R1 B2")) == hand("R1")
    assert hand("R1 ? ?").without(iter(tiles("R1 R1"))) == hand("?")
    with pytest.raises(qr.QwirkleError, match=r"^Hand\(R1\) does not hold R1 R1\.$"):
        hand("R1").without(tiles("R1 R1"))


def test_tiles_are_numbered_and_rules_know_their_faces():
    assert [face.index for face in qr.ALL_TILES] == list(range(36))
    assert (qr.TILES.rules.rolls, qr.CUBES.rules.rolls) == (False, True)
    assert qr.TILES.rules.faces(tile("B2")) == (tile("B2"),)
    assert CHILDREN.rules.faces(tile("B2")) == ()
