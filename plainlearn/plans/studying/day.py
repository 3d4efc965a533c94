"""Studying one day of a plan: through the Feynman loop, or as a result that an assistant reports."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from plainlearn import history
from plainlearn.activity.base import Context, Step
from plainlearn.activity.blocks import Block, Markdown, Text, Title
from plainlearn.activity.prompts import Answer, Choose, End, Heading, Option
from plainlearn.activity.resuming import Resumable, State
from plainlearn.collection.collection import Collection
from plainlearn.documents.tokens import content_terms
from plainlearn.documents.writing import inline, listed
from plainlearn.history.events import Event, PlanStep
from plainlearn.plans import changes, layout, reports
from plainlearn.plans.cards import card_events, card_of, section_cards
from plainlearn.plans.changes import set_field
from plainlearn.plans.lessons import SHORT_MINUTES, Lessons, stored_lesson
from plainlearn.plans.offline_lessons import sections_of
from plainlearn.plans.path_file import (
    ABANDONED,
    FEWEST_MINUTES,
    LESSON,
    STYLES,
    Concept,
    Day,
    concept_question,
    prompt_of,
    simplify_target,
)
from plainlearn.plans.plan import Plan, record
from plainlearn.plans.progress import ADJUSTMENTS, CORE_ONLY, MOODS, SIMPLIFIED
from plainlearn.plans.replanning import resize_day, up_to_date
from plainlearn.plans.selecting.offers import Offer
from plainlearn.plans.selecting.points import gist
from plainlearn.plans.selecting.sentences import as_markdown
from plainlearn.plans.selecting.statements import Page, pages_of
from plainlearn.plans.studying.carding import CardsFromText
from plainlearn.plans.studying.lesson import Lesson, outcome_of
from plainlearn.plans.wishes import Wish
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _


class Result(NamedTuple):
    """A sitting that took place elsewhere."""

    restate: str = ""
    weak_points: Sequence[str] = ()
    simplified: str = ""
    stars: int | None = None
    # The model that gave the stars, unless the learner did.
    model: str | None = None
    mood: str | None = None
    minutes: int | None = None
    adjusted: str | None = None
    # The learner said done, skip or move on.
    skipped: bool = False

    def as_step(self, planned_minutes: int) -> PlanStep:
        if self.stars is not None and not (1 <= self.stars <= 5 and self.simplified.strip()):
            raise UsageError(_("stars are 1 to 5, and go with the simplified explanation that earned them"))
        for text, names in ((self.mood, MOODS), (self.adjusted, ADJUSTMENTS)):
            if text is not None and text not in names:
                raise UsageError(_("'{text}' is not one of {names}", text=text, names=", ".join(names)))
        if not (self.restate.strip() or self.simplified.strip() or self.skipped):
            raise UsageError(_("give the learner's explanation, or say that they skipped it"))
        return PlanStep(
            action="study",
            sitting=history.new_id(),
            restate=self.restate or None,
            weak_points=list(self.weak_points) or None,
            simplified=self.simplified or None,
            stars=self.stars,
            model=self.model or None,
            mood=self.mood,
            minutes=planned_minutes if self.minutes is None else self.minutes,
            adjusted=self.adjusted,
            outcome=outcome_of(self.simplified, self.stars, self.skipped),
        )


class DayStudy(Resumable):
    """A `Subject` for the Feynman loop. `plan` follows what is recorded."""

    kept = ("_text", "planned_minutes", "new_concepts")

    def __init__(self, collection: Collection, plan: Plan, day: int | None, tutor: Tutor) -> None:
        if plan.status == ABANDONED:
            raise LearnError(
                _("this plan was abandoned; `learn plan resume {plan}` takes it up again", plan=plan.slug), plan.slug
            )
        self._collection, self._tutor = collection, tutor
        plan = up_to_date(collection, plan)
        self._follow(plan, plan.day(day).number)
        with plan.in_its_language():
            self.simplify_target = simplify_target(self.day)
        self.planned_minutes = self.day.minutes or plan.path.daily_time_min
        self.cards = section_cards(collection, plan)
        # The concept cards that completing the day has made, in a plan without a syllabus.
        self.new_concepts: list[Concept] = []

    def _follow(self, plan: Plan, number: int) -> None:
        self.plan, self.day = plan, plan.day(number)
        self._lessons, self._text = Lessons(self._collection, plan, self._tutor), ""

    @property
    def question(self) -> str:
        with self.plan.in_its_language():
            return prompt_of(self.plan.path, self.day)

    @property
    def file(self) -> str:
        return self.plan.lesson_file(self.day.number)

    @property
    def pages(self) -> list[Page]:
        return self._lessons.text(self.day).pages

    def all_pages(self) -> list[Page]:
        return pages_of(passage for chapter in self._lessons.book.chapters for passage in chapter.passages)

    def text(self) -> str:
        self._text = self._text or self._lessons.lesson(self.day)
        return self._text

    def original(self) -> str:
        passages = self._lessons.text(self.day).passages
        if all(each.text()[:200] in self.text() for each in passages):
            return ""
        return "\n\n".join(sections_of(passages, 2))

    def points(self) -> list[str]:
        return layout.key_points(self.text()) or ([] if self.plan.path.has_syllabus else list(self.day.keywords))

    def offers(self) -> list[Offer]:
        sittings = self.plan.progress.studies_of(self.day.number)
        gaps = dict.fromkeys(gap for sitting in sittings for gap in sitting.weak_points)
        return self._lessons.text(self.day).offers(list(gaps))

    def changed(self, wish: Wish, seen: str) -> str:
        collection, plan, day = self._collection, self.plan, self.day
        if wish.name == SIMPLIFIED:
            return self._lessons.simpler(day, wish.detail, seen or self.text())
        if wish.name in STYLES:
            self._follow(set_field(collection, plan, style=wish.name), day.number)
            self._text = self._lessons.lesson(self.day, renew=True)
            return self._text
        is_short = wish.name == CORE_ONLY
        longer = max(day.minutes, plan.path.daily_time_min) * 3 // 2
        minutes = max(int(wish.detail or SHORT_MINUTES), FEWEST_MINUTES) if is_short else longer
        if not (plan.path.has_syllabus and day.kind == LESSON) or self.is_complete:
            self._text = self._lessons.resized(day, minutes, seen or self.text())
            return self._text
        if not is_short or minutes < day.minutes:
            self._follow(resize_day(collection, plan, day.number, minutes), day.number)
        if self.day.sections == day.sections:
            note = _("Today's reading stays as it is.")
        else:
            note = _("The rest moves to tomorrow.") if is_short else _("Today takes in some of tomorrow's reading.")
        if (stored := stored_lesson(collection, plan, day.number)) and not layout.is_untouched(stored):
            self._text = self._lessons.compose(self.day)
        return f"> {note}\n\n{self.text()}"

    def record(self, step: PlanStep) -> None:
        """A plan without a syllabus has a card for each concept, as the first release made them."""
        event = step.replace(plan_day=self.day.number, planned=self.planned_minutes)
        new_cards: list[Event] = []
        with self.plan.in_its_language():
            for concept in self.day.concepts if step.outcome and not self.plan.path.has_syllabus else ():
                sides = card_sides(self._collection, self.plan, self._lessons, concept, step.simplified or "")
                new_cards += (events := list(card_events(self._collection, self.plan, concept, *sides)))
                self.new_concepts += [concept] * bool(events)
        self.plan = record(self._collection, self.plan, event, also=new_cards)

    @property
    def is_complete(self) -> bool:
        return self.day.number in self.plan.progress.done

    def verdict(self) -> str:
        if not self.is_complete:
            return _("Day {day} stays open.", day=self.day.number)
        has_cards = self.day.concepts and not self.plan.path.has_syllabus
        cards = _(" Its concepts come back in your reviews after 1, 3 and 7 days.") if has_cards else ""
        return _("Day {day} is complete.", day=self.day.number) + cards

    def as_json(self) -> dict[str, Any]:
        """`passages` are the day's sections, each with a citation for a file in lessons/."""
        passages = [
            {"concept": passage.name, "text": passage.text(), "citation": f"→ {passage.citation()}"}
            for passage in self._lessons.text(self.day).passages
            if passage.words
        ]
        drafts = (self.cards.draft(offer) for offer in self.cards.fresh(self.offers()) if offer.is_whole)
        return {
            "plan": self.plan.slug,
            "day": self.day.number,
            "title": self.day.title,
            "file": self.file,
            "completed": self.is_complete,
            "lesson": self.text(),
            "key_points": self.points(),
            "feynman_prompt": self.question,
            "simplify_target": self.simplify_target,
            "passages": passages,
            "question": self._lessons.question(self.day),
            "offered_cards": [{"front": draft.front, "back": draft.back} for draft in drafts],
        }

    def status_as_json(self) -> dict[str, Any]:
        """The plan's, with this day's verdict."""
        return reports.status_as_json(self._collection, self.plan) | {
            "day": self.day.number,
            "completed": self.is_complete,
        }

    def log(self, result: Result) -> None:
        self.record(result.as_step(self.planned_minutes))


class DayLesson(Lesson):
    """After the loop, a learner who is struggling or racing is offered another pace."""

    kept = ("_was_offered_pace",)

    def __init__(self, context: Context, study: DayStudy, wish: str | None = None, minutes: int | None = None) -> None:
        super().__init__(context, study, wish, minutes)
        self._study, self._was_offered_pace = study, False

    @property
    def settled(self) -> dict[str, str]:
        return {"plan": self._study.plan.slug, "day": str(self._study.day.number)}

    def state(self) -> dict[str, Any]:
        return super().state() | {"study": self._study.state()}

    def restore(self, state: State) -> None:
        self._study.restore(state["study"])
        super().restore(state)

    def result(self) -> dict[str, Any]:
        return self._study.status_as_json()

    def _after_loop(self) -> Step | None:
        study = self._study
        if self._was_offered_pace or not (reason := changes.reason_to_offer(study.plan)):
            return None

        def take(answer: Answer) -> None:
            study.plan = changes.change_pace(self.collection, study.plan, answer.value)
            self._was_offered_pace = True

        options = [Option(pace, _(changes.CHOICES[pace])) for pace in changes.choices_for(self.collection, study.plan)]
        question = f"{reason} {_('Would another pace suit you better?')}"
        return Step(Choose(body=tuple(self._body), question=question, options=options), take)

    def _ending(self) -> Step:
        study = self._study
        body: list[Block] = [Title(study.verdict()), *self._carding.summary()]
        if self._carding.added:
            body.append(Text(_("They come back in your reviews after 1, 3 and 7 days."), "muted"))
        cards = filter(None, (card_of(self.collection, study.plan, concept) for concept in study.new_concepts))
        return Step(End(heading=Heading(), body=[*body, *(Markdown(f"{c.front}\n\n{c.back}") for c in cards)]))

    def _offer_cards(self) -> None:
        if self._study.plan.path.has_syllabus:
            super()._offer_cards()


def cards_from_day(context: Context, plan: Plan, day: int | None, marks: Sequence[str] = ()) -> CardsFromText:
    """Without a `day`, the last that was studied. A mark is sought there and in the open one first."""
    studied = [each.day for each in plan.progress.studies.values() if each.day <= plan.total_days]
    study = DayStudy(context.collection, plan, day or (studied[-1] if studied else None), Tutor())
    pages, upcoming = study.pages, plan.next_day
    if marks and not day and upcoming and upcoming != study.day:
        pages = [*pages, *DayStudy(context.collection, plan, upcoming.number, Tutor()).pages]
    return CardsFromText(context, study.cards, pages, study.all_pages, [] if marks else study.offers(), marks)


def card_sides(
    collection: Collection, plan: Plan, lessons: Lessons, concept: Concept, said: str = ""
) -> tuple[str, str]:
    """Without a source, the back is the lesson's key points, else what the learner `said`, else the day's keywords."""
    day = _day_with(plan, concept)
    if said_best := gist(pages_of(passages := lessons.book.passages_on(concept))):
        answer = "\n\n".join([*map(as_markdown, said_best), f"→ {inline(passages[0].name)}"])
        return inline(concept_question(plan.path.topic, concept)), answer
    points = _points_on(concept, day, layout.key_items(stored_lesson(collection, plan, day.number)))
    said = next(
        filter(None, (said, *(study.simplified for study in reversed(plan.progress.studies_of(day.number))))), ""
    )
    answer = listed(points) or inline(said or ", ".join(day.keywords) or day.title)
    is_whole_day = concept.name == day.title and day.feynman_prompt
    return inline(day.feynman_prompt if is_whole_day else concept_question(plan.path.topic, concept)), answer


def _points_on(concept: Concept, day: Day, points: list[str]) -> list[str]:
    """Those that name it, if each of the day's concepts is named by some. Otherwise all."""
    naming = {
        each.name: [point for point in points if content_terms(each.name) <= content_terms(point)]
        for each in day.concepts
    }
    return naming[concept.name] if all(naming.values()) else points


def _day_with(plan: Plan, concept: Concept) -> Day:
    return next(day for day in plan.path.days if concept in day.concepts)
