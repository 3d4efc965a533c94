"""A kept text as headings, prose and code."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

from plainlearn.documents.document import Document, Hyperlink
from plainlearn.documents.markdown import link, read_kept
from plainlearn.documents.sources import is_address
from plainlearn.plans.path_file import PathFile, PlanSource
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace


class KeptSource(NamedTuple):
    source: PlanSource
    document: Document
    keys: Sequence[str]

    def address(self, section: int, base: str) -> str:
        """Where a section is: on the web, or else in the kept text. `base` leads to the plan's folder."""
        anchor = self.document.sections[section].anchor
        if self.source.url and is_address(self.source.url):
            return self.source.url.partition("#")[0] + (f"#{quote(anchor)}" if anchor else "")
        return f"{base}{self.source.file}#{self.keys[section]}"

    def citation(self, section: int, base: str, is_brief: bool = False) -> str:
        brief = self.document.sections[section].heading if section else _("Source")
        name = brief if is_brief else self.name_of(section)
        return link(Hyperlink(name, self.address(section, base)))

    def name_of(self, section: int) -> str:
        return " › ".join(dict.fromkeys((self.document.title, self.document.sections[section].heading)))


def kept(source: PlanSource, document: Document) -> KeptSource:
    return KeptSource(source, document, document.keys())


def read_sources(workspace: Workspace, folder: str, path: PathFile, notes: list[str]) -> list[KeptSource]:
    sources = []
    for source in path.sources:
        name = f"{folder}/{source.file}"
        try:
            if source.file:
                sources.append(kept(source, read_kept(read_decoded(workspace.path(name), name).text, source.title)))
        except LearnError as error:
            notes.append(str(error))
    return sources
