"""Naming the extra that a missing import belongs to."""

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
