"""Tools for teaching from a plan's book: its syllabus, the text of a section, and search."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from plainlearn.documents.kept import heading
from plainlearn.documents.tokens import word_count
from plainlearn.mcp.connection import Connection, Filled, Json, PlanName
from plainlearn.plans import contents, replanning
from plainlearn.plans.book import Book, open_book
from plainlearn.plans.chapters import Chapter, Passage
from plainlearn.plans.draft import Draft, chapters_named
from plainlearn.plans.path_file import KNOWN, SKIPPED_CHAPTER, TO_READ
from plainlearn.plans.plan import Plan, find_plan
from plainlearn.plans.replanning import as_it_stands, last_date
from plainlearn.plans.search import days_by_section, hit_as_json
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _

Chapters = Annotated[tuple[int | Filled, ...], Field(description="Numbers, ranges such as 5-8, or titles.")]
Remedy = Annotated[
    Literal["leave_out", "more_days", "more_minutes"] | None,
    Field(description="What the learner chose from `too_few_days`."),
]
# More would crowd an assistant's context.
_MOST_SECTIONS, _MOST_WORDS = 300, 4000


def within_bounds(plan: Json) -> Json:
    """A long plan without its days' sections."""
    if sum(len(day.get("sections", ())) for day in plan["days"]) <= _MOST_SECTIONS:
        return plan
    return plan | {"days": [{key: value for key, value in day.items() if key != "sections"} for day in plan["days"]]}


def too_few_days(draft: Draft) -> Json:
    choices = {name: remedy.label for name, remedy in contents.remedies(draft).items()}
    return {"too_few_days": {"message": contents.shortage_text(draft), "choices": choices}}


def remedied(draft: Draft, choice: str) -> Draft:
    if choice not in (remedies := contents.remedies(draft)):
        raise UsageError(_("'{text}' is not one of {names}", text=choice, names=", ".join(remedies)))
    return remedies[choice].draft


class SyllabusTools:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._collection = connection, connection.collection

    def get_syllabus(
        self,
        plan: PlanName = None,
        chapter: Annotated[int, Field(ge=1, description="Only its sections.")] | None = None,
    ) -> Json:
        """A plan's `chapters` and `days`, and its `coverage` of the sources. Each of a day's `sections` has the
        `source` and `section` that `get_section` takes. A long plan lists them only for one `chapter` at a time."""
        found = self._plan(plan)
        if chapter is None:
            return self._syllabus(found)
        entry = chapters_named(replanning.draft_of(self._collection, found).decided, [str(chapter)])[0]
        days = days_by_section(found.path)
        sections = [
            each.place.as_json() | {"depth": each.depth, "words": each.words, "day": days.get(each.place[:2])}
            for each in _chapter(self._book(found), entry.file).passages
        ]
        return {
            "plan": found.slug,
            "chapter": chapter,
            "title": entry.title,
            "state": entry.state,
            "sections": sections,
        }

    def get_section(
        self,
        source: Annotated[str, Field(description="The kept file, such as sources/03-ownership.md.")],
        section: Annotated[str, Field(description="Its anchor or heading. Without it, the chapter's opening.")] = "",
        plan: PlanName = None,
        paragraph: Annotated[int, Field(ge=1, description="Start at this one.")] = 1,
    ) -> Json:
        """The author's own `text` of a section, in Markdown, with a `citation` for a lesson and a list of its
        `subsections`. If `next_paragraph` is given, call again with that for the rest."""
        chapter = _chapter(self._book(self._plan(plan)), source)
        headed = (each for each in chapter.passages if not section or each.heading.casefold() == section.casefold())
        if not (whole := chapter.find(section) or next(headed, None)):
            raise LearnError(_("it has no section '{name}'; `find_sections` finds one", name=section), source)
        if paragraph > max(len(whole.paragraphs), 1):
            expected = _("a number from {least} to {most}", least=1, most=len(whole.paragraphs) or 1)
            raise UsageError(_("'{key}' cannot be used; give {expected}", key="paragraph", expected=expected))
        passage, after = _from(whole, paragraph - 1), chapter.passages[whole.index + 1 : whole.index + 2]
        return passage.place.as_json() | {
            "trail": passage.trail,
            "text": f"{heading(passage.heading, passage.depth + 1)}\n\n{passage.text()}".strip(),
            "citation": passage.citation(),
            "next_paragraph": passage.stop and passage.stop + 1,
            "subsections": [each.place.as_json() for each in chapter.within(whole)[1:]],
            "next_section": after[0].key if after else None,
        }

    def find_sections(
        self,
        query: Annotated[Filled, Field(max_length=500, description="Words that must all be there. Quote a phrase.")],
        plan: PlanName = None,
        limit: Annotated[int, Field(ge=1, le=50)] = 10,
    ) -> Json:
        """Search a plan's kept sources, with its skipped chapters and further reading. Each hit has its `section`,
        the `day` that reads it, and the sentence that fits best."""
        book = self._book(found := self._plan(plan))
        hits = [hit_as_json(hit, found.path) for hit in book.search(query, limit)]
        for problem in book.problems:
            self._connection.warn(problem)
        return {"plan": found.slug, "hits": hits}

    def change_syllabus(
        self,
        plan: PlanName = None,
        skip: Chapters = (),
        known: Chapters = (),
        include: Chapters = (),
        order: Chapters = (),
        end: Annotated[date | Literal["none"], Field(description="The last day.")] | None = None,
        choice: Remedy = None,
    ) -> Json:
        """Skip chapters, mark them as known, include them again, read some next (`order`), or set an end date. What
        was read stays. If the result is `too_few_days`, nothing has changed: let the learner choose, and call again."""
        collection, found = self._collection, self._plan(plan)
        with found.in_its_language():
            draft = replanning.draft_of(collection, found)
            for names, state in ((include, TO_READ), (skip, SKIPPED_CHAPTER), (known, KNOWN)):
                if names:
                    draft = replanning.marked(draft, chapters_named(draft.decided, [*map(str, names)]), state)
            draft = draft.ordered(chapters_named(draft.decided, [*map(str, order)])) if order else draft
            if end:
                draft = replanning.ending_on(collection, found, end if isinstance(end, date) else None)(draft)
            if draft.shortage and not choice:
                return too_few_days(draft)
            chosen = remedied(draft, choice) if draft.shortage and choice else draft
            return self._syllabus(replanning.replan(collection, found, lambda now: now.with_decisions_of(chosen)))

    def _plan(self, name: str | None) -> Plan:
        return as_it_stands(self._collection, find_plan(self._collection, name))

    def _book(self, plan: Plan) -> Book:
        return open_book(self._collection.workspace, plan.folder, plan.path)

    def _syllabus(self, plan: Plan) -> Json:
        last = last_date(self._collection, plan)
        return within_bounds(
            {"plan": plan.slug} | contents.syllabus_as_json(plan.path, plan.progress.learnt_days, last)
        )


def _chapter(book: Book, file: str) -> Chapter:
    if chapter := book.chapter(file):
        return chapter
    if book.problems:
        raise LearnError(book.problems[0])
    raise LearnError(_("this is none of the plan's sources; `get_syllabus` lists them"), file)


def _from(whole: Passage, start: int) -> Passage:
    words = 0
    for number, paragraph in list(enumerate(whole.paragraphs))[start:]:
        if (words := words + word_count(paragraph.markdown)) > _MOST_WORDS and number > start:
            return whole.cut(start, number)
    return whole.cut(start, None)
