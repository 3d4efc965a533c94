"""A timed sprint over all materials, and the short test after it."""

import math
import random
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, takewhile
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

from plainlearn.activity.base import Actions, Context, Step
from plainlearn.activity.blocks import Block, CardLinks, Figure, Figures, Text, Title
from plainlearn.activity.prompts import STOP, UNDO, Action, Countdown, End, Heading, Read, Variant
from plainlearn.activity.resuming import State, Stopwatch
from plainlearn.collection.agenda import Agenda, Waiting
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import EVERYTHING, Scope
from plainlearn.history.events import SPRINT, SPRINT_TEST, Rated, SittingEnded
from plainlearn.review.queue import DayQueue
from plainlearn.review.reviewer import Reviewer
from plainlearn.review.sitting import CardResult, Sitting, Summary, Supply
from plainlearn.review.wording import deck_name
from plainlearn.scheduling.fsrs import Fsrs
from plainlearn.scheduling.memory import RATINGS, Memory, Rating
from plainlearn.workspace.deck_options import options_for
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, deferred

MOST_CARDS = {15: 20, 25: 35, 45: 60}
USUAL_MINUTES, BREAK_SECONDS = 25, 300
_LEAST_CARDS, _TEST_CARDS, _CHECK_EVERY = 15, 5, 10
# Ratings older than this are no part of a sprint that is finished from history.
_LONGEST_SECONDS = 12 * 3600
_START = Action("start", deferred("Start"))
_TEST = Action("test", deferred("Start the test"))
_CANCEL = replace(STOP, label=deferred("Cancel"), words=(*STOP.words, "n", "no"))
_SKIP_TEST = replace(_CANCEL, label=deferred("Skip the test"))
Item = TypeVar("Item")


class Pace(NamedTuple):
    cards_left: int
    # For those, at the learner's pace so far.
    minutes_needed: int


class Report(NamedTuple):
    """Shares are whole percentages, or None where there was nothing to measure."""

    minutes: int
    summary: Summary
    retention: int | None
    tested: int
    test_retention: int | None
    # What FSRS expected before the sprint, and for how many of its cards. It knows nothing of new ones.
    predicted: int | None
    predicted_cards: int

    @property
    def gain(self) -> int | None:
        return None if self.retention is None or self.test_retention is None else self.test_retention - self.retention

    def figures(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if name != "summary"} | {"gain": self.gain}

    def as_json(self) -> dict[str, Any]:
        return self.summary.as_json() | self.figures()


class Sprint(Reviewer):
    """Its start, its cards against the clock, a break, and a test of a few of them."""

    kept = ("cards", "_timed", "_tested", "has_begun", "report", "_started", "_break")

    def __init__(
        self, context: Context, minutes: int, scope: Scope = EVERYTHING, chance: random.Random | None = None
    ) -> None:
        super().__init__(context, scope)
        collection, self.minutes, self._chance = context.collection, minutes, chance or random.Random()
        chosen = [collection.card(id_) for id_ in _choose(collection, scope, MOST_CARDS[minutes])]
        self.cards = interleave(chosen, lambda card: card.deck.material, self._chance)
        self.sitting = self._timed = _sitting(collection, self._supply, len(self.cards), SPRINT)
        self.has_begun = False
        self.report: Report | None = None
        self._started = collection.now(), Stopwatch()
        self._break: Stopwatch | None = None
        # Once the test has begun.
        self._tested: list[Card] | None = None

    def state(self) -> dict[str, Any]:
        return super().state() | {"test": None if self.sitting is self._timed else self.sitting.state()}

    def restore(self, state: State) -> None:
        super().restore(state)
        if self._tested is not None:
            self.sitting = self._test_of(self._tested)
            self.sitting.restore(state["test"])

    @property
    def materials(self) -> list[str]:
        return sorted({card.deck.material for card in self.cards})

    def elapsed(self) -> float:
        """Seconds by the clock, or by the system's own count if the clock has stopped or been set back."""
        return max((self.collection.now() - self._started[0]).total_seconds(), self._started[1].seconds)

    def pace(self) -> Pace | None:
        """It is told after every tenth card."""
        done = len(self._timed.results)
        if not done or done % _CHECK_EVERY or self.sitting is not self._timed:
            return None
        left = len(self.cards) - done
        return Pace(left, math.ceil(round(self.elapsed() / done * left / 60, 6)))

    def awaits_test(self) -> bool:
        return self.sitting is self._timed and not self.is_over and bool(self._timed.summary().cards)

    def begin_test(self) -> None:
        rated = [result.card for result in self._timed.results if result.rating]
        self._tested = self._chance.sample(rated, min(_TEST_CARDS, len(rated)))
        self.sitting = self._test_of(self._tested)
        self._leave_card()

    def _test_of(self, cards: list[Card]) -> Sitting:
        return _sitting(self.collection, lambda: self._still_askable(cards), len(cards), SPRINT_TEST)

    def result(self) -> dict[str, Any] | None:
        return self.report and self.report.as_json()

    def _next(self) -> Step | None:
        if not self.has_begun:
            return self._start_step() if self.cards else None
        return super()._next() or (self._break_step() if self.awaits_test() else None)

    def _start_step(self) -> Step:
        def start() -> None:
            self.has_begun, self._started = True, (self.collection.now(), Stopwatch())

        body: list[Block] = [
            Title(_("Sprint: {n} minutes", n=self.minutes)),
            Text(_("Materials: {names}", names=", ".join(map(deck_name, self.materials)))),
            Text(_("Cards: {n}", n=len(self.cards))),
        ]
        lengths = [Variant(_("{n} min", n=n), "minutes", str(n), n == self.minutes) for n in MOST_CARDS]
        prompt = Read(body=body, cue=_("Enter starts the sprint. "), variants=lengths)
        return Step(prompt, actions={_START: start, _CANCEL: self.stop})

    def _break_step(self) -> Step:
        if self._break is None:
            self._break = Stopwatch()
            self._turn_page()
        summary, is_cut_short = self._timed.summary(), len(self._timed.results) < len(self.cards)
        share = _percent(summary.passed)
        figures = Figures(
            [Figure(_("Cards"), str(summary.cards)), Figure(_("Sprint retention"), share)],
            [_("Cards reviewed: {n}  |  Session retention: {share}", n=summary.cards, share=share)],
        )
        title = (
            _("Time is up. Take a 5-minute break.") if is_cut_short else _("Sprint complete. Take a 5-minute break.")
        )
        prompt = Read(
            heading=Heading(),
            countdown=Countdown(
                self._break.began + BREAK_SECONDS,
                _("The break is over"),
                _("The break is over. Enter starts the test. "),
            ),
            body=[Title(title), figures],
            cue=_("Enter skips to the test. "),
        )
        return Step(prompt, actions={_TEST: self.begin_test, _SKIP_TEST: self.stop, UNDO: self.undo})

    def _badge(self, card: Card) -> str:
        return super()._badge(card) if self.sitting is self._timed else _("test")

    def _countdown(self) -> Countdown | None:
        ends = time.monotonic() + self._seconds_left()
        return Countdown(ends, _("Last card")) if self.sitting is self._timed else None

    def _done_with_card(self) -> None:
        super()._done_with_card()
        if (pace := self.pace()) and pace.cards_left and self._seconds_left() > 0:
            told = _(
                "Cards remaining: {n}  |  Estimated time: {minutes} min", n=pace.cards_left, minutes=pace.minutes_needed
            )
            self._tell(Text(told, "strong"))

    def _leave_card(self) -> None:
        super()._leave_card()
        self._break = None

    def _finish(self) -> None:
        """A sprint that was planned and never begun leaves no trace."""
        if self.has_begun:
            test = None if self.sitting is self._timed else self.sitting
            self.report = _finished(self.minutes, self._timed, test, self.context.warn)

    def _unfinish(self) -> None:
        self._timed.unfinish()
        self.report = None

    def _ending(self) -> Step:
        if self.report:
            body = [*_reported(self.report), *self._outlook(), CardLinks(_("Missed"), self.report.summary.missed)]
            undo: Actions = {UNDO: self._undo_after_end} if self.sitting.results else {}
            return Step(End(heading=Heading(), body=body), actions=undo)
        if self.cards:
            return Step(End())
        advice = Text(_("There are no cards for a sprint. `learn add` adds some."))
        return Step(End(body=[Title(_("No cards yet")), advice], is_idle=True))

    def _seconds_left(self) -> float:
        return self.minutes * 60 - self.elapsed()

    def _supply(self) -> Iterator[str]:
        return self._still_askable(self.cards if not self.has_begun or self._seconds_left() > 0 else [])

    def _still_askable(self, cards: list[Card]) -> Iterator[str]:
        found = (self.collection.find(card.version) for card in cards)
        return (card.id for card in found if card and card.state != "suspended")

    def finish_from_history(self) -> None:
        """End with this device's sprint ratings since its last sprint, as `learn grade --flow` gives them.

        What FSRS had predicted is then not known.
        """
        collection = self.collection
        with collection.lock:
            collection.refresh()
            self.begin_test()
            sittings, now = {SPRINT: self._timed, SPRINT_TEST: self.sitting}, collection.now()
            written = collection.last_written(Rated, SittingEnded)
            recent = takewhile(lambda event: (now - event.at).total_seconds() < _LONGEST_SECONDS, written)
            own = takewhile(
                lambda event: isinstance(event, Rated), (event for event in recent if event.flow in sittings)
            )
            for event in reversed(list(own)):
                if isinstance(event, Rated) and (card := collection.find(event.version or "")):
                    result = CardResult(card._replace(memory=Memory()), [event], RATINGS[event.rating])
                    sittings[str(event.flow)].add(result)
            if not self._timed.results:
                raise LearnError(_("no sprint is under way; rate its cards with `learn grade ID RATING --flow sprint`"))
            self.has_begun, self.is_idle = True, False
            self.stop()


def _sitting(collection: Collection, supply: Supply, size: int, flow: str) -> Sitting:
    return Sitting(collection, supply, size, flow, retries=False, ratings=(Rating.AGAIN, Rating.GOOD))


def _finished(minutes: int, timed: Sitting, test: Sitting | None, warn: Callable[[str], None]) -> Report:
    """Write the journal's entry, however far the sprint got."""
    settings, today = timed.collection.settings, timed.collection.today()
    cards = [result.card for result in timed.results if result.rating]
    recalls = [Fsrs(options_for(card.deck, settings).fsrs_parameters).recall(card.memory, today) for card in cards]
    known = [recall for recall in recalls if recall is not None]
    summary = timed.summary()
    tested = test.summary() if test else summary._replace(cards=0)
    predicted = round(100 * fmean(known)) if known else None
    report = Report(minutes, summary, summary.passed, tested.cards, tested.passed, predicted, len(known))
    timed.finish(warn, report.figures())
    return report


def _reported(report: Report) -> Iterator[Block]:
    cards, retention = report.summary.cards, _percent(report.retention)
    figures = [Figure(_("Cards"), str(cards)), Figure(_("Sprint retention"), retention)]
    lines = [_("Cards: {n}", n=cards), _("Sprint retention:      {share}", share=retention)]
    if report.gain is not None:
        in_test, gain = _percent(report.test_retention), f"{report.gain:+}%"
        figures += [Figure(_("Test retention"), in_test), Figure(_("Gain"), gain)]
        lines += [_("Post-sprint retention: {share}", share=in_test), _("Session gain:          {share}", share=gain)]
    yield Title(_("Post-sprint test complete.") if report.tested else _("Sprint ended, with no test."))
    yield Figures(figures, lines)
    if report.predicted_cards:
        yield Text(_("FSRS predicted:        {share}", share=f"{report.predicted}% ({report.predicted_cards}/{cards})"))


def _percent(share: int | None) -> str:
    return "-" if share is None else f"{share}%"


def _choose(collection: Collection, scope: Scope, most: int) -> list[str]:
    """Due cards; and under fifteen, new ones and then those due soonest. The daily limits do not apply."""
    agenda, queue = Agenda(collection, scope), DayQueue(collection, scope)
    shown = set(queue.held_notes)

    def without_siblings(cards: Iterable[Waiting]) -> Iterator[Waiting]:
        for card in cards:
            if not (card.note in shown and queue.is_buried(card)):
                shown.update([card.note] if card.note is not None else [])
                yield card

    chosen = [*queue.retries(), *(card.id for card in _in_rotation(without_siblings(queue.due_cards())))][:most]
    if (room := _LEAST_CARDS - len(chosen)) > 0:
        more = without_siblings(chain(queue.new_cards(2 * _LEAST_CARDS), agenda.upcoming()))
        chosen += [card.id for card in islice(more, room)]
    return chosen


def _in_rotation(cards: Iterable[Waiting]) -> list[Waiting]:
    """Each material's oldest card, then each one's second oldest, so that a backlog in one leaves room for others."""
    seen: Counter[str] = Counter()
    ranked = []
    for card in cards:
        seen[card.material] += 1
        ranked.append((seen[card.material], card))
    return [card for _rank, card in sorted(ranked, key=lambda pair: pair[0])]


def interleave(items: Sequence[Item], material: Callable[[Item], str], chance: random.Random) -> list[Item]:
    """A random order with as few neighbours of one material as any order has."""
    waiting, left = chance.sample(items, len(items)), Counter(map(material, items))
    order: list[Item] = []
    last = None
    while waiting:
        # The next card may be any that leaves the best outcome within reach.
        clashes = {name: (name == last) + _fewest_clashes(left - Counter([name]), name) for name in +left}
        best = min(clashes.values())
        order.append(waiting.pop(next(i for i, item in enumerate(waiting) if clashes[material(item)] == best)))
        last = material(order[-1])
        left[last] -= 1
    return order


def _fewest_clashes(left: Counter[str], last: str) -> int:
    """A material clashes once for each card that the others are too few to keep apart."""
    total = left.total()
    return max([0, *(2 * count - total - 1 + (name == last) for name, count in left.items())])
