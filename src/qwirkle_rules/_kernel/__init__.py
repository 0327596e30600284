"""The hot work, on integers only. Start reading at `encoding`, and go on to `board`.

The source is ordinary Python. `setup.py` joins every module that has a `.pxd` file into one, which
Cython compiles with those C types. So no two of them may use one name at the top level.
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal

from qwirkle_rules._support.installing import pure_is_set

_IS_COMPILED = not pure_is_set() and find_spec("qwirkle_rules._kernel.compiled") is not None

if TYPE_CHECKING or not _IS_COMPILED:
    from qwirkle_rules._kernel.api import *  # noqa: F403
else:
    from qwirkle_rules._kernel.compiled import *  # noqa: F403


def backend() -> Literal["compiled", "python"]:
    """Say which kernel is running. Both give the same results.

    Set `QWIRKLE_RULES_PURE=1` before the import to force the uncompiled one.

    >>> qr.backend() in ("compiled", "python")
    True
    """
    return "compiled" if _IS_COMPILED else "python"
