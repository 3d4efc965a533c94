"""An item in a quiz: do you know it, its entry, and how well."""

from typing import Any

from plainlearn.collection.collection import Collection
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.review.quiz import MASTERY_ANSWERS, RECALLS, Quiz
from plainlearn.review.sitting import Sitting
from plainlearn.scheduling.memory import RATINGS
from plainlearn.web.rendering import View
from plainlearn.web.runs.rounds import RoundsRun
from plainlearn.web.runs.run import Asking, Form
from plainlearn.workspace.messages import _


class QuizRun(RoundsRun):
    def __init__(self, collection: Collection, size: int, kind: str, focus: str) -> None:
        super().__init__(collection)
        self._vocabulary = Vocabulary(collection)
        self._flow = Quiz(self._vocabulary, size, kind, focus)

    def _has_more(self) -> bool:
        return self._flow.has_items()

    def _sit(self) -> Sitting:
        return self._flow.sit()

    def _empty_view(self, outlook: dict[str, Any]) -> View:
        return View("idle.html", {"reason": "unfitting" if self._vocabulary.keys() else "no words", **outlook})

    def _card_view(self, sitting: Sitting, asking: Asking) -> View:
        item = self._vocabulary.item_of(asking.card)
        return View("quiz.html", {"item": item, "recalls": RECALLS, "answers": MASTERY_ANSWERS})

    def _answer(self, sitting: Sitting, asking: Asking, form: Form) -> None:
        if asking.ms is None:
            if form.get("recall") in RECALLS:
                asking.recall, asking.ms = form["recall"], asking.stopwatch.ms()
        elif (rating := RATINGS.get(form.get("rating", ""))) and rating in MASTERY_ANSWERS:
            before = self._vocabulary.item_of(asking.card).mastery
            card = self._rate(sitting, asking, rating, recall=asking.recall)
            self.say(f"{_('Mastery')}: {before}% → {self._vocabulary.item_of(card).mastery}%")
