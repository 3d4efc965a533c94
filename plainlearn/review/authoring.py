"""Adding cards to the collection."""

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_id, version_of
from plainlearn.decks.source import MARKDOWN, YAML
from plainlearn.decks.writer import NewCard, append_card, new_deck_file
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _


def add_card(collection: Collection, deck: str, card: NewCard) -> list[Card]:
    """Add to the deck of this name or path, and return the cards that the text gives."""
    with collection.lock:
        collection.refresh()
        if card.back and (known := collection.find(version_id("basic", card.front, card.back))):
            raise LearnError(_("this card is already in the deck"), known.file, known.line)
        files = [file for file in collection.files_of_deck(deck) if file.lower().endswith(MARKDOWN + YAML)]
        file = files[0] if files else new_deck_file(collection.workspace, collection.settings, deck)
        added = append_card(collection.workspace, collection.settings, file, card)
        collection.refresh()
        cards = [found for content in added if (found := collection.find(version_of(content)))]
    if not cards:
        raise LearnError(_("the card was written, but this is not a place that decks are read from; move it"), file)
    return cards
