from concurrent.futures import ThreadPoolExecutor

import pytest

import qwirkle_rules as qr
from qwirkle_rules import arena, notation
from tests.arena.players import SMALL, flaky, steady

BOTS = {"ada": steady, "bo": flaky, "cy": "greedy"}
RUN = {"variant": SMALL, "players": 2, "seed": 3}


def test_every_game_of_a_round_robin_is_handed_over_and_can_be_replayed(tmp_path):
    path, played = tmp_path / "run", []
    with ThreadPoolExecutor(2) as threads:
        options = {"executor": threads, "on_game": lambda *both: played.append(both)}
        arena.round_robin(BOTS, games=4, path=path, **options, **RUN)
    assert [record for record, _ in played] == list(arena.read_games(path))
    assert {record.ending == "forfeit" for record, _ in played} == {True, False}
    for record, game in played:
        assert arena.replay(BOTS, game=record.game, path=path, **RUN) == (record, game)
        assert game.state.scores == record.scores
        if record.forfeit:
            assert notation.loads(record.forfeit.save, variants=[SMALL]) == qr.undo(game)


def test_a_game_that_could_not_be_handed_over_is_played_again_on_resuming(tmp_path):
    def full_disk(record, game):
        if record.game == 3:
            raise OSError
        kept.add(record.game)

    kept, options = set(), {"games": 2, "path": tmp_path / "run", "resume": True, **RUN}
    with pytest.raises(OSError):  # noqa: PT011
        arena.round_robin(BOTS, on_game=full_disk, **options)
    arena.round_robin(BOTS, on_game=lambda record, game: kept.add(record.game), **options)
    assert kept == set(range(6))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": -1}, "game must be"),
        ({"game": 6}, "has no game 6"),
        ({"seed": 4}, "seed 3.*4"),
        ({"bots": BOTS | {"ada": lambda view, seed: None}}, "game 0 goes differently now"),
    ],
)
def test_a_replay_that_is_not_the_stored_game_is_refused(tmp_path, change, cause):
    options = {"bots": BOTS, "path": tmp_path / "run", **RUN}
    arena.round_robin(games=2, **options)
    with pytest.raises(qr.QwirkleError, match=cause):
        arena.replay(**{"game": 0, **options, **change})


def test_on_game_must_be_a_function():
    with pytest.raises(TypeError, match="on_game"):
        arena.round_robin(BOTS, games=2, on_game="games/")


def test_a_forfeit_too_large_to_save_keeps_what_fits(monkeypatch):
    def save():
        return arena.match([flaky, steady], games=6, variant=SMALL).forfeits[0].save

    game = notation.loads(save(), variants=[SMALL])
    monkeypatch.setattr("qwirkle_rules.notation._saves.documents._MAX_EVENTS", -1)
    assert notation.loads(save(), variants=[SMALL]) == game.state
    monkeypatch.setattr("qwirkle_rules.notation._saves.documents.MAX_SIZE", 10)
    assert save() == ""
