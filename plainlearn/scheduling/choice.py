"""Which scheduler a deck uses."""

from plainlearn.scheduling.daily import Ladder, Sm2, Steps
from plainlearn.scheduling.fsrs import Fsrs
from plainlearn.scheduling.memory import Scheduler
from plainlearn.workspace.content import Deck
from plainlearn.workspace.settings import CURVES, Settings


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
            return Fsrs(settings.fsrs_parameters, deck.retention or settings.retention)
