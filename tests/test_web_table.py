import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from starlette.testclient import TestClient

import qwirkle_rules as qr
from examples.web_table.screen import advice
from examples.web_table.server import create_app
from examples.web_table.table import Table
from qwirkle_rules import bots, notation
from qwirkle_rules.staging import Draft
from tests.helpers import greedy_move, place, state_of

ROOT = Path(__file__).parent.parent
HOME = "http://127.0.0.1:8000"
SEED = 7
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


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


def test_everything_that_the_page_links_to_is_served(client):
    links = re.findall(r'(?:href|src)="(.*?)"', client.get("/").text)
    assert [client.get(link).status_code for link in links] == [200, 200, 200]


def test_advice_gives_the_score_line_by_line():
    state = state_of("R1 R2 R3 R4 R5\n. . . . B5", "R6", "G1", bag="")
    assert advice(Draft(state, place("R6@5,0"))) == "Qwirkle! This play scores 12 + 6 bonus = 18."
    assert advice(Draft(state, place("R6@0,1"))) == "This play scores 2 + 6 bonus = 8."


@contextmanager
def serving(*arguments):
    command = [sys.executable, "-m", "examples.web_table", *arguments]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


class Person:
    """Plays through the page, and keeps the same seeded game to know what the page should show."""

    def __init__(self, page, variant, players):
        self.page = page
        page.select_option("[name=variant]", variant)
        page.select_option("[name=players]", str(players))
        page.click("text=New game")
        self.game = qr.new_game(getattr(qr, variant.upper()), players=players, seed=SEED)
        self.wait()

    def wait(self):
        self.settle("body[aria-busy=false]:not([data-turn=bot])")
        while not qr.outcome(self.game.state) and self.game.state.seat != 0:
            self.game = qr.play(self.game, greedy_move(self.game.state))
        scores = self.page.locator("#players b").all_inner_texts()
        assert scores == list(map(str, self.game.state.scores))

    def settle(self, selector="body[aria-busy=false]"):
        # Playwright's own wait for a selector backs off to one look in half a second.
        self.page.wait_for_function("wanted => document.querySelector(wanted)", arg=selector)

    def cell(self, cell):
        return self.page.locator(f'#board [data-x="{cell[0]}"][data-y="{cell[1]}"]')

    def pick(self, tile):
        self.page.click(f'#hand button[aria-label="{tile}"][aria-pressed=false]', force=True)
        self.settle()

    def by_pointer(self, move):
        if isinstance(move, qr.Place):
            for cell, tile in move.tiles:
                self.pick(tile)
                assert self.cell(cell).get_attribute("data-mark") == "candidate"
                self.cell(cell).click(force=True)
                self.settle()
            self.page.click("#play")
        elif isinstance(move, qr.Pass):
            self.page.click("#pass")
        else:
            button = "#exchange" if isinstance(move, qr.Exchange) else "#reroll"
            self.page.click(button)
            self.settle()
            for tile in move.tiles:
                self.pick(tile)
            self.page.click(button)
        self.game = qr.play(self.game, move)
        self.wait()

    def by_keyboard(self, move):
        """Type the whole play at once, without waiting for the page."""
        draft, keys = Draft(self.game.state), []
        x, y = self.page.eval_on_selector(
            "#board [tabindex]", "cell => [+cell.dataset.x, +cell.dataset.y]"
        )
        for cell, tile in move.tiles:
            keys += [str(draft.hand.tiles.index(tile) + 1)]
            keys += ["ArrowRight"] * (cell.x - x) + ["ArrowLeft"] * (x - cell.x)
            keys += ["ArrowDown"] * (cell.y - y) + ["ArrowUp"] * (y - cell.y) + ["Enter"]
            draft, (x, y) = draft.put(cell, tile), cell
        for key in [*keys, "p"]:
            self.page.keyboard.press(key)
        self.game = qr.play(self.game, move)
        self.wait()

    def undo(self, game):
        self.page.click("#undo")
        self.game = game
        self.wait()


def try_the_cubes(page):
    person = Person(page, "cubes", 2)
    person.by_pointer(qr.Reroll(person.game.state.hands[0].tiles[:2]))
    expect(page.locator("#reroll")).to_be_disabled()
    person.by_keyboard(greedy_move(person.game.state))
    expect(page.locator("#players li:last-child [data-tile='?']")).to_have_count(0)
    expect(page.locator("#unseen li")).to_have_count(6)


def make_mistakes(person):
    page, start = person.page, person.game
    cell, tile = greedy_move(start.state).tiles[0]
    corner = page.locator("#board [data-x]").first
    person.pick(tile)
    corner.click()
    expect(page.locator("#message.hopeless")).to_contain_text("must touch a piece")
    expect(corner).to_have_attribute("data-mark", "violation draft")
    expect(page.locator("#play")).to_be_disabled()
    corner.click()
    expect(page.locator("#hand button")).to_have_count(6)

    for key in str(start.state.hands[0].tiles.index(tile) + 1), "n", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#board [data-mark=draft]")).to_have_attribute("data-tile", tile.code)
    page.keyboard.press("Escape")
    expect(person.cell(cell)).not_to_have_attribute("data-tile", tile.code)
    expect(page.locator("#hand button")).to_have_count(6)

    for move in qr.Exchange(start.state.hands[0].tiles[:2]), qr.Pass():
        person.by_pointer(move)
        expect(page.locator("#log code").nth(3)).to_have_text(notation.format_move(move))
        person.undo(start)


@pytest.mark.once
@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH; .ci/run installs it")
def test_a_whole_game_in_chromium():
    expect.set_options(timeout=30_000)  # A busy machine must not fail the test.
    with serving("--port", "0", "--seed", str(SEED)) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(reduced_motion="reduce", viewport={"width": 900, "height": 600})
        errors = []
        page.on("pageerror", errors.append)
        page.goto(address)
        try_the_cubes(page)

        person = Person(page, "tiles", 4)
        person.by_pointer(greedy_move(person.game.state))
        make_mistakes(person)
        while not qr.outcome(person.game.state):
            move = greedy_move(person.game.state)
            typed = isinstance(move, qr.Place) and len(person.game.state.board) % 2
            (person.by_keyboard if typed else person.by_pointer)(move)

        state = person.game.state
        expect(page.locator("#message")).to_contain_text(f"won with {max(state.scores)} points")
        expect(page.locator("#board [data-tile]")).to_have_count(len(state.board))
        counts = page.locator("#unseen li").all_inner_texts()
        unseen = qr.view(state, 0).unseen
        assert list(map(int, counts)) == [unseen.count(face) for (face,) in qr.TILES.rules.pieces]
        assert errors == []
