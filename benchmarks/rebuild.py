"""Building the index from text, against Anki importing the notes and computing their states."""

import shutil
from pathlib import Path

from benchmarks.measure import ANKI, LEARN, Cost, Table, by_turns, cost_of
from benchmarks.sample import Sample

RUNS = 3


def run(table: Table, sample: Sample) -> None:
    def anki() -> Cost:
        (sample.anki / "imported.anki2").unlink(missing_ok=True)
        shutil.copyfile(sample.anki / "reviewed.anki2", sample.anki / "computed.anki2")
        return cost_of([*ANKI, "rebuild", sample.anki])

    ours, theirs = by_turns(RUNS, lambda: rebuild(sample.workspace), anki, warm_up=False)
    table.row(f"Rebuild from text, {sample.cards:,} cards", ours, theirs, sample.target(1.0), sample.target(1.0))


def rebuild(workspace: Path) -> Cost:
    shutil.rmtree(workspace / ".learn", ignore_errors=True)
    return cost_of([LEARN, "-C", workspace, "due"])
