"""`qwirkle review`, and `qwirkle hint --turn`."""

import json
from pathlib import Path

import pytest

import qwirkle_rules as qr
from qwirkle_rules import notation
from tests.helpers import place, state_of, tiles


def played(state, *moves):
    game = qr.resume(state, seed=1)
    for move in moves:
        game = qr.resign(game, move) if isinstance(move, int) else qr.play(game, move)
    return game


# Ada passes instead of going out with a Qwirkle, and Bo then goes out with it.
GAME = played(state_of("R1 R2 R3 R4 R5", "R6", "R6", bag=""), qr.Pass(), place("R6@5,0"))
SAVE = notation.dumps(GAME, names=["$Ada$ \x1b[31m", "_Bo"])


def lines(result):
    assert (result.exit_code, result.stderr) == (0, "")
    return [" ".join(line.split()) for line in result.stdout.splitlines()]


def test_a_review_names_the_best_move_the_loss_and_the_worst_turns(run):
    assert lines(run("review", "-", input=SAVE))[:7] == [
        "Turn Player Move Points Wins Best Wins Loss",
        "1 $Ada$ \ufffd[31m pass 0 0% R6@-1,0 100% 36.0 mistake, exact",
        "2 _Bo R6@5,0 18 100% exact",
        "",
        "Player Score Loss Mistakes Worst turns",
        "$Ada$ \ufffd[31m 0 36.0 1 1",
        "_Bo 18 0.0 0",
    ]


def test_a_review_as_json(run):
    report = json.loads(run("review", "-", "--json", input=notation.dumps(GAME)).stdout)
    assert report["players"][0] == {
        "name": "Player 1",
        "score": 0,
        "loss": 36,
        "mistakes": 1,
        "worst_turns": [1],
    }
    assert report["turns"][0] == {
        "turn": 1,
        "player": "Player 1",
        "seat": 0,
        "played": {"move": "pass", "points": 0, "value": -18, "error": 0, "win_chance": 0},
        "best": {"move": "R6@-1,0", "points": 18, "value": 18, "error": 0, "win_chance": 1},
        "loss": 36,
        "error": 0,
        "is_mistake": True,
        "is_exact": True,
    }


def test_a_plot_shows_names_as_text(run):
    lines(run("review", "-", "--plot", "game.SVG", input=SAVE))
    drawn = Path("game.SVG").read_text()
    assert "$Ada$ \ufffd[31m" in drawn
    assert "_Bo" in drawn


def test_a_reroll_shares_its_turn_and_a_resignation_has_none(run):
    state = state_of("R1", "R2 G5", "R3 G2", "B1", variant=qr.CUBES, bag="")
    save = notation.dumps(
        played(state, 2, qr.Reroll(tiles("G5")), place("R2@1,0"), place("R3@2,0"))
    )
    report = json.loads(run("review", "-", "--json", "--budget", 50, input=save).stdout)
    assert [(turn["turn"], turn["seat"]) for turn in report["turns"]] == [(1, 0), (1, 0), (2, 1)]
    hint = lines(run("hint", "-", "--turn", 1, "--budget", 50, input=save))
    assert "In the game: reroll G5, then R2@1,0" in hint


def test_a_hint_goes_back_to_a_turn_of_a_finished_game(run):
    hint = lines(run("hint", "-", "--turn", 2, "--limit", 1, input=SAVE))
    start = hint.index("_Bo to move, holding R6")
    assert hint[start + 2 : start + 7] == [
        "Points Value ± Wins Play",
        "18 18.0 0.0 100% R6@-1,0 Qwirkle, 6 for going out",
        "",
        "Best: R6@-1,0 (18 points, value 18.0 ± 0.0, wins 100%)",
        "In the game: R6@5,0",
    ]


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        (["review"], "Ada: R1@0,0 R2@1,0", "a sheet has no hands"),
        (["hint", "--turn", 1], "Ada: R1@0,0 R2@1,0", "--turn needs a saved game"),
        (["review"], notation.dumps(GAME.state), "one position, and no moves"),
        (["review"], notation.dumps(played(GAME.start)), "no moves to review"),
        (["review", "--plot", "nowhere/game.png"], "not even read", "Cannot write"),
        (["review", "--plot", "game.bmp"], SAVE, "must end in .png, .svg or .pdf"),
        (["hint", "--turn", 3], SAVE, "no turn 3: it has had 2"),
        (["hint"], SAVE, "--turn goes back"),
    ],
    ids=lambda given: str(given)[:20],
)
def test_what_cannot_be_done_says_why(run, command, text, message):
    result = run(*command, "-", input=text)
    assert (result.exit_code > 0, result.stdout) == (True, "")
    assert message in result.stderr
