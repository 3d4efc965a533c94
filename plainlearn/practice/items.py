"""Review items that come from an assistant's record or an import, and are named there by an id of their own."""

from collections.abc import Iterable
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.kept import ITEM, keep_draft, kept_id
from plainlearn.collection.recording import Draft
from plainlearn.collection.vocabulary import Vocabulary, checked_key
from plainlearn.lookup.entries import kind_of
from plainlearn.practice.pattern_cards import DECK, pattern_card
from plainlearn.vocab.entry import Entry


class NewItem(NamedTuple):
    id: str
    type: str
    content: str
    answer: str
    category: str = ""
    level: str = ""
    mastery: int = 0


def item_id(card: Card) -> str:
    """The id under which a card is known outside: the one that it came with, or else its own."""
    return str(card.details.get("key") or card.details.get("fields", {}).get("item_id") or card.id)


class Items:
    """Use it under the lock."""

    def __init__(self, collection: Collection) -> None:
        self._collection, self._vocabulary = collection, Vocabulary(collection)
        self._words = {
            item.entry.text("item_id"): item.card for item in self._vocabulary.items() if item.entry.text("item_id")
        }

    def find(self, id_: str, by_word: bool = True) -> Card | None:
        """By the id that it came with, by its own, or with `by_word` as a saved word."""
        collection = self._collection
        if (
            card := self._words.get(id_)
            or pattern_card(collection, id_)
            or collection.find(kept_id(ITEM, id_))
            or collection.find(id_)
        ):
            return card
        item = self._vocabulary.find(id_) if by_word and id_.strip() and id_.isprintable() and len(id_) < 200 else None
        return item.card if item else None

    def add(self, items: Iterable[NewItem]) -> list[Draft]:
        """Save the new words. The rest are kept in history, by the drafts that this returns."""
        entries: dict[str, Entry] = {}
        drafts = []
        for item in items:
            if item.id in self._words or self._collection.find(kept_id(ITEM, item.id)):
                continue
            saved = self._vocabulary.find(item.content) if item.type == "vocabulary" else None
            # Two items with the same word, such as two of its meanings, need a card each.
            if (
                item.type != "vocabulary"
                or checked_key(item.content) in entries
                or (saved and saved.entry.text("item_id"))
            ):
                drafts.append(keep_draft(ITEM, item.id, item.content, item.answer, DECK))
                continue
            fresh = Entry(kind_of(item.content), checked_key(item.content), {"definition": item.answer})
            extras = {
                "headword": item.content if item.content != fresh.key else "",
                "category": item.category,
                "level": item.level,
                "mastery": item.mastery,
            }
            entry = (
                saved.entry
                if saved
                else fresh._replace(fields=fresh.complete() | {k: v for k, v in extras.items() if v})
            )
            entries[entry.key] = entry.changed(item_id=item.id)
        if entries:
            self._words |= {
                item.entry.text("item_id"): item.card for item in self._vocabulary.save(list(entries.values()), True)
            }
        return drafts
