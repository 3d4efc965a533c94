"""The layout of a lesson as Markdown, the checksum that shows whether it was edited, and its plain-text form."""

import hashlib
import posixpath
import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote

from plainlearn.documents.writing import fenced, inline, listed
from plainlearn.plans.chapters import Passage
from plainlearn.plans.diagram import parts_of
from plainlearn.workspace.messages import _, language, speaking
from plainlearn.workspace.verbatim import verbatim_spans

RULE = "━" * 26
# In code, a[i](x) is no link.
_LINK = re.compile(r"(?<!\\)(?<![\w\])])\[((?:\\.|[^\[\]\\\n]){1,500})\]\(([^\s()]{1,2000})\)")
_OWN_CITATION = re.compile(r"(?: → \[|\n→ )[^→]*$")
# A link that follows the sentence, or stands in brackets at its end.
_CITED = r"(?:(?:Source|See|来源)[:：]? ?)?\[[^\[\]\n]{1,500}\]\([^\s()]{1,2000}\)"
_CITATION = re.compile(rf"(?:(?<=[.!?。！？]) ?(?:[—–→-] ?)?{_CITED}\.?| ?[(（]{_CITED}[)）])(?=[.。]? ?$)")
_WRAPPED = re.compile(r"(?<=\S)\n {2,4}(?![-*•] |\d+\. |```|\s)")

_NUMERALS = ("I", "II", "III", "IV", "V")
_KEY_POINTS = re.compile(
    r"(?m)^[#* ]{0,8}(?:II\.(?! (?:Concept Relationships|Diagram|Real Examples|概念关系|图解|实例)$)"
    r"|二、|Key Points|要点).*\n((?:(?![#* ]{0,8}III\.|#|---|━).*\n)*)"
)
_MARK = re.compile(r"(?<!=)==(?![\s=])((?:(?!==|\n\n)[\s\S]){1,2000})(?<![\s=])==(?!=)")
_UNFIT_IN_ADDRESS = r"[\s()<>\\]"

_OWN_LINE = re.compile(r"(?m)^(## [IV]{1,3}\. |(?:##? |\*\*)?(?:[📚🎯⏱🔁❓🧪📖🎧💡]|✏️) |> )(.{1,500}?)(\*\*|  |)$")
_OWN_LINES = (
    "Learning Plan | {topic} · Day {day}/{total}", "Today's Topic: {title}", "Estimated Time: {n} minutes",
    "First, from memory", "Read to find out", "Core Concepts", "Key Points", "Concept Relationships", "Diagram",
    "Real Examples", "Predict the result", "Answers", "Further Reading", "Good for commute",
    "Now try in your own words: {prompt}",
    "About {n} min. Short on time, or want more? Say so in place of your explanation.",
    "Written by the model {name} from the cited sources.", "Made without a model: the text is the author's own.",
)  # fmt: skip
# Lessons that were written earlier end by naming a command.
_FORMER_LAST_LINE = re.compile(r"(?m)^💡 \D{1,9}(\d{1,4}) .*`learn plan today`.*$")

_CHECKSUM = re.compile(r"\n<!-- as written: (\w+) -->\n?\Z")
_BASIS = re.compile(r"\n<!-- made from: (\w+) -->\n")


class Lesson(NamedTuple):
    """Each part is Markdown. A part that is empty is left out."""

    # Who wrote it, and anything else to know before reading.
    notes: Sequence[str]
    core: Sequence[str]
    points: Sequence[str]
    # Questions on the lesson before, and those to read this one for.
    recall: Sequence[str] = ()
    questions: Sequence[str] = ()
    relationships: str = ""
    diagrams: Sequence[str] = ()
    examples: Sequence[str] = ()
    # Listings whose result is to be predicted.
    checks: Sequence[str] = ()
    # To the recall, then to the questions, then to the checks, as far as there are any. All are numbered in one run.
    answers: Sequence[str] = ()
    reading: Sequence[str] = ()
    listening: Sequence[str] = ()


class LessonHeading(NamedTuple):
    topic: str
    day: int
    total_days: int
    title: str
    minutes: int
    prompt: str


def lesson_markdown(heading: LessonHeading, lesson: Lesson) -> str:
    title = _(
        "Learning Plan | {topic} · Day {day}/{total}", topic=heading.topic, day=heading.day, total=heading.total_days
    )
    opening = {
        f"🔁 {_('First, from memory')}{_(' (the answers are at the end)') * bool(lesson.answers)}": _numbered(
            lesson.recall
        ),
        f"❓ {_('Read to find out')}": _numbered(lesson.questions, len(lesson.recall) + 1),
    }
    parts = {
        _("Core Concepts"): "\n\n".join(lesson.core),
        _("Key Points"): listed(lesson.points),
        _("Concept Relationships"): lesson.relationships,
        _("Diagram"): "\n\n".join(lesson.diagrams),
        _("Real Examples"): "\n\n".join(lesson.examples),
    }
    filled = [(name, text) for name, text in parts.items() if text]
    onward = {
        f"🧪 {_('Predict the result')}": _numbered(lesson.checks, len(lesson.recall) + len(lesson.questions) + 1),
        f"🔁 {_('Answers')}": _numbered(lesson.answers),
        f"📖 {_('Further Reading')}": listed(lesson.reading),
        f"🎧 {_('Good for commute')}": listed(lesson.listening),
    }
    topic_line = _("Today's Topic: {title}", title=inline(heading.title))
    blocks = [
        f"# 📚 {inline(title)}",
        f"🎯 {topic_line}  \n⏱ {_('Estimated Time: {n} minutes', n=heading.minutes)}",
        *(f"> {note}" for note in lesson.notes),
        *(f"**{name}**\n\n{text}" for name, text in opening.items() if text),
        "---",
        *(f"## {number}. {name}\n\n{text}" for number, (name, text) in zip(_NUMERALS, filled, strict=False)),
        "---",
        *(f"## {name}\n\n{text}" for name, text in onward.items() if text),
        *["---"] * any(onward.values()),
        f"✏️ {_('Now try in your own words: {prompt}', prompt=inline(heading.prompt))}",
        _last_line(heading.minutes),
    ]
    return "\n\n".join(blocks) + "\n"


def in_own_language(markdown: str) -> str:
    """A lesson's file is in its plan's language. This puts the lines of its layout into that of messages."""
    with speaking("en" if language() == "zh" else "zh"):
        patterns = {each: re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(_(each))) for each in _OWN_LINES}
        note = _(" (the answers are at the end)")

    def translated(line: re.Match[str]) -> str:
        for template, pattern in patterns.items():
            if found := re.fullmatch(pattern, line[2].removesuffix(note)):
                own_note = _(" (the answers are at the end)") * line[2].endswith(note)
                return f"{line[1]}{_(template, **found.groupdict())}{own_note}{line[3]}"
        return line[0]

    return _OWN_LINE.sub(translated, _FORMER_LAST_LINE.sub(lambda line: _last_line(int(line[1])), markdown))


def _last_line(minutes: int) -> str:
    return "💡 " + _("About {n} min. Short on time, or want more? Say so in place of your explanation.", n=minutes)


def _numbered(items: Sequence[str], first: int = 1) -> str:
    marked = ((f"{number}. ", item) for number, item in enumerate(items, first))
    return "\n".join(mark + re.sub(r"\n(?=.)", "\n" + " " * len(mark), item) for mark, item in marked)


def linked(title: str, address: str) -> str:
    return f"[{inline(title)}]({re.sub(_UNFIT_IN_ADDRESS, lambda symbol: quote(symbol[0]), address)})"


def cited(text: str, passage: Passage, base: str = "../") -> str:
    return f"{text} → {linked(passage.heading, passage.address(base))}"


def fits(markdown: str, heading: LessonHeading) -> bool:
    """Whether a lesson was written for this day as it now stands."""
    return markdown.split("\n")[:3] == lesson_markdown(heading, Lesson([], [], [])).split("\n")[:3]


def authorship(model: str | None) -> str:
    if model:
        return _("Written by the model {name} from the cited sources.", name=inline(model))
    return _("Made without a model: the text is the author's own.")


def key_points(markdown: str) -> list[str]:
    """As plain text."""
    return [_unescaped(item) for item in key_items(markdown)]


def key_items(markdown: str) -> list[str]:
    """The items under a lesson's key points, whoever wrote it: in Markdown, but without citations or other links."""
    parts = list(_KEY_POINTS.finditer(markdown + "\n"))
    # The author's own text may have such a heading too, but further down.
    part = min(parts, key=lambda each: each[0].startswith("###"), default=None)
    items = re.findall(r"(?m)^ {0,3}(?:[-*•]|\d+\.) +(.+)", _WRAPPED.sub(" ", part[1]) if part else "")
    bare = (_CITATION.sub("", _OWN_CITATION.sub("", item)) for item in items)
    return [text for item in bare if (text := _LINK.sub(r"\1", item).strip())]


def without_citation(item: str) -> str:
    return _unescaped(_OWN_CITATION.sub("", item)).strip()


def marks_in(markdown: str) -> list[str]:
    """What a learner has put between `==` in an editor."""
    spans = verbatim_spans(markdown)
    found = _MARK.finditer(markdown)
    return [each[1] for each in found if not any(start <= each.start() < end for start, end, _kind in spans)]


def for_terminal(markdown: str, folder: str) -> str:
    """Still Markdown, with diagrams as text and web links as numbered notes. Pictures start from `folder`."""
    numbers: dict[str, int] = {}

    def numbered(link: re.Match[str]) -> str:
        if any(start <= link.start() < end for start, end, _kind in spans):
            return link[0]
        place = link[2] if "://" in link[2] else posixpath.normpath(posixpath.join(folder, link[2]))
        if link.string[link.start() - 1 : link.start()] == "!":
            return f"[{link[1]}]({place})"
        if "://" not in place:
            return link[1]
        return f"{link[1]} \\[{numbers.setdefault(place, len(numbers) + 1)}\\]"

    parts = parts_of(without_checksum(markdown))
    text = "".join(part if isinstance(part, str) else fenced(part.as_text(), "text") for part in parts)
    spans = verbatim_spans(text)
    text = _LINK.sub(numbered, text)
    notes = "".join(f"\\[{number}\\] {inline(unquote(place))}  \n" for place, number in numbers.items())
    # The prompt stays at the end, where the learner answers it.
    body, rule, prompt = text.rpartition("\n---\n") if "\n---\n" in text else (text + "\n", "", "")
    return f"{body}\n{notes}{rule}{prompt}" if notes else text


def as_plain_text(markdown: str, folder: str) -> str:
    """For a push."""
    lines, fence = [], ""
    for line in for_terminal(markdown, folder).split("\n"):
        if (marks := re.match("`{3,}", line)) and (not fence or line == fence):
            fence = "" if fence else marks[0]
        elif fence:
            lines.append(f"    {line}".rstrip())
        else:
            lines.append(RULE if line == "---" else _unescaped(re.sub("^(?:#+|>) ", "", line)))
    return "\n".join(lines).strip()


def _unescaped(text: str) -> str:
    return re.sub(r"\\([!-/:-@\[-`{-~])|(`[^`]+`)|\*\*", lambda match: match[1] or match[2] or "", text).rstrip()


def with_checksum(markdown: str, basis: str = "") -> str:
    """`basis` is all that it was made from, of which a digest is kept."""
    markdown += f"\n<!-- made from: {_digest(basis)} -->\n" * bool(basis)
    return f"{markdown}\n<!-- as written: {_digest(markdown)} -->\n"


def without_checksum(markdown: str) -> str:
    return _BASIS.sub("", _CHECKSUM.sub("", markdown))


def is_made_from(markdown: str, basis: str) -> bool | None:
    """None for one that does not say, as the first release wrote them."""
    return found[1] == _digest(basis) if (found := _BASIS.search(markdown)) else None


def is_untouched(markdown: str) -> bool:
    found = _CHECKSUM.search(markdown)
    return found is not None and found[1] == _digest(markdown[: found.start()])


def _digest(markdown: str) -> str:
    return hashlib.sha256(markdown.encode()).hexdigest()[:12]
