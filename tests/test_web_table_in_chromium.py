"""The web table, as a person meets it."""

import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

import qwirkle_rules as qr
from examples.web_table import server
from examples.web_table.table import Table
from qwirkle_rules import bots
from qwirkle_rules.staging import Draft
from tests.helpers import after, greedy_game, greedy_move, place, state_of, tiles

ROOT = Path(__file__).parent.parent
SEED = 7
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
DESKTOP = {"viewport": {"width": 900, "height": 600}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 390}}

pytestmark = [
    pytest.mark.once,
    pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH; .ci/run installs it"),
]


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)  # A busy machine must not fail a test.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def new_page(browser):
    pages, errors = [], []

    def new_page(address, device=DESKTOP):
        pages.append(page := browser.new_page(reduced_motion="reduce", **device))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        return page

    yield new_page
    for page in pages:
        page.close()
    assert errors == []


@pytest.fixture(scope="module")
def served():
    """Serve a table in this process, so that a test can set it to any game."""
    table = Table(SEED)
    table.deal("tiles", "greedy", 2)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(server, "Table", lambda seed: table)
        running = uvicorn.Server(uvicorn.Config(server.create_app(), log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        yield table, f"http://127.0.0.1:{listener.getsockname()[1]}/"
        running.should_exit = True
        thread.join()


@pytest.fixture
def sit_down(served, new_page):
    table, address = served

    def sit_down(game, device=DESKTOP):
        game = game if isinstance(game, qr.Game) else qr.resume(game, seed=SEED)
        table.settings = {"variant": "tiles", "bot": "greedy", "players": 2}
        table.go_to(game)
        return Person(new_page(address, device), game)

    return sit_down


@pytest.fixture
def advise(monkeypatch):
    """Choose what the next hint will be."""
    return lambda move: monkeypatch.setattr(bots, "search", lambda *_, **__: move)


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

    def __init__(self, page, game):
        self.page, self.game = page, game
        self.wait()

    @classmethod
    def dealt(cls, page, variant, players):
        page.select_option("[name=variant]", variant)
        page.select_option("[name=bot]", "greedy")
        page.select_option("[name=players]", str(players))
        page.click("text=New game")
        return cls(page, qr.new_game(getattr(qr, variant.upper()), players=players, seed=SEED))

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

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def message(self):
        self.settle()
        return self.page.inner_text("#message")

    def log(self, back=0):
        """Return an entry's words and the codes of the pieces that it draws."""
        parts = self.page.locator("#log p").nth(back).locator("span:not(.picture), [data-tile]")
        return parts.evaluate_all("all => all.map(part => part.dataset.tile ?? part.textContent)")

    def can_see(self, cell):
        box, frame = cell.bounding_box(), self.page.locator("#board").bounding_box()
        sides = ("x", "width"), ("y", "height")
        return all(0 < box[at] + box[size] / 2 - frame[at] < frame[size] for at, size in sides)

    def picked(self):
        self.settle()
        pieces = self.page.locator("#hand [aria-pressed=true] [data-tile]")
        return pieces.evaluate_all("all => all.map(piece => piece.dataset.tile)")

    def double_click(self, target):
        """Let the page answer between the two clicks, as it does for a person."""
        box = target.bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        for count in 1, 2:
            self.page.mouse.down(click_count=count)
            self.page.mouse.up(click_count=count)
            self.settle("body[aria-busy=false]:not([data-turn=bot])")

    def lay(self, move):
        for cell, tile in move.tiles:
            self.pick(tile)
            assert self.cell(cell).get_attribute("data-mark") == "candidate"
            self.cell(cell).click(force=True)
            self.settle()

    def by_pointer(self, move):
        if isinstance(move, qr.Place):
            self.lay(move)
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
    person = Person.dealt(page, "cubes", 2)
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
        assert person.log(3)[0] == ("passed" if move == qr.Pass() else "exchanged")
        person.undo(start)


def test_a_whole_game(new_page):
    with serving("--port", "0", "--seed", str(SEED)) as address:
        page = new_page(address)
        page.on("dialog", lambda dialog: dialog.accept())
        try_the_cubes(page)

        person = Person.dealt(page, "tiles", 4)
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


def test_the_end_says_who_went_out_and_stays_on_show(sit_down):
    person = sit_down(state_of("R1", "R2", "G1", bag=""))
    person.lay(place("R2@1,0"))
    person.page.dblclick("#play")
    person.page.evaluate(
        "document.getElementById('play').onclick()"
    )  # A click may beat the answer.
    person.press("Escape", "p")
    assert person.message() == "Game over. You went out, for a bonus of 6. You won with 8 points."
    assert person.page.get_attribute("#message", "class") == ""
    assert person.log() == ["R2", "2 + 6 for going out"]


@pytest.mark.parametrize(
    ("state", "why"),
    [
        (state_of("R1", "B2", "G3", bag=""), "No tile that is left can fit."),
        (
            after(state_of("R1", "R2", "R3"), *[qr.Pass()] * 20),
            "Nobody placed a piece for 10 rounds.",
        ),
    ],
    ids=["blocked", "stalled"],
)
def test_a_tie_is_called_a_tie(sit_down, state, why):
    assert sit_down(state).message() == f"Game over. {why} You and Greedy 1 tied with 0 points."


def test_a_game_that_blocks_with_four_cubes_down_says_why(sit_down):
    person = sit_down(qr.new_game(qr.CUBES, players=2, seed=8))
    assert person.message() == "Open with 2 or more of one color or one shape, no two alike."
    person.by_keyboard(place("Y1@0,0 Y6@1,0"))
    assert "No cube in any hand can fit: the board takes only yellow." in person.message()


def test_a_forced_roll_is_explained(sit_down):
    person = sit_down(qr.new_game(qr.CUBES, players=2, seed=23))
    person.by_pointer(qr.Reroll(tiles("R5")))
    forced = "Nothing fitted, so all six were rolled"
    assert person.message().startswith(f"{forced}. Open with")
    hand = [cube.code for cube in person.game.state.hands[0].tiles]
    assert person.log() == ["re-rolled", "R5", "to", "R4", f"{forced}:", *hand]


def test_the_opening_rule_is_said_and_a_gap_is_marked(sit_down):
    person = sit_down(state_of("", "R1 R2 R3 R4 B5", "G1"))
    assert (
        person.message()
        == "Open with your largest group: 4 of one color or one shape, no two alike."
    )
    person.lay(place("R1@0,0"))
    assert person.message() == "Keep going. The opening needs 3 more."
    person.lay(place("R2@2,0"))
    assert person.message() == "Keep going. Fill the marked cell between your pieces."
    assert person.cell((1, 0)).get_attribute("data-mark") == "violation"


def test_a_hand_without_a_play_is_told_to_exchange_and_enter_confirms(sit_down):
    person = sit_down(state_of("R1", "B2 G3 P4", "R5 B6"))
    assert person.message() == "Your hand has no play, so you must exchange or pass."
    person.page.click("#exchange")
    person.press("1")
    person.page.focus("#hand button:last-child")
    person.press("Enter", "Enter")  # The first picks the piece that has the focus.
    person.game = qr.play(person.game, qr.Exchange(tiles("G3 P4")))
    person.wait()
    assert person.log(1) == ["exchanged", "G3", "P4"]


def test_a_stale_tab_is_refused_and_refreshed(sit_down):
    start = qr.resume(state_of("R1", "R2 R3 R4", "R5 R6 G1"), seed=SEED)
    one, other = sit_down(start), sit_down(start)
    one.lay(place("R2@1,0"))
    other.page.reload()
    other.settle()
    other.press("Escape")
    other.lay(place("R3@0,1"))
    one.page.click("#play")
    assert "another tab" in one.message()
    assert one.page.get_attribute("[data-mark=draft]", "data-tile") == "R3"
    one.press("Escape")
    other.page.reload()
    for button in "#pass", "#undo":
        other.settle()
        other.by_pointer(qr.Pass())
        one.page.click(button)
        assert "another tab" in one.message()
        assert one.page.inner_html("#log") == other.page.inner_html("#log")


def test_the_settings_do_not_throw_a_game_away(sit_down):
    person = sit_down(state_of("R1", "R2 R3", "R5 R6"))
    person.by_pointer(qr.Pass())
    page, questions = person.page, []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    page.press("#color-blind", "Enter")
    page.click("#new-game")
    person.settle()
    assert questions == ["Give up this game and start a new one?"]
    page.reload()
    person.wait()
    assert page.is_checked("#color-blind")
    assert page.locator("#hand text").all_text_contents() == ["R", "R"]
    assert person.log(1) == ["passed"]


def test_a_bots_turn_survives_a_lost_connection(sit_down):
    person = sit_down(state_of("R1", "R2 R3", "R5 R6"))
    offline = [True]

    def connect(route):
        is_lost = offline and route.request.post_data_json["do"] == "bot"
        (route.abort if is_lost else route.continue_)()

    person.page.route("**/act", connect)
    person.page.click("#pass")
    expect(person.page.locator("#message")).to_have_text("No connection. Trying again…")
    offline.clear()
    person.game = qr.play(person.game, qr.Pass())
    person.wait()
    assert person.message().startswith("Your turn.")


def test_a_late_game_can_be_played_on_a_phone(sit_down):
    games = (greedy_game(qr.TILES, 2, SEED, moves) for moves in range(21, 60, 2))
    person = sit_down(next(g for g in games if len(greedy_move(g.state).tiles) > 1), PHONE)
    page, move = person.page, greedy_move(person.game.state)
    finger = page.context.new_cdp_session(page)
    for cell, piece in move.tiles:
        person.pick(piece)
        assert any(map(person.can_see, page.locator("[data-mark=candidate]").all()))
        person.cell(cell).evaluate(
            "cell => cell.scrollIntoView({block: 'center', inline: 'center'})"
        )
        box = person.cell(cell).bounding_box()
        assert box["width"] > 33
        # A broad touch near the corner, which also covers the piece that was laid before.
        touch = {"x": box["x"] + 6, "y": box["y"] + 6, "radiusX": 16, "radiusY": 16}
        for kind, points in ("touchStart", [touch]), ("touchEnd", []):
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        expect(person.cell(cell)).to_have_attribute("data-tile", piece.code)
    expect(page.locator("[data-mark=draft]")).to_have_count(len(move.tiles))
    assert page.evaluate("board.scrollWidth > 390 && document.documentElement.scrollWidth == 390")
    page.evaluate("scrollTo(0, 999)")
    expect(page.locator("#players")).to_be_in_viewport(ratio=1)
    page.evaluate("scrollTo(0, 0)")
    for part in "#players", "#hand", "#moves":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_hint_lays_out_a_play_that_can_be_taken_back_or_played(sit_down):
    person = sit_down(state_of("R1 R2 R3 R4 R5", "R6 B2", "G1 G2"), PHONE)
    person.page.tap("#hint")
    assert person.message().startswith("Hint: play this. Qwirkle!")
    person.page.tap("#clear")
    assert person.message().startswith("Your turn.")
    person.page.tap("#hint")
    person.press("p")
    assert int(person.page.locator("#players b").first.inner_text()) >= 12


def test_a_hint_is_brought_into_view_and_stands_out(sit_down, advise):
    games = (greedy_game(qr.TILES, 2, SEED, moves) for moves in range(31, 60, 2))
    person = sit_down(next(g for g in games if len(greedy_move(g.state).tiles) > 2), PHONE)
    page, move = person.page, greedy_move(person.game.state)
    advise(move)
    for corner in 0, 9999:
        page.evaluate("to => { board.scrollTo(to, to); scrollTo(0, 100) }", corner)
        page.click("#hint")
        person.settle()
        for cell, _ in move.tiles:
            expect(person.cell(cell)).to_be_in_viewport(ratio=0.99)
    page.evaluate("board.scrollTo(9999, 0)")
    page.set_viewport_size(SIDEWAYS["viewport"])  # Turning the phone pans to the hint too.
    for cell, _ in move.tiles:
        expect(person.cell(cell)).to_be_in_viewport(ratio=0.99)
    hinted, last = person.cell(cell), page.locator("[data-mark=last]")
    expect(hinted).to_have_css("outline-style", "solid")
    expect(person.cell((0, 0))).not_to_have_css("opacity", "1")
    expect(last).to_have_count(0)
    person.press("n")  # A key pans to the cursor, which must have come along.
    assert person.can_see(hinted)
    hinted.click()
    expect(page.locator("[data-mark=draft]")).to_have_count(len(move.tiles) - 1)
    expect(page.locator("[data-mark=draft]").first).to_have_css("outline-style", "none")
    expect(last).not_to_have_count(0)


@pytest.mark.parametrize(("variant", "kind"), [(qr.CUBES, qr.Reroll), (qr.TILES, qr.Exchange)])
def test_a_hinted_trade_is_picked_and_can_be_cancelled_or_made(sit_down, advise, variant, kind):
    person = sit_down(state_of("R1", "R2 G3 B2 B2", "R5 R6", variant=variant), PHONE)
    page, button = person.page, f"#{kind.__name__.lower()}"
    advise(move := kind(tiles("G3 B2")))
    page.click("#hint")
    expect(page.locator("#hand .hinted")).to_have_count(2)
    page.click(button)
    assert person.picked() == ["G3", "B2"]
    page.click("text='Cancel'")
    assert person.picked() == []
    assert person.message().startswith("Hint")

    person.press("1")
    page.click(button)
    assert person.picked() == ["R2"]
    person.press("Escape")
    for _ in range(2):
        page.click(button)
    person.game = qr.play(person.game, move)
    person.wait()
    assert page.locator("#log li").last.get_attribute("title").endswith("G3 B2")
    expect(page.locator(".hinted")).to_have_count(0)


def test_a_phone_held_sideways_shows_eight_rows_and_every_control(sit_down):
    person = sit_down(greedy_game(qr.TILES, 4, SEED, 20), SIDEWAYS)
    page = person.page
    row = person.cell((0, 0)).bounding_box()["height"]
    assert page.locator("#board").bounding_box()["height"] > 8 * row > 8 * 33
    for part in "#board", "#players", "#message", "#hand", "#moves":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 844


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_a_new_game_on_a_phone_returns_to_the_middle_of_the_board(sit_down, device):
    person = sit_down(qr.new_game(qr.CUBES, players=2, seed=SEED), device)
    person.page.evaluate("board.scrollTo(0, 0); scrollTo(0, 9999)")
    person = Person.dealt(person.page, "cubes", 2)
    assert person.page.evaluate("scrollY") == 0
    box, frame = person.cell((0, 0)).bounding_box(), person.page.locator("#board").bounding_box()
    assert 0 < frame["x"] + frame["width"] / 2 - box["x"] < box["width"]


def test_a_double_click_acts_once(sit_down):
    person = sit_down(state_of("R1", "R2 R3 B4", "R5 G5 B6"))
    page = person.page
    person.double_click(page.locator("#hand button").first)
    assert person.picked() == ["R2"]
    person.double_click(page.locator("#exchange"))
    assert (person.picked(), page.locator("#log li").count()) == (["R2"], 0)
    person.press("Escape", "1")
    person.double_click(person.cell((1, 0)))
    assert person.cell((1, 0)).get_attribute("data-tile") == "R2"
    person.press("Escape")
    for button, moves in ("#pass", 2), ("#pass", 4), ("#undo", 2):
        person.double_click(page.locator(button))
        assert page.locator("#log li").count() == moves


def test_a_double_tap_or_a_held_key_does_not_trade(sit_down):
    person = sit_down(state_of("R1", "R2 R3 B4", "R5 G5 B6"), PHONE)
    page = person.page
    person.press("1")
    box = page.locator("#exchange").bounding_box()
    finger, start = page.context.new_cdp_session(page), time.time()
    tap = [("touchStart", [{"x": box["x"] + 20, "y": box["y"] + 20}]), ("touchEnd", [])]
    for step, (kind, points) in enumerate(tap * 2):
        # The browser counts taps by these stamps, however slowly they arrive.
        touch = {"type": kind, "touchPoints": points, "timestamp": start + step * 0.06}
        finger.send("Input.dispatchTouchEvent", touch)
    expect(page.locator("#exchange")).to_have_attribute("aria-pressed", "true")
    assert (person.picked(), page.locator("#log li").count()) == (["R2"], 0)
    person.press("Escape")
    for key, target in ("1", "#hint"), ("Enter", "#exchange"):
        page.focus(target)
        for _ in range(2):
            page.keyboard.down(key)
        page.keyboard.up(key)
        assert (person.picked(), page.locator("#log li").count()) == (["R2"], 0)


def test_a_second_tab_takes_up_the_menus_of_the_new_game(sit_down):
    start = state_of("R1", "R2 R3", "R5 R6")
    one, other = sit_down(start), sit_down(start)
    other.page.select_option("[name=players]", "4")
    other.press("1")
    assert other.page.input_value("[name=players]") == "4"  # A choice for the next game stays.
    Person.dealt(one.page, "cubes", 3)
    other.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert "another tab" in other.message()
    menus = other.page.locator("select").evaluate_all("all => all.map(menu => menu.value)")
    assert menus == ["cubes", "greedy", "3"]
    other.page.evaluate("localStorage.colorBlind = true; dispatchEvent(new Event('storage'))")
    expect(other.page.locator("#color-blind")).to_be_checked()
    expect(other.page.locator("#hand text")).to_have_count(6)


def test_a_restart_is_named_even_when_a_bot_opens_the_new_game(sit_down, served):
    person = sit_down(state_of("R1", "R2 R3", "R5 R6"))
    served[0].go_to(qr.resume(state_of("G1", "G2 G3", "G5 G6", seat=1), seed=SEED))
    unknown = '{"do": "hint", "position": "from an earlier run"}'
    person.page.route("**/act", lambda route: route.continue_(post_data=unknown), times=1)
    person.page.click("#hint")
    expect(person.page.locator("#message")).to_contain_text("Your turn")
    assert "restarted" in person.message()
    person.press("1")
    assert "restarted" not in person.message()


@pytest.mark.parametrize(
    ("error", "cause"), [(RuntimeError(), "500"), (qr.QwirkleError("No weights."), "No weights")]
)
def test_a_bot_that_fails_is_reported_and_asked_again(sit_down, monkeypatch, error, cause):
    def fail(name):
        raise error

    person = sit_down(state_of("R1", "R2 R3", "R5 R6"))
    with monkeypatch.context() as patch:
        patch.setattr(bots, "load", fail)
        person.page.click("#pass")
        expect(person.page.locator("#message")).to_contain_text(re.compile(f"bot.*{cause}"))
        person.undo(person.game)
        person.page.click("#pass")
        expect(person.page.locator("#message")).to_contain_text(cause)
    person.game = qr.play(person.game, qr.Pass())
    person.wait()
    assert person.message().startswith("Your turn.")
