"""The questions that a plan asks where its author wrote none."""

import re
from collections.abc import Sequence

from plainlearn.plans.path_file import HANDS_ON, LESSON, REVIEW, Concept, Day, PathFile
from plainlearn.workspace.messages import _, language


def in_words(names: Sequence[str]) -> str:
    return ("、" if language() == "zh" else ", ").join(f"“{name}”" for name in names)


def concept_question(topic: str, concept: Concept) -> str:
    if concept.name == topic:
        return _("{topic}: what is it, and why does it matter?", topic=topic)
    if concept.name.endswith(("?", "？")):
        return f"{topic}: {concept.name}"
    if re.match(r"(?i)(?:how|what|why|when|where)\b|如何|怎样|怎么|为什么|什么", concept.name):
        return _("{topic}: explain “{name}”.", topic=topic, name=concept.name)
    return _("{topic}: what is the main idea of “{name}”?", topic=topic, name=concept.name)


def feynman_prompt(topic: str, kind: str, names: Sequence[str]) -> str:
    if kind == LESSON and len(names) == 1:
        return _(
            "Explain {names}: how does it work, and why does it matter for {topic}?", names=in_words(names), topic=topic
        )
    if kind == LESSON:
        return _("Explain {names}: what is each about, and how do they fit together?", names=in_words(names))
    if kind == HANDS_ON:
        return _("What did you try, what happened, and why?")
    if kind == REVIEW:
        return _("How do the last days' concepts fit together?")
    return _("Explain {topic} as a whole: what are the main parts, and how do they work together?", topic=topic)


def prompt_of(path: PathFile, day: Day) -> str:
    return day.feynman_prompt or feynman_prompt(path.topic, day.kind, [concept.name for concept in day.concepts])


def simplify_target(day: Day | None = None) -> str:
    return (day and day.simplify_target) or _("Your listener has never heard of it, so use everyday words.")
