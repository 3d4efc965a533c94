"""path.json: a plan as its author wrote it, and the questions that it asks where they wrote none.

The fields that it does not know are kept.
"""

import hashlib
import json
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple, TypeVar

from plainlearn.vocab.shards import depth_of
from plainlearn.workspace import limits, values
from plainlearn.workspace.causes import reported
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, language

FILE = "path.json"
ACTIVE, PAUSED, COMPLETED, ABANDONED = STATUSES = ("active", "paused", "completed", "abandoned")
LESSON, HANDS_ON, REVIEW, SELF_TEST = KINDS = ("lesson", "hands_on", "review", "self_test")
AUTO, BALANCED, DIAGRAMS, CODE, CONCISE = STYLES = ("auto", "balanced", "diagrams", "code", "concise")
# What becomes of a chapter. Days hold only the first kind, and all are kept and searched.
CHAPTER_STATES = ("read", "skipped", "known", "left_out", "reference")
TO_READ, SKIPPED_CHAPTER, KNOWN, LEFT_OUT, REFERENCE = CHAPTER_STATES
# The fields of a day that follow from the syllabus.
LAYOUT_FIELDS = ("title", "kind", "minutes", "keywords", "concepts", "sections", "feynman_prompt", "simplify_target")
# What a plan takes with it when it starts over.
SETTINGS = ("daily_time_min", "preferred_time", "timezone", "push_channel", "style")
LOCAL_ZONE = "auto-detect"
USUAL_TIME, USUAL_MINUTES = "09:00", 30
FEWEST_MINUTES, MOST_MINUTES = 5, 480
Value = TypeVar("Value")


class Concept(NamedTuple):
    name: str
    # The kept text, below the plan's folder, and the anchor of the section in it.
    source: str = ""
    section: str = ""


class Place(NamedTuple):
    """A section of a kept text, or a run of its paragraphs."""

    source: str
    section: str
    # Counted from 0, as in a slice.
    start: int = 0
    stop: int | None = None
    title: str = ""

    @property
    def name(self) -> str:
        """As history knows it."""
        return f"{self.source}#{self.section}" + (f":{self.paragraphs}" if self.paragraphs else "")

    @property
    def paragraphs(self) -> str:
        """Counted from 1, as `4-9`, or `10-` up to the end. Empty for the whole section."""
        return f"{self.start + 1}-{self.stop or ''}" if self.start or self.stop else ""

    def as_json(self) -> dict[str, str]:
        entry = {"title": self.title, "source": self.source, "section": self.section}
        return entry | ({"paragraphs": self.paragraphs} if self.paragraphs else {})


def place_named(name: str) -> Place:
    source, _mark, rest = name.partition("#")
    section, _mark, paragraphs = rest.partition(":")
    span = re.fullmatch(r"([1-9][0-9]{0,6})-([0-9]{0,7})", paragraphs)
    return Place(source, section, int(span[1]) - 1, int(span[2] or 0) or None) if span else Place(source, section)


class Day(NamedTuple):
    number: int
    title: str
    kind: str
    keywords: Sequence[str]
    concepts: Sequence[Concept]
    feynman_prompt: str
    simplify_target: str
    completed: bool
    # These three are set only in a plan that has a syllabus.
    sections: Sequence[Place] = ()
    minutes: int = 0
    # Whether it keeps its sections when the days are laid out again.
    is_fixed: bool = False


class PlanSource(NamedTuple):
    title: str
    file: str
    url: str | None = None
    # The title of the source, where this file is one of its chapters.
    book: str = ""
    # What it was read from: a web address, or the name of a file or folder.
    origin: str = ""
    # How many of its words are teachable.
    words: int = 0


class ChapterEntry(NamedTuple):
    # Its place in the author's order.
    number: int
    title: str
    file: str
    state: str = TO_READ
    # How long it takes to read.
    minutes: int = 0
    # If there are any, no other of its sections are read. Each is an anchor, perhaps with paragraphs.
    only: Sequence[str] = ()


class Pacing(NamedTuple):
    """What decides the days, beside the chapters."""

    # How much longer than usual this learner takes over a page.
    slowness: float = 1
    # How many days it aims at. With 0, it takes as many as the daily time makes it need.
    days: int = 0
    hands_on: int = 0
    # Whether what is left out is off its topic, and so would not be read if there were more days.
    narrowed: bool = False
    # When the days were last laid out: how many there were, and a digest of what they followed from.
    laid_days: int = 0
    digest: str = ""


class Lead(NamedTuple):
    """Something that the sources point to, and the plan leaves out."""

    title: str
    url: str | None = None
    # The kept text that holds it, if one does.
    source: str = ""


class PathFile(NamedTuple):
    topic: str
    id: str
    status: str
    current_day: int
    daily_time_min: int
    preferred_time: str
    zone: str | None
    channels: Sequence[str]
    language: str | None
    style: str
    days: Sequence[Day]
    sources: Sequence[PlanSource]
    media: Sequence[Lead]
    leads: Sequence[Lead]
    # The spine's, in the order in which they are read.
    chapters: Sequence[ChapterEntry]
    pacing: Pacing
    coverage: float
    end_date: date | None
    # All of the file.
    fields: Mapping[str, Any]

    @property
    def has_syllabus(self) -> bool:
        """Without one, a day names only concepts, as in a plan of the first release or one written by hand."""
        return bool(self.chapters)

    @property
    def concepts(self) -> list[Concept]:
        return list({concept.name: concept for day in self.days for concept in day.concepts}.values())


def parse_path(text: str, file: str) -> PathFile:
    try:
        fields = json.loads(text)
        as_text(fields).encode()
    except (ValueError, RecursionError) as error:
        message = _(
            "this is not valid JSON ({cause}); mend it in your editor", cause=reported(getattr(error, "msg", error))
        )
        raise LearnError(message, file, getattr(error, "lineno", 1)) from None
    if not isinstance(fields, dict) or depth_of(fields) > limits.NESTING:
        raise LearnError(_("this is no plan; `learner.py path TOPIC DAYS` prints one to start from"), file, 1)
    return _Reader(text, file).path(fields)


def as_text(fields: object) -> str:
    return json.dumps(fields, ensure_ascii=False, indent=2, allow_nan=False) + "\n"


class _Reader:
    def __init__(self, text: str, file: str) -> None:
        self._text, self._file = text, file

    def path(self, fields: dict[str, Any]) -> PathFile:
        topic = self._required(fields, "topic", _line)
        days = self._required(fields, "days", _days)
        numbers = [self._get(day, "day", values.whole_number(1), place) for place, day in enumerate(days, 1)]
        if sorted(numbers) != list(range(1, len(days) + 1)):
            raise self._wrong("days", _("days numbered from 1, each once"))
        origin = f"{topic}\n{fields.get('created_at')}"
        # A plan that someone wrote may use the names of a syllabus's fields for something else.
        pacing = fields["pacing"] if isinstance(fields.get("pacing"), dict) and "slowness" in fields["pacing"] else {}
        days_read = (self._day(day, number, topic, bool(pacing)) for number, day in zip(numbers, days, strict=True))
        return PathFile(
            topic=topic,
            id=self._get(fields, "plan_id", _line, hashlib.sha256(origin.encode()).hexdigest()[:12]),
            status=self._get(fields, "status", values.one_of(*STATUSES), ACTIVE),
            current_day=min(self._get(fields, "current_day", values.whole_number(1), 1), len(days) + 1),
            daily_time_min=self._get(fields, "daily_time_min", values.whole_number(1), USUAL_MINUTES),
            preferred_time=self._get(fields, "preferred_time", values.time_of_day, USUAL_TIME),
            zone=self._get(fields, "timezone", parse_zone, None),
            channels=self._get(fields, "push_channel", _lines, []),
            language=self._get(fields, "language", _language, None),
            style=self._get(fields, "style", values.one_of(*STYLES), AUTO),
            days=sorted(days_read),
            sources=[_source(each) for each in _titled(fields.get("sources"))],
            media=_leads(fields.get("media")),
            leads=_leads(fields.get("leads")),
            chapters=self._chapters(fields.get("chapters")) if pacing else [],
            pacing=self._pacing(pacing),
            coverage=self._get(fields, "coverage", _number(0, 1), 0.0) if pacing else 0,
            end_date=self._get(fields, "end_date", parse_date, None) if pacing else None,
            fields=fields,
        )

    def _chapters(self, raw: Any) -> list[ChapterEntry]:
        return [
            ChapterEntry(
                self._get(each, "number", values.whole_number(1), place),
                self._required(each, "title", _line),
                self._required(each, "file", _line),
                self._get(each, "state", values.one_of(*CHAPTER_STATES), TO_READ),
                self._get(each, "minutes", values.whole_number(0), 0),
                self._get(each, "only", _lines, ()),
            )
            for place, each in enumerate(_titled(raw), 1)
        ]

    def _pacing(self, fields: dict[str, Any]) -> Pacing:
        return Pacing(
            self._get(fields, "slowness", _number(0.1, 10), 1.0),
            self._get(fields, "days", values.whole_number(0), 0),
            int(self._get(fields, "hands_on", _number(0, 100), 0.0)),
            self._get(fields, "narrowed", values.yes_or_no, False),
            self._get(fields, "laid_days", values.whole_number(0), 0),
            self._get(fields, "digest", _line, ""),
        )

    def _day(self, fields: dict[str, Any], number: int, topic: str, has_syllabus: bool) -> Day:
        def filled(key: str) -> str:
            return self._get(fields, key, _line, "").replace("{topic}", topic)

        title, kind = filled("title") or topic, self._get(fields, "kind", values.one_of(*KINDS), LESSON)
        day = Day(
            number=number,
            title=title,
            kind=kind,
            keywords=self._get(fields, "keywords", _lines, []),
            concepts=self._get(fields, "concepts", _concepts, [Concept(title)] if kind == LESSON else []),
            feynman_prompt=filled("feynman_prompt"),
            simplify_target=filled("simplify_target"),
            completed=self._get(fields, "completed", values.yes_or_no, False),
        )
        if not has_syllabus:
            return day
        return day._replace(
            sections=self._get(fields, "sections", _places, []),
            minutes=self._get(fields, "minutes", values.whole_number(0), 0),
            is_fixed=self._get(fields, "fixed", values.yes_or_no, False),
        )

    def _get(self, fields: dict[str, Any], key: str, parse: Callable[[Any], Any], default: Value) -> Value:
        if (raw := fields.get(key)) in (None, "", []):
            return default
        try:
            value: Value = parse(
                raw if isinstance(raw, list | dict) else str(raw).removesuffix(".0" if type(raw) is float else "")
            )
        except ValueError as error:
            raise self._wrong(key, str(error), raw) from None
        return value

    def _required(self, fields: dict[str, Any], key: str, parse: Callable[[Any], Value]) -> Value:
        try:
            return parse(fields.get(key))
        except ValueError as error:
            raise self._wrong(key, str(error)) from None

    def _wrong(self, key: str, expected: str, value: object = None) -> LearnError:
        places = (self._text.find(text) for text in (f'"{key}": {json.dumps(value, ensure_ascii=False)}', f'"{key}"'))
        line = self._text.count("\n", 0, next((place for place in places if place >= 0), 0)) + 1
        return LearnError(_("'{key}' cannot be used; give {expected}", key=key, expected=expected), self._file, line)


def parse_zone(raw: Any) -> str | None:
    from zoneinfo import ZoneInfo

    if str(raw).strip().lower() in (LOCAL_ZONE, "local"):
        return None
    try:
        # Listing all zones is slow, and cron reads every plan every minute.
        return ZoneInfo(str(raw)).key
    except (ValueError, KeyError, OSError):
        return values.time_zone(raw)


def parse_date(raw: Any) -> date:
    """With the year first, and any mark between the numbers."""
    text = unicodedata.normalize("NFKC", str(raw)).strip()
    parts = re.fullmatch(r"([0-9]{4})[-/.年]([0-9]{1,2})[-/.月]([0-9]{1,2})[日号]?", text)
    try:
        return date(*map(int, parts.groups())) if parts else date.fromisoformat(text)
    except ValueError:
        raise ValueError(_("a date such as 2027-03-31")) from None


def parse_minutes(raw: Any) -> int:
    return int(_number(FEWEST_MINUTES, MOST_MINUTES)(raw))


def _number(least: float, most: float) -> Callable[[Any], float]:
    def parse(raw: Any) -> float:
        if not (re.fullmatch(r"[0-9]{1,12}(?:\.[0-9]{1,20})?", str(raw)) and least <= float(raw) <= most):
            raise ValueError(_("a number from {least} to {most}", least=least, most=most))
        return float(raw)

    return parse


def _line(raw: Any) -> str:
    if type(raw) not in (str, int, float) or not str(raw).strip():
        raise ValueError(_("a text"))
    return " ".join(str(raw).split())


def _lines(raw: Any) -> list[str]:
    items = raw if isinstance(raw, list) else _line(raw).replace("，", ",").split(",")
    return [_line(item) for item in items if str(item).strip()]


def _language(raw: Any) -> str:
    return "zh" if _line(raw).lower().startswith(("zh", "cn", "chinese", "中")) else "en"


def _days(raw: Any) -> list[dict[str, Any]]:
    if not isinstance(raw, list) or not raw or not all(isinstance(day, dict) for day in raw):
        raise ValueError(_("a list with an object for each day"))
    return raw


def _concepts(raw: Any) -> list[Concept]:
    return [
        Concept(_line(each.get("name")), str(each.get("source") or ""), str(each.get("section") or ""))
        if isinstance(each, dict)
        else Concept(_line(each))
        for each in (raw if isinstance(raw, list) else _lines(raw))
    ]


def _places(raw: Any) -> list[Place]:
    if not isinstance(raw, list) or not all(isinstance(each, dict) and each.get("source") for each in raw):
        raise ValueError(_("a list of objects with a source and a section"))
    names = (f"{each['source']}#{each.get('section', '')}:{each.get('paragraphs', '')}" for each in raw)
    return [place_named(name)._replace(title=str(each.get("title", ""))) for name, each in zip(names, raw, strict=True)]


def _titled(raw: Any) -> list[dict[str, Any]]:
    """A list that someone else shaped differently is left alone."""
    return [each for each in (raw if isinstance(raw, list) else ()) if isinstance(each, dict) and "title" in each]


def _source(fields: dict[str, Any]) -> PlanSource:
    file, url, book, origin = (str(fields.get(key) or "") for key in ("file", "url", "book", "origin"))
    words = fields["words"] if type(fields.get("words")) is int else 0
    return PlanSource(str(fields["title"]), file, url or None, book, origin, max(words, 0))


def _leads(raw: Any) -> list[Lead]:
    return [
        Lead(str(each["title"]), str(each["url"]) if each.get("url") else None, str(each.get("source") or ""))
        for each in _titled(raw)
    ]


def in_words(names: Sequence[str]) -> str:
    return ("、" if language() == "zh" else ", ").join(f"“{name}”" for name in names)


def concept_question(topic: str, concept: Concept) -> str:
    if concept.name == topic:
        return _("{topic}: what is it, and why does it matter?", topic=topic)
    if concept.name.endswith(("?", "？")):
        return f"{topic}: {concept.name}"
    if re.match(r"(?i)(?:how|what|why|when|where)\b|如何|怎样|怎么|为什么|什么", concept.name):
        return _("{topic}: explain “{name}”.", topic=topic, name=concept.name)
    return _("{topic}: what is the main idea of “{name}”?", topic=topic, name=concept.name)


def feynman_prompt(topic: str, kind: str, names: Sequence[str]) -> str:
    if kind == LESSON and len(names) == 1:
        return _(
            "Explain {names}: how does it work, and why does it matter for {topic}?", names=in_words(names), topic=topic
        )
    if kind == LESSON:
        return _("Explain {names}: what is each about, and how do they fit together?", names=in_words(names))
    if kind == HANDS_ON:
        return _("What did you try, what happened, and why?")
    if kind == REVIEW:
        return _("How do the last days' concepts fit together?")
    return _("Explain {topic} as a whole: what are the main parts, and how do they work together?", topic=topic)


def prompt_of(path: PathFile, day: Day) -> str:
    return day.feynman_prompt or feynman_prompt(path.topic, day.kind, [concept.name for concept in day.concepts])


def simplify_target(day: Day | None = None) -> str:
    return (day and day.simplify_target) or _("Your listener has never heard of it, so use everyday words.")
