"""The terminal sessions in the manual's page on the command line."""

import re
import shlex
from doctest import ELLIPSIS, NORMALIZE_WHITESPACE, OutputChecker
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "command-line.md"


def commands():
    """Yield each command of the page, and the output that is shown for it."""
    page = PAGE.read_text(encoding="utf-8")
    for session in re.findall(r"(?s)```console\n(.*?)```", page):
        for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", session):
            yield shlex.split(command), shown


def without_estimates(shown):
    """Put dots for each line with an estimate, since those move whenever the bots improve."""
    return re.sub(r"(?m)^.*(%|\d\.\d).*$", "...", shown)


@pytest.mark.once
def test_the_commands_print_what_the_page_shows(run):
    tried = set()
    for (program, *args), shown in commands():
        if program == "cat":
            Path(*args).write_text(shown, encoding="utf-8")
            continue
        result = run(*args, *(["--budget", 50] if args[0] in ("hint", "review") else []))
        assert result.exit_code == 0, result.stderr
        flags = ELLIPSIS | NORMALIZE_WHITESPACE
        assert OutputChecker().check_output(without_estimates(shown), result.stdout, flags), args
        tried.add(args[0])
    assert tried >= {"score", "hint", "review", "demo"}
