"""Fuzz a reader with atheris, which is installed separately.

    python tools/fuzz_notation.py sheet -max_total_time=60
    python tools/fuzz_notation.py save -max_total_time=60

A reader must raise a short `QwirkleError`, or give a state that can be saved and played to an end.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["qwirkle_rules"]):
    import qwirkle_rules as qr
    from qwirkle_rules import notation

ROOT = Path(__file__).parents[1]
READERS = {"sheet": notation.parse_sheet, "save": notation.loads}
SAMPLES = {
    "sheet": [ROOT / "examples" / "score_sheet.txt", *(ROOT / "tests/notation/sheets").iterdir()],
    "save": list((ROOT / "tests" / "notation" / "saves").glob("*.json")),
}
CUBES_SHEET = "Game: 1\nvariant: cubes\nplayers: A, B\nA: reroll R1\nA: red star@0,0 R2@1,0"


def try_reading(read, data):
    """Raise an exception if a reader mishandles some bytes."""
    try:
        found = read(data)
    except qr.QwirkleError as error:
        if len(str(error)) > 1000 or not str(error).isprintable():
            raise
        return
    state = found if isinstance(found, qr.State) else found.state
    assert notation.loads(notation.dumps(state)) == state
    assert qr.playout(qr.determinize(state, seed=0), seed=0).outcome


def main(kind, *options):
    """Fuzz one reader, starting from the project's own samples."""
    corpus = Path(tempfile.mkdtemp(prefix=f"qwirkle-{kind}-"))
    for sample in SAMPLES[kind]:
        shutil.copy(sample, corpus)
    (corpus / "cubes.txt").write_text(CUBES_SHEET)
    atheris.Setup(
        [sys.argv[0], str(corpus), *options], lambda data: try_reading(READERS[kind], data)
    )
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in READERS:
        sys.exit(__doc__)
    main(*sys.argv[1:])
