"""What is installed, and how to get the rest: the extras and the compiled kernel."""

import os
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports of an extra's packages, so that a missing one says how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This needs {error.name}, from the '{extra}' extra: "
            f'pip install "qwirkle-rules[{extra}]"',  # Single quotes do not quote in cmd.exe.
            name=error.name,
        ) from error


def pure_is_set() -> bool:
    """Say whether the environment asks for the uncompiled kernel."""
    return os.environ.get("QWIRKLE_RULES_PURE", "0") not in ("", "0")


def pure_was_built() -> bool:
    """Say whether the build was asked for no kernel. One that failed still names its platform."""
    from importlib.metadata import distributions  # Slow to import, and seldom needed.

    ours = next(iter(distributions(name="qwirkle-rules")), None)
    return ours is not None and "-none-any" in (ours.read_text("WHEEL") or "")


def advice() -> str:
    """Return why the kernel is not compiled, and how to get the compiled one."""
    if pure_is_set():
        return "For the compiled kernel, unset QWIRKLE_RULES_PURE."
    header = os.path.join(sysconfig.get_path("include"), "Python.h")
    if pure_was_built():
        remedy = "This copy was built with QWIRKLE_RULES_PURE set. Leave that variable unset."
    elif os.path.exists(header):
        remedy = "No C compiler worked when this copy was built, so install a C compiler."
    else:
        remedy = (
            f"Python's C headers are missing: there is no {header}. Install them (python3-dev on "
            "Debian and Ubuntu, python3-devel on Fedora), and a C compiler if you have none."
        )
    return (
        f"{remedy} Then install this package again from its source, with pip's --force-reinstall "
        "--no-cache-dir or uv's --reinstall-package qwirkle-rules."
    )
