"""The starter content in a workspace: telling it from the learner's own, and taking it out.

A sample is what plainlearn ships, in the file that it was put in. Once edited or moved, it is the learner's.
"""

import shutil
from collections.abc import Sequence
from typing import NamedTuple

from plainlearn.collection import links
from plainlearn.collection.agenda import Agenda
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_of
from plainlearn.collection.scope import Scope
from plainlearn.collection.statistics import Statistics
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.decks.source import deck_reader
from plainlearn.review.restoring import is_shard
from plainlearn.vocab.shards import read_shard
from plainlearn.workspace import user
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.scaffold import starter_files

_KEPT = "samples_kept"
_PLANS = "learning-data/"
_COUNTERS = ("lookup_count", "mastery", "last_lookup")


class Removal(NamedTuple):
    cards: int
    plans: Sequence[str]
    # The files and plans that came as samples, and stay because the learner has worked on them.
    left: Sequence[str]


def sample_cards(collection: Collection) -> list[Card]:
    cards: list[Card] = []
    for file, shipped in starter_files().items():
        if collection.workspace.status(file) and not file.startswith(_PLANS):
            cards += (_words if is_shard(file) else _deck_cards)(collection, file, shipped)
    return cards


def _deck_cards(collection: Collection, file: str, shipped: bytes) -> list[Card]:
    contents = deck_reader(collection.workspace, collection.settings, file)(shipped.decode()).cards
    found = [(content, collection.find(version_of(content))) for content in contents]
    same = [
        card
        for content, card in found
        if card and (card.file, card.version, card.tags) == (file, version_of(content), tuple(content.tags))
    ]
    if _is_as_shipped(collection.workspace, file, shipped):
        return same
    # A note is deleted whole, so one that also gives a card of the learner's is theirs.
    versions = {card.version for card in same}
    return [card for card in same if {each.version for each in collection.cards_at(file, card.line)} <= versions]


def _words(collection: Collection, file: str, shipped: bytes) -> list[Card]:
    """One that the learner has looked up is one that they want."""
    vocabulary, cards = Vocabulary(collection), []
    for member in read_shard(shipped, file):
        if (item := vocabulary.find(member.name)) and item.card.file == file and not item.lookup_count:
            own, given = dict(item.entry.fields), dict(member.value)
            if all(own.get(key) == given.get(key) for key in {*own, *given} if key not in _COUNTERS):
                cards += vocabulary.cards_of(item)
    return cards


def _is_as_shipped(workspace: Workspace, file: str, shipped: bytes) -> bool:
    status = workspace.status(file)
    return bool(status and status.st_size == len(shipped) and workspace.path(file).read_bytes() == shipped)


def has_nothing_else(collection: Collection) -> bool:
    """Whether all that can have been studied here is samples, or was deleted on purpose."""
    return Statistics(collection).card_count() == len(sample_cards(collection)) and not links.orphan_count(collection)


def note_asked_for(collection: Collection) -> None:
    """After adding the samples. Whoever adds them to cards of their own has chosen to mix the two."""
    collection.refresh()
    if unasked(collection):
        keep(collection)


def unasked(collection: Collection, even_alone: bool = False) -> int:
    """How many samples share the queue with the learner's own cards, unless the learner has chosen that."""
    count = len(sample_cards(collection))
    if not count or str(collection.workspace.root) in _kept():
        return 0
    return count if even_alone or Statistics(collection).card_count() > count else 0


def keep(collection: Collection, is_wanted: bool = True) -> None:
    if ((root := str(collection.workspace.root)) in _kept()) != is_wanted:
        with user.changing_config() as config:
            config[_KEPT] = sorted(_kept() | {root} if is_wanted else _kept() - {root}) or None


def _kept() -> set[str]:
    kept = user.read_config().get(_KEPT)
    return set(map(str, kept)) if isinstance(kept, list) else set()


def remove(collection: Collection) -> Removal:
    """Their history stays, is not counted as lost, and returns with them."""
    from plainlearn.review.changes import carry_out
    from plainlearn.review.held_back import extend_today
    from plainlearn.review.rewriting import deleting

    workspace, files = collection.workspace, starter_files()
    with collection.lock:
        collection.refresh()
        cards = sample_cards(collection)
        ids = {card.id for card in cards}
        begun = sum(each.was_new for each in Agenda(collection).rated_today() if each.id in ids)
        whole = {card.file for card in cards if _is_as_shipped(workspace, card.file, files[card.file])}
        if among_own := [card.id for card in cards if card.file not in whole]:
            carry_out(collection, deleting(collection, Scope(search=f"cid:{','.join(among_own)}")))
        for file in whole:
            workspace.path(file).unlink()
            _remove_if_empty(workspace, file.rpartition("/")[0])
        collection.refresh()
        links.follow_deletions(collection, [card for card in cards if card.file in whole])
        if begun:
            # Or trying the samples would have used up the new cards of the learner's first day.
            extend_today(collection, None, begun, 0)
        plans = {"/".join(file.split("/")[:2]) for file in files if file.startswith(_PLANS)}
        unused = sorted(plan for plan in plans if _is_unused(workspace, plan))
        for plan in unused:
            shutil.rmtree(workspace.path(plan))
    keep(collection, False)
    places = plans | {file for file in files if not file.startswith(_PLANS)}
    return Removal(len(cards), unused, sorted(place for place in places if workspace.status(place)))


def _is_unused(workspace: Workspace, plan: str) -> bool:
    """Studying a plan writes the learner's explanations into its folder."""
    if not workspace.status(plan):
        return False
    files, folder = starter_files(), workspace.path(plan)
    held = [f"{plan}/{path.relative_to(folder).as_posix()}" for path in folder.rglob("*") if not path.is_dir()]
    return all(file in files and _is_as_shipped(workspace, file, files[file]) for file in held)


def _remove_if_empty(workspace: Workspace, folder: str) -> None:
    """The workspace's own top folders stay."""
    if "/" in folder and not any(workspace.path(folder).iterdir()):
        workspace.path(folder).rmdir()
