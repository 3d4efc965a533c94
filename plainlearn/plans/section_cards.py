"""The deck that holds the cards from a plan's or a text's sections. Each card links to its section."""

import posixpath
from collections.abc import Iterable
from datetime import timedelta

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_of
from plainlearn.collection.scope import Scope
from plainlearn.decks.source import MARKDOWN, YAML
from plainlearn.decks.writer import NewCard, cards_of, new_deck_file
from plainlearn.documents.tree import Hyperlink
from plainlearn.documents.writing import link
from plainlearn.history.events import INITIAL, Scheduled
from plainlearn.plans.selecting.offers import Offer
from plainlearn.review.authoring import add_card
from plainlearn.scheduling.schedulers import Steps
from plainlearn.workspace.files import write_atomically

_ON_STEPS = "---\nscheduler: steps\n---\n"


class SectionCards:
    def __init__(self, collection: Collection, deck: str, folder: str, topic: str, is_on_steps: bool) -> None:
        """`folder` holds the kept text. A card on steps is due after 1, 3 and 7 days, and any other is a new card."""
        self._collection, self._folder, self._topic, self._is_on_steps = collection, folder, topic, is_on_steps
        self.deck = deck

    def draft(self, offer: Offer) -> NewCard:
        passage = offer.page.passage
        kept = posixpath.relpath(f"{self._folder}/{passage.chapter.file}", posixpath.dirname(self._file) or ".")
        return NewCard(*offer.sides(self._topic), extra=f"→ {link(Hyperlink(passage.name, f'{kept}#{passage.key}'))}")

    def card(self, offer: Offer) -> Card | None:
        """If it is one already, with its section's heading on the front or without."""
        twins = (offer._replace(is_local=is_local) for is_local in (True, False) if offer.is_whole)
        contents = (content for twin in twins for content in cards_of(self.draft(twin)))
        return next(filter(None, (self._collection.find(version_of(each)) for each in contents)), None)

    def fresh(self, offers: Iterable[Offer]) -> list[Offer]:
        """An author may define a term twice, and one question must not have two answers."""
        has_deck = self.deck in self._collection.deck_names()
        asked = {card.front for card in self._collection.cards(Scope([self.deck]))} if has_deck else set()
        return [offer for offer in offers if not self.card(offer) and self.draft(offer).front not in asked]

    def add(self, offer: Offer) -> list[Card]:
        collection = self._collection
        with collection.lock:
            if (
                self._is_on_steps
                and self._file.endswith(f"{self.deck}.md")
                and not collection.workspace.status(self._file)
            ):
                write_atomically(collection.workspace.path(self._file), _ON_STEPS)
            cards = add_card(collection, self.deck, self.draft(offer))
            if self._is_on_steps:
                # An initial date cannot outdo another clone's rating.
                due = (collection.today() + timedelta(days=Steps.DAYS[0])).isoformat()
                collection.record(*(Scheduled(version=c.version, front=c.front, due=due, flow=INITIAL) for c in cards))
        return cards

    @property
    def _file(self) -> str:
        collection = self._collection
        files = (file for file in collection.files_of_deck(self.deck) if file.lower().endswith(MARKDOWN + YAML))
        return next(files, None) or new_deck_file(collection.workspace, collection.settings, self.deck)
