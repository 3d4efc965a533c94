"""The six-part breakdown of an article, or of a book and each of its chapters, and its layout."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from plainlearn.documents import cues
from plainlearn.documents.markdown import inline, listed
from plainlearn.documents.tokens import content_terms, key_phrases, word_count
from plainlearn.plans.apparatus import teaches
from plainlearn.plans.diagram import Diagram, Edge, Node
from plainlearn.plans.flat_sources import KeptSource
from plainlearn.plans.layout import authorship
from plainlearn.plans.lessons import diagram_of, material, supported
from plainlearn.plans.offline_lessons import FEWEST_NODES, MOST_NODES, cited
from plainlearn.plans.passages import CitedText, ConceptPassage, KeySentence, distinct, excerpts_in
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.messages import _, language

_WORDS_OF_A_BOOK, _WORDS_OF_A_CHAPTER, _MATERIAL_WORDS = 12_000, 40, 2500
_SUMS_UP = re.compile(r"(?i)conclusion|summary|abstract|takeaways|final thoughts|总结|结[语论]|摘要")

_WORDS_A_MINUTE = 220


class Breakdown(NamedTuple):
    """Each part is Markdown."""

    title: str
    # The section that it covers, with those below it.
    section: int
    summary: str
    arguments: Sequence[str]
    evidence: Sequence[str]
    takeaways: Sequence[str]
    diagram: Diagram | None
    critique: str
    question: str
    model: str | None = None

    def parts(self, level: int) -> list[str]:
        parts = {
            _("One-Sentence Summary"): self.summary,
            _("Key Arguments"): listed(self.arguments),
            _("Supporting Evidence"): listed(self.evidence)
            or _("🤔 No figures or cases stand out in the text. What evidence would convince you?"),
            _("Practical Takeaways"): listed(self.takeaways)
            or _("🤔 The text gives no direct advice. What will you do differently after reading it?"),
            _("Diagram"): self.diagram.as_markdown() if self.diagram else _("The text is too short for a diagram."),
            _("Critical Perspective"): self.critique,
        }
        return [f"{'#' * level} {number}. {name}\n\n{text}" for number, (name, text) in enumerate(parts.items(), 1)]


def chapters_of(kept: KeptSource) -> list[int]:
    """None unless it is a book."""
    document = kept.document
    if not document.is_book and word_count(document.prose) < _WORDS_OF_A_BOOK:
        return []
    levels = Counter(section.level for section in document.sections)
    # Above the chapters there may be a title page, or two parts.
    level = 2 if levels[2] > 2 or levels[3] < 3 else 3
    chapters = [
        index
        for index, section in enumerate(document.sections)
        if section.level == level and _counts(kept, index) and _words_within(kept, index) >= _WORDS_OF_A_CHAPTER
    ]
    return chapters if len(chapters) > 1 else []


def _counts(kept: KeptSource, index: int) -> bool:
    return teaches(kept.document, index) or bool(_SUMS_UP.search(kept.document.sections[index].heading))


def _words_within(kept: KeptSource, index: int) -> int:
    return sum(word_count(kept.document.sections[each].prose) for each in kept.document.within(index))


def excerpts_of(kept: KeptSource, index: int) -> list[CitedText]:
    sections = (each for each in kept.document.within(index) if each == index or _counts(kept, each))
    return [excerpt for each in sections for excerpt in excerpts_in(kept, each)]


def break_down(kept: KeptSource, index: int, tutor: Tutor) -> Breakdown | None:
    """None for a text without a sentence. Whatever a model gets wrong or leaves out is selected from the text."""
    excerpts = excerpts_of(kept, index)
    if not (selected := _selected(kept, index, excerpts)):
        return None
    sample = excerpts[:: math.ceil(sum(excerpt.words for excerpt in excerpts) / _MATERIAL_WORDS)]
    if not (text := tutor.break_down(selected.title, material(sample), language())):
        return selected
    arguments = supported(text.arguments, sample, "")
    return selected._replace(
        summary=inline(text.summary),
        arguments=arguments if len(arguments) >= min(3, len(selected.arguments)) else selected.arguments,
        evidence=supported(text.evidence, sample, "") or selected.evidence,
        takeaways=[inline(takeaway) for takeaway in text.takeaways] or selected.takeaways,
        diagram=diagram_of(text.links) or selected.diagram,
        critique=inline(text.critique),
        question=text.question,
        model=tutor.model,
    )


def _selected(kept: KeptSource, index: int, excerpts: Sequence[CitedText]) -> Breakdown | None:
    title, parts = kept.document.sections[index].heading, _parts(kept, index, excerpts)
    points = [_central(part.points(), excerpts, title) for part in parts]
    if not (every := sorted((point for own in points for point in own), key=lambda point: -point.score)):
        return None
    opening = [point for point in every if any(point.excerpt is each for each in (*excerpts[:3], *excerpts[-2:]))]
    opening.sort(key=lambda point: -point.score - len(content_terms(point.text) & content_terms(title)) / 2)
    summary = opening[0] if opening and opening[0].score > every[0].score - 2 else every[0]
    leaders = sorted((p for own in points for p in [p for p in own if p is not summary][:1]), key=lambda p: -p.score)
    chosen = distinct([summary, *leaders], 6)
    chosen = distinct([*chosen, *every], max(len(chosen), 4), least_score=-2)
    arguments = sorted(chosen[1:], key=lambda point: excerpts.index(point.excerpt)) or chosen
    rest = [point for point in every if point not in chosen and point.text[-1] not in ":："]
    advice = [point for point in rest if cues.ADVISES.search(point.text) and point.score > 0][:3]
    evidence = [p for p in rest if cues.EVIDENCE.search(p.text) and p not in advice and p.score > -1.2]
    evidence.sort(key=lambda point: not re.search(r"\d", re.sub("`[^`]*`", "", point.text)))
    return Breakdown(
        title,
        index,
        _cited(summary),
        arguments=[*map(_cited, arguments)],
        evidence=[*map(_cited, evidence[:3])],
        takeaways=[*map(_cited, advice)],
        diagram=_diagram(title, [part.name for part in parts if part.name != title], excerpts),
        critique=_(
            "🤔 The text says: “{claim}” When would that be false? Who would disagree, and what is left out?",
            claim=inline(next((point for point in arguments if cues.CLAIMS.search(point.text)), summary).text),
        ),
        question=_("Tell someone who has not read “{title}” what it says, and what that rests on.", title=title),
    )


def _parts(kept: KeptSource, index: int, excerpts: Sequence[CitedText]) -> list[ConceptPassage]:
    """By the sections one level down, or for a text without any, in five stretches."""
    document, grouped = kept.document, dict[int, list[CitedText]]()
    for excerpt in excerpts:
        line = [excerpt.section, *document.above(excerpt.section)]
        grouped.setdefault(line[max(line.index(index) - 1, 0)], []).append(excerpt)
    if len(grouped) > 2:
        return [ConceptPassage(document.sections[section].heading, own) for section, own in grouped.items()]
    size = math.ceil(len(excerpts) / 5) or 1
    return [
        ConceptPassage(document.sections[index].heading, excerpts[at : at + size])
        for at in range(0, len(excerpts), size)
    ]


def _central(points: Sequence[KeySentence], excerpts: Sequence[CitedText], title: str) -> list[KeySentence]:
    """A sentence gains by using the title's terms, and those that the whole text keeps coming back to."""
    sample = excerpts[:: len(excerpts) // 100 + 1]
    # Of terms that tie, the first counted wins, and a set's order differs from run to run.
    spread = Counter(term for excerpt in sample for term in sorted(content_terms(excerpt.prose)))
    themes = {term for term, count in spread.most_common(12) if count > 1} | content_terms(title)
    gains = (
        point._replace(score=point.score + 0.3 * min(len(themes & content_terms(point.text)), 4)) for point in points
    )
    return sorted(gains, key=lambda point: -point.score)


def _cited(point: KeySentence) -> str:
    return cited(inline(point.text), point.excerpt, "")


def _diagram(title: str, headings: Sequence[str], excerpts: Sequence[CitedText]) -> Diagram | None:
    names = list(dict.fromkeys(headings))
    if len(names) < FEWEST_NODES - 1:
        names = key_phrases([" ".join(excerpt.prose for excerpt in excerpts[:200])])[0][:4]
    names = names[:: math.ceil(len(names) / (MOST_NODES - 1)) or 1]
    nodes = [Node(title), *map(Node, names)]
    return Diagram(nodes, [Edge(0, place) for place in range(1, len(nodes))]) if len(nodes) >= FEWEST_NODES else None


def breakdown_markdown(
    kept: KeptSource, whole: Breakdown, chapters: Sequence[Breakdown], notes: Sequence[str], is_book: bool = False
) -> str:
    minutes = math.ceil(_words_within(kept, whole.section) / _WORDS_A_MINUTE)
    blocks = [
        f"# 📖 {inline(_('Quick Learn | {title}', title=whole.title))}",
        f"📝 {_('Type: {kind}', kind=_kind(kept, is_book or bool(chapters)))}  ⏱ ~{_('{n} min', n=minutes)}",
        *(f"> {note}" for note in (authorship(next((b.model for b in (whole, *chapters) if b.model), None)), *notes)),
        "---",
        *whole.parts(2),
        "---",
    ]
    for number, chapter in enumerate(chapters, 1):
        blocks += [f"## {inline(chapter_title(number, chapter))}", *chapter.parts(3), "---"]
    return "\n\n".join([*blocks, *closing(whole)]) + "\n"


def chapter_title(number: int, chapter: Breakdown) -> str:
    return _("Chapter {n}: {title}", n=number, title=chapter.title)


def closing(breakdown: Breakdown) -> list[str]:
    return [
        f"✏️ {_('Feynman: {question}', question=inline(breakdown.question))}",
        f"💡 {_('Reply with your understanding, or “done” to skip.')}",
    ]


def _kind(kept: KeptSource, has_chapters: bool) -> str:
    document = kept.document
    place = f"{document.name} {document.site}".lower()
    if has_chapters or document.is_book:
        return _("Book")
    if re.search(r"blog|medium\.com|substack|博客", place):
        return _("Blog")
    return _("Docs") if re.search(r"\bdocs?\b|documentation|manual|tutorial|readme|文档|手册", place) else _("Article")
