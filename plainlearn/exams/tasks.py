"""The tasks in `ielts/`, and which of them comes next."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from ruamel.yaml import YAML

from plainlearn.activity.blocks import Chart
from plainlearn.collection.collection import Collection
from plainlearn.exams import PAPERS
from plainlearn.history.events import Shown
from plainlearn.workspace.messages import _, deferred

_PREFIX = "ielts"
# For each paper: its title, and its minutes.
_PAPERS = {
    "speaking": (deferred("IELTS Speaking, Part 2"), 5),
    "reading": (deferred("IELTS Reading"), 12),
    "task1": (deferred("IELTS Writing Task 1"), 20),
    "task2": (deferred("IELTS Writing Task 2"), 40),
}


class CueCard(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    topic: str
    points: list[str]
    explain: str
    # A question of Part 3.
    further: str


class Essay(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    statement: str
    kind: Literal["opinion", "discussion", "advantages", "problem", "development"]


class Theme(Struct, frozen=True, forbid_unknown_fields=True):
    """What a chart is about. Its figures are drawn anew each time round."""

    id: str
    kind: Literal["line", "bar", "pie", "table"]
    # It follows "The chart below shows".
    shows: str
    title: str
    labels: list[str]
    # For each series, the least and the most that would be believable.
    series: dict[str, tuple[int, int]]

    def chart(self, round_: int) -> Chart:
        chance, count = random.Random(f"{self.id}/{round_}"), len(self.labels)
        rows = []
        for least, most in self.series.values():
            values = [chance.uniform(least, most) for _label in self.labels]
            if self.labels[0].isdigit() and count > 2:
                # Over the years a figure rises or falls, and may turn once.
                values.sort(reverse=chance.random() < 0.4)
                turn = chance.choice([count, count, count - 2, count // 2])
                values = values[:turn] + values[turn:][::-1]
            rows.append([round(value) for value in values])
        if self.kind == "pie":
            rows = [list(row) for row in zip(*map(_percentages, zip(*rows, strict=True)), strict=True)]
        return Chart(self.kind, self.title, self.labels, list(zip(self.series, rows, strict=True)))


def _percentages(values: tuple[int, ...]) -> list[int]:
    shares = [round(100 * value / sum(values)) for value in values]
    shares[shares.index(max(shares))] += 100 - sum(shares)
    return shares


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["true_false", "yes_no", "heading", "paragraph", "choice", "completion"]
    ask: str
    # The first is the one that is shown. For a completion, the rest are right too.
    answers: list[str]
    # The words of the passage that settle it, or else why nothing does.
    quote: str = ""
    why: str = ""
    wrong: list[str] = []


class Passage(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    paragraphs: list[str]
    headings: list[str]
    questions: list[Question]


Content = CueCard | Essay | Theme | Passage


@dataclass(frozen=True)
class Task:
    paper: str
    content: Content
    # How often the learner has had it before.
    round: int = 0

    @property
    def id(self) -> str:
        return f"{_PREFIX}/{self.paper}/{self.content.id}"

    @property
    def title(self) -> str:
        return _(_PAPERS[self.paper][0])

    @property
    def minutes(self) -> int:
        return _PAPERS[self.paper][1]


@cache
def contents(paper: str) -> list[Content]:
    type_ = {"speaking": CueCard, "reading": Passage, "task1": Theme, "task2": Essay}[paper]
    text = (Path(__file__).with_name(_PREFIX) / f"{paper}.yaml").read_text(encoding="utf-8")
    return [msgspec.convert(item, type_, strict=False) for item in YAML(typ="base").load(text)]


def task_for_the_day(collection: Collection, minutes: int) -> Task | None:
    """With an exam goal, every other day's practice ends with a task that fits its minutes."""
    settings, papers = collection.settings, [paper for paper in PAPERS if _PAPERS[paper][1] <= minutes]
    if not (settings.exam == _PREFIX and settings.target_language == "en" and papers):
        return None
    days = (event.day for event in collection.events(Shown) if event.exercise.startswith(f"{_PREFIX}/"))
    return None if any((collection.today() - day).days < 2 for day in days) else next_task(collection, papers)


def next_task(collection: Collection, papers: Sequence[str] = PAPERS) -> Task:
    """Of the paper that was done longest ago, the task that was seen least.

    Given a choice, reading is passed over once every passage has been seen, since its answers are then known.
    """
    shown = [event.exercise for event in sorted(collection.events(Shown), key=lambda event: event.order)]
    last = {id_.split("/")[1]: place for place, id_ in enumerate(shown) if id_.startswith(f"{_PREFIX}/")}
    times = Counter(shown)

    def least_seen(paper: str) -> Task:
        task = min((Task(paper, content) for content in contents(paper)), key=lambda task: times[task.id])
        return Task(paper, task.content, times[task.id])

    tasks = map(least_seen, sorted(papers, key=lambda paper: last.get(paper, -1)))
    return next(task for task in tasks if len(papers) == 1 or not (task.round and task.paper == "reading"))
