"""Random lessons beside their bare source, offered cards and key points, for someone else to judge.

python -m benchmarks.lessons lessons --seed 100 > lessons.md
python -m benchmarks.lessons cards --seed 100
python -m benchmarks.lessons points --seed 100 --book path/to/another/book
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from plainlearn.app import open_collection
from plainlearn.collection.collection import Collection
from plainlearn.documents.kept import heading
from plainlearn.plans import layout
from plainlearn.plans.cards import section_cards
from plainlearn.plans.lessons import Lessons
from plainlearn.plans.path_file import LESSON, Day
from plainlearn.plans.plan import Plan, find_plan
from plainlearn.tutor.offline import Tutor

_CORPUS = Path(__file__).parents[2] / "shared/corpus/books"
_BOOKS = {
    "Rustonomicon": _CORPUS / "nomicon",
    "Click": _CORPUS / "click",
    "Bash 脚本": _CORPUS / "bash",
    "Python": _CORPUS / "whirlwind",
    "The Origin of Species": _CORPUS / "origin-of-species.epub",
    "Git": Path("/usr/share/doc/git-doc"),
}
Sampler = Callable[[Collection, Plan, Day], list[str]]


def _lessons(collection: Collection, plan: Plan, day: Day) -> list[str]:
    lessons = Lessons(collection, plan, Tutor())
    bare = (f"{heading(each.heading, each.depth + 1)}\n\n{each.text()}" for each in lessons.text(day).passages)
    return [f"\n\n~~~~ LESSON ~~~~\n\n{lessons.compose(day)}\n~~~~ BARE SOURCE ~~~~\n\n" + "\n\n".join(bare)]


def _cards(collection: Collection, plan: Plan, day: Day) -> list[str]:
    offers = Lessons(collection, plan, Tutor()).text(day).offers()
    drafts = map(section_cards(collection, plan).draft, offers)
    return [f"\nQ: {each.front}\nA: {each.back}" if each.back else f"\nC: {each.front}" for each in drafts]


def _points(collection: Collection, plan: Plan, day: Day) -> list[str]:
    return [f"\n{point}" for point in layout.key_points(Lessons(collection, plan, Tutor()).compose(day))]


_SAMPLERS: dict[str, tuple[Sampler, int]] = {
    "lessons": (_lessons, 20),
    "cards": (_cards, 100),
    "points": (_points, 100),
}


def _planned(folder: Path, topic: str, source: Path) -> Path:
    """A workspace with its plan, which is made once."""
    root = folder / source.stem
    if not (root / "learning-data").exists():
        root.mkdir(parents=True, exist_ok=True)
        command = [
            sys.executable,
            "-m",
            "plainlearn",
            "-C",
            str(root),
            "plan",
            "new",
            topic,
            "-s",
            str(source),
            "--yes",
        ]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return root


def _drawn(root: Path, sampler: Sampler, chance: random.Random, count: int) -> list[str]:
    """From days in random order, and at most three from each."""
    with closing(open_collection(root)) as collection:
        plan, items = find_plan(collection, None), list[str]()
        days = [day for day in plan.path.days if day.kind == LESSON]
        for day in chance.sample(days, len(days)):
            found = sampler(collection, plan, day)
            items += [f"{plan.path.topic}, day {day.number}{each}" for each in chance.sample(found, min(len(found), 3))]
            if len(items) >= count:
                break
        return items


def _in_turn(lists: Sequence[list[str]]) -> Iterator[str]:
    for place in range(max(map(len, lists))):
        yield from (items[place] for items in lists if place < len(items))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=_SAMPLERS)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--count", type=int, help="by default 20 lessons, or 100 cards or points")
    parser.add_argument("--book", type=Path, action="append", help="in place of the corpus's books and git-doc")
    parser.add_argument("--keep", type=Path, help="a folder in which the plans are kept for the next run")
    given = parser.parse_args()
    books = {path.stem: path.resolve() for path in given.book} if given.book else _BOOKS
    (sampler, usual), chance = _SAMPLERS[given.what], random.Random(given.seed)
    count = given.count or usual
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(HOME=scratch, XDG_DATA_HOME=scratch, XDG_CONFIG_HOME=scratch)
        roots = [_planned(given.keep or Path(scratch), topic, source) for topic, source in books.items()]
        chance.shuffle(roots)
        drawn = [_drawn(root, sampler, chance, 2 * count // len(roots) + 1) for root in roots]
    for number, item in enumerate(list(_in_turn(drawn))[:count], 1):
        print(f"==== {number}. {item}\n")


if __name__ == "__main__":
    main()
