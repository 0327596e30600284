"""Playouts on two threads against one: `python benchmarks/threads.py`. It needs two idle cores.

Each figure is the median of the rounds. If two threads take no more CPU time than one but as much
wall time, then either the machine is busy or they are waiting for each other.
"""

import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from workloads import Work, api_games, batches, playouts

import qwirkle_rules as qr

ROUNDS = 7


def seconds(work: Work, games: int, threads: int) -> tuple[float, float]:
    """Return the wall time and the CPU time of some games, shared out among threads."""
    wall, cpu = time.perf_counter(), time.process_time()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(lambda first: sum(map(work, range(first, games, threads))), range(threads)))
    return time.perf_counter() - wall, time.process_time() - cpu


def report(name: str, work: Work, games: int) -> None:
    """Print the times of one thread and of two."""
    rounds = [(*seconds(work, games, 1), *seconds(work, games, 2)) for _ in range(ROUNDS)]
    wall, cpu, wall_of_two, cpu_of_two = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"{name}, {games:,} calls: one thread {wall:.2f} s (CPU {cpu:.2f}), "
        f"two {wall_of_two:.2f} s (CPU {cpu_of_two:.2f}): {wall / wall_of_two:.2f} times as fast"
    )


if __name__ == "__main__":
    gil = "on" if getattr(sys, "_is_gil_enabled", lambda: True)() else "off"
    print(f"Python {sys.version.split()[0]}, {qr.backend()} kernel, GIL {gil}")
    report("playouts of 100", batches(qr.TILES, 2), 100)
    report("playout", playouts(qr.TILES, 2), 5000)
    report("immutable API", api_games(qr.TILES, 2), 200)
