"""Leaving out what is no part of a book's text, and telling its prefaces and appendices from its chapters."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from plainlearn.documents.assembling import addressed
from plainlearn.documents.body import pictures_in
from plainlearn.documents.tree import Document, Role, Section
from plainlearn.documents.wordings import wording
from plainlearn.workspace.messages import _

_LEAST_REPEATS = 4


def role_of(title: str) -> Role:
    return (
        "front"
        if wording("front").fullmatch(title)
        else "reference"
        if wording("reference").fullmatch(title)
        else "text"
    )


def pruned(document: Document) -> Document:
    """Without licences, indexes, empty sections, and what is stamped on every page. Each section gets its address."""
    stamps, left_out = _stamps(document), list(document.left_out)
    is_book, told = len(document.chapters) > 3, set[str]()

    def visit(section: Section, depth: int, parent: Section) -> Iterator[Section]:
        title = section.title
        is_outer = depth == 1 or (depth == 2 and section.file != parent.file)
        if wording("apparatus").fullmatch(title) or (
            is_book and depth == 1 and wording("outer_apparatus").fullmatch(title)
        ):
            left_out.append(title)
            # A heading such as "Contents" may stand over the chapters themselves.
            inner = (child for child in section.children if child.file != section.file or "content" in title.lower())
            yield from (kept for child in inner for kept in visit(child, depth, parent))
            return
        if is_book and depth == 1 and title == document.title and not section.children and section.words < 200:
            section = replace(section, role="front")
        role = section.role if section.role != "text" else parent.role
        is_closing = (
            role_of(title) == "reference" and not section.children and section.file == parent.file and depth > 1
        )
        if role == "text" and (
            is_outer or (is_closing and section is parent.children[-1] and section.words < 300 and "](" in section.body)
        ):
            role = role_of(title)
        section = replace(section, role=role, body=_told_once(_without(section.body, stamps), section.file, told))
        children = tuple(kept for child in section.children for kept in visit(child, depth + bool(title), section))
        if not title:
            yield from children
        elif section.body or children:
            yield replace(section, children=children)

    root = replace(
        document.root, body=_told_once(_without(document.root.body, stamps), document.root.file, told), role="text"
    )
    root = replace(root, children=tuple(kept for child in root.children for kept in visit(child, 1, root)))
    # A book that has one chapter has that chapter's parts for its chapters.
    while len(root.children) == 1 and len((only := root.children[0]).children) > 3 * bool(root.body and only.body):
        root = replace(root, body=f"{root.body}\n\n{only.body}".strip("\n"), children=only.children)
    shown = {name for section in root.walk() for name in pictures_in(section.body)}
    pictures = {name: data for name, data in document.pictures.items() if name in shown}
    return replace(document, root=addressed(root), pictures=pictures, left_out=tuple(dict.fromkeys(left_out)))


def missing_output_note() -> str:
    """The last line of a listing whose output only the book's own build would give."""
    return "# " + _("The output is not in this source. Run it to see.")


def _told_once(body: str, file: str, told: set[str]) -> str:
    """The note stays where a file first has it, and where a listing holds nothing else."""
    if (note := missing_output_note()) not in body:
        return body
    start = 0 if file in told else body.index(note) + len(note)
    told.add(file)
    return body[:start] + re.sub(rf"(?<!```console)\n[ >]*{re.escape(note)}", "", body[start:])


def _edges(body: str) -> list[str]:
    blocks = [] if "```" in body[:3] else body.split("\n\n")
    return [block for block in blocks[:3] + blocks[-3:] if not re.search(r"```|^\s|^[$|]", block)]


def _stamps(document: Document) -> set[str]:
    """The paragraphs that open or close most pages."""
    pages: dict[str, list[Section]] = {}
    for section in document.sections:
        pages.setdefault(section.file, []).extend([section] if section.body else [])
    counts = Counter(
        block for page in pages.values() if page for block in {*_edges(page[0].body), *_edges(page[-1].body)}
    )
    return {block for block, count in counts.items() if count >= max(_LEAST_REPEATS, len(pages) / 2)}


def _without(body: str, stamps: set[str]) -> str:
    found = stamps.intersection(_edges(body))
    return "\n\n".join(block for block in body.split("\n\n") if block not in found) if found else body
