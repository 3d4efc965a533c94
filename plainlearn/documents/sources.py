"""Reading a source, which is a file or a folder, as one document."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from plainlearn.documents.assembling import Headed, addressed, nested
from plainlearn.documents.kept import from_kept
from plainlearn.documents.tree import Document, Section
from plainlearn.workspace.encoding import read_decoded

# Told how many files or pages have been read, and how many there are.
Progress = Callable[[int, int], None]


def read_source(path: Path, progress: Progress | None = None) -> Document:
    if path.is_file():
        return Document(addressed(_page(path, path.parent)), path.name)
    summary = next(path.rglob("SUMMARY.md"), None)
    listed = re.findall(r"(?m)^( *)(?:[*-] )?\[.*\]\((.+)\)", summary.read_text()) if summary else []
    files = [(len(indent), summary.parent / file) for indent, file in listed if summary]
    files = files or [(0, file) for file in sorted(path.rglob("*.md"))]
    chapters = nested(Headed(level, _page(file, path)) for level, file in files)
    return Document(addressed(Section(path.name, children=chapters)), path.name)


def _page(path: Path, folder: Path) -> Section:
    def placed(section: Section) -> Section:
        children = tuple(map(placed, section.children))
        return replace(section, file=path.relative_to(folder).as_posix(), address="", children=children)

    return placed(from_kept(read_decoded(path, path.name).text, path.stem).root)
