"""FSRS-6, on the code that Anki uses."""

import zlib
from collections.abc import Sequence
from typing import Any

from fsrs_rs_python import DEFAULT_PARAMETERS, FSRS, MemoryState, check_and_fill_parameters

from plainlearn.scheduling.memory import LONGEST_INTERVAL, Memory, Rating, Review, Stage, after
from plainlearn.workspace.clock import StudyDay

MASTERED_STABILITY = 90
# Anki's spread: this share of each part of the interval, on top of one day.
_FUZZ_BANDS = ((2.5, 7.0, 0.15), (7.0, 20.0, 0.10), (20.0, float(LONGEST_INTERVAL), 0.05))
_OUTCOMES = ("", "again", "hard", "good", "easy")


class Fsrs:
    def __init__(self, parameters: Sequence[float] | None = None, retention: float = 0.9) -> None:
        filled = check_and_fill_parameters(list(parameters or DEFAULT_PARAMETERS))
        self._model = FSRS(filled)
        self._decay = min(max(filled[20], 0.1), 0.8)
        self._retention = retention

    def advance(self, memory: Memory, reviews: Sequence[Review], card: str) -> Memory:
        if not reviews:
            return memory
        state = self._state(memory)
        day, retry, lapses, last_lapse = memory.last_day, memory.retry, memory.lapses, memory.last_lapse
        for rating, rated_on, _score in reviews:
            elapsed = max((rated_on - day).days, 0) if day else 0
            day = rated_on if elapsed or not day else day
            relearning = retry is not None and not elapsed
            if rating is Rating.AGAIN and state and not relearning and last_lapse != day:
                lapses, last_lapse = lapses + 1, day
            retry = rated_on if rating is Rating.AGAIN else None
            outcomes = self._model.next_states(state, self._retention, elapsed)
            state = getattr(outcomes, _OUTCOMES[rating]).memory
        assert state and day
        reps = memory.reps + len(reviews)
        interval = 0 if retry else _interval(outcomes, rating, _draw(card, reps), spread=elapsed > 0)
        stage: Stage = "learning" if retry else stage_of(state.stability)
        return Memory(
            stage, retry or after(day, interval), retry, reps, lapses, day, last_lapse, interval,
            stability=state.stability, difficulty=state.difficulty,
        )  # fmt: skip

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


def _draw(card: str, reps: int) -> float:
    """A number in [0, 1) that depends on the card and the repetition alone."""
    mixed = zlib.crc32(f"{card}:{reps}".encode()) * 0x9E3779B1 & 0xFFFFFFFF
    return (mixed ^ mixed >> 15) / 2**32


def _interval(outcomes: Any, rating: Rating, draw: float, spread: bool) -> int:
    """With `spread`, as after a real gap, each better rating waits at least a day longer."""
    days = 0
    for passing in range(Rating.HARD if spread else rating, rating + 1):
        days = max(days + 1, _fuzzed(getattr(outcomes, _OUTCOMES[passing]).interval, draw))
    return min(days, LONGEST_INTERVAL)


def _fuzzed(interval: float, draw: float) -> int:
    interval = min(interval, LONGEST_INTERVAL)
    if interval < _FUZZ_BANDS[0][0]:
        return round(interval)
    reach = 1 + sum(share * max(min(interval, end) - start, 0) for start, end, share in _FUZZ_BANDS)
    shortest, longest = max(round(interval - reach), 2), round(interval + reach)
    return shortest + int(draw * (longest - shortest + 1))
