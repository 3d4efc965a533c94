"""Spreading a backlog over the coming days."""

from plainlearn.collection.agenda import Agenda
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.recording import About
from plainlearn.collection.scope import EVERYTHING, Scope
from plainlearn.history.events import Scheduled
from plainlearn.review.changes import Change, Planner, carry_out
from plainlearn.scheduling.memory import after
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

MOST_DAYS = 365


def spread(collection: Collection, days: int, scope: Scope = EVERYTHING) -> dict[StudyDay, list[Card]]:
    """The due cards in even shares from today on, with those that can best bear the wait last."""
    today = collection.today()
    backlog = [collection.card(waiting.id) for waiting in Agenda(collection, scope).reviews()]

    def risk(card: Card) -> float:
        """How many times its own strength the memory would be stretched by the last day."""
        memory = card.memory
        waited = (today - (memory.last_day or today)).days + days
        return waited / (memory.stability or memory.interval or 1)

    backlog.sort(key=risk, reverse=True)
    shares: dict[StudyDay, list[Card]] = {}
    for position, card in enumerate(backlog):
        shares.setdefault(after(today, position * min(days, len(backlog)) // len(backlog)), []).append(card)
    return shares


def postpone(collection: Collection, days: int, scope: Scope = EVERYTHING) -> dict[StudyDay, list[Card]]:
    with collection.lock:
        collection.refresh()
        shares = spread(collection, days, scope)
        carry_out(collection, _change(shares, collection.today()))
    return shares


def postponing(days: str) -> Planner:
    if not (days.strip().isdecimal() and 1 <= (count := int(days.strip()[:9])) <= MOST_DAYS):
        expected = _("a whole number from {least} to {most}", least=1, most=MOST_DAYS)
        raise UsageError(_("'{key}' cannot be used; give {expected}", key=days, expected=expected))
    return lambda collection, scope: _change(spread(collection, count, scope), collection.today())


def _change(shares: dict[StudyDay, list[Card]], today: StudyDay) -> Change:
    moves = [
        About(card, Scheduled(due=day.isoformat(), flow="postpone"))
        for day, cards in shares.items()
        for card in cards
        if day != today
    ]
    return Change([move.card for move in moves], moves)
