"""What is installed, and how to get the rest: the extras and the compiled kernel."""

import os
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
            f"pip install 'qwirkle-rules[{extra}]'",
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
    """Return how to get the compiled kernel."""
    if pure_is_set():
        return "For the compiled kernel, unset QWIRKLE_RULES_PURE."
    return (
        "For the compiled kernel, install a wheel made for this platform, or install a C compiler "
        "and then this package again, with pip's --force-reinstall --no-cache-dir."
    )
