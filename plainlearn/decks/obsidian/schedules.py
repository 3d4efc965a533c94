"""Schedule comments, such as `<!--SR:!2025-01-05,4,270-->`, as the fields of `schedule` events."""

import math
import re
from datetime import date
from typing import Any

OPENING = "<!--SR:"
CALLOUT = "> [!sr|card-metadata]"
_COMMENT = re.compile(rf"{OPENING}([^<>\n]*?)-->")
_CALLOUT_LINE = re.compile(rf"(?m)^{re.escape(CALLOUT)}.*\n> *")
# The plugin gives this day to a sibling that has not been reviewed yet.
_NEVER = date(2000, 1, 1)


def split_comment(text: str) -> tuple[str, list[str]]:
    """The text without its schedule comments, and the first one's entries: one for each card."""
    if not (comment := _COMMENT.search(text)):
        return text, []
    return _COMMENT.sub("", _CALLOUT_LINE.sub("", text)), [entry for entry in comment[1].split("!") if entry.strip()]


def schedule_of(entry: str) -> dict[str, Any] | None:
    """None for a new card. A damaged entry raises ValueError."""
    first, *rest = (field.strip() for field in entry.split(","))
    memory: dict[str, Any]
    if first == "fsrs":
        first, interval, stability, difficulty, state, reps, lapses, _steps, last = rest[:9]
        if state == "0":
            return None
        numbers = {"interval": interval, "stability": stability, "difficulty": difficulty, "reps": reps}
        memory = {name: _number(text) for name, text in (numbers | {"lapses": lapses}).items()}
        if last[:1].isdigit():
            memory["last_day"] = _day(last).isoformat()
    else:
        interval, ease = rest[:2]
        memory = {"interval": max(_number(interval), 1), "ease": _number(ease) / 100}
    return None if _day(first) == _NEVER else {"due": _day(first).isoformat(), "memory": memory}


def _day(text: str) -> date:
    parts = text[:10].split("-")
    day = date.fromisoformat("-".join(parts if len(parts[0]) == 4 else reversed(parts)))
    if not 1900 < day.year < 9000:
        raise ValueError(text)
    return day


def _number(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return int(number) if number.is_integer() else number
