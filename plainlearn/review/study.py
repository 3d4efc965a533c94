"""Studying: one sitting after another, with a summary of each."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar

from plainlearn.activity.base import Context, Step
from plainlearn.activity.blocks import Block, CardLinks, Figure, Figures, Text, Title
from plainlearn.activity.prompts import UNDO, Action, End, Heading, Variant
from plainlearn.collection.agenda import Agenda
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import EVERYTHING, Scope
from plainlearn.history.events import CRAM
from plainlearn.review.card_prompts import TONES
from plainlearn.review.filtered import filtered_deck, gather
from plainlearn.review.held_back import extend_today
from plainlearn.review.queue import Counts, DayQueue, RunningQueue
from plainlearn.review.reviewer import Reviewer
from plainlearn.review.sitting import Sitting
from plainlearn.review.wording import rating_name, step_line, when
from plainlearn.scheduling.memory import Rating
from plainlearn.workspace.messages import _, deferred, plural

FLOW = "study"
_AGAIN = Action("again", deferred("Go on"), "y")
_MORE = Action("more", deferred("Ten more new cards today"), "m")


class Rounds(Reviewer):
    """Sittings for as long as there are cards and the learner wants them."""

    kept: ClassVar[tuple[str, ...]] = ("sitting", "_earlier", "_summaries")

    def __init__(self, context: Context, scope: Scope = EVERYTHING) -> None:
        super().__init__(context, scope)
        # The ids of the cards of the sittings before this one.
        self._earlier: set[str] = set()
        self._summaries: list[dict[str, Any]] = []
        self.sitting = self._new_sitting()

    @abstractmethod
    def _new_sitting(self) -> Sitting: ...

    @abstractmethod
    def _supply(self) -> Iterable[str]:
        """The ids of the cards that are waiting, best first."""

    @abstractmethod
    def _offer_of_more(self) -> str:
        """The question after a sitting, if there is to be one."""

    @abstractmethod
    def _idle_end(self) -> End:
        """Why there is nothing to ask."""

    def has_cards(self) -> bool:
        return any(self._supply())

    def result(self) -> dict[str, Any]:
        return {"sittings": self._summaries}

    def _met(self) -> set[str]:
        return self._earlier | {result.card.id for result in self.sitting.results}

    def _sit(self) -> None:
        self._earlier = self._met()
        self.sitting = self._new_sitting()
        self._leave_card()

    def _finish(self) -> None:
        self._summaries.append(self.sitting.finish(self.context.warn).as_json())

    def _unfinish(self) -> None:
        self.sitting.unfinish()
        self._summaries.pop()

    def _rating_names(self) -> dict[Rating, str]:
        return {rating: rating_name(rating.word) for rating in Rating}

    def _ending(self) -> Step:
        if self.is_idle:
            return Step(self._idle_end())
        summary, has_more = self.sitting.summary(), self.has_cards()
        figures = [Figure(name, str(summary.ratings.get(r, 0)), TONES[r]) for r, name in self._rating_names().items()]
        body: list[Block] = [
            Title(plural(summary.cards, "Reviewed {n} card.", "Reviewed {n} cards.")),
            *([Figures(figures)] if summary.cards else []),
            *self._outlook(),
            CardLinks(_("Missed"), summary.missed),
        ]
        offered: dict[Action, Callable[[], object]] = {_AGAIN: self._sit} if has_more else {}
        offered |= {UNDO: self._undo_after_end} if self.sitting.results else {}
        question = self._offer_of_more() if has_more and not self.was_stopped else ""
        return Step(End(heading=Heading(), body=body, question=question), actions=offered)


class Study(Rounds):
    """Due cards, oldest first, and then new ones. With a `limit`, no second sitting is offered.

    A saved search is studied as a filtered deck: its cards are gathered at the start, and each is asked until passed.
    """

    kept = ("_gathered",)

    def __init__(
        self,
        context: Context,
        scope: Scope = EVERYTHING,
        limit: int | None = None,
        cram: bool = False,
        hardest: bool = False,
    ) -> None:
        saved = None if hardest else filtered_deck(context.collection, scope)
        self._limit, self._cram, self._hardest = limit, cram or bool(saved and saved.cram), hardest
        self._gathered = saved and gather(context.collection, scope, saved)
        super().__init__(context, scope)

    def has_cards(self) -> bool:
        self._queue = RunningQueue(self.collection, self.scope)
        return super().has_cards()

    def _new_sitting(self) -> Sitting:
        self._queue = RunningQueue(self.collection, self.scope)
        size = self._limit or self.collection.settings.daily_target
        # A filtered deck's next sitting would not bring back a card that this one leaves in a step.
        is_one_of_many = not self._limit and self._gathered is None
        return Sitting(self.collection, self._supply, size, CRAM if self._cram else FLOW, is_one_of_many=is_one_of_many)

    def _supply(self) -> Iterable[str]:
        if self._gathered is not None:
            met = self._met()
            cards = (self.collection.find(id_) for id_ in self._gathered if id_ not in met)
            return (card.id for card in cards if card and card.state != "suspended")
        if not self._cram:
            return DayQueue(self.collection, self.scope).hardest() if self._hardest else self._queue
        agenda = Agenda(self.collection, self.scope)
        crammed = self._met()
        waiting = agenda.hardest() if self._hardest else agenda.everything()
        return (card.id for card in waiting if card.id not in crammed)

    def _outlook(self) -> Iterator[Text]:
        if self._gathered is None:
            yield from super()._outlook()
        else:
            yield Text(_("Still waiting today: {n}.", n=sum(1 for _id in self._supply())))

    def _ending(self) -> Step:
        step = super()._ending()
        is_plain = not (self._cram or self._hardest or self._gathered is not None) and len(self.scope.decks) < 2
        if is_plain and not self.has_cards() and DayQueue(self.collection, self.scope).new_cards(1):
            return Step(step.prompt, actions={**step.actions, _MORE: self._take_more})
        return step

    def _take_more(self) -> None:
        extend_today(self.collection, next(iter(self.scope.decks), None), 10, 0)
        self._sit()

    def _offer_of_more(self) -> str:
        return "" if self._limit else _("Another sitting?")

    def _idle_end(self) -> End:
        collection, has_any = self.collection, self.collection.has_cards()
        if has_any and (self._gathered is not None or not collection.has_cards(self.scope)):
            return End(body=[Title(_("No cards match.")), _how_to_add()], is_idle=True)
        if has_any and self._hardest:
            return End(body=[Title(_("No card that you have studied is left for today.")), _how_to_add()], is_idle=True)
        queue = DayQueue(collection, self.scope)
        if line := step_line(queue):
            return End(body=[Title(_("Nothing to study now.")), Text(line)], is_idle=True)
        body = [*_why_nothing_is_due(collection, queue.counts()), _how_to_add()]
        return End(body=body, variants=[Variant(_("Cram"), "cram", "1")] if has_any else [], is_idle=True)


def _why_nothing_is_due(collection: Collection, counts: Counts) -> Iterator[Block]:
    if not collection.has_cards():
        yield Title(_("No cards yet"))
        yield Text(_("There are no cards in {path}. `learn init --starter` adds some.", path=collection.workspace.root))
        return
    yield Title(_("Nothing more to study today."))
    if counts.next_day:
        yield Text(_("Next review: {when}.", when=when(counts.next_day, collection.today())))
    if counts.due or counts.new:
        held = _(
            "{due} due and {new} new cards wait for a daily limit or a sibling; `learn due --why` says which.",
            due=counts.due,
            new=counts.new,
        )
        yield Text(held, "muted")


def _how_to_add() -> Text:
    return Text(_("To add cards, run `learn add`, or write Q: and A: lines in a Markdown file."), "muted")
