"""Every activity by name. One that is listed here runs in the terminal, the browser and the assistant.

Each is imported when it is started, so that one costs nothing to the others.
"""

import os
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, Literal

from plainlearn.activity.base import Activity, Context
from plainlearn.app import as_shown
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import Scope
from plainlearn.dictionaries.records import WORD_LISTS
from plainlearn.exams import PAPERS
from plainlearn.practice import ROUTES
from plainlearn.review import quiz, sprint, study
from plainlearn.review.focus import FOCUSES, KINDS
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _, deferred
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.settings import LEVELS

Given = Mapping[str, Sequence[str]]
_CHOICES = {
    "all": deferred("words and phrases"),
    "word": deferred("words only"),
    "phrase": deferred("phrases only"),
    "low_mastery": deferred("the weakest"),
    "high_lookup": deferred("the most looked up"),
    "new": deferred("the newest"),
    "random": deferred("any, at random"),
    "writing": deferred("writing"),
    "speaking": deferred("speaking"),
    "vocabulary": deferred("vocabulary"),
    "reading": deferred("reading"),
    "review": deferred("review"),
    "mix": deferred("a little of everything"),
    **{name: name.upper() for name in WORD_LISTS},
    "task1": deferred("Writing Task 1: a chart"),
    "task2": deferred("Writing Task 2: an essay"),
}


@dataclass(frozen=True)
class Parameter:
    """One that is left out or empty is not passed on. Its label is translated when it is shown."""

    name: str
    label: str
    type: Literal["text", "texts", "number", "flag"] = "text"
    choices: tuple[str, ...] = ()
    is_required: bool = False
    # It gives the setting of its name a first value, and is not asked for once that has one.
    is_setting: bool = False

    @property
    def options(self) -> dict[str, str]:
        """What a learner is shown for each choice, and for making none."""
        return {"": _("choose for me")} | {choice: _(_CHOICES.get(choice, choice)) for choice in self.choices}

    def parse(self, texts: Sequence[str]) -> object:
        text, choices = texts[-1], ("0", "1") if self.type == "flag" else self.choices
        if choices and text not in choices:
            raise UsageError(_("'{name}' must be one of: {choices}", name=self.name, choices=" ".join(choices)))
        if self.type != "number":
            return {"text": text, "texts": tuple(texts), "flag": text == "1"}[self.type]
        return number_from(self.name, text)


def number_from(name: str, text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 7 and int(text)):
        raise UsageError(_("'{name}' must be a whole number from 1 up", name=name))
    return int(text)


@dataclass(frozen=True)
class ActivityType:
    """Its title and summary are translated when they are shown."""

    title: str
    summary: str
    # It gets a `Context`, and the parameters by name.
    make: Callable[..., Activity]
    parameters: tuple[Parameter, ...] = ()
    # What the learner must have made first.
    needs: Literal["plan", "text"] | None = None

    def start(self, context: Context, given: Given) -> Activity:
        known, values = {parameter.name: parameter for parameter in self.parameters}, dict[str, Any]()
        for name, texts in given.items():
            if name not in known:
                names = ", ".join(known) or _("none")
                raise UsageError(_("there is no argument {name!r}; there are: {names}", name=name, names=names))
            if filled := [text for text in texts if text]:
                values[name] = known[name].parse(filled)
        if missing := [name for name, parameter in known.items() if parameter.is_required and name not in values]:
            raise UsageError(_("this activity needs '{name}'", name=missing[0]))
        return self.make(context, **values)

    def as_json(self) -> dict[str, Any]:
        parameters = [
            {"name": p.name, "label": _(p.label), "type": p.type, "choices": p.choices, "required": p.is_required}
            for p in self.parameters
        ]
        return {"title": _(self.title), "summary": _(self.summary), "parameters": parameters}


def context_for(collection: Collection, tutor: Tutor, warn: Callable[[str], None]) -> Context:
    return Context(collection, tutor, warn, partial(as_shown, collection), partial(_next_reminder, collection))


def _next_reminder(collection: Collection) -> datetime | None:
    from plainlearn.reminders import next_reminder

    return next_reminder(collection)


def activity_named(name: str) -> ActivityType:
    if name not in ACTIVITIES:
        raise UsageError(_("'{text}' is not one of {names}", text=name, names=", ".join(ACTIVITIES)))
    return ACTIVITIES[name]


def permitted_source(workspace: Workspace, name: str) -> str:
    """A page that an assistant has read could tell it to fetch any file, so only the workspace's can be named."""
    from plainlearn.documents.sources import is_address

    if is_address(name):
        return name
    path = workspace.root / os.path.expanduser(name)
    inside = "\0" not in name and workspace.holds(path)
    # Git's folder may hold a remote's password.
    if not inside or any(part.startswith(".") for part in path.resolve().relative_to(workspace.root).parts):
        raise LearnError(_("this reads only inside the workspace, and nothing hidden; copy it there first"), name)
    return str(path)


def _study(
    context: Context, deck: Sequence[str] = (), tag: Sequence[str] = (), search: str = "", **others: Any
) -> Activity:
    return study.Study(context, Scope(deck, tag).narrowed(search), **others)


def _sprint(
    context: Context,
    minutes: int = sprint.USUAL_MINUTES,
    deck: Sequence[str] = (),
    tag: Sequence[str] = (),
    search: str = "",
) -> Activity:
    return sprint.Sprint(context, minutes, Scope(deck, tag).narrowed(search))


def _quiz(context: Context, limit: int = quiz.USUAL_SIZE, type: str = "all", focus: str = "low_mastery") -> Activity:
    return quiz.Quiz(context, limit, type, focus)


def _practice(context: Context, route: str | None = None, minutes: int | None = None, **profile: str) -> Activity:
    from plainlearn.practice.activity import Practice
    from plainlearn.practice.profile import parse_profile, save_profile

    # One that is taken up again gets the same parameters, and must not undo a later change of the settings.
    if unset := [
        parse_profile(key, text) for key, text in profile.items() if not getattr(context.collection.settings, key)
    ]:
        save_profile(context.collection, ChainMap(*unset), context.warn)
    return Practice(context, route, minutes)


def _proofread(context: Context, file: str | None = None) -> Activity:
    from plainlearn.proofreading.correcting import Proofreading
    from plainlearn.proofreading.files import read_writing

    path = file and Path(permitted_source(context.collection.workspace, file))
    return Proofreading(context, read_writing(path, file) if path and file else None)


def _exam(context: Context, task: str | None = None) -> Activity:
    from plainlearn.exams.attempt import Exam

    return Exam(context, task)


def _placement(context: Context) -> Activity:
    from plainlearn.dictionaries.library import library_of
    from plainlearn.lookup.placement import PlacementTest

    with closing(library_of(context.collection.settings)) as library:
        return PlacementTest(context, library)


def _suggest(context: Context, list: str | None = None, level: str | None = None) -> Activity:
    from plainlearn.dictionaries.library import library_of
    from plainlearn.lookup.suggesting import Suggestions

    return Suggestions(context, library_of(context.collection.settings), list, level)


def _lesson(context: Context, plan: str | None = None, day: int | None = None) -> Activity:
    from plainlearn.plans.plan import find_plan
    from plainlearn.plans.studying.day import DayLesson, DayStudy

    return DayLesson(context, DayStudy(context.collection, find_plan(context.collection, plan), day, context.tutor))


def _lesson_cards(
    context: Context, plan: str | None = None, day: int | None = None, mark: Sequence[str] = ()
) -> Activity:
    from plainlearn.plans.plan import find_plan
    from plainlearn.plans.studying.day import cards_from_day

    return cards_from_day(context, find_plan(context.collection, plan), day, mark)


def _self_test(context: Context, plan: str | None = None) -> Activity:
    from plainlearn.plans.plan import find_plan
    from plainlearn.plans.studying.self_test import SelfTest

    return SelfTest(context, find_plan(context.collection, plan))


def _read(context: Context, source: str, chapter: int | None = None) -> Activity:
    from plainlearn.plans.reading import TextStudy, read_document
    from plainlearn.plans.studying.reading import ReadingLesson

    collection = context.collection
    document = read_document(collection, permitted_source(collection.workspace, source), typed=False)
    return ReadingLesson(context, TextStudy(collection, document, context.tutor, chapter, context.warn))


def _reader(context: Context, source: str | None = None, chapter: int | None = None) -> Activity:
    from plainlearn.dictionaries.library import library_of
    from plainlearn.lookup.reader import opening, shelf
    from plainlearn.lookup.reader.activity import Reader

    collection, library = context.collection, library_of(context.collection.settings)
    if not source:
        text = opening.last_read(collection)
    elif named := shelf.text_named(collection, source):
        text = named
    else:
        document = opening.read_named(permitted_source(collection.workspace, source), typed=False)
        text = opening.shelved(collection, library, document, context.warn)
    return Reader(context, library, text, chapter)


def _relink(context: Context) -> Activity:
    from plainlearn.review.relink import Relink

    return Relink(context)


_SCOPE = (
    Parameter("deck", deferred("Deck"), "texts"),
    Parameter("tag", deferred("Tag"), "texts"),
    Parameter("search", deferred("Search")),
)
_LIMIT = Parameter("limit", deferred("Cards in a sitting"), "number")
_SPRINT_MINUTES = tuple(map(str, dict.fromkeys([sprint.USUAL_MINUTES, *sprint.MOST_CARDS])))
_PLAN = Parameter("plan", deferred("Plan"))

ACTIVITIES = {
    "study": ActivityType(
        deferred("Study"),
        deferred("Review due cards, and then new ones."),
        _study,
        (
            *_SCOPE,
            _LIMIT,
            Parameter("cram", deferred("Cram"), "flag"),
            Parameter("hardest", deferred("Hardest first"), "flag"),
        ),
    ),
    "sprint": ActivityType(
        deferred("Sprint"),
        deferred("Review against the clock, with a test after a break."),
        _sprint,
        (Parameter("minutes", deferred("Minutes"), "number", _SPRINT_MINUTES), *_SCOPE),
    ),
    "quiz": ActivityType(
        deferred("Quiz"),
        deferred("Be asked about saved words and phrases, due or not."),
        _quiz,
        (
            _LIMIT,
            Parameter("type", deferred("Words or phrases"), choices=tuple(KINDS)),
            Parameter("focus", deferred("Which come first"), choices=FOCUSES),
        ),
    ),
    "practice": ActivityType(
        deferred("Practice"),
        deferred("Do exercises that follow your mistakes."),
        _practice,
        (
            Parameter("name", deferred("Your name"), is_setting=True),
            Parameter("level", deferred("Level"), choices=LEVELS, is_setting=True),
            Parameter("route", deferred("What to practise"), choices=ROUTES),
            Parameter("minutes", deferred("Minutes"), "number"),
        ),
    ),
    "proofread": ActivityType(
        deferred("Proofread"),
        deferred("Correct the mistakes in a text that you wrote."),
        _proofread,
        (Parameter("file", deferred("A file in the workspace, or nothing to paste a text")),),
    ),
    "exam": ActivityType(
        deferred("IELTS task"),
        deferred("Write, speak or read against the clock."),
        _exam,
        (Parameter("task", deferred("Kind of task"), choices=PAPERS),),
    ),
    "placement": ActivityType(
        deferred("Placement"), deferred("Find your level from the words that you know, and save it."), _placement
    ),
    "suggest": ActivityType(
        deferred("Suggested words"),
        deferred("Choose from the commonest words of your level that you have not saved."),
        _suggest,
        (
            Parameter("level", deferred("Level"), choices=LEVELS),
            Parameter("list", deferred("An examination's words"), choices=WORD_LISTS),
        ),
    ),
    "reader": ActivityType(
        deferred("Reader"),
        deferred("Read a text with your new words marked, and save them with their sentences."),
        _reader,
        (
            Parameter("source", deferred("A text's name, a web address, or a file in the workspace")),
            Parameter("chapter", deferred("Chapter"), "number"),
        ),
        needs="text",
    ),
    "relink": ActivityType(
        deferred("Relink"), deferred("Give history that no card owns to its card, or dismiss it."), _relink
    ),
    "lesson": ActivityType(
        deferred("Lesson"),
        deferred("Study a day of a plan, explain it, see your gaps and simplify it."),
        _lesson,
        (_PLAN, Parameter("day", deferred("Day of the plan"), "number")),
        needs="plan",
    ),
    "lesson-cards": ActivityType(
        deferred("Cards from a lesson"),
        deferred("Choose from the cards that a day offers, or mark a passage to make one."),
        _lesson_cards,
        (
            _PLAN,
            Parameter("day", deferred("Day of the plan"), "number"),
            Parameter("mark", deferred("Words or a passage to mark"), "texts"),
        ),
        needs="plan",
    ),
    "self-test": ActivityType(
        deferred("Self-test"), deferred("Be asked about every concept of a plan."), _self_test, (_PLAN,), needs="plan"
    ),
    "read": ActivityType(
        deferred("Read a text"),
        deferred("Break an article or a book down, explain it back, and keep cards from it."),
        _read,
        (
            Parameter("source", deferred("A web address, or a file in the workspace"), is_required=True),
            Parameter("chapter", deferred("Chapter"), "number"),
        ),
    ),
}
