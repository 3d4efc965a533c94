"""A kept file as a chapter, the passages that it is read in, and how long they take."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import quote

from plainlearn.documents import body
from plainlearn.documents.tokens import content_terms, word_count
from plainlearn.documents.tree import Document, Section
from plainlearn.plans.path_file import Place, PlanSource
from plainlearn.workspace.text import escape_markdown, heading_anchor

# Reading to learn is slower than reading for pleasure, and code is followed line by line.
WORDS_A_MINUTE, CODE_LINES_A_MINUTE, FIGURES_A_MINUTE = 160, 12, 3
_CODE = re.compile(r"(?m)^[ >]*(`{3,}|~{3,}).*\n((?:.*\n)*?)[ >]*\1[`~]* *$")
_FIGURE = re.compile(r"!\[|(?m:^\$\$\n?(?=[^\n]))")
# A long listing is looked over, not followed.
_FOLLOWED_LINES = 40


def minutes_to_read(markdown: str) -> float:
    listings = [sum(bool(line.strip(" >")) for line in found[2].split("\n")) for found in _CODE.finditer(markdown)]
    lines = sum(min(length, _FOLLOWED_LINES) + max(length - _FOLLOWED_LINES, 0) / 3 for length in listings)
    prose = _CODE.sub("", markdown).replace(" | ", " ")
    figures = len(_FIGURE.findall(prose))
    return word_count(prose) / WORDS_A_MINUTE + lines / CODE_LINES_A_MINUTE + figures / FIGURES_A_MINUTE


@dataclass(frozen=True, eq=False)
class Chapter:
    source: PlanSource
    document: Document

    @property
    def title(self) -> str:
        return self.document.title

    @property
    def file(self) -> str:
        """Below the plan's folder."""
        return self.source.file

    @property
    def book(self) -> str:
        return self.source.book or self.source.title

    @property
    def url(self) -> str | None:
        return self.source.url

    @cached_property
    def passages(self) -> list["Passage"]:
        """One for each section, from the chapter's own opening."""
        seen: Counter[str] = Counter()
        passages: list[Passage] = []
        holders: tuple[Passage, ...] = ()
        for index, (depth, section) in enumerate(self.document.root.outline()):
            key = heading_anchor(section.title, seen)
            passages.append(Passage(self, replace(section, children=()), key, index, holders[:depth]))
            holders = (*holders[:depth], passages[-1])
        return passages

    def find(self, key: str) -> "Passage | None":
        return self._by_key.get(key)

    @cached_property
    def _by_key(self) -> dict[str, "Passage"]:
        return {passage.key: passage for passage in self.passages}

    def within(self, passage: "Passage") -> list["Passage"]:
        """A section and its subsections."""
        later = range(passage.index + 1, len(self.passages))
        end = next((index for index in later if self.passages[index].depth <= passage.depth), len(self.passages))
        return self.passages[passage.index : end]


@dataclass(frozen=True, eq=False)
class Passage:
    """A section without its subsections, or some of the paragraphs of one that is too long for a day."""

    chapter: Chapter
    # Its body holds this passage alone.
    section: Section
    # The anchor of its heading in the kept file.
    key: str
    index: int
    # The sections above it, from the chapter's opening.
    holders: Sequence["Passage"]
    start: int = 0
    stop: int | None = None

    @property
    def heading(self) -> str:
        return self.section.title

    @property
    def depth(self) -> int:
        return len(self.holders)

    @property
    def trail(self) -> list[str]:
        return [each.heading for each in (*self.holders, self)]

    @property
    def name(self) -> str:
        return " › ".join(dict.fromkeys((self.chapter.title, self.heading)))

    @property
    def place(self) -> Place:
        return Place(self.chapter.file, self.key, self.start, self.stop, self.heading)

    @property
    def whole(self) -> "Passage":
        return self.chapter.passages[self.index]

    @property
    def is_continued(self) -> bool:
        return self.start > 0

    @property
    def is_unfinished(self) -> bool:
        return self.stop is not None

    @property
    def words(self) -> int:
        return self.section.words

    @cached_property
    def minutes(self) -> float:
        return minutes_to_read(self.section.body)

    @cached_property
    def terms(self) -> set[str]:
        return content_terms(self.section.body)

    @cached_property
    def paragraphs(self) -> list[body.Passage]:
        """Those of the whole section. A listing, a list or a table counts as one."""
        return body.passages_of(self.section.body) if self is self.whole else self.whole.paragraphs

    @cached_property
    def paragraph_minutes(self) -> list[float]:
        return [minutes_to_read(paragraph.markdown) for paragraph in self.paragraphs]

    def cut(self, start: int, stop: int | None) -> "Passage":
        """Those paragraphs of the whole section."""
        if stop is not None and stop >= len(self.paragraphs):
            stop = None
        if not start and stop is None:
            return self.whole
        text = "\n\n".join(paragraph.markdown for paragraph in self.paragraphs[start:stop])
        return replace(self, section=replace(self.section, body=text), start=start, stop=stop)

    def text(self, base: str = "../") -> str:
        """For a file from which `base` leads to the plan's folder."""
        return self.section.body.replace("](pictures/", f"]({base}{posixpath.dirname(self.chapter.file)}/pictures/")

    def address(self, base: str = "../") -> str:
        """On the web, or else in the kept text."""
        pages = (self.section.file, self.chapter.url or "")
        if page := next((each for each in pages if re.match("https?://", each)), None):
            return page.partition("#")[0] + (f"#{quote(self.section.anchor)}" if self.section.anchor else "")
        return f"{base}{self.chapter.file}#{self.key}"

    def citation(self, base: str = "../") -> str:
        name = re.sub(r"(?<!\\)[\[\]]", r"\\\g<0>", escape_markdown(self.name))
        address = re.sub(r"[\s()<>\\]", lambda symbol: quote(symbol[0]), self.address(base))
        return f"[{name}]({address})"
