"""What the day asks, or one skill alone. A route is read part by part, so it follows the answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from plainlearn.activity.resuming import Resumable
from plainlearn.collection.collection import Collection
from plainlearn.collection.kept import PATTERN
from plainlearn.practice import ROUTES
from plainlearn.practice.day import LEAST_MINUTES_FOR_A_TASK, Day, headed
from plainlearn.practice.exercises import VOCABULARY_TYPES, Exercise, Notice, Part, from_text
from plainlearn.practice.pack import Pattern, ReadingText
from plainlearn.practice.selection import TEXT_REST_DAYS, Selector
from plainlearn.review.queue import DayQueue
from plainlearn.workspace.messages import _

# The counts below are for a sitting of this length.
_USUAL_MINUTES = 20
_SENTENCE_TYPES = ("completion", "reordering", "correction", "translation")
_TASK_TURNS = ((), ("email",), ("reading",), (), ("personal", "picture", "roleplay"))
_SITTINGS_TO_A_REMINDER = 7


class Routes(Resumable):
    """Each route notes how far it has come, so that one which is read anew goes on from there."""

    kept = ("_minutes", "_has_begun", "_turn", "_ahead", "_has_text", "_due", "_day")

    def __init__(self, collection: Collection, selector: Selector, minutes: int) -> None:
        self._collection, self._selector, self._minutes = collection, selector, minutes
        self._day = Day(selector, minutes)
        self._has_begun = self._has_text = False
        self._turn = 0
        # What was chosen at the start: parts, and the ids of due cards.
        self._ahead: list[Part] = []
        self._due: list[str] = []

    def parts(self, route: str, lack_of_sound: Callable[[], str]) -> Iterator[Part]:
        routes: Sequence[Callable[[bool], Iterable[Part | None]]] = (
            self._writing, self._speaking, self._vocabulary, self._reading, self._review,
            partial(self._mix, lack_of_sound),
        )  # fmt: skip
        is_new, self._has_begun = not self._has_begun, True
        return filter(None, routes[ROUTES.index(route)](is_new))

    def _turns(self, count: int) -> Iterator[int]:
        while self._turn < count:
            self._turn += 1
            yield self._turn - 1

    def _chosen(self) -> Iterator[Part]:
        while self._ahead:
            yield self._ahead.pop(0)

    def _scaled(self, count: float, least: int = 1) -> int:
        return max(round(count * self._minutes / _USUAL_MINUTES), least)

    def _mix(self, lack_of_sound: Callable[[], str], is_new: bool) -> Iterator[Part | None]:
        lack = lack_of_sound() if self._selector.sentences.every else ""
        if is_new:
            yield from self._reminders(lack)
            self._ahead = self._last_task()
        if not self._turn:
            yield from self._day.parts(bool(self._ahead), not lack)
            self._turn = 1
        yield from self._chosen()

    def _reminders(self, lack: str) -> Iterator[Part]:
        if not self._selector.sentences.every:
            yield from self._level_notice()
        reminds = len(self._selector.proficiency.sessions) % _SITTINGS_TO_A_REMINDER == 0
        if reminds and not self._selector.sentences.has_translations:
            yield Notice(
                _("For thousands of translated sentences to practise on, run `learn dict install` on the computer."),
                is_passing=True,
            )
        if reminds and lack:
            yield Notice(_("Dictation is left out: {cause}", cause=lack), is_passing=True)

    def _last_task(self) -> list[Part]:
        """Writing, reading and speaking take turns with days that have no task. None of them comes twice."""
        selector = self._selector
        turn = _TASK_TURNS[len(selector.proficiency.sessions) % len(_TASK_TURNS)]
        if not turn or self._minutes < LEAST_MINUTES_FOR_A_TASK:
            return []
        if turn == ("reading",):
            text = selector.text()
            return list(self._on_text(text)) if text and selector.is_new(text.id) else []
        found = selector.task(turn, [selector.pattern(id_) for id_ in selector.weak_patterns()[:2]])
        return list(headed(_("In your own words"), found[:1])) if found and selector.is_new(found[0].id) else []

    def _writing(self, is_new: bool) -> Iterator[Part | None]:
        selector, targets, count = self._selector, self._selector.targets()[:3], self._scaled(8, 4)
        yield from self._level_notice() if is_new else ()
        for number in self._turns(count):
            type_ = _SENTENCE_TYPES[number % len(_SENTENCE_TYPES)]
            rotation = targets[number % max(len(targets), 1) :] + targets
            drills = (
                selector.drill(pattern, type_, may_repeat) for may_repeat in (False, True) for pattern in rotation
            )
            drill = next(filter(None, drills), None)
            if not (drill and selector.is_new(drill.id)):
                drill = self._from_a_sentence(type_, rotation) or drill
            yield drill or selector.word_exercise(type_, selector.words())
        for _last in self._turns(count + 1):
            yield from self._task(("email", "essay", "chart"))

    def _from_a_sentence(self, type_: str, patterns: Sequence[str]) -> Exercise | None:
        selector = self._selector
        if type_ == "correction":
            return selector.grammar.drill(patterns[0], selector.difficulty_for("writing")) if patterns else None
        make = {"reordering": selector.grammar.reordering, "translation": selector.in_sentences.translation}.get(type_)
        return make(selector.difficulty_for("writing")) if make else None

    def _speaking(self, _is_new: bool) -> Iterator[Part | None]:
        for number in self._turns(2 * self._scaled(3, 3)):
            if number % 2:
                yield from self._task([("personal", "picture", "roleplay")[number // 2 % 3]])
            else:
                yield self._selector.word_exercise("phonetic", self._selector.words())

    def _vocabulary(self, is_new: bool) -> Iterator[Part | None]:
        selector = self._selector
        if (
            is_new
            and not selector.sentences.every
            and selector.pack.words
            and all(selector.distance(word.level) < 0 for word in selector.pack.words)
        ):
            yield Notice(_("The pack's words stop below {level}; look up your own.", level=selector.proficiency.level))
        for number in self._turns(self._scaled(15, 5)):
            type_ = VOCABULARY_TYPES[number % len(VOCABULARY_TYPES)]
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

    def _reading(self, is_new: bool) -> Iterator[Part | None]:
        selector = self._selector
        if is_new and (text := selector.text()):
            self._ahead, self._has_text = list(self._on_text(text)), True
        elif is_new and selector.pack.texts:
            yield Notice(
                _(
                    "You have read every text near {level} in the last {days} days."
                    " You can add more, in a pack in patterns/.",
                    level=selector.proficiency.level,
                    days=TEXT_REST_DAYS,
                )
            )
        elif is_new:
            yield Notice(
                _("There are no reading texts for this language. You can add your own, in a pack in patterns/.")
            )
        yield from self._chosen() if self._has_text else self._from_own_sentences(self._scaled(6))

    def _on_text(self, text: ReadingText) -> Iterator[Part]:
        selector, level = self._selector, self._selector.proficiency.level
        if text.level != level:
            yield Notice(
                _("The texts for {level} have run out for now, so this one is {other}.", level=level, other=text.level)
            )
        yield Notice(text.title or text.id, is_heading=True)
        yield Notice(text.text.strip(), reading=text.id)
        yield from from_text(text, selector.language, selector.chance)

    def _review(self, is_new: bool) -> Iterator[Part | None]:
        selector = self._selector
        if is_new:
            self._due = DayQueue(self._collection).due()[: self._scaled(20, 5)]
        for number in self._turns(len(self._due)):
            if not (card := self._collection.find(self._due[number])):
                continue
            exercise = selector.drill(card.details["key"], may_repeat=True) if card.kind == PATTERN else None
            exercise = exercise or selector.card_exercise(card)
            yield exercise or Exercise(f"card/{card.id}", "recall", card.front, model=card.back, card=card)

    def _from_own_sentences(self, count: int) -> Iterator[Part | None]:
        for number in self._turns(count):
            type_ = ("cloze", "reordering", "production")[number % 3]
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
                    "The patterns stop below {level}, so these are easier."
                    " You can add a pack of your own to patterns/.",
                    level=selector.proficiency.level,
                )
            )
