import json
from pathlib import Path

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import qwirkle_rules as qr
from qwirkle_rules import arena, notation
from qwirkle_rules.variants import Tiles
from tests.arena.players import SMALL, flaky, steady

# Written by format version 1. It must stay readable and resumable, so never write it again.
SAMPLE = Path(__file__).parent / "data" / "results_v1.jsonl"
BYTES = SAMPLE.read_bytes()
LINES = BYTES.splitlines(keepends=True)
BOTS = {"ada": steady, "bo": flaky, "zoë": steady}


def run(path, bots=BOTS, **options):
    return arena.round_robin(
        bots, path=path, **{"games": 6, "variant": SMALL, "resume": True, **options}
    )


@pytest.fixture
def path(tmp_path):
    (tmp_path / "run.jsonl").write_bytes(BYTES)
    return tmp_path / "run.jsonl"


def edited(line, **changes):
    lines = LINES.copy()
    lines[line - 1] = json.dumps(json.loads(lines[line - 1]) | changes).encode() + b"\n"
    return b"".join(lines)


def test_the_first_format_is_still_read():
    results = arena.read_results(SAMPLE)
    assert (results.variant, results.players, results.seed) == ("small/1", 2, 0)
    assert (results.games, results.deals, results["bo"].forfeits) == (18, 3, 4)
    assert results["ada"].win_rate.value == pytest.approx(7 / 12)
    forfeit = results.forfeits[0]
    assert notation.loads(forfeit.save, variants=[SMALL]).state.seat == forfeit.seat


def test_the_first_formats_games_are_still_the_ones_dealt(tmp_path):
    def summary(path):
        return [(g.bots, g.scores, g.moves, g.winners, g.ending) for g in arena.read_games(path)]

    run(tmp_path / "new")
    assert summary(tmp_path / "new") == summary(SAMPLE)


def figures(path):
    return [(game.game, game.scores, game.moves) for game in arena.read_games(path)]


HEADER, FIVE = len(LINES[0]), len(b"".join(LINES[:6]))


@pytest.mark.parametrize(
    "size", [0, 9, HEADER - 1, HEADER, HEADER + 1, FIVE - 2, FIVE - 1, FIVE, len(BYTES) - 1]
)
def test_a_file_cut_anywhere_resumes_with_each_game_once(path, size):
    path.write_bytes(BYTES[:size])
    assert run(path).standings == arena.read_results(SAMPLE).standings
    assert figures(path) == figures(SAMPLE)
    assert path.read_bytes().startswith(BYTES[: BYTES.rfind(b"\n", 0, size) + 1])


def test_zeros_left_by_a_power_cut_are_a_torn_line(path):
    path.write_bytes(BYTES[:FIVE] + bytes(4096))
    assert len(figures(path)) == 5
    run(path)
    assert figures(path) == figures(SAMPLE)


def test_an_interrupted_run_keeps_what_it_reported(tmp_path):
    reported = []

    def interrupt(done, total):
        reported.append(done)
        if done >= 7:
            assert len(figures(tmp_path / "run")) == done
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "run", progress=interrupt)
    stopped_at, reported = reported[-1], []
    assert run(tmp_path / "run", progress=lambda done, _: reported.append(done)) == run(None)
    assert reported[0] == stopped_at < 18


def test_a_run_can_be_lengthened_and_a_shorter_one_changes_nothing(path):
    assert run(path, games=2).standings == run(None, games=2).standings
    assert run(path).games == 18
    assert path.read_bytes() == BYTES
    assert run(path, games=8).standings == run(None, games=8).standings
    assert path.read_bytes().startswith(BYTES)


def test_only_complete_deals_are_counted(path):
    path.write_bytes(b"".join(LINES[:9]))
    assert arena.read_results(path).standings == run(None, games=2).standings
    path.write_bytes(LINES[0])
    assert (arena.read_results(path).games, arena.read_results(path).standings) == (0, ())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seed": 1}, "seed 0.*1"),
        ({"players": 3}, "players 2.*3"),
        ({"variant": qr.CUBES}, "small/1.*cubes/1"),
        ({"bots": dict(reversed(BOTS.items()))}, "bots"),
        ({"bots": BOTS | {"zoë": "greedy"}}, "changed"),
        ({"variant": Tiles(attrs.evolve(SMALL.rules, hand_size=4))}, "changed"),
    ],
)
def test_another_runs_file_is_refused_unharmed(path, options, cause):
    path.write_bytes(BYTES[:-9])
    with pytest.raises(qr.QwirkleError, match=f"run.jsonl.*{cause}"):
        run(path, **options)
    assert path.read_bytes() == BYTES[:-9]


LOST = next(number for number, line in enumerate(LINES, 1) if b'"forfeit"' in line)
DAMAGE = [
    (b"my thesis, without a line break", 1, "not the header"),
    (b'{"format": "qwirkle-rules"}\n', 1, "not the header"),
    (BYTES.decode().encode("utf-16"), 1, "UTF-8"),
    (b"[" * 100_000, 1, "not the header"),
    (b"x" * (2**24 + 1), 1, "at most 16 MiB"),
    (edited(1, version=3), 1, "version 3"),
    (edited(1, bots=["a", "a"]), 1, "same name"),
    (edited(1, bots=["a", "\x1b[2J"]), 1, "printable"),
    (edited(1, seed=True), 1, "'seed'"),
    (b"".join([*LINES[:3], b"oops\n", *LINES[3:]]), 4, "not a JSON object"),
    (b"".join(LINES[:3] + LINES[2:]), 4, "Game 2.*game 1"),
    (b"".join(LINES[:3] + LINES[4:]), 4, "Game 2.*game 3"),
    (edited(2, deal=1), 2, "deal or seating"),
    (edited(2, bots=["bo", "ada"]), 2, "deal or seating"),
    (edited(2, ending="\x1b"), 2, "'ending' must be a word"),
    (edited(2, winners=[]), 2, "'winners'"),
    (edited(2, winners=[0, 0]), 2, "'winners'"),
    (edited(2, scores=[1.5, 2]), 2, "'scores' must hold only"),
    (edited(2, scores=[1]), 2, "each of 2 seats"),
    (edited(2, scores=[1, 10**400]), 2, "possible number"),
    (edited(2, moves=[-1, 1]), 2, "possible number"),
    (edited(2, forfeits=["a"]), 2, "'forfeits'"),
    (edited(LOST, forfeit={"seat": 2}), LOST, "not at the table"),
]


@pytest.mark.parametrize(("content", "line", "cause"), DAMAGE, ids=[case[2] for case in DAMAGE])
def test_a_damaged_or_foreign_file_is_refused_unharmed(path, content, line, cause):
    path.write_bytes(content)
    for use in (run, arena.read_results):
        with pytest.raises(qr.NotationError, match=cause) as caught:
            use(path)
        assert caught.value.line == line
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + BYTES.replace(b"\n", b"\r\n"),
        b"\n" + BYTES.replace(b"\n", b" \n\n"),
        BYTES.replace(rb"\u00eb", "ë".encode()),
        edited(2, added_later=1),
    ],
    ids=["windows", "blank lines", "unescaped", "new key"],
)
def test_a_file_that_an_editor_saved_reads_and_resumes(path, content):
    path.write_bytes(content)
    assert arena.read_results(path) == arena.read_results(SAMPLE)
    assert run(path, games=8) == arena.read_results(path)


@given(st.integers(0, len(BYTES)), st.integers(0, 4), st.text('0189-"[]{},\n\\e', max_size=3))
def test_any_damage_is_read_or_named(tmp_path_factory, at, length, text):
    path = tmp_path_factory.getbasetemp() / "damaged.jsonl"
    path.write_bytes(BYTES[:at] + text.encode() + BYTES[at + length :])
    try:
        assert "games on" in arena.read_results(path).to_table()
    except qr.NotationError as error:
        refusal = error
        assert refusal.line >= 1


def test_a_directory_cannot_hold_results(tmp_path):
    with pytest.raises(qr.QwirkleError, match="not a regular file"):
        run(tmp_path)


def test_a_file_whose_run_has_no_games_yet_is_not_called_foreign(tmp_path):
    (tmp_path / "run").touch()
    with pytest.raises(qr.NotationError, match="The file is empty"):
        arena.read_results(tmp_path / "run")
