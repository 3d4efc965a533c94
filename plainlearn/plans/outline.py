"""What a learner asks for, the estimate of its days, and the entries of path.json for a plan and a day."""

import hashlib
import math
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from fractions import Fraction
from itertools import count
from typing import Any, NamedTuple

from plainlearn.documents.tokens import HAN, word_count
from plainlearn.plans.path_file import (
    ACTIVE,
    LESSON,
    LOCAL_ZONE,
    SELF_TEST,
    USUAL_MINUTES,
    USUAL_TIME,
    Concept,
    feynman_prompt,
    simplify_target,
)
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _, deferred, language
from plainlearn.workspace.paths import is_portable
from plainlearn.workspace.text import printable

FEWEST_DAYS, MOST_DAYS, CONCEPTS_A_DAY = 3, 30, 3
BACKGROUNDS = {"none": Fraction(13, 10), "some": Fraction(1), "related": Fraction(7, 10)}
HANDS_ON_DAYS, CRASH_DAYS = 2, 2
MOST_BOOK_DAYS = 3650
_LONGEST_TOPIC, _LONGEST_SLUG = 200, 50
_IN_ENGLISH = re.compile(
    r"(?i)(?:please,? |can you |could you )?(?:help me (?:to )?(?:learn|study|understand)|teach me|quick[ -]?start"
    r"|i(?: want| need| would like|['’]d like) to (?:learn|study|understand)|learn)"
    r"(?: about)?:? (.+?)(?:,? please)?[.!?]?"
)
_IN_CHINESE = re.compile(
    r"请?(?:(?:帮我|教我|带我|我想要?|我要)(?:快速|系统)?(?:学习|学会|学|入门|了解|掌握)"
    r"|教我|快速入门|快速学习|学习(?=[ A-Za-z]))"
    r"(?:一下)?[:： ]*(.+?)吧?[。！？!?]?"
)
_SPELT = {"+": " plus ", "#": " sharp ", "&": " and ", "*": " star ", "@": " at "}

# The stages through which nearly any subject can be taken, with what to look up for each.
_STAGES = (
    (deferred("Build Awareness"), deferred("overview, introduction")),
    (deferred("Core Concepts"), deferred("concepts, terms, basics")),
    (deferred("How It Works"), deferred("structure, process, principles")),
    (deferred("Putting It to Use"), deferred("examples, practice")),
    (deferred("Common Mistakes"), deferred("errors, pitfalls, best practices")),
    (deferred("Going Further"), deferred("advanced, alternatives")),
)


class Pace(NamedTuple):
    background: str = "some"
    systematic: bool = False
    hands_on: bool = False
    crash: bool = False

    @property
    def slowness(self) -> Fraction:
        return BACKGROUNDS[self.background] * (Fraction(3, 2) if self.systematic else 1)

    def days_for(self, concepts: int) -> int:
        days = max(FEWEST_DAYS, math.ceil(concepts / CONCEPTS_A_DAY)) * self.slowness
        days += HANDS_ON_DAYS * self.hands_on - CRASH_DAYS * self.crash
        return min(max(math.ceil(days), FEWEST_DAYS), MOST_DAYS)


class PlanRequest(NamedTuple):
    topic: str
    sources: Sequence[str] = ()
    # Whether to search the web although there are sources.
    searches: bool = False
    days: int | None = None
    pace: Pace = Pace()
    # Fields of path.json, such as preferred_time.
    settings: Mapping[str, Any] = {}
    # Whether the learner typed the sources on this device.
    typed: bool = True
    # Whether every source is read in turn, and none is further reading.
    reads_all: bool = False
    end: date | None = None
    # Chapters, as the learner names them.
    skipped: Sequence[str] = ()
    known: Sequence[str] = ()
    first: Sequence[str] = ()


def topic_and_language(request: str) -> tuple[str, str]:
    """A bare term such as "Docker" is in no language, and so takes that of the messages."""
    request = printable(" ".join(request.split()))
    if not 0 < len(request) <= _LONGEST_TOPIC:
        raise UsageError(_("give a topic of up to {n} characters, such as Git", n=_LONGEST_TOPIC))
    if asked := _IN_CHINESE.fullmatch(request):
        return asked[1], "zh"
    if asked := _IN_ENGLISH.fullmatch(request):
        return asked[1], "en"
    chinese = "".join(re.findall(f"[{HAN}]", request))
    is_chinese = chinese and 2 * word_count(chinese) >= word_count(request) - 1 and not re.search("[ぁ-ヿ]", request)
    return request, "zh" if is_chinese else language()


def slug_of(topic: str) -> str:
    """Symbols that tell topics apart are spelt out, and where others are lost, a digest stands for them."""
    text = unicodedata.normalize("NFKC", topic).casefold()
    text = re.sub(r"^\.(?=\w)", "dot ", re.sub(r"[+#&*@]", lambda symbol: _SPELT[symbol[0]], text))
    slug = re.sub(r"[\W_]+", "-", text).strip("-")
    is_plain = re.fullmatch(r"\w(?:[\w\s,:'’()?!、。-]|(?<=\w)\.(?=\w))*", text.strip())
    if is_plain and len(slug) <= _LONGEST_SLUG and is_portable(slug):
        return slug
    return f"{slug[:_LONGEST_SLUG].strip('-') or 'topic'}-{hashlib.sha256(topic.encode()).hexdigest()[:6]}"


def slugs_from(slug: str) -> Iterator[str]:
    """It, and then the names to take if it is taken."""
    return (slug if number == 1 else f"{slug}-{number}" for number in count(1))


def head(topic: str, total_days: int, today: date) -> dict[str, Any]:
    return {
        "topic": topic,
        "slug": slug_of(topic),
        "total_days": total_days,
        "created_at": today.isoformat(),
        "status": ACTIVE,
        "current_day": 1,
        "daily_time_min": USUAL_MINUTES,
        "preferred_time": USUAL_TIME,
        "timezone": LOCAL_ZONE,
        "push_channel": "",
        "learning_method": "feynman",
        "language": language(),
    }


def blank_path(topic: str, total_days: int, today: date) -> dict[str, Any]:
    lessons = max(total_days - 1, 1)
    stages = [place if lessons <= len(_STAGES) else place * len(_STAGES) // lessons for place in range(lessons)]
    days = []
    for place, stage in enumerate(stages):
        title, keywords = map(_, _STAGES[stage])
        part = f" {place - stages.index(stage) + 1}" if stages.count(stage) > 1 else ""
        days.append(day_entry(topic, title + part, LESSON, [], keywords.split(", ")))
    days[0]["feynman_prompt"] = _("What is {topic}, and why is it needed?", topic=topic)
    return head(topic, total_days, today) | {"days": numbered([*days, self_test_entry(topic)][:total_days])}


def self_test_entry(topic: str) -> dict[str, Any]:
    return day_entry(topic, _("Self-test"), SELF_TEST, [], [_("review")])


def day_entry(
    topic: str, title: str, kind: str, concepts: Sequence[Concept], keywords: Sequence[str]
) -> dict[str, Any]:
    """A day as path.json holds it. `numbered` gives it its number."""
    entry: dict[str, Any] = {"day": 0, "title": title, "kind": kind, "keywords": list(keywords)}
    if concepts:
        entry["concepts"] = [{key: value for key, value in each._asdict().items() if value} for each in concepts]
    return entry | {
        "feynman_prompt": feynman_prompt(topic, kind, [concept.name for concept in concepts] or [title]),
        "simplify_target": simplify_target(),
        "completed": False,
        "completed_at": None,
    }


def numbered(days: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    return [{**day, "day": number} for number, day in enumerate(days, 1)]


def title_of(concepts: Sequence[Concept]) -> str:
    return " · ".join(concept.name for concept in concepts)
