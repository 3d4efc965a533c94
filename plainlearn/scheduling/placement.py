"""Where a rating puts a card when that depends on the moment or on other cards, and the rules for choosing it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from plainlearn.scheduling.memory import Memory, Rating, after
from plainlearn.workspace.clock import StudyDay

DAY = 86400
# How much a later day must be emptier to be chosen. It has had less time to fill, and without this the
# intervals would lengthen. In simulation this value leaves retention and the number of reviews as they were.
_HASTE = 0.33
_LEAST_SHARE = 1e-6


class Placement(NamedTuple):
    """It is written on the rating's line, and replay obeys it. The empty one leaves the card to its scheduler."""

    due: StudyDay | None = None
    # In place of a day, the seconds until a step ends within the same one.
    wait: int | None = None
    # As in `Memory.learning_step`.
    step: int = 0


def placed(memory: Memory, placement: Placement, instant: int, longest: int) -> Memory:
    """`memory` is the scheduler's after a rating at this instant, in seconds. Only FSRS has steps."""
    due, wait, step = placement
    day = memory.last_day
    if not day or not memory.due or (step and not memory.stability):
        return memory
    if step and wait:
        return memory._replace(
            stage="learning", due=day, retry=day, interval=0, learning_step=step, due_at=instant + wait
        )
    if not due or due <= day:
        return memory
    if step:
        return memory._replace(stage="learning", due=due, retry=None, interval=(due - day).days, learning_step=step)
    days = min((due - day).days, longest)
    # The other schedulers grow the next interval from this one.
    return memory._replace(due=after(day, days), interval=days if memory.stability else memory.interval)


def next_step(
    memory: Memory, rating: Rating, learning: Sequence[int], relearning: Sequence[int]
) -> tuple[int, int] | None:
    """The step that a rating leads to, and its seconds, by Anki's rules. None if the card is in no step after it."""
    if memory.learning_step:
        current = memory.learning_step
    elif memory.stage == "new" or memory.retry:
        current = -1 if memory.last_lapse else 1
    elif rating is Rating.AGAIN:
        current = -1
    else:
        return None
    sign, steps = (1, learning) if current > 0 else (-1, relearning)
    number = 1 if rating is Rating.AGAIN else min(abs(current), len(steps)) + (rating is Rating.GOOD)
    if rating is Rating.EASY or not 1 <= number <= len(steps):
        return None
    if rating is Rating.HARD and number == 1:
        # Longer than Again, and shorter than Good.
        seconds = sum(steps[:2]) // 2 if len(steps) > 1 else min(steps[0] * 3 // 2, steps[0] + DAY)
        return sign, seconds if seconds <= DAY else (seconds + DAY // 2) // DAY * DAY
    return sign * number, steps[number - 1]


def lightest(shares: Mapping[int, float], loads: Mapping[int, int]) -> int:
    """Of some intervals, each with the share of the usual load that its day should get: the one with most room."""
    return min(shares, key=lambda days: (loads.get(days, 0) + 1) * days**_HASTE / max(shares[days], _LEAST_SHARE))


def drawn(shares: Mapping[int, float], draw: float) -> int:
    """One of the intervals, each as likely as its share. `draw` is in [0, 1)."""
    weights = {days: max(share, _LEAST_SHARE) for days, share in shares.items()}
    left = draw * sum(weights.values())
    for days, weight in weights.items():
        if (left := left - weight) < 0:
            return days
    return max(weights)
