"""The pinned games, on every other Python that this machine has."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import qwirkle_rules as qr

PYENV = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"), "versions")


def interpreters():
    for minor in set(range(11, 20)) - {sys.version_info.minor}:
        name = f"python3.{minor}"
        found = [*PYENV.glob(f"*/bin/{name}"), *filter(None, [shutil.which(name)])]
        yield from found[:1]


ALONE = pytest.mark.skip(reason="No other Python from 3.11 on is on the PATH or in pyenv.")
OTHERS = sorted(interpreters(), key=str) or [pytest.param("none", marks=ALONE)]


@pytest.mark.once
@pytest.mark.parametrize("python", OTHERS, ids=lambda path: Path(path).name)
def test_the_pinned_games_are_the_same(python):
    # attrs and the uncompiled kernel are plain Python, so any version can import this copy of them.
    folders = [Path(package.__file__).parents[1] for package in (qr, attrs)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))}
    output = subprocess.check_output(
        [python, "-m", "tests.core.golden"],
        cwd=Path(__file__).parents[1],
        env=environment,
        text=True,
    )
    assert f"pinned games agree on Python {Path(python).name.removeprefix('python')}." in output
