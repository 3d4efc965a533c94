"""Proofreading against JFLEG, whose learners' sentences were each corrected by four people.

    python -m benchmarks.proofreading FOLDER            the figures on the odd lines, on which the rules were tuned
    python -m benchmarks.proofreading FOLDER --even     the figures on the even lines
    python -m benchmarks.proofreading FOLDER --seed 7   a sample of remarks to judge

A place is a word of the learner's sentence that a corrector replaced or removed, or before which they put a word.
"""

import argparse
import random
import re
from collections import Counter
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path

from plainlearn.proofreading.checker import english_remarks
from plainlearn.proofreading.harper import _linter
from plainlearn.proofreading.prose import sentences_of
from plainlearn.proofreading.remarks import Remark

CORRECTORS, AGREEING = 4, 3
SURFACE = ("spelling", "punctuation")


def joined(tokens: list[str]) -> tuple[str, list[range]]:
    """JFLEG has spaces round its marks. This is the sentence as it was typed, and where each token is."""
    text, places, is_quoting = "", [], False
    for token in tokens:
        closes = re.fullmatch(r"n't|'\w{0,2}|[.,;:!?)%]+", token) or (token == '"' and is_quoting)
        is_opened = text.endswith(("(", "$")) or (text.endswith('"') and is_quoting)
        text += "" if closes or is_opened or not text else " "
        places.append(range(len(text), len(text) + len(token)))
        text, is_quoting = text + token, is_quoting != (token == '"')
    return text, places


def changed(source: list[str], target: list[str]) -> set[int]:
    places = set()
    for tag, start, end, _start, _end in SequenceMatcher(None, source, target, autojunk=False).get_opcodes():
        if tag != "equal":
            places |= set(range(start, end)) or {min(start, len(source) - 1)}
    return places


@cache
def remarks_on(text: str, weighs: bool = False) -> list[Remark]:
    return [
        Remark(sentence.spans[r.start][0], sentence.spans[r.end - 1][1], r.suggestion, r.pattern, r.message)
        for sentence in sentences_of(text)
        for r in english_remarks(sentence, weighs)
    ]


def harper_alone(text: str, _weighs: bool) -> list[Remark]:
    """But for its remark that a sentence is long, which would cover every place in it."""
    lints = (lint for lint in _linter("AMERICAN").lint(text, language="plaintext") if lint.lint_kind != "Readability")
    return [Remark(lint.span.start, lint.span.end, "", lint.lint_kind.lower(), lint.message) for lint in lints]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--even", action="store_true")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--downloaded", action="store_true", help="with the model of `learn proofread --download`")
    parser.add_argument("--harper", action="store_true", help="Harper alone, for comparison")
    given = parser.parse_args()
    check = harper_alone if given.harper else remarks_on
    names = ["dev.src", *(f"dev.ref{number}" for number in range(CORRECTORS))]
    files = [(given.folder / name).read_text().splitlines()[given.even :: 2] for name in names]
    rows = [[line.split() for line in row] for row in zip(*files, strict=True)]
    if given.seed is not None:
        for source, *_targets in random.Random(given.seed).sample(rows, 60):
            text = joined(source)[0]
            for r in check(text, given.downloaded):
                print(f"{text[: r.start]}[{text[r.start : r.end]} → {r.suggestion}]{text[r.end :]}  ({r.pattern})")
        return
    count = Counter[str]()
    for number, (source, *targets) in enumerate(rows):
        text, places = joined(source)
        votes = Counter(place for target in targets for place in changed(source, target))
        agreed, covered = {place for place in votes if votes[place] >= AGREEING}, set[int]()
        for remark in check(text, given.downloaded):
            own = {n for n, place in enumerate(places) if place.start < remark.end and remark.start < place.stop}
            # A word that is added after the remark's own stands before the next.
            if re.match(re.escape(text[remark.start : remark.end]) + r"\W", remark.suggestion):
                own.add(max(own) + 1)
            is_right = bool(own & set(votes))
            count.update(remarks=1, right=is_right, **{f"all {remark.pattern}": 1, f"right {remark.pattern}": is_right})
            covered |= own
        runs = [place for place in agreed if place - 1 not in agreed]
        ends = [next(end for end in range(start, len(source) + 1) if end not in agreed) for start in runs]
        count.update(agreed=len(agreed), found=len(agreed & covered), runs=len(runs))
        count.update(runs_found=sum(bool(covered & set(range(*run))) for run in zip(runs, ends, strict=True)))
        # The model is slow, so it reads one correction of each sentence, by each corrector in turn.
        for target in [targets[number % CORRECTORS]] if given.downloaded else targets:
            alarms = [remark.pattern for remark in check(joined(target)[0], given.downloaded)]
            count.update(clean=1, alarms=len(alarms), grammar=sum(each not in SURFACE for each in alarms))
    for label, part, whole in [
        ("Remarks at a place that some corrector changed", "right", "remarks"),
        ("Places that three of four changed, found", "found", "agreed"),
        ("The same, with neighbouring places as one", "runs_found", "runs"),
        ("Remarks for each corrected sentence", "alarms", "clean"),
        ("The same, without spelling and punctuation", "grammar", "clean"),
        *((f"  {key[4:]}", f"right {key[4:]}", key) for key in sorted(count) if key.startswith("all ")),
    ]:
        print(f"{label:50} {count[part] / count[whole]:6.1%}  ({count[part]} of {count[whole]})")


if __name__ == "__main__":
    main()
