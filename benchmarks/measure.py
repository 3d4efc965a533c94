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
    # 0 where it is not measured.
    mebibytes: float

    def __str__(self) -> str:
        time = f"{self.seconds * 1000:,.{2 if self.seconds < 0.01 else 0}f} ms"
        return f"{time}, {self.mebibytes:.0f} MiB" if self.mebibytes else time


def cost_of(command: Command) -> Cost:
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    return Cost(*json.loads(subprocess.run(launch, check=True, stdout=subprocess.PIPE).stdout))


def by_turns(runs: int, *measures: Callable[[], Cost], warm_up: bool = True) -> list[Cost]:
    """The median of each, after one run to warm up. Taking turns spreads any noise over all of them."""
    rounds = [[measure() for measure in measures] for _run in range(runs + warm_up)][warm_up:]
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


class Table:
    """Prints a Markdown table, a row at a time, and remembers whether a target was missed."""

    def __init__(self) -> None:
        self.missed = False
        self.notes: list[str] = []
        print("| Job | plainlearn | Anki | Time ratio | Memory ratio | Target |\n|---|---|---|---|---|---|", flush=True)

    def row(self, job: str, ours: Cost, theirs: Cost, time: float | None = None, memory: float | None = None) -> None:
        ratios = ours.seconds / theirs.seconds, ours.mebibytes and ours.mebibytes / theirs.mebibytes
        shown = " | ".join(f"{ratio:.2f}" if ratio else "" for ratio in ratios)
        print(f"| {job} | {ours} | {theirs} | {shown} | {self.verdict(ratios, (time, memory))} |", flush=True)

    def verdict(self, ratios: Sequence[float], targets: Sequence[float | None]) -> str:
        """Of time, and perhaps memory."""
        judged = [(ratio <= target, target) for ratio, target in zip(ratios, targets, strict=True) if target]
        self.missed = self.missed or not all(met for met, _target in judged)
        return "; ".join(f"{target}: {'met' if met else 'MISSED'}" for met, target in judged) or "none"
