"""Fitting FSRS to reviews, and judging parameters by reviews that came later than any the fit saw."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from fsrs_rs_python import DEFAULT_PARAMETERS, FSRS, FSRSItem, FSRSReview, TrainingConfig

from plainlearn.scheduling.fsrs import Fsrs
from plainlearn.scheduling.memory import Memory, Rating, Review
from plainlearn.workspace.clock import StudyDay

LEAST_REVIEWS = 400
HELD_OUT_SHARE = 0.2
_GROUPS = 10
# Less than the optimiser's own 0.04, so that a short history moves the parameters less far from the defaults.
_LEARNING_RATE = 0.015
# The optimiser takes no longer history of one card.
_LONGEST_RUN = 256

# A card's reviews from when it was new.
Run = Sequence[Review]


class Trial(NamedTuple):
    """A review that followed a gap, and so tested the memory."""

    day: StudyDay
    run: int
    position: int


class Score(NamedTuple):
    log_loss: float
    # The root mean square gap between prediction and recall, over tenths of the reviews by their prediction.
    calibration_error: float
    # The means of all the reviews.
    predicted: float
    recalled: float


def trials_of(runs: Sequence[Run]) -> list[Trial]:
    return sorted(
        Trial(review.day, number, position)
        for number, run in enumerate(runs)
        for position, (before, review) in enumerate(pairwise(run[:_LONGEST_RUN]), 1)
        if review.day > before.day
    )


def split(trials: Sequence[Trial]) -> tuple[list[Trial], list[Trial]]:
    """The earlier trials, and the later ones that are held out. No day has both."""
    first_day = trials[int(len(trials) * (1 - HELD_OUT_SHARE))].day if trials else None
    earlier = [trial for trial in trials if first_day and trial.day < first_day]
    return earlier, list(trials[len(earlier) :])


def fit(runs: Sequence[Run], trials: Sequence[Trial]) -> list[float]:
    steps = [
        [
            FSRSReview(review.rating, max((review.day - before.day).days, 0))
            for before, review in pairwise([run[0], *run])
        ]
        for run in runs
    ]
    items = [FSRSItem(steps[trial.run][: trial.position + 1]) for trial in trials]
    training, cards = TrainingConfig(learning_rate=_LEARNING_RATE), [trial.run for trial in trials]
    fitted = FSRS(DEFAULT_PARAMETERS).compute_parameters(items, cards, num_relearning_steps=1, training_config=training)
    return [round(number, 4) for number in fitted]


def score(parameters: Sequence[float] | None, runs: Sequence[Run], trials: Sequence[Trial]) -> Score:
    """It predicts with the scheduler itself, so it judges what the learner would get."""
    scheduler = Fsrs(parameters)
    reached: dict[int, tuple[int, Memory]] = {}
    outcomes = []
    for day, number, position in sorted(trials, key=lambda trial: trial.position):
        done, memory = reached.get(number, (0, Memory()))
        memory = scheduler.advance(memory, runs[number][done:position], "")
        reached[number] = position, memory
        chance = min(max(scheduler.recall(memory, day) or 0, 1e-4), 1 - 1e-4)
        outcomes.append((chance, runs[number][position].rating is not Rating.AGAIN))
    # Sorted by the prediction alone, or equal ones would be grouped by how they turned out.
    outcomes.sort(key=lambda outcome: outcome[0])
    edges = sorted({len(outcomes) * n // _GROUPS for n in range(_GROUPS + 1)})
    gaps = [fmean(chance - passed for chance, passed in outcomes[start:end]) for start, end in pairwise(edges)]
    return Score(
        -fmean(math.log(chance if passed else 1 - chance) for chance, passed in outcomes),
        math.sqrt(fmean(gap * gap for gap in gaps)),
        *map(fmean, zip(*outcomes, strict=True)),
    )
