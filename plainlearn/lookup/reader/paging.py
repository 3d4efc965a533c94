"""A document as paragraphs of plain text, and those as pages."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from plainlearn.activity.page import ParagraphKind, Style
from plainlearn.documents.body import parser
from plainlearn.documents.tokens import sentences_in
from plainlearn.documents.tree import Document, Section
from plainlearn.workspace.text import printable

if TYPE_CHECKING:
    from markdown_it.token import Token

# In the width of a letter. A Chinese character takes two.
USUAL_PAGE = 1700
_A_LINE, _LONGEST_SENTENCE = 70, 900
_UNREAD = ("fence", "code_block", "math_block", "math_block_label", "table_open")
_STYLES: dict[str, Style] = {"em_open": "em", "strong_open": "strong"}
Span = tuple[int, int]


class Paragraph(NamedTuple):
    kind: ParagraphKind
    # With single spaces. A line that the author ended keeps its break.
    text: str
    styles: Sequence[tuple[int, int, Style]] = ()
    bullet: str = ""
    depth: int = 0
    # Its section's address, and its number there.
    section: str = ""
    number: int = 0

    @property
    def sentences(self) -> list[Span]:
        """One that never ends is cut."""
        if self.kind == "markdown":
            return []
        text, spans, end = self.text.replace("\n", " "), [], 0
        for sentence in sentences_in(text):
            end = (start := max(text.find(sentence, end), end)) + len(sentence)
            while end - start > _LONGEST_SENTENCE:
                limit = start + _LONGEST_SENTENCE
                cut = next((at + 1 for mark in ("; ", " ") if (at := text.rfind(mark, start + 99, limit)) > 0), limit)
                spans.append((start, cut))
                start = cut + (text[cut] == " ")
            spans.append((start, end))
        return spans


class Stretch(NamedTuple):
    """As much of a paragraph as stands on one page."""

    paragraph: Paragraph
    sentences: Sequence[Span]

    @property
    def span(self) -> Span:
        return (self.sentences[0][0], self.sentences[-1][1]) if self.sentences else (0, len(self.paragraph.text))

    @property
    def text(self) -> str:
        return self.paragraph.text[slice(*self.span)]


Page = Sequence[Stretch]


class Place(NamedTuple):
    section: str
    paragraph: int
    offset: int
    # The first words there, by which it is found again in a text that was edited.
    opening: str


class Chapter:
    def __init__(self, title: str, sections: Sequence[Section], size: int) -> None:
        self.title, self.sections, self._size = title, sections, size
        self.words = sum(section.words for section in sections)

    @cached_property
    def pages(self) -> list[Page]:
        return list(_pages([each for section in self.sections for each in paragraphs_of(section)], self._size))


class Book:
    """What stands before a document's first chapter is a chapter too. A short document is one chapter."""

    def __init__(self, document: Document, size: int = USUAL_PAGE) -> None:
        self.document, root = document, document.root
        runs = [[root]] * bool(root.body) + [list(chapter.walk()) for chapter in document.chapters]
        runs = runs if runs and document.words > 3000 else [list(root.walk())]
        self.chapters = [Chapter(run[0].title, run, size) for run in runs]
        self._before = [0, *accumulate(chapter.words for chapter in self.chapters)]

    @property
    def start(self) -> int:
        """As on an e-reader, a book opens after its cover and its prefaces."""
        is_text = (each.sections[0].role == "text" and each.words > 20 for each in self.chapters)
        return next((number for number, found in enumerate(is_text) if found), 0)

    def share_before(self, chapter: int, page: int) -> float:
        inside = self.chapters[chapter].words * page / len(self.chapters[chapter].pages)
        return (self._before[chapter] + inside) / max(self._before[-1], 1)

    def place_of(self, chapter: int, page: int) -> Place:
        stretch = self.chapters[chapter].pages[page][0]
        return Place(stretch.paragraph.section, stretch.paragraph.number, stretch.span[0], stretch.text[:40])

    def find(self, place: Place, share: float) -> tuple[int, int]:
        """The chapter and the page. Where its section is gone, it is the page at the same share of the book."""
        for number, chapter in enumerate(self.chapters):
            if any(section.address == place.section for section in chapter.sections):
                stretches = [
                    (page, each) for page, stretches in enumerate(chapter.pages) for each in stretches
                    if each.paragraph.section == place.section
                ]  # fmt: skip
                same = [(page, each) for page, each in stretches if place.opening[:20] in each.text] or stretches
                return number, min(same, key=lambda pair: _distance(pair[1], place), default=(0, None))[0]
        words = min(max(share, 0), 1) * self._before[-1]
        number = max(n for n in range(len(self.chapters)) if self._before[n] <= words)
        pages = len(self.chapters[number].pages)
        return number, min(int(pages * (words - self._before[number]) / max(self.chapters[number].words, 1)), pages - 1)


def _distance(stretch: Stretch, place: Place) -> tuple[int, int]:
    start, end = stretch.span
    return abs(stretch.paragraph.number - place.paragraph), max(start - place.offset, place.offset - end + 1, 0)


def paragraphs_of(section: Section) -> list[Paragraph]:
    """The first is its heading."""
    found = [Paragraph("heading", " ".join(printable(section.title).split())), *_paragraphs(section.body)]
    return [each._replace(section=section.address, number=number) for number, each in enumerate(found)]


def _paragraphs(body: str) -> Iterator[Paragraph]:
    lines, bullet, opened = body.split("\n"), "", list[str]()
    for token in parser().parse(body):
        if token.type in _UNREAD and token.map:
            source = (
                re.sub(r"^[ >]*", "", line) if token.type == "table_open" else line for line in lines[slice(*token.map)]
            )
            yield Paragraph("markdown", "\n".join(source) if token.type == "table_open" else _written(token))
        if token.nesting:
            opened.append(token.tag) if token.nesting > 0 else opened.pop()
            bullet = (f"{token.info}." if token.info else "•") if token.type == "list_item_open" else bullet
        elif token.type == "inline" and "table" not in opened:
            text, styles = _plain(token.children or ())
            if text:
                yield Paragraph("quote" if "blockquote" in opened else "text", text, styles, bullet, opened.count("li"))
                bullet = ""
            pictures = (child for child in token.children or () if child.type == "image")
            yield from (Paragraph("markdown", f"![{each.content}]({each.attrs['src']})") for each in pictures)


def _written(token: "Token") -> str:
    """Without the margin that it had in a list or a quotation."""
    fence = token.markup or "`````"
    return f"{fence}{token.info * (token.type == 'fence')}\n{token.content.strip(chr(10))}\n{fence}"


def _plain(tokens: Sequence["Token"]) -> tuple[str, list[tuple[int, int, Style]]]:
    pieces, length, styles, opened = [" "], 0, list[tuple[int, int, Style]](), list[Style]([""])
    for token in tokens:
        is_code = token.type == "code_inline" or token.type.startswith("math")
        if token.tag in ("em", "strong"):
            opened.append(_STYLES[token.type]) if token.nesting > 0 else opened.pop()
        elif is_code or token.type.startswith("text") or token.type.endswith("break"):
            piece = (
                "\n"
                if token.type == "hardbreak"
                else re.sub(r"\s+", " ", printable(token.content) or " " * (token.type == "softbreak"))
            )
            if piece := piece.lstrip() if pieces[-1][-1].isspace() else piece:
                style: Style = "code" if is_code else opened[-1]
                styles += [(length, length + len(piece), style)] if style else []
                pieces.append(piece)
                length += len(piece)
    return "".join(pieces[1:]).rstrip(), styles


def _width(text: str) -> int:
    return len(text) + len(re.findall("[\u2e80-\ud7af\uff00-\uffef]", text))


def _pages(paragraphs: Sequence[Paragraph], size: int) -> Iterator[Page]:
    """A page ends with a sentence, and never with a heading."""
    page: list[Stretch] = []
    room = size

    def is_full(needed: int) -> bool:
        return needed > room and any(stretch.paragraph.kind != "heading" for stretch in page)

    for paragraph in paragraphs:
        spans = paragraph.sentences
        if paragraph.kind == "markdown":
            whole = _A_LINE * (paragraph.text.count("\n") + 2)
        else:
            whole = _width(paragraph.text) + _A_LINE * (1 + paragraph.text.count("\n"))
        # A paragraph is split only where that fills a good part of the page.
        needed = whole + size // 3 if paragraph.kind == "heading" else min(whole, size // 4) if spans else whole
        if is_full(max(needed, _width(paragraph.text[slice(*spans[0])]) if spans else 0)):
            yield page
            page, room = [], size
        taken: list[Span] = []
        room -= _A_LINE * 3 // 2 if spans else whole
        for span in spans:
            sentence = paragraph.text[slice(*span)]
            width = _width(sentence) + _A_LINE // 2 * sentence.count("\n")
            if taken and width > room:
                yield [*page, Stretch(paragraph, taken)]
                page, room, taken = [], size, []
            taken.append(span)
            room -= width
        page.append(Stretch(paragraph, taken))
    yield page
