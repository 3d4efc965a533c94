"""Suspending the tenth of the cards that a search finds, as a whole process with a warm index."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.growth import copy_of
from benchmarks.measure import ANKI, LEARN, Command, Cost, Table, by_turns, cost_of
from benchmarks.sample import Sample

RUNS = 7


def run(table: Table, sample: Sample) -> None:
    with tempfile.TemporaryDirectory(dir=sample.workspace.parent) as folder:
        learn = [LEARN, "-C", copy_of(sample, Path(folder, "suspended"))]
        shutil.copy(sample.anki / "collection.anki2", folder)
        subprocess.run([*learn, "due"], check=True, capture_output=True)
        ours, theirs = by_turns(RUNS, _by_tenths([*learn, "suspend", "--yes"]), _by_tenths([*ANKI, "suspend", folder]))
        for command in ([*learn, "cards"], [*ANKI, "search", folder]):
            listed = subprocess.run([*command, "is:suspended"], check=True, stdout=subprocess.PIPE).stdout
            assert listed.count(b"\n") == sum(number % 10 <= RUNS for number in range(sample.cards))
        undo = cost_of([*learn, "undo"])
    table.row(f"Suspending {sample.cards // 10:,} of {sample.cards:,} cards", ours, theirs, sample.target(1.0))
    table.notes.append(f"Undoing that suspension takes {undo}.")


def _by_tenths(command: Command) -> Callable[[], Cost]:
    """Each run takes the cards whose number ends in the next digit, which lie in every file."""
    digits = iter(range(10))
    return lambda: cost_of([*command, f'"front:*{next(digits)} mean?"'])
