"""Which scheduler a deck uses."""

from functools import lru_cache

from plainlearn.scheduling.daily import Ladder, Sm2, Steps
from plainlearn.scheduling.fsrs import Fsrs
from plainlearn.scheduling.memory import Scheduler
from plainlearn.workspace.content import Deck
from plainlearn.workspace.settings import CURVES, Settings

_fsrs = lru_cache(maxsize=32)(Fsrs)


def scheduler_for(deck: Deck, settings: Settings) -> Scheduler:
    match deck.scheduler or settings.scheduler:
        case "ladder":
            curve = deck.curve or settings.curve
            return Ladder(CURVES[curve] if isinstance(curve, str) else curve)
        case "sm2":
            return Sm2()
        case "steps":
            return Steps()
        case _:
            return _fsrs(tuple(settings.fsrs_parameters or ()), deck.retention or settings.retention)
