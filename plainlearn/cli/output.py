"""Plain output. Data goes to stdout, and warnings to stderr."""

import json
import re
import sys
from datetime import date

from plainlearn.workspace.messages import _, plural
from plainlearn.workspace.text import printable


def say(text: str = "") -> None:
    print(printable(text))


def warn(text: str) -> None:
    print(printable(text).replace("\n", " "), file=sys.stderr)


def emit(data: object) -> None:
    text = json.dumps(data, ensure_ascii=False, indent=2 if sys.stdout.isatty() else None)
    print(text if text.isascii() else re.sub("[\x80-\x9f]", lambda match: f"\\u{ord(match[0]):04x}", text))


def when(day: date, today: date) -> str:
    days = (day - today).days
    if days in (0, 1):
        return _("tomorrow") if days else _("today")
    if days < 0:
        return plural(-days, "{day} ({n} day ago)", "{day} ({n} days ago)", day=day)
    return _("{day} (in {n} days)", day=day, n=days)


def state_name(state: str) -> str:
    return {
        "new": _("new"),
        "learning": _("learning"),
        "review": _("review"),
        "mastered": _("mastered"),
        "suspended": _("suspended"),
    }[state]


def rating_name(word: str) -> str:
    return {"again": _("Again"), "hard": _("Hard"), "good": _("Good"), "easy": _("Easy")}.get(word, word)
