"""The style of a day's lesson: the learner's choice, or what their last sittings suggest."""

import re

from plainlearn.plans.path_file import AUTO, BALANCED, CODE, CONCISE, DIAGRAMS
from plainlearn.plans.plan import Plan
from plainlearn.plans.progress import CORE_ONLY, EXTENDED, NO_FEYNMAN, PASSING_STARS, SIMPLIFIED, Study

_BALANCED_DAYS, _SITTINGS, _SIGNS = 2, 3, 2
_CODE = re.compile(r"`|\w\(.*\)|\w\.\w+\(|[{}]|==|->|=>| --?[a-z]+\b|\w = \w")


def style_of(plan: Plan, day: int) -> str:
    """A style is taken up once two of the last three sittings point to it."""
    if plan.path.style != AUTO:
        return plan.path.style
    recent = [study for study in plan.progress.studies.values() if study.day < day][-_SITTINGS:]
    for style, is_sign in ((DIAGRAMS, _struggled), (CONCISE, _hurried), (CODE, _dug_in)):
        if day > _BALANCED_DAYS and sum(map(is_sign, recent)) >= _SIGNS:
            return style
    return BALANCED


def _struggled(study: Study) -> bool:
    return study.adjusted == SIMPLIFIED or (study.stars or PASSING_STARS) < PASSING_STARS


def _hurried(study: Study) -> bool:
    return study.adjusted in (CORE_ONLY, NO_FEYNMAN)


def _dug_in(study: Study) -> bool:
    return study.adjusted == EXTENDED or bool(_CODE.search(study.restate[:2000]))
