"""Lessons made without a model: the author's whole sections, with questions round them that the author answers."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, takewhile

from plainlearn.documents.kept import heading
from plainlearn.documents.tokens import likeness, word_count
from plainlearn.documents.writing import code_span, fenced, inline, listed
from plainlearn.plans.book import Book
from plainlearn.plans.chapters import Passage
from plainlearn.plans.diagram import LEARNING, MARKS, MASTERED, PENDING
from plainlearn.plans.layout import Lesson, authorship, cited, linked
from plainlearn.plans.path_file import CODE, CONCISE, DIAGRAMS, HANDS_ON, LESSON, SELF_TEST, Day, in_words
from plainlearn.plans.plan import Plan
from plainlearn.plans.selecting.offers import Offer, offers_in, on_gaps
from plainlearn.plans.selecting.points import key_points
from plainlearn.plans.selecting.predictions import to_predict
from plainlearn.plans.selecting.questions import Question, about, to_read_for, to_recall
from plainlearn.plans.selecting.sentences import as_markdown, passages
from plainlearn.plans.selecting.statements import Page, pages_of
from plainlearn.plans.selecting.terms import built_on, defining, leant_on
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line

_MOST_GAPS, _MOST_REVISED, _LONGEST_ASIDE, _REPEATED, _AROUND = 4, 12, 500, 0.8, 3


class DayText:
    """A day's passages, and what can be selected from them and from those before."""

    def __init__(self, plan: Plan, book: Book, day: Day, passages: Sequence[Passage] | None = None) -> None:
        self.plan, self.book, self.day = plan, book, day
        self.passages = book.passages_of(day) if passages is None else passages
        self.pages = pages_of(self.passages)

    @property
    def has_text(self) -> bool:
        return any(passage.words for passage in self.passages)

    def offers(self, gaps: Sequence[str] = ()) -> list[Offer]:
        """None from a section that an earlier chapter has already given nearly word for word."""
        headings = {each.heading for each in self.passages}
        before = self.book.before(self.day)
        earlier = [each for each in before if each.heading in headings]
        new = [
            page
            for page in self.pages
            if not any(likeness(each.terms, page.passage.terms) > _REPEATED for each in earlier)
        ]
        return list(dict.fromkeys([*on_gaps(self.pages, gaps), *offers_in(new, before=before)]))

    @cached_property
    def yesterday(self) -> "DayText | None":
        """The last lesson before this one."""
        days = (day for day in reversed(self.plan.path.days[: self.day.number - 1]) if day.kind == LESSON)
        return next((DayText(self.plan, self.book, day) for day in days), None)

    @property
    def gaps(self) -> list[str]:
        """Those of its last sitting that had an explanation. What was explained since is no gap any more."""
        sittings = [each for each in self.plan.progress.studies_of(self.day.number) if each.restate or each.weak_points]
        return list(sittings[-1].weak_points) if sittings else []

    @cached_property
    def covered(self) -> list["DayText"]:
        """The lessons since the last day of this kind. A self-test covers all."""
        before = reversed(self.plan.path.days[: self.day.number - 1])
        days = list(takewhile(lambda day: self.day.kind == SELF_TEST or day.kind != self.day.kind, before))
        days = [day for day in reversed(days) if day.kind == LESSON]
        missed = {each.day for each in self.plan.progress.studies.values() if each.weak_points}
        spread = days[:: len(days) // _MOST_REVISED + 1]
        chosen = sorted(days, key=lambda day: (day.number not in missed, day not in spread))[:_MOST_REVISED]
        return [DayText(self.plan, self.book, day) for day in days if day in chosen]


def sections_of(passages: Sequence[Passage], level: int = 3, base: str = "../") -> Iterator[str]:
    """Whole, under their own headings. Each run from one of the author's files ends with its citation."""
    tops = {each.chapter: each.depth for each in sorted(passages, key=lambda each: -each.depth)}
    for _file, run in groupby(passages, lambda each: (each.chapter.file, each.section.file)):
        together = list(run)
        top = tops[together[0].chapter]
        for passage in together:
            title = _("{title} (continued)", title=passage.heading) if passage.is_continued else passage.heading
            yield from filter(None, (heading(title, level + passage.depth - top), passage.text(base)))
        if any(each.words for each in together):
            yield f"→ {together[0].citation(base)}"


def selected_lesson(text: DayText, style: str) -> Lesson:
    plan, day, pages = text.plan, text.day, text.pages
    recalled = to_recall(text.yesterday.pages, text.yesterday.gaps[:_MOST_GAPS]) if text.yesterday else []
    core = list(sections_of(text.passages))
    asked, predicted = to_read_for(pages), to_predict(pages) * (style != CONCISE)
    if text.passages[-1].is_unfinished:
        core.append(f"*{_('This section goes on in the next lesson.')}*")
    lesson = Lesson(
        notes=[authorship(None)],
        recall=[as_markdown(each.text) for each in recalled],
        questions=[as_markdown(each.text) for each in asked],
        core=core,
        points=[cited(as_markdown(each.point), each.page.passage) for each in key_points(pages)],
        checks=[f"{_('What does this give?')}\n\n{fenced(each.code, each.language)}" for each in predicted],
        answers=[
            *map(_answer, [*recalled, *asked]),
            *(cited(code_span(each.result.strip()), each.page.passage) for each in predicted),
        ],
    )
    if style == CONCISE:
        return lesson
    needed = (each for each in leant_on(pages, text.book.before(day)) if all(each.text != q.answer for q in recalled))
    earlier = [cited(as_markdown(each.text), each.page.passage) for each in needed]
    return lesson._replace(
        relationships=f"{_('Today builds on what the author defined earlier:')}\n\n{listed(earlier)}" * bool(earlier),
        diagrams=place_in_book(text) if style == DIAGRAMS else [],
        examples=_tasks(pages, 2) if style == CODE else [],
        reading=[passage.citation() for passage in text.book.further(day)],
        listening=_listening(plan, day),
    )


def _recall(text: DayText, most: int) -> list[Question]:
    longest = sorted(text.pages, key=lambda page: -page.passage.words)[:1]
    return to_recall(text.pages, text.gaps[:_MOST_GAPS], most) or list(map(about, longest))


def _answer(question: Question) -> str:
    if not question.page:
        return _("See the lesson of that day.")
    passage = (question.answered_in or question.page).passage
    return cited(as_markdown(question.answer) or _("Compare yours with the section."), passage)


def _listening(plan: Plan, day: Day) -> list[str]:
    links = [linked(each.title, each.url) for each in plan.path.media if each.url]
    return [links[(day.number - 1) % len(links)]] if links else []


def place_in_book(text: DayText) -> list[str]:
    """The author's own outline round today's sections. Nothing where it has fewer than three branches."""
    today = {each.whole for each in text.passages}
    entries = [each for each in text.plan.path.chapters if each.state in ("read", "known")]
    files = {each.chapter.file for each in today}

    def mark(own: Sequence[Passage]) -> str:
        is_ahead = own[0].index > max(each.index for each in today if each.chapter is own[0].chapter)
        return MARKS[LEARNING if today.intersection(own) else PENDING if is_ahead else MASTERED]

    def branches(holder: Passage, levels: int) -> list[str]:
        below = [each for each in holder.chapter.within(holder) if each.section.role != "reference"]
        runs = [each.chapter.within(each) for each in below if each.depth == holder.depth + 1]
        items = [
            [f"{mark(run)} {one_line(run[0].heading, 60)}"]
            + (branches(run[0], levels - 1) if levels and today.intersection(run) else [])
            for run in runs
        ]
        return _tree(items) if len(items) > 1 else []

    if not entries or not files <= {each.file for each in entries}:
        return []
    first = next(place for place, each in enumerate(entries) if each.file in files)
    items = []
    for place, entry in enumerate(entries):
        chapter = text.book.chapter(entry.file) if entry.file in files else None
        state = LEARNING if chapter else MASTERED if place < first or entry.state == "known" else PENDING
        below = branches(chapter.passages[0], 1) if chapter else []
        items.append([f"{MARKS[state]} {one_line(entry.title, 60)}", *below])
    lines = _tree(items)
    legend = _("{read} before today · {today} today · {ahead} to come", read="✅", today="🔄", ahead="⬜")
    return [fenced("\n".join([text.plan.path.topic, *lines]), "text"), legend] if len(lines) >= 3 else []


def _tree(items: Sequence[list[str]]) -> list[str]:
    """Each item is a label and the lines below it. Those far from today's are counted, and not shown."""
    now = [place for place, item in enumerate(items) if item[0].startswith(MARKS[LEARNING])] or [0]
    start, stop = max(now[0] - _AROUND, 0), now[-1] + _AROUND + 1
    more = [[[_("… {n} more", n=len(part))]] if len(part) > 1 else part for part in (items[:start], items[stop:])]
    shown, lines = [*more[0], *items[start:stop], *more[1]], []
    for place, (label, *below) in enumerate(shown, 1):
        is_last = place == len(shown)
        lines += [f"{'└' if is_last else '├'}─ {label}", *(f"{' ' if is_last else '│'}  {line}" for line in below)]
    return lines


def _tasks(pages: Sequence[Page], most: int) -> list[str]:
    """The author's exercises, or else the author's listings to run."""
    exercises = [page.passage for page in pages if page.is_under("exercise_heading") and page.passage.words]
    if exercises:
        return [cited(f"🛠 {_('Do the exercises that the author sets.')}", each) for each in exercises[:most]]
    listings = [(page, found) for page in pages if (found := _listing(page))]
    task = _("🛠 Run this yourself. Then change one thing, and predict the result before you look.")
    chosen = listings[:: len(listings) // most or 1][:most]
    return [part for page, listing in chosen for part in (cited(task, page.passage), listing)]


def _listing(page: Page) -> str:
    listings = (each for each in passages(page.section.body) if each.kind == "code" and each.label != "text")
    return next((each.markdown for each in listings if 2 <= each.text.count("\n") <= 20), "")


def revising_lesson(text: DayText) -> Lesson:
    """For a day that brings nothing new."""
    days = text.covered
    notes = [authorship(None)] * any(each.has_text for each in days)
    names = listed([inline(concept.name) for each in days for concept in each.day.concepts])
    if text.day.kind == HANDS_ON:
        case = _("🛠 Find or make a real case of one of these, and write down what you see.")
        tasks = _tasks([page for each in days for page in each.pages], 4)
        return Lesson(notes, tasks or [case, names], [], listening=_listening(text.plan, text.day))
    asked = [question for each in days for question in _recall(each, max(_MOST_REVISED // len(days) // 2, 1))]
    core = [
        _("There is nothing new today. Answer these from memory, and only then read the answers."),
        "\n".join(f"{n}. {as_markdown(each.text)}" for n, each in enumerate(asked, 1)) or names,
        _("The plan's self-test asks you one by one, and what you miss comes due again."),
    ]
    return Lesson(notes, core, [], answers=list(map(_answer, asked)), listening=_listening(text.plan, text.day))


def sourceless_lesson(plan: Plan, day: Day) -> Lesson:
    """For a day that was written by hand. It teaches nothing, and says so."""
    wanted = in_words([inline(word) for word in day.keywords or [concept.name for concept in day.concepts]])
    advice = _(
        "No source of this plan covers this day. Add one with `learn plan sources {plan} --source PATH_OR_URL`,"
        " or write the lesson yourself in lessons/day-{day}.md.",
        plan=plan.slug,
        day=f"{day.number:02}",
    )
    task = _("Read up on {names} in your own material on {topic}.", names=wanted, topic=inline(plan.path.topic))
    return Lesson([advice], [task], [])


def help_with(
    term: str, today: Sequence[Page], before: Sequence[Passage], others: Sequence[Passage], base: str = "../"
) -> list[str]:
    """For a learner who did not get it: where the term is defined, or without one, what today builds on."""
    if term:
        own = [page.passage for page in today]
        if found := defining(term, [*before, *own]) or defining(term, others):
            return [_("This is where “{term}” is explained.", term=inline(term)), *sections_of([found], 3, base)]
        return [_("No section defines “{term}”.", term=inline(term))]
    parts: list[str] = []
    if earlier := built_on(today, before, 5):
        parts += [
            _("Today builds on what the author defined earlier:"),
            listed([cited(as_markdown(each.text), each.page.passage, base) for each in earlier]),
            *sections_of([opening_of(earlier[0].page.passage)], 3, base),
        ]
    if others:
        parts += [_("Another source puts it like this."), *sections_of([opening_of(others[0])], 3, base)]
    question = _(
        "🤔 Which is the first sentence that you could not retell? If a term in it is unclear, type: what is TERM"
    )
    return [*parts, question]


def opening_of(passage: Passage, words: int = _LONGEST_ASIDE) -> Passage:
    """Whole paragraphs, until there are that many words."""
    lengths = [word_count(each.markdown) for each in passage.paragraphs]
    stop = next((n for n in range(1, len(lengths)) if sum(lengths[:n]) > words), None)
    while stop and stop < len(lengths) and re.search("[:：]$", passage.paragraphs[stop - 1].markdown):
        stop += 1
    return passage.whole.cut(0, stop)
