"""The workload of the coming days, by playing them through with the real schedulers and seeded chance."""

import random
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from statistics import fmean
from typing import Any, NamedTuple

from fsrs_rs_python import DEFAULT_PARAMETERS, FSRS, check_and_fill_parameters

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import Scope
from plainlearn.history.events import CRAM
from plainlearn.review.queue import DayQueue, Exam
from plainlearn.scheduling.exam import before_exam, pace
from plainlearn.scheduling.fsrs import Fsrs
from plainlearn.scheduling.memory import Memory, Rating, Review, Scheduler, after
from plainlearn.scheduling.placement import DAY, Placement, next_step, placed
from plainlearn.scheduling.schedulers import scheduler_with
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.content import Deck
from plainlearn.workspace.deck_options import Options, options_for

# About this many cards are played: a few many times over, or a sample of many.
_PLAYED = 6000
_LONGEST_EXAM = 3650
_PASSES = (Rating.HARD, Rating.GOOD, Rating.EASY)


class Habits(NamedTuple):
    """How the learner answers. Each starts from a guess, which a few dozen ratings outweigh."""

    first: Counter[Rating]
    later: Counter[Rating]
    seconds: float
    # The cards whose due day an event has set, and no rating.
    pinned: set[str]


class Workload(NamedTuple):
    day: StudyDay
    reviews: float
    new: float
    # With the retries of failed cards.
    minutes: float

    def figures(self) -> dict[str, float]:
        return {"reviews": round(self.reviews, 1), "new": round(self.new, 1), "minutes": round(self.minutes, 1)}


def average(days: Sequence[Workload]) -> Workload:
    """It bears the first day."""
    return Workload(days[0].day, *(fmean(getattr(day, name) for day in days) for name in Workload._fields[1:]))


class ExamForecast(NamedTuple):
    exam: Exam
    # Those of its cards that were chosen, and how many of them are new.
    cards: int
    new: int
    # The share that would be recalled on the morning of the exam: after all the study, and with no more.
    recall: float
    recall_without_study: float
    # For each day before it.
    minutes: list[float]

    def as_json(self) -> dict[str, Any]:
        return {
            "date": self.exam.day.isoformat(),
            "decks": self.exam.decks,
            "days": len(self.minutes),
            "cards": self.cards,
            "new": self.new,
            "new_today": min(max(self.exam.pace - self.exam.started, 0), self.new),
            "recall": round(self.recall, 3),
            "recall_without_study": round(self.recall_without_study, 3),
            "minutes": round(sum(self.minutes)),
            "minutes_on_busiest_day": round(max(self.minutes)),
        }


class Forecast(NamedTuple):
    retention: float
    new_per_day: int | None
    seconds_per_answer: float
    days: list[Workload]
    exams: list[ExamForecast]

    def as_json(self) -> dict[str, Any]:
        return {
            "retention": self.retention,
            "new_per_day": self.new_per_day,
            "seconds_per_answer": round(self.seconds_per_answer, 1),
            "average": average(self.days).figures(),
            "days": [{"day": load.day.isoformat(), **load.figures()} for load in self.days],
        } | ({"exams": [exam.as_json() for exam in self.exams]} if self.exams else {})


def forecast(
    collection: Collection, scope: Scope, days: int, retention: float | None, new_per_day: int | None
) -> Forecast:
    """Every due card is taken to be studied on its day. A given rate of new cards is taken never to run out."""
    cards = [card for card in collection.cards(scope) if card.state != "suspended"]
    queue, habits, today = DayQueue(collection, scope), _habits(collection), collection.today()
    player = _Player(collection, habits, days, retention)
    player.play_studied(cards)
    new = Counter(card.deck for card in queue.agenda.all_new())
    exams = []
    for exam in (exam for exam in queue.exams if exam.day > today):
        names, days_left = set(exam.decks), (exam.day - today).days
        if own := [card for card in cards if card.deck.name in names]:
            count = sum(new.pop(name, 0) for name in names)
            deck, arrivals = _deck_of_new(own), _paced(exam, count, days_left)
            player.play_new(deck, arrivals)
            # Further off than that, the date is a slip or says nothing.
            if days_left <= _LONGEST_EXAM:
                exams.append(_exam_forecast(_Player(collection, habits, days_left, retention), exam, own, arrivals))
    if new_per_day is None:
        rate, waiting = collection.settings.new_per_day, new.total()
        daily = waiting if rate is None else rate
        arrivals = [min(daily, max(waiting - daily * n, 0)) for n in range(days)]
    else:
        rate, arrivals = new_per_day, [new_per_day] * days
    player.play_new(_deck_of_new([card for card in cards if card.deck.name in new or not queue.exams]), arrivals)
    loads = [
        Workload(today + timedelta(days=n), player.reviews[n], player.new[n], minutes)
        for n, minutes in enumerate(player.minutes())
    ]
    return Forecast(retention or collection.settings.retention, rate, habits.seconds, loads, exams)


def _deck_of_new(cards: Sequence[Card]) -> Deck:
    """The one whose options new cards are played under."""
    decks = Counter(card.deck for card in cards if card.state == "new")
    return decks.most_common(1)[0][0] if decks else Deck("", "")


def _paced(exam: Exam, count: int, days_left: int) -> list[int]:
    """The new cards of each day. Today's is less those that have been started already."""
    arrivals = [min(count, max(exam.pace - exam.started, 0))]
    count -= arrivals[0]
    while count and len(arrivals) < days_left:
        arrivals.append(min(count, pace(count, days_left - len(arrivals), exam.usual)))
        count -= arrivals[-1]
    return arrivals


def _exam_forecast(player: "_Player", exam: Exam, cards: Sequence[Card], arrivals: Sequence[int]) -> ExamForecast:
    studied = [card for card in cards if card.state != "new"]
    idle = sum(player.recall(card.deck, card.memory, exam.day) for card in studied)
    # A card that has retired is not asked again.
    recalled = sum(player.recall(card.deck, card.memory, exam.day) for card in studied if not card.memory.due)
    player.play_studied(cards)
    player.play_new(_deck_of_new(cards), arrivals)
    count = max(len(studied) + sum(arrivals), 1)
    return ExamForecast(
        exam, count, sum(arrivals), (recalled + player.recalled) / count, idle / count, player.minutes()
    )


def _sampled(cards: Sequence[Card]) -> list[tuple[Card, float]]:
    """Cards with the number that each stands for. They are taken evenly by due day, so those days stay true."""
    if len(cards) <= _PLAYED:
        copies = min(_PLAYED // max(len(cards), 1), 200)
        return [(card, 1 / copies) for card in cards for _copy in range(copies)]
    by_day: dict[object, list[Card]] = {}
    for card in cards:
        by_day.setdefault(card.memory.due, []).append(card)
    samples = [(group, group[:: len(cards) // _PLAYED]) for group in by_day.values()]
    return [(card, len(group) / len(sample)) for group, sample in samples for card in sample]


def _habits(collection: Collection) -> Habits:
    first = Counter({Rating.AGAIN: 5, Rating.HARD: 2, Rating.GOOD: 10, Rating.EASY: 3})
    later = Counter({Rating.AGAIN: 2, Rating.HARD: 2, Rating.GOOD: 15, Rating.EASY: 1})
    milliseconds, timed, pinned = 8000 * 20, 20, set()
    for card, past in collection.pasts():
        last_day = None
        for event in past:
            if event.rating and event.flow != CRAM:
                if event.day != last_day:
                    (later if last_day else first)[event.rating] += 1
                # Nobody thinks for minutes; they have walked away.
                milliseconds, timed = milliseconds + min(event.ms or 0, 60_000), timed + bool(event.ms)
            last_day = event.day if event.rating or (event.schedule and event.schedule.due) else None
        if not past[-1].rating:
            pinned.add(card)
    return Habits(first, later, milliseconds / timed / 1000, pinned)


class _Rules(NamedTuple):
    options: Options
    scheduler: Scheduler
    fsrs: Fsrs


class _Player:
    def __init__(self, collection: Collection, habits: Habits, days: int, retention: float | None) -> None:
        self._settings, self._retention = collection.settings, retention
        self._model = FSRS(check_and_fill_parameters(list(self._settings.fsrs_parameters or DEFAULT_PARAMETERS)))
        self._chance = random.Random(0)
        self._rules: dict[Deck, _Rules] = {}
        self._today, self._habits = collection.today(), habits
        self.reviews, self.new, self._answers = [0.0] * days, [0] * days, [0.0] * days
        # How many of the cards that were played would be recalled on the day after the last.
        self.recalled = 0.0

    def minutes(self) -> list[float]:
        return [answers * self._habits.seconds / 60 for answers in self._answers]

    def play_studied(self, cards: Sequence[Card]) -> None:
        for card, weight in _sampled([card for card in cards if card.memory.due]):
            self._play(card.deck, self._start_of(card), weight)

    def play_new(self, deck: Deck, arrivals: Sequence[int]) -> None:
        copies = max(_PLAYED // max(sum(map(bool, arrivals)), 1) // 2, 1)
        for offset, count in enumerate(arrivals[: len(self.new)]):
            self.new[offset] += count
            for _copy in range(copies if count else 0):
                self._play(deck, Memory(due=self._today + timedelta(days=offset)), count / copies)

    def recall(self, deck: Deck, memory: Memory, day: StudyDay) -> float:
        """Where FSRS has no stability, an interval stands in for it. A card that was marked as known has neither."""
        known = memory._replace(stability=memory.stability or memory.interval)
        return self._rules_of(deck).fsrs.recall(known, day) or float(memory.stage == "mastered")

    def _start_of(self, card: Card) -> Memory:
        """Another retention moves the due days that ratings have led to."""
        memory, present = card.memory, card.deck.retention or self._settings.retention
        if not (self._retention and memory.stability and memory.interval) or card.id in self._habits.pinned:
            return memory
        wanted, had = (self._model.next_interval(memory.stability, aim, 0) for aim in (self._retention, present))
        due = after(memory.last_day or self._today, max(round(memory.interval * wanted / had), 1))
        return before_exam(memory._replace(due=due), self._rules_of(card.deck).options.exam_date, card.id)

    def _play(self, deck: Deck, memory: Memory, weight: float) -> None:
        (options, scheduler, fsrs), name = self._rules_of(deck), str(self._chance.random())
        # What FSRS makes of the same ratings, where another scheduler has the card and an exam asks for its recall.
        shadow = memory if options.exam_date and not isinstance(scheduler, Fsrs) else None
        while memory.due and (offset := max((memory.due - self._today).days, 0)) < len(self.reviews):
            day = self._today + timedelta(days=offset)
            self.reviews[offset] += weight * (memory.stage != "new")
            ratings, placement = self._day_of(memory, self._rating(scheduler, memory, day), day, options)
            self._answers[offset] += weight * len(ratings)
            reviews = [Review(rating, day) for rating in ratings]
            memory = placed(scheduler.advance(memory, reviews, name), placement, 0, scheduler.longest)
            memory = before_exam(memory, options.exam_date, name)
            shadow = shadow and fsrs.advance(shadow, reviews, name)
            if memory.due and memory.due <= day:
                memory = memory._replace(due=day + timedelta(days=1))
        if options.exam_date:
            self.recalled += weight * self.recall(deck, shadow or memory, after(self._today, len(self.reviews)))

    def _day_of(self, memory: Memory, first: Rating, day: StudyDay, options: Options) -> tuple[list[Rating], Placement]:
        """A card's ratings on one day. It passes its retry, and each of its steps that ends within the day."""
        ratings, steps = [first], (options.learning_steps, options.relearning_steps)
        while options.scheduler == "fsrs" and any(steps) and (found := next_step(memory, ratings[-1], *steps)):
            if found[1] >= DAY:
                return ratings, Placement(after(day, found[1] // DAY), None, found[0])
            memory = memory._replace(learning_step=found[0])
            ratings.append(Rating.GOOD)
        return [*ratings, Rating.GOOD] if ratings[-1] is Rating.AGAIN else ratings, Placement()

    def _rating(self, scheduler: Scheduler, memory: Memory, day: StudyDay) -> Rating:
        first, later = self._habits.first, self._habits.later
        if memory.stage == "new":
            return self._chance.choices(list(first), list(first.values()))[0]
        recall = scheduler.recall(memory, day) if isinstance(scheduler, Fsrs) else None
        if self._chance.random() > (recall or 1 - later[Rating.AGAIN] / later.total()):
            return Rating.AGAIN
        return self._chance.choices(_PASSES, [later[rating] for rating in _PASSES])[0]

    def _rules_of(self, deck: Deck) -> _Rules:
        if deck not in self._rules:
            options = options_for(deck._replace(retention=self._retention or deck.retention), self._settings)
            self._rules[deck] = _Rules(options, scheduler_with(options), Fsrs(options.fsrs_parameters))
        return self._rules[deck]
