"""The time, and the study day that it falls in."""

import os
from datetime import date, datetime, time, tzinfo

from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

StudyDay = date


def now() -> datetime:
    """The local time with its offset, or `$LEARN_NOW`: a time, or @FILE for a file that holds one and may change."""
    text = os.environ.get("LEARN_NOW", "").strip()
    if text.startswith("@"):
        with open(text[1:], encoding="utf-8") as file:
            text = file.read().strip()
    if not text:
        return datetime.now().astimezone()
    try:
        moment = datetime.fromisoformat(text)
        if not 1970 <= moment.year <= 3000:
            raise ValueError(text)
    except ValueError:
        raise UsageError(_("LEARN_NOW is '{text}'; give a time such as 2026-03-14T09:00:00+08:00", text=text)) from None
    return moment if moment.tzinfo else moment.astimezone()


def local(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, _zone()).astimezone(_zone())


def start_of(day: StudyDay, starts_at: str) -> datetime:
    return datetime.combine(day, time.fromisoformat(starts_at), _zone()).astimezone(_zone())


def _zone() -> tzinfo | None:
    """None stands for this machine's, with its summer time. `$LEARN_NOW` may have another offset."""
    present = now()
    return None if present.utcoffset() == present.astimezone().utcoffset() else present.tzinfo


def study_day(moment: datetime, starts_at: str) -> StudyDay:
    """Days turn over at `starts_at` (HH:MM) on the wall clock, so one may last 23 or 25 hours."""
    is_before = (moment.hour, moment.minute) < (int(starts_at[:2]), int(starts_at[3:]))
    return date.fromordinal(moment.toordinal() - is_before)
