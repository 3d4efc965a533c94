"""A plan's days, which follow from its chapters, its pacing and the days that are settled already."""

import hashlib
import json
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from plainlearn.plans import pacing
from plainlearn.plans.book import Book
from plainlearn.plans.chapters import Chapter, Passage
from plainlearn.plans.day_names import DayNames
from plainlearn.plans.outline import FEWEST_DAYS, day_entry, numbered, self_test_entry
from plainlearn.plans.pacing import Run
from plainlearn.plans.path_file import (
    HANDS_ON,
    LAYOUT_FIELDS,
    LESSON,
    REFERENCE,
    REVIEW,
    SELF_TEST,
    TO_READ,
    ChapterEntry,
    PathFile,
    Place,
    place_named,
)
from plainlearn.workspace.messages import _

Fields = dict[str, Any]
# The sections of the days that stay as they are, by their numbers.
Settled = Mapping[int, Sequence[Place]]


def digest_of(path: PathFile, book: Book) -> str:
    """Of all that decides the days. One that differs from the stored one shows an edit, or a merge."""
    chapters = [(each.file, each.state, each.only, book.text(each.file)) for each in path.chapters]
    decisive = (path.daily_time_min, path.pacing._replace(digest="", laid_days=0), chapters)
    return hashlib.sha256(json.dumps(decisive).encode()).hexdigest()[:12]


def unread(path: PathFile, book: Book, settled: Settled) -> list[Passage]:
    """What is to be read and no settled day holds, in the order of the chapters."""
    taken = _by_section(place for places in settled.values() for place in places)
    passages: list[Passage] = []
    for entry in path.chapters:
        if entry.state == TO_READ and (chapter := book.chapter(entry.file)):
            only = _by_section(place_named(f"{entry.file}#{name}") for name in entry.only)
            for passage in chapter.passages:
                key = passage.place[:2]
                if not only or key in only:
                    passages += _parts(passage, only.get(key), taken.get(key))
    return _without_bare_headings(passages)


def without(book: Book, places: Sequence[Place], others: Iterable[Place]) -> list[Place]:
    """What is left of some places once the others are taken out."""
    taken, left = _by_section(others), list[Place]()
    for place in places:
        if place[:2] not in taken:
            left.append(place)
        elif passage := book.passage(place):
            left += [part.place for part in _parts(passage.whole, [place], taken[place[:2]])]
    return left


def _by_section(places: Iterable[Place]) -> dict[tuple[str, str], list[Place]]:
    grouped = defaultdict(list)
    for place in places:
        grouped[place[:2]].append(place)
    return dict(grouped)


def _parts(passage: Passage, wanted: Sequence[Place] | None, taken: Sequence[Place] | None) -> Iterator[Passage]:
    if not any(place.paragraphs for place in (*(wanted or ()), *(taken or ()))):
        yield from [passage] * (not taken)
        return
    numbers = range(len(passage.paragraphs))
    left = {n for place in wanted or [passage.place] for n in numbers[place.start : place.stop]}
    left -= {n for place in taken or () for n in numbers[place.start : place.stop]}
    for is_left, group in groupby(numbers, left.__contains__):
        if is_left:
            run = list(group)
            yield passage.cut(run[0], run[-1] + 1)


def _without_bare_headings(passages: Sequence[Passage]) -> list[Passage]:
    """A heading with no text of its own stays only in front of what it heads."""
    heading = {holder for passage in passages if passage.section.body for holder in passage.holders}
    return [passage for passage in passages if passage.section.body or passage in heading]


def most_minutes(path: PathFile, daily_minutes: int | None = None) -> float:
    """What a day may hold, in the minutes of a usual reader."""
    return pacing.reading_minutes(daily_minutes or path.daily_time_min) / path.pacing.slowness


def runs_for(path: PathFile, book: Book, settled: Settled) -> list[Run]:
    """For the lessons that are not settled."""
    days = path.pacing.days and max(lessons_within(path, settled, path.pacing.days), 1)
    return pacing.shared_out(unread(path, book, settled), most_minutes(path), days)


def lessons_within(path: PathFile, settled: Settled, total_days: int) -> int:
    """How many of that many days are free for reading."""
    return total_days - len(settled) - _hands_on_left(path, settled) - 1


def _hands_on_left(path: PathFile, settled: Settled) -> int:
    return max(path.pacing.hands_on - sum(day.kind == HANDS_ON and day.number in settled for day in path.days), 0)


def laid_out(path: PathFile, book: Book, settled: Settled, resized: Mapping[int, int]) -> Fields:
    """All of path.json. It writes in the language of messages."""
    chapters = {entry.file: chapter for entry in path.chapters if (chapter := book.chapter(entry.file))}
    names = DayNames(path.topic, chapters.values())
    written: dict[int, Fields] = {
        int(each.get("day") or place): each for place, each in enumerate(path.fields["days"], 1)
    }
    same = {tuple(place.name for place in day.sections) or day.kind: written[day.number] for day in path.days}

    def lesson(run: Sequence[Passage], daily_minutes: int = path.daily_time_min) -> Fields:
        """One that holds what it held before keeps the words that somebody may have given it."""
        minutes = sum(passage.minutes for passage in run) * path.pacing.slowness
        minutes += min(pacing.feynman_minutes(daily_minutes), max(minutes, 4))
        before = same.get(tuple(passage.place.name for passage in run))
        if before:
            names.take(str(before.get("title")))
        return (before or names.entry(run)) | {"minutes": math.ceil(round(minutes, 1))}

    def kept(number: int) -> Fields:
        day = path.days[number - 1] if number <= len(path.days) else None
        if day and [each.name for each in day.sections] == [each.name for each in settled[number]]:
            names.take(day.title)
            return written[number]
        run = [passage for place in settled[number] if (passage := book.passage(place))]
        return lesson(run, resized.get(number, path.daily_time_min)) if run else _plain_day(path, REVIEW)

    staying = {number: kept(number) for number in settled}
    coming = _with_hands_on(path, [lesson(run) for run in runs_for(path, book, settled)], settled)[::-1]
    days: list[Fields] = []
    while coming or len(days) < max(settled, default=0):
        number = len(days) + 1
        days.append(staying[number] if number in staying else coming.pop() if coming else _plain_day(path, REVIEW))
    if not days or days[-1].get("kind") != SELF_TEST:
        days += [_plain_day(path, REVIEW) for _day in range(len(days) + 1, FEWEST_DAYS)]
        days.append(same.get(SELF_TEST) or self_test_entry(path.topic))
    days = numbered([_in_place_of(written.get(number, {}), day) for number, day in enumerate(days, 1)])
    return _with_days(path, book, chapters, days)


def _plain_day(path: PathFile, kind: str, title: str = "") -> Fields:
    return day_entry(path.topic, title or _("Review"), kind, [], [_("practice") if kind == HANDS_ON else _("review")])


def _with_hands_on(path: PathFile, lessons: Sequence[Fields], settled: Settled) -> list[Fields]:
    """Each hands-on day follows its share of the lessons."""
    days, left = list(lessons), _hands_on_left(path, settled)
    for part in range(left, 0, -1):
        title = _("Hands-on {n}", n=path.pacing.hands_on - left + part)
        days.insert(math.ceil(len(lessons) * part / left), _plain_day(path, HANDS_ON, title))
    return days


def _in_place_of(before: Fields, day: Fields) -> Fields:
    """A day's progress, and what somebody noted on it, go with its number."""
    layout: Fields = {"sections": []} | {key: day[key] for key in LAYOUT_FIELDS if key in day}
    others = {key: value for key, value in before.items() if key not in LAYOUT_FIELDS}
    ordered = {key: layout[key] for key in LAYOUT_FIELDS if key in layout}
    return {"day": 0, **ordered, "completed": False, "completed_at": None, **others}


def _with_days(path: PathFile, book: Book, chapters: Mapping[str, Chapter], days: Sequence[Fields]) -> Fields:
    places = _by_section(
        place_named(f"{each['source']}#{each.get('section', '')}:{each.get('paragraphs', '')}")
        for day in days
        for each in day["sections"]
    )
    entries, assigned, total = [], 0, 0
    for entry in path.chapters:
        passages = chapters[entry.file].passages if entry.file in chapters else []
        words = sum(passage.words for passage in passages)
        left = sum(part.words for each in passages for part in _parts(each, None, places.get(each.place[:2])))
        assigned, total = assigned + words - left, total + words * (entry.state != REFERENCE or left < words)
        minutes = round(sum(passage.minutes for passage in passages) * path.pacing.slowness)
        entries.append(entry._replace(minutes=max(minutes, 1)))
    total += sum(source.words for source in path.sources if source.file not in chapters)
    pacing_ = path.fields["pacing"] | {"digest": digest_of(path, book), "laid_days": len(days)}
    coverage = round(assigned / (total or 1), 3)
    summary = {"total_days": len(days), "coverage": coverage, "pacing": pacing_, "days": days}
    return with_chapters(path.fields, entries) | summary


def days_of(path: PathFile) -> dict[str, list[int]]:
    """The days on which each chapter is read, by its file."""
    days = defaultdict(list)
    for day in path.days:
        for file in dict.fromkeys(place.source for place in day.sections if day.kind == LESSON):
            days[file].append(day.number)
    return days


def section_names(passages: Iterable[Passage]) -> list[str]:
    """As a chapter's `only` lists them."""
    return [passage.place.name.partition("#")[2] for passage in passages]


def with_chapters(fields: Mapping[str, Any], entries: Iterable[ChapterEntry]) -> Fields:
    """In that order, each with the unknown fields that it had."""
    written = {str(each.get("file")): each for each in fields.get("chapters") or () if isinstance(each, dict)}
    chapters = [{**written.get(entry.file, {}), **entry._asdict(), "only": list(entry.only)} for entry in entries]
    return {**fields, "chapters": [{k: v for k, v in each.items() if k != "only" or v} for each in chapters]}
