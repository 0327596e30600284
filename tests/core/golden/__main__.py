import platform
from pathlib import Path

import qwirkle_rules as qr
from tests.core.golden import GAMES, transcript

for name in GAMES:
    assert transcript(name) == Path(__file__).with_name(f"{name}.txt").read_text(), name
print(f"{len(GAMES)} pinned games agree on Python {platform.python_version()}, {qr.backend()}")
