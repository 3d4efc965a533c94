"""A day's practice: the learner's words, their mistakes, their weak patterns, and then a little of everything."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle

from plainlearn.activity.resuming import Resumable
from plainlearn.practice.exercises import Exercise, Notice, Part, application_of
from plainlearn.practice.selection import Selector
from plainlearn.workspace.messages import _

# What an exercise takes, with reading its verdict.
_CHOOSING, _TYPING, _TYPING_A_SENTENCE, _OPEN_TASK, _A_WORD_WRITTEN = 20, 30, 50, 90, 4
_SENTENCE_TYPES = ("reordering", "translation", "dictation", "correction")
# Shares of the day.
_WORDS, _RETURNS, _FOCUS, _TASK = 0.45, 0.1, 0.3, 0.25
# The weakest pattern has three turns for the next one's two.
_TURNS = (0, 1, 0, 1, 0)
LEAST_MINUTES_FOR_A_TASK = 15
_FIRST_SITTINGS = 6


def seconds_for(exercise: Exercise) -> int:
    if not exercise.answers:
        return _OPEN_TASK + _A_WORD_WRITTEN * exercise.length
    return _CHOOSING if exercise.choices else _TYPING_A_SENTENCE if exercise.type in _SENTENCE_TYPES else _TYPING


def headed(heading: str, parts: Iterable[Part | None]) -> Iterator[Part]:
    """The parts under a heading, which is left out if there are none."""
    for position, part in enumerate(filter(None, parts)):
        yield from [part] if position else [Notice(heading, is_heading=True), part]


class Day(Resumable):
    """It is read part by part, so that it follows the answers."""

    kept = ("_whole", "_left", "_stage", "_end")

    def __init__(self, selector: Selector, minutes: int) -> None:
        self._selector = selector
        self._whole = self._left = 60.0 * minutes
        self._stage = 0
        # Once a stage has begun: the seconds that will be left at its end.
        self._end: float | None = None

    def parts(self, has_task: bool, can_hear: bool) -> Iterator[Part]:
        """With `has_task`, time is left for one at the end."""
        selector = self._selector
        stages: list[Callable[[], Iterable[Part]]] = [
            lambda: headed(_("Your words"), self._within(_WORDS, selector.waiting_words())),
            lambda: headed(_("Earlier mistakes, once more"), self._within(_RETURNS, selector.returns())),
            self._focus,
            self._application,
            partial(self._everything, has_task, can_hear),
            self._filling,
        ]
        for stage in stages[self._stage :]:
            yield from stage()
            self._stage, self._end = self._stage + 1, None

    def _within(self, share: float, exercises: Iterable[Exercise | None]) -> Iterator[Exercise]:
        if self._end is None:
            self._end = max(self._left - share * self._whole, 0)
        remaining = filter(None, exercises)
        while self._left > self._end and (exercise := next(remaining, None)):
            self._left -= seconds_for(exercise)
            yield exercise

    def _focus(self) -> Iterator[Part]:
        """The weakest are chosen anew for each exercise, so one that was missed by chance soon makes way."""
        drills = _in_turn([partial(self._selector.weak_drill, turn) for turn in _TURNS])
        return headed(_("Your weak patterns"), self._within(_FOCUS, drills))

    def _application(self) -> Iterator[Part]:
        selector = self._selector
        weakest = [selector.pattern(id_) for id_ in selector.proficiency.focus()[:1]]
        for application in filter(None, (application_of(pattern, selector.language) for pattern in weakest)):
            if selector.is_new(application.id) and self._whole >= 60 * LEAST_MINUTES_FOR_A_TASK:
                yield from self._within(1, [application])

    def _everything(self, has_task: bool, can_hear: bool) -> Iterator[Part]:
        if has_task and self._end is None:
            self._left -= _TASK * self._whole
        return headed(_("A little of everything"), self._within(1, self._mixed(can_hear)))

    def _filling(self) -> Iterator[Part]:
        if self._end is not None or self._left > self._whole / 2:
            yield from headed(_("There is nothing new left, so these are repeats"), self._within(1, self._repeats()))

    def _mixed(self, can_hear: bool) -> Iterator[Exercise]:
        """Every other exercise is on a pattern, and more in the first sittings, so that a weak one soon shows."""
        selector, words = self._selector, self._selector.in_sentences
        others: list[Callable[[], Exercise | None]] = [
            words.new_word,
            lambda: words.dictation(selector.difficulty_for("listening")) if can_hear else None,
            words.known_word,
            lambda: selector.grammar.reordering(selector.difficulty_for("writing")),
            words.new_word,
            lambda: words.translation(selector.difficulty_for("writing")),
            words.known_word,
        ]
        drills, rest = _in_turn([selector.survey_drill]), _in_turn(others)
        turns = [drills, rest, *([drills] if len(selector.proficiency.sessions) < _FIRST_SITTINGS else [])]
        yield from _in_turn([partial(next, turn, None) for turn in turns])
        yield from _in_turn([selector.unseen_word_exercise])

    def _repeats(self) -> Iterator[Exercise | None]:
        selector = self._selector
        for pattern in selector.targets()[:4] * 3:
            yield selector.drill(pattern, may_repeat=True)


def _in_turn(makers: list[Callable[[], Exercise | None]]) -> Iterator[Exercise]:
    """Until none of them has any more."""
    failures = 0
    for make in cycle(makers):
        if exercise := make():
            failures = 0
            yield exercise
        elif (failures := failures + 1) == len(makers):
            return
