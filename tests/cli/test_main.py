import os
import runpy
import subprocess
import sys

import pytest

import qwirkle_rules as qr
from qwirkle_rules.cli import main
from qwirkle_rules.cli._terminal import print_table


def python(*args, env=None, **more):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **more}
    return subprocess.run([sys.executable, *args], env=os.environ | (env or {}), **options)


def test_the_package_runs_as_the_command_and_names_its_backend(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["-m", "--version"])
    with pytest.raises(SystemExit) as caught:
        runpy.run_module("qwirkle_rules", run_name="__main__")
    assert caught.value.code == 0
    assert capsys.readouterr().out == f"qwirkle {qr.__version__} ({qr.backend()} backend)\n"


@pytest.mark.once
@pytest.mark.parametrize("package", ["click", "rich.console"])
def test_a_missing_extra_is_named_without_a_traceback(package):
    code = f"import sys; sys.modules[{package!r}] = None; import qwirkle_rules.cli as c; c.main()"
    result = python("-c", code)
    assert result.returncode == 1
    assert result.stderr.count(b"\n") == 1
    assert b"qwirkle-rules[cli]" in result.stderr


@pytest.mark.once
def test_starting_loads_nothing_heavy():
    code = "import sys, qwirkle_rules.cli._group; print(*sys.modules)"
    loaded = set(python("-c", code).stdout.decode().split())
    assert "click" in loaded
    assert not loaded & {"matplotlib", "numpy", "dask", "hypothesis", "qwirkle_rules.arena"}


@pytest.mark.once
def test_a_name_that_the_terminal_cannot_show_does_not_stop_the_report():
    sheet, env = "李: R1@0,0".encode(), {"PYTHONIOENCODING": "cp1252"}
    result = python("-m", "qwirkle_rules", "score", "-", input=sheet, env=env)
    assert (result.returncode, result.stderr) == (0, b"")
    assert rb"\u674e" in result.stdout


@pytest.mark.once
@pytest.mark.skipif(os.name != "posix", reason="Windows reports a closed pipe differently")
def test_a_reader_that_leaves_early_causes_no_complaint():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as closed:
        assert python("-m", "qwirkle_rules", "demo", stdout=closed).stderr == b""


@pytest.mark.parametrize(("no_color", "has_escapes"), [("", True), ("1", False)])
def test_a_terminal_gets_styles_unless_no_color_is_set(monkeypatch, capsys, no_color, has_escapes):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    print_table(["Points"], [[3]])
    assert ("\x1b" in capsys.readouterr().out) == has_escapes


def test_a_closed_standard_input_is_explained(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(SystemExit, match="2"):
        main(["score", "-"])
    assert "Standard input is closed" in capsys.readouterr().err
