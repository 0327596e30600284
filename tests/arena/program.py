"""A program for the tests, which plays as `steady` does.

Its arguments are a file for the ids of its processes, and then its habits.
"""

import json
import os
import subprocess
import sys
import time

import qwirkle_rules as qr
from qwirkle_rules import notation
from tests.arena.players import SMALL, steady

log, *habits = sys.argv[1:]
ids = [os.getpid()]
if "parent" in habits:
    nap = [sys.executable, "-c", "import time; time.sleep(100)"]
    ids += [subprocess.Popen(nap, start_new_session=detached).pid for detached in (False, True)]
with open(log, "a") as file:
    print(*ids, file=file)

for line in sys.stdin:
    request = json.loads(line)
    view, seed = notation.from_data(request["view"], variants=[SMALL]), request["seed"]
    if "chatty" in habits:
        print("thinking", file=sys.stderr)
    if "hangs" in habits:
        time.sleep(100)
    if "flaky" in habits and seed % 11 == 0:
        sys.exit(3)
    move = steady(view, seed=seed)
    print(notation.format_move(move), flush=True)
    if qr.outcome(qr.apply(view, move)):
        if "gloats" in habits:
            print("I am out!", flush=True)
        if "leaves" in habits:
            break

if "stubborn" in habits:
    time.sleep(100)
print("bye", file=sys.stderr)
