"""Reading one article or book: its breakdown on disk, and the Feynman loop over it."""

import os
from collections.abc import Callable
from itertools import chain, islice
from pathlib import Path
from typing import Any

from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_id
from plainlearn.decks.writer import NewCard
from plainlearn.documents.document import Document
from plainlearn.documents.fetching import is_address
from plainlearn.documents.gathering import fetch_given
from plainlearn.documents.markdown import as_markdown, inline, listed, written
from plainlearn.documents.reading import read_file
from plainlearn.documents.tokens import content_terms, likeness, word_count
from plainlearn.history.events import PlanStep
from plainlearn.plans import layout
from plainlearn.plans.breakdown import (
    Breakdown,
    break_down,
    breakdown_markdown,
    chapter_title,
    chapters_of,
    closing,
    excerpts_of,
)
from plainlearn.plans.daily_log import log_files
from plainlearn.plans.flat_sources import kept
from plainlearn.plans.layout import is_untouched, with_checksum
from plainlearn.plans.offline_lessons import plainest, quoted
from plainlearn.plans.outline import slug_of, slugs_from
from plainlearn.plans.passages import ConceptPassage
from plainlearn.plans.path_file import FILE, PlanSource, simplify_target
from plainlearn.plans.plan import BREAKDOWN, FOLDER, READING_PREFIX
from plainlearn.plans.progress import CORE_ONLY, SIMPLIFIED, progress_of, steps_of
from plainlearn.plans.proposing import foreign_notes
from plainlearn.review.authoring import Generation
from plainlearn.tutor.drafting import Drafted
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.encoding import read_stored
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.files import write_together
from plainlearn.workspace.messages import _

SOURCE = "source.md"
_PLAN_ID, _LEAST_WORDS, _MOST_CARDS = "reading", 20, 8


def read_document(collection: Collection, source: str, section: str | None = None, typed: bool = True) -> Document:
    """A file that is not in the working folder may be named as it is in the workspace."""
    if is_address(source):
        document = fetch_given([source], typed)[source]
        if isinstance(document, LearnError):
            raise document
    else:
        places = (Path(os.path.expanduser(source)), collection.workspace.root / source)
        if not (path := next((place for place in places if place.is_file()), None)):
            raise LearnError(_("give a file or a web address; for a folder, use `learn plan new`"), source)
        document = read_file(path, os.fsencode(path.name).decode(errors="replace"))
    if section is not None:
        if (start := _section_named(document, section.casefold())) is None:
            raise UsageError(_("it has no heading '{name}'; give one as it stands in the text", name=section), source)
        own = [document.sections[index] for index in document.within(start)]
        document = document._replace(
            sections=[s._replace(level=s.level - own[0].level + 1) for s in own], is_book=False
        )
    if word_count(document.prose) < _LEAST_WORDS:
        raise LearnError(_("it holds too little text to break down; if it needs a browser, save it as a file"), source)
    return document


def _section_named(document: Document, name: str) -> int | None:
    """By its heading; else as a plan names a vague one, after a heading above it; else by its heading's end."""
    headings = dict(enumerate(each.heading.casefold() for each in document.sections))
    whole = (index for index, heading in headings.items() if heading == name)
    held = (
        index
        for index, heading in headings.items()
        if name.endswith(heading) and name in (f"{headings[above]}: {heading}" for above in document.above(index))
    )
    ending = (index for index, heading in headings.items() if heading.endswith(name))
    return next(chain(whole, held, ending), None)


class TextStudy:
    """A `Subject` for the Feynman loop. Making one writes the breakdown, unless somebody has changed its file."""

    planned_minutes = 0

    def __init__(
        self,
        collection: Collection,
        document: Document,
        tutor: Tutor,
        chapter: int | None,
        progress: Callable[[str], None],
    ) -> None:
        self._collection, self._tutor = collection, tutor
        self._kept = kept(PlanSource(document.title, SOURCE, document.url), document)
        sections = chapters_of(self._kept)
        if chapter is not None and not 1 <= chapter <= len(sections):
            raise UsageError(_("there is no chapter {n}; it has {most}", n=chapter, most=len(sections)), document.name)
        chapters = []
        for section in sections:
            if tutor.model:
                progress(_("Reading {name}", name=document.sections[section].heading))
            chapters.append(break_down(self._kept, section, tutor))
        if not (whole := break_down(self._kept, 0, tutor)):
            raise LearnError(
                _("it holds too little text to break down; if it needs a browser, save it as a file"), document.name
            )
        self.whole, self.chapters = whole, [each for each in chapters if each]
        self._chapter, self.focus = chapter, (chapters[chapter - 1] if chapter else None) or whole
        self.question, self.simplify_target = self.focus.question, simplify_target()
        self._notes = [inline(note) for note in foreign_notes([document], tutor.model is not None)]
        self.slug, self.was_edited = self._write(document)

    @property
    def file(self) -> str:
        return f"{FOLDER}/{self.slug}/{BREAKDOWN}"

    def _write(self, document: Document) -> tuple[str, bool]:
        workspace, text = self._collection.workspace, as_markdown(document)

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
            markdown = with_checksum(breakdown_markdown(self._kept, self.whole, self.chapters, self._notes))
            files = {SOURCE: text, BREAKDOWN: markdown}
            write_together({workspace.path(f"{FOLDER}/{slug}/{name}"): content for name, content in files.items()})
        return slug, False

    def text(self) -> str:
        """Of a book, one chapter's breakdown, or the whole's with a list of the chapters."""
        if self._chapter:
            title = f"# 📖 {inline(chapter_title(self._chapter, self.focus))}"
            return "\n\n".join([title, *self.focus.parts(2), "---", *closing(self.focus)])
        markdown = breakdown_markdown(self._kept, self.whole, [], self._notes, is_book=bool(self.chapters))
        titles = listed([inline(chapter_title(n, each)) for n, each in enumerate(self.chapters, 1)])
        hint = _("Each chapter has its breakdown in the file, and --chapter N studies one.")
        return markdown.replace("\n✏️ ", f"\n{titles}\n\n{hint}\n\n✏️ ") if titles else markdown

    def points(self) -> list[str]:
        return [layout.without_citation(item) for item in self.focus.arguments]

    def changed(self, wish: str, seen: str) -> str:
        if wish == CORE_ONLY:
            return "\n\n".join(self.focus.parts(2)[:2])
        excerpts = excerpts_of(self._kept, self.focus.section)
        if wish == SIMPLIFIED:
            more = plainest(excerpts, content_terms(self.focus.title), seen)
        else:
            best = (point.excerpt for point in ConceptPassage(self.focus.title, excerpts).points())
            unseen = [excerpt for excerpt in best if written(excerpt.blocks[:1]) not in seen][:4]
            more = [excerpt for excerpt in excerpts if excerpt in unseen]
        return "\n\n".join(quoted(more, "")) or _("The sources hold no other passage on this.")

    def record(self, step: PlanStep) -> None:
        collection = self._collection
        with collection.lock:
            day = self._chapter or 1
            collection.record(step.replace(plan=self.slug, plan_id=_PLAN_ID, plan_day=day))
            studies = progress_of(steps_of(collection.events(PlanStep), self.slug, _PLAN_ID)).studies.values()
            files = log_files(collection.workspace, f"{FOLDER}/{self.slug}", self.whole.title, studies, step.sitting)
            write_together({collection.workspace.path(name): text for name, text in files.items()})

    def cards(self) -> tuple[Generation, list[Drafted]]:
        """Drafts on the text that was studied, its summary first, and what accepts them."""
        path = self._collection.workspace.path(f"{FOLDER}/{self.slug}/{SOURCE}")
        document = self._kept.document
        headings = {document.sections[each.section].heading for each in excerpts_of(self._kept, self.focus.section)}
        deck = f"reading/{self.slug.removeprefix(READING_PREFIX)}"
        generation = Generation(self._collection, self._tutor, path, deck, headings)
        question = inline(_("What is the main point of “{title}”?", title=self.focus.title))
        summary = Drafted(NewCard(question, inline(layout.without_citation(self.focus.summary))), 1, self.focus.model)
        is_known = self._collection.find(version_id("basic", question, summary.card.back or ""))
        drafts = (draft for draft in generation.drafts() if draft.card.front != self.whole.title)
        return generation, list(islice(chain([] if is_known else [summary], drafts), _MOST_CARDS))

    def as_json(self) -> dict[str, Any]:
        def parts(breakdown: Breakdown) -> dict[str, Any]:
            fields = {key: value for key, value in breakdown._asdict().items() if key != "section"}
            return fields | {"diagram": breakdown.diagram and breakdown.diagram.as_mermaid()}

        return {"slug": self.slug, "file": self.file, **parts(self.whole), "chapters": list(map(parts, self.chapters))}
