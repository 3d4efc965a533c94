"""Measure the embedded dictionary: coverage, the quality of its first gloss, and speed.

    python -m benchmarks.dictionary               every figure in docs/dictionaries.md
    python -m benchmarks.dictionary --sample 3    100 unlabelled B2 and C1 words, drawn with seed 3

It builds the dictionary afresh in a temporary folder, and exits with 1 if coverage misses a target.
"""

import argparse
import csv
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import lemminflect
import wordfreq

from plainlearn.dictionaries.library import Library, open_library

LABELS = Path(__file__).with_name("dictionary_labels")
LEMMAS = 5_000
TARGETS = {"IPA": 0.98, "English definition": 0.93, "Chinese gloss": 0.87}
WARM_LOOKUP = "from plainlearn.dictionaries.library import open_library; open_library().define('went')"


def commonest_lemmas() -> list[str]:
    """wordfreq's commonest words as LemmInflect's lemmas. The dictionary has no say: names stay in."""
    lemmas: dict[str, None] = {}
    for word in wordfreq.iter_wordlist("en"):
        if word.isascii() and word.isalpha() and (len(word) > 1 or word in "ai"):
            found = [lemma for some in lemminflect.getAllLemmas(word).values() for lemma in some]
            lemmas[word if word in found or not found else found[0]] = None
            if len(lemmas) == LEMMAS:
                break
    return list(lemmas)


def report_coverage(library: Library, lemmas: list[str]) -> bool:
    found = [definition for lemma in lemmas if (definition := library.define(lemma))]
    counts = {
        "IPA": sum(bool(library.pronounce(lemma)) for lemma in lemmas),
        "English definition": sum(bool(definition.senses) for definition in found),
        "Chinese gloss": sum(bool(definition.glosses) for definition in found),
        "IPA inside a definition": sum(bool(definition.ipa) for definition in found),
        "Example": sum(any(sense.examples for sense in definition.senses) for definition in found),
    }
    for name, count in counts.items():
        target = f" (target {TARGETS[name]:.0%})" if name in TARGETS else ""
        print(f"{name}: {count / len(lemmas):.1%} of {len(lemmas)} lemmas{target}")
    return all(counts[name] / len(lemmas) >= target for name, target in TARGETS.items())


def first_gloss(library: Library, word: str) -> str:
    definition = library.define(word)
    return definition.senses[0].meaning if definition and definition.glosses else ""


def read_labels(path: Path) -> list[dict[str, str]]:
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    return list(csv.DictReader(lines, delimiter="\t"))


def print_sample(library: Library, seed: int) -> None:
    labelled = {row["word"] for path in LABELS.glob("*.tsv") for row in read_labels(path)}
    words = sorted({*library.words_at("B2"), *library.words_at("C1")} - labelled)
    for word in random.Random(seed).sample(words, 100):
        print(word, first_gloss(library, word), sep="\t")


def report_labels(library: Library) -> None:
    for path in sorted(LABELS.glob("*.tsv")):
        rows = read_labels(path)
        right, wrong, none = (sum(row["label"] == label for row in rows) for label in ("right", "wrong", "none"))
        changed = sum(first_gloss(library, row["word"]) != row["gloss"] for row in rows)
        print(
            f"First gloss, {path.stem} (model-labelled): {right} right, {wrong} wrong, {none} without; "
            f"{changed} have changed since they were labelled"
        )


def report_speed(library: Library, lemmas: list[str]) -> None:
    start = time.perf_counter()
    for lemma in lemmas:
        library.define(lemma)
    print(f"Look-up in process: {(time.perf_counter() - start) / len(lemmas) * 1000:.2f} ms, mean")
    runs = []
    for _ in range(9):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", WARM_LOOKUP], check=True)
        runs.append(time.perf_counter() - start)
    print(f"Start, open and look up: {statistics.median(runs) * 1000:.0f} ms, median of 9")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sample", type=int, metavar="SEED")
    seed = parser.parse_args().sample
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_DATA_HOME=folder, LEARN_DICTIONARY_CACHE=folder, LEARN_DICTIONARY_PATH="")
        start = time.perf_counter()
        library = open_library("en", "zh")
        seconds = time.perf_counter() - start
        if seed is not None:
            print_sample(library, seed)
            return 0
        size = sum(path.stat().st_size for path in Path(folder).glob("*.sqlite"))
        print(f"Build: {seconds:.0f} s, {size / 1e6:.0f} MB")
        lemmas = commonest_lemmas()
        report_speed(library, lemmas)
        met = report_coverage(library, lemmas)
        report_labels(library)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
