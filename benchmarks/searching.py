"""`learn cards QUERY` as a whole process with a warm index."""

import subprocess
from functools import partial

from benchmarks.measure import ANKI, LEARN, Table, by_turns, cost_of
from benchmarks.sample import Sample

RUNS = 7
SEARCHES = (
    "abc",
    "意思 777",
    "front:*777* (is:review or tag:none) -flag:1",
    r"re:\b7+\b",
    "rated:4:1",
)


def run(table: Table, sample: Sample) -> None:
    for search in SEARCHES:
        commands = [LEARN, "-C", sample.workspace, "cards", search], [*ANKI, "search", sample.anki, search]
        found = [subprocess.run(each, check=True, stdout=subprocess.PIPE).stdout.count(b"\n") for each in commands]
        ours, theirs = by_turns(RUNS, *(partial(cost_of, command) for command in commands), warm_up=False)
        counts = f"{found[0]:,} found" + f", and {found[1]:,} in Anki" * (found[0] != found[1])
        table.row(f"`cards '{search}'`, {sample.cards:,} cards ({counts})", ours, theirs, sample.target(1.0))
