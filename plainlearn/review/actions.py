"""What a learner can do to a card. Each is an event, so each can be undone."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.recording import Draft
from plainlearn.scheduling.choice import scheduler_for
from plainlearn.scheduling.memory import Rating, Review
from plainlearn.workspace import history, user
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.history import Event
from plainlearn.workspace.messages import _

UNDOABLE = ("rating", "suspend", "unsuspend", "bury", "schedule", "known", "exercise", "mistake")
# These are taken back only with the rest of their batch.
_ALONG = ("keep", "sitting")


def rate(collection: Collection, card: Card, rating: Rating, flow: str, **details: Any) -> Event:
    """`details` are further fields of the event, such as `ms` and `guess`. Those that are None are left out."""
    fields = {"rating": rating.word, "flow": flow} | {k: v for k, v in details.items() if v is not None}
    return collection.record(Draft("rating", card, fields))[0]


def intervals(collection: Collection, card: Card) -> dict[Rating, int | None]:
    """The days until the card would return after each rating. None: it would retire as mastered."""
    scheduler, today = scheduler_for(card.deck, collection.settings), collection.today()
    outcomes = {rating: scheduler.advance(card.memory, [Review(rating, today)], card.id) for rating in Rating}
    return {
        rating: 0 if memory.retry else max((memory.due - today).days, 0) if memory.due else None
        for rating, memory in outcomes.items()
    }


def is_leech(collection: Collection, card: Card) -> bool:
    return card.memory.lapses >= collection.settings.leech_lapses and card.state not in (
        "suspended",
        "mastered",
    )


def record_together(collection: Collection, drafts: Sequence[Draft]) -> list[Event]:
    """Record events that one undo takes back together."""
    batch = {"batch": history.new_id()} if len(drafts) > 1 else {}
    return collection.record(*(draft._replace(fields={**draft.fields, **batch}) for draft in drafts))


def set_suspended(collection: Collection, cards: Sequence[Card], suspended: bool) -> list[Event]:
    type_ = "suspend" if suspended else "unsuspend"
    changing = [card for card in cards if (card.state == "suspended") != suspended]
    return record_together(collection, [Draft(type_, card) for card in changing])


def bury(collection: Collection, cards: Sequence[Card]) -> list[Event]:
    return record_together(collection, [Draft("bury", card) for card in cards])


def mark_known(collection: Collection, cards: Sequence[Card]) -> list[Event]:
    """Take cards out of the queue for good. A word's mastery becomes 100."""
    return record_together(collection, [Draft("known", card) for card in cards])


def reset(collection: Collection, cards: Sequence[Card]) -> list[Event]:
    """Make cards new again. Their history stays."""
    return record_together(collection, [Draft("schedule", card, {"due": None}) for card in cards])


def undo(collection: Collection, targets: Sequence[Event]) -> None:
    collection.record(
        *(
            Draft("undo", None, {"front": target.fields.get("front", ""), "target": target.id}, target.version)
            for target in targets
        )
    )


def undo_last(collection: Collection) -> list[Event]:
    """Take back the last thing done on this device, and return its events."""
    from plainlearn.collection.ledger import Ledger

    with collection.lock:
        collection.refresh()
        written = Ledger(collection).written_by(user.device_name(), UNDOABLE + _ALONG)
        done = (event for event in written if event.type in UNDOABLE or "batch" in event.fields)
        if not (last := next(done, None)):
            raise LearnError(_("there is nothing to undo on this device"))
        batch = last.fields.get("batch")
        targets = [last, *takewhile(lambda event: event.fields.get("batch") == batch, done if batch else ())]
        undo(collection, targets)
        return targets
