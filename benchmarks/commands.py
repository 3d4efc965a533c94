"""`learn due` and `learn grade` as whole processes with a warm index."""

import json
import subprocess

from benchmarks.measure import ANKI, LEARN, Table, by_turns, cost_of
from benchmarks.sample import Sample

TARGET = 0.35
RUNS = 15


def run(table: Table, sample: Sample) -> None:
    learn, size = (LEARN, "-C", sample.workspace), f"{sample.cards:,} cards"
    counts = json.loads(subprocess.run([*learn, "due", "--json"], check=True, stdout=subprocess.PIPE).stdout)
    assert (counts["due"], counts["new"]) == (len(sample.due_ids), 0), counts
    ids = iter(sample.due_ids)
    due, anki_due, grade, anki_grade, anki_start = by_turns(
        RUNS,
        lambda: cost_of([*learn, "due"]),
        lambda: cost_of([*ANKI, "due", sample.anki]),
        lambda: cost_of([*learn, "grade", next(ids), "good"]),
        lambda: cost_of([*ANKI, "grade", sample.anki]),
        lambda: cost_of([*ANKI, "start", sample.anki]),
    )
    table.row(f"`due`, {size} ({counts['due']:,} due)", due, anki_due, TARGET, TARGET)
    table.row(f"`grade`, {size}", grade, anki_grade, TARGET, TARGET)
    table.notes.append(
        f"At {size}, starting Anki's library is {anki_start.seconds / anki_due.seconds:.0%} of its due count."
    )
