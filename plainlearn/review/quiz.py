"""The vocabulary quiz."""

from collections.abc import Iterator
from typing import Literal

from plainlearn.activity.base import Context, Step
from plainlearn.activity.blocks import Block, Text, Title, Word
from plainlearn.activity.prompts import Answer, End, Heading, Option, Rate
from plainlearn.collection.card import Card
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.review.card_prompts import TONES, sound_of
from plainlearn.review.focus import KINDS, in_focus
from plainlearn.review.reviewer import Asked
from plainlearn.review.sitting import Sitting
from plainlearn.review.study import Rounds
from plainlearn.scheduling.memory import RATINGS, Rating
from plainlearn.workspace.messages import _, deferred

FLOW = "quiz"
USUAL_SIZE = 5
# The answers to the first question, which are only recorded, each with the rating whose colour it has.
_RECALLS = {
    "known": (deferred("I know it"), Rating.GOOD),
    "vague": (deferred("Vaguely"), Rating.HARD),
    "unknown": (deferred("No idea"), Rating.AGAIN),
}
# The answers to the second, each with what it does to a word's mastery.
_HOW_WELL = {
    Rating.GOOD: (deferred("Fully"), "+10"),
    Rating.HARD: (deferred("Mostly"), "+5"),
    Rating.AGAIN: (deferred("Needs work"), "-5"),
}


class Quiz(Rounds):
    """For each item: do you know it, the sense being learnt, and how well. No item is asked twice."""

    kept = ("_ids",)

    def __init__(self, context: Context, size: int = USUAL_SIZE, kind: str = "all", focus: str = "low_mastery") -> None:
        self._vocabulary, self._size = Vocabulary(context.collection), size
        askable = [item for item in self._vocabulary.items(KINDS[kind]) if item.entry.meanings]
        self._ids = [item.card.id for item in in_focus(askable, focus) if item.card.state != "suspended"]
        super().__init__(context)

    def _new_sitting(self) -> Sitting:
        return Sitting(self.collection, self._supply, self._size, FLOW, retries=False, ratings=tuple(_HOW_WELL))

    def _supply(self) -> Iterator[str]:
        asked = self._met()
        return (id_ for id_ in self._ids if id_ not in asked and self.collection.find(id_))

    def _rating_names(self) -> dict[Rating, str]:
        return {rating: _(label) for rating, (label, _change) in _HOW_WELL.items()}

    def _offer_of_more(self) -> str:
        return _("Another round?")

    def _idle_end(self) -> End:
        if self._vocabulary.keys():
            return End(body=[Title(_("No saved item fits this quiz."))], is_idle=True)
        advice = Text(_("Look up a few words or sentences, and they are saved for quizzes."), "muted")
        return End(body=[Title(_("Your vocabulary is empty")), advice], is_idle=True)

    def _heading(self, card: Card) -> Heading:
        return Heading("", "", "", *self.sitting.progress(card))

    def _front_step(self, asked: Asked) -> Step:
        def take(answer: Answer) -> None:
            self.reveal(asked, "")
            asked.recall = answer.value

        options = [Option(value, _(label), tone=TONES[rating]) for value, (label, rating) in _RECALLS.items()]
        return Step(self._prompt(asked, "", options, "recall"), take, self._card_actions(asked))

    def _back_step(self, asked: Asked) -> Step:
        def take(answer: Answer) -> None:
            before = self._vocabulary.item_of(asked.card).mastery
            after = self._vocabulary.item_of(self._rate(asked, RATINGS[answer.value])).mastery
            self._tell(Text(f"{before}% → {after}%", label=_("Mastery")))

        options = [
            Option(rating.word, _(label), change, TONES[rating]) for rating, (label, change) in _HOW_WELL.items()
        ]
        return Step(self._prompt(asked, _("How well?"), options, "rating"), take, self._card_actions(asked))

    def _prompt(self, asked: Asked, question: str, options: list[Option], name: Literal["rating", "recall"]) -> Rate:
        card, is_revealed = asked.card, asked.ms is not None
        body: list[Block] = [Word(self._vocabulary.item_of(card), is_revealed)]
        return Rate(
            heading=self._heading(card),
            body=[*body, *sound_of(card), *asked.remarks] if is_revealed else body,
            question=question,
            card=card,
            late_fields=self._late_fields(asked),
            options=options,
            name=name,
        )
