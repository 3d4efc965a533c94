"""A lesson, by the Feynman loop: study, explain, see the gaps, simplify, get stars, give a mood."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar, Literal, Protocol

from plainlearn import history
from plainlearn.activity.base import Activity, Context, Step, UnfitAnswerError
from plainlearn.activity.blocks import Block, Feedback, Markdown, Quote, Text
from plainlearn.activity.prompts import Action, Answer, Choose, Option, Rate, Type, Write
from plainlearn.documents.tokens import sentences_in, word_count
from plainlearn.documents.writing import listed
from plainlearn.history.events import PlanStep
from plainlearn.plans.progress import CORE_ONLY, EXTENDED, MOODS, NO_FEYNMAN, PASSED, PASSING_STARS, SIMPLIFIED, SKIPPED
from plainlearn.plans.section_cards import SectionCards
from plainlearn.plans.selecting.offers import Offer
from plainlearn.plans.selecting.sentences import as_markdown
from plainlearn.plans.selecting.statements import Page
from plainlearn.plans.studying.carding import MARKING, Carding
from plainlearn.plans.wishes import AGAIN, MARK, ORIGINAL, Wish, bare, wish_in
from plainlearn.tutor.offline import OpenQuestion
from plainlearn.workspace.messages import _, deferred, plural

_LONGEST_MINUTES, _MOST_HEADINGS, _LEAST_WORDS, _ASSESSED_LENGTH = 240, 8, 40, 8000
_MOOD_WORDS = {
    "positive": ("good", "积极"),
    "neutral": ("ok", "一般"),
    "exhausted": ("tired", "疲惫", "累"),
    "want_to_quit": ("want-to-quit", "想放弃"),
}
_DONE = Action("done", deferred("move on"))
_AGAIN = Action(AGAIN, deferred("read again"), "r", ("again", "read again", "再读一遍"))
_ORIGINAL = Action(ORIGINAL, deferred("the original"), "o", ("original", "原文"))
_SIMPLER = Action(SIMPLIFIED, deferred("didn't get it"), "d")
_SHORT = Action(CORE_ONLY, deferred("only 15 minutes"))


class Subject(Protocol):
    """A plan's day, or a breakdown."""

    simplify_target: str
    planned_minutes: int

    @property
    def question(self) -> str: ...

    @property
    def file(self) -> str:
        """Where the text's links start from."""

    @property
    def pages(self) -> Sequence[Page]: ...

    @property
    def cards(self) -> SectionCards: ...

    def all_pages(self) -> Sequence[Page]:
        """Of the whole book, with its further reading."""

    def text(self) -> str: ...

    def original(self) -> str:
        """The author's sections, if the text is not those."""

    def points(self) -> list[str]: ...

    def offers(self) -> list[Offer]: ...

    def changed(self, wish: Wish, seen: str) -> str:
        """The text for a learner who wants it simpler, shorter, longer or in another style."""

    def record(self, step: PlanStep) -> None: ...


def outcome_of(simplified: str, stars: int | None, skipped: bool) -> str | None:
    """The completion rule. Explaining, and seeing the gaps, never completes a day."""
    if simplified.strip() and (stars or 0) >= PASSING_STARS:
        return PASSED
    return SKIPPED if skipped else None


class Lesson(Activity):
    """The loop over any subject. A subclass says how it ends."""

    kept: ClassVar[tuple[str, ...]] = (
        "_id", "_started", "_stated_minutes", "_seen", "_simplified", "_adjusted", "_body", "_carding", "_has_offered",
        "_stage", "_gaps",
    )  # fmt: skip

    def __init__(self, context: Context, subject: Subject, wish: str | None = None, minutes: int | None = None) -> None:
        """`minutes` is how long the learner says that it took, in place of the clock's count."""
        super().__init__(context)
        self._subject, self._first_wish, self._stated_minutes = subject, wish, minutes
        self._id, self._started = history.new_id(), self.collection.now()
        self._seen = self._simplified = ""
        self._adjusted: str | None = None
        self._body: list[Block] = []
        self._carding = Carding(subject.cards, lambda: subject.pages, subject.all_pages, self._tell, self._turn_page)
        self._has_offered = False
        # None once the loop has run to its end.
        self._stage: Literal["explain", "gaps", "simplify", "stars", "mood", "minutes"] | None = "explain"
        # The question about the gaps, and the points that it offers.
        self._gaps: tuple[str, list[Option]] = ("", [])

    @property
    def minutes(self) -> float:
        if self._stated_minutes is not None:
            return self._stated_minutes
        return round(min(max((self.collection.now() - self._started).total_seconds() / 60, 0), _LONGEST_MINUTES), 1)

    def open(self) -> None:
        """Make the text, and so its file."""
        if self._seen:
            return
        if self._first_wish in (None, SIMPLIFIED):
            self._seen = self._subject.text()
        if self._first_wish:
            self._grant(Wish(self._first_wish))
        else:
            self._show(self._seen)

    def was_read(self, marks: Sequence[str]) -> None:
        """The learner has read its file by other means, and marked these passages, today or earlier."""
        self._body = []
        for words in marks:
            if not any(map(self._subject.cards.card, self._carding.places(words))):
                self._carding.mark(words)

    def _next(self) -> Step | None:
        self.open()
        steps = {
            "explain": self._explain_step,
            "gaps": self._gaps_step,
            "simplify": self._simplify_step,
            "stars": self._stars_step,
            "mood": self._mood_step,
            "minutes": self._minutes_step,
        }
        if step := self._carding.step(self._to_mark_in()) or (
            steps[self._stage]() if self._stage else self._after_loop()
        ):
            return step
        if not self._has_offered:
            self._has_offered = True
            self._offer_cards()
        return self._carding.step()

    def _to_mark_in(self) -> list[Block]:
        """What is in view, with the lesson if that has gone."""
        has_text = any(isinstance(block, Markdown) for block in self._body)
        return [*self._body, *[Markdown(self._seen, self._subject.file, is_paged=True)] * (not has_text)]

    @abstractmethod
    def _after_loop(self) -> Step | None:
        """What is offered to a learner who went through it all, before the cards."""

    def _offer_cards(self) -> None:
        self._carding.offer(self._subject.offers())

    def _explain_step(self) -> Step:
        question = _("In your own words, without looking: {question}", question=self._subject.question)
        hint: str = _("Or type: done, didn't get it, only 15 minutes, more, mark: WORDS, stop.")
        if self._subject.original():
            hint += " " + _("For the author's text, type original.")
        return self._writing(question, hint, self._explained)

    def _simplify_step(self) -> Step:
        target = self._subject.simplify_target
        question = _("Now simplify it, in three to five sentences. {target}", target=target)
        return self._writing(question, "", self._simplify)

    def _writing(self, question: str, hint: str, then: Callable[[str], None]) -> Step:
        def take(answer: Answer) -> None:
            if wish := wish_in(answer.value):
                self._grant(wish)
            elif bare(answer.value):
                then(answer.value.strip())
            elif self._simplified:
                self._stage = "mood"

        offered = [MARKING, _SIMPLER] if self._subject.pages else []
        offered += [_SHORT] * (self._stage == "explain" and self._subject.planned_minutes > 15)
        offered += [_ORIGINAL] * bool(self._subject.original()) + [_AGAIN]
        actions = {action: partial(self._grant, Wish(action.name)) for action in offered}
        prompt = Write(body=tuple(self._body), question=question, instruction=hint)
        return Step(prompt, take, {**actions, _DONE: self._skip})

    def _gaps_step(self) -> Step:
        question, options = self._gaps

        def understand(line: str) -> str | None:
            """Whoever goes straight on to simplify has confirmed no gap."""
            is_text = wish_in(line) or (word_count(line) > 2 and not re.fullmatch(r"[\d\s,，、-]+", line))
            return line if is_text else None

        def take(answer: Answer) -> None:
            missed = [options[int(number) - 1].label for number in dict.fromkeys(answer.picked)]
            self._record(weak_points=missed)
            self._stage = "simplify"
            if missed:
                remark = Text(_("These will come back."), "muted")
                self._body.append(Feedback([*(Text(f"✗ {point}", "partly") for point in missed), remark]))
            if wish := wish_in(answer.value):
                self._grant(wish)
            elif answer.value.strip():
                self._simplify(answer.value.strip())

        prompt = Choose(body=tuple(self._body), question=question, options=options, several=True)
        return Step(prompt, take, understand=understand)

    def _stars_step(self) -> Step:
        def understand(line: str) -> str | Action | None:
            if re.fullmatch("[⭐★*]{1,5}", stars := bare(line)):
                return str(len(stars))
            return _DONE if wish_in(line) == Wish(SKIPPED) else None

        prompt = Rate(
            body=tuple(self._body),
            question=_("How many stars do you give it, 1 to 5? 3 means that a newcomer would follow it."),
            options=[Option(stars, stars) for stars in "12345"],
        )
        skip = {_DONE: self._skip}
        return Step(prompt, lambda answer: self._rate(int(answer.value), None), skip, understand)

    def _mood_step(self) -> Step:
        def take(answer: Answer) -> None:
            self._record(mood=answer.value or None)
            is_doubtful = self._stated_minutes is None and self.minutes < self._subject.planned_minutes / 2
            self._stage = "minutes" if is_doubtful else None

        options = [Option(mood, _(name), words=_MOOD_WORDS[mood]) for mood, name in MOODS.items()]
        return Step(
            Rate(body=tuple(self._body), question=_("How do you feel?"), options=options, is_optional=True), take
        )

    def _minutes_step(self) -> Step:
        def take(answer: Answer) -> None:
            if not re.fullmatch("[0-9]{0,3}", number := bare(answer.value)):
                raise UnfitAnswerError(_("Give {numbers} or stop.", numbers="0-999"))
            self._stated_minutes = int(number) if number else None
            self._record()
            self._stage = None

        question = _(
            "How many minutes did it take, with any reading beforehand? Leave it empty for {n}.", n=round(self.minutes)
        )
        return Step(Type(body=tuple(self._body), question=question, is_optional=True), take)

    def _show(self, markdown: str) -> None:
        self._turn_page()
        self._body = [Markdown(markdown, self._subject.file, is_paged=True)]

    def _grant(self, wish: Wish) -> None:
        if wish.name in (SKIPPED, NO_FEYNMAN):
            self._skip()
        elif wish.name == MARK:
            self._carding.mark(wish.detail)
        elif wish.name in (AGAIN, ORIGINAL):
            self._show(self._seen if wish.name == AGAIN else self._subject.original())
        else:
            text = self._subject.changed(wish, self._seen)
            self._seen = self._seen if wish.name == SIMPLIFIED else text
            if wish.name in (SIMPLIFIED, CORE_ONLY, EXTENDED):
                self._adjusted = wish.name
                self._record(adjusted=wish.name)
            self._show(text)

    def _skip(self) -> None:
        unexplained = self._stage == "explain"
        self._record(outcome=SKIPPED, adjusted=NO_FEYNMAN if unexplained and not self._adjusted else None)
        self._stage = "mood"
        if unexplained:
            self._turn_page()
            recap = listed([as_markdown(point) for point in self._subject.points()])
            hint = _("That is fine. Next time try two sentences: explaining shows what reading hides.")
            self._body = [*[Markdown(f"{_('The key points alone:')}\n\n{recap}")] * bool(recap), Text(hint, "muted")]

    def _explained(self, text: str) -> None:
        """Nothing offline can tell what an explanation holds, and a model may be wrong, so the learner says."""
        self._record(restate=text)
        self._turn_page()
        self._body = [Quote(text)]
        points, question = self._subject.points(), _("The author's points. Which did you miss, or get wrong?")
        headings = [page.section.title for page in self._subject.pages if page.passage.words >= _LEAST_WORDS]
        if not points and len(set(headings)) > 1:
            points, question = list(dict.fromkeys(headings))[:_MOST_HEADINGS], _("Which parts did you leave out?")
        if not points:
            remark = _("There are no key points to hold this against. Where did you hesitate? That is the gap.")
            self._body.append(Feedback([Text(remark, "muted")]))
            self._stage = "simplify"
            return
        notes: dict[str, str] = {}
        asked = OpenQuestion("explain", self._subject.question, self._seen[:_ASSESSED_LENGTH], points)
        if self.tutor.model and (judged := self.tutor.assess(asked, text)).model:
            notes = dict.fromkeys(judged.missed, _("{name} thinks that you missed this.", name=judged.model))
            self._body.append(Feedback([Text(f"{judged.model}: {judged.comment}", "muted")]))
        options = [Option(str(number), point, notes.get(point, "")) for number, point in enumerate(points, 1)]
        self._stage, self._gaps = "gaps", (question, options)

    def _simplify(self, text: str) -> None:
        self._record(simplified=text)
        self._simplified, self._stage = text, "stars"
        count = len(sentences_in(re.sub(r"(?<=\w\w[.!?]) ([a-z])", lambda start: start[0].upper(), text)))
        length = plural(
            count, "That is {n} sentence; three to five is the aim.", "That is {n} sentences; three to five is the aim."
        )
        said: list[Block] = [Quote(text)] if 3 <= count <= 5 else [Quote(text), Text(length, "muted")]
        question = OpenQuestion("explain", self._subject.question, "", self._subject.points())
        if rated := self.tutor.rate_simplification(question, text):
            said.append(Text(f"{'⭐' * rated.stars} {self.tutor.model}: {rated.comment}", "muted"))
        self._body.append(Feedback(said))
        if rated:
            self._rate(rated.stars, self.tutor.model)

    def _rate(self, stars: int, model: str | None) -> None:
        outcome = outcome_of(self._simplified, stars, skipped=False)
        self._record(stars=stars, model=model, outcome=outcome)
        self._stage = "mood" if outcome else "simplify"
        if not outcome:
            again = _(
                "Under three stars it stays open."
                " Try again, type done to move on, or give an empty answer to leave it for now."
            )
            self._body.append(Text(again, "muted"))

    def _record(self, **fields: Any) -> None:
        self._subject.record(PlanStep(action="study", sitting=self._id, minutes=self.minutes, **fields))
