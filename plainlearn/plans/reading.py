"""Reading one article or book: its breakdown on disk, and the Feynman loop over it."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from plainlearn.collection.collection import Collection
from plainlearn.documents.kept import as_kept, from_kept
from plainlearn.documents.sources import is_address, read_addresses, read_source
from plainlearn.documents.tokens import content_terms, likeness
from plainlearn.documents.tree import Document, Section
from plainlearn.documents.writing import inline
from plainlearn.history.events import PlanStep
from plainlearn.plans import layout
from plainlearn.plans.breakdown import Breakdown, break_down, breakdown_markdown, chapter_title, chapters_of, closing
from plainlearn.plans.chapters import Chapter
from plainlearn.plans.daily_log import log_files
from plainlearn.plans.layout import is_untouched, with_checksum
from plainlearn.plans.offline_lessons import help_with, sections_of
from plainlearn.plans.outline import slug_of, slugs_from
from plainlearn.plans.path_file import FILE, PlanSource, simplify_target
from plainlearn.plans.plan import BREAKDOWN, FOLDER, READING_PREFIX
from plainlearn.plans.progress import CORE_ONLY, SIMPLIFIED, LessonSitting, progress_of, steps_of
from plainlearn.plans.proposing import foreign_notes
from plainlearn.plans.section_cards import SectionCards
from plainlearn.plans.selecting.offers import Offer, offers_in
from plainlearn.plans.selecting.statements import Page, pages_of
from plainlearn.plans.wishes import Wish
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.encoding import read_stored
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.files import write_together
from plainlearn.workspace.messages import _

SOURCE = "source.md"
_PLAN_ID, _LEAST_WORDS = "reading", 20


def read_document(collection: Collection, source: str, section: str | None = None, typed: bool = True) -> Document:
    """A file that is not in the working folder may be named as it is in the workspace."""
    if is_address(source):
        document = read_addresses([source], typed)[source]
        if isinstance(document, LearnError):
            raise document
    else:
        places = (Path(os.path.expanduser(source)), collection.workspace.root / source)
        if not (path := next((place for place in places if place.is_file()), None)):
            raise LearnError(
                _("give a file or a web address; for a folder, use `learn plan new TOPIC --source FOLDER`"), source
            )
        document = read_source(path)
    if section is not None:
        if not (found := next(_sections_named(document, section.casefold()), None)):
            raise UsageError(_("it has no heading '{name}'; give one as it stands in the text", name=section), source)
        document = replace(document, root=found)
    if document.words < _LEAST_WORDS:
        raise LearnError(_("it holds too little text to break down; if it needs a browser, save it as a file"), source)
    return document


def _sections_named(document: Document, name: str) -> Iterator[Section]:
    """By its heading; else as a plan names a vague one, after a heading above it; else by its heading's end."""
    sections = document.sections
    held = (
        each
        for each in sections
        if any(name == f"{above.title}: {each.title}".casefold() for above in document.trail(each.address)[:-1])
    )
    whole = (each for each in sections if each.title.casefold() == name)
    return chain(whole, held, (each for each in sections if each.title.casefold().endswith(name)))


class TextStudy:
    """A `Subject` for the Feynman loop. Making one writes the breakdown, unless somebody has changed its file."""

    planned_minutes = 0

    def __init__(
        self,
        collection: Collection,
        document: Document,
        tutor: Tutor,
        chapter: int | None,
        tell: Callable[[str], None],
    ) -> None:
        self._collection, self._document, text = collection, document, as_kept(document)
        self._kept = Chapter(PlanSource(document.title, f"./{SOURCE}", document.url), from_kept(text, document.name))
        openings = chapters_of(self._kept, document)
        if chapter is not None and not 1 <= chapter <= len(openings):
            raise UsageError(_("there is no chapter {n}; it has {most}", n=chapter, most=len(openings)), document.name)
        self.chapters = []
        for opening in openings:
            if tutor.model:
                tell(_("Reading {name}", name=opening.heading))
            self.chapters.append(break_down(opening, tutor))
        self.whole = break_down(self._kept.passages[0], tutor)
        self._chapter, self.focus = chapter, self.chapters[chapter - 1] if chapter else self.whole
        self.question, self.simplify_target, self.pages = self.focus.question, simplify_target(), self.focus.pages
        self._notes = list(map(inline, foreign_notes([document], tutor.model is not None)))
        for problem in document.problems:
            tell(str(problem))
        self.slug, self.was_edited = self._write(text)
        deck = f"reading/{self.slug.removeprefix(READING_PREFIX)}"
        self.cards = SectionCards(collection, deck, f"{FOLDER}/{self.slug}", document.title, is_on_steps=False)

    @property
    def file(self) -> str:
        return f"{FOLDER}/{self.slug}/{BREAKDOWN}"

    def _write(self, text: str) -> tuple[str, bool]:
        workspace, document = self._collection.workspace, self._document

        def stored(slug: str, name: str) -> str:
            return read_stored(workspace, f"{FOLDER}/{slug}/{name}").text

        def is_ours(slug: str) -> bool:
            """Two texts may share a title, and one may be read again after it has changed."""
            before = stored(slug, SOURCE)
            return not stored(slug, FILE) and (not before or likeness(content_terms(before), content_terms(text)) > 0.6)

        with self._collection.lock:
            slug = next(filter(is_ours, slugs_from(READING_PREFIX + slug_of(document.title))))
            if (before := stored(slug, BREAKDOWN)) and not is_untouched(before):
                return slug, True
            markdown = with_checksum(breakdown_markdown(document, self.whole, self.chapters, self._notes))
            pictures = {name: data for name, data in document.pictures.items() if name in text}
            files: dict[str, str | bytes] = {SOURCE: text, BREAKDOWN: markdown, **pictures}
            write_together({workspace.path(f"{FOLDER}/{slug}/{name}"): content for name, content in files.items()})
        return slug, False

    def text(self) -> str:
        """Of a book, one chapter's breakdown, or the whole's."""
        if self._chapter:
            title = f"# 📖 {inline(chapter_title(self._chapter, self.focus))}"
            return "\n\n".join([title, *self.focus.parts(2), "---", *closing(self.focus)])
        hint = [_("Each chapter has its breakdown in the file, and --chapter N studies one.")] * bool(self.chapters)
        return breakdown_markdown(self._document, self.whole, self.chapters, [*self._notes, *hint], is_brief=True)

    def all_pages(self) -> list[Page]:
        return pages_of(self._kept.passages)

    def original(self) -> str:
        return "\n\n".join(sections_of([page.passage for page in self.pages], 1, ""))

    def points(self) -> list[str]:
        return [layout.without_citation(item) for item in self.focus.arguments]

    def offers(self) -> list[Offer]:
        sittings = self._sittings()
        return offers_in(self.pages, sittings[-1].weak_points if sittings else ())

    def changed(self, wish: Wish, seen: str) -> str:
        if wish.name == CORE_ONLY:
            return "\n\n".join(self.focus.parts(2)[:2])
        if wish.name == SIMPLIFIED:
            passages = self._kept.passages
            start, stop = self.pages[0].passage.index, self.pages[-1].passage.index + 1
            return "\n\n".join(
                help_with(wish.detail, self.pages, passages[:start], passages[stop:] * bool(wish.detail), "")
            )
        return self.original()

    def record(self, step: PlanStep) -> None:
        collection = self._collection
        with collection.lock:
            collection.record(step.replace(plan=self.slug, plan_id=_PLAN_ID, plan_day=self._chapter or 1))
            folder = f"{FOLDER}/{self.slug}"
            files = log_files(collection.workspace, folder, self.whole.title, self._sittings(), step.sitting)
            write_together({collection.workspace.path(name): text for name, text in files.items()})

    def _sittings(self) -> list[LessonSitting]:
        return list(progress_of(steps_of(self._collection.events(PlanStep), self.slug, _PLAN_ID)).studies.values())

    def as_json(self) -> dict[str, Any]:
        chapters = list(map(Breakdown.as_json, self.chapters))
        source = f"{FOLDER}/{self.slug}/{SOURCE}"
        return {"slug": self.slug, "file": self.file, "source": source, **self.whole.as_json(), "chapters": chapters}
