"""Sharing concepts out over days, and the blank path.json that a person or an assistant fills in."""

import math
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import Any

from plainlearn.plans.making.request import slug_of
from plainlearn.plans.path_file import (
    ACTIVE,
    HANDS_ON,
    LESSON,
    LOCAL_ZONE,
    SELF_TEST,
    USUAL_MINUTES,
    USUAL_TIME,
    Concept,
)
from plainlearn.plans.questions import feynman_prompt, simplify_target
from plainlearn.workspace.messages import _, deferred, language

# The stages through which nearly any subject can be taken, with what to look up for each.
_STAGES = (
    (deferred("Build Awareness"), deferred("overview, introduction")),
    (deferred("Core Concepts"), deferred("concepts, terms, basics")),
    (deferred("How It Works"), deferred("structure, process, principles")),
    (deferred("Putting It to Use"), deferred("examples, practice")),
    (deferred("Common Mistakes"), deferred("errors, pitfalls, best practices")),
    (deferred("Going Further"), deferred("advanced, alternatives")),
)


def head(topic: str, total_days: int, today: date) -> dict[str, Any]:
    return {
        "topic": topic,
        "slug": slug_of(topic),
        "total_days": total_days,
        "created_at": today.isoformat(),
        "status": ACTIVE,
        "current_day": 1,
        "daily_time_min": USUAL_MINUTES,
        "preferred_time": USUAL_TIME,
        "timezone": LOCAL_ZONE,
        "push_channel": "",
        "learning_method": "feynman",
        "language": language(),
    }


def blank_path(topic: str, total_days: int, today: date) -> dict[str, Any]:
    lessons = max(total_days - 1, 1)
    stages = [place if lessons <= len(_STAGES) else place * len(_STAGES) // lessons for place in range(lessons)]
    days = []
    for place, stage in enumerate(stages):
        title, keywords = map(_, _STAGES[stage])
        part = f" {place - stages.index(stage) + 1}" if stages.count(stage) > 1 else ""
        days.append(day_entry(topic, title + part, LESSON, [], keywords.split(", ")))
    days[0]["feynman_prompt"] = _("What is {topic}, and why is it needed?", topic=topic)
    return head(topic, total_days, today) | {"days": numbered([*days, _self_test(topic)][:total_days])}


def _self_test(topic: str) -> dict[str, Any]:
    return day_entry(topic, _("Self-test"), SELF_TEST, [], [_("review")])


def days_for(
    topic: str, groups: Sequence[Sequence[Concept]], keywords: Mapping[str, Sequence[str]], hands_on: int
) -> list[dict[str, Any]]:
    """Each hands-on day follows its share of the lessons."""
    days = []
    stops = [math.ceil(len(groups) * part / hands_on) for part in range(1, hands_on + 1)]
    for place, group in enumerate(groups, 1):
        found = dict.fromkeys(keyword for concept in group for keyword in keywords[concept.name])
        days.append(day_entry(topic, title_of(group), LESSON, group, list(found)))
        if place in stops:
            days.append(day_entry(topic, _("Hands-on {n}", n=stops.index(place) + 1), HANDS_ON, [], [_("practice")]))
    return numbered([*days, _self_test(topic)])


def shared_out(concepts: Sequence[Concept], chapters: Sequence[object], days: int) -> list[Sequence[Concept]]:
    """Evenly and in order, and where it costs little, with a new chapter starting a new day."""
    mean = len(concepts) / days
    best: dict[int, tuple[float, list[int]]] = {0: (0, [0])}
    for _day in range(days):
        reached: dict[int, tuple[float, list[int]]] = {}
        for start, (cost, cuts) in best.items():
            for end in range(start + 1, min(start + math.ceil(mean) + 1, len(concepts)) + 1):
                mixed = len(set(chapters[start:end])) - 1
                # Of equal ways, the one with fuller days first wins.
                option = (cost + (end - start - mean) ** 2 + 1.2 * mixed - end / 10_000, [*cuts, end])
                reached[end] = min(reached.get(end, option), option)
        best = reached
    return [concepts[start:end] for start, end in pairwise(best[len(concepts)][1])]


def day_entry(
    topic: str, title: str, kind: str, concepts: Sequence[Concept], keywords: Sequence[str]
) -> dict[str, Any]:
    """A day as path.json holds it. `numbered` gives it its number."""
    entry: dict[str, Any] = {"day": 0, "title": title, "kind": kind, "keywords": list(keywords)}
    if concepts:
        entry["concepts"] = [{key: value for key, value in each._asdict().items() if value} for each in concepts]
    return entry | {
        "feynman_prompt": feynman_prompt(topic, kind, [concept.name for concept in concepts] or [title]),
        "simplify_target": simplify_target(),
        "completed": False,
        "completed_at": None,
    }


def numbered(days: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    return [{**day, "day": number} for number, day in enumerate(days, 1)]


def title_of(concepts: Sequence[Concept]) -> str:
    return " · ".join(concept.name for concept in concepts)
