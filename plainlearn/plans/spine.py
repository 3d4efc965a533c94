"""Which of a plan's sources is read from end to end, and what its chapters are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from plainlearn.documents import search
from plainlearn.documents.tokens import content_terms
from plainlearn.documents.tree import Document, Section
from plainlearn.documents.wordings import wording
from plainlearn.plans.chapters import WORDS_A_MINUTE, Chapter, Passage
from plainlearn.plans.gathering import FoundSource

# A source of this many words, or files, can carry a plan alone. From twice as many words on, it is a book.
_CARRIES_WORDS, _CARRIES_FILES = 45 * WORDS_A_MINUTE, 3
BOOK_WORDS = 2 * _CARRIES_WORDS
_LEAST_ON_TOPIC, _MANUAL_PAGES, _FIRST_FEW = 4, 60, 5


def spine_of(found: Sequence[FoundSource], reads_all: bool) -> list[FoundSource]:
    """The first that can carry a plan. Short ones are read one after another."""
    readable = [each for each in found if each.line != search.LISTS and each.document.words]
    carrying = [each for each in readable if each.line == readable[0].line and can_carry(each.document)]
    return readable if reads_all or not carrying else carrying[:1]


def can_carry(document: Document) -> bool:
    return document.words >= _CARRIES_WORDS or len({each.file for each in document.sections}) >= _CARRIES_FILES


def chapters_of(document: Document) -> list[Section]:
    """What stands before the first is one too. Where the author gave no order, introductions come first."""
    root = replace(document.root, body="") if document.is_contents else document.root
    chapters = list(_within_parts(root, document.words))
    if not document.is_ordered:
        return sorted(chapters, key=_difficulty)
    # The front page of a manual of many pages lists them all, and sends a beginner to its first few.
    is_manual = len({chapter.file for chapter in chapters}) > _MANUAL_PAGES
    return sorted(chapters[:_FIRST_FEW], key=_difficulty) + chapters[_FIRST_FEW:] if is_manual else chapters


def _within_parts(holder: Section, total: int) -> Iterator[Section]:
    if holder.body:
        yield replace(holder, children=())
    for section in holder.children:
        words = sum(each.words for each in section.walk())
        is_called_so = wording("part", r"{}(?!\w)").match(section.title) and words > _CARRIES_WORDS
        is_most = len(holder.children) == 1 or (words > max(total / 2, _CARRIES_WORDS) and len(section.children) > 2)
        if section.children and (is_called_so or is_most):
            below = tuple(
                replace(each, role=section.role) if each.role == "text" else each for each in section.children
            )
            yield from _within_parts(replace(section, children=below), total)
        elif words:
            yield section


def _difficulty(chapter: Section) -> int:
    label = f"{chapter.title} {chapter.file}"
    welcome = 3 if wording("for_beginners").search(label) else 2 if wording("guide").search(label) else 0
    return bool(wording("for_experts").search(label)) - welcome


def narrower_terms(topic: str, document: Document) -> set[str]:
    """What a topic such as "Git branches" adds to the name of a source such as Git's manual."""
    subject = content_terms(re.sub(r"[-_.]", " ", f"{document.title} {document.name} {document.site}"))
    asked = content_terms(wording("general", r"\b{}\b").sub(" ", topic))
    return asked - subject if asked & subject else set()


def on_topic(terms: set[str], chapters: Sequence[Chapter]) -> list[Passage]:
    """All that stands under a heading with those terms, if that is enough for a plan."""
    fitting = [
        passage
        for chapter in chapters
        for passage in chapter.passages
        if terms and len(terms & content_terms(" ".join(passage.trail))) >= 0.6 * len(terms)
    ]
    return fitting if len(fitting) >= _LEAST_ON_TOPIC else []
