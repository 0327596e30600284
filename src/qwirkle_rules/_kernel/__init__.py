"""The hot work, on integers only. Start reading at `encoding`, then `grid`, then `finder`.

Each module here is ordinary Python. Where a `.pxd` file stands beside it, Cython compiles the
same source with those C types, and Python prefers the compiled module.
"""

import os
import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from typing import Literal

from qwirkle_rules._support.compiling import pure_is_set

if pure_is_set() and os.path.isdir(__path__[0]):
    # A finder that knows only source files does not see the compiled modules.
    sys.path_importer_cache[__path__[0]] = FileFinder(
        __path__[0], (SourceFileLoader, SOURCE_SUFFIXES)
    )

from qwirkle_rules._kernel import grid


def backend() -> Literal["compiled", "python"]:
    """Say which kernel is running. Both give the same results.

    Set `QWIRKLE_RULES_PURE=1` before the import to force the uncompiled one.

    >>> qr.backend() in ("compiled", "python")
    True
    """
    return "python" if grid.__file__.endswith((".py", ".pyc")) else "compiled"
