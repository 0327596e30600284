"""Things that go wrong around a command."""

import subprocess
import sys
from pathlib import Path

import pytest

SHEET = "Anna: R1@0,0 R2@1,0\nChris: R3@2,0\n"
QWIRKLE = [sys.executable, "-m", "qwirkle_rules"]


@pytest.mark.once
def test_a_sheet_on_standard_input_is_not_overwritten(tmp_path):
    path = tmp_path / "sheet.txt"
    path.write_text(SHEET)
    with path.open() as sheet:
        done = subprocess.run([*QWIRKLE, "score", "-", "--svg", path], stdin=sheet)
    assert (done.returncode, path.read_text()) == (2, SHEET)


@pytest.mark.once
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="There is no full device to write to.")
def test_a_version_that_cannot_be_printed_gives_no_traceback():
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [*QWIRKLE, "--version"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert done.returncode != 0
    assert done.stderr.startswith("Error: No space left")
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("name", "code"),
    [("quits_early", "raise SystemExit(0)"), ("quits_late", "def bot(view, seed): exit(0)")],
)
def test_a_bot_that_exits_is_an_error(run, name, code):
    Path(f"{name}.py").write_text("from sys import exit\n" + code)
    result = run("hint", "-", "--hand", "R4 R5 R6 B1 B2 B3", "--bot", f"{name}:bot", input=SHEET)
    assert (result.exit_code, "SystemExit" in result.stderr) == (1, True)
