"""Today at the source of an import: what is left of its limits, and why it would show other cards than are here."""

from collections import Counter
from collections.abc import Iterable, Mapping

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.exchange.incoming import Hold, LimitChange, Offer, derived_id
from plainlearn.exchange.merger.notes import DatedNoteMerger, cards_by_version
from plainlearn.exchange.merger.writer import Writer
from plainlearn.exchange.receipts import ANKI
from plainlearn.exchange.transfer import Today
from plainlearn.history.events import IMPORT, Extended
from plainlearn.review.held_back import todays_cards
from plainlearn.review.queue import DayQueue
from plainlearn.workspace.messages import deferred

_ABSENT = deferred("cards that were not carried, or that you deleted here")
_OTHERS = deferred("cards that are not from this package")
_REASONS: Mapping[Hold, str] = {
    Hold.STATE: deferred("cards that were studied, suspended or rescheduled in only one of the two"),
    Hold.SIBLING: deferred("siblings that wait a day in only one of the two"),
    Hold.LIMIT: deferred("daily limits that let another number through; `learn due --why` names them"),
    Hold.FILTERED: deferred("cards of filtered decks, to which their own decks' limits apply here"),
}


def merge_limit_changes(collection: Collection, changes: Iterable[LimitChange], writer: Writer) -> None:
    """Imported ratings count toward no limit, so the source's own counts of today stand in for them."""
    today = collection.today()
    earlier = [event for event in collection.events(Extended) if event.source == ANKI and event.day == today]
    latest = {event.deck: (event.new or 0, event.reviews or 0) for event in earlier}
    writer.record(
        Extended(
            id=derived_id(f"{ANKI} {today} {len(earlier)} {deck} {new} {reviews}"),
            deck=deck, new=new or None, reviews=reviews or None, flow=IMPORT, source=ANKI,
        )
        for deck, new, reviews in changes
        if (new, reviews) != latest.get(deck, (0, 0))
    )  # fmt: skip


def compare(collection: Collection, offer: Offer, notes: DatedNoteMerger) -> Today:
    """After the import. Each card that only one side shows counts for one reason, so they add up to the difference."""
    collection.refresh()
    here = sum(DayQueue(collection).shares())
    if here == offer.count:
        return Today(offer.count, here, {})
    offered, held = todays_cards(collection)
    cards: dict[str, Card] = cards_by_version(collection, collection.cards())
    reasons, others = Counter[str](), set(offered)
    for name, is_shown, hold in offer.cards():
        card = name and cards.get(notes.version(name) or "")
        if not card:
            reasons[_ABSENT] -= is_shown
        elif card.id in others:
            others.remove(card.id)
            reasons[_REASONS[hold]] += not is_shown
        elif is_shown:
            own = Hold.STATE if card.id not in held else Hold.SIBLING if held[card.id] == "sibling" else hold
            reasons[_ABSENT if card.id in offered else _REASONS[own]] -= 1
    reasons[_OTHERS] = len(others)
    ranked = sorted(reasons.items(), key=lambda item: -abs(item[1]))
    return Today(offer.count, len(offered), {reason: count for reason, count in ranked if count})
