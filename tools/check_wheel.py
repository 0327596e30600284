"""Check an installed wheel, from the project's root: `python -m tools.check_wheel`.

A build whose compiler fails still makes a wheel, so this is what keeps such a wheel from shipping.
"""

import runpy
import sys
import sysconfig
from importlib.resources import files
from pathlib import Path

import qwirkle_rules as qr
from qwirkle_rules import bots

assert Path(qr.__file__).resolve().is_relative_to(Path(sys.prefix).resolve()), "No wheel is in use."
assert qr.backend() == "compiled", "The kernel did not compile."
if sysconfig.get_config_var("Py_GIL_DISABLED"):
    assert not vars(sys)["_is_gil_enabled"](), "The import turned the GIL on."

for data in ("py.typed", "notation/save.schema.json", "testing/perft.json"):
    assert files(qr).joinpath(data).is_file(), data
for variant in (qr.TILES, qr.CUBES):
    for players in (2, 3):  # Each has a file of weights.
        state = qr.new_game(variant, players=players, seed=1).state
        assert qr.check(state, bots.learned(qr.view(state, state.seat), seed=1)) is None

runpy.run_module("tests.core.golden")
