"""Deleting one note, and bringing back any deletion that history holds."""

from collections.abc import Sequence
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import Scope
from plainlearn.history.events import Edited, Gone
from plainlearn.review.actions import take_back
from plainlearn.review.changes import carry_out
from plainlearn.review.rewriting import deleting
from plainlearn.workspace.errors import LearnError


class Deletion(NamedTuple):
    """What one act of deleting took out of the files."""

    id: str
    edits: Sequence[Edited]


def delete_note(collection: Collection, card: Card) -> None:
    """The card goes with its siblings. One that has gone already is no error."""
    with collection.lock:
        collection.refresh()
        if not (found := collection.find(card.version)):
            return
        change = deleting(collection, Scope(search=f"cid:{found.version}"))
        for problem in change.left:
            raise LearnError(problem.message, problem.file, problem.line)
        carry_out(collection, change)


def deletions(collection: Collection) -> list[Deletion]:
    """Those that were not undone, from the last back."""
    batches: dict[str, list[Edited]] = {}
    for event in collection.events(Edited):
        if event.action == "delete":
            batches.setdefault(event.batch or event.id, []).append(event)
    return [Deletion(*batch) for batch in reversed(batches.items())]


def bring_back(collection: Collection, deletion: str) -> None:
    """Whatever was done since stays. One that is back already is no error."""
    with collection.lock:
        collection.refresh()
        if found := next((each for each in deletions(collection) if each.id == deletion), None):
            take_back(collection, [*found.edits, *(gone for gone in collection.events(Gone) if gone.batch == deletion)])
