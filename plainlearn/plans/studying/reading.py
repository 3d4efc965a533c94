"""The lesson on an article or a chapter, and the cards that it offers."""

from typing import Any

from plainlearn.activity.base import Context, Step
from plainlearn.activity.blocks import Block, Text, Title
from plainlearn.activity.prompts import End, Heading
from plainlearn.plans.reading import TextStudy
from plainlearn.plans.studying.lesson import Lesson
from plainlearn.workspace.messages import _


class ReadingLesson(Lesson):
    def __init__(self, context: Context, reading: TextStudy, keeps_all_cards: bool = False) -> None:
        """With `keeps_all_cards`, they are added unasked, however the lesson ends, and shown then."""
        super().__init__(context, reading)
        self._reading, self._keeps_all_cards = reading, keeps_all_cards

    def result(self) -> dict[str, Any]:
        added = [card.without_back() for card in self._carding.added]
        return {"slug": self._reading.slug, "file": self._reading.file, "added": added}

    def _after_loop(self) -> None:
        return None

    def _offer_cards(self) -> None:
        if not self._keeps_all_cards:
            super()._offer_cards()

    def _finish(self) -> None:
        for offer in self._reading.cards.fresh(self._reading.offers()) if self._keeps_all_cards else ():
            if offer.is_whole:
                self._carding.add(offer)

    def _ending(self) -> Step:
        body: list[Block] = [
            Title(self._reading.focus.title),
            Text(_("The breakdown is in {file}.", file=self._reading.file)),
        ]
        body += [
            Text(f"- {card.front} → {card.back}", "muted") for card in self._carding.added if self._keeps_all_cards
        ]
        return Step(End(heading=Heading(), body=[*body, *self._carding.summary()]))
