"""Proposing a plan: from sources, from the text that a plan has kept, or from an assistant's outline."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from plainlearn.documents import search
from plainlearn.documents.body import prose_of
from plainlearn.documents.tokens import language_of
from plainlearn.documents.tree import Document
from plainlearn.documents.writing import inline, listed
from plainlearn.plans import outline, path_file, sources, spine, syllabus
from plainlearn.plans.book import Book
from plainlearn.plans.day_names import LEAST_CONCEPT_WORDS
from plainlearn.plans.draft import Draft, chapters_named
from plainlearn.plans.gathering import GIVEN, FoundSource, Gathered, Report, gather
from plainlearn.plans.outline import CRASH_DAYS, FEWEST_DAYS, HANDS_ON_DAYS, MOST_DAYS, PlanRequest, numbered
from plainlearn.plans.path_file import KNOWN, LEFT_OUT, REFERENCE, SKIPPED_CHAPTER, TO_READ, ChapterEntry
from plainlearn.plans.replanning import days_until
from plainlearn.plans.sources import Files, KeptText
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.languages import language_name
from plainlearn.workspace.messages import _, language

_LEAST_WORDS, _MOST_LEADS = 2 * LEAST_CONCEPT_WORDS, 6


class Proposal(NamedTuple):
    draft: Draft
    # The kept texts and their pictures.
    files: Files
    # The body of sources.md.
    record: str
    # What the learner should know before confirming.
    notes: list[str]
    # Those of the notes that say that something could not be read.
    problems: Sequence[str] = ()

    @property
    def fields(self) -> dict[str, Any]:
        """path.json."""
        return dict(self.draft.path.fields)


def propose(request: PlanRequest, today: date, has_model: bool, report: Report, last_number: int = 0) -> Proposal:
    """It writes in the language of messages. Kept texts are numbered on from `last_number`."""
    searches = request.searches or not request.sources
    gathered = gather(request.topic, request.sources, searches, today, report, request.typed)
    return from_sources(request, gathered, today, has_model, report, last_number)


def from_sources(
    request: PlanRequest, gathered: Gathered, today: date, has_model: bool, report: Report, last_number: int
) -> Proposal:
    read = spine.spine_of(gathered.found, request.reads_all)
    if sum(each.document.words for each in read) < _LEAST_WORDS:
        raise too_little(gathered)
    further = [each for each in gathered.found if each.line != search.LISTS and not _is_among(each, read)]
    texts: list[KeptText] = []
    for each in (*read, *further):
        # A short page stays whole, so that it can be fetched again.
        is_in_chapters = len(read) == 1 and each is read[0] and not each.document.url
        texts += sources.kept_texts(each, last_number + len(texts) + 1, is_in_chapters)
    files = {name: content for text in texts for name, content in text.files.items()}
    chapters = _chapters([text for text in texts if _is_among(text.found, read)])
    fields = outline.head(request.topic, 1, today) | dict(request.settings)
    fields |= {"coverage": 0, "end_date": None, "pacing": {"slowness": 1}, "chapters": [], "days": [{}]}
    fields |= {"sources": [text.entry for text in texts], "media": sources.media_entries(gathered)}
    fields = syllabus.with_chapters(fields | {"leads": _leads(gathered.found, further, texts)}, chapters)
    draft = draft_from(fields, files)
    for chapter in chapters:
        report(_("Laying out the days"), chapter.number / len(chapters))
        draft.book.chapter(chapter.file)
    notes = sources.notes_on(gathered) + foreign_notes([each.document for each in (*read, *further)], has_model)
    is_given = read[0].line == GIVEN
    if is_given and len(read) == 1 and not request.reads_all:
        draft = _narrowed(draft, request.topic, read[0].document, notes)
    if not read[0].document.is_ordered and len(chapters) > 1:
        notes.append(_("{name} gives its files no order, so introductions come first.", name=read[0].document.name))
    kept = {n: [text.file for text in texts if text.found is each] for n, each in enumerate(gathered.found)}
    record = sources.record_of(gathered, {n: own for n, own in kept.items() if own}, today)
    draft = as_requested(draft, request, today, may_be_book=is_given)
    return Proposal(draft, files, record, notes, sources.problems_of(gathered))


def draft_from(fields: dict[str, Any], files: Files) -> Draft:
    path = path_file.parse_path(path_file.as_text(fields), path_file.FILE)
    return Draft(path, Book(path, lambda file: str(files[file])))


def _is_among(found: FoundSource, others: Sequence[FoundSource]) -> bool:
    return any(found is each for each in others)


def _chapters(texts: Sequence[KeptText]) -> list[ChapterEntry]:
    """A source that is all for reference was given to be read."""
    has_text = not all(text.is_for_reference for text in texts)
    return [
        ChapterEntry(
            number, text.section.title, text.file, REFERENCE if has_text and text.is_for_reference else TO_READ
        )
        for number, text in enumerate(texts, 1)
    ]


def _narrowed(draft: Draft, topic: str, document: Document, notes: list[str]) -> Draft:
    """For a topic that is a small part of a source of more than a month."""
    terms = spine.narrower_terms(topic, document)
    if not terms or sum(each.minutes for each in draft.unread) <= MOST_DAYS * syllabus.most_minutes(draft.decided):
        return draft
    if not (fitting := spine.on_topic(terms, draft.book.chapters)):
        return draft
    notes.append(_("Only the sections under a heading about “{topic}” are read; --read-all takes all.", topic=topic))
    entries = []
    for entry in draft.decided.chapters:
        only = syllabus.section_names(passage for passage in fitting if passage.chapter.file == entry.file)
        entries.append(entry._replace(only=only) if only or entry.state != TO_READ else entry._replace(state=LEFT_OUT))
    return draft.with_chapters(entries).with_pacing(narrowed=True)


def as_requested(draft: Draft, request: PlanRequest, today: date, may_be_book: bool = True) -> Draft:
    """With the learner's choice of chapters and days. A topic gets the estimate, and a book the days that it needs."""
    pace, path = request.pace, draft.decided
    for names, state in ((request.skipped, SKIPPED_CHAPTER), (request.known, KNOWN)):
        draft = draft.marked(chapters_named(path, names), state) if names else draft
    draft = draft.ordered(chapters_named(path, request.first)) if request.first else draft
    days = days_until(request.end, today, FEWEST_DAYS) if request.end else request.days
    hands_on = min(HANDS_ON_DAYS * pace.hands_on, ((days or MOST_DAYS) - 1) // 2)
    draft = draft.with_pacing(slowness=float(pace.slowness), hands_on=hands_on).bound_to(days or 0, request.end)
    if days:
        return draft
    own = {chapter.file for chapter in path.chapters if chapter.state not in (LEFT_OUT, REFERENCE)}
    if may_be_book and sum(source.words for source in path.sources if source.file in own) >= spine.BOOK_WORDS:
        return draft.paced_to(max(len(draft.path.days) - CRASH_DAYS, FEWEST_DAYS)) if pace.crash else draft
    if len(draft.path.days) > MOST_DAYS and not may_be_book:
        return draft.bound_to(MOST_DAYS)
    return draft.within(pace.days_for(sum(passage.words >= LEAST_CONCEPT_WORDS for passage in draft.unread)))


def notes_on(proposal: Proposal) -> list[str]:
    """With what holds for its draft as that now stands."""
    days, wanted = len(proposal.draft.path.days), proposal.draft.path.pacing.days
    too_few = _("The sections fill only {days} days, and not {wanted}.", days=days, wanted=wanted)
    return [*proposal.notes, *[too_few] * (proposal.draft.is_bound and days < wanted)]


def from_outline(request: PlanRequest, days: Sequence[dict[str, Any]], today: date) -> Proposal:
    """From the days that an assistant gives. The sources are only noted."""
    fields = outline.head(request.topic, len(days), today) | dict(request.settings) | {"days": numbered(days)}
    notice = _("An assistant outlined this plan. Nothing was fetched or checked.")
    return Proposal(
        draft_from(fields, {}), {}, f"{notice}\n\n{listed([*map(inline, request.sources)])}".rstrip() + "\n", []
    )


def too_little(gathered: Gathered) -> LearnError:
    if gathered.found:
        return LearnError(_("the sources explain too little for a plan; add another --source, or try `learn read`"))
    failures = [each for each in gathered.passed if each.is_unreachable]
    if failures and all(each.line not in search.LINES for each in gathered.passed):
        return LearnError(failures[0].reason, failures[0].name)
    cause = failures[0].reason if failures else _("the search gave nothing trustworthy")
    return LearnError(_("no sources were found ({cause}); give a file, folder or address with --source", cause=cause))


def foreign_notes(documents: Sequence[Document], has_model: bool) -> list[str]:
    foreign: dict[str, list[str]] = {}
    for document in documents:
        if (code := language_of(_opening(document))) not in (None, language()):
            foreign.setdefault(language_name(str(code)), []).append(document.title)
    ending = _("The model writes in yours.") if has_model else _("Without a model it is quoted untranslated.")
    return [
        _("Written in another language ({language}): {titles}. ", language=name, titles=", ".join(titles[:3])) + ending
        for name, titles in foreign.items()
    ]


def _opening(document: Document) -> str:
    """Enough of its sentences to tell its language by."""
    sections = [section for section in document.sections if section.words][:12]
    return "\n".join(prose_of(section.body[:3000]) for section in sections)


def _leads(found: Sequence[FoundSource], further: Sequence[FoundSource], texts: Sequence[KeptText]) -> list[Any]:
    """What to read next: the further reading, and the curated lists that a search gave."""
    leads = []
    for each in (*further, *(each for each in found if each.line == search.LISTS)):
        files = [text.file for text in texts if text.found is each]
        lead = {"title": each.document.title, "source": files[0] if len(files) == 1 else "", "url": each.document.url}
        leads += [{key: value for key, value in lead.items() if value}] * bool(lead["source"] or lead["url"])
    return leads[:_MOST_LEADS]
