"""The text that a plan uses, kept in its folder, and sources.md, which says where it came from."""

import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from plainlearn.documents import search
from plainlearn.documents.body import pictures_in
from plainlearn.documents.kept import as_kept
from plainlearn.documents.search import is_recent
from plainlearn.documents.tree import Document, Hyperlink, Section
from plainlearn.documents.writing import inline, link, listed
from plainlearn.plans.gathering import GIVEN, FoundSource, Gathered
from plainlearn.plans.outline import slug_of
from plainlearn.plans.spine import can_carry, chapters_of
from plainlearn.workspace.messages import _, plural

SOURCES_FOLDER, RECORD = "sources", "sources.md"
_MOST_LISTED, _MOST_NOTED = 30, 5
# By their names below the plan's folder.
Files = dict[str, str | bytes]


class KeptText(NamedTuple):
    """A chapter of a source, or all of a short one."""

    found: FoundSource
    section: Section
    file: str
    # The page that it is all of.
    url: str | None

    @property
    def is_for_reference(self) -> bool:
        return self.section.role == "reference"

    @property
    def entry(self) -> dict[str, Any]:
        """As path.json lists it."""
        document = self.found.document
        words = 0 if self.is_for_reference else sum(each.words for each in self.section.walk())
        entry = {"title": self.section.title, "file": self.file, "url": self.url, "stars": self.found.stars}
        entry |= {"book": document.title, "origin": document.name, "words": words}
        return {key: value for key, value in entry.items() if value}

    @property
    def files(self) -> Files:
        pictures, folder = self.found.document.pictures, posixpath.dirname(self.file)
        shown = (name for section in self.section.walk() for name in pictures_in(section.body) if name in pictures)
        text = as_kept(replace(self.found.document, root=self.section))
        return {self.file: text, **{f"{folder}/{name}": pictures[name] for name in shown}}


def kept_texts(found: FoundSource, first_number: int, is_in_chapters: bool = False) -> list[KeptText]:
    """A source that could carry a plan is always kept in chapters."""
    document = found.document
    sections = chapters_of(document) if is_in_chapters or can_carry(document) else []
    if len(sections) < 2:
        whole = sections[0] if sections else document.root
        return [KeptText(found, whole, _file_name(whole.title, first_number), document.url and document.name)]
    return [
        KeptText(found, section, _file_name(section.title, number), _page_of(section, document))
        for number, section in enumerate(sections, first_number)
    ]


def _page_of(chapter: Section, document: Document) -> str | None:
    is_a_page = document.url and chapter.file != document.root.file and len({s.file for s in chapter.walk()}) == 1
    return chapter.file if is_a_page else None


def _file_name(title: str, number: int) -> str:
    words = " ".join(re.findall(r"[^\W_]+", title))[:40]
    return f"{SOURCES_FOLDER}/{number:02}-{slug_of(words)}.md"


def media_entries(gathered: Gathered) -> list[dict[str, str]]:
    return [{"title": each.title, "url": each.address} for each in gathered.media]


def notes_on(gathered: Gathered) -> list[str]:
    """What could not be read, and what is no part of the text."""
    left_out = [name for each in gathered.found if each.line == GIVEN for name in each.document.left_out]
    more = [_("and {n} more", n=len(left_out) - _MOST_NOTED)] * (len(left_out) > _MOST_NOTED)
    not_kept = _("Not kept: {names}", names=", ".join([*left_out[:_MOST_NOTED], *more]))
    return [*problems_of(gathered), *[not_kept] * bool(left_out)]


def problems_of(gathered: Gathered) -> list[str]:
    failures = [each for each in gathered.passed if each.is_unreachable]
    notes = [str(_("Skipped {name}: {cause}", name=each.name, cause=each.reason)) for each in failures[:_MOST_NOTED]]
    if failures:
        notes.append(
            plural(
                len(failures),
                "{n} source could not be used; the rest stand in, and sources.md has the record.",
                "{n} sources could not be used; the rest stand in, and sources.md has the record.",
            )
        )
    problems = [str(problem) for each in gathered.found for problem in each.document.problems]
    rest = _("{n} more problems are listed in sources.md.", n=len(problems) - _MOST_NOTED)
    return [*notes, *problems[:_MOST_NOTED], *[rest] * (len(problems) > _MOST_NOTED)]


def last_number(names: Iterable[str]) -> int:
    return max((int(number[0]) for name in names if (number := re.match(r"\d{1,6}", name))), default=0)


def with_failures(record: str, failures: Mapping[str, str], today: date) -> str:
    """Each failure is recorded once."""
    for url, cause in failures.items():
        if (line := f"{inline(url)}: {inline(cause)}") not in record:
            record = f"{record.rstrip()}\n\n{_('On {day} the kept text stood in for', day=today)} {line}\n".lstrip()
    return record


def record_of(gathered: Gathered, files: Mapping[int, Sequence[str]], today: date) -> str:
    """The body of sources.md. `files` names the kept texts of each source that is used."""
    parts = []
    for line, title in {GIVEN: _("given by you"), **{key: _(names[0]) for key, names in search.LINES.items()}}.items():
        found = [(index, each) for index, each in enumerate(gathered.found) if each.line == line]
        unused = [each for index, each in found if index not in files]
        rows = [_row(each, files[index][0], today) for index, each in found if index in files]
        if len(unused) > _MOST_LISTED:
            rows.append(plural(len(unused), "{n} more was read and not used", "{n} more were read and not used"))
        else:
            rows += [_row(each, None, today) for each in unused]
        rows += [f"🎧 {link(each)}" for each in gathered.media if line == search.MEDIA]
        rows += [
            f"{'⚠️' if each.is_unreachable else '❌'} {inline(each.name)}: {inline(each.reason)}"
            for each in gathered.passed
            if each.line == line
        ]
        if rows:
            parts.append(f"## {title[0].upper()}{title[1:]} ({today})\n\n" + listed(rows))
    return "\n\n".join(parts) + "\n"


def _row(found: FoundSource, file: str | None, today: date) -> str:
    document = found.document
    name = (
        link(Hyperlink(document.title, document.url)) if document.url else inline(f"{document.title} ({document.name})")
    )
    age = document.date and (
        document.date if is_recent(document, today) else _("{day}, over two years old", day=document.date)
    )
    facts = inline("; ".join(filter(None, (found.reason, document.author, age))))
    use = link(Hyperlink(_("kept text"), file)) if file else _("not used")
    below = [f"⚠️ {inline(str(problem))}" for problem in document.problems]
    if document.left_out:
        below.append(inline(_("Not kept: {names}", names=", ".join(document.left_out))))
    return "\n  - ".join([f"{'⭐' * found.stars} {name}: {facts}; {use}", *below])


def record_title(topic: str) -> str:
    return f"# {_('Sources')} | {inline(topic)}"
