"""Run the benchmarks. The exit code is 1 if a target is missed."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks import browser, commands, watcher, words
from benchmarks.measure import Table
from benchmarks.sample import make_sample

JOBS = {"browser": browser.run, "commands": commands.run, "watcher": watcher.run, "words": words.run}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--only", nargs="+", choices=JOBS, default=list(JOBS))
    arguments = parser.parse_args()
    table = Table()
    for cards in arguments.cards:
        with tempfile.TemporaryDirectory() as folder:
            sample = make_sample(Path(folder), cards)
            for job in arguments.only:
                JOBS[job](table, sample)
    print("", *table.notes, sep="\n")
    return int(table.missed)


if __name__ == "__main__":
    sys.exit(main())
