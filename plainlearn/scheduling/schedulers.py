"""Which scheduler a deck uses, and those that take one step a day at most: `ladder`, `sm2` and `steps`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache

from plainlearn.scheduling.fsrs import Fsrs
from plainlearn.scheduling.memory import LONGEST_INTERVAL, Memory, Rating, Review, Scheduler, after
from plainlearn.workspace.content import Deck
from plainlearn.workspace.deck_options import Options, options_for
from plainlearn.workspace.settings import CURVES, Settings

_fsrs = lru_cache(maxsize=32)(Fsrs)


def scheduler_for(deck: Deck, settings: Settings) -> Scheduler:
    return scheduler_with(options_for(deck, settings))


def scheduler_with(options: Options) -> Scheduler:
    longest = options.maximum_interval
    match options.scheduler:
        case "ladder":
            return Ladder(CURVES[options.curve] if isinstance(options.curve, str) else options.curve, longest)
        case "sm2":
            return Sm2(longest)
        case "steps":
            return Steps(longest)
        case _:
            return _fsrs(options.fsrs_parameters, options.retention, longest)


class _OneStepADay(ABC):
    """A second pass on one study day only clears the retry. Again always resets, with one lapse a day."""

    def __init__(self, longest: int = LONGEST_INTERVAL) -> None:
        self.longest = longest

    def advance(self, memory: Memory, reviews: Sequence[Review], card: str) -> Memory:
        for review in reviews:
            memory = self._rate(memory, review)._replace(reps=memory.reps + 1)
        return memory

    def _rate(self, memory: Memory, review: Review) -> Memory:
        day = max(review.day, memory.last_day or review.day)
        if review.rating is Rating.AGAIN:
            if memory.last_lapse != day:
                memory = self._lapse(memory, review)._replace(lapses=memory.lapses + 1, last_lapse=day)
            return memory._replace(
                stage="learning", step=0, interval=1, due=after(day, 1), retry=review.day, last_day=day
            )
        if memory.last_day == day:
            return memory._replace(retry=None)
        memory = self._pass(memory, review)
        memory = memory._replace(interval=min(memory.interval, self.longest))
        due = None if memory.stage == "mastered" else after(day, memory.interval)
        return memory._replace(due=due, retry=None, last_day=day)

    def _lapse(self, memory: Memory, review: Review) -> Memory:
        return memory

    @abstractmethod
    def _pass(self, memory: Memory, review: Review) -> Memory:
        """Set the stage, step and interval."""


class Ladder(_OneStepADay):
    def __init__(self, curve: Sequence[int], longest: int = LONGEST_INTERVAL) -> None:
        super().__init__(longest)
        self._curve = curve

    def step_at(self, interval: int) -> int:
        return sum(days <= interval for days in self._curve[1:])

    def _pass(self, memory: Memory, review: Review) -> Memory:
        top = len(self._curve) - 1
        step = min(memory.step + review.rating - Rating.HARD, top)
        memory = memory._replace(step=step, interval=self._curve[step])
        if review.rating is Rating.HARD and memory.stage in ("new", "learning"):
            return memory._replace(stage="learning")
        return memory._replace(stage="mastered" if review.rating is Rating.EASY and step == top else "review")


class Sm2(_OneStepADay):
    def step_at(self, interval: int) -> int:
        return (interval >= 1) + (interval >= 6)

    def _lapse(self, memory: Memory, review: Review) -> Memory:
        return memory._replace(ease=_next_ease(memory.ease, _quality(review)))

    def _pass(self, memory: Memory, review: Review) -> Memory:
        grown = -(-memory.interval * memory.ease // 100)
        return memory._replace(
            stage="review",
            step=memory.step + 1,
            interval=(1, 6)[memory.step] if memory.step < 2 else max(grown, 1),
            ease=_next_ease(memory.ease, _quality(review)),
        )


def _quality(review: Review) -> int:
    return (1, 3, 4, 5)[review.rating - 1] if review.score is None else review.score // 2


def _next_ease(ease: int, quality: int) -> int:
    miss = 5 - quality
    return max(130, ease + 10 - miss * (8 + 2 * miss))


class Steps(_OneStepADay):
    DAYS = (1, 3, 7)

    def step_at(self, interval: int) -> int:
        return sum(days <= interval for days in self.DAYS[1:])

    def _pass(self, memory: Memory, review: Review) -> Memory:
        step = memory.step + 1
        if step >= len(self.DAYS):
            return memory._replace(stage="mastered", step=len(self.DAYS))
        return memory._replace(stage="review", step=step, interval=self.DAYS[step])
