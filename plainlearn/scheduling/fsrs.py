"""FSRS-6, on the code that Anki uses."""

import zlib
from collections.abc import Sequence
from typing import Any

from fsrs_rs_python import DEFAULT_PARAMETERS, FSRS, FSRSItem, FSRSReview, MemoryState, check_and_fill_parameters

from plainlearn.scheduling.memory import LONGEST_INTERVAL, Memory, Rating, Review, Stage, after
from plainlearn.workspace.clock import StudyDay

MASTERED_STABILITY = 90
_OUTCOMES = ("", "again", "hard", "good", "easy")
_EASE = Memory().ease


class _Steps(dict[int, FSRSReview]):
    """By eight times the days elapsed, plus the rating. Finding one is quicker than making it."""

    def __missing__(self, key: int) -> FSRSReview:
        return self.setdefault(key, FSRSReview(key % 8, key // 8))


_STEPS = _Steps()


class Fsrs:
    def __init__(
        self, parameters: Sequence[float] | None = None, retention: float = 0.9, longest: int = LONGEST_INTERVAL
    ) -> None:
        filled = check_and_fill_parameters(list(parameters or DEFAULT_PARAMETERS))
        self._model = FSRS(filled)
        self._decay = min(max(filled[20], 0.1), 0.8)
        self._retention, self.longest = retention, longest

    def advance(self, memory: Memory, reviews: Sequence[Review], card: str) -> Memory:
        if not reviews:
            return memory
        state = self._state(memory)
        day, retry, lapses, last_lapse = memory.last_day, memory.retry, memory.lapses, memory.last_lapse
        again, next_step = Rating.AGAIN, memory.learning_step
        steps: list[FSRSReview] = []
        for rating, rated_on, _score, left_in in reviews:
            in_step, next_step = next_step, left_in
            elapsed = (rated_on - day).days if day and rated_on > day else 0
            if elapsed or not day:
                day = rated_on
            if rating is not again:
                retry = None
            else:
                relearning = in_step or (retry is not None and not elapsed)
                if (state or steps or memory.stage == "review") and not relearning and last_lapse != day:
                    lapses, last_lapse = lapses + 1, day
                retry = rated_on
            steps.append(_STEPS[elapsed * 8 + rating])
        if len(steps) > 1:
            state = self._model.memory_state(FSRSItem(steps[:-1]), state)
        outcomes = self._model.next_states(state, self._retention, elapsed)
        state = getattr(outcomes, _OUTCOMES[rating]).memory
        assert state and day
        reps = memory.reps + len(reviews)
        lowest = _lowest_outdone(rating, elapsed, in_step)
        interval = 0 if retry else _interval(outcomes, lowest, rating, draw_for(card, reps), self.longest)
        stage: Stage = "learning" if retry else stage_of(state.stability)
        return Memory(
            stage, retry or after(day, interval), retry, reps, lapses, day, last_lapse, interval, 0, _EASE,
            state.stability, state.difficulty,
        )  # fmt: skip

    def window(self, memory: Memory) -> range:
        """The intervals over which a card is spread, given its memory after a pass."""
        assert memory.stability
        window = _window(min(self._model.next_interval(memory.stability, self._retention, 0), self.longest))
        return range(max(window.start, 1), min(max(window.stop, 2), self.longest + 1))

    @staticmethod
    def lowest_outdone(memory: Memory, rating: Rating, day: StudyDay) -> Rating:
        return _lowest_outdone(rating, max((day - (memory.last_day or day)).days, 0), memory.learning_step)

    def step_at(self, interval: int) -> int:
        return 0

    def _state(self, memory: Memory) -> MemoryState | None:
        if memory.stability and memory.difficulty:
            return MemoryState(memory.stability, memory.difficulty)
        if memory.interval:
            return self._model.memory_state_from_sm2(memory.ease / 100, memory.interval, 0.9)
        return None

    def recall(self, memory: Memory, day: StudyDay) -> float | None:
        """The chance that the card is remembered on a day."""
        if not memory.stability or not memory.last_day:
            return None
        factor = 0.9 ** (-1 / self._decay) - 1
        elapsed = max((day - memory.last_day).days, 0)
        return float((1 + factor * elapsed / memory.stability) ** -self._decay)


def stage_of(stability: float) -> Stage:
    return "mastered" if stability >= MASTERED_STABILITY else "review"


def draw_for(card: str, reps: int) -> float:
    """A number in [0, 1) that depends on the card and the repetition alone."""
    mixed = zlib.crc32(f"{card}:{reps}".encode()) * 0x9E3779B1 & 0xFFFFFFFF
    return (mixed ^ mixed >> 15) / 2**32


def _lowest_outdone(rating: Rating, elapsed: int, learning_step: int) -> Rating:
    """From this rating up, each better one waits at least a day longer."""
    if learning_step:
        return min(rating, Rating.GOOD)
    return Rating.HARD if elapsed else rating


def _interval(outcomes: Any, lowest: Rating, rating: Rating, draw: float, longest: int) -> int:
    days = 0
    for outcome in _OUTCOMES[lowest : rating + 1]:
        window = _window(min(getattr(outcomes, outcome).interval, longest))
        fuzzed = window[int(draw * len(window))]
        days = fuzzed if fuzzed > days else days + 1
    return min(days, longest)


def _window(interval: float) -> range:
    """Anki's spread: a day, plus 15% of the part of the interval from 2.5 days to 7, 10% up to 20, and 5% beyond."""
    if interval < 2.5:
        return range(round(interval), round(interval) + 1)
    if interval < 7:
        reach = 0.15 * (interval - 2.5)
    elif interval < 20:
        reach = 0.15 * 4.5 + 0.10 * (interval - 7)
    else:
        reach = 0.15 * 4.5 + 0.10 * 13 + 0.05 * (interval - 20)
    return range(max(round(interval - (1 + reach)), 2), round(interval + (1 + reach)) + 1)
