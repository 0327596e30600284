import mimetypes
import re

import pytest
from starlette.testclient import TestClient

import qwirkle_rules as qr
from examples.web_table.messages import advice
from examples.web_table.server import create_app
from examples.web_table.table import Table
from qwirkle_rules import bots, notation
from qwirkle_rules.staging import Draft
from tests.helpers import greedy_move, place, state_of

HOME = "http://127.0.0.1:8000"
SEED = 7


@pytest.fixture
def client():
    return TestClient(create_app(SEED), base_url=HOME, headers={"Origin": HOME})


def act(client, do, **more):
    return client.post("/act", json={"do": do, **more}).json()


def your_turn(client):
    screen = act(client, "look")
    while screen["turn"] == "bot":
        screen = act(client, "bot")
    return screen


@pytest.mark.once
@pytest.mark.parametrize("bot", bots.NAMES)
def test_every_shipped_bot_is_offered_and_moves(client, bot):
    screen = act(client, "deal", variant="cubes", bot=bot, players=2)
    assert bot in screen["choices"]["bot"]
    opening = greedy_move(qr.new_game(qr.CUBES, players=2, seed=SEED).state)
    assert act(client, "play", move=notation.format_move(opening))["turn"] == "bot"
    assert act(client, "bot")["log"][0]["name"] == f"{bot.title()} 1"


@pytest.mark.once
def test_a_game_of_cubes_can_be_played_to_its_end(client):
    game = qr.new_game(qr.CUBES, players=3, seed=SEED)
    screen = act(client, "deal", variant="cubes", bot="greedy", players=3)
    while screen["turn"] != "over":
        move = greedy_move(game.state)
        game = qr.play(game, move)
        do = "play" if screen["turn"] == "you" else "bot"
        screen = act(client, do, move=notation.format_move(move))
    ended = qr.outcome(game.state)
    assert [(player["score"], player["active"]) for player in screen["players"]] == [
        (score, seat in ended.winners) for seat, score in enumerate(ended.scores)
    ]


def test_a_browser_cannot_name_a_module_as_its_bot(client):
    bot = "qwirkle_rules.bots:greedy"
    assert "no such" in act(client, "deal", variant="tiles", bot=bot, players=2)["error"]


def test_the_browser_is_told_the_same_whatever_is_hidden(monkeypatch):
    answers = []
    for hidden, bag in [("G1 G2", "B1 B2 B3"), ("B3 G2", "B1 G1 B2")]:
        game = qr.resume(state_of("R1", "R2 R3", hidden, bag=bag, seat=1), seed=len(answers))
        game = qr.play(game, qr.Exchange(game.state.hands[1].tiles))
        monkeypatch.setattr(qr, "new_game", lambda *_, game=game, **__: game)
        client = TestClient(create_app(len(answers)), base_url=HOME, headers={"Origin": HOME})
        answers.append((game.state.hands[1], act(client, "look", holding="R2")))
    (one_hand, one_screen), (other_hand, other_screen) = answers
    assert one_hand != other_hand
    assert one_screen == other_screen
    assert one_screen["log"][0]["move"] == "exchange 2"


@pytest.mark.parametrize("origin", [None, "null", "http://example.test", "http://127.0.0.1:8001"])
def test_another_site_cannot_drive_or_read_the_table(client, origin):
    before = act(client, "look")
    stranger = TestClient(client.app, base_url=HOME, headers={"Origin": origin} if origin else {})
    deal = {"do": "deal", "variant": "cubes", "bot": "greedy", "players": 2}
    for response in (
        stranger.post("/act", json=deal),
        stranger.get("/act"),
        stranger.options("/act"),
    ):
        assert response.status_code in (403, 405)
        assert "access-control-allow-origin" not in response.headers
    assert act(client, "look") == before


def test_another_site_cannot_lend_the_table_its_name_or_frame_it(client):
    rebound = {"Host": "example.test:8000", "Origin": "http://example.test:8000"}
    assert client.post("/act", json={"do": "look"}, headers=rebound).status_code == 400
    assert "frame-ancestors 'none'" in client.get("/").headers["content-security-policy"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff",
        b"3",
        b"[" * 999,
        b" " * 2000 + b'{"do": "look"}',
        b'{"do": "dance"}',
        b'{"do": "undo"}',
        b'{"do": "look", "position": []}',
        b'{"do": "look", "holding": 3}',
        b'{"do": "deal", "variant": "cubes", "bot": "greedy", "players": 5}',
        b'{"do": "deal", "variant": "cubes", "bot": "greedy", "players": true}',
        b'{"do": "put", "tile": "\\ud800", "cell": [0, 0]}',
        b'{"do": "put", "tile": "R1", "cell": [0.5, 0]}',
        b'{"do": "take_back", "cell": [0, 0]}',
        b'{"do": "play"}',
        b'{"do": "play", "move": "reroll R1"}',
    ],
    ids=lambda body: repr(body[:70]),
)
def test_a_bad_request_is_explained_and_changes_nothing(client, body):
    before = your_turn(client)
    response = client.post("/act", content=body)
    assert response.status_code in (400, 413)
    assert response.json()["error"]
    assert act(client, "look") == before


def test_nobody_moves_for_another():
    table = Table(SEED)
    table.deal("cubes", "greedy", 3)
    start = table.game
    table.act({"do": "bot"})
    assert table.game is start
    table.go_to(qr.play(start, greedy_move(start.state)))
    move = notation.format_move(greedy_move(table.game.state))
    with pytest.raises(qr.QwirkleError, match="not your turn"):
        table.act({"do": "play", "move": move})
    table.act({"do": "bot"})
    table.act({"do": "undo"})
    assert table.game == start


def test_the_page_and_its_files_have_their_types_whatever_the_system_says(client, monkeypatch):
    mimetypes.init()
    for suffix in ".html", ".css", ".js":
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    links = re.findall(r'(?:href|src)="(.*?)"', client.get("/").text)
    imports = re.findall(r'from "\./(.*?)"', client.get(links[-1]).text)
    addresses = ["/", *links, *(f"/static/{name}" for name in imports)]
    types = [client.get(address).headers["content-type"].split(";")[0] for address in addresses]
    assert types[:3] == ["text/html", "image/svg+xml", "text/css"]
    assert set(types[3:]) == {"text/javascript"}


def test_advice_gives_the_score_line_by_line():
    state = state_of("R1 R2 R3 R4 R5\n. . . . B5", "R6", "G1", bag="")
    assert advice(Draft(state, place("R6@5,0"))) == "Qwirkle! This play scores 12 + 6 bonus = 18."
    assert advice(Draft(state, place("R6@0,1"))) == "This play scores 2 + 6 bonus = 8."


def test_a_request_for_a_position_that_has_gone_is_refused_and_changes_nothing(client):
    shown = your_turn(client)
    drafted = act(client, "put", tile="R4", cell=[5, 5], position=shown["position"])
    for request in {"do": "clear"}, {"do": "play", "move": "pass"}:
        response = client.post("/act", json=request | {"position": shown["position"]})
        assert response.status_code == 409
    assert act(client, "look", position=drafted["position"]) == drafted


@pytest.mark.parametrize("do", ["look", "hint", "bot"])
def test_a_restart_is_not_blamed_on_another_tab(client, do):
    position = act(client, "deal", variant="cubes", bot="greedy", players=2)["position"]
    restarted = TestClient(create_app(SEED), base_url=HOME, headers={"Origin": HOME})
    response = restarted.post("/act", json={"do": do, "position": position})
    assert response.status_code == 409
    assert "restarted" in response.json()["error"]


def test_two_tabs_may_both_call_the_bot(client):
    act(client, "deal", variant="cubes", bot="greedy", players=2)
    opening = greedy_move(qr.new_game(qr.CUBES, players=2, seed=SEED).state)
    position = act(client, "play", move=notation.format_move(opening))["position"]
    for _ in range(2):
        assert "error" not in act(client, "bot", position=position)
    assert "another tab" in act(client, "undo", position=position)["error"]


def test_the_default_opponent_is_the_learned_bot(client):
    assert act(client, "look")["settings"]["bot"] == "learned"


@pytest.mark.once
@pytest.mark.parametrize(
    ("state", "message"),
    [
        (state_of("R1", "R2", "G1", bag=""), "Hint: play this. This play scores 2 + 6 bonus = 8."),
        (state_of("R1", "B2", "R2", bag=""), "Hint: pass."),
        (state_of("R1", "B2", "R2", variant=qr.CUBES), "Hint: re-roll the blue cross."),
    ],
)
def test_a_hint_is_worded_and_makes_no_move(monkeypatch, state, message):
    monkeypatch.setattr(qr, "new_game", lambda *_, **__: qr.resume(state, seed=1))
    client = TestClient(create_app(), base_url=HOME, headers={"Origin": HOME})
    screen = act(client, "hint")
    assert (screen["message"], screen["log"]) == (message, [])
