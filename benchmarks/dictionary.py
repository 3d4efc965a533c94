"""Measure the dictionary: its first build, its coverage, and how often people translate as it does.

    python -m benchmarks.dictionary                        the embedded dictionary alone
    python -m benchmarks.dictionary --data FOLDER          with ecdict.csv, wn-data-cmn.tab, cmn.txt and the rest
    python -m benchmarks.dictionary --data FOLDER --seed 7 100 random B2 and C1 entries, for someone to judge

It builds the dictionaries afresh in a temporary folder, and exits with 1 if a target is missed.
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
import zlib
from pathlib import Path

import lemminflect
import wordfreq

from plainlearn.dictionaries import installed
from plainlearn.dictionaries.companions import read
from plainlearn.dictionaries.library import Library, open_library
from plainlearn.dictionaries.records import DictionaryInfo, Example, Sense
from plainlearn.dictionaries.terms import core_of, pieces_of
from plainlearn.documents.tokens import words_in
from plainlearn.lookup.units import Analyser

LEMMAS = 5_000
TARGETS = {"IPA": 0.98, "English definition": 0.93, "Chinese gloss": 0.87}
IN_TRANSLATION = 0.48
# Tatoeba's sentences fall into so many parts, of which one is kept from the dictionary.
PARTS = 25
FILES = ("ecdict.csv", "wn-data-cmn.tab", "resemble.txt", "wordroot.txt")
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
        "English definition": sum(any(sense.explanation for sense in each.main) for each in found),
        "Chinese gloss": sum(any(sense.meaning for sense in each.main) for each in found),
        "Example": sum(any(sense.examples for sense in each.main) for each in found),
    }
    for name, count in counts.items():
        target = f" (target {TARGETS[name]:.0%})" if name in TARGETS else ""
        print(f"{name}: {count / len(lemmas):.1%} of {len(lemmas)} lemmas{target}")
    return all(counts[name] / len(lemmas) >= target for name, target in TARGETS.items())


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


def add_data(data: Path, folder: Path, part: int | None) -> list[Example]:
    """Add the dictionaries without one part of the sentences, and return that part."""
    lines = (data / "cmn.txt").read_text(encoding="utf-8").splitlines(keepends=True)
    sides: dict[bool, list[str]] = {True: [], False: []}
    for line in lines:
        sides[zlib.crc32(line.partition("\t")[0].encode()) % PARTS == part].append(line)
    (folder / "cmn.txt").write_text("".join(sides[False]), encoding="utf-8")
    (folder / "kept.txt").write_text("".join(sides[True]), encoding="utf-8")
    for path in (folder / "cmn.txt", *(data / name for name in FILES)):
        installed.add(path)
    rows = read(folder / "kept.txt", DictionaryInfo("kept", "", "tatoeba", "en", "zh"), lambda done: None)
    return [row for row in rows if isinstance(row, Example)]


def ecdict_lines(data: Path) -> dict[str, str]:
    with open(data / "ecdict.csv", encoding="utf-8", newline="") as file:
        return {row["word"]: row["translation"].replace("\\n", " / ") for row in csv.DictReader(file)}


def report_translations(library: Library, pairs: list[Example], plain: dict[str, str]) -> bool:
    """A gloss counts without its brackets, its 使 and its final 的 or 地, for ECDICT's as for ours."""
    analyser = Analyser(library, None)
    hits: dict[str, list[bool]] = {"ECDICT's first gloss": [], "The entry's first gloss": [], "In context": []}
    for text, translation, _credit in pairs:
        for unit in analyser.units(text):
            if unit.headword in plain and not unit.minor and (found := library.define(unit.headword, as_written=True)):
                placed = library.in_context(found, words_in(text), unit.place_in(text), unit.pos)
                line = plain[unit.headword].split(" / ")[0].split(". ", 1)[-1]
                glosses = (pieces_of(line)[0].written, found.senses[0].first_gloss, placed.senses[0].first_gloss)
                for counted, gloss in zip(hits.values(), glosses, strict=True):
                    counted.append(bool(gloss) and core_of(gloss) in translation)
    for name, counted in hits.items():
        print(f"{name}: in the translation for {statistics.mean(counted):.1%} of {len(counted)} content words")
    return statistics.mean(hits["The entry's first gloss"]) >= IN_TRANSLATION


def print_sample(library: Library, seed: int, plain: dict[str, str]) -> None:
    words = sorted({*library.words_at("B2"), *library.words_at("C1")})
    for number, word in enumerate(random.Random(seed).sample(words, 100), 1):
        print(f"{number}. {word}" + (f"    (ECDICT: {plain.get(word, 'none')})" if plain else ""))
        definition = library.define(word, as_written=True)
        for sense in definition.main if definition else ():
            print(f"   {sense.pos} {sense.meaning or '(no Chinese)'} = {sense.explanation or '(no English)'}")
            print(*_uses(sense), sep="", end="")


def _uses(sense: Sense) -> list[str]:
    sentences = [f"      sentence: {each.text} {each.translation}\n" for each in sense.examples[:1]]
    return sentences or [f"      phrase: {text}\n" for text in sense.collocations[:1]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, metavar="FOLDER")
    parser.add_argument("--seed", type=int)
    parser.add_argument(
        "--part", type=int, default=0, choices=range(PARTS), metavar="N", help="the sentences to test on"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_DATA_HOME=folder, LEARN_DICTIONARY_CACHE=folder, LEARN_DICTIONARY_PATH="")
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", WARM_LOOKUP], check=True)
        seconds = time.perf_counter() - start
        size = sum(path.stat().st_size for path in Path(folder).glob("*.sqlite"))
        kept = (
            add_data(options.data, Path(folder), options.part if options.seed is None else None) if options.data else []
        )
        plain = ecdict_lines(options.data) if options.data else {}
        library = open_library("en", "zh")
        if options.seed is not None:
            print_sample(library, options.seed, plain)
            return 0
        print(f"First look-up, with the build: {seconds:.1f} s, {size / 1e6:.0f} MB")
        lemmas = commonest_lemmas()
        report_speed(library, lemmas)
        met = report_coverage(library, lemmas)
        return 0 if (not kept or report_translations(library, kept, plain)) and met else 1


if __name__ == "__main__":
    sys.exit(main())
