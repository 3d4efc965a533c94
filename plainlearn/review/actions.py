"""What a learner can do to a card. Each is an event, so each can be undone."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple, cast

from plainlearn import history
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.recording import About
from plainlearn.history.events import (
    CRAM,
    LEECH,
    RUN,
    Buried,
    Edited,
    Event,
    Exercised,
    Extended,
    Flagged,
    Gone,
    Imported,
    Kept,
    Known,
    Mistaken,
    Rated,
    Scheduled,
    SittingEnded,
    Suspended,
    Undone,
    Unsuspended,
)
from plainlearn.review.placing import Placer
from plainlearn.review.wording import describe
from plainlearn.scheduling.memory import RATINGS, Rating
from plainlearn.workspace.deck_options import options_for
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_UNDOABLE = (Rated, Suspended, Unsuspended, Buried, Scheduled, Known, Flagged, Edited, Exercised, Mistaken, Extended)
# These are taken back only with the rest of their batch.
_ALONG = (Kept, SittingEnded, Gone)


def rate(collection: Collection, card: Card, rating: Rating, flow: str, **fields: Any) -> Rated:
    """The rating is on disk when this returns. `fields` are more of its line's, such as `ms`."""
    return cast(Rated, collection.record(*rating_events(collection, card, rating, flow, **fields))[0])


def rating_events(collection: Collection, card: Card, rating: Rating, flow: str, **fields: Any) -> list[About]:
    """A rating with where it puts the card, and then the suspension if it makes a leech that is to be suspended."""
    if flow == CRAM:
        return [About(card, Rated(rating=rating.word, flow=flow, **fields))]
    placer = Placer(collection, card, fields.get("at"))
    event = Rated(rating=rating.word, flow=flow, **fields, **placer.fields(rating, fields.get("score")))
    if placer.suspends(rating):
        batch = event.batch or history.new_id()
        return [About(card, event.replace(batch=batch)), About(card, Suspended(flow=LEECH, batch=batch))]
    return [About(card, event)]


def as_rated(collection: Collection, card: Card, events: Sequence[Event]) -> Card:
    """The card after its `rating_events`, without waiting for the index to take them in."""
    event = cast(Rated, events[0])
    if event.flow == CRAM:
        return card
    memory = Placer(collection, card).after(event, RATINGS[event.rating])
    is_suspended = card.state == "suspended" or isinstance(events[-1], Suspended)
    return card._replace(memory=memory, state="suspended" if is_suspended else memory.stage)


class Wait(NamedTuple):
    # None: the card would retire as mastered.
    days: int | None
    # For a step that ends today.
    seconds: int | None = None


def waits(collection: Collection, card: Card) -> dict[Rating, Wait]:
    """How long until the card would return after each rating."""
    placer = Placer(collection, card)
    return {rating: wait_after(placer, rating) for rating in Rating}


def wait_after(placer: Placer, rating: Rating) -> Wait:
    memory, placement = placer.outcome(rating)
    if memory.retry:
        return Wait(0, placement.wait)
    return Wait(max((memory.due - placer.today).days, 0) if memory.due else None)


def intervals(collection: Collection, card: Card) -> dict[Rating, int | None]:
    return {rating: wait.days for rating, wait in waits(collection, card).items()}


def is_leech(collection: Collection, card: Card) -> bool:
    return (
        card.state not in ("suspended", "mastered")
        and card.memory.lapses >= options_for(card.deck, collection.settings).leech_lapses
    )


def record_together(collection: Collection, events: Sequence[Event | About]) -> list[Event]:
    """Record events that one undo takes back together."""
    return collection.record(*events, batch=history.new_id() if len(events) > 1 else None)


def set_suspended(collection: Collection, cards: Sequence[Card], suspended: bool) -> list[Event]:
    event = Suspended() if suspended else Unsuspended()
    changing = [card for card in cards if (card.state == "suspended") != suspended]
    return record_together(collection, [About(card, event) for card in changing])


def bury(collection: Collection, cards: Sequence[Card]) -> list[Event]:
    return record_together(collection, [About(card, Buried()) for card in cards])


def mark_known(collection: Collection, cards: Sequence[Card]) -> list[Event]:
    """Take cards out of the queue for good. A word's mastery becomes 100."""
    return record_together(collection, [About(card, Known()) for card in cards])


def undo(collection: Collection, targets: Sequence[Event]) -> None:
    collection.record(
        *(Undone(version=target.version, front=target.front or "", target=target.id) for target in targets)
    )


def take_back(collection: Collection, targets: Sequence[Event]) -> None:
    """As `undo`, and the files that they changed become what they were. Call it under the lock."""
    if edits := [target for target in targets if isinstance(target, Edited)]:
        from plainlearn.review.restoring import restore

        restore(collection, edits)
    undo(collection, targets)


def last_import(collection: Collection) -> Imported | None:
    """The event that ends an import, if that is the last thing done on this device."""
    last = next(_done(collection), None)
    return last if isinstance(last, Imported) and last.as_ == RUN else None


def undo_last(collection: Collection, earlier: bool = False) -> list[Event]:
    """Take back the last thing done on this device, and return its events.

    If that is an import, it is an error, unless `earlier` asks for what came before. That passes over edits too.
    """
    with collection.lock:
        collection.refresh()
        obstacle = next(_done(collection), None)
        passed_over = (Edited, Gone) if earlier else ()
        written = collection.last_written(*(kind for kind in (*_UNDOABLE, *_ALONG) if kind not in passed_over))
        done = (event for event in written if isinstance(event, _UNDOABLE) or event.batch)
        if not (last := next(done, None)):
            raise LearnError(_("there is nothing to undo on this device"))
        if isinstance(obstacle, Imported) and not earlier:
            message = _(
                "nothing was undone: {what}. `learn undo --earlier` takes back what came before it: {last}",
                what=_obstacle(obstacle),
                last=describe(last),
            )
            raise LearnError(message)
        targets = [last, *takewhile(lambda event: event.batch == last.batch, done if last.batch else ())]
        take_back(collection, targets)
        return targets


def _done(collection: Collection) -> Iterator[Event]:
    """What could be taken back on this device, imports included, from the last back."""
    written = collection.last_written(*_UNDOABLE, *_ALONG, Imported)
    return (event for event in written if event.batch or not isinstance(event, _ALONG))


def _obstacle(event: Imported) -> str:
    if event.as_ == RUN:
        return _("the last thing done was an import, which `learn undo` takes back in a terminal")
    return _("the last thing done was an import; to remove it, delete its decks or words")
