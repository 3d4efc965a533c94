"""A test of a plan's concepts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from plainlearn.activity.base import Activity, Context, Step
from plainlearn.activity.blocks import Block, Feedback, Markdown, Text, Title
from plainlearn.activity.prompts import NO, YES, End, Heading, Option, Rate, Type
from plainlearn.activity.resuming import State
from plainlearn.activity.words import NO_WORDS, YES_WORDS
from plainlearn.collection.card import Card
from plainlearn.collection.kept import CONCEPT
from plainlearn.history.events import CRAM, PlanStep
from plainlearn.plans.cards import card_events, card_of, cards_by_concept, section_cards
from plainlearn.plans.layout import without_citation
from plainlearn.plans.lessons import Lessons
from plainlearn.plans.path_file import Concept
from plainlearn.plans.plan import Plan, record
from plainlearn.plans.replanning import up_to_date
from plainlearn.plans.selecting.offers import Offer, attached, detached, offers_in, on_gaps
from plainlearn.plans.selecting.sentences import as_markdown
from plainlearn.plans.selecting.statements import Page, pages_of
from plainlearn.plans.studying.day import card_sides
from plainlearn.review.actions import rate, undo
from plainlearn.scheduling.memory import Rating
from plainlearn.tutor.offline import OpenQuestion, Tutor
from plainlearn.workspace.messages import _, plural

FLOW = "plan-test"
_MOST_QUESTIONS = 30


class Question(NamedTuple):
    concept: Concept
    front: str
    back: str
    # Its card, or else what a miss makes one from. With neither, that is the concept.
    card: Card | None = None
    offer: Offer | None = None


class SelfTest(Activity):
    kept = ("_known", "_missed", "_guess", "_revealed", "_recorded")

    def __init__(self, context: Context, plan: Plan) -> None:
        super().__init__(context)
        self._plan = plan = up_to_date(self.collection, plan)
        self._lessons, self._cards = Lessons(self.collection, plan, Tutor()), section_cards(self.collection, plan)
        self._own = cards_by_concept(self.collection, plan)
        with plan.in_its_language():
            self._questions = [self._question(concept, gaps) for concept, gaps in _tested(plan)]
        self._known: list[str] = []
        self._missed: list[str] = []
        # Once the answer is shown: the learner's own, and what stands under the question.
        self._guess, self._revealed = "", list[Block]()
        self._recorded: PlanStep | None = None

    @property
    def settled(self) -> dict[str, str]:
        return {"plan": self._plan.slug}

    def state(self) -> dict[str, Any]:
        questions = [(*each[:-1], each.offer and detached(each.offer)) for each in self._questions]
        return super().state() | {"questions": questions}

    def restore(self, state: State) -> None:
        super().restore(state)
        self._questions = [
            Question(concept, front, back, card, offer and attached(offer, self._pages_on(concept)))
            for concept, front, back, card, offer in state["questions"]
        ]

    def result(self) -> dict[str, Any]:
        return {"plan": self._plan.slug, "concepts": len(self._questions), "known": self._known, "missed": self._missed}

    def _pages_on(self, concept: Concept) -> list[Page]:
        return pages_of(self._lessons.book.passages_on(concept)) if self._plan.path.has_syllabus else []

    def _question(self, concept: Concept, gaps: Sequence[str]) -> Question:
        """What the learner missed in it; else their own weakest card on it; else the best that it offers."""
        pages = self._pages_on(concept)
        own = [card for card in self._own.get(concept.name, ()) if card.kind != CONCEPT and card.state != "suspended"]
        missed = [offer for offer in on_gaps(pages, gaps) if offer.is_whole]
        if own and not missed:
            card = min(own, key=lambda card: (card.state == "mastered", -card.memory.lapses))
            return Question(concept, card.front, card.back, card)
        if offer := next(iter(missed or offers_in(pages, most=1)), None):
            front, back = offer.shown()
            return Question(concept, as_markdown(front), as_markdown(back), self._cards.card(offer), offer)
        return Question(concept, *card_sides(self.collection, self._plan, self._lessons, concept))

    def _next(self) -> Step | None:
        if (done := len(self._known) + len(self._missed)) == len(self._questions):
            return None
        question = self._questions[done]
        heading = Heading(self._plan.path.topic, number=done + 1, total=len(self._questions), done=done)
        body = [Markdown(question.front), *self._revealed]
        if not self._revealed:
            prompt = Type(
                heading=heading, body=body, instruction=_("Your answer, or leave it empty to see it."), reveals=True
            )
            return Step(prompt, lambda answer: self._reveal(question, answer.value.strip()))
        options = [
            Option(YES, _("Yes"), tone="good", keys=("y",), words=YES_WORDS),
            Option(NO, _("No"), tone="again", keys=("n",), words=NO_WORDS),
        ]
        rating = Rate(heading=heading, body=body, question=_("Did you know it?"), options=options)
        return Step(rating, lambda answer: self._mark(question, answer.value == YES))

    def _reveal(self, question: Question, guess: str) -> None:
        remarks = [Text(_("You typed: {guess}", guess=guess))] if guess else []
        if guess and self.tutor.model:
            judged = self.tutor.assess(OpenQuestion("explain", question.front, without_citation(question.back)), guess)
            remarks += [Text(f"{judged.model}: {judged.comment}", "muted")] if judged.model else []
        self._guess, self._revealed = guess, [Markdown(question.back), *([Feedback(remarks)] if remarks else [])]

    def _mark(self, question: Question, is_known: bool) -> None:
        """A miss makes its card due again. A pass counts only for a card that is due, so tests hurry nothing."""
        collection, concept = self.collection, question.concept
        with collection.lock:
            if card := self._card(question, make=not is_known):
                is_due = card.memory.retry or (card.memory.due and card.memory.due <= collection.today())
                flow = FLOW if is_due or not is_known else CRAM
                rate(collection, card, Rating.GOOD if is_known else Rating.AGAIN, flow, guess=self._guess or None)
        (self._known if is_known else self._missed).append(concept.name)
        self._revealed = []
        self._turn_page()

    def _card(self, question: Question, make: bool) -> Card | None:
        collection, concept = self.collection, question.concept
        if question.card:
            return collection.find(question.card.version)
        if question.offer:
            card = self._cards.card(question.offer)
            return card or (collection.find(self._cards.add(question.offer)[0].version) if make else None)
        if make:
            collection.record(*card_events(collection, self._plan, concept, question.front, question.back))
        return card_of(collection, self._plan, concept)

    def _finish(self) -> None:
        if self._known or self._missed:
            with self.collection.lock:
                record(self.collection, self._plan, PlanStep(action="test", known=self._known, missed=self._missed))
                self._recorded = next(self.collection.last_written(PlanStep), None)

    def _unfinish(self) -> None:
        undo(self.collection, [self._recorded] if self._recorded else [])
        self._recorded = None

    def _ending(self) -> Step:
        known, missed = len(self._known), self._missed
        body: list[Block] = [Title(_("You knew {n} of {asked}.", n=known, asked=known + len(missed)))]
        if missed:
            names = ", ".join(missed)
            body.append(
                Text(plural(len(missed), "{n} is due again: {names}", "{n} are due again: {names}", names=names))
            )
        return Step(End(heading=Heading(), body=body))


def _tested(plan: Plan) -> list[tuple[Concept, list[str]]]:
    """Each with the gaps of its day. Of a book, only what was read, and first what the learner has not yet known."""
    progress, path = plan.progress, plan.path
    if not path.has_syllabus:
        return [(concept, []) for concept in path.concepts]
    days = [day for day in path.days if day.number in progress.learnt_days and day.concepts] or path.days
    gaps = {
        concept: [gap for sitting in progress.studies_of(day.number) for gap in sitting.weak_points]
        for day in days
        for concept in day.concepts
    }
    order = sorted(gaps, key=lambda concept: (concept.name in progress.known_in_tests, not gaps[concept]))
    return [(concept, gaps[concept]) for concept in gaps if concept in order[:_MOST_QUESTIONS]]
