import pytest

from examples import property_testing as example


@pytest.mark.once
@pytest.mark.parametrize(
    ("mistake", "tiles"),
    [
        (example.score_every_run, 2),
        (example.score_one_qwirkle, 11),
        (example.matches_its_neighbours, 3),
    ],
)
def test_each_mistake_is_caught_with_the_fewest_tiles_that_can_show_it(mistake, tiles):
    board, place = example.catch(mistake)
    assert len(board) + len(place.tiles) == tiles
