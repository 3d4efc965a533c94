"""A document as a tree of sections with Markdown bodies, in its author's order, whatever its format was.

A body is CommonMark with tables and `$formulas$`. It holds no heading and no HTML, and its links lead to the web only.
What Markdown has no mark for is written in one way, by which `documents.body` knows it again:

    **term**: its definition        > **Note**                  ![description](pictures/3fa2c1d09b7e.png)
                                    >
                                    > An admonition.            *The figure's caption*
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from plainlearn.documents.body import prose_of
from plainlearn.documents.tokens import word_count
from plainlearn.workspace.errors import Problem

# What a section is there for: to be read in its turn, to present the book (a preface), or to be consulted (a glossary).
Role = Literal["text", "front", "reference"]


class Hyperlink(NamedTuple):
    title: str
    address: str


@dataclass(frozen=True)
class Section:
    # Plain text.
    title: str
    # What stands between its heading and its first subsection.
    body: str = ""
    children: tuple["Section", ...] = ()
    # The file that it came from, named from the source's folder, or its web address.
    file: str = ""
    # Where it starts in that file: the id of its heading, or `page=12`.
    anchor: str = ""
    # Its name in the document, which is made of its file and title and so outlasts edits elsewhere.
    address: str = ""
    role: Role = "text"

    @cached_property
    def words(self) -> int:
        """In its own body, code included."""
        return word_count(self.body)

    @property
    def source(self) -> str:
        return f"{self.file}#{self.anchor}" if self.anchor else self.file

    def walk(self) -> Iterator["Section"]:
        """Itself and all below it, in reading order."""
        return (section for _depth, section in self.outline())

    def outline(self, depth: int = 0) -> Iterator[tuple[int, "Section"]]:
        yield depth, self
        for child in self.children:
            yield from child.outline(depth + 1)


@dataclass(frozen=True)
class Document:
    # Its title is the document's, its body what stands before the first chapter, and its children the chapters.
    root: Section
    # A file's or folder's name without the folders above it, or a web address.
    name: str
    url: str | None = None
    author: str | None = None
    date: str | None = None
    # The site that it is part of.
    site: str = ""
    # By the names that bodies give them, such as `pictures/3fa2c1d09b7e.png`. A name is made from the content.
    pictures: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    # False for a folder whose files have neither navigation nor numbers.
    is_ordered: bool = True
    # The titles of licences, indexes and the like, and the files that the author's navigation does not list.
    left_out: tuple[str, ...] = ()
    # What could not be read, such as a missing chapter or an include that points outside the source.
    problems: tuple[Problem, ...] = ()
    # Of a single page: all that it links to, and whether it is little more than those links.
    links: tuple[Hyperlink, ...] = field(default=(), repr=False)
    is_contents: bool = False

    @property
    def title(self) -> str:
        return self.root.title

    @property
    def chapters(self) -> tuple[Section, ...]:
        return self.root.children

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        """In reading order, from the root."""
        return tuple(self.root.walk())

    @property
    def words(self) -> int:
        return sum(section.words for section in self.sections)

    @property
    def prose(self) -> str:
        """Its sentences, without headings, code, tables and pictures."""
        return "\n".join(prose_of(section.body) for section in self.sections)

    def find(self, address: str) -> Section | None:
        return trail[-1] if (trail := self.trail(address)) else None

    def trail(self, address: str) -> tuple[Section, ...]:
        """From the root down to the section, or nothing if there is none at that address."""
        return self._trails.get(address, ())

    @cached_property
    def _trails(self) -> dict[str, tuple[Section, ...]]:
        trails: dict[str, tuple[Section, ...]] = {}
        trail: tuple[Section, ...] = ()
        for depth, section in self.root.outline():
            trails[section.address] = trail = (*trail[:depth], section)
        return trails
