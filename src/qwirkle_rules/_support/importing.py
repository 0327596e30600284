"""Finding what a user names as `module:name`. Importing runs code, so no file may name one."""

import re
import sys
from functools import reduce
from importlib import import_module, invalidate_caches


def is_reference(text: str) -> bool:
    """Say whether some text has the form `module:name`, with or without dots in either."""
    module, _, path = text.partition(":")
    return all(part.isidentifier() for part in [*module.split("."), *path.split(".")])


def split_arguments(text: str) -> tuple[str, str]:
    """Cut a name such as `module:name:a=1,b=2` before its arguments, if it has any."""
    colon = re.search(r":(?=\s*\w+\s*=)", text)
    return (text[: colon.start()], text[colon.end() :]) if colon else (text, "")


def look_first_in(directory: str, name: str) -> None:
    """If a name is to be imported, let it be found in a directory, as `python -m` would.

    The directory stays on the path, for code that imports more as it runs.
    """
    if ":" in split_arguments(name)[0] and directory not in sys.path:
        sys.path.insert(0, directory)
        invalidate_caches()


def imported(reference: str, what: str, error: type[Exception]) -> object:
    """Return the object that a reference names, or raise `error` with the cause."""
    module, _, path = reference.partition(":")
    try:
        found: object = import_module(module)
        return reduce(getattr, path.split("."), found)
    except (Exception, SystemExit) as cause:
        problem = f"{type(cause).__name__}: {cause}"
        raise error(f"The {what} {reference} cannot be loaded. {problem}") from cause
