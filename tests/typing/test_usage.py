import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.once
def test_a_users_strict_mypy_accepts_right_code_and_catches_mistakes(tmp_path):
    # Away from the checkout, mypy finds the installed package and none of the project's settings.
    tmp_path.joinpath("usage.py").write_bytes(Path(__file__).with_name("usage.py").read_bytes())
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", "usage.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.stdout.startswith("Success"), done.stdout + done.stderr
