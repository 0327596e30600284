"""The entry point that every `import hypothesis` runs, even in a program that never uses us.

It stands outside the package, since importing any part of that loads the kernel. Whichever of the
two libraries is imported second calls `register`.
"""

import sys


def register() -> None:
    """Teach `st.from_type` the value types, if the program has imported them."""
    if sys.modules.get("qwirkle_rules"):
        from qwirkle_rules import _hypothesis

        _hypothesis.register()
