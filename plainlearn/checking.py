"""All that `learn check` reports, for the whole workspace or for some of its files."""

from collections import abc
from typing import NamedTuple

from plainlearn.collection.collection import Collection
from plainlearn.decks.source import DECKS
from plainlearn.decks.unread import unread_cards
from plainlearn.review.check import known_problems, with_unread
from plainlearn.sync.conflicts import open_conflicts
from plainlearn.workspace.errors import Problem

Files = abc.Collection[str] | None


class Searched(NamedTuple):
    """What is found only by opening each file, and stays true for as long as that is unchanged."""

    unread: list[Problem]
    conflicts: list[Problem]


def search_files(collection: Collection, only: Files = None) -> Searched:
    unread = unread_cards(collection.workspace, collection.settings, only, collection.files_of_source(DECKS.name))
    return Searched(unread, open_conflicts(collection, only))


def all_problems(collection: Collection, only: Files = None, searched: Searched | None = None) -> list[Problem]:
    searched = searched or search_files(collection, only)
    problems = [*with_unread(known_problems(collection, only), searched.unread), *searched.conflicts]
    folders = None if only is None else {name.partition("/")[0] for name in only}
    if folders is None or "patterns" in folders:
        from plainlearn.practice.pack import own_packs

        own_packs(collection.workspace, collection.settings.target_language, problems)
    if folders is None or "learning-data" in folders:
        from plainlearn.plans.plan import all_plans

        all_plans(collection, problems)
    return sorted({problem for problem in problems if only is None or problem.file in only})
