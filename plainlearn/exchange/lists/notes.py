"""A list's items as the cards of a deck."""

import re

from plainlearn.decks.writer import NewCard
from plainlearn.exchange.lists.columns import OTHER
from plainlearn.exchange.lists.items import Item
from plainlearn.exchange.notes import Note
from plainlearn.exchange.own.cloze import with_plain_brackets

_DELETION = re.compile(r"\{\{c\d{1,4}::")


def note_of(item: Item, deck: str) -> Note:
    """Every cell after the front is a line of the back. Cells are Markdown, as a deck is."""
    back = "\n".join([f"{column.name}: {text}" if column.role == OTHER else text for column, text in item.parts])
    if "{{c" in item.front and _DELETION.search(item.front):
        card = NewCard(with_plain_brackets(item.front), extra=back, tags=item.tags)
    else:
        card = NewCard(item.front, back, "", "", item.tags, item.reverse)
    return Note(item.place, card, item.deck or deck, item.guid)
