"""`learn import` of 10,000 English words, which the dictionary fills, beside Anki's import of the same rows."""

import contextlib
import csv
import json
import sys
import tempfile
from itertools import islice
from pathlib import Path

from benchmarks.measure import LEARN, Cost, Table, by_turns, cost_of
from benchmarks.sample import Sample
from plainlearn.dictionaries import frequency
from plainlearn.dictionaries.library import open_library

WORDS, RUNS = 10_000, 3
_IMPORTER = (sys.executable, Path(__file__).with_name("anki_importer.py"))


def run(table: Table, sample: Sample) -> None:
    with contextlib.closing(open_library("en", "zh")) as library:
        words = (word for word in frequency.shares("en") if word.isalpha() and len(word) > 2)
        headwords = list(islice((word for word in words if library.lemmas(word)[:1] == [word]), WORDS))
    with tempfile.TemporaryDirectory() as folder:
        glossed, bare = Path(folder, "glossed.csv"), Path(folder, "bare.txt")
        with open(glossed, "w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows((word, f"n. 意思{number}") for number, word in enumerate(headwords))
        bare.write_text("\n".join(headwords), encoding="utf-8")
        with_meanings, without, theirs = by_turns(
            RUNS, lambda: _ours(glossed), lambda: _ours(bare), lambda: _theirs(glossed), warm_up=False
        )
    table.row(f"`import` of {WORDS:,} words with meanings, each joined to its entry", with_meanings, theirs)
    table.row(f"`import` of {WORDS:,} bare words", without, theirs)


def _ours(path: Path) -> Cost:
    with tempfile.TemporaryDirectory() as workspace:
        cost = cost_of([LEARN, "-C", workspace, "import", path])
        saved = sum(len(json.loads(shard.read_bytes())) for shard in Path(workspace, "words").glob("*.json"))
        assert saved > 0.99 * WORDS, saved
    return cost


def _theirs(path: Path) -> Cost:
    with tempfile.TemporaryDirectory() as profile:
        return cost_of([*_IMPORTER, "csv", Path(profile, "collection.anki2"), path])
