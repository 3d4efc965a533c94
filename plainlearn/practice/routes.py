"""What each of the six choices asks, in order. A route is read step by step, so it follows the answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from plainlearn.collection.collection import Collection
from plainlearn.collection.kept import PATTERN
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.practice.exercise import Exercise, application_of, from_text
from plainlearn.practice.pack_format import Pattern
from plainlearn.practice.supply import TEXT_REST_DAYS, Supply
from plainlearn.practice.word_exercises import VOCABULARY_TYPES, own_word
from plainlearn.review.queue import DayQueue
from plainlearn.vocab.source import PHRASE, WORD
from plainlearn.workspace.messages import _

ROUTES = ("writing", "speaking", "vocabulary", "reading", "review", "mix")
# The counts below are for a sitting of this length.
_USUAL_MINUTES = 20
_PLACEMENT = 8
_SENTENCE_TYPES = ("completion", "reordering", "correction", "translation")
_SHORT_TASKS = ("personal", "picture", "roleplay", "email")
# With a model and no pack, what to start from.
_FIRST_TOPICS = ("word_order", "verb_forms")


class Notice(NamedTuple):
    text: str
    is_heading: bool = False
    # For a reading text: its id, so that showing it is remembered.
    reading: str | None = None


Step = Exercise | Notice


class Routes:
    def __init__(self, collection: Collection, supply: Supply, minutes: int, has_model: bool) -> None:
        self._collection, self._supply, self._minutes, self._has_model = collection, supply, minutes, has_model

    def steps(self, route: str) -> Iterator[Step]:
        routes: Sequence[Callable[[], Iterable[Step | None]]] = (
            self._writing, self._speaking, self._vocabulary, self._reading, self._review, self._mix,
        )  # fmt: skip
        return filter(None, routes[ROUTES.index(route)]())

    def _scaled(self, count: float, least: int = 1) -> int:
        return max(round(count * self._minutes / _USUAL_MINUTES), least)

    def _targets(self) -> list[str]:
        return self._supply.targets() or (list(_FIRST_TOPICS) if self._has_model else [])

    def _mix(self) -> Iterator[Step | None]:
        supply = self._supply
        yield from self._level_notice()
        if supply.progress.needs_placement() and len(supply.pack.patterns) >= _PLACEMENT:
            yield from self._placement()
            return
        targets = [supply.pattern(id_) for id_ in self._targets()[:2]]
        warm_up = (supply.word_exercise("recognition", supply.words(strong=True)) for _word in range(self._scaled(3)))
        yield from _headed(_("Warm-up"), warm_up)
        for pattern, count in zip(targets, (4, 3), strict=False):
            yield from _headed(supply.standing.name_of(pattern.id), self._drills(pattern, self._scaled(count, 2)))
        if not targets:
            yield from self._from_own_sentences(self._scaled(7))
        yield from _headed(
            _("Both together") if len(targets) > 1 else _("In your own words"), self._task(_SHORT_TASKS, targets)
        )

    def _placement(self) -> Iterator[Step | None]:
        supply = self._supply
        yield Notice(_("A short placement, to find what you need"), is_heading=True)
        nearest = sorted(supply.pack.patterns, key=lambda p: abs(supply.distance(p.level) + 0.4))[:_PLACEMENT]
        for pattern in sorted(nearest, key=lambda pattern: pattern.level):
            drill = supply.drill(pattern.id, difficulty="medium")
            yield drill and drill._replace(hint="")

    def _drills(self, pattern: Pattern, count: int) -> Iterator[Step | None]:
        for _drill in range(count):
            yield self._supply.drill(pattern.id)
        if self._minutes >= _USUAL_MINUTES / 2:
            yield application_of(pattern, self._supply.language)

    def _writing(self) -> Iterator[Step | None]:
        supply, targets = self._supply, self._targets()[:3]
        yield from self._level_notice()
        for number, type_ in enumerate(islice(cycle(_SENTENCE_TYPES), self._scaled(8, 4))):
            turns = targets[number % max(len(targets), 1) :] + targets
            drill = next(filter(None, (supply.drill(pattern, type_) for pattern in turns)), None)
            yield drill or supply.word_exercise(type_, supply.words())
        yield from self._task(("email", "essay", "chart"))

    def _speaking(self) -> Iterator[Step | None]:
        for type_ in islice(cycle(("personal", "picture", "roleplay")), self._scaled(3, 3)):
            yield self._supply.word_exercise("phonetic", self._supply.words())
            yield from self._task([type_])

    def _vocabulary(self) -> Iterator[Step | None]:
        supply = self._supply
        if supply.pack.words and all(supply.distance(word.level) < 0 for word in supply.pack.words):
            yield Notice(_("The pack's words stop below {level}; look up your own.", level=supply.standing.level))
        for type_ in islice(cycle(VOCABULARY_TYPES), self._scaled(15, 5)):
            words = self._supply.words()
            yield self._supply.word_exercise(type_, words) or self._supply.word_exercise("production", words)

    def _reading(self) -> Iterator[Step | None]:
        supply, level = self._supply, self._supply.standing.level
        if not (text := supply.text()):
            if supply.pack.texts:
                yield Notice(
                    _(
                        "You have read every text near {level} in the last {days} days; patterns/ takes more.",
                        level=level,
                        days=TEXT_REST_DAYS,
                    )
                )
            else:
                yield Notice(_("There are no reading texts for this language; patterns/ takes your own."))
            yield from self._from_own_sentences(self._scaled(6))
            return
        if text.level != level:
            yield Notice(
                _("The texts for {level} have run out for now, so this one is {other}.", level=level, other=text.level)
            )
        yield Notice(text.title or text.id, is_heading=True)
        yield Notice(text.text.strip(), reading=text.id)
        yield from from_text(text, supply.language, supply.chance)

    def _review(self) -> Iterator[Step | None]:
        supply, vocabulary = self._supply, Vocabulary(self._collection)
        for id_ in DayQueue(self._collection).due()[: self._scaled(20, 5)]:
            if not (card := self._collection.find(id_)):
                continue
            exercise = supply.drill(card.details["key"]) if card.kind == PATTERN else None
            if card.kind in (WORD, PHRASE) and (item := vocabulary.item_of(card)).entry.meanings:
                types = ("cloze", "production") if card.memory.reps > 1 else ("recognition", "production")
                exercise = next(filter(None, (supply.word_exercise(type_, [own_word(item)]) for type_ in types)), None)
            yield exercise or Exercise(f"card/{card.id}", "recall", card.front, model=card.back, card=card)

    def _from_own_sentences(self, count: int) -> Iterator[Step | None]:
        for type_ in islice(cycle(("cloze", "reordering", "production")), count):
            yield self._supply.word_exercise(type_, (word for word in self._supply.words() if word.card))

    def _task(self, types: Sequence[str], needs: Sequence[Pattern] = ()) -> Iterator[Step | None]:
        if found := self._supply.task(types, needs):
            level = self._supply.standing.level
            if found[1] != level and found[0].model:
                yield Notice(
                    _(
                        "The tasks for {level} have run out for now, so this one is {other}.",
                        level=level,
                        other=found[1],
                    )
                )
            yield found[0]

    def _level_notice(self) -> Iterator[Step]:
        supply = self._supply
        if supply.pack.patterns and all(supply.distance(pattern.level) < 0 for pattern in supply.pack.patterns):
            yield Notice(
                _(
                    "The patterns stop below {level}, so these are easier; patterns/ takes more.",
                    level=supply.standing.level,
                )
            )


def _headed(heading: str, steps: Iterable[Step | None]) -> Iterator[Step]:
    """The steps under a heading, which is left out if there are none."""
    for position, step in enumerate(filter(None, steps)):
        yield from [step] if position else [Notice(heading, is_heading=True), step]
