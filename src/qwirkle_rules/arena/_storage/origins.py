"""Whose code a module is: the user's, this library's, or an installed package's."""

import sys
import sysconfig
from functools import cache
from hashlib import blake2s
from importlib.util import find_spec
from pathlib import Path

import qwirkle_rules

OURS = qwirkle_rules.__name__

_BUILT = (".so", ".pyd", ".c", ".html")
# No bot's move depends on these, so a change in one leaves results files good.
_BYSTANDERS = ("arena", "cli", "notation", "render", "testing")
_SITES = {"site-packages", "dist-packages"}


def package_of(module: object) -> str:
    """Return the top-level package in a module's name."""
    return str(module).partition(".")[0]


def is_installed(package: str) -> bool:
    """Say whether a package is Python's, this library, or a copy that an installer made."""
    if package in (OURS, "__main__"):
        return package == OURS
    try:
        spec = find_spec(package)
    except (ImportError, ValueError):  # Code that was made as the program ran has no spec.
        return False
    if spec is None or (not spec.has_location and not spec.submodule_search_locations):
        return package in sys.stdlib_module_names
    place = Path(spec.origin or next(iter(spec.submodule_search_locations or ())))
    return bool(_SITES & set(place.parts)) or place.is_relative_to(sysconfig.get_path("stdlib"))


def version_of(package: str) -> str:
    """Return an installed package's version. Ours is left out, since the rules never change."""
    members = getattr(sys.modules.get(package), "__dict__", {})
    return "" if package == OURS else str(members.get("__version__", ""))


@cache
def our_release() -> str:
    """Return a digest of the source and data behind our bots, the same for both kernels."""
    digest, root = blake2s(), Path(qwirkle_rules.__file__).parent
    for file in sorted(root.rglob("[!.]*"), key=Path.as_posix):
        is_built = file.suffix in _BUILT or file.parent.name == "__pycache__"
        if not is_built and file.relative_to(root).parts[0] not in _BYSTANDERS and file.is_file():
            digest.update(file.read_bytes())
    return digest.hexdigest()
