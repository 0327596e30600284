"""The example server, through its routes."""

import pytest
from starlette.testclient import TestClient

import qwirkle_rules as qr
from examples.game_server import FARTHEST_OPENING, create_app
from qwirkle_rules import notation
from tests.helpers import after, greedy_move, place, state_of


class Player:
    """A client that asks for its view once, and from then on only for events."""

    def __init__(self, path, token):
        self.path, self.token = path, token
        self.reconnect()
        answer = self.http.get("/game").json()
        self.seat, self.names, self.position = answer["seat"], answer["names"], answer["position"]
        self.view = notation.from_data(answer["view"])

    def reconnect(self):
        headers = {"Authorization": f"Bearer {self.token}"}
        self.http = TestClient(create_app(self.path), headers=headers)

    def catch_up(self):
        answer = self.http.get("/game/events", params={"since": self.position}).json()
        self.view = after(self.view, *map(notation.from_data, answer["events"]))
        self.position = answer["position"]

    def send(self, event):
        body = {"position": self.position, "event": notation.to_data(event)}
        return self.http.post("/game/events", json=body)


def table(tmp_path, variant="tiles", names=("Ada", "Bo", "Ç")):
    path = str(tmp_path / "games.sqlite")
    answer = TestClient(create_app(path)).post("/games", json={"variant": variant, "names": names})
    return [Player(path, token) for token in answer.json()["tokens"]]


@pytest.mark.parametrize("variant", ["tiles", "cubes"])
def test_each_client_follows_the_game_through_a_restart_and_two_resignations(tmp_path, variant):
    players = table(tmp_path, variant)
    assert players[2].names == ["Ada", "Bo", "Ç"]
    for turn in range(7):
        mover = players[players[0].view.seat]
        others = [move for move in qr.legal_moves(mover.view) if not isinstance(move, qr.Place)]
        move = others[0] if turn % 2 and others else greedy_move(mover.view)
        sender, event = (
            (players[turn // 6], qr.Resign(turn // 6)) if turn % 3 == 0 < turn else (mover, move)
        )
        assert qr.outcome(mover.view) or sender.send(event).status_code == 200
        for player in players:
            player.reconnect()
            player.catch_up()
            assert player.view == notation.from_data(player.http.get("/game").json()["view"])
    hidden = [hand.unknown > 0 for hand in players[0].view.hands]
    assert hidden == [False, variant == "tiles", variant == "tiles"]
    assert variant == "cubes" or qr.outcome(players[0].view).winners == (2,)


def test_a_move_made_on_a_stale_position_is_refused(tmp_path):
    players = table(tmp_path)
    mover = players[players[0].view.seat]
    other = players[mover.seat - 1]
    assert other.send(qr.Resign(other.seat)).status_code == 200
    assert mover.send(greedy_move(mover.view)).status_code == 409
    mover.catch_up()
    assert mover.send(greedy_move(mover.view)).status_code == 200


def test_a_player_acts_only_for_themselves(tmp_path):
    players = table(tmp_path)
    mover = players[players[0].view.seat]
    other = players[mover.seat - 1]
    assert other.send(greedy_move(mover.view)).status_code == 403
    assert other.send(qr.Resign(mover.seat)).status_code == 403
    assert mover.send(qr.Drew(None)).status_code == 403
    assert mover.http.get("/game", headers={"Authorization": "Bearer no"}).status_code == 401


def test_a_refusal_comes_with_its_details(tmp_path):
    players = table(tmp_path)
    mover = players[players[0].view.seat]
    lacking = next(tile for tile in qr.ALL_TILES if tile not in mover.view.hands[mover.seat].tiles)
    answer = mover.send(qr.Place({(0, 0): lacking}))
    assert (answer.status_code, answer.json()["reason"]) == (422, "not_in_hand")
    assert answer.json()["details"] == {"case": "not_held", "tile": lacking.code}


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("/games", '{"variant": "chess", "names": ["a", "b"]}', 400),
        ("/games", '{"variant": "tiles", "names": ["a"]}', 422),
        ("/games", "{", 422),
        ("/game/events", "[]", 400),
        ("/game/events", '{"position": 19, "event": {"type": "dance"}}', 422),
    ],
)
def test_a_bad_request_is_refused(tmp_path, route, body, status):
    assert table(tmp_path)[0].http.post(route, content=body).status_code == status


@pytest.mark.parametrize("route", ["/games", "/game/events"])
@pytest.mark.parametrize("level", ["[", '{"a":'])
def test_deeply_nested_json_is_refused(tmp_path, route, level):
    answer = table(tmp_path)[0].http.post(route, content=level * 100_000)
    assert answer.status_code == 422
    assert "nested" in answer.json()["message"]


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer no", "Basic {}"])
def test_a_stranger_is_told_how_to_authenticate(tmp_path, header):
    player = table(tmp_path)[0]
    headers = {"Authorization": header.format(player.token)} if header else {}
    stranger = TestClient(player.http.app, headers=headers)
    for answer in (
        stranger.get("/game"),
        stranger.get("/game/events"),
        stranger.post("/game/events", json={"position": 0, "event": {"type": "pass"}}),
    ):
        assert (answer.status_code, answer.headers["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize("scheme", ["bearer ", "BEARER ", "Bearer  "])
def test_the_scheme_may_have_any_case_and_spacing(tmp_path, scheme):
    player = table(tmp_path)[1]
    answer = player.http.get("/game", headers={"Authorization": scheme + player.token})
    assert answer.json()["seat"] == 1


@pytest.mark.parametrize(("dx", "dy"), [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_an_opening_must_leave_room_for_the_replies(tmp_path, dx, dy):
    players = table(tmp_path)
    mover = players[players[0].view.seat]
    pieces = [tile for _, tile in greedy_move(mover.view).tiles]

    def opening_out_to(end):
        return qr.Place({(dx * (end - n), dy * (end - n)): tile for n, tile in enumerate(pieces)})

    for end in 10**100 - 1, FARTHEST_OPENING + 1:
        answer = mover.send(opening_out_to(end))
        assert answer.status_code == 422
        assert "opening" in answer.json()["message"]
    assert mover.send(opening_out_to(FARTHEST_OPENING)).status_code == 200


def test_a_reply_may_lie_beyond_the_farthest_opening(tmp_path, monkeypatch):
    game = qr.resume(state_of(f"R1@{FARTHEST_OPENING},0", "R2", "G1"))
    monkeypatch.setattr(qr, "new_game", lambda *_, **__: game)
    mover, _ = table(tmp_path, names=["Ada", "Bo"])
    assert mover.send(place(f"R2@{FARTHEST_OPENING + 1},0")).status_code == 200
