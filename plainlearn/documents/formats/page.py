"""What a reader makes of one file: a run of headings, each with its Markdown."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote

from plainlearn.documents.assembling import Headed, nested
from plainlearn.documents.tokens import word_count
from plainlearn.documents.tree import Hyperlink, Role, Section
from plainlearn.documents.writing import clean_line, clean_title

# Told how many files or pages have been read, and how many there are.
Progress = Callable[[int, int], None]
_GUTENBERG_END = re.compile(r"(?im)^[\\* ]{0,9}End of (?:the |this )?Project Gutenberg")


class Part(NamedTuple):
    level: int
    title: str
    body: str = ""
    anchor: str = ""
    # The page that stands in its place, as a toctree names it.
    target: str = ""
    # What the file's own markup says that it is there for.
    role: Role | None = None
    # Its file, in a book that is made of several.
    file: str = ""


class Page(NamedTuple):
    # The first has no title, and holds what stands before any heading.
    parts: list[Part]
    # As its metadata states it.
    title: str = ""
    author: str | None = None
    date: str | None = None
    site: str = ""
    links: Sequence[Hyperlink] = ()
    # The links to the next page of its manual, and to the one above it.
    following: str = ""
    above: str = ""
    # The titles of what its markup calls a licence, a colophon or the like.
    left_out: Sequence[str] = ()
    # Whether its top headings are chapters, even if there is but one.
    is_book: bool = False
    # Its place among the pages of its folder, as its front matter gives it.
    position: float | None = None

    @property
    def is_contents(self) -> bool:
        """Whether it is little more than a list of other pages."""
        if len(self.links) < 3 or sum(bool(part.body) for part in self.parts) > 3:
            return False
        return sum(word_count(part.body) for part in self.parts) < min(600, 10 * len(self.links))


def title_from_name(name: str) -> str:
    steps = unquote(name.partition("?")[0]).strip("/").split("/")
    stem = re.sub(r"\.[a-zA-Z]\w{1,7}$", "", steps[-1])
    stem = steps[-2] if len(steps) > 1 and stem.lower() in ("index", "_index", "readme") else stem
    return clean_line(re.sub(r"^\d+[-_. ]+(?=.)|_|(?<=[^\W\d])-(?=[^\W\d])", " ", stem)) or name


def _holds_most(parts: Sequence[Part]) -> bool:
    """Whether the first heading stands over nearly all of the text, and the others at its level only close it."""
    end = next((n for n, part in enumerate(parts) if n and part.level <= parts[0].level), len(parts))
    return sum(len(part.body) for part in parts[:end]) > 0.85 * sum(len(part.body) for part in parts)


def _before_the_licence(parts: list[Part]) -> list[Part]:
    for number, part in enumerate(parts):
        if end := _GUTENBERG_END.search(part.body):
            body = re.sub(r"(?:\n```\w*|\n---)\Z", "", f"\n{part.body[: end.start()]}".rstrip()).strip()
            return [*parts[:number], part._replace(body=body)]
    return parts


def section_of(page: Page, file: str, listed_as: str = "", target: Callable[[Part], Section] | None = None) -> Section:
    """A heading that stands above all the others is the page's title. `target` gives the pages that it names."""
    lead, *parts = _before_the_licence(page.parts)
    is_one_of_many = target is not None
    stated = clean_title(page.title or listed_as)
    top = Section(stated or title_from_name(file), lead.body, file=file)
    if parts and not parts[0].target and not page.is_book:
        first, is_topmost = parts[0], all(part.level > parts[0].level for part in parts[1:])
        title = clean_title(first.title)
        opens = word_count(lead.body) < 100 and (first.level == 1 or is_one_of_many or not (lead.body or page.title))
        is_topmost = is_topmost or (not (stated or lead.body) and (is_one_of_many or _holds_most(parts)))
        if title.casefold() == stated.casefold() or (is_topmost and opens):
            top = Section(title, f"{lead.body}\n\n{parts.pop(0).body}".strip("\n"), file=file)

    # A man page's first section only says what the page is about.
    if parts and parts[0].title.upper() == "NAME" and not top.body:
        top = replace(top, body=parts.pop(0).body)

    def section(part: Part) -> Section:
        if part.target:
            return target(part) if target else Section("")
        return Section(clean_title(part.title), part.body, (), part.file or file, part.anchor, role=part.role or "text")

    return replace(top, children=nested(Headed(part.level, section(part)) for part in parts))
