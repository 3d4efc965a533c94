"""Making one tree of a run of headings."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from plainlearn.documents.tree import Section


class Headed(NamedTuple):
    level: int
    section: Section


def nested(run: Iterable[Headed]) -> tuple[Section, ...]:
    """Each goes under the last one of a lower level, after the children that it has."""
    open_: list[tuple[int, Section, list[Section]]] = [(-1, Section(""), [])]

    def close(level: int) -> None:
        while open_[-1][0] >= level:
            _level, section, children = open_.pop()
            open_[-1][2].append(replace(section, children=(*section.children, *children)))

    for level, section in run:
        close(level)
        open_.append((level, section, []))
    close(0)
    return tuple(open_[0][2])


def addressed(root: Section) -> Section:
    """A file's first section is named by the file, and any other by its title too. Those that have a name keep it."""
    taken: dict[str, int] = {}

    def visit(section: Section, parent: Section | None) -> Section:
        stem = re.sub(r"\s", "-", posixpath.splitext(re.sub(r"^https?://[^/]*/?", "", section.file))[0])
        choices = [section.address] if section.address else [stem or "top", f"{stem}#{_slug(section.title)}"]
        if parent and not section.address:
            choices.append(f"{stem}#{_slug(parent.title)}/{_slug(section.title)}")
        address = next((choice for choice in choices if choice not in taken), None)
        while address is None or address in taken:
            taken[choices[-1]] += 1
            address = f"{choices[-1]}-{taken[choices[-1]]}"
        taken[address] = 1
        return replace(section, address=address, children=tuple(visit(child, section) for child in section.children))

    return visit(root, None)


def _slug(title: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", title.lower()))[:60]
