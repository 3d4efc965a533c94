"""Giving a plan more sources, or a newer text of one that it has."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from plainlearn.collection.collection import Collection
from plainlearn.documents import search
from plainlearn.documents.sources import read_addresses
from plainlearn.documents.tree import Document
from plainlearn.plans import sources, syllabus
from plainlearn.plans.book import Book, open_book
from plainlearn.plans.chapters import Chapter
from plainlearn.plans.gathering import GIVEN, FoundSource, Report, gather
from plainlearn.plans.path_file import REFERENCE, TO_READ, ChapterEntry, Day, PlanSource, in_words
from plainlearn.plans.plan import Plan, open_plan, record
from plainlearn.plans.proposing import too_little
from plainlearn.plans.replanning import up_to_date
from plainlearn.plans.sources import RECORD, SOURCES_FOLDER, Files, KeptText
from plainlearn.workspace.encoding import read_stored
from plainlearn.workspace.errors import LearnError, MissingExtraError
from plainlearn.workspace.files import write_together
from plainlearn.workspace.messages import _

# Only such a file is ever written over, whatever path.json names.
_KEPT_FILE = re.compile(rf"{SOURCES_FOLDER}/[^/]+\.md")
_MOST_NAMED = 4


def last_source_number(collection: Collection, plan: Plan) -> int:
    folder = collection.workspace.path(f"{plan.folder}/{SOURCES_FOLDER}")
    return sources.last_number(os.listdir(folder) if folder.is_dir() else ())


def with_sources(collection: Collection, plan: Plan, files: Files, addition: str) -> Files:
    """By their names in the workspace, with sources.md."""
    name = f"{plan.folder}/{RECORD}"
    before = read_stored(collection.workspace, name).text or sources.record_title(plan.path.topic)
    after = before if addition in before else f"{before.rstrip()}\n\n{addition}"
    return {f"{plan.folder}/{file}": content for file, content in files.items()} | {name: after}


def add_sources(
    collection: Collection, plan: Plan, given: Sequence[str], searches: bool, report: Report
) -> tuple[Plan, list[str]]:
    """One that it has already is brought up to date, and any other is further reading. Also returns what to tell."""
    today, workspace = collection.now().date(), collection.workspace
    gathered = gather(plan.path.topic, given, searches, today, report)
    if not any(each.document.words for each in gathered.found):
        raise too_little(gathered)
    with collection.lock:
        plan = open_plan(collection, plan.slug)
        book, last = open_book(workspace, plan.folder, plan.path), last_source_number(collection, plan)
        chapters, notes, kept = list(plan.path.chapters), sources.notes_on(gathered), dict[int, list[KeptText]]()
        for place, found in enumerate(gathered.found):
            if found.line != search.LISTS:
                earlier = _earlier(plan.path.sources, found.document)
                texts = sources.kept_texts(found, last + 1, len(earlier) > 1)
                kept[place], last = _in_their_files(texts, earlier, book), last + len(texts)
                notes += _what_changed(kept[place], earlier, book, plan)
                chapters = _with_newer(chapters, kept[place], earlier)
        texts = [text for own in kept.values() for text in own]
        files = {name: content for text in texts for name, content in text.files.items()}
        addition = sources.record_of(
            gathered, {place: [text.file for text in own] for place, own in kept.items()}, today
        )
        written = with_sources(collection, plan, files, addition)
        write_together({workspace.path(name): content for name, content in written.items()})

        def change(fields: dict[str, Any]) -> None:
            fields["sources"] = _with_entries(fields.get("sources"), [text.entry for text in texts], "file")
            fields["media"] = _with_entries(fields.get("media"), sources.media_entries(gathered), "url")
            if plan.path.has_syllabus:
                fields.update(syllabus.with_chapters(fields, chapters), pacing=fields["pacing"] | {"digest": ""})

        return up_to_date(collection, record(collection, plan, change=change)), notes


def _earlier(kept: Sequence[PlanSource], document: Document) -> list[PlanSource]:
    """By its title, or by its name where it has a chapter of the same title: many books lie in a folder called docs."""
    titles = {section.title for section in document.sections}
    named = [source for source in kept if source.origin == document.name]
    is_same = bool(document.url) or any(source.title in titles for source in named)
    titled = [source for source in kept if source.origin and source.book == document.title]
    found = (
        named if named and is_same else titled if 2 * sum(s.title in titles for s in titled) > len(titled) > 1 else []
    )
    return [source for source in found if _KEPT_FILE.fullmatch(source.file)]


def _in_their_files(texts: Sequence[KeptText], earlier: Sequence[PlanSource], book: Book) -> list[KeptText]:
    """A chapter keeps its file while it keeps its title, or its place in the source."""
    free, files = list(earlier), dict[str, str]()

    def is_in_same_place(source: PlanSource, text: KeptText) -> bool:
        chapter = book.chapter(source.file)
        return chapter is not None and chapter.document.root.address == text.section.address

    for is_same in (lambda source, text: source.title == text.section.title, is_in_same_place):
        for text in texts:
            if text.file not in files and (twin := next((each for each in free if is_same(each, text)), None)):
                files[text.file] = twin.file
                free.remove(twin)
    return [text._replace(file=files.get(text.file, text.file)) for text in texts]


def _what_changed(texts: Sequence[KeptText], earlier: Sequence[PlanSource], book: Book, plan: Plan) -> list[str]:
    title, had = texts[0].found.document.title, {source.file for source in earlier}
    if not earlier and plan.path.has_syllabus:
        return [_("Added {title} as further reading.", title=title)]
    if not earlier:
        return [_("Added {title}.", title=title)]
    changed = [
        text.section.title for text in texts if text.file in had and book.text(text.file) != text.files[text.file]
    ]
    new = [text.section.title for text in texts if text.file not in had]
    gone = [source.title for source in earlier if source.file not in {text.file for text in texts}]
    parts = [
        f"{label} {in_words(names[:_MOST_NAMED])}" + f" +{len(names) - _MOST_NAMED}" * (len(names) > _MOST_NAMED)
        for label, names in ((_("Changed:"), changed), (_("New:"), new), (_("Gone:"), gone))
        if names
    ]
    return [_("Updated {title}.", title=title), *parts] if parts else [_("{title} is unchanged.", title=title)]


def _with_newer(
    chapters: Sequence[ChapterEntry], texts: Sequence[KeptText], earlier: Sequence[PlanSource]
) -> list[ChapterEntry]:
    """A new chapter follows the one before it. One that is gone from the source is kept for reference."""
    had, now = {source.file for source in earlier}, {text.file: text for text in texts}
    if not (own := [entry for entry in chapters if entry.file in had]):
        return list(chapters)
    entries = [
        entry._replace(title=now[entry.file].section.title) if entry.file in now
        else entry._replace(state=REFERENCE) if entry.file in had
        else entry
        for entry in chapters
    ]  # fmt: skip
    authors = [entry.file for entry in sorted(chapters)]
    for before, text in zip([None, *now], texts, strict=False):
        if text.file not in had:
            files = [entry.file for entry in entries]
            entry = ChapterEntry(0, text.section.title, text.file, REFERENCE if text.is_for_reference else TO_READ)
            entries.insert(files.index(before) + 1 if before else files.index(own[0].file), entry)
            authors.insert(authors.index(before) + 1 if before else authors.index(min(own).file), text.file)
    return [entry._replace(number=authors.index(entry.file) + 1) for entry in entries]


def _with_entries(written: Any, entries: Sequence[Mapping[str, Any]], key: str) -> list[Any]:
    fresh = {entry[key]: dict(entry) for entry in entries}
    listed = written if isinstance(written, list) else [written] * bool(written)
    kept = [each | fresh.pop(str(each.get(key)), {}) if isinstance(each, dict) else each for each in listed]
    return [*kept, *fresh.values()]


def refresh_pages(collection: Collection, plan: Plan, day: Day) -> list[str]:
    """Fetches a day's web pages again, unless one has lost a section that is taught. Returns what to mention."""
    used = {place.source for place in day.sections} or {source.file for source in plan.path.sources}
    pages = [each for each in plan.path.sources if each.url and each.file in used and _KEPT_FILE.fullmatch(each.file)]
    if not pages:
        return []
    try:
        fetched = read_addresses([str(source.url) for source in pages], typed=False)
    except MissingExtraError as error:
        fetched = dict.fromkeys((str(source.url) for source in pages), error)
    files, failures = dict[str, str | bytes](), dict[str, str]()
    for source in pages:
        taught = {place.section for each in plan.path.days for place in each.sections if place.source == source.file}
        taught |= {concept.section for concept in plan.path.concepts if concept.source == source.file}
        if isinstance(page := fetched[str(source.url)], LearnError):
            failures[str(source.url)] = page.message
        elif page.words and taught <= {passage.key for passage in Chapter(source, page).passages}:
            files |= KeptText(FoundSource(page, GIVEN, 0, ""), page.root, source.file, source.url).files
        else:
            failures[str(source.url)] = _("it no longer holds the sections that the plan teaches")
    _write_changed(collection, plan, files, failures)
    names = ", ".join(list(failures)[:3]) + ", …" * (len(failures) > 3)
    message = _("Could not refresh {names}, so the kept text stands in; see sources.md.", names=names)
    return [message] if failures else []


def _write_changed(collection: Collection, plan: Plan, files: Files, failures: Mapping[str, str]) -> None:
    workspace = collection.workspace

    def is_there(name: str, content: str | bytes) -> bool:
        """A picture is named after its content."""
        return (
            bool(workspace.status(name)) if isinstance(content, bytes) else read_stored(workspace, name).text == content
        )

    with collection.lock:
        record_ = read_stored(workspace, f"{plan.folder}/{RECORD}").text
        files = files | {RECORD: sources.with_failures(record_, failures, collection.now().date())}
        named = {f"{plan.folder}/{file}": content for file, content in files.items()}
        write_together({workspace.path(name): each for name, each in named.items() if not is_there(name, each)})
