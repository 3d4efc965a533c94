"""A syllabus as the learner sees it: its chapters, its days, and what it leaves out."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple

from rich.cells import cell_len, set_cell_size

from plainlearn.plans.draft import Draft
from plainlearn.plans.path_file import KNOWN, LEFT_OUT, REFERENCE, SKIPPED_CHAPTER, TO_READ, ChapterEntry, PathFile
from plainlearn.plans.syllabus import days_of
from plainlearn.workspace.messages import _, deferred, plural

STATE_NAMES = {
    SKIPPED_CHAPTER: deferred("skipped"),
    KNOWN: deferred("known"),
    LEFT_OUT: deferred("left out"),
    REFERENCE: deferred("for reference"),
}
_WIDEST_TITLE, _MOST_NAMED = 52, 6


def spans(numbers: Iterable[int]) -> str:
    """As `1-3, 7`."""
    runs = ([n for _place, n in run] for _gap, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def coverage_percent(path: PathFile) -> int:
    """100 only for all of it."""
    return max(min(round(100 * path.coverage), 99 + (path.coverage == 1)), path.coverage > 0)


def headline(path: PathFile, last: date | None) -> str:
    return f"{path.topic}: {extent(path, last)}"


def extent(path: PathFile, last: date | None) -> str:
    days, minutes, percent = len(path.days), path.daily_time_min, coverage_percent(path)
    text = _(
        "{days} days of up to {minutes} minutes, with {percent}% coverage", days=days, minutes=minutes, percent=percent
    )
    return _("{plan}; it ends on {date}", plan=text, date=last) if last else text


def is_read(chapter: ChapterEntry, days: Mapping[str, Sequence[int]], done: Iterable[int]) -> bool:
    own = days.get(chapter.file, ())
    return bool(own) and chapter.state == TO_READ and not chapter.only and set(own) <= set(done)


def standing(chapter: ChapterEntry, days: Sequence[int]) -> str:
    when = plural(len(days), "day {days}", "days {days}", days=spans(days)) if days else ""
    rest = _(STATE_NAMES[chapter.state]) if chapter.state != TO_READ else _("in part") if chapter.only else ""
    return f"{when} ({rest})" if when and rest else when or rest


def chapter_lines(path: PathFile, done: Iterable[int] = ()) -> list[str]:
    days, done = days_of(path), set(done)
    rows = [
        (
            is_read(each, days, done),
            each.number,
            each.title,
            each.minutes,
            standing(each, days[each.file]),
        )
        for each in path.chapters
    ]
    return _table(rows)


def day_lines(path: PathFile, done: Iterable[int] = ()) -> list[str]:
    done = set(done)
    return _table([(day.number in done, day.number, day.title, day.minutes, "") for day in path.days], 66)


def _table(rows: Sequence[tuple[bool, int, str, int, str]], widest: int = _WIDEST_TITLE) -> list[str]:
    width = min(max((cell_len(row[2]) for row in rows), default=0), widest)
    lines = []
    for is_done, number, title, minutes, rest in rows:
        title = set_cell_size(title, width - 1) + "…" if cell_len(title) > width else set_cell_size(title, width)
        time = _("{n} min", n=f"{minutes:3}") if minutes else ""
        lines.append(f"{'✓' if is_done else ' '}{number:3}  {title} {time}  {rest}".rstrip())
    return lines


def further_reading(path: PathFile) -> list[str]:
    own = {chapter.file for chapter in path.chapters}
    return list(dict.fromkeys(each.book or each.title for each in path.sources if each.file not in own))


def further_line(path: PathFile) -> str:
    """Empty if there is no further reading."""
    if not (titles := further_reading(path)):
        return ""
    states = {chapter.file: chapter.state for chapter in path.chapters}
    counted = [source for source in path.sources if states.get(source.file) != REFERENCE]
    spine = sum(source.words for source in counted if source.file in states)
    share = min(path.coverage * sum(source.words for source in counted) / (spine or 1), 1)
    names = ", ".join(titles)
    return _(
        "Further reading: {titles}. Without it, the coverage is {percent}%.", titles=names, percent=round(100 * share)
    )


class Remedy(NamedTuple):
    label: str
    draft: Draft


def remedies(draft: Draft) -> dict[str, Remedy]:
    """The ways out of too few days. There are none if the days are enough."""
    if not (shortage := draft.shortage):
        return {}
    cut, days = draft.cut(), shortage.needed_days - len(draft.settled)
    found = {
        "leave_out": Remedy(_("Leave that out, and cover {percent}%", percent=coverage_percent(cut.path)), cut),
        "more_days": Remedy(_("Take the {days} days that it needs", days=days), draft.bound_to(0)),
    }
    if minutes := shortage.needed_minutes:
        longer = draft.with_fields({"daily_time_min": minutes})
        found["more_minutes"] = Remedy(_("Study {minutes} minutes a day", minutes=minutes), longer)
    return found


def shortage_text(draft: Draft) -> str:
    return _(
        "{days} days of {minutes} minutes are too few for all of it. They leave out: {chapters}.",
        days=draft.decided.pacing.days - len(draft.settled),
        minutes=draft.decided.daily_time_min,
        chapters=_left_out_by(draft),
    )


def _left_out_by(draft: Draft) -> str:
    """The chapters that would be lost if the days that are too few were all there is."""
    before, cut = {each.file: each for each in draft.decided.chapters}, draft.cut().decided.chapters
    names = [
        _("the rest of {title}", title=f"{each.number} {each.title}") if each.only else f"{each.number} {each.title}"
        for each in cut
        if (each.state, tuple(each.only)) != (before[each.file].state, tuple(before[each.file].only))
    ]
    more = [_("and {n} more", n=len(names) - _MOST_NAMED)] * (len(names) > _MOST_NAMED)
    return "; ".join([*names[:_MOST_NAMED], *more])


def syllabus_as_json(path: PathFile, done: Iterable[int], last: date | None) -> dict[str, Any]:
    days, done = days_of(path), set(done)
    return {
        "topic": path.topic,
        "coverage": path.coverage if path.has_syllabus else None,
        "end_date": path.end_date and path.end_date.isoformat(),
        "ends_on": last and last.isoformat(),
        "chapters": [
            {"number": each.number, "title": each.title, "source": each.file, "state": each.state}
            | {"minutes": each.minutes, "days": days[each.file]}
            for each in path.chapters
        ],
        "further_reading": further_reading(path),
        "days": [
            {"day": day.number, "title": day.title, "kind": day.kind, "minutes": day.minutes or None}
            | {"completed": day.number in done, "sections": [place.as_json() for place in day.sections]}
            for day in path.days
        ],
    }
