"""A text that is on its way into a deck, and how it is written there."""

import re
from typing import NamedTuple

from plainlearn.collection.identity import version_id, version_of
from plainlearn.decks.fences import opener
from plainlearn.decks.source import read_deck
from plainlearn.decks.writer import NewCard, as_markdown
from plainlearn.workspace import limits
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings import Settings

_SETTINGS = Settings()
_HEADER = "---\nsyntax: default\n---\n"
_MARKUP = re.compile(r"```|~~~")


class Note(NamedTuple):
    # The file and line that it comes from.
    place: str
    card: NewCard
    deck: str
    # What its source knows it by. Without that, its front does.
    guid: str = ""
    # For an open question: "explain" or "argue".
    kind: str = ""
    # The version of a card of this workspace, of which it is a changed copy.
    replaces: str = ""

    def text(self) -> str:
        """Raises LearnError unless this reads back as cards, and leaves the cards after it alone."""
        card = self.card
        if card.back == "":
            raise LearnError(_("this row has no answer, and is skipped; fill that in"))
        text = self.kind.title() + as_markdown(card)[1:] if self.kind else as_markdown(card)
        is_simple = card.back and len(text) * 4 < limits.CARD_BYTES and "```" not in text and "~~~" not in text
        if is_simple or not (complaint := _complaint(text)):
            return text
        text = "\n".join(_MARKUP.sub(r"\\\g<0>", line, 1) if opener(line) else line for line in text.split("\n"))
        if _complaint(text):
            raise LearnError(complaint)
        return text

    def card_count(self, text: str) -> int:
        return 1 + self.card.reverse if self.card.back else len(self.versions(text))

    def versions(self, text: str) -> list[str]:
        card = self.card
        if card.back and not (card.reverse or self.kind or _MARKUP.search(text)):
            return [version_id("basic", card.front, card.back)]
        return [version_of(content) for content in read_deck("new.md", _HEADER + text, _SETTINGS).cards]


def _complaint(text: str) -> str:
    reading = read_deck("new.md", _HEADER + text, _SETTINGS)
    grave = (p.message for p in reading.problems if p.level == "error" or _MARKUP.search(p.message))
    return next(grave, "" if reading.cards else _("this row has no answer, and is skipped; fill that in"))
