"""History that no card owns, and joining and parting the histories of cards by hand."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.database import AMONG, BEARS_ON_IDENTITY, EVENT, listed, stored_event
from plainlearn.collection.lineage import recorded_lineage
from plainlearn.collection.recording import About
from plainlearn.history import new_id
from plainlearn.history.events import BY_HAND, FOR_DEVICE, FROM_DEVICE, Gone, Linked, Unlinked
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line


class Orphan(NamedTuple):
    """A card that has been studied and that no file holds, as history last described it, if it did."""

    id: str
    version: str
    front: str
    back: str
    file: str


class Doubt(NamedTuple):
    """A card that may be the edited form of one that has gone."""

    old: Orphan
    card: Card


def orphans(collection: Collection) -> list[Orphan]:
    """Without those that the learner has dismissed."""
    return list(map(Orphan._make, collection.index.rows("SELECT * FROM orphans ORDER BY file, front, card")))


def orphan_count(collection: Collection) -> int:
    return int(collection.index.value("SELECT count(*) FROM orphans"))


def doubts(collection: Collection) -> list[Doubt]:
    """The close calls of matching."""
    rows = collection.index.rows("SELECT orphans.*, new FROM matches JOIN orphans ON version = old WHERE NOT sure")
    return _in_order(collection, [(Orphan._make(row[:-1]), row[-1]) for row in rows])


def likely_pairs(collection: Collection) -> list[Doubt]:
    """Those and the less likely ones, for which every file is searched."""
    from plainlearn.collection.relinking import likely_heirs

    with collection.lock:
        unowned = orphans(collection)
        heirs = likely_heirs(collection.index.database) if unowned else {}
    return _in_order(collection, [(orphan, heirs[orphan.id]) for orphan in unowned if orphan.id in heirs])


def _in_order(collection: Collection, pairs: Iterable[tuple[Orphan, str]]) -> list[Doubt]:
    found = [Doubt(old, card) for old, version in pairs if (card := collection.find(version))]
    return sorted(found, key=lambda doubt: (doubt.card.file, doubt.card.line, doubt.old.id))


def accept(collection: Collection, pairs: Iterable[Doubt]) -> int:
    """Returns how many were linked, which leaves out any that has found a card since it was offered."""
    with collection.lock:
        collection.refresh()
        unowned = {orphan.id for orphan in orphans(collection)}
        links = [
            About(card, Linked(from_=old.version, to=card.id, by=BY_HAND)) for old, card in pairs if old.id in unowned
        ]
        return len(collection.record(*links))


def refuse(collection: Collection, pairs: Iterable[Doubt]) -> None:
    collection.record(*(About(card, Unlinked(from_=old.id, to=card.id)) for old, card in pairs))


def dismiss(collection: Collection, card_ids: Iterable[str]) -> int:
    """Say that these cards were deleted on purpose. Their history stays, and returns with their text."""
    wanted = set(card_ids)
    meant = [orphan for orphan in orphans(collection) if orphan.id in wanted]
    collection.record(*(Gone(version=old.version, front=one_line(old.front), by=BY_HAND) for old in meant))
    return len(meant)


def follow_deletions(collection: Collection, cards: Sequence[Card]) -> None:
    """After writing a deletion that was meant. Matching takes it for an edit if it can, so its guesses are refused."""
    for card in cards:
        refused = {card.version}
        while (heir := collection.find(card.version)) and heir.version not in refused:
            refused.add(heir.version)
            split(collection, heir.version, card.version)
    dismiss(collection, [card.id for card in cards])


@contextmanager
def follow_edits(collection: Collection, edits: Iterable[tuple[Card, str]], even_new: bool = False) -> Iterator[None]:
    """Wrap the writing of edits that are known: each a card, and the version that its new text gives.

    The links go first. One whose new text never comes does nothing, whereas an edit without its link needs a guess.
    A card without history gets none, unless `even_new`.
    """
    with collection.lock:
        changed = [(card, version) for card, version in edits if version != card.version]
        links = [(card, version) for card, version in changed if even_new or with_events(collection, [card])]
        collection.record(*(About(card, Linked(from_=card.version, to=version, by=BY_HAND)) for card, version in links))
        yield
        collection.refresh()
        collection.record(*collection.descriptions(card for _old, v in links if (card := collection.find(v))))


def with_events(collection: Collection, cards: Sequence[Card]) -> list[Card]:
    """Those of which history says something."""
    card_of, among = collection.card_ids(card.version for card in cards), f"WHERE version IN {AMONG}"
    query = f"SELECT version FROM events {among} AND {BEARS_ON_IDENTITY} UNION SELECT version FROM review_logs {among}"
    known = {card_of[version] for (version,) in collection.index.rows(query, *[listed(card_of)] * 2)}
    return [card for card in cards if card_of[card.version] in known]


def follow_from_device(collection: Collection, version: str) -> Card | None:
    """The card that a device showed with this text. If it was edited since, its description now comes to count."""
    if card := collection.find(version):
        return card
    query = f"SELECT {EVENT} FROM events WHERE +type = 'card' AND version = ? ORDER BY utc, seq, key"
    described = [stored_event(*row) for row in collection.index.rows(query, version)]
    if not described or any(event.flow != FOR_DEVICE for event in described):
        return None
    sent = described[-1]
    if sent.card and sent.card != version:
        collection.record(
            Linked(version=version, front=one_line(sent.front or ""), from_=sent.card, to=version, by="match")
        )
    collection.record(sent.replace(id=new_id(), flow=FROM_DEVICE, version=version))
    collection.index.catch_up()
    return collection.find(version)


def link(collection: Collection, old: str, new: str) -> Card:
    """Give the history of a card that has gone to one that is in the files."""
    with collection.lock:
        collection.refresh()
        card, version = collection.card(new), _known_version(collection, old)
        holder = collection.find(version)
        if holder and holder.id != card.id:
            message = _("{id} is this card, which still has its history; delete it first", id=old)
            if holder.version != version:
                message = _(
                    "this card has the history of {id}; first part them with `learn relink --split {id} {card}`",
                    id=version,
                    card=holder.version,
                )
            raise LearnError(message, holder.file, holder.line)
        if not holder:
            collection.record(About(card, Linked(from_=version, to=card.id, by=BY_HAND)))
        return collection.card(card.version)


def split(collection: Collection, name: str, old: str | None = None) -> Card:
    """Part a card from the past that it last inherited, or from `old`; or dismiss the doubts about it."""
    with collection.lock:
        collection.refresh()
        card = collection.card(name)
        earlier = _known_version(collection, old) if old else None
        lineage = recorded_lineage(collection.index.database)
        for pair in collection.index.rows("SELECT old, new FROM matches WHERE sure"):
            lineage.join(*pair)
        pairs = [(doubt.old.id, card.id) for doubt in doubts(collection) if doubt.card.id == card.id]
        if earlier and lineage.card(earlier) != card.id:
            pairs = [(earlier, card.id)]
        elif card.version != card.id:
            version = card.version
            while earlier and lineage.parent(version) not in (earlier, None):
                version = lineage.parent(version) or version
            version = version if lineage.parent(version) else card.version
            pairs = [(lineage.parent(version) or card.id, version)]
        if not pairs:
            raise LearnError(
                _("this card has inherited no history, so there is nothing to split"), card.file, card.line
            )
        collection.record(*(About(card, Unlinked(from_=gone, to=heir)) for gone, heir in pairs))
        return collection.card(card.version)


def _known_version(collection: Collection, name: str) -> str:
    versions = collection.versions_starting(name)
    if len(versions) != 1:
        raise LearnError(
            _("history has no single card '{name}'; `learn check` and `learn log` show the ids", name=name)
        )
    return versions[0]
