import sys

import pytest
from click.testing import CliRunner

from qwirkle_rules.cli._group import qwirkle


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run `qwirkle` in an empty folder. An exception that would be a traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)

    def run(*args, input=None):
        return CliRunner().invoke(qwirkle, list(map(str, args)), input, catch_exceptions=False)

    return run
