"""Gathering the sources of a plan: what the learner gave, and what a search finds."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import NamedTuple

from plainlearn.documents import search
from plainlearn.documents.search import is_recent, rank, rank_address
from plainlearn.documents.sources import is_address, read_addresses, read_site, read_source
from plainlearn.documents.tree import Document, Hyperlink
from plainlearn.workspace.errors import LearnError, MissingExtraError
from plainlearn.workspace.messages import _

GIVEN = "given"
_PER_LINE = 2
# Told what is being done, and the share of it that is done.
Report = Callable[[str, float], None]


class FoundSource(NamedTuple):
    document: Document
    # `GIVEN`, or the line of search that found it.
    line: str
    stars: int
    reason: str


class SkippedSource(NamedTuple):
    """A source that is not used."""

    name: str
    line: str
    reason: str
    is_unreachable: bool = True


@dataclass
class Gathered:
    found: list[FoundSource] = field(default_factory=list)
    passed: list[SkippedSource] = field(default_factory=list)
    # What is listed in lessons and not read: videos and podcasts.
    media: list[Hyperlink] = field(default_factory=list)


def gather(
    topic: str, given: Sequence[str], searches: bool, today: date, report: Report, typed: bool = True
) -> Gathered:
    """`typed` is false where the addresses come from an assistant, and so must be public."""
    gathered = Gathered()
    for source in dict.fromkeys(given):
        path = Path(os.path.expanduser(source))
        if not is_address(source) and not os.path.exists(path):
            raise LearnError(_("there is no such file or folder; a web address starts with https://"), source)
        try:
            document = _read(source, path, typed, report)
        except MissingExtraError:
            raise
        except LearnError as error:
            # A workspace may be shared, so it is not told where on this machine a file lies.
            name = source if is_address(source) else os.path.basename(os.path.abspath(error.file or path))
            gathered.passed.append(SkippedSource(name, GIVEN, error.message))
        else:
            stars = rank_address(document.url, topic).stars or 1 if document.url else 3
            gathered.found.append(FoundSource(document, GIVEN, stars, _("your choice")))
    if searches:
        report(_("Searching the web"), 0)
        for place, (line, results) in enumerate(search.search_all(topic).items()):
            report(_("Searching the web"), place / len(search.LINES))
            _take_results(topic, line, results, today, gathered)
    return gathered


def _read(source: str, path: Path, typed: bool, report: Report) -> Document:
    label = _("Fetching {name}", name=source) if is_address(source) else _("Reading {name}", name=source)

    def progress(done: int, total: int) -> None:
        report(label, done / (total or 1))

    report(label, 0)
    return read_site(source, typed, progress) if is_address(source) else read_source(path, progress)


def _take_results(
    topic: str, line: str, results: list[Hyperlink] | LearnError, today: date, gathered: Gathered
) -> None:
    """All results are fetched, so one that fails is replaced by the next best."""
    if isinstance(results, LearnError):
        gathered.passed.append(SkippedSource(_(search.LINES[line][0]), line, str(results)))
        return
    if line == search.MEDIA:
        gathered.media += sorted(results, key=lambda link: -rank_address(link.address, topic).stars)[:3]
        return
    seen = {each.document.name for each in gathered.found} | {each.name for each in gathered.passed}
    accepted = []
    for url, page in read_addresses([link.address for link in results if link.address not in seen], False).items():
        if isinstance(page, LearnError):
            gathered.passed.append(SkippedSource(url, line, page.message))
        elif (trust := rank(page, topic, today)).stars:
            accepted.append(FoundSource(page, line, *trust))
        else:
            gathered.passed.append(SkippedSource(url, line, trust.reason, is_unreachable=False))
    accepted.sort(key=lambda each: (-each.stars, not is_recent(each.document, today)))
    gathered.found += accepted[:_PER_LINE]
    gathered.passed += [
        SkippedSource(a.document.name, line, _("a better one was found"), False) for a in accepted[_PER_LINE:]
    ]
