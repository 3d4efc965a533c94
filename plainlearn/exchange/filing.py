"""Putting imported notes into decks. What the learner has edited, moved or removed stays so."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.recording import Draft
from plainlearn.exchange.deck_edits import Block, DeckEdits
from plainlearn.exchange.notes import Note
from plainlearn.exchange.receipts import Receipts, digest
from plainlearn.exchange.transfer import Imported, ImportRequest, advancing
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, deferred

DECK = "deck"
_MOST_NAMED = 3
# A note, its text, and the digest of that.
_Written = tuple[Note, str, str]


def file_notes(
    collection: Collection,
    request: ImportRequest,
    notes: Sequence[Note],
    name: str,
    headers: Mapping[str, Mapping[str, object]] = {},
) -> Imported:
    """Counts are of cards. `name` is the list's, and `headers` has front matter for new decks.

    The new cards reach the index with its next refresh, as after any edit.
    """
    with collection.lock:
        collection.refresh()
        filer = _Filer(collection, DeckEdits(collection, headers))
        for note in advancing(notes, request.progress, _("Reading the cards")):
            filer.read(note)
        filer.file()
        request.progress(_("Saving"), 0)
        filer.edits.write(request.dry_run)
        if not request.dry_run:
            request.progress(_("Saving"), 0.5)
            if filer.updated:
                collection.refresh()
            collection.record(*filer.receipts.drafts(name, filer.rows), *filer.links())
    files = sorted(filer.edits.added)
    where = [_("Decks: {files}", files=", ".join(files[:_MOST_NAMED]) + ", …" * (len(files) > _MOST_NAMED))]
    return Imported(filer.added, filer.updated, filer.skipped, filer.warnings, {}, filer.lost, where if files else [])


class _Filer:
    def __init__(self, collection: Collection, edits: DeckEdits) -> None:
        self._collection, self.edits, self.receipts = collection, edits, Receipts(collection, DECK)
        self._standing = {id_ for card in edits.cards for id_ in (card.id, card.version)}
        self._seen: set[tuple[str, str | None, str]] = set()
        self._order: list[_Written] = []
        self._by_key: defaultdict[str, list[_Written]] = defaultdict(list)
        self._heirs: list[tuple[Card, str]] = []
        self.rows: dict[str, str] = {}
        self.added = self.updated = self.skipped = 0
        self.warnings: list[str] = []
        self.lost: Counter[str] = Counter()

    def read(self, note: Note) -> None:
        try:
            text = note.text()
        except LearnError as error:
            self.warnings.append(f"{note.place}: {error}")
            self.skipped += 1
            return
        if (sides := (note.card.front, note.card.back, note.kind)) in self._seen:
            self.lost[deferred("rows that stand twice")] += 1
            self.skipped += 1
            return
        self._seen.add(sides)
        self._order.append(written := (note, text, digest(text)))
        self._by_key[digest(note.guid or f"{note.deck}\0{note.card.front}")].append(written)

    def file(self) -> None:
        settled = self._settle_known() if self.receipts.rows else set()
        self.rows = {key: ",".join([mark for _note, _text, mark in same]) for key, same in self._by_key.items()}
        for note, text, mark in self._order:
            count = note.card_count(text)
            if mark in settled:
                continue
            if self._standing and self._stands(note, text):
                self.skipped += count
            elif note.replaces:
                self._update(note, text, self.edits.block_of(note.replaces))
            else:
                self.edits.added[self.edits.file_for(note.deck)].append(text)
                self.added += count

    def _stands(self, note: Note, text: str) -> bool:
        return self._standing.issuperset(note.versions(text))

    def _settle_known(self) -> set[str]:
        """Deal with the rows that were imported before, and return their digests."""
        # A deck of which nothing is left was removed as a whole, and is wanted back.
        decks = {note.deck for note, _text, _mark in self._order}
        left = {deck for deck in decks if self._collection.workspace.status(self.edits.file_for(deck))}
        left |= {note.deck for note, text, _mark in self._order if note.deck not in left and self._stands(note, text)}
        settled = set()
        for key, same in self._by_key.items():
            if key not in self.receipts.rows:
                continue
            before, now = dict.fromkeys(self.receipts.rows[key].split(",")), {mark for _note, _text, mark in same}
            first = same[0][0]
            if first.deck not in left and not (first.guid and (left or before.keys() & self.edits.blocks.keys())):
                continue
            gone = iter([mark for mark in before if mark not in now])
            for note, text, mark in same:
                if mark in before:
                    self.skipped += note.card_count(text)
                elif old := next(gone, None):
                    self._update(note, text, self.edits.blocks.get(old))
                else:
                    continue
                settled.add(mark)
        return settled

    def _update(self, note: Note, text: str, block: Block | None) -> None:
        versions = note.versions(text)
        if block:
            self.edits.replace(block, text)
            if note.card.back:
                self._heirs += zip(block.cards, versions, strict=False)
            self.updated += len(versions)
            return
        self.skipped += len(versions)
        if not self._stands(note, text):
            self.warnings.append(
                f"{note.place}: " + _("this row changed, but you edited or removed its card; yours stays")
            )
            self.lost[deferred("changes to cards that you have edited")] += len(versions)

    def links(self) -> list[Draft]:
        """A row that its source knows as the same keeps its history, however much its text changed."""
        find = self._collection.find
        pairs = ((old, find(new)) for old, new in self._heirs if old.state != "new" and not find(old.version))
        return [Draft("link", new, {"from": old.version, "to": new.id, "by": "hand"}) for old, new in pairs if new]
