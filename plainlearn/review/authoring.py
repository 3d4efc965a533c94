"""Adding cards: one that the learner wrote, or those drafted from a file of notes."""

from collections.abc import Iterator
from pathlib import Path

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_id, version_of
from plainlearn.decks.source import MARKDOWN, YAML
from plainlearn.decks.writer import NewCard, append_card, cards_of, new_deck_file
from plainlearn.tutor.drafting import Drafted, passages_of
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.encoding import read_decoded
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


class Generation:
    def __init__(self, collection: Collection, tutor: Tutor, path: Path, deck: str) -> None:
        self._collection, self._tutor, self._deck = collection, tutor, deck
        self._passages = passages_of(read_decoded(path, str(path)).text)
        workspace = collection.workspace
        # A deck may be shared, so it is not told where on this machine a file outside the workspace lies.
        self._name = path.resolve().relative_to(workspace.root).as_posix() if workspace.holds(path) else path.name

    def drafts(self) -> Iterator[Drafted]:
        """One at a time, leaving out those that are cards already, so that a second run offers only what is new."""
        seen: set[str] = set()
        for passage in self._passages:
            for draft in self._tutor.draft_cards(passage):
                versions = {version_of(card) for card in cards_of(draft.card)}
                is_repeat = draft.card.front in seen
                seen.add(draft.card.front)
                if versions and not is_repeat and not any(map(self._collection.find, versions)):
                    yield draft

    def source(self, draft: Drafted) -> str:
        return f"{self._name}:{draft.line}"

    def accept(self, draft: Drafted, card: NewCard) -> list[Card]:
        """`card` is the draft's own, or what the learner made of it."""
        remark = f"from {self.source(draft)}" + (f"; written by the model {draft.model}" if draft.model else "")
        return add_card(self._collection, self._deck, card._replace(remark=remark))
