import csv
import io
import json
import pickle
import subprocess
import sys
from math import inf

import attrs
import pytest

from qwirkle_rules import arena
from tests.arena.players import SMALL, flaky, steady


def estimate(value, low, high):
    return arena.Estimate(value=value, low=low, high=high)


FIRST = arena.Standing(
    bot="first",
    games=1000,
    forfeits=0,
    win_rate=estimate(0.625, 0.59, 0.66),
    margin=estimate(12.5, -0.01, 25),
    seconds_per_move=estimate(0.05, 0.049, 0.051),
)
SECOND = arena.Standing(
    bot="ロボ",
    games=1000,
    forfeits=3,
    win_rate=estimate(0.375, 0.34, 0.41),
    margin=estimate(-12.5, -inf, inf),
    seconds_per_move=estimate(0.00002, 0, inf),
)


def results_of(*standings):
    numbers = {"players": 2, "seed": 7, "deals": 500, "games": 1000}
    return arena.Results(
        variant="tiles/1", standings=standings, matches=(standings,), forfeits=(), **numbers
    )


def test_the_table_lines_up():
    assert str(results_of(FIRST, SECOND)).splitlines() == [
        "tiles/1, 2 players, seed 7: 1,000 games on 500 deals, with 95% intervals",
        "",
        "Bot    Games  Win rate                 Margin                  ms a move                 "
        "Forfeits",
        "first  1,000     62.5% (59.0 to 66.0)   +12.5 (+0.0 to +25.0)       50.0 (49.0 to 51.0)  "
        "       0",
        "ロボ   1,000     37.5% (34.0 to 41.0)   -12.5 (unbounded)         0.0200 (unbounded)     "
        "       3",
    ]
    assert repr(results_of(FIRST)) == "<Results tiles/1: 1000 games, first 62.5%>"


def test_an_emoji_with_a_skin_tone_takes_two_columns():
    def table(name):
        return str(results_of(FIRST, attrs.evolve(SECOND, bot=name)))

    assert table("good 👍🏽") == table("good XX").replace("XX", "👍🏽")


def test_csv_and_json_lines_hold_the_same_rows():
    results = results_of(FIRST, SECOND)
    assert results.to_csv().splitlines()[1:] == [
        "first,,1000,0,0.625,0.59,0.66,12.5,-0.01,25,0.05,0.049,0.051,tiles/1,2,7",
        "ロボ,,1000,3,0.375,0.34,0.41,-12.5,,,2e-05,0,,tiles/1,2,7",
    ]
    rows = [json.loads(line) for line in results.to_jsonl().splitlines()]
    as_text = [{key: "" if v is None else str(v) for key, v in row.items()} for row in rows]
    assert as_text == list(csv.DictReader(io.StringIO(results.to_csv())))


def test_a_round_robin_reports_each_match_too():
    results = arena.round_robin(dict.fromkeys("abc", steady), games=2, variant=SMALL)
    rows = [json.loads(line) for line in results.to_jsonl().splitlines()]
    assert [row["opponents"] for row in rows] == [None] * 3 + [[name] for name in "bacacb"]
    assert results.to_csv().splitlines()[4].startswith("a,b,2,")
    matches = results.to_table().partition("Match by match\n")[2].split("\n\n")
    assert ["".join(row[0] for row in match.split("\n")) for match in matches] == ["ab", "ac", "bc"]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" +SUM(A1)", "' +SUM(A1)"),
        ("-2", "'-2"),
        ("@x", "'@x"),
        ("a;=1", "a;'=1"),
        ('depth=2, "fast"', 'depth=2, "fast"'),
    ],
)
def test_a_name_is_never_a_formula(name, cell):
    results = arena.round_robin(dict.fromkeys([name, "b", "c"], steady), games=1, variant=SMALL)
    rows = list(csv.DictReader(io.StringIO(results.to_csv())))
    assert {row["bot"] for row in rows} == {cell, "b", "c"}
    assert {row["opponents"] for row in rows} == {"", cell, "b", "c"}
    assert json.loads(results.to_jsonl().splitlines()[0])["bot"] == name


def test_results_are_values():
    results = arena.match([flaky, steady], games=10, variant=SMALL)
    assert {results} == {pickle.loads(pickle.dumps(results))}
    assert results != arena.match([flaky, steady], games=10, variant=SMALL, seed=1)


@pytest.mark.once
@pytest.mark.parametrize(("seconds", "scale"), [(0.04, "linear"), (0.001, "log")])
def test_the_plot_shows_each_interval_and_names_as_they_are(seconds, scale):
    time = estimate(seconds, 0, inf)
    odd = attrs.evolve(SECOND, bot=r"$\nope$ <b>", seconds_per_move=time)
    figure = results_of(FIRST, odd, attrs.evolve(FIRST, bot="long" * 20 + " #2")).plot()
    figure.savefig(io.BytesIO(), format="png")  # This fails on a name that is taken for TeX.
    wins, _, times = figure.axes
    names = [label.get_text() for label in wins.get_yticklabels()]
    assert names == ["first", r"$\nope$ <b>", "longlonglonglon…glonglonglong #2"]
    drawn = [line.get_xydata().tolist() for line in wins.lines]
    assert [[0.34, 1], [0.41, 1]] in drawn
    assert [[0.375, 1]] in drawn
    assert times.get_xscale() == scale


@pytest.mark.once
def test_only_the_bar_and_the_plot_need_the_extra():
    script = """
import sys

class Missing:
    def find_spec(self, name, *_):
        if name in ("rich", "matplotlib", "numpy", "click", "dask", "distributed"):
            raise ModuleNotFoundError(name=name)

sys.meta_path.insert(0, Missing())
from qwirkle_rules import arena
results = arena.match(["greedy", "random"], games=2)
print(results.to_table().count("greedy"))
for use in (results.plot, lambda: arena.match(["greedy"] * 2, games=2, progress=True)):
    try:
        use()
    except ModuleNotFoundError as error:
        print(error.name, "qwirkle-rules[arena]" in str(error))
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.splitlines() == ["1", "matplotlib True", "rich True"]
