"""A day's practice: the learner's words, their mistakes, their weak patterns, and then a little of everything."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle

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


class Day:
    """It is read part by part, so that it follows the answers."""

    def __init__(self, selector: Selector, minutes: int, can_hear: bool) -> None:
        self._selector, self._can_hear = selector, can_hear
        self._whole = self._left = 60.0 * minutes

    def parts(self, task: Iterable[Part] | None) -> Iterator[Part]:
        """`task` is what the day ends with, if anything."""
        selector = self._selector
        yield from headed(_("Your words"), self._within(_WORDS, selector.waiting_words()))
        yield from headed(_("Earlier mistakes, once more"), self._within(_RETURNS, selector.returns()))
        yield from self._focus()
        self._left -= _TASK * self._whole if task else 0
        yield from headed(_("A little of everything"), self._within(1, self._mixed()))
        if self._left > self._whole / 2:
            repeats = self._within(1, self._repeats())
            yield from headed(_("There is nothing new left, so these are repeats"), repeats)
        yield from task or ()

    def _within(self, share: float, exercises: Iterable[Exercise | None]) -> Iterator[Exercise]:
        end, remaining = max(self._left - share * self._whole, 0), filter(None, exercises)
        while self._left > end and (exercise := next(remaining, None)):
            self._left -= seconds_for(exercise)
            yield exercise

    def _focus(self) -> Iterator[Part]:
        """The weakest are chosen anew for each exercise, so one that was missed by chance soon makes way."""
        selector = self._selector
        drills = _in_turn([partial(selector.weak_drill, turn) for turn in _TURNS])
        yield from headed(_("Your weak patterns"), self._within(_FOCUS, drills))
        weakest = [selector.pattern(id_) for id_ in selector.proficiency.focus()[:1]]
        for application in filter(None, (application_of(pattern, selector.language) for pattern in weakest)):
            if selector.is_new(application.id) and self._whole >= 60 * LEAST_MINUTES_FOR_A_TASK:
                yield from self._within(1, [application])

    def _mixed(self) -> Iterator[Exercise]:
        """Every other exercise is on a pattern, and more in the first sittings, so that a weak one soon shows."""
        selector, words = self._selector, self._selector.in_sentences
        others: list[Callable[[], Exercise | None]] = [
            words.new_word,
            lambda: words.dictation(selector.difficulty_for("listening")) if self._can_hear else None,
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
