"""A sitting of practice: what is asked, and what each answer records. An answer is on disk when its method returns."""

import random
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from plainlearn import history
from plainlearn.activity.resuming import Resumable, Stopwatch
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.kept import ITEM, keep, kept_id
from plainlearn.collection.recording import About
from plainlearn.dictionaries.library import Library
from plainlearn.history.events import Answered, Event, Exercised, Shown, SittingEnded
from plainlearn.practice.cards import DECK, kept_pattern, pattern_card
from plainlearn.practice.exercises import Exercise, Notice, Part, scaffolded
from plainlearn.practice.marking import PASS_SCORE, OpenFeedback, Verdict, judge, review_open
from plainlearn.practice.pack import Difficulty, Pack
from plainlearn.practice.profile import Proficiency
from plainlearn.practice.progress import FLOW, Progress, Score, Session
from plainlearn.practice.routes import Routes
from plainlearn.practice.selection import Selector
from plainlearn.review import actions
from plainlearn.review.actions import rating_events
from plainlearn.review.journal import record_sitting, withdraw_sitting
from plainlearn.scheduling.memory import Rating
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace import user
from plainlearn.workspace.encoding import read_stored
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line


class Closing(NamedTuple):
    number: int
    score: Score
    # The accuracy of the second half less that of the first, in points, if there were enough answers to tell.
    improvement: int | None
    breakthroughs: list[str]
    focus: list[str]
    streak: int


class PracticeSitting(Resumable):
    kept = (
        "id", "_route", "_watch", "_selector", "_routes", "_before", "_earned", "_answers", "_last_events",
        "has_written", "_start", "difficulty", "_ended",
    )  # fmt: skip

    def __init__(
        self,
        collection: Collection,
        pack: Pack,
        tutor: Tutor,
        library: Library,
        minutes: int | None = None,
        chance: random.Random | None = None,
    ) -> None:
        self._collection, self._pack, self._tutor = collection, pack, tutor
        self.proficiency = Proficiency(collection, Progress(collection), pack)
        self._selector = Selector(collection, self.proficiency, pack, tutor, library, chance or random.Random())
        self._routes = Routes(collection, self._selector, minutes or collection.settings.daily_minutes)
        self._before = {id_: (known.mastery, known.trend) for id_, known in self.proficiency.progress.patterns.items()}
        self._earned = {achievement.id for achievement in self.proficiency.achievements()}
        self.id, self._route, self._watch = history.new_id(), "", Stopwatch()
        self._answers: list[tuple[Exercise, bool]] = []
        self._last_events: list[Event] = []
        self.has_written = False
        self._ended: SittingEnded | None = None
        self._start: Difficulty = "easy"
        self.difficulty: Difficulty = "easy"

    def parts(self, route: str, lack_of_sound: Callable[[], str]) -> Iterator[Part]:
        """`difficulty` is that of the exercise given last. When it is easy, its hint is to be shown unasked."""
        self._route, selector = route, self._selector
        for part in self._routes.parts(route, lack_of_sound):
            if isinstance(part, Notice):
                if part.reading:
                    self._record(Shown(exercise=part.reading))
                yield part
                continue
            selector.give(part)
            self._start = selector.start_for(part.pattern, part.skill)
            self.difficulty = selector.gauge.difficulty(self._start)
            yield scaffolded(part, self.difficulty)

    def mark(self, exercise: Exercise, typed: str, ms: int) -> Verdict:
        verdict = judge(exercise, typed)
        self._record_verdict(exercise, verdict, ms)
        self._selector.gauge.note(verdict.is_right, self._start)
        return verdict

    def mark_as_told(self, exercise: Exercise, verdict: Verdict, is_right: bool, ms: int) -> None:
        """The learner's own word on an answer that is not listed, where the right ones are too many to list."""
        self._record_verdict(exercise, verdict._replace(score=10 if is_right else 4, severity=None), ms)

    def overrule(self, exercise: Exercise, verdict: Verdict, ms: int) -> None:
        """The learner says that their last answer was right."""
        with self._collection.lock:
            actions.undo(self._collection, self._last_events)
            self.proficiency.progress = Progress(self._collection)
            self._answers.pop()
            self._record_verdict(exercise, verdict._replace(score=10, severity=None), ms, overruled=True)
        self._selector.gauge.overrule()

    def submit(self, exercise: Exercise, text: str) -> OpenFeedback:
        """An open answer. It is kept before the tutor sees it, and `self_rate` then scores it."""
        answered = Answered(exercise=exercise.id, text=text)
        self._collection.record(About(exercise.card, answered) if exercise.card else answered)
        self.has_written = True
        return review_open(exercise, text, self._tutor, self._collection.settings)

    def self_rate(self, exercise: Exercise, score: int, ms: int) -> None:
        batch = history.new_id()
        self._record(self._exercised(exercise, score, ms).replace(batch=batch), *self._ratings(exercise, score, batch))
        self._answers.append((exercise, score >= PASS_SCORE))

    def finish(self) -> Closing | None:
        """None if nothing was answered."""
        if not self._answers:
            return None
        proficiency = Proficiency(self._collection, self.proficiency.progress, self._pack)
        score = proficiency.progress.sessions.get(self.id, Session(proficiency.today)).score
        score = score._replace(minutes=max(round(score.minutes), round(self._watch.seconds / 60), 1))
        weak = [proficiency.name_of(pattern) for pattern in proficiency.focus()[:2]]
        closing = Closing(
            len(proficiency.sessions),
            score,
            self._improvement(),
            self._breakthroughs(proficiency),
            weak,
            proficiency.streak(),
        )
        missed = [one_line(exercise.prompt or exercise.answers[0]) for exercise, right in self._answers if not right]
        ended = SittingEnded(
            flow=FLOW,
            session=self.id,
            route=self._route,
            cards=score.exercises,
            missed=missed,
            breakthroughs=closing.breakthroughs,
            focus_next_session=weak,
            duration_minutes=score.minutes,
        )
        self._ended = record_sitting(self._collection, ended)
        return closing

    def unfinish(self) -> None:
        if self._ended:
            withdraw_sitting(self._collection, self._ended)
            self._ended, self.proficiency.progress = None, Progress(self._collection)

    def _record_verdict(self, exercise: Exercise, verdict: Verdict, ms: int, overruled: bool | None = None) -> None:
        exercise = exercise._replace(pattern=None) if verdict.is_off_point and not verdict.is_right else exercise
        events: list[Event] = [
            self._exercised(exercise, verdict.score, ms).replace(
                prompt=one_line(exercise.prompt),
                given=verdict.given[:2000],
                expected=None if exercise.is_one_of_many else verdict.expected,
                severity=verdict.severity,
                overruled=overruled,
            )
        ]
        with self._collection.lock:
            if exercise.word and not verdict.is_right and not self._card_of(exercise):
                events.append(keep(ITEM, exercise.word[0], *exercise.word, DECK))
            if exercise.pattern and not verdict.is_right and not pattern_card(self._collection, exercise.pattern):
                events.append(kept_pattern(exercise.pattern, self.proficiency.name_of(exercise.pattern), exercise.why))
            batch = history.new_id()
            self._last_events = self._record(*(event.replace(batch=batch) for event in events))
            self._last_events += self._record(*self._ratings(exercise, verdict.score, batch))
        self._answers.append((exercise, verdict.is_right))

    def _exercised(self, exercise: Exercise, score: int, ms: int) -> Exercised:
        return Exercised(
            session=self.id,
            exercise=exercise.id,
            kind=exercise.type,
            skill=exercise.skill,
            pattern=exercise.pattern,
            difficulty=exercise.difficulty if exercise.pattern else None,
            score=score,
            ms=ms,
        )

    def _ratings(self, exercise: Exercise, score: int, batch: str) -> list[About]:
        """A word is always rated. A pattern is rated when it is due, or is failed with no retry pending."""
        card, right, today = self._card_of(exercise), score >= PASS_SCORE, self._collection.today()
        if exercise.pattern and exercise.answers and (card := pattern_card(self._collection, exercise.pattern)):
            memory = card.memory
            is_due = memory.retry is not None or (memory.due or today) <= today
            card = card if (is_due if right else memory.retry != today) else None
        rating = Rating.AGAIN if not right else Rating.HARD if score < 8 else Rating.GOOD
        return rating_events(self._collection, card, rating, FLOW, score=score, batch=batch) if card else []

    def _card_of(self, exercise: Exercise) -> Card | None:
        return self._collection.find(kept_id(ITEM, exercise.word[0])) if exercise.word else exercise.card

    def _record(self, *given: Event | About) -> list[Event]:
        events = self._collection.record(*given)
        for event in events:
            self.proficiency.progress.take(event)
        return events

    def _improvement(self) -> int | None:
        marks = [right for exercise, right in self._answers if exercise.answers and not exercise.is_one_of_many]
        half = len(marks) // 2
        return round(100 * (sum(marks[-half:]) - sum(marks[:half])) / half) if half >= 2 else None

    def _breakthroughs(self, proficiency: Proficiency) -> list[str]:
        found: list[str] = []
        for id_ in dict.fromkeys(exercise.pattern for exercise, _right in self._answers if exercise.pattern):
            now, (mastery, trend), name = (
                proficiency.progress.pattern(id_),
                self._before.get(id_, (0, "steady")),
                proficiency.name_of(id_),
            )
            if now.trend == "rarer" != trend:
                found.append(_("{name}: this mistake has become rarer", name=name))
            if now.mastery > mastery:
                found.append(_("{name}: mastery {old} → {new}", name=name, old=mastery, new=now.mastery))
        return found + [earned.name for earned in proficiency.achievements() if earned.id not in self._earned]


def save_transcript(collection: Collection, number: int, exchange: str, ending: str = "") -> str:
    """Returns the file's name. It names the device, so that two clones never write the same one."""
    with collection.lock:
        while collection.workspace.status(name := f"results/learn-session-{number:03}.{user.device_name()}.md"):
            # It is this one's, from a process that died while it was ending.
            if ending and exchange.strip() in read_stored(collection.workspace, name).text:
                break
            number += 1
        text = f"{exchange}\n{ending}"
        # In a fence, whatever the learner typed stays text.
        fence = "`" * (1 + max(map(len, re.findall("`+", text + "``"))))
        heading = f"# Practice {number}, {collection.now():%Y-%m-%d %H:%M}"
        write_atomically(collection.workspace.path(name), f"{heading}\n\n{fence}text\n{text.strip()}\n{fence}\n")
    return name
