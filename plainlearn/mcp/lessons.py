"""Tools for the Feynman steps, over a plan's day or a text that was read."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from plainlearn.activities import permitted_source
from plainlearn.documents.writing import inline
from plainlearn.mcp.connection import ASSISTANT, Connection, Json, Model, PlanName
from plainlearn.plans.lessons import store_own_text
from plainlearn.plans.plan import READING_PREFIX, find_plan
from plainlearn.plans.reading import TextStudy, read_document
from plainlearn.plans.studying.day import DayStudy, Result
from plainlearn.plans.wishes import Wish
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_LONGEST_TEXT = 40_000
DayNumber = Annotated[int | None, Field(ge=1, description="Without it, the first day that is not complete.")]
OpenDay = Annotated[
    int | None,
    Field(ge=1, description="Without it, the day that `open_lesson` last gave today, else the first not complete."),
]
Said = Annotated[str, Field(max_length=20_000)]
Subject = Annotated[str | None, Field(description="A plan's topic or slug, or the `slug` that `read_text` gave.")]


class _InHand(NamedTuple):
    """The day that the assistant is on. Once it is complete, a late or repeated call must not fall on the next."""

    day: int
    since: StudyDay
    # Whether `open_lesson` gave it, and what was last logged for it.
    is_open: bool
    logged: Result | None = None


class LessonTools:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._collection = connection, connection.collection
        self._readings: dict[str | None, TextStudy] = {}
        self._in_hand: dict[str, _InHand] = {}

    def open_lesson(
        self,
        plan: PlanName = None,
        day: DayNumber = None,
        adjust: Literal["core_only", "simplified", "extended"] | None = None,
        term: Annotated[str, Field(max_length=80, description="With simplified: the term that they did not get.")] = "",
    ) -> Json:
        """A day's `lesson` in Markdown, the `question` to read it for, its `key_points`, the `feynman_prompt` to ask,
        and its `passages`, the author's whole sections, to teach from. `adjust` is for a learner who is short of time
        (the rest moves to tomorrow), did not understand, or wants more. The activity lesson-cards lets them choose
        from the `offered_cards`."""
        study = self._study(plan, day)
        self._in_hand[study.plan.slug] = _InHand(study.day.number, self._collection.today(), is_open=True)
        changed = {"lesson": study.changed(Wish(adjust, term if adjust == "simplified" else ""), "")} if adjust else {}
        return study.as_json() | changed

    def read_text(
        self,
        source: Annotated[str, Field(description="A public web address, or a file in the workspace.")],
        chapter: Annotated[int, Field(ge=1)] | None = None,
    ) -> Json:
        """Keep an article or a book (Markdown, text, HTML, PDF, EPUB), and get its `outline`, the author's own
        `summary` and `arguments` if there are any, and the start of its `text`. The other parts are empty: write
        the breakdown with `write_lesson`, and go on with `log_feynman`."""
        document = read_document(self._collection, permitted_source(self._collection.workspace, source), typed=False)
        reading = TextStudy(self._collection, document, Tutor(), chapter, self._connection.warn)
        self._readings[reading.slug] = reading
        return reading.as_json() | {"text": reading.original()[:_LONGEST_TEXT]}

    def write_lesson(
        self,
        markdown: str,
        plan: Subject = None,
        day: OpenDay = None,
        replace: bool = False,
        model: Model = ASSISTANT,
    ) -> Json:
        """Store your own lesson for a day, which is then the one that is shown and pushed; or your breakdown of a text.
        Write 500 to 800 words from sources that you have read, under the headings I. Core Concepts, II. Key Points (a
        list with citations, which the cards are made from, so name each concept in its points), III. Concept
        Relationships, IV. Diagram (a Mermaid flowchart or mind map) and V. Real Examples. `replace` overwrites one that
        somebody wrote or edited, so ask first."""
        if reading := self._readings.get(plan):
            file = reading.file
        else:
            study = self._study(plan, day)
            if not day and (held := self._held(study)) and held.is_open:
                study = self._study(plan, held.day)
            file = study.plan.lesson_file(study.day.number)
        if model and markdown.strip():
            markdown = f"{markdown.rstrip()}\n\n---\n\n*{_('Written by the model {name}.', name=inline(model))}*"
        try:
            return {"file": store_own_text(self._collection, file, markdown, replace)}
        except LearnError as error:
            raise LearnError(error.message.replace("--yes", "`replace`"), error.file) from error

    def log_feynman(
        self,
        plan: Subject = None,
        day: OpenDay = None,
        restate: Annotated[Said, Field(description="The learner's explanation, in their words.")] = "",
        weak_points: Annotated[tuple[Said, ...], Field(description="The gaps in it that the learner confirmed.")] = (),
        simplified: Annotated[Said, Field(description="Their second try, in three to five plain sentences.")] = "",
        stars: Annotated[int, Field(ge=1, le=5, description="The quality of `simplified`.")] | None = None,
        mood: Literal["positive", "neutral", "exhausted", "want_to_quit"] | None = None,
        minutes: Annotated[int, Field(ge=0, le=999)] | None = None,
        adjusted: Literal["core_only", "simplified", "extended", "no_feynman"] | None = None,
        skipped: Annotated[bool, Field(description="The learner said done, skip or move on.")] = False,
        model: Annotated[
            Model, Field(description="Your model's name; empty if the learner gave the stars.")
        ] = ASSISTANT,
    ) -> Json:
        """Log a sitting, once, at its end. `simplified` with three `stars` or more, or a skip, completes the day.
        Finding the gaps alone does not. After a day of a book, start the activity lesson-cards."""
        rater = model if stars and model else None
        result = Result(restate, weak_points, simplified, stars, rater, mood, minutes, adjusted, skipped)
        if reading := self._readings.get(plan):
            reading.record(step := result.as_step(reading.planned_minutes))
            return {"slug": reading.slug, "completed": step.outcome is not None}
        study = self._study(plan, day)
        held = self._held(study)
        is_repeated = held and held.logged == result and day in (None, held.day) and bool(restate or simplified)
        if held and not day and (is_repeated or held.is_open):
            study = self._study(plan, held.day)
        if not is_repeated:
            study.log(result)
            is_open = bool(held and held.is_open and held.day == study.day.number)
            self._in_hand[study.plan.slug] = _InHand(study.day.number, self._collection.today(), is_open, result)
            self._connection.sync()
        return study.status_as_json()

    def _held(self, study: DayStudy) -> _InHand | None:
        held = self._in_hand.get(study.plan.slug)
        return held if held and held.since == self._collection.today() else None

    def _study(self, plan: str | None, day: int | None) -> DayStudy:
        try:
            return DayStudy(self._collection, find_plan(self._collection, plan), day, Tutor())
        except LearnError:
            if plan and plan.startswith(READING_PREFIX):
                raise LearnError(_("this text is not open; call `read_text` first"), plan) from None
            raise
