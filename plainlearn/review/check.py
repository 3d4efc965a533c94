"""Everything that `learn check` has to say about a workspace."""

from collections import abc
from collections.abc import Iterator
from datetime import timedelta
from itertools import groupby

from plainlearn import history
from plainlearn.collection.agenda import Agenda
from plainlearn.collection.collection import Collection
from plainlearn.collection.links import doubts, orphans
from plainlearn.collection.statistics import Statistics
from plainlearn.decks.unread import unread_cards
from plainlearn.review.queue import DayQueue
from plainlearn.review.wording import exam_line, leech_advice
from plainlearn.workspace.content import Deck
from plainlearn.workspace.deck_options import options_for
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import _, plural
from plainlearn.workspace.paths import SEARCHES_FILE, SETTINGS_FILE
from plainlearn.workspace.settings import NONE, Settings
from plainlearn.workspace.text import one_line


def check(collection: Collection, among: abc.Collection[str] | None = None) -> list[Problem]:
    """`among` narrows the search for cards that are not read, which has to open each file."""
    return with_unread(known_problems(collection), unread_cards(collection.workspace, collection.settings, among))


def known_problems(collection: Collection, only: abc.Collection[str] | None = None) -> list[Problem]:
    """What the index can tell. With `only`, it may leave out those of other files."""
    from plainlearn.review.filtered import counted_searches

    known = [*collection.problems(), *_across_files(collection, only)]
    given: list[Deck | Settings] = [collection.settings, *Agenda(collection).decks_with_options.values()]
    if any(each.scheduler not in (None, "fsrs") for each in given) and any(map(_fsrs_options, given)):
        known += _idle_options(collection)
    if any(each.exam_date not in (None, NONE) for each in given):
        known += _past_exams(collection)
    if only is None or SEARCHES_FILE in only:
        list(counted_searches(collection, known))
    return known


def with_unread(known: list[Problem], unread: list[Problem]) -> list[Problem]:
    """A guess gives way to whatever is known about its line."""
    places = {problem[:2] for problem in known}
    return sorted([*known, *(problem for problem in unread if problem[:2] not in places)])


def _fsrs_options(given: Deck | Settings) -> list[str]:
    keys = ("learning_steps", "relearning_steps", "easy_days", "load_balance")
    return [key for key in keys if getattr(given, key) not in (None, False, NONE)]


def _idle_options(collection: Collection) -> Iterator[Problem]:
    """Options of FSRS alone, where they were set for another scheduler."""
    settings = collection.settings
    decks = Agenda(collection).chosen_decks()
    places: list[tuple[str, str, Deck | Settings]] = [(SETTINGS_FILE, settings.scheduler, settings)] if decks else []
    if any(options_for(deck, settings).scheduler == "fsrs" for deck in decks):
        places.clear()
    for file, scheduler, given in (
        *places,
        *(
            (collection.files_of_deck(deck.name)[0], scheduler, deck)
            for deck in decks
            if _fsrs_options(deck) and (scheduler := options_for(deck, settings).scheduler) != "fsrs"
        ),
    ):
        for key in _fsrs_options(given):
            message = _(
                "'{key}' has no effect under the scheduler {name}; remove it, or use fsrs", key=key, name=scheduler
            )
            yield Problem(file, 1, "warning", message)


def _past_exams(collection: Collection) -> Iterator[Problem]:
    for exam in DayQueue(collection).exams:
        if exam.day < collection.today():
            yield Problem(collection.files_of_deck(exam.decks[0])[0], 1, "note", exam_line(exam, collection.today()))


def _unowned(collection: Collection, doubted: set[str]) -> Iterator[Problem]:
    left = (orphan for orphan in orphans(collection) if orphan.id not in doubted)
    for file, group in groupby(left, lambda orphan: orphan.file):
        own = list(group)
        message = plural(
            len(own),
            'no card has the history of "{front}", which was here; run `learn relink` to find it or dismiss it',
            'no card has the history of {n} cards that were here, such as "{front}"; run `learn relink`',
            front=one_line(own[0].front, 60) or own[0].id,
        )
        yield Problem(file or history.FOLDER, 1, "note", message)


def _across_files(collection: Collection, only: abc.Collection[str] | None) -> Iterator[Problem]:
    statistics = Statistics(collection)
    for file, line, first in statistics.duplicates():
        yield Problem(file, line, "warning", _("this repeats the card at {place}; delete one", place=first))
    doubted = doubts(collection)
    yield from _unowned(collection, {doubt.old.id for doubt in doubted})
    for doubt in doubted:
        message = _(
            'this may be the card that was "{front}"; if so, run `learn relink {old} {new}`, and if not, add --split',
            front=one_line(doubt.old.front, 60),
            old=doubt.old.id,
            new=doubt.card.id,
        )
        yield Problem(doubt.card.file, doubt.card.line, "note", message)
    for card in statistics.leeches(only):
        yield Problem(card.file, card.line, "note", leech_advice(card))
    if (last := statistics.last_day()) and last[0] > collection.today() + timedelta(days=2):
        message = _(
            "this file has events dated {day}; check the clock, or take them back with `learn undo`", day=last[0]
        )
        yield Problem(last[1], 1, "note", message)
