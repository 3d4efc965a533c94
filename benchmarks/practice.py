"""A simulated learner practises 20 minutes a day. How often does an exercise repeat, and is their weakness found?

    python -m benchmarks.practice [--days 60] [--level B1] [--weak articles] [--seed 0] [--language nl --own en]

It uses the dictionaries and sentences that are installed. With XDG_DATA_HOME set to an empty folder, it gives the
figures without the downloads. The learner misses 60% of the exercises on the weak pattern, and 15% of all others,
and saves three words a day with their sentences, as a reader would.
"""

import argparse
import os
import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from plainlearn.app import open_collection
from plainlearn.collection.collection import Collection
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.dictionaries.library import Library, open_library
from plainlearn.lookup.in_text import save_in_sense, word_of
from plainlearn.lookup.units import Analyser
from plainlearn.practice.day import seconds_for
from plainlearn.practice.exercises import Exercise
from plainlearn.practice.pack import load_pack
from plainlearn.practice.progress import Progress
from plainlearn.practice.sitting import PracticeSitting
from plainlearn.tutor.offline import Tutor

_MISSED_OTHERWISE, _SAVED_A_DAY = 0.15, 3


class Learner(NamedTuple):
    level: str = "B1"
    language: str = "en"
    own: str = "zh"
    weak: str = "articles"
    # The share of its exercises that they miss.
    missed: float = 0.6


class Asked(NamedTuple):
    exercise: Exercise
    # Whether it, or its sentence, was in an earlier exercise.
    is_repeat: bool
    # Whether it is a repeat of one that was missed the last time.
    is_return: bool
    # The weakest pattern, as the day began.
    focus: str


def days_of(learner: Learner, days: int, seed: int) -> Iterator[list[Asked]]:
    chance, start = random.Random(seed), datetime(2026, 3, 2, 12, tzinfo=UTC)
    was_right: dict[str, bool] = {}
    with tempfile.TemporaryDirectory() as folder, closing(open_library(learner.language, learner.own)) as library:
        settings = (
            f"name: Lin\nlevel: {learner.level}\ntarget_language: {learner.language}\nnative_language: {learner.own}\n"
        )
        Path(folder, "learn.yaml").write_text(settings)
        library.all_sentences = partial(list, library.all_sentences())  # type: ignore[method-assign]
        unread = library.words_at(learner.level)
        for day in range(days):
            now = mock.patch.dict(os.environ, LEARN_NOW=(start + timedelta(days=day)).isoformat())
            with now, closing(open_collection(Path(folder))) as collection:
                yield list(_practise(collection, library, learner, was_right, chance))
                _save(collection, library, chance.sample(unread, _SAVED_A_DAY), chance)


def _practise(
    collection: Collection, library: Library, learner: Learner, was_right: dict[str, bool], chance: random.Random
) -> Iterator[Asked]:
    pack = load_pack(collection.workspace, learner.language, [])
    focus = next((pattern.id for pattern in Progress(collection).weak_patterns()), "")
    sitting = PracticeSitting(collection, pack, Tutor(), library, chance=chance)
    for exercise in sitting.parts("mix", lambda: ""):
        if not isinstance(exercise, Exercise):
            continue
        key = exercise.sentence.text if exercise.sentence else f"{exercise.type} {exercise.prompt}"
        yield Asked(exercise, key in was_right, was_right.get(key) is False and bool(exercise.pattern), focus)
        was_right[key] = chance.random() > (learner.missed if exercise.pattern == learner.weak else _MISSED_OTHERWISE)
        if exercise.answers:
            sitting.mark(exercise, exercise.answers[0] if was_right[key] else "xx", 1000 * seconds_for(exercise))
        else:
            sitting.self_rate(exercise, 7, 1000 * seconds_for(exercise))
    sitting.finish()


def _save(collection: Collection, library: Library, words: list[str], chance: random.Random) -> None:
    for headword in words:
        for example in chance.sample(met := library.sentences(headword), min(len(met), 1)):
            units = (unit for unit in Analyser(library, None).units(example.text) if unit.headword == headword)
            if word := next((word_of(library, example.text, unit) for unit in units), None):
                save_in_sense(Vocabulary(collection), word)


class Figures(NamedTuple):
    exercises: int
    repeats: int
    returns: int
    # The first day that begins with the planted pattern as the weakest, and how many later ones do.
    found_on: int | None
    days_in_focus: int
    # First tries on it from then on, and on the most practised of the other patterns.
    on_weak: int
    on_next: int


def figures(days: list[list[Asked]], weak: str) -> Figures:
    asked = [each for day in days for each in day]
    focused = [number for number, day in enumerate(days, 1) if day and day[0].focus == weak]
    later = (each for day in days[focused[0] - 1 :] for each in day) if focused else ()
    counts = Counter(each.exercise.pattern for each in later if each.exercise.pattern and not each.is_repeat)
    returns = sum(each.is_return for each in asked)
    return Figures(
        len(asked), sum(each.is_repeat for each in asked) - returns, returns, min(focused, default=None),
        len(focused), counts.pop(weak, 0), max(counts.values(), default=0),
    )  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--days", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    for name, usual in Learner()._asdict().items():
        parser.add_argument(f"--{name}", type=type(usual), default=usual)
    given = parser.parse_args()
    learner = Learner(given.level, given.language, given.own, given.weak, given.missed)
    days = list(days_of(learner, given.days, given.seed))
    found = figures(days, learner.weak)
    share = found.repeats / (found.exercises - found.returns)
    print(f"{found.exercises} exercises, of which {found.returns} are deliberate returns of mistakes")
    print(f"repeated among the others: {found.repeats} ({share:.1%})")
    print(f"'{learner.weak}' is the first focus on day {found.found_on}, and on {found.days_in_focus} days in all")
    print(f"new exercises on it from then on: {found.on_weak}; on the next pattern: {found.on_next}")
    types = Counter(each.exercise.type for day in days for each in day)
    print("by type:", ", ".join(f"{name} {count}" for name, count in types.most_common()))
    print(f"minutes on the last day: {sum(seconds_for(each.exercise) for each in days[-1]) / 60:.0f}")


if __name__ == "__main__":
    main()
