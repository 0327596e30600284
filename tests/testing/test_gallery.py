import pytest

from tests.testing.gallery import GALLERY, Program, size_of
from tests.testing.tools import one_run, smallest

pytestmark = pytest.mark.once


@pytest.mark.parametrize("name", GALLERY)
def test_one_run_shows_the_mistake_and_clears_the_right_program(name):
    mistake = GALLERY[name]
    cases = one_run(mistake.source, mistake.variant)
    assert any(map(mistake.shows_in, cases))
    assert all(mistake.agrees(Program, *case) for case in cases)
    assert min(size_of(case) for case in cases if mistake.shows_in(case)) >= mistake.fewest


@pytest.mark.parametrize(
    "name", ["IgnoresCrossLines", "BlockedOnlyWithAnEmptyBag", "GoingOutIsAlwaysBest"]
)
def test_the_mistake_shrinks_to_its_smallest_case(name):
    mistake = GALLERY[name]
    assert size_of(smallest(mistake.source(mistake.variant), mistake.shows_in)) == mistake.fewest
