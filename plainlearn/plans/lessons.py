"""A day's lesson: its style, what a model writes for it, and its file. One that a person changed is never replaced."""

import re
from collections.abc import Sequence
from functools import cached_property

from plainlearn.collection.collection import Collection
from plainlearn.documents.document import Block
from plainlearn.documents.markdown import inline, listed, written
from plainlearn.documents.tokens import word_count
from plainlearn.plans import layout
from plainlearn.plans.diagram import Diagram, Edge, Node
from plainlearn.plans.flat_sources import read_sources
from plainlearn.plans.layout import Lesson, LessonHeading, authorship, is_untouched, with_checksum, without_checksum
from plainlearn.plans.offline_lessons import (
    FEWEST_NODES,
    MOST_NODES,
    MOST_WORDS,
    LessonSpec,
    cited,
    revising_lesson,
    selected_lesson,
    simpler_passages,
    sourceless_lesson,
)
from plainlearn.plans.passages import CitedText, ConceptSections, distinct
from plainlearn.plans.path_file import AUTO, BALANCED, CODE, CONCISE, DIAGRAMS, LESSON, Concept, Day, prompt_of
from plainlearn.plans.plan import Plan
from plainlearn.plans.progress import CORE_ONLY, EXTENDED, NO_FEYNMAN, PASSING_STARS, SIMPLIFIED, LessonSitting
from plainlearn.tutor.offline import Supported, Tutor
from plainlearn.workspace import limits
from plainlearn.workspace.encoding import read_stored
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _, language

SHORT_MINUTES, _CARD_WORDS = 15, 70

_BALANCED_DAYS, _SITTINGS, _SIGNS = 2, 3, 2
_CODE = re.compile(r"`|\w\(.*\)|\w\.\w+\(|[{}]|==|->|=>| --?[a-z]+\b|\w = \w")

_MATERIAL_WORDS = 1800


def stored_lesson(collection: Collection, plan: Plan, day: int) -> str:
    return read_stored(collection.workspace, plan.lesson_file(day)).text


def store_own_text(collection: Collection, name: str, markdown: str, replace: bool = False) -> str:
    """For a lesson or a breakdown that a person or an assistant wrote. Returns the file's name."""
    if not markdown.strip() or len(markdown.encode()) > limits.CARD_BYTES:
        raise UsageError(_("give the lesson as Markdown of up to {size} KB", size=limits.CARD_BYTES // 1000))
    with collection.lock:
        stored = read_stored(collection.workspace, name).text
        if stored and not is_untouched(stored) and not replace and stored.strip() != markdown.strip():
            raise LearnError(_("somebody wrote or changed this lesson; edit it, or replace it with --yes"), name)
        write_atomically(collection.workspace.path(name), without_checksum(markdown).rstrip() + "\n")
    return name


class Lessons:
    """Its texts are in the plan's language."""

    def __init__(self, collection: Collection, plan: Plan, tutor: Tutor) -> None:
        self._collection, self._plan, self._tutor = collection, plan, tutor
        self._problems: list[str] = []

    @cached_property
    def sections(self) -> ConceptSections:
        sources = read_sources(self._collection.workspace, self._plan.folder, self._plan.path, self._problems)
        return ConceptSections(self._plan.path, sources)

    def lesson(self, day: Day, renew: bool = False, notes: Sequence[str] = ()) -> str:
        """From its file, which is written if there is none. An untouched one is renewed if the day has changed."""
        plan, workspace = self._plan, self._collection.workspace
        stored = stored_lesson(self._collection, plan, day.number)
        with plan.in_its_language():
            renew = renew or not layout.fits(stored, self._heading(day, None))
        if stored and not (renew and is_untouched(stored)):
            return without_checksum(stored)
        markdown = self.compose(day, None, notes)
        is_sourceless = day.kind == LESSON and not self._spec(day, None).passages
        with self._collection.lock:
            if not is_sourceless and stored_lesson(self._collection, plan, day.number) == stored:
                write_atomically(workspace.path(plan.lesson_file(day.number)), with_checksum(markdown))
        return markdown

    def compose(self, day: Day, adjustment: str | None, notes: Sequence[str] = ()) -> str:
        if self._plan.path.daily_time_min <= SHORT_MINUTES and not adjustment:
            adjustment = CORE_ONLY
        with self._plan.in_its_language():
            spec = self._spec(day, adjustment, notes)
            if day.kind != LESSON:
                lesson = revising_lesson(spec, self._plan.slug)
            elif not spec.passages:
                lesson = sourceless_lesson(spec, self._plan.slug)
            else:
                lesson = selected_lesson(spec)
                lesson = _written_lesson(spec, self._tutor, lesson, adjustment or spec.style) or lesson
            return self._markdown(day, adjustment, lesson, notes)

    def adjusted(self, day: Day, adjustment: str, seen: str) -> str:
        """What to show a learner who has `seen` some text, and asks for a shorter, longer or simpler lesson."""
        spec = self._spec(day, None)
        if not spec.passages:
            return _without_passages(adjustment, layout.key_points(seen))
        if adjustment != SIMPLIFIED:
            return self.compose(day, adjustment)
        if self._tutor.model and (lesson := _written_lesson(spec, self._tutor, Lesson([], [], []), SIMPLIFIED)):
            return "\n\n".join([f"> {lesson.notes[0]}", *lesson.core])
        question = _("🤔 Which is the first sentence of the lesson that you could not retell? Start from that one.")
        simpler = simpler_passages(spec, seen)
        opening = _("Here is another, plainer passage.") if simpler else _("The sources hold no other passage on this.")
        return "\n\n".join([opening, *simpler, question])

    def answer(self, concept: Concept) -> str:
        """The back of its card: the source's best sentences on it. Empty without a source."""
        passage = self.sections.passage(concept)
        best = distinct(passage.points(), 3, least_score=1)
        fitting = [
            p for n, p in enumerate(best, 1) if n == 1 or word_count(" ".join(b.text for b in best[:n])) <= _CARD_WORDS
        ]
        if not fitting:
            return ""
        prose = " ".join(excerpt.prose for excerpt in passage.excerpts)
        texts = (inline(point.text) for point in sorted(fitting, key=lambda point: prose.find(point.text[:40])))
        return "\n\n".join([*texts, f"→ {inline(best[0].excerpt.kept.name_of(best[0].excerpt.section))}"])

    def _spec(self, day: Day, adjustment: str | None, notes: Sequence[str] = ()) -> LessonSpec:
        def length(lesson: Lesson) -> int:
            return layout.words_in(self._markdown(day, adjustment, lesson, notes))

        return LessonSpec(self._plan.path, day, self.sections, style_of(self._plan, day.number), adjustment, length)

    def _heading(self, day: Day, adjustment: str | None) -> LessonHeading:
        path = self._plan.path
        planned = path.daily_time_min
        minutes = {CORE_ONLY: min(planned, SHORT_MINUTES), EXTENDED: planned * 3 // 2}.get(str(adjustment), planned)
        return LessonHeading(path.topic, day.number, len(path.days), day.title, minutes, prompt_of(path, day))

    def _markdown(self, day: Day, adjustment: str | None, lesson: Lesson, notes: Sequence[str]) -> str:
        heading = self._heading(day, adjustment)
        warnings = [f"⚠️ {inline(note)}" for note in (*notes, *self._problems)]
        return layout.lesson_markdown(heading, lesson._replace(notes=[*lesson.notes, *warnings]))


def _without_passages(adjustment: str, points: Sequence[str]) -> str:
    if adjustment == EXTENDED or not points:
        return _("The sources hold no other passage on this.")
    return f"{_('The key points alone:')}\n\n{listed([inline(point) for point in points])}"


def style_of(plan: Plan, day: int) -> str:
    """A style is taken up once two of the last three sittings point to it."""
    if plan.path.style != AUTO:
        return plan.path.style
    recent = [study for study in plan.progress.studies.values() if study.day < day][-_SITTINGS:]
    for style, is_sign in ((DIAGRAMS, _struggled), (CONCISE, _hurried), (CODE, _dug_in)):
        if day > _BALANCED_DAYS and sum(map(is_sign, recent)) >= _SIGNS:
            return style
    return BALANCED


def _struggled(study: LessonSitting) -> bool:
    return study.adjusted == SIMPLIFIED or (study.stars or PASSING_STARS) < PASSING_STARS


def _hurried(study: LessonSitting) -> bool:
    return study.adjusted in (CORE_ONLY, NO_FEYNMAN)


def _dug_in(study: LessonSitting) -> bool:
    return study.adjusted == EXTENDED or bool(_CODE.search(study.restate[:2000]))


def _written_lesson(spec: LessonSpec, tutor: Tutor, selected: Lesson, manner: str) -> Lesson | None:
    """Whatever the model gets wrong or leaves out is taken from the `selected` lesson."""
    passages = spec.passages
    excerpts = [excerpt for p in passages for excerpt in within(p.excerpts, _MATERIAL_WORDS // len(passages))]
    task = {"topic": spec.path.topic, "concepts": [passage.name for passage in passages], "manner": manner}
    if not (text := tutor.write_lesson(task, material(excerpts), language())):
        return None
    points = supported(text.points, excerpts)
    notes = [authorship(tutor.model)]
    if not points:
        notes.append(_("Its key points could not be traced to the sources, so these are quoted from them."))
    sources = dict.fromkeys(cited("", excerpt).strip() for excerpt in excerpts)
    lesson = selected._replace(
        notes=notes,
        core=[*map(inline, text.paragraphs), " ".join(list(sources)[:5])],
        points=points or selected.points,
        relationships=selected.relationships and inline(text.relationships),
        diagrams=[diagram_of(text.links) or selected.diagrams[0], *selected.diagrams[1:]] if selected.diagrams else [],
        examples=[*map(inline, text.analogies), *selected.examples[:-1]] if selected.examples else [],
    )
    while spec.length(lesson) > MOST_WORDS and len(lesson.core) > 3 and not spec.adjustment:
        lesson = lesson._replace(core=[*lesson.core[:-2], lesson.core[-1]])
    return lesson


def within(excerpts: Sequence[CitedText], words: int) -> list[CitedText]:
    taken: list[CitedText] = []
    for excerpt in excerpts:
        if taken and (words := words - excerpt.words) < 0:
            break
        taken.append(excerpt)
    return taken


def material(excerpts: Sequence[CitedText]) -> list[str]:
    return [
        "\n".join(written([block]) if block.kind == "code" else block.text for block in _headed(excerpt))
        for excerpt in excerpts
    ]


def _headed(excerpt: CitedText) -> list[Block]:
    return [Block("text", f"[{excerpt.kept.document.sections[excerpt.section].heading}]"), *excerpt.blocks]


def supported(claims: Sequence[Supported], excerpts: Sequence[CitedText], base: str = "../") -> list[str]:
    """Each is cited to the excerpt that holds its quote."""

    def bare(text: str) -> str:
        return "".join(filter(str.isalnum, text)).casefold()

    texts = [bare("".join(block.text for block in excerpt.blocks)) for excerpt in excerpts]
    items = []
    for claim in claims:
        quote = bare(claim.quote)
        holder = next((excerpt for excerpt, text in zip(excerpts, texts, strict=True) if quote in text), None)
        if holder and len(quote.encode()) >= 12:
            items.append(cited(inline(claim.text), holder, base))
    return items


def diagram_of(links: Sequence[tuple[str, str, str]]) -> Diagram | None:
    names = list(dict.fromkeys(name for start, _label, end in links for name in (start, end)))
    edges = [Edge(names.index(start), names.index(end), label) for start, label, end in links if start != end]
    return Diagram([Node(name) for name in names], edges) if FEWEST_NODES <= len(names) <= MOST_NODES else None
