"""Timing whole processes, and printing how they compare."""

import json
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]
LEARN = Path(sys.executable).with_name("learn")
ANKI = (sys.executable, Path(__file__).with_name("anki_peer.py"))

# A child's peak memory starts from its parent's, so a bare interpreter starts each command.
_LAUNCHER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
_pid, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print([time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)])
sys.exit(bool(status))
"""


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def cost_of(command: Command) -> Cost:
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    return Cost(*json.loads(subprocess.run(launch, check=True, stdout=subprocess.PIPE).stdout))


def by_turns(runs: int, *measures: Callable[[], Cost]) -> list[Cost]:
    """The median of each, after one run to warm up. Taking turns spreads any noise over all of them."""
    rounds = [[measure() for measure in measures] for _run in range(runs + 1)][1:]
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


class Table:
    """Prints a Markdown table, a row at a time, and remembers whether a target was missed."""

    def __init__(self) -> None:
        self.missed = False
        self.notes: list[str] = []
        print("| Job | plainlearn | Anki | Time ratio | Memory ratio | Target |\n|---|---|---|---|---|---|", flush=True)

    def row(self, job: str, ours: Cost, theirs: Cost, time: float | None = None, memory: float | None = None) -> None:
        ratios = ours.seconds / theirs.seconds, ours.mebibytes / theirs.mebibytes
        met = all(target is None or ratio <= target for ratio, target in zip(ratios, (time, memory), strict=True))
        self.missed = self.missed or not met
        verdict = f"{time}: {'met' if met else 'MISSED'}" if time else "none"
        costs = " | ".join(f"{cost.seconds * 1000:,.0f} ms, {cost.mebibytes:.0f} MiB" for cost in (ours, theirs))
        print(f"| {job} | {costs} | {ratios[0]:.2f} | {ratios[1]:.2f} | {verdict} |", flush=True)
