"""Feedback on an open task: a checklist, the grammar checker where installed, and a model's comment."""

import re
from functools import cache
from typing import Any, NamedTuple

from plainlearn.practice.exercise import Exercise
from plainlearn.practice.pack_format import in_language
from plainlearn.scheduling.memory import Rating
from plainlearn.tutor.offline import OpenQuestion, Tutor
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings import Settings

_SCORES = {Rating.AGAIN: 3, Rating.HARD: 6, Rating.GOOD: 8, Rating.EASY: 10}
_MOST_REMARKS = 8


class OpenFeedback(NamedTuple):
    # Each point, and whether its words were found. None: only the learner can tell.
    checklist: list[tuple[str, bool | None]]
    # None where there is no checker for the language.
    grammar: list[str] | None
    model: str | None = None
    comment: str = ""
    suggested: int | None = None


def review_open(exercise: Exercise, answer: str, tutor: Tutor, settings: Settings) -> OpenFeedback:
    points = [in_language(point.point, settings.own_language) for point in exercise.checklist]
    found = [_holds_any(answer, point.look_for) if point.look_for else None for point in exercise.checklist]
    grammar = grammar_remarks(answer) if settings.target_language == "en" and exercise.type != "recall" else None
    assessment = tutor.assess(OpenQuestion("write", exercise.prompt, exercise.model, points), answer)
    checklist = list(
        zip(points, [point in assessment.mentioned for point in points] if assessment.model else found, strict=True)
    )
    if exercise.length:
        count = len(re.findall(r"[\u3040-\u9fff]|[^\s\u3040-\u9fff]+", answer))
        checklist.append(
            (_("At least {least} words: you wrote {n}", least=exercise.length, n=count), count >= exercise.length)
        )
    suggested = _SCORES[assessment.suggested] if assessment.suggested else None
    return OpenFeedback(checklist, grammar, assessment.model, assessment.comment, suggested)


def _holds_any(answer: str, phrases: list[str]) -> bool:
    text = " ".join(answer.replace("’", "'").split())
    edges = ((r"(?<!\w)" * p[0].isalnum(), re.escape(p), r"(?!\w)" * p[-1].isalnum()) for p in phrases if p)
    return any(re.search("".join(parts), text, re.IGNORECASE) for parts in edges)


def grammar_remarks(text: str) -> list[str] | None:
    if not (linters := _linters()):
        return None
    # What is right in American or in British English is right.
    american, british = ({(lint.span.start, lint.span.end): lint for lint in linter.lint(text)} for linter in linters)
    remarks = []
    for start, end in [span for span in american if span in british][:_MOST_REMARKS]:
        lint = american[start, end]
        fixes = (f" → {fix.replacement_text}" for fix in lint.suggestions[:1] if fix.replacement_text)
        remarks.append(f"{text[start:end]}{''.join(fixes)}: {lint.message}")
    return remarks


@cache
def _linters() -> list[Any]:
    try:
        import harper
    except ImportError:
        return []
    return [harper.Linter(dialect=dialect) for dialect in (harper.Dialect.AMERICAN, harper.Dialect.BRITISH)]
