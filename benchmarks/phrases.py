"""How often a sentence gives its phrasal verb or idiom, and how often a literal use of the same words does.

    python -m benchmarks.phrases SENTENCES.txt

Each line is `idiom | turn down | She turned the offer down.` or `literal | turn down | He turned down a lane.`
Every line is printed with what was found, so that a reader can judge the Chinese too. Without a file, the
examples of the table of idioms are tried.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from plainlearn.dictionaries.idioms import idioms
from plainlearn.dictionaries.library import open_library
from plainlearn.lookup.units import Analyser

_LOOSE = re.compile(r"(?:some(?:one|body|thing)|s[bt]h?|one(?:self)?|your?|an?|the|be)(?:'s)?")


def is_same(wanted: str, found: str) -> bool:
    """Dictionaries differ on slots and on a last preposition: "fed up" is "be fed up with"."""
    one, other = (
        [word for word in re.findall(r"[\w']+", text.lower()) if not _LOOSE.fullmatch(word)] for text in (wanted, found)
    )
    shorter, longer = sorted((one, other), key=len)
    return bool(shorter) and len(longer) - len(shorter) <= (len(shorter) > 1) and " ".join(shorter) in " ".join(longer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sentences", type=Path, nargs="?")
    if path := parser.parse_args().sentences:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    else:
        senses = (sense for some in idioms().values() for sense in some if "never" not in sense.marks)
        lines = [f"idiom | {sense.headword} | {sense.example}" for sense in senses]
    library = open_library("en", "zh")
    analyser = Analyser(library, None)
    counts: Counter[tuple[str, bool]] = Counter()
    for line in lines:
        if not line.strip() or line.startswith("#"):
            continue
        kind, wanted, sentence = (cell.strip() for cell in line.split("|"))
        units = [unit for unit in analyser.units(sentence) if " " in (unit.headword or "")]
        is_given = any(is_same(wanted, unit.headword) for unit in units)
        counts[kind, is_given] += 1
        shown = []
        for unit in units:
            senses = library.define(unit.headword, as_written=True).senses
            sense = next((sense for sense in senses if sense.explanation == unit.explanation), senses[0])
            shown.append(f"{unit.headword}: {sense.text}")
        print("right" if is_given == (kind == "idiom") else "WRONG", kind, sentence, shown)
    for kind in ("idiom", "literal"):
        print(f"{kind}: {counts[kind, True]} of {counts[kind, True] + counts[kind, False]} give the phrase")


if __name__ == "__main__":
    main()
