"""Measure how well the testing kit finds the gallery's mistakes, at Hypothesis's default settings.

    python -m benchmarks.mistakes [MISTAKE ...] [--seeds N]

Each mistake and seed gets a run of pytest to itself, in an empty folder. All of it takes over 20
minutes of CPU time.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.testing.gallery import GALLERY

TEST = """
from hypothesis import given
from tests.testing.gallery import GALLERY, size_of

mistake = GALLERY[{name!r}]

@given(mistake.source(mistake.variant))
def test_it(case):
    assert not mistake.shows_in(case), f"shown by {{size_of(case)}} pieces"
"""


class Run(NamedTuple):
    """What one run of pytest reported, and how long it took from its start."""

    pieces: int | None  # in the shrunk case, if the mistake was caught
    cpu_seconds: float
    wall_seconds: float


def cpu_of_children() -> float:
    """Return the CPU time of the processes that have ended."""
    times = os.times()
    return times.children_user + times.children_system


def run(name: str, seed: int) -> Run:
    """Run pytest on one mistake."""
    paths = [str(Path(__file__).resolve().parents[1]), *filter(None, [os.getenv("PYTHONPATH")])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    command = [sys.executable, "-m", "pytest", "-q", "--hypothesis-profile=default"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "test_it.py").write_text(TEST.format(name=name))
        cpu, wall = cpu_of_children(), time.perf_counter()
        done = subprocess.run(
            [*command, f"--hypothesis-seed={seed}"],
            cwd=folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        seconds = cpu_of_children() - cpu, time.perf_counter() - wall
    found = re.search(r"shown by (\d+) pieces", done.stdout)
    if done.returncode and not found:
        print(f"{name}, seed {seed}, failed otherwise:\n{done.stdout}", file=sys.stderr)
    return Run(int(found[1]) if found else None, *seconds)


def row(name: str, runs: list[Run], extras: list[int]) -> str:
    """Return one line of the table. `extras` are the pieces beyond the fewest in each catch."""
    cpu = [one.cpu_seconds for one in runs]
    cells = [
        name,
        f"{len(extras)} of {len(runs)}",
        f"{extras.count(0)}",
        f"{max(extras, default='')}",
        f"{median(cpu):.1f}",
        f"{max(cpu):.1f}",
        f"{max(one.wall_seconds for one in runs):.1f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    """Print a line for each mistake, and one for all."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mistakes", nargs="*", default=list(GALLERY))
    parser.add_argument("--seeds", type=int, default=10)
    arguments = parser.parse_args()
    if unknown := set(arguments.mistakes) - set(GALLERY):
        parser.error(f"{min(unknown)} is not one of {', '.join(GALLERY)}")
    print("| Mistake | Caught | Smallest | Most extra | Median CPU s | Most CPU s | Most wall s |")
    print("|---" * 7 + "|")
    all_runs, all_extras = [], []
    for name in arguments.mistakes:
        runs = [run(name, seed) for seed in range(arguments.seeds)]
        extras = [one.pieces - GALLERY[name].fewest for one in runs if one.pieces is not None]
        print(row(name, runs, extras), flush=True)
        all_runs += runs
        all_extras += extras
    print(row("All", all_runs, all_extras))


if __name__ == "__main__":
    main()
