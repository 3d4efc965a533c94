"""The six JSON databases of an assistant-led language course."""

import json
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, time
from pathlib import Path
from typing import Any

import msgspec

from plainlearn.collection.kept import PATTERN, keep
from plainlearn.exchange.incoming import Course, Incoming, ItemSchedule, Merged, Profile
from plainlearn.exchange.transfer import Destination, ImportReport, ImportRequest
from plainlearn.history.events import IMPORT, Baseline, Scheduled
from plainlearn.practice.cards import DECK, NewItem
from plainlearn.practice.databases import NAMES
from plainlearn.practice.progress import day_of, mapping, number, records
from plainlearn.workspace.causes import reported
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings_file import parse_setting

_PROFILE = {
    "name": "name",
    "native_language": "native_language",
    "target_language": "target_language",
    "current_level": "level",
    "target_level": "target_level",
    "daily_goal_minutes": "daily_minutes",
}


def read_databases(request: ImportRequest, _destination: Destination) -> Incoming:
    """Each file is kept whole in history, and its items become cards. Counts are of review items."""
    databases = {name: _read(request.path / f"{name.replace('_', '-')}.json") for name in NAMES}
    report = ImportReport()
    profile = _profile(mapping(databases["learner_profile"].get("learner")), report)
    items = databases["spaced_repetition"].get("items")
    given = mapping(items) | {str(item.get("id") or item.get("item_id")): item for item in records(items)}
    listed = {}
    for id_, item in given.items():
        if all(str(mapping(item).get(key) or "").strip() for key in ("content", "answer")):
            listed[id_] = item
        else:
            report.warnings.append(_("the item '{id}' lacks its content or answer, and gets no card", id=id_))
    mistakes = {
        id_: {"type": "error_pattern", "due_date": mapping(pattern).get("next_review")}
        for id_, pattern in mapping(databases["mistakes_db"].get("error_patterns")).items()
    }
    everything = mistakes | listed
    patterns = (
        keep(PATTERN, id_, str(item.get("content", id_)), str(item.get("answer", id_)), DECK)
        for id_, item in everything.items()
        if id_ in mistakes or _is_pattern(item)
    )
    course = Course(
        list(listed),
        [_new_item(id_, item) for id_, item in listed.items() if not _is_pattern(item)],
        list(patterns),
        list(_schedules(everything)),
        [Baseline(flow=IMPORT, name=name, data=data) for name, data in databases.items()],
        records(databases["session_log"].get("sessions")),
    )

    def conclude(_merged: Merged) -> None:
        report.skipped = len(given) - report.added - report.updated

    return Incoming(report, course=course, settings=profile, conclude=conclude)


def _read(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise LearnError(_("this is missing; the import needs all six files in one folder"), str(path))
    text = read_decoded(path, str(path)).text
    try:
        json.loads(text)
        return msgspec.json.decode(text, type=dict[str, Any])
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        message = _(
            "this is not valid JSON ({cause}); check the commas, quotes and brackets",
            cause=reported(getattr(error, "msg", error)),
        )
        raise LearnError(message, str(path), getattr(error, "lineno", 1)) from None


def _profile(learner: Mapping[str, Any], report: ImportReport) -> Profile:
    settings: dict[str, object] = {}
    for field, key in _PROFILE.items():
        try:
            settings |= {key: parse_setting(key, str(learner[field]))} if learner.get(field) else {}
        except UsageError as error:
            if key == "target_language":
                raise LearnError(f"{field}: {error}", "learner-profile.json") from None
            report.warnings.append(str(error))
    return Profile(settings)


def _is_pattern(item: Mapping[str, Any]) -> bool:
    return "error_pattern" in (item.get("type"), item.get("item_type"))


def _new_item(id_: str, item: Mapping[str, Any]) -> NewItem:
    type_ = item.get("type") or item.get("item_type") or "vocabulary"
    kind, content, answer, category, level = (
        str(v or "") for v in (type_, *map(item.get, ("content", "answer", "category", "difficulty")))
    )
    return NewItem(id_, kind, content, answer, category, level, min(20 * int(number(item.get("mastery_level"))), 100))


def _schedules(items: Mapping[str, Mapping[str, Any]]) -> Iterator[ItemSchedule]:
    """Each is dated at the item's last review, so that it cannot override a rating given here since."""
    for id_, item in items.items():
        if not (due := day_of(item.get("due_date"))):
            continue
        last = day_of(item.get("last_reviewed")) or day_of(item.get("created_date"))
        memory = {
            "interval": number(item.get("interval_days")) or 1,
            "ease": number(item.get("easiness_factor")) or 2.5,
            "step": number(item.get("repetitions")),
            "reps": number(item.get("total_reviews")),
            **({"last_day": last.isoformat()} if last else {}),
        }
        schedule = Scheduled(flow=IMPORT, due=due.isoformat(), memory=memory)
        dated = schedule.replace(at=datetime.combine(last, time(12), UTC)) if last else schedule
        yield ItemSchedule(id_, _is_pattern(item), dated)
