"""Turning what a person typed for a setting into its value.

A parser takes text, or a list or mapping of text. It raises ValueError with what it would have accepted.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import Any

from plainlearn.workspace import languages
from plainlearn.workspace.deck_options import easy_days_text, steps_text
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings import (
    CURVES,
    DAY_LOADS,
    LEVELS,
    MOST_STEPS,
    NONE,
    SIBLING_KINDS,
    STEP_UNITS,
    WEEKDAYS,
)
from plainlearn.workspace.yamltext import Node

Parser = Callable[[Any], object]
_TIME = r"([01]?[0-9]|2[0-3])(?::([0-5][0-9]))?"
_NOTHING = (NONE, "off", "no", "false", "null", "~", "[]", "无")
_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds", "秒"), "s"),
    **dict.fromkeys(("", "m", "min", "mins", "minute", "minutes", "分", "分钟"), "m"),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours", "小时"), "h"),
    **dict.fromkeys(("d", "day", "days", "天"), "d"),
}
_LONGEST_STEP = 365 * STEP_UNITS["d"]


def _word(raw: Any) -> str:
    return unicodedata.normalize("NFKC", raw).strip().lower() if isinstance(raw, str) else ""


def _items(raw: Any, separators: str) -> list[str]:
    items = re.split(separators, raw.strip("[] ")) if isinstance(raw, str) else raw
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise ValueError(_("a list such as [one, two]"))
    return [item.strip() for item in items if item.strip()]


def text(raw: Any) -> str:
    if not isinstance(raw, str) or not raw.strip():
        raise ValueError(_("some text"))
    return " ".join(raw.split())


def one_of(*names: str) -> Parser:
    def parse(raw: Any) -> str:
        for name in names:
            if re.sub("[-_ ]", "", _word(raw)) == re.sub("[-_]", "", name.lower()):
                return name
        raise ValueError(_("one of {names}", names=", ".join(names)))

    return parse


def yes_or_no(raw: Any) -> bool:
    if _word(raw) in ("true", "yes", "on", "1", "是"):
        return True
    if _word(raw) in ("false", "no", "off", "0", "否"):
        return False
    raise ValueError(_("true or false"))


def whole_number(least: int) -> Callable[[Any], int]:
    def parse(raw: Any) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", _word(raw)) or int(_word(raw)) < least:
            raise ValueError(_("a whole number of {least} or more", least=least))
        return int(_word(raw))

    return parse


def daily_limit(raw: Any) -> int | None:
    if _word(raw) in ("unlimited", "none", "null", "~"):
        return None
    try:
        return whole_number(0)(raw)
    except ValueError:
        raise ValueError(_("a whole number, or unlimited")) from None


def time_of_day(raw: Any) -> str:
    match = re.fullmatch(_TIME, _word(raw))
    if not match:
        raise ValueError(_("a time such as 04:00"))
    return f"{int(match[1]):02}:{match[2] or '00'}"


def retention(raw: Any) -> float:
    match = re.fullmatch(r"([0-9]*[.,][0-9]+|[0-9]+) ?(%?)", _word(raw))
    share = float(match[1].replace(",", ".")) / (100 if match[2] else 1) if match else 0
    if not 0.7 <= share <= 0.99:
        raise ValueError(_("a number from 0.7 to 0.99"))
    return share


def curve(raw: Any) -> str | list[int]:
    if _word(raw) in CURVES:
        return _word(raw)
    try:
        rungs = [whole_number(1)(item) for item in _items(raw, r"[,，\s]")]
    except ValueError:
        rungs = []
    if not rungs or max(rungs) > 36500:
        raise ValueError(_("one of {names}, or days such as [1, 3, 7]", names=", ".join(CURVES)))
    return rungs


def fsrs_parameters(raw: Any) -> list[float] | None:
    try:
        numbers = [float(item) for item in _items(raw, r"[,\s]")]
    except ValueError:
        numbers = [0]
    if len(numbers) not in (0, 17, 19, 21) or not all(abs(number) <= 1000 for number in numbers):
        raise ValueError(_("a list of 17, 19 or 21 numbers"))
    # The first four are the stabilities after a first rating.
    if any(number < 0 for number in numbers) or 0 in numbers[:4]:
        raise ValueError(_("weights that are not negative, the first four above 0; `learn optimize` fits some"))
    return numbers or None


def _phrase(raw: Any) -> str:
    """A list or mapping as the words that say the same."""
    if isinstance(raw, dict):
        raw = [part for pair in raw.items() for part in pair]
    if isinstance(raw, list):
        return " ".join(_word(item) or "?" for item in raw) or NONE
    return _word(raw)


def _seconds(raw: Any) -> list[float]:
    """A number without a unit is minutes, as in Anki. Empty if any part is no duration."""
    found = []
    for step in re.split(r"[,;、\s]+", re.sub(r"(?<=[0-9]) (?=[^\W0-9])", "", _phrase(raw).strip("[], "))):
        match = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]{1,9})?)(\D*)", step)
        if not match or match[2] not in _UNITS:
            return []
        found.append(float(match[1]) * STEP_UNITS[_UNITS[match[2]]])
    return found


def steps(raw: Any) -> str:
    if _phrase(raw) in (*_NOTHING, ""):
        return NONE
    seconds = _seconds(raw)
    if not 0 < len(seconds) <= MOST_STEPS or not all(1 <= step <= _LONGEST_STEP for step in seconds):
        raise ValueError(_("waits such as 1m 10m 1d, each from 1s to 365d, or none"))
    return steps_text(seconds)


def duration(raw: Any) -> str:
    seconds = [0.0] if _phrase(raw) in _NOTHING else _seconds(raw)
    if len(seconds) != 1 or seconds[0] > STEP_UNITS["d"]:
        raise ValueError(_("a wait of up to a day, such as 20m, or none"))
    return steps_text(seconds) if seconds[0] else NONE


def days(raw: Any) -> int:
    match = re.fullmatch(r"([0-9]{1,9}) ?(?:d|days?|天)?", _word(raw))
    if not match or not int(match[1]):
        raise ValueError(_("a number of days, 1 or more"))
    return min(int(match[1]), 36500)


def sibling_kinds(raw: Any) -> bool | str:
    if _phrase(raw) in (*_NOTHING, "all"):
        return _phrase(raw) == "all"
    kinds = {word.removesuffix("s") for word in re.findall(r"[^\s,\[\]]+", _phrase(raw))}
    if kinds and kinds <= set(SIBLING_KINDS):
        return " ".join(kind for kind in SIBLING_KINDS if kind in kinds)
    try:
        return yes_or_no(raw)
    except ValueError:
        raise ValueError(_("true, false, or some of {names}", names=", ".join(SIBLING_KINDS))) from None


def easy_days(raw: Any) -> str:
    """Days, each perhaps with its load; or a load for each of the seven, as Anki stores them."""
    if _phrase(raw) in _NOTHING:
        return NONE
    levels = DAY_LOADS | {"1": 1, "1.0": 1, "0.5": 0.5, "0": 0, "0.0": 0}
    words = re.findall(r"[^\s,;、:=\[\]{}]+", _phrase(raw))
    if len(words) == len(WEEKDAYS) and levels.keys() >= set(words):
        return easy_days_text([levels[word] for word in words])
    loads, last = [1.0] * len(WEEKDAYS), None
    for word in words or [""]:
        if word in levels and last is not None:
            loads[last], last = levels[word], None
        elif (last := _weekday(word)) is not None:
            loads[last] = DAY_LOADS["minimum"]
        else:
            raise ValueError(_("days such as sat sun, or sat=reduced sun=minimum, or none"))
    return easy_days_text(loads)


def _weekday(word: str) -> int | None:
    if match := re.fullmatch("(?:周|星期)([一二三四五六日天])", word):
        return min("一二三四五六日天".index(match[1]), 6)
    return next((n for n, day in enumerate(WEEKDAYS) if len(word) > 1 and f"{day}s".startswith(word)), None)


def calendar_day(raw: Any) -> str:
    if _word(raw) in _NOTHING:
        return NONE
    match = re.fullmatch(r"(2[0-9]{3})[-/.年]([0-9]{1,2})[-/.月]([0-9]{1,2})日?(?:[t ][0-9:.+z-]+)?", _word(raw))
    try:
        return date(*map(int, match.groups() if match else (0, 0, 0))).isoformat()
    except ValueError:
        raise ValueError(_("a date such as 2027-06-14, or none")) from None


def tags(raw: Any) -> tuple[str, ...]:
    return tuple(dict.fromkeys(" ".join(tag.lstrip("#").split()) for tag in _items(raw, r"[,，、\s]")))


def names(raw: Any) -> list[str]:
    return _items(raw, "[,，]")


def folders(raw: Any) -> list[str]:
    names = _items(raw, ",")
    if not names or any("\0" in name for name in names):
        raise ValueError(_("a folder, or a list of folders"))
    return names


def band_in(text: str) -> float | None:
    found = re.fullmatch(r"(?i)(?:ielts|雅思) ?([4-9](?:\.[05])?) ?分?", text.strip())
    return float(found[1]) if found else None


def level(raw: Any) -> str:
    """An IELTS band stands for the CEFR level that it corresponds to."""
    if band := band_in(_word(raw)):
        return LEVELS[2 + sum(band >= least for least in (5.5, 7, 8.5))]
    return str(one_of(*LEVELS)(raw))


def language(raw: Any) -> str | None:
    word = _word(raw)
    if word == "auto":
        return None
    if word.startswith(("zh", "chinese", "中文", "简体中文")):
        return "zh"
    if word.startswith("en"):
        return "en"
    raise ValueError(_("one of {names}", names="en, zh, auto"))


def language_code(raw: Any) -> str:
    try:
        return languages.language_code(_word(raw))
    except LearnError:
        raise ValueError(_("a language, such as en, zh or nl")) from None


def push_schedule(raw: Any) -> str:
    """A cron expression of five fields, or "off". A time of day stands for that time every day."""
    from croniter import croniter

    word = " ".join(_word(raw).split())
    if word in ("off", "false", "no", "none"):
        return "off"
    if match := re.fullmatch(_TIME, word):
        return f"{int(match[2] or 0)} {int(match[1])} * * *"
    if word.count(" ") != 4 or re.search(r"\b[rh]\b", word) or not croniter.is_valid(word):
        raise ValueError(_("a time such as 08:00, a cron expression such as '0 8 * * 1-5', or off"))
    return word


def never_comes(schedule: str) -> bool:
    """Whether a `push_schedule` names only days that no month has."""
    from croniter import CroniterBadDateError, croniter

    try:
        if schedule != "off":
            croniter(schedule).get_next()
    except CroniterBadDateError:
        return True
    return False


def time_zone(raw: Any) -> str | None:
    import zoneinfo

    names = {name.lower(): name for name in zoneinfo.available_timezones()}
    if _word(raw) not in (*names, "auto"):
        raise ValueError(_("a time zone such as Asia/Shanghai, or auto"))
    return names.get(_word(raw))


def canonical(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def closest(key: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    import difflib

    return next(iter(difflib.get_close_matches(key, list(known), 1, cutoff)), None)


def parse_known(
    nodes: Mapping[str, Node], parsers: Mapping[str, Parser], file: str, problems: list[Problem]
) -> dict[str, Any]:
    """The values that parse. An empty value counts as not set; a wrong one is reported and left out."""
    values = {}
    for key, node in nodes.items():
        if canonical(key) in parsers and node.value != "":
            try:
                values[canonical(key)] = parsers[canonical(key)](node.plain())
            except ValueError as error:
                message = _("'{key}' is ignored; it must be {expected}", key=key, expected=error.args[0])
                problems.append(Problem(file, node.line, "error", message))
    return values
