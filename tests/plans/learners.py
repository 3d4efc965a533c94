"""What the tests of plans do again and again."""

import json
import re
from pathlib import Path

from plainlearn.documents.kept import from_kept
from plainlearn.plans.diagram import Diagram, parts_of
from tests.plans import material

SIMPLE = "One mother lays. Daughters work. Sons mate."


def new_plan(learn, topic="Bees", *options, text=None):
    source = Path.home() / "bees.md"
    source.write_text(text or material.markdown())
    return learn.json("plan", "new", topic, "--source", source, "--yes", *options)


def study(learn, *options, stars=4, mood=1, minutes=30, before=""):
    lines = f"{before}The queen lays the eggs.\n{SIMPLE}\n{stars}\n" + "\n" * (stars < 3) + f"{mood}\nall\n"
    return learn("plan", "today", *options, "--minutes", minutes, stdin=lines).out


def path_json(learn, slug="bees"):
    return json.loads(learn.read(f"learning-data/{slug}/path.json"))


def edit_path(learn, slug="bees", **fields):
    learn.write(f"learning-data/{slug}/path.json", json.dumps(path_json(learn, slug) | fields, indent=2))


def tick(learn, day, time="09:00"):
    """The plans' pushes on a day of March 2026, whose 2nd is a Monday."""
    learn.at(f"2026-03-{day:02}T{time}:00+08:00")
    return [push for push in learn.json("tick") if push["plan"]]


def kinds(pushes):
    return [(push["plan"], push["kind"]) for push in pushes]


def lessons_of(learn, plan):
    days = range(1, plan["total_days"] + 1)
    return [learn("plan", "lesson", plan["slug"], "--day", day).out for day in days]


def diagrams_in(lesson):
    return [part for part in parts_of(lesson) if isinstance(part, Diagram)]


def assert_citations_hold(folder, lesson):
    """Each key point and answer stands under the heading that its citation names."""
    for text, file, anchor in re.findall(r"(?m)^(?:-|\d+\.) (.*?) → \[.*\]\(\.\./(\S+)#(\S+)\)$", lesson):
        sections = from_kept((folder / file).read_text(), "").sections
        bodies = [each.body for each in sections if each.title.lower().replace(" ", "-") == anchor]
        assert text[1:-1] in " ".join(" ".join(bodies).split()), (text, file, anchor)
