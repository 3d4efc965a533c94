"""Run the benchmarks. The exit code is 1 if a target is missed."""

import argparse
import compileall
import os
import sys
import tempfile
import time
from pathlib import Path

import plainlearn
from benchmarks import (
    browser,
    commands,
    editing,
    editor,
    growth,
    importing,
    offline,
    planning,
    rating,
    rebuild,
    searching,
    suspending,
    sync,
    watcher,
    word_list,
    words,
)
from benchmarks.measure import Table
from benchmarks.sample import make_sample

# These run at every size, and the others only at the largest.
AT_EVERY_SIZE = {"commands": commands.run, "rating": rating.run, "rebuild": rebuild.run}
JOBS = {
    "editing": editing.run,
    "editor": editor.run,
    "browser": browser.run,
    "importing": importing.run,
    "offline": offline.run,
    "searching": searching.run,
    "suspending": suspending.run,
    "sync": sync.run,
    "watcher": watcher.run,
    "word-list": word_list.run,
    "words": words.run,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, nargs="+", default=[10_000, 100_000])
    names = [*AT_EVERY_SIZE, *JOBS, "growth", "planning"]
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    arguments = parser.parse_args()
    table, started = Table(), time.monotonic()
    # As an installer does, and as it did for Anki. A checkout may be set never to keep its bytecode.
    compileall.compile_dir(Path(plainlearn.__file__).parent, quiet=1)
    # Ratings made while timing go into a file of their own.
    os.environ["LEARN_DEVICE"] = "timing"
    sizes = sorted(set(arguments.cards))
    with tempfile.TemporaryDirectory() as folder:
        with_cards = set(arguments.only) - {"planning"}
        needed = sizes if with_cards - set(JOBS) else sizes[-1:] if with_cards else []
        samples = [make_sample(Path(folder, str(cards)), cards) for cards in needed]
        for name, job in (AT_EVERY_SIZE | JOBS).items():
            for sample in (samples[-1:] if name in JOBS else samples) if name in arguments.only else ():
                job(table, sample)
        if "growth" in arguments.only and len(samples) > 1:
            growth.run(table, samples[0], samples[-1])
    if "planning" in arguments.only:
        planning.run(table)
    table.notes.append(f"\nThis took {(time.monotonic() - started) / 60:.1f} minutes.")
    print("", *table.notes, sep="\n")
    return int(table.missed)


if __name__ == "__main__":
    sys.exit(main())
