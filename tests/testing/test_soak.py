import pytest

from qwirkle_rules.testing import reference
from tools import soak


@pytest.mark.once
def test_a_small_soak_plays_every_setup_and_replays_a_sample(capsys):
    assert soak.main(["--games=240", "--replays=12", "--workers=2"]) == 0
    printed = capsys.readouterr().out
    assert "240 games" in printed
    assert "Replayed 12 games" in printed


@pytest.mark.once
def test_a_game_of_each_house_rule_agrees_with_the_reference_rules():
    setups = soak.HOUSE[::4]
    _, replayed, _ = soak.work(setups, range(len(setups)), games=1, replays=1)
    assert replayed["games"] == len(soak.HOUSE_RULES)


def test_a_wrong_score_is_noticed(monkeypatch):
    monkeypatch.setattr(reference, "score", lambda board, place, **_: len(place.tiles))
    with pytest.raises(soak.Disagreement, match=r"Seed 0 .* same scores"):
        soak.work(soak.PUBLISHED, range(1), games=1, replays=1)


def test_growth_is_measured_from_the_second_reading():
    nothing = soak.Counter()
    assert soak.report([], nothing, nothing, [[10, 20, 20, 21], [10, 20, 24, 28]]) == 8
