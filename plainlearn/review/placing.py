"""The one place that decides where a rating puts a card: in a step, on a lighter day, or before an exam."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from plainlearn.collection.agenda import Agenda
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.history.events import Rated
from plainlearn.scheduling.exam import before_exam
from plainlearn.scheduling.fsrs import Fsrs, draw_for
from plainlearn.scheduling.memory import Memory, Rating, Review, after
from plainlearn.scheduling.placement import Placement, drawn, lightest, next_step, placed
from plainlearn.scheduling.schedulers import scheduler_with
from plainlearn.workspace.clock import StudyDay, study_day
from plainlearn.workspace.deck_options import options_for

# Further out, so little is scheduled yet that the loads say nothing.
_LONGEST_BALANCED = 90
# A day on which a sibling is due would bury one of the two.
_SHARE_BESIDE_SIBLING = 0.2


class Outcome(NamedTuple):
    memory: Memory
    placement: Placement


class Placer:
    """What each rating would do to a card now, or `at` another time."""

    def __init__(self, collection: Collection, card: Card, at: datetime | None = None) -> None:
        self._collection, self._card, self._now = collection, card, at or collection.now()
        self.options = options_for(card.deck, collection.settings)
        self._scheduler = scheduler_with(self.options)
        self.today = study_day(self._now, collection.settings.day_starts_at)
        self._outcomes: dict[Review, Outcome] = {}

    def fields(self, rating: Rating, score: int | None = None) -> dict[str, Any]:
        """For the rating's line. Under the default options there are none."""
        options = self.options
        if not (options.learning_steps or options.relearning_steps or self._moves_days):
            return {}
        due, wait, step = self.outcome(rating, score).placement
        steps = {"learning_step" if step > 0 else "relearning_step": abs(step)} if step else {}
        return {**steps, "wait": wait, "due": due and due.isoformat()}

    def outcome(self, rating: Rating, score: int | None = None) -> Outcome:
        if (review := Review(rating, self.today, score)) not in self._outcomes:
            memory = self._scheduler.advance(self._card.memory, [review], self._card.id)
            placement = self._in_step(rating) or self._on_a_good_day(memory, rating)
            memory = placed(memory, placement, int(self._now.timestamp()), self._scheduler.longest)
            self._outcomes[review] = Outcome(before_exam(memory, self.options.exam_date, self._card.id), placement)
        return self._outcomes[review]

    def suspends(self, rating: Rating) -> bool:
        """Whether it makes a leech that is to be suspended."""
        card = self._card
        if rating is not Rating.AGAIN or self.options.leech_action != "suspend" or card.state == "suspended":
            return False
        lapses, least = self.outcome(rating).memory.lapses, self.options.leech_lapses
        # As in Anki, a leech that was brought back is suspended again after half as many lapses.
        return lapses > card.memory.lapses and lapses >= least and (lapses - least) % -(-least // 2) == 0

    def after(self, event: Rated, rating: Rating) -> Memory:
        """The memory that replay will make of a rating's line."""
        memory = self._scheduler.advance(self._card.memory, [Review(rating, event.day)], self._card.id)
        step = event.learning_step or -(event.relearning_step or 0)
        placement = Placement(StudyDay.fromisoformat(event.due) if event.due else None, event.wait, step)
        memory = placed(memory, placement, int(event.at.timestamp()), self._scheduler.longest)
        return before_exam(memory, self.options.exam_date, self._card.id)

    @property
    def _moves_days(self) -> bool:
        return self.options.load_balance or bool(self.options.easy_days)

    def _in_step(self, rating: Rating) -> Placement | None:
        found = next_step(self._card.memory, rating, self.options.learning_steps, self.options.relearning_steps)
        if not found or not isinstance(self._scheduler, Fsrs):
            return None
        step, seconds = found
        day = study_day(self._now + timedelta(seconds=seconds), self._collection.settings.day_starts_at)
        return Placement(day, None, step) if day > self.today else Placement(None, seconds, step)

    def _on_a_good_day(self, memory: Memory, rating: Rating) -> Placement:
        """Within the days over which the scheduler would spread the card anyway."""
        if not (self._moves_days and isinstance(self._scheduler, Fsrs) and memory.interval and memory.last_day):
            return Placement()
        start, easy_days = memory.last_day, self.options.easy_days
        window = self._between_neighbours(self._scheduler, self._scheduler.window(memory), rating)
        shares = {days: easy_days[after(start, days).weekday()] if easy_days else 1.0 for days in window}
        if not self.options.load_balance or window.start > _LONGEST_BALANCED:
            return Placement(after(start, drawn(shares, draw_for(self._card.id, memory.reps))))
        note = self._card.note if "review" in self.options.bury_siblings else None
        loads = {}
        for day, cards, siblings in Agenda(self._collection).loads(
            after(start, window[0]), after(start, window[-1]), self._card.id, note
        ):
            loads[(day - start).days] = cards
            shares[(day - start).days] *= _SHARE_BESIDE_SIBLING if siblings else 1
        return Placement(after(start, lightest(shares, loads)))

    def _between_neighbours(self, fsrs: Fsrs, window: range, rating: Rating) -> range:
        """A better rating waits longer. Good has the first choice, or Hard's would keep pushing it later."""
        least, most = window[0], window[-1]
        if fsrs.lowest_outdone(self._card.memory, Rating.EASY, self.today) > max(rating - 1, Rating.HARD):
            return window
        if rating is Rating.HARD:
            most = max(min(most, self.outcome(Rating.GOOD).memory.interval - 1), least)
        elif rating is Rating.GOOD:
            hard = fsrs.advance(self._card.memory, [Review(Rating.HARD, self.today)], self._card.id)
            least = max(least, fsrs.window(hard)[0] + 1)
        elif not (good := self.outcome(Rating.GOOD)).placement.step:
            least = max(least, good.memory.interval + 1)
        least = min(least, fsrs.longest)
        return range(least, max(most, least) + 1)
