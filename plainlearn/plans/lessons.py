"""A day's lesson: its style and its file. One that a person changed is never replaced."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from plainlearn.collection.collection import Collection
from plainlearn.documents.writing import inline, listed
from plainlearn.plans import layout
from plainlearn.plans.book import Book, open_book
from plainlearn.plans.chapters import Passage
from plainlearn.plans.layout import Lesson, LessonHeading, is_untouched, with_checksum, without_checksum
from plainlearn.plans.model_lessons import written_lesson
from plainlearn.plans.offline_lessons import DayText, help_with, revising_lesson, selected_lesson, sourceless_lesson
from plainlearn.plans.path_file import AUTO, BALANCED, CODE, CONCISE, DIAGRAMS, LESSON, Day, in_words, prompt_of
from plainlearn.plans.plan import Plan
from plainlearn.plans.progress import CORE_ONLY, EXTENDED, NO_FEYNMAN, PASSING_STARS, SIMPLIFIED, LessonSitting
from plainlearn.plans.selecting.questions import to_read_for
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace import limits
from plainlearn.workspace.encoding import read_stored
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _

SHORT_MINUTES = 15
# Of a day's time, what is for reading.
_READING = 2 / 3

_BALANCED_DAYS, _SITTINGS, _SIGNS = 2, 3, 2
_CODE = re.compile(r"`|\w\(.*\)|\w\.\w+\(|[{}]|==|->|=>| --?[a-z]+\b|\w = \w")


def stored_lesson(collection: Collection, plan: Plan, day: int) -> str:
    return read_stored(collection.workspace, plan.lesson_file(day)).text


def store_own_text(collection: Collection, name: str, markdown: str, replace: bool = False) -> str:
    """For a lesson or a breakdown that a person or an assistant wrote. Returns the file's name."""
    if not markdown.strip() or len(markdown.encode()) > limits.CARD_BYTES:
        raise UsageError(_("give the lesson as Markdown of up to {size} KB", size=limits.CARD_BYTES // 1000))
    with collection.lock:
        stored = read_stored(collection.workspace, name).text
        if stored and not is_untouched(stored) and not replace and stored.strip() != markdown.strip():
            raise LearnError(_("somebody wrote or changed this lesson; edit it, or replace it with --yes"), name)
        write_atomically(collection.workspace.path(name), without_checksum(markdown).rstrip() + "\n")
    return name


class Lessons:
    """Its texts are in the plan's language."""

    def __init__(self, collection: Collection, plan: Plan, tutor: Tutor) -> None:
        self._collection, self._plan, self._tutor = collection, plan, tutor
        self._texts: dict[int, DayText] = {}

    @cached_property
    def book(self) -> Book:
        return open_book(self._collection.workspace, self._plan.folder, self._plan.path)

    def text(self, day: Day) -> DayText:
        if day.number not in self._texts:
            self._texts[day.number] = DayText(self._plan, self.book, day)
        return self._texts[day.number]

    def question(self, day: Day) -> str:
        """The first to read it for, as plain text."""
        text = self.text(day)
        with self._plan.in_its_language():
            is_taught = day.kind == LESSON and text.has_text
            asked = to_read_for(text.pages, 1) if is_taught else []
            return asked[0].text if asked else prompt_of(self._plan.path, day)

    def lesson(self, day: Day, renew: bool = False, notes: Sequence[str] = ()) -> str:
        """From its file, which is written if there is none. An untouched one is renewed if the day has changed."""
        plan, workspace = self._plan, self._collection.workspace
        stored, basis = stored_lesson(self._collection, plan, day.number), self._basis(day)
        if (is_current := layout.is_made_from(stored, basis)) is None:
            # The first release wrote only an extract, which is all that its own plans promise.
            is_current = not plan.path.has_syllabus or day.number in plan.progress.done
        with plan.in_its_language():
            renew = renew or not (is_current and layout.fits(stored, self._heading(day)))
        is_sourceless = day.kind == LESSON and not self.text(day).has_text
        if stored and (is_sourceless or not (renew and is_untouched(stored))):
            return without_checksum(stored)
        markdown = self.compose(day, None, notes)
        with self._collection.lock:
            if not is_sourceless and stored_lesson(self._collection, plan, day.number) == stored:
                write_atomically(workspace.path(plan.lesson_file(day.number)), with_checksum(markdown, basis))
        return markdown

    def compose(self, day: Day, manner: str | None = None, notes: Sequence[str] = ()) -> str:
        with self._plan.in_its_language():
            return self._markdown(self._heading(day), self._made(self.text(day), manner), notes)

    def resized(self, day: Day, minutes: int, seen: str) -> str:
        """For a plan without a syllabus, whose days cannot change: what fits the time, and the names of the rest."""
        own, is_longer = self.text(day).passages, minutes > self._plan.path.daily_time_min
        with self._plan.in_its_language():
            if not self.text(day).has_text:
                return _without_passages(is_longer, layout.key_points(seen))
            onward = own[-1].chapter.passages[own[-1].index + 1 :]
            kept = _fitting([*own, *(each for each in onward if is_longer and each not in own)], minutes * _READING)
            kept = max(own, kept, key=len) if is_longer else kept
            left = in_words([each.heading for each in own if each not in kept])
            lesson = self._made(DayText(self._plan, self.book, day, kept), EXTENDED if is_longer else CORE_ONLY)
            notes = [_("Left out for lack of time: {names}", names=left)] * bool(left)
            return self._markdown(self._heading(day)._replace(minutes=minutes), lesson, notes)

    def simpler(self, day: Day, term: str, seen: str) -> str:
        """For a learner who did not get the lesson, or one term in it."""
        text, book = self.text(day), self.book
        if not text.has_text:
            return _without_passages(False, layout.key_points(seen))
        others = [hit.passage for hit in book.search(f'"{term}"')] if term else book.further(day)
        parts = help_with(term, text.pages, book.before(day), others)
        empty = Lesson([], [], [])
        if not term and (told := written_lesson(self._tutor, self._plan.path.topic, text.passages, empty, SIMPLIFIED)):
            parts = [f"> {told.notes[0]}", *told.examples, *told.core, *parts]
        return "\n\n".join(parts)

    def _made(self, text: DayText, manner: str | None) -> Lesson:
        if text.day.kind != LESSON:
            return revising_lesson(text)
        if not text.has_text:
            return sourceless_lesson(self._plan, text.day)
        style = style_of(self._plan, text.day.number)
        lesson = selected_lesson(text, CONCISE if manner == CORE_ONLY else style)
        return written_lesson(self._tutor, self._plan.path.topic, text.passages, lesson, manner or style) or lesson

    def _basis(self, day: Day) -> str:
        text = self.text(day)
        earlier = text.covered if day.kind != LESSON else filter(None, [text.yesterday])
        return repr(([each.section.body for each in text.passages], [each.gaps for each in earlier]))

    def _heading(self, day: Day) -> LessonHeading:
        path = self._plan.path
        minutes = day.minutes or path.daily_time_min
        return LessonHeading(path.topic, day.number, len(path.days), day.title, minutes, prompt_of(path, day))

    def _markdown(self, heading: LessonHeading, lesson: Lesson, notes: Sequence[str]) -> str:
        warnings = [f"⚠️ {inline(note)}" for note in (*notes, *self.book.problems)]
        return layout.lesson_markdown(heading, lesson._replace(notes=[*lesson.notes, *warnings]))


def _fitting(passages: Sequence[Passage], minutes: float) -> Sequence[Passage]:
    """Up to the first that has any text, however long that is."""
    first = next(place for place, each in enumerate(passages) if each.words)
    spent = accumulate(each.minutes for each in passages)
    return passages[: max(sum(total <= minutes for total in spent), first + 1)]


def _without_passages(wants_more: bool, points: Sequence[str]) -> str:
    if wants_more or not points:
        return _("The sources hold no other passage on this.")
    return f"{_('The key points alone:')}\n\n{listed([inline(point) for point in points])}"


def style_of(plan: Plan, day: int) -> str:
    """A style is taken up once two of the last three sittings point to it."""
    if plan.path.style != AUTO:
        return plan.path.style
    recent = [study for study in plan.progress.studies.values() if study.day < day][-_SITTINGS:]
    for style, is_sign in ((DIAGRAMS, _struggled), (CONCISE, _hurried), (CODE, _dug_in)):
        if day > _BALANCED_DAYS and sum(map(is_sign, recent)) >= _SIGNS:
            return style
    return BALANCED


def _struggled(study: LessonSitting) -> bool:
    return study.adjusted == SIMPLIFIED or (study.stars or PASSING_STARS) < PASSING_STARS


def _hurried(study: LessonSitting) -> bool:
    return study.adjusted in (CORE_ONLY, NO_FEYNMAN)


def _dug_in(study: LessonSitting) -> bool:
    return study.adjusted == EXTENDED or bool(_CODE.search(study.restate[:2000]))
