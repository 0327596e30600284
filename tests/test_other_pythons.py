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


@pytest.mark.once
@pytest.mark.parametrize(
    "python", sorted(interpreters(), key=str), ids=lambda path: Path(path).name
)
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
