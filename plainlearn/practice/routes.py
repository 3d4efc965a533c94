"""What the day asks, or one skill alone. A route is read part by part, so it follows the answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice

from plainlearn.collection.collection import Collection
from plainlearn.collection.kept import PATTERN
from plainlearn.practice import ROUTES
from plainlearn.practice.day import LEAST_MINUTES_FOR_A_TASK, Day, headed
from plainlearn.practice.exercises import VOCABULARY_TYPES, Exercise, Notice, Part, from_text
from plainlearn.practice.pack import Pattern
from plainlearn.practice.selection import TEXT_REST_DAYS, Selector
from plainlearn.review.queue import DayQueue
from plainlearn.workspace.messages import _

# The counts below are for a sitting of this length.
_USUAL_MINUTES = 20
_SENTENCE_TYPES = ("completion", "reordering", "correction", "translation")
_TASK_TURNS = ((), ("email",), ("reading",), (), ("personal", "picture", "roleplay"))
_SITTINGS_TO_A_REMINDER = 7


class Routes:
    def __init__(
        self, collection: Collection, selector: Selector, minutes: int, lack_of_sound: Callable[[], str]
    ) -> None:
        self._collection, self._selector, self._minutes = collection, selector, minutes
        self._lack_of_sound = lack_of_sound

    def parts(self, route: str) -> Iterator[Part]:
        routes: Sequence[Callable[[], Iterable[Part | None]]] = (
            self._writing, self._speaking, self._vocabulary, self._reading, self._review, self._mix,
        )  # fmt: skip
        return filter(None, routes[ROUTES.index(route)]())

    def _scaled(self, count: float, least: int = 1) -> int:
        return max(round(count * self._minutes / _USUAL_MINUTES), least)

    def _mix(self) -> Iterator[Part | None]:
        if not self._selector.sentences.every:
            yield from self._level_notice()
        reminds = len(self._selector.proficiency.sessions) % _SITTINGS_TO_A_REMINDER == 0
        if reminds and not self._selector.sentences.has_translations:
            yield Notice(_("For thousands of translated sentences to practise on, run: learn dict install"))
        lack = self._lack_of_sound() if self._selector.sentences.every else ""
        if reminds and lack:
            yield Notice(_("Dictation is left out: {cause}", cause=lack))
        yield from Day(self._selector, self._minutes, not lack).parts(self._last_task())

    def _last_task(self) -> list[Part]:
        """Writing, reading and speaking take turns with days that have no task. None of them comes twice."""
        selector = self._selector
        turn = _TASK_TURNS[len(selector.proficiency.sessions) % len(_TASK_TURNS)]
        if not turn or self._minutes < LEAST_MINUTES_FOR_A_TASK:
            return []
        if turn == ("reading",):
            text = selector.text()
            return list(filter(None, self._reading())) if text and selector.is_new(text.id) else []
        found = selector.task(turn, [selector.pattern(id_) for id_ in selector.weak_patterns()[:2]])
        return list(headed(_("In your own words"), found[:1])) if found and selector.is_new(found[0].id) else []

    def _writing(self) -> Iterator[Part | None]:
        selector, targets = self._selector, self._selector.targets()[:3]
        yield from self._level_notice()
        for number, type_ in enumerate(islice(cycle(_SENTENCE_TYPES), self._scaled(8, 4))):
            rotation = targets[number % max(len(targets), 1) :] + targets
            drills = (
                selector.drill(pattern, type_, may_repeat) for may_repeat in (False, True) for pattern in rotation
            )
            drill = next(filter(None, drills), None)
            if not (drill and selector.is_new(drill.id)):
                drill = self._from_a_sentence(type_, rotation) or drill
            yield drill or selector.word_exercise(type_, selector.words())
        yield from self._task(("email", "essay", "chart"))

    def _from_a_sentence(self, type_: str, patterns: Sequence[str]) -> Exercise | None:
        selector = self._selector
        if type_ == "correction":
            return selector.grammar.drill(patterns[0], selector.difficulty_for("writing")) if patterns else None
        make = {"reordering": selector.grammar.reordering, "translation": selector.in_sentences.translation}.get(type_)
        return make(selector.difficulty_for("writing")) if make else None

    def _speaking(self) -> Iterator[Part | None]:
        for type_ in islice(cycle(("personal", "picture", "roleplay")), self._scaled(3, 3)):
            yield self._selector.word_exercise("phonetic", self._selector.words())
            yield from self._task([type_])

    def _vocabulary(self) -> Iterator[Part | None]:
        selector = self._selector
        if (
            not selector.sentences.every
            and selector.pack.words
            and all(selector.distance(word.level) < 0 for word in selector.pack.words)
        ):
            yield Notice(_("The pack's words stop below {level}; look up your own.", level=selector.proficiency.level))
        for type_ in islice(cycle(VOCABULARY_TYPES), self._scaled(15, 5)):
            words = [word for word in selector.words() if f"word/{word.text}" not in selector.given]
            made = None
            if type_ in ("recognition", "cloze"):
                own = (selector.in_sentences.review(word, type_ == "recognition") for word in words[:3] if word.card)
                made = next(filter(None, own), None)
            if not (made or (words and words[0].card)):
                made = (
                    selector.in_sentences.known_word()
                    if type_ in ("production", "cloze")
                    else selector.in_sentences.new_word()
                )
            yield made or selector.word_exercise(type_, words) or selector.word_exercise("production", words)

    def _reading(self) -> Iterator[Part | None]:
        selector, level = self._selector, self._selector.proficiency.level
        if not (text := selector.text()):
            if selector.pack.texts:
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
        yield from from_text(text, selector.language, selector.chance)

    def _review(self) -> Iterator[Part | None]:
        selector = self._selector
        for id_ in DayQueue(self._collection).due()[: self._scaled(20, 5)]:
            if not (card := self._collection.find(id_)):
                continue
            exercise = selector.drill(card.details["key"], may_repeat=True) if card.kind == PATTERN else None
            exercise = exercise or selector.card_exercise(card)
            yield exercise or Exercise(f"card/{card.id}", "recall", card.front, model=card.back, card=card)

    def _from_own_sentences(self, count: int) -> Iterator[Part | None]:
        for type_ in islice(cycle(("cloze", "reordering", "production")), count):
            yield self._selector.word_exercise(type_, (word for word in self._selector.words() if word.card))

    def _task(self, types: Sequence[str], needs: Sequence[Pattern] = ()) -> Iterator[Part | None]:
        if found := self._selector.task(types, needs):
            level = self._selector.proficiency.level
            if found[1] != level and found[0].model:
                yield Notice(
                    _(
                        "The tasks for {level} have run out for now, so this one is {other}.",
                        level=level,
                        other=found[1],
                    )
                )
            yield found[0]

    def _level_notice(self) -> Iterator[Part]:
        selector = self._selector
        if selector.pack.patterns and all(selector.distance(pattern.level) < 0 for pattern in selector.pack.patterns):
            yield Notice(
                _(
                    "The patterns stop below {level}, so these are easier; patterns/ takes more.",
                    level=selector.proficiency.level,
                )
            )
