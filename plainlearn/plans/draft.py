"""A syllabus that is being decided on: before a plan is written, or while one is changed. Nothing here writes."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from plainlearn.plans import pacing, path_file, syllabus
from plainlearn.plans.book import Book
from plainlearn.plans.chapters import Passage
from plainlearn.plans.path_file import LEFT_OUT, MOST_MINUTES, TO_READ, ChapterEntry, PathFile
from plainlearn.plans.syllabus import Settled
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

_MINUTES_STEP = 5


class Shortage(NamedTuple):
    """The days that were asked for cannot hold all that is to be read."""

    needed_days: int
    # The daily time with which they could, if any.
    needed_minutes: int | None


@dataclass(frozen=True)
class Draft:
    # With the decisions, and with days that may not follow from them yet.
    decided: PathFile
    book: Book
    settled: Settled = field(default_factory=dict)
    # The minutes that the learner had on each day that was resized.
    resized: Mapping[int, int] = field(default_factory=dict)
    # Whether the learner has only the days that it aims at.
    is_bound: bool = False
    is_cut: bool = False

    @cached_property
    def path(self) -> PathFile:
        return (
            _parsed(syllabus.laid_out(self.decided, self.book, self.settled, self.resized))
            if self.decided.has_syllabus
            else self.decided
        )

    def with_fields(self, fields: Mapping[str, Any]) -> "Draft":
        return replace(self, decided=_parsed({**self.decided.fields, **fields}))

    def with_pacing(self, **pacing: Any) -> "Draft":
        return self.with_fields({"pacing": self.decided.fields["pacing"] | pacing})

    def with_chapters(self, entries: Sequence[ChapterEntry]) -> "Draft":
        return self.with_fields(syllabus.with_chapters(self.decided.fields, entries))

    def marked(self, chapters: Sequence[ChapterEntry], state: str) -> "Draft":
        files = {chapter.file for chapter in chapters}
        entries = [
            each._replace(state=state, only=()) if each.file in files else each for each in self.decided.chapters
        ]
        if not any(each.state == TO_READ for each in entries) and not self.settled:
            raise UsageError(_("that would leave nothing to read; keep at least one chapter"))
        return self.with_chapters(entries)

    def ordered(self, chapters: Sequence[ChapterEntry]) -> "Draft":
        """Those come next, and the others follow as they stood."""
        entries = {each.file: each for each in self.decided.chapters}
        coming = {passage.chapter.file for passage in self.unread} | {chapter.file for chapter in chapters}
        start = next(place for place, file in enumerate(entries) if file in coming)
        files = dict.fromkeys([*list(entries)[:start], *(chapter.file for chapter in chapters), *entries])
        return self.with_chapters([entries[file] for file in files])

    def within(self, total_days: int, end: date | None = None) -> "Draft":
        """It aims at that many days, and takes more if they are too few. With 0, it takes what it needs."""
        return self.with_fields({"end_date": end and end.isoformat()}).with_pacing(days=total_days)

    def bound_to(self, total_days: int, end: date | None = None) -> "Draft":
        """What earlier days were too few for gets another chance."""
        draft, path = self.within(total_days, end), self.decided
        cut = [each for each in path.chapters if each.state == LEFT_OUT or (each.state == TO_READ and each.only)]
        draft = draft.marked(cut, TO_READ) if cut and not path.pacing.narrowed else draft
        return replace(draft, is_bound=bool(total_days), is_cut=False)

    def with_days(self) -> "Draft":
        return replace(self, decided=self.path)

    def with_decisions_of(self, other: "Draft") -> "Draft":
        fields = other.decided.fields
        return self.with_fields({key: fields.get(key) for key in ("daily_time_min", "end_date", "pacing", "chapters")})

    def paced_to(self, total_days: int, from_days: int | None = None) -> "Draft":
        """For a learner who reads that much slower or faster. An end date that it would overrun is dropped."""
        done, before = len(self.settled), from_days or len(self.path.days)
        ratio = max(total_days - done - 1, 1) / max(before - done - 1, 1)
        slowness = round(min(max(self.decided.pacing.slowness * ratio, 0.1), 10), 2)
        end = self.decided.end_date if total_days < before else None
        return self.within(total_days, end).with_pacing(slowness=slowness)

    @cached_property
    def unread(self) -> list[Passage]:
        return syllabus.unread(self.decided, self.book, self.settled)

    @cached_property
    def shortage(self) -> Shortage | None:
        days = self.decided.pacing.days
        if not (self.is_bound and days) or len(self.path.days) <= days or not self.unread:
            return None
        lessons, path = syllabus.lessons_within(self.decided, self.settled, days), self.decided
        least = sum(passage.minutes for passage in self.unread) / max(lessons, 1)
        enough = (
            minutes
            for minutes in range(path.daily_time_min // _MINUTES_STEP * _MINUTES_STEP, MOST_MINUTES + 1, _MINUTES_STEP)
            if lessons > 0 and minutes and (most := syllabus.most_minutes(path, minutes)) >= least
            if pacing.fewest_days(self.unread, most) <= lessons
        )
        return Shortage(len(self.path.days), next(enough, None))

    def cut(self) -> "Draft":
        """What the days cannot hold is left out, from the end."""
        lessons = max(syllabus.lessons_within(self.decided, self.settled, self.decided.pacing.days), 0)
        runs = syllabus.runs_for(self.decided, self.book, self.settled)
        lost = {passage.chapter.file for run in runs[lessons:] for passage in run}
        read = (passage for run in runs[:lessons] for passage in run)
        held = {file: syllabus.section_names(own) for file, own in groupby(read, lambda each: each.chapter.file)}
        entries = [
            each if each.file not in lost
            else each._replace(only=held[each.file]) if each.file in held
            else each._replace(state=LEFT_OUT, only=())
            for each in self.decided.chapters
        ]  # fmt: skip
        return replace(self.with_chapters(entries), is_cut=True)


def _parsed(fields: Mapping[str, Any]) -> PathFile:
    return path_file.parse_path(path_file.as_text(fields), path_file.FILE)


def chapters_named(path: PathFile, words: Sequence[str]) -> list[ChapterEntry]:
    """By numbers such as `3`, `5-8`, `12-` or `2,4`, or by some words of a title."""
    by_number = {chapter.number: chapter for chapter in path.chapters}
    found: list[ChapterEntry] = []
    for word in words:
        text = re.sub(r"\s*[-–—~]\s*", "-", unicodedata.normalize("NFKC", word).strip())
        if not re.fullmatch(r"(?:[0-9]{1,6}(?:-[0-9]{0,6})?(?:[,、\s]+|$))+", text):
            found.append(_titled(path, word))
            continue
        for first, dash, last in re.findall(r"([0-9]+)(-?)([0-9]*)", text):
            ends = int(first), int(last or (max(by_number) if dash else first))
            if wrong := [number for number in ends if number not in by_number]:
                raise UsageError(
                    _("there is no chapter {n}; give one from 1 to {most}", n=wrong[0], most=max(by_number))
                )
            step = 1 if ends[0] <= ends[1] else -1
            found += [by_number[n] for n in range(ends[0], ends[1] + step, step) if n in by_number]
    if not found:
        raise UsageError(_("name the chapters by number, such as 3 or 5-8, or by words of a title"))
    return list({chapter.file: chapter for chapter in found}.values())


def _titled(path: PathFile, words: str) -> ChapterEntry:
    wanted = " ".join(words.split()).casefold()
    fitting = [chapter for chapter in path.chapters if chapter.title.casefold() == wanted]
    fitting = fitting or [chapter for chapter in path.chapters if wanted and wanted in chapter.title.casefold()]
    if not fitting:
        raise UsageError(
            _(
                "no chapter is called '{name}'; give a number from 1 to {most}, or other words of its title",
                most=max((chapter.number for chapter in path.chapters), default=1),
                name=words,
            )
        )
    if len(fitting) > 1:
        names = "; ".join(f"{chapter.number} {chapter.title}" for chapter in fitting[:5])
        raise UsageError(_("'{name}' fits several chapters; give a number: {names}", name=words, names=names))
    return fitting[0]
