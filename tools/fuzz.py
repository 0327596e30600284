"""Fuzz a reader with atheris: `python -m tools.fuzz READER -max_total_time=60`, or `make fuzz`.

A reader must raise a short `QwirkleError`, or give a value that can be written and read again. A
state must also play to an end. Sheets and saves may name any of the example house rules.
"""

import json
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["qwirkle_rules", "examples"]):
    import qwirkle_rules as qr
    from examples.house_rules import HOUSE_RULES
    from qwirkle_rules import arena, bots, notation, render

TESTS = Path(__file__).parents[1] / "tests"


def read_results(data: bytes) -> arena.Results:
    """Read a results file that has these bytes."""
    with tempfile.NamedTemporaryFile(buffering=0) as file:
        file.write(data)
        return arena.read_results(file.name)


def read_data(data: bytes) -> object:
    """Read a request's body as a server would, once it has proved to be JSON."""
    try:
        parsed = json.loads(data)
    except (ValueError, RecursionError):
        return None
    return notation.from_data(parsed, variants=HOUSE_RULES)


READERS: dict[str, Callable[[bytes], object]] = {
    "sheet": partial(notation.parse_sheet, variants=HOUSE_RULES),
    "save": partial(notation.loads, variants=HOUSE_RULES),
    "data": read_data,
    "board": notation.parse_board,
    "move": lambda data: notation.parse_move(data.decode(errors="replace")),
    "results": read_results,
}


def samples(reader: str) -> list[bytes]:
    """Return the tests' files for a reader, and its form of a short game of each variant."""
    folders = {"sheet": "notation/sheets", "save": "notation/saves", "results": "arena/data"}
    files = (TESTS / folders[reader]).iterdir() if reader in folders else ()
    written = []
    for variant in (qr.TILES, qr.CUBES, *HOUSE_RULES):
        game = qr.new_game(variant, players=qr.player_counts(variant)[0], seed=1)
        for bot in (bots.greedy, bots.careful) * 3:
            game = qr.play(game, move := bot(game.state, seed=1))
        ended = qr.playout(game.state, seed=1).outcome
        fault, points = qr.check(game.state, qr.Drew(None)), qr.history(game)[0].score
        values = filter(None, (game.state, move, ended, fault, points))
        written += {
            "sheet": [notation.format_sheet(game)],
            "save": [notation.dumps(game), notation.dumps(qr.view(game.state, 0))],
            "data": [json.dumps(notation.to_data(value)) for value in values],
            "board": [notation.format_board(game.state.board), render.text(game.state)],
            "move": [notation.format_move(move), "red square at 1, 0 and r1@0,0", "swap 2"],
        }.get(reader, [])
    return [*map(Path.read_bytes, files), *map(str.encode, written)]


def try_reading(read: Callable[[bytes], object], data: bytes) -> None:
    """Raise an exception if a reader mishandles some bytes."""
    try:
        found = read(data)
    except qr.QwirkleError as error:
        if len(str(error)) > 1000 or not str(error).isprintable():
            raise
        return
    match found:
        case qr.State() | qr.Game() | notation.Sheet():
            state = found if isinstance(found, qr.State) else found.state
            assert notation.loads(notation.dumps(state), variants=HOUSE_RULES) == state
            assert qr.playout(qr.determinize(state, seed=0), seed=0).outcome
        case qr.Board():
            assert notation.parse_board(notation.format_board(found)) == found
        case qr.Place() | qr.Exchange() | qr.Reroll():
            assert notation.from_data(notation.to_data(found)) == found
            is_empty = found in (qr.Place({}), qr.Exchange(), qr.Reroll([]))  # Never legal.
            assert is_empty or notation.parse_move(notation.format_move(found)) == found
        case qr.Violation() | qr.Outcome() | qr.Score():
            assert notation.from_data(notation.to_data(found)) == found
        case arena.Results():
            assert str(found)


def main(reader: str, *options: str) -> None:
    """Fuzz one reader. Inputs that reach new code are kept in `build/fuzz` for the next run."""
    corpus = Path("build/fuzz", reader)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(samples(reader)):
        (corpus / f"sample-{number}").write_bytes(sample)
    arguments = [sys.argv[0], str(corpus), f"-artifact_prefix={corpus}-", *options]
    atheris.Setup(arguments, lambda data: try_reading(READERS[reader], data))
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in READERS:
        sys.exit(f"{__doc__}\nThe readers are {', '.join(READERS)}.")
    main(*sys.argv[1:])
