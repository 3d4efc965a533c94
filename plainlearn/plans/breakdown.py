"""The six-part breakdown of an article, or of a book and each of its chapters, and its layout."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from plainlearn.documents.tree import Document
from plainlearn.documents.writing import inline, listed
from plainlearn.plans.chapters import Chapter, Passage
from plainlearn.plans.diagram import Diagram
from plainlearn.plans.layout import authorship, cited, linked
from plainlearn.plans.model_lessons import Material, diagram_of
from plainlearn.plans.offline_lessons import opening_of
from plainlearn.plans.selecting.points import key_points
from plainlearn.plans.selecting.sentences import as_markdown
from plainlearn.plans.selecting.statements import Page, pages_of
from plainlearn.plans.selecting.wordings import wordings_for
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.messages import _, language

_WORDS_OF_A_BOOK, _WORDS_OF_A_CHAPTER, _LONGEST_SUMMARY = 12_000, 40, 350
_MOST_ARGUMENTS, _LONGEST_OUTLINE = 5, 25


class Breakdown(NamedTuple):
    """Each part is Markdown. One that is empty is a question to the learner."""

    title: str
    # A section and those below it.
    pages: Sequence[Page]
    outline: str
    question: str
    summary: str
    arguments: Sequence[str]
    evidence: Sequence[str] = ()
    takeaways: Sequence[str] = ()
    diagram: Diagram | None = None
    critique: str = ""
    model: str | None = None
    notes: Sequence[str] = ()

    def parts(self, level: int) -> list[str]:
        is_the_authors = self.summary and not self.model
        parts = {
            _("The Author's Summary") if is_the_authors else _("One-Sentence Summary"): self.summary
            or _("🤔 The author gives no summary. What is the core idea, in one sentence?"),
            _("Key Arguments"): listed(self.arguments) or _("🤔 What are its three to five main claims?"),
            _("Supporting Evidence"): listed(self.evidence) or _("🤔 Which data, examples or cases does it rest on?"),
            _("Practical Takeaways"): listed(self.takeaways) or _("🤔 What will you do differently after reading it?"),
            _("Diagram") if self.diagram else _("Outline"): self.diagram.as_markdown()
            if self.diagram
            else self.outline,
            _("Critical Perspective"): self.critique or _("🤔 What does it leave out, and who would disagree?"),
        }
        filled = [(name, text) for name, text in parts.items() if text]
        return [f"{'#' * level} {number}. {name}\n\n{text}" for number, (name, text) in enumerate(filled, 1)]

    def as_json(self) -> dict[str, Any]:
        fields = {key: value for key, value in self._asdict().items() if key not in ("pages", "notes")}
        return fields | {"diagram": self.diagram and self.diagram.as_mermaid()}


def chapters_of(kept: Chapter, document: Document) -> list[Passage]:
    """The opening of each. None unless it is a book."""
    is_whole_epub = document.name.lower().endswith(".epub") and document.root.address == kept.document.root.address
    if not is_whole_epub and document.words < _WORDS_OF_A_BOOK:
        return []
    levels = [[each for each in kept.passages if each.depth == depth] for depth in (1, 2)]
    # Above the chapters there may be two parts.
    openings = levels[len(levels[0]) < 3 <= len(levels[1])]
    chapters = [each for each in openings if each.section.role == "text" and _words_within(each) >= _WORDS_OF_A_CHAPTER]
    return chapters if len(chapters) > 1 else []


def _words_within(opening: Passage) -> int:
    return sum(each.words for each in opening.chapter.within(opening))


def break_down(opening: Passage, tutor: Tutor) -> Breakdown:
    """What a model gets wrong or leaves out is selected from the text, or asked."""
    passages = [each for each in opening.chapter.within(opening) if each is opening or each.section.role != "reference"]
    pages, title = pages_of(passages), opening.heading
    summary = _summary(pages)
    points = (each for each in key_points(pages, _MOST_ARGUMENTS) if as_markdown(each.text) not in summary)
    selected = Breakdown(
        title,
        pages,
        outline=_outline(passages),
        question=_("Tell someone who has not read “{title}” what it says, and what that rests on.", title=title),
        summary=summary,
        arguments=[cited(as_markdown(each.text), each.page.passage, "") for each in points],
    )
    if not tutor.model or not (text := tutor.break_down(title, (material := Material(passages)).texts, language())):
        return selected
    arguments, evidence = material.supported(text.arguments, ""), material.supported(text.evidence, "")
    return selected._replace(
        summary=material.checked(text.summary),
        arguments=arguments or selected.arguments,
        evidence=evidence,
        takeaways=list(filter(None, map(material.checked, text.takeaways))),
        diagram=diagram_of(text.links),
        critique=as_markdown(text.critique),
        question=text.question,
        model=tutor.model,
        notes=material.notes(text.share_seen),
    )


def _summary(pages: Sequence[Page]) -> str:
    """The section that the author calls so: whole if it is short, and else its start."""
    top = pages[0].passage.depth
    for passage in (page.passage for page in pages if page.passage.depth == top + 1):
        if wordings_for(passage.heading).has("summary_heading", passage.heading) and _words_within(passage):
            opening = opening_of(passage, _LONGEST_SUMMARY)
            if opening.words and not opening.is_unfinished:
                return f"{passage.text('')}\n\n→ {passage.citation('')}"
            return f"{opening.text('')}\n\n{cited(_('The summary goes on.'), passage, '')}".strip()
    return ""


def _outline(passages: Sequence[Passage]) -> str:
    """As deep as stays short, with the minutes that each part takes to read."""
    top, *below = passages
    depth = top.depth + 1 + (sum(each.depth <= top.depth + 2 for each in below) <= _LONGEST_OUTLINE)
    lines = [
        f"{'  ' * (each.depth - top.depth - 1)}- {linked(each.heading, each.address(''))}"
        f" ({_('{n} min', n=_minutes(each.chapter.within(each)))})"
        for each in below
        if each.depth <= depth
    ]
    return "\n".join(lines) if len(lines) > 1 else ""


def _minutes(passages: Sequence[Passage]) -> int:
    return max(math.ceil(sum(each.minutes for each in passages)), 1)


def breakdown_markdown(
    document: Document, whole: Breakdown, chapters: Sequence[Breakdown], notes: Sequence[str], is_brief: bool = False
) -> str:
    """If it `is_brief`, the chapters' own parts are left out."""
    minutes, model = (
        _minutes([page.passage for page in whole.pages]),
        next((b.model for b in (whole, *chapters) if b.model), None),
    )
    blocks = [
        f"# 📖 {inline(_('Quick Learn | {title}', title=whole.title))}",
        f"📝 {_('Type: {kind}', kind=_kind(document, bool(chapters)))}  ⏱ ~{_('{n} min', n=minutes)}",
        *(f"> {note}" for note in (authorship(model), *whole.notes, *notes)),
        "---",
        *whole.parts(2),
        "---",
    ]
    if is_brief and chapters:
        blocks += ["\n".join(f"{n}. {inline(each.title)}" for n, each in enumerate(chapters, 1)), "---"]
    for number, chapter in enumerate(() if is_brief else chapters, 1):
        blocks += [f"## {inline(chapter_title(number, chapter))}", *chapter.parts(3), "---"]
    return "\n\n".join([*blocks, *closing(whole)]) + "\n"


def chapter_title(number: int, chapter: Breakdown) -> str:
    return _("Chapter {n}: {title}", n=number, title=chapter.title)


def closing(breakdown: Breakdown) -> list[str]:
    return [
        f"✏️ {_('Feynman: {question}', question=inline(breakdown.question))}",
        f"💡 {_('Reply with your understanding, or “done” to skip.')}",
    ]


def _kind(document: Document, has_chapters: bool) -> str:
    place = f"{document.name} {document.site}".lower()
    if has_chapters:
        return _("Book")
    if re.search(r"blog|medium\.com|substack|博客", place):
        return _("Blog")
    return _("Docs") if re.search(r"\bdocs?\b|documentation|manual|tutorial|readme|文档|手册", place) else _("Article")
