import pytest
from hypothesis import given
from hypothesis import strategies as st

import qwirkle_rules as qr
from qwirkle_rules.notation import format_move, parse_hand, parse_move
from tests.helpers import ALL_TILES, hand, place, tiles

some_tiles = st.lists(st.sampled_from(ALL_TILES), min_size=1, max_size=12)
cells = st.tuples(st.integers(), st.integers())
moves = st.one_of(
    st.dictionaries(cells, st.sampled_from(ALL_TILES), min_size=1, max_size=6).map(qr.Place),
    st.builds(qr.Exchange, some_tiles | st.just([]), unknown=st.integers(0, 12)),
    some_tiles.map(qr.Reroll),
)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("R1@0,0 R4@1,0", place("R1 R4")),
        ("P6@-3,1000000000000", qr.Place({(-3, 10**12): ALL_TILES[-1]})),
        ("exchange R1 G2", qr.Exchange(tiles("R1 G2"))),
        ("exchange 2", qr.Exchange(unknown=2)),
        ("exchange R1 ? ?", qr.Exchange(tiles("R1"), unknown=2)),
        ("reroll R1", qr.Reroll(tiles("R1"))),
        ("pass", qr.Pass()),
    ],
)
def test_a_move_reads_and_writes(text, move):
    assert parse_move(text) == move
    assert format_move(move) == text


@given(moves)
def test_any_move_comes_back(move):
    assert parse_move(format_move(move)) == move


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("r4@1,0   r1@0,0", "R1@0,0 R4@1,0"),
        ("R1 @ 0 , 0 , R4 @ +1 , 0", "R1@0,0 R4@1,0"),
        ("R1@(0, 0); R4@( 1, 0 )", "R1@0,0 R4@1,0"),
        ("Red Circle@0,0\tred-square @ 1,0", "R1@0,0 R4@1,0"),
        ("R1\u00a0@\u202f\u22121,\u20132", "R1@-1,-2"),
        ("\uff32\uff11\uff20\uff10\uff0c\uff10\u200f", "R1@0,0"),
        ("EXCHANGE green cross, r1", "exchange R1 G2"),
        ("Exchange 2 tiles", "exchange 2"),
        ("Re-roll red star", "reroll R5"),
        ("red circle at 0,0 and R4 at (1, 0)", "R1@0,0 R4@1,0"),
        ("red circle (0,0), R4(1,0), & R5 (2,0)", "R1@0,0 R4@1,0 R5@2,0"),
        ("trade R1 and green cross", "exchange R1 G2"),
        ("swapped 2 tiles", "exchange 2"),
        ("rerolled R5", "reroll R5"),
        ("passed", "pass"),
        (" PASS\n", "pass"),
    ],
)
def test_a_move_reads_the_same_however_it_is_typed(typed, clean):
    assert format_move(parse_move(typed)) == clean


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "missing"),
        ("R7@0,0", "'R7' is not a tile"),
        ("red triangle@0,0", "'red triangle' is not a tile"),
        ("R1@0,0 R4", "'r4' cannot be read"),
        ("R1@0,0R4@1,0", "cannot be read"),
        ("R1@0,1.5", "cannot be read"),
        ("R1@0,1 0", "'0' cannot be read"),
        ("R1@1,000,0", "cannot be read"),
        ("R1@(0,0", "cannot be read"),
        ("R1@0,0 and", "'and' cannot be read"),
        ("resigns", "not a move"),
        ("swap R1 at 0,0", "two moves"),
        ("passs", "cannot be read"),
        ("pass 2", "Nothing can follow"),
        ("exchange", "how many"),
        ("exchange R1 2", "'2' is not a tile"),
        ("exchange -1", "cannot be read"),
        ("exchange" + " ?" * 100, "limit is 99"),
        ("reroll", "names its cubes"),
        ("reroll 2", "names its cubes"),
        ("reroll ?", "names its cubes"),
        ("reroll R1 R4@0,0", "two moves"),
        ("R1@0," + "9" * 101, "100 digits"),
        ("R1@0,0 " * 1000, "5,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_move_is_refused_with_its_cause(text, cause):
    with pytest.raises(qr.NotationError, match=cause):
        parse_move(text)


def test_two_pieces_in_one_cell_are_not_merged():
    with pytest.raises(qr.IllegalMoveError, match=r"both go at \(0, 0\)"):
        parse_move("R1@0,0 R4@0,0")


def test_what_could_not_be_read_back_is_not_written():
    with pytest.raises(qr.NotationError, match="100 digits"):
        format_move(qr.Place({(10**100, 0): ALL_TILES[0]}))


def test_a_hand_keeps_its_twins_and_unknown_pieces():
    assert parse_hand("r1, red circle ? G2") == hand("R1 R1 G2 ?")
    assert parse_hand("R1, G2, and blue star") == hand("R1 G2 B5")


def test_wrong_types_are_type_errors():
    with pytest.raises(TypeError):
        parse_move(b"pass")
    with pytest.raises(TypeError):
        format_move(qr.Drew(None))
