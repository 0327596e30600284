"""Whether the uncompiled kernel is the user's choice, and how to get the compiled one."""

import os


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
