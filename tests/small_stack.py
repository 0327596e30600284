"""Run every package's work in a thread with a small stack. An overflow kills the process."""

import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import attrs

import qwirkle_rules as qr
from examples.house_rules import HOUSE_RULES
from qwirkle_rules import adapters, arena, bots, notation, render, staging, testing
from qwirkle_rules.variants import Tiles
from tests.helpers import greedy_game, seatable, state_of


def use(variant):
    game = greedy_game(variant, seatable(variant, 2), seed=1, moves=4)
    state, move = game.state, qr.legal_moves(game.state)[0]
    seen = qr.view(state, state.seat)
    list(qr.legal_moves(state)), qr.lines(state.board), qr.open_cells(state.board, variant=variant)
    qr.history(qr.resign(game, 0)), qr.events_seen(game, 0), qr.determinize(seen, seed=1)
    qr.playout(state, seed=1, policy="random", turns=4).events, qr.playout(game.start, seed=1).state
    qr.playouts(seen, 2, seed=1, policy=bots.learned, turns=2)
    for name in bots.NAMES:
        bots.load(name)(seen, seed=1, **({"budget": 500} if name == "search" else {}))
    bots.analyse(seen, seed=1, budget=500), adapters.afterstates(seen)
    draft = adapters.ActionDraft(state)
    adapters.observe(draft, 0), draft.actions_for(move), staging.Draft(state).status
    render.svg(state), render.text(state)
    notation.loads(notation.dumps(game), variants=[variant])
    notation.parse_sheet(notation.format_sheet(game), variants=[variant])


def go_deep():
    hands = ["R2 R3 B1 G1 Y2", "O2 O3 B2 B3 P1"]
    bots.solve_endgame(state_of("R1", *hands, bag=""), budget=20_000)
    patient = Tiles(attrs.evolve(qr.TILES.rules, stall_rounds=1000))
    game = qr.resume(state_of("R1", "B2", "B3", "R2", variant=patient, bag=""))
    for _ in range(2900):
        game = qr.play(game, qr.Pass())
    del game
    bots.review(greedy_game(qr.CUBES, 2, seed=1, moves=1), seed=1, budget=100)
    lone = Tiles(attrs.evolve(patient.rules, min_players=1))
    assert testing.perft(state_of("R1", "", variant=lone, bag="R2"), 200) == 1
    with suppress(qr.NotationError):
        notation.loads("[" * 100_000)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "run.jsonl")
        arena.match(["greedy", "random"], games=2, path=path)
        path.write_text("[" * 100_000)
        with suppress(qr.NotationError):
            arena.read_results(path)
    testing.check_variant(qr.TILES, examples=2)


def work():
    for variant in (qr.TILES, qr.CUBES, *HOUSE_RULES[-8:-1], HOUSE_RULES[2]):
        use(variant)
    go_deep()
    return qr.backend()


if __name__ == "__main__":
    threading.stack_size(256 * 1024)
    with ThreadPoolExecutor(1) as pool:
        print(pool.submit(work).result())
