"""Asking a sitting's cards: guess, reveal and rate, with undo, bury, suspend and edit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from plainlearn import history
from plainlearn.activity.base import Actions, Activity, Context, Step
from plainlearn.activity.blocks import Back, Block, Difference, Feedback, Front, Quote, Text, Tone, Word
from plainlearn.activity.prompts import (
    EDIT,
    SHOW,
    UNDO,
    YES,
    Action,
    Answer,
    Confirm,
    Countdown,
    Heading,
)
from plainlearn.activity.resuming import State
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.recording import About
from plainlearn.collection.scope import EVERYTHING, Scope
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.decks.writer import NewCard
from plainlearn.history.events import CRAM, Answered
from plainlearn.review.authoring import add_card
from plainlearn.review.card_prompts import TONES, Surroundings, back_prompt, front_prompt
from plainlearn.review.queue import DayQueue
from plainlearn.review.sitting import CardResult, Sitting
from plainlearn.review.wording import (
    leech_notice,
    outlook,
    rating_name,
    short_front,
    state_name,
    step_line,
    when,
)
from plainlearn.scheduling.memory import RATINGS, Rating
from plainlearn.tutor.comparing import GuessComparison, is_same
from plainlearn.tutor.offline import Assessment, OpenQuestion, Tutor
from plainlearn.vocab.entry import PHRASE, WORD
from plainlearn.workspace.content import OPEN_KINDS
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, deferred

BURY = Action("bury", deferred("bury"), "b", ("bury",))
SUSPEND = Action("suspend", deferred("suspend"), "!", ("suspend",))
_ENTRY = Action("entry", deferred("full entry"), "f")
_EXPLAIN = Action("explain", deferred("explain"), "?")
_MNEMONIC = Action("mnemonic", deferred("mnemonic"), "m")
_CORRECT = Action("correct", deferred("add the correction"), "y")
_CORRECTIONS_DECK = "corrections"
_LEFT_MS = 300_000


class Checked(NamedTuple):
    """A short guess is compared with the answer, and a written one is assessed."""

    comparison: GuessComparison | None = None
    assessment: Assessment | None = None


def check(collection: Collection, tutor: Tutor, card: Card, guess: str) -> Checked:
    if not guess:
        return Checked()
    if card.kind not in OPEN_KINDS:
        return Checked(comparison=tutor.check_guess(card, guess))
    # It is on disk before the tutor sees it, so no failure of a model can lose it.
    collection.record(About(card, Answered(text=guess)))
    question = OpenQuestion(card.kind, card.front, card.back, card.details.get("points", ()))
    return Checked(assessment=tutor.assess(question, guess))


@dataclass(slots=True)
class Asked:
    """The card that is being asked, and what has been said about it so far."""

    card: Card
    front: Front
    # How long the answer took. It is known once the back is shown.
    ms: int | None = None
    guess: str = ""
    # The answer to a quiz's first question.
    recall: str | None = None
    checked: Checked = field(default_factory=Checked)
    remarks: list[Block] = field(default_factory=list)
    # A card that the model proposed, until it is added.
    correction: NewCard | None = None
    # It is known beforehand, so that a device which takes the press over can use it too.
    rating_id: str = field(default_factory=history.new_id)

    def follow(self, card: Card) -> Card:
        """A device's rating may be about the earlier text, and two versions must not share an id."""
        if card.version != self.card.version:
            self.rating_id = history.new_id()
        self.card = card
        return card


class Reviewer(Activity):
    """An activity that goes through the cards of its `sitting`."""

    kept: ClassVar[tuple[str, ...]] = ("asked", "_correctable")
    sitting: Sitting

    def __init__(self, context: Context, scope: Scope = EVERYTHING) -> None:
        super().__init__(context)
        self.scope = scope
        self.asked: Asked | None = None
        # The card that was just rated, while its correction is on offer.
        self._correctable: Asked | None = None
        self._is_just_restored = False

    def restore(self, state: State) -> None:
        super().restore(state)
        self._is_just_restored = True

    def undo(self) -> CardResult | None:
        """Take back what was last done with a card. That card comes next."""
        result = self.sitting.undo()
        undone = result and _("Undone: {what}", what=short_front(result.card.front))
        self._tell(Text(undone or _("There is nothing to undo in this sitting."), "muted"))
        self._leave_card()
        return result

    def reveal(self, asked: Asked, guess: str) -> None:
        """Go from the front of the card that is being asked to its back."""
        ms = self._ms_on_page()
        if not self.collection.is_current(asked.card):
            self.collection.refresh()
        card = asked.follow(self._as_edited(asked.card))
        asked.checked = comparison, assessment = check(self.collection, self.tutor, card, guess)
        asked.ms = ms
        self._withdraw()
        if comparison:
            asked.guess = guess
            asked.remarks.append(_compared(comparison))
        if assessment:
            asked.correction = assessment.correction
            asked.remarks.append(Feedback([Quote(guess), *self._assessed(assessment)]))

    def _undo_after_end(self) -> None:
        """The same sitting goes on, and is summed up anew."""
        self._unfinish()
        self.undo()

    def _next(self) -> Step | None:
        was_restored, self._is_just_restored = self._is_just_restored, False
        if self._correctable:
            return self._correction_step(self._correctable)
        if was_restored and self.asked:
            # An answer that is on its way is for this card as it was shown.
            return self._front_step(self.asked) if self.asked.ms is None else self._back_step(self.asked)
        if (asked := self.asked) and asked.ms is not None:
            # A card whose back is showing stays, unless it was left and has been rated elsewhere, as it is offline.
            current = self._as_edited(asked.card)
            if current.memory.reps == asked.card.memory.reps or self._ms_on_page() < _LEFT_MS:
                asked.follow(current)
                return self._back_step(asked)
            asked = None
        if not (card := self.sitting.next_card()):
            self.asked = None
            return None
        if not asked or asked.card.version != card.version:
            card = self.context.as_shown(card)
            self.asked = asked = Asked(card, Front(card))
            self._turn_page()
        return self._front_step(asked)

    def _front_step(self, asked: Asked) -> Step:
        card = asked.card
        prompt = front_prompt(card, asked.front, **self._surroundings(asked))
        return Step(
            prompt,
            lambda answer: self.reveal(asked, answer.value.strip()),
            self._card_actions(asked),
            # A word such as "stop" is a guess when it is the answer.
            lambda line: line if line and is_same(line, card.answers) else None,
        )

    def _back_step(self, asked: Asked) -> Step:
        card = asked.card
        prompt = back_prompt(self.sitting, card, asked.front, asked.remarks, **self._surroundings(asked))
        helps: dict[Action, Callable[[], object]] = {}
        if self.tutor.model:
            helps[_EXPLAIN] = lambda: self._add_aside(asked, self.tutor.explain(card.front, card.back))
            helps[_MNEMONIC] = lambda: self._add_aside(asked, self.tutor.mnemonic(card.front, card.back))
        if asked.correction:
            helps[_CORRECT] = lambda: self._add_correction(asked)
        return Step(
            prompt, lambda answer: self._rate(asked, RATINGS[answer.value]), {**helps, **self._card_actions(asked)}
        )

    def _correction_step(self, asked: Asked) -> Step:
        def take(answer: Answer) -> None:
            if answer.value == YES:
                self._add_correction(asked)
            self._correctable = None

        body = (asked.front, Back(asked.card), *asked.remarks)
        return Step(
            Confirm(heading=self._heading(asked.card), body=body, question=_("Add this correction as a card?")), take
        )

    def _card_actions(self, asked: Asked) -> Actions:
        card = asked.card
        offered: dict[Action, Callable[[], object]] = {
            UNDO: self.undo,
            BURY: lambda: self._bury(card),
            SUSPEND: lambda: self._suspend(card),
        }
        if card.file != history.FOLDER:
            offered[EDIT] = lambda: self._ask_anew(card)
        if asked.ms is None:
            offered[SHOW] = lambda: self.reveal(asked, "")
        elif card.kind in (WORD, PHRASE) and not any(isinstance(block, Word) for block in asked.remarks):
            return {_ENTRY: lambda: self._show_entry(asked), **offered}
        return offered

    def _show_entry(self, asked: Asked) -> None:
        asked.remarks.append(Word(Vocabulary(self.collection).item_of(asked.card), is_revealed=True, is_whole=True))

    def _surroundings(self, asked: Asked) -> Surroundings:
        heading, countdown = self._heading(asked.card), self._countdown()
        return {"heading": heading, "countdown": countdown, "late_fields": self._late_fields(asked)}

    def _heading(self, card: Card) -> Heading:
        return Heading(card.deck.name, self._badge(card), card.state, *self.sitting.progress(card))

    def _badge(self, card: Card) -> str:
        if self.sitting.has_met(card):
            return _("once more")
        return _("cram") if self.sitting.flow == CRAM else state_name(card.state)

    def _countdown(self) -> Countdown | None:
        return None

    def _late_fields(self, asked: Asked) -> dict[str, str]:
        card = asked.card
        return {"card": card.version, "reps": str(card.memory.reps), "flow": self.sitting.flow, "once": asked.rating_id}

    def _as_edited(self, card: Card) -> Card:
        """A card that was never studied has no lineage, and is known by its place and question."""
        if card.file == history.FOLDER:
            return card
        if found := self.collection.find(card.version):
            return found
        in_place = self.collection.cards_at(card.file, card.line)
        return next((other for other in in_place if other.front == card.front), card)

    def _assessed(self, assessment: Assessment) -> Iterator[Text]:
        if assessment.comment or assessment.mentioned or assessment.missed:
            by_model = assessment.model and _("The model {name} says:", name=assessment.model)
            yield Text(by_model or _("Key points, going by their words alone:"), "muted")
        yield from (Text(f"✓ {point.partition(' | ')[0]}", "right") for point in assessment.mentioned)
        yield from (Text(f"✗ {point.partition(' | ')[0]}", "partly") for point in assessment.missed)
        if assessment.comment:
            yield Text(assessment.comment)
        if assessment.suggested:
            suggested = rating_name(self.sitting.offered(assessment.suggested).word)
            yield Text(_("It suggests {rating}. You decide.", rating=suggested))
        if correction := assessment.correction:
            yield Text(f"\nQ: {correction.front}\nA: {correction.back}")

    def _add_aside(self, asked: Asked, text: str | None) -> None:
        if text:
            asked.remarks.append(
                Feedback([Text(_("The model {name} says:", name=self.tutor.model), "muted"), Text(text)])
            )
        else:
            self._tell(Text(_("The model is not answering."), "warning"))

    def _add_correction(self, asked: Asked) -> None:
        assert asked.correction
        remark = f"from {asked.card.place}; written by the model {self.tutor.model}"
        try:
            added = add_card(self.collection, _CORRECTIONS_DECK, asked.correction._replace(remark=remark))
        except LearnError as error:
            self.context.warn(str(error))
        else:
            self._tell(Text(_("Written: {names}", names=added[0].place), "muted"))
        asked.correction = None

    def _rate(self, asked: Asked, rating: Rating) -> Card:
        """Returns the card with its new schedule."""
        suggested = asked.checked.assessment and asked.checked.assessment.suggested
        done_before = len(self.sitting.results)
        card = self.sitting.rate(
            asked.card,
            rating,
            asked.ms,
            asked.guess,
            recall=asked.recall,
            suggested=suggested.word if suggested else None,
            id_=asked.rating_id,
        )
        if len(self.sitting.results) == done_before:
            self._tell(Text(_("Undone: {what}", what=short_front(card.front)), "muted"))
            self._leave_card()
            return card
        name = rating_name(rating.word)
        self._tell(
            Text(name if self.sitting.flow == CRAM else f"{name}: {outlook(self.collection, card)}", TONES[rating])
        )
        if rating is Rating.AGAIN and (notice := leech_notice(self.collection, card)):
            self._tell(Text(notice, "warning"))
        self._done_with_card()
        self._correctable = asked if asked.correction else None
        return card

    def _bury(self, card: Card) -> None:
        self.sitting.bury(card)
        self._tell(Text(_("Buried until tomorrow."), "muted"))
        self._done_with_card()

    def _suspend(self, card: Card) -> None:
        self.sitting.suspend(card)
        self._tell(
            Text(_("Suspended. The card list or `learn unsuspend {id}` brings it back.", id=card.id[:8]), "muted")
        )
        self._done_with_card()

    def _ask_anew(self, card: Card) -> None:
        self.sitting.return_to(card)
        self._leave_card()

    def _done_with_card(self) -> None:
        """It was rated, buried or suspended."""
        self._leave_card()

    def _leave_card(self) -> None:
        self.asked = self._correctable = None
        self._withdraw()

    def _outlook(self) -> Iterator[Text]:
        """What is still to come, for the end of a sitting."""
        queue = DayQueue(self.collection, self.scope)
        counts = queue.counts()
        yield Text(_("Still waiting today: {n}.", n=counts.today))
        if line := step_line(queue):
            yield Text(line)
        if counts.next_day:
            yield Text(_("Next review: {when}.", when=when(counts.next_day, self.collection.today())))
        if reminder := self.context.next_reminder():
            yield Text(_("Next reminder: {when}.", when=f"{reminder:%Y-%m-%d %H:%M}"))


def _compared(comparison: GuessComparison) -> Feedback:
    mark = "✓ " if comparison.same else "≈ " if comparison.nearly else ""
    tone: Tone = "right" if mark else "partly"
    typed = Text(mark + _("You typed: {guess}", guess=comparison.guess), tone)
    return Feedback([typed, Difference(comparison.difference)] if comparison.difference else [typed], tone)
