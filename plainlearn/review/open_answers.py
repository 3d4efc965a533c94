"""Written answers to `explain` and `argue` cards."""

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.recording import Draft
from plainlearn.decks.writer import NewCard
from plainlearn.review.authoring import add_card
from plainlearn.tutor.offline import Assessment, OpenQuestion, Tutor

CORRECTIONS_DECK = "corrections"


def submit(collection: Collection, tutor: Tutor, card: Card, answer: str) -> Assessment:
    """The answer is on disk before the tutor sees it, so no failure of a model can lose it."""
    collection.record(Draft("answer", card, {"text": answer}))
    return tutor.assess(OpenQuestion(card.kind, card.front, card.back, card.details.get("points", ())), answer)


def add_correction(collection: Collection, card: Card, correction: NewCard, model: str | None) -> list[Card]:
    return add_card(
        collection, CORRECTIONS_DECK, correction._replace(remark=f"from {card.place}; written by the model {model}")
    )
