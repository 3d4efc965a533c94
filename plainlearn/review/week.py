"""The week that a device keeps for review with no connection: each day's queue, and what each button would give.

The device only looks these up. They say when it shows a card, and replay alone says where a rating puts it.
"""

import heapq
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain, count
from typing import NamedTuple, cast

from plainlearn import history
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.rehearsal import Rehearsal
from plainlearn.history.events import Rated
from plainlearn.review.actions import Wait, wait_after
from plainlearn.review.placing import Placer
from plainlearn.review.queue import DayQueue
from plainlearn.review.study import FLOW
from plainlearn.scheduling.memory import Rating
from plainlearn.workspace.clock import StudyDay, start_of
from plainlearn.workspace.deck_options import options_for
from plainlearn.workspace.settings import MOST_STEPS

DAYS = 7
MOST_CARDS = 2000
# A card's askings are worked out from the likeliest on, up to this many.
_MOST_ASKINGS = 12
_CHANCES = {Rating.AGAIN: 0.25, Rating.HARD: 0.1, Rating.GOOD: 0.6, Rating.EASY: 0.05}


class Limit(NamedTuple):
    """A daily limit, with the decks whose new cards and whose due cards count toward it."""

    size: int
    new: set[str]
    due: set[str]


class Day(NamedTuple):
    day: StudyDay
    # The versions in its queue, if every card before was answered Good on its day.
    versions: list[str]
    # They bind the cards that are left over from earlier days too.
    limits: list[Limit]


class Week(NamedTuple):
    days: list[Day]
    # By version, each card as it is now, and the first day that has it.
    cards: dict[str, tuple[Card, StudyDay]]
    # Whether `MOST_CARDS` left some out.
    is_cut: bool


def week_of(collection: Collection) -> Week:
    today, cards, days, is_cut = collection.today(), dict[str, tuple[Card, StudyDay]](), list[Day](), False
    passes: list[Rated] = []
    rehearsal = None
    with ExitStack() as stack:
        for day in (today + timedelta(days=number) for number in range(DAYS)):
            if day > today:
                rehearsal = rehearsal or stack.enter_context(closing(Rehearsal(collection)))
                rehearsal.go_on(passes, _daytime(collection, day))
            queue, offered = DayQueue(then := rehearsal or collection), []
            for card in _offered(then, queue):
                if is_cut := card.version not in cards and len(cards) == MOST_CARDS:
                    break
                offered.append(card)
                cards.setdefault(card.version, (card, day))
            limits = _limits(collection, queue, [card for card, _day in cards.values()]) if day > today else []
            days.append(Day(day, [card.version for card in offered], limits))
            if is_cut:
                break
            passes = [rating for card in offered for rating in _passes(then, card)]
    return Week(days, cards, is_cut)


def _daytime(collection: Collection, day: StudyDay) -> datetime:
    return start_of(day, collection.settings.day_starts_at) + timedelta(hours=6)


def _offered(collection: Collection, queue: DayQueue) -> Iterator[Card]:
    """With the cards whose step ends later in the day."""
    seen = set()
    for id_ in chain((card.waiting.id for card in queue.agenda.learning() if card.waiting.kind == "retry"), queue):
        if id_ not in seen and (card := collection.find(id_)):
            seen.add(id_)
            yield card


def _limits(collection: Collection, queue: DayQueue, cards: list[Card]) -> list[Limit]:
    limits: dict[object, Limit] = {}
    for deck in {card.deck for card in cards}:
        for owner, size in queue.new_left.sizes(deck.name).items():
            limits.setdefault(("new", owner), Limit(size, set(), set())).new.add(deck.name)
        for owner, size in queue.reviews_left.sizes(deck.name).items():
            (limit := limits.setdefault(("due", owner), Limit(size, set(), set()))).due.add(deck.name)
            if not options_for(deck, collection.settings).new_ignore_review_limit:
                limit.new.add(deck.name)
    return list(limits.values())


def _passes(collection: Collection, card: Card) -> Iterator[Rated]:
    """Good, until the card is done for the day."""
    for number in range(MOST_STEPS + 1):
        placer = Placer(collection, card, at := collection.now() + timedelta(seconds=number + 1))
        yield Rated(
            id=history.new_id(), at=at, day=collection.today(), card=card.id, version=card.version, rating="good",
            flow=FLOW, **placer.fields(Rating.GOOD),
        )  # fmt: skip
        if not (card := card._replace(memory=placer.outcome(Rating.GOOD).memory)).memory.retry:
            return


@dataclass(slots=True)
class Button:
    wait: Wait
    # A leech may be suspended.
    suspends: bool
    # The buttons when the card is next asked, if those were worked out.
    then: "list[Button] | None" = None


def buttons_on(collection: Collection, card: Card, day: StudyDay, most: int = _MOST_ASKINGS) -> list[Button]:
    """For each rating, what it would do to the card on this day, and so on for the askings that follow in a week."""
    first, numbers = Button(Wait(0), False), count()
    waiting = [(-1.0, next(numbers), first, card, _daytime(collection, day))]
    while waiting and (most := most - 1) >= 0:
        chance, _number, pressed, card, at = heapq.heappop(waiting)
        placer, pressed.then = Placer(collection, card, at), []
        for rating in Rating:
            pressed.then.append(button := Button(wait_after(placer, rating), placer.suspends(rating)))
            days, after = button.wait.days, card._replace(memory=placer.outcome(rating).memory)
            if days is not None and not button.suspends and (placer.today - day).days + days < DAYS:
                heapq.heappush(waiting, (chance * _CHANCES[rating], next(numbers), button, after, at + timedelta(days)))
    return cast(list[Button], first.then)


def describe(collection: Collection, week: Week, fingerprints: dict[str, str]) -> dict[str, str] | None:
    """A card that is edited before its first rating arrives can be followed only if history knows its text.

    Given the files' fingerprints from before the week was made, returns those after this, or None if others wrote too.
    """
    with collection.lock:
        collection.refresh()
        is_unchanged = fingerprints == collection.file_fingerprints()
        collection.record(*collection.descriptions((card for card, _day in week.cards.values()), for_device=True))
        collection.refresh()
        return collection.file_fingerprints() if is_unchanged else None
