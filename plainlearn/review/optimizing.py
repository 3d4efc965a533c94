"""Fitting FSRS to the learner's history, and keeping the result only if it predicts better."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from plainlearn.collection.agenda import Agenda
from plainlearn.collection.collection import Collection
from plainlearn.history.events import CRAM
from plainlearn.scheduling import fitting
from plainlearn.scheduling.fitting import Run, Score
from plainlearn.scheduling.memory import Review
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.settings_file import change_settings

# A smaller gain in log loss is not worth moving every due day for.
_LEAST_GAIN = 0.001


class Comparison(NamedTuple):
    parameters: list[float]
    held_out: int
    held_out_from: StudyDay
    before: Score
    after: Score

    @property
    def is_better(self) -> bool:
        return self.after.log_loss < self.before.log_loss * (1 - _LEAST_GAIN)


class Optimized(NamedTuple):
    # Those that followed a gap of a day or more.
    reviews: int
    # None with too little history.
    comparison: Comparison | None = None
    saved: bool = False

    def as_json(self) -> dict[str, Any]:
        found = self.comparison
        return {
            "outcome": "too_little_history" if not found else "better" if found.is_better else "not_better",
            "saved": self.saved,
            "reviews": self.reviews,
            "reviews_needed": fitting.LEAST_REVIEWS,
            "held_out": found and found.held_out,
            "held_out_from": found and found.held_out_from.isoformat(),
            "before": found and {name: round(value, 4) for name, value in found.before._asdict().items()},
            "after": found and {name: round(value, 4) for name, value in found.after._asdict().items()},
            "parameters": found and found.parameters,
        }


def optimize(collection: Collection, save: bool = True) -> Optimized:
    """What is saved is the very fit that was judged, and not another on all the reviews."""
    runs = list(_runs(collection))
    trials = fitting.trials_of(runs)
    earlier, later = fitting.split(trials)
    if len(trials) < fitting.LEAST_REVIEWS or len(earlier) < fitting.LEAST_REVIEWS // 2:
        return Optimized(len(trials))
    parameters = fitting.fit(runs, earlier)
    before, after = (fitting.score(given, runs, later) for given in (collection.settings.fsrs_parameters, parameters))
    comparison = Comparison(parameters, len(later), later[0].day, before, after)
    if save := save and comparison.is_better:
        with collection.lock:
            change_settings(collection.workspace, {"fsrs_parameters": parameters})
            collection.refresh()
    return Optimized(len(trials), comparison, save)


def decks_with_own_parameters(collection: Collection) -> list[str]:
    """The names of those that a fit does not reach."""
    decks = Agenda(collection).decks_with_options.values()
    return sorted({deck.name for deck in decks if deck.fsrs_parameters is not None})


def _runs(collection: Collection) -> Iterator[Run]:
    """A reset starts a run anew. A card that came with a schedule was learnt unseen, and tells nothing until then."""
    for _card, past in collection.pasts():
        run: list[Review] | None = []
        for event in past:
            if event.rating:
                if run is not None and event.flow != CRAM:
                    run.append(Review(event.rating, event.day))
            elif not (event.schedule and event.schedule.due):
                yield from [run] if run else ()
                run = []
            elif not run:
                run = None
        yield from [run] if run else ()
