"""Whether a note is new, has changed at its source, or is the learner's own. What they edit, move or remove stays so.

A receipt says what a note was when it last came. A list's row has only its text to go by, so its receipt is a digest of
that. A dated note's also holds its time of change and the version of each card.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_of
from plainlearn.exchange.incoming import DatedNote, Incoming, Note, OfNote, WholeNote
from plainlearn.exchange.merger.decks import Block, DeckEdits, MediaCopies
from plainlearn.exchange.merger.whole_notes import WholeNoteMerger
from plainlearn.exchange.merger.writer import Writer
from plainlearn.exchange.notes import NoteText, cards_digest, digest, read_note
from plainlearn.exchange.receipts import NoteReceipt, NoteReceipts, RowReceipts
from plainlearn.exchange.transfer import DECK, Progress, advancing, named
from plainlearn.exchange.whole_notes import WHOLE
from plainlearn.history.events import IMPORT, Imported, Linked
from plainlearn.scheduling.memory import Memory
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, deferred, plural
from plainlearn.workspace.text import one_line


def cards_by_version(collection: Collection, cards: Sequence[Card]) -> dict[str, Card]:
    """By any version that they have had."""
    by_id = {card.id: card for card in cards}
    return {version: by_id[id_] for version, id_ in collection.card_ids(by_id).items() if id_ in by_id}


class _Row(Struct, frozen=True):
    note: Note
    markdown: str
    digest: str

    def versions(self) -> list[str]:
        return self.note.text.versions_as(self.markdown)

    def size(self) -> int:
        card = self.note.text.card
        return 1 + card.reverse if card.back else len(self.versions())


class RowMerger:
    def __init__(self, collection: Collection, edits: DeckEdits, incoming: Incoming, progress: Progress) -> None:
        self._edits, self._report, self._name = edits, incoming.report, incoming.name
        self._receipts = RowReceipts(collection, DECK)
        self._present = {id_ for card in edits.cards for id_ in (card.id, card.version)}
        self._by_key: defaultdict[str, list[_Row]] = defaultdict(list)
        rows = self._rows(advancing(incoming.notes, progress, _("Reading the cards")))
        settled = self._settle_known(rows) if self._receipts.rows else set()
        for row in rows:
            if row.digest not in settled:
                self._take(row)
        if edits.added:
            self._report.remarks.append(_("Decks: {files}", files=named(edits.added)))

    def record(self, writer: Writer) -> None:
        digests = {key: ",".join([row.digest for row in rows]) for key, rows in self._by_key.items()}
        writer.record(self._receipts.events(self._name, digests))

    def _rows(self, notes: Iterable[Note]) -> list[_Row]:
        report, rows, seen = self._report, [], set()
        for note in notes:
            try:
                markdown = note.text.checked_markdown()
            except LearnError as error:
                report.skip(note.place, error)
                continue
            card = note.text.card
            if (sides := (card.front, card.back, note.text.kind)) in seen:
                report.lose(deferred("rows that stand twice"))
                report.skipped += 1
                continue
            seen.add(sides)
            rows.append(row := _Row(note, markdown, digest(markdown)))
            self._by_key[digest(note.guid or f"{note.deck}\0{card.front}")].append(row)
        return rows

    def _take(self, row: _Row) -> None:
        note = row.note
        if self._present and self._is_present(row):
            self._report.skipped += row.size()
        else:
            self._edits.add(note.deck, row.markdown)
            self._report.added += row.size()

    def _is_present(self, row: _Row) -> bool:
        return self._present.issuperset(row.versions())

    def _settle_known(self, rows: Sequence[_Row]) -> set[str]:
        """Deal with the rows that were imported before, and return their digests."""
        # A deck of which nothing is left was removed as a whole, and is wanted back.
        decks = {row.note.deck for row in rows}
        left = set(filter(self._edits.has_file, decks))
        left |= {row.note.deck for row in rows if row.note.deck not in left and self._is_present(row)}
        settled = set()
        for key, same in self._by_key.items():
            if key not in self._receipts.rows or same[0].note.is_wanted_back:
                continue
            before, now = dict.fromkeys(self._receipts.rows[key].split(",")), {row.digest for row in same}
            first = same[0].note
            if first.deck not in left and not (first.guid and (left or before.keys() & self._edits.blocks.keys())):
                continue
            gone = iter([old for old in before if old not in now])
            for row in same:
                if row.digest in before:
                    self._report.skipped += row.size()
                elif old := next(gone, None):
                    self._update(row, self._edits.blocks.get(old))
                else:
                    continue
                settled.add(row.digest)
        return settled

    def _update(self, row: _Row, block: Block | None) -> None:
        report, versions = self._report, row.versions()
        if block:
            self._edits.replace(block, row.markdown, block.cards)
            report.updated += len(versions)
            return
        report.skipped += len(versions)
        if not self._is_present(row):
            message = _("this row changed, but you edited or removed its card; yours stays")
            report.warnings.append(f"{row.note.place}: {message}")
            report.lose(deferred("changes to cards that you have edited"), len(versions))


class DatedNoteMerger:
    """The oldest note comes first, and keeps its text if a later one has the same."""

    def __init__(
        self,
        collection: Collection,
        edits: DeckEdits,
        media: MediaCopies,
        receipts: NoteReceipts,
        incoming: Incoming,
        progress: Progress,
    ) -> None:
        self._edits, self._media, self._receipts, self._report = edits, media, receipts, incoming.report
        self._known, self._here = receipts.notes, cards_by_version(collection, edits.cards)
        self._exists = cache(lambda file: collection.workspace.status(file) is not None)
        self._files_left = {r.file for r in self._known.values() if self._among(r.versions.values())}
        # By version, the GUID of the note that has it.
        self._owners = {
            version: note.guid
            for note in (incoming.dated_notes if self._known else ())
            if note.guid in self._known
            for version in self._known[note.guid].versions.values()
        }
        self._twins: Counter[str] = Counter()
        # By GUID: each note as it is written, and its receipt.
        self._notes: dict[str, DatedNote] = {}
        self._settled: dict[str, NoteReceipt] = {}
        self.links: list[Linked] = []
        # Versions.
        self.added: set[str] = set()
        self.updated: set[str] = set()
        steps = advancing(incoming.dated_notes, progress, _("Writing decks"))
        self._wholes = WholeNoteMerger(collection, edits, media, self._known, self._here, self._report)
        self._whole_of = {guid: whole for whole in incoming.whole_notes for guid in whole.parts}
        self._parts: set[str] = set()
        for guid, whole in self._whole_of.items():
            if known := self._known.get(WHOLE + whole.guid):
                self._owners |= dict.fromkeys(known.versions.values(), guid)
        self._whole_receipts: dict[str, NoteReceipt | None] = {}
        self._append([fresh for note in steps if not self._is_taken_whole(note) and (fresh := self._take(note))])
        self._wholes.finish()
        self.links += self._wholes.links
        self.added |= self._wholes.added
        self.updated |= self._wholes.updated
        if count := len(edits.added):
            where = named(edits.added)
            self._report.remarks.append(
                plural(count, "The new cards go to {files}", "The new cards go to {n} decks: {files}", files=where)
            )

    def record(self, writer: Writer, made_on: Iterable[tuple[OfNote, StudyDay]]) -> None:
        days = {version: day for name, day in made_on if (version := self.version(name))}
        self._wholes.describe(writer)
        # Without versions, a release that reads no rows describes none of their cards, and so cannot miss them.
        stored = self._settled | {guid: replace(self._settled[guid], versions={}) for guid in self._parts}
        writer.record([*self._receipts.events(Imported, stored), *self._receipts.added_events(days)])

    def version(self, name: OfNote) -> str | None:
        receipt = self._settled.get(name.guid)
        return receipt.versions.get(name.ordinal) if receipt else None

    def card(self, name: OfNote, cards: dict[str, Card], dry_run: bool) -> Card | None:
        """One that is not among `cards` still gets its reviews, for an edited form of it to inherit."""
        receipt = self._settled.get(name.guid)
        if not receipt or not (version := receipt.versions.get(name.ordinal)):
            return None
        if card := cards.get(version):
            return card
        if dry_run and (card := cards.get(self._known.get(name.guid, receipt).versions.get(name.ordinal, ""))):
            return card
        note = self._notes[name.guid]
        kind, front, back, line, deck, *_rest = note.text.read().cards[note.ordinals.index(name.ordinal)]
        return Card(version, version, kind, deck, receipt.file, line, front, back, (), None, {}, "new", Memory())

    def _among(self, versions: Iterable[str]) -> list[Card]:
        return [self._here[version] for version in versions if version in self._here]

    def _is_taken_whole(self, note: DatedNote) -> bool:
        """If so it still gets a receipt, by which a release that reads no rows knows that the note has come."""
        if not self._whole_of or not (whole := self._whole_of.get(note.guid)):
            return False
        if whole.guid not in self._whole_receipts:
            self._whole_receipts[whole.guid] = self._take_whole(whole)
        if not (receipt := self._whole_receipts[whole.guid]):
            return False
        self._settled[WHOLE + whole.guid] = receipt
        ordinals = whole.parts[note.guid].items()
        if not (versions := {own: receipt.versions[theirs] for own, theirs in ordinals if theirs in receipt.versions}):
            return False
        self._owners |= dict.fromkeys(versions.values(), note.guid)
        text, known = self._media.linked(note.text, note.media, receipt.file), self._known.get(note.guid)
        own = NoteReceipt(receipt.file, note.modified, cards_digest(text.read().cards), versions, text.card.tags)
        is_stale = known and note.modified < known.modified
        self._notes[note.guid] = note
        self._parts.add(note.guid)
        self._settled[note.guid] = replace(known, versions=versions) if known and is_stale else own
        return True

    def _take_whole(self, whole: WholeNote) -> NoteReceipt | None:
        receipt = self._wholes.take(
            whole,
            lambda file: file in self._files_left or self._exists(file),
            lambda version: self._owners.get(version) in (None, *whole.parts),
        )
        if receipt:
            self._owners |= dict.fromkeys(receipt.versions.values(), next(iter(whole.parts)))
        return receipt

    def _take(self, note: DatedNote) -> DatedNote | None:
        """Returns the note as it is to be added, if it is."""
        guid, known = note.guid, self._known.get(note.guid)
        # A note stays where it first went, and its links to media stay as they were.
        stays = known and (self._exists(known.file) or self._edits.cards)
        file = known.file if known and stays else self._edits.file_for(note.deck)
        if note.media:
            note = replace(note, text=self._media.linked(note.text, note.media, file))
        if not (identified := self._identify(note, known)):
            return None
        note, versions, checksum = identified
        by_ordinal = dict(zip(note.ordinals, versions, strict=True))
        receipt = NoteReceipt(file, note.modified, checksum, by_ordinal, note.text.card.tags)
        # A card that was deleted stays so. But to import a deck that is gone whole is to want it back.
        if known and (known.file in self._files_left or self._exists(known.file)):
            receipt, fresh = self._update(note, receipt, known), []
        else:
            fresh = [version for version in versions if version not in self._here] if self._here else versions
            self.added.update(fresh)
        self._notes[guid], self._settled[guid] = note, receipt
        if note.media and not receipt.exported:
            self._media.include(note.media)
        return note if fresh else None

    def _identify(self, note: DatedNote, known: NoteReceipt | None) -> tuple[DatedNote, list[str], str] | None:
        """The note as it is written, with its versions and digest.

        Equal texts would be one card with one history, so each twin but the first gets a number in a comment.
        """
        guid, plain, owners = note.guid, note.text, self._owners
        while True:
            identity = note.text.plain_identity()
            if not identity or len(identity[0]) != len(note.ordinals):
                identity = self._parse(note, plain)
            if not identity:
                return None
            versions, checksum = identity
            is_twin = not owners.keys().isdisjoint(versions) and any(owners.get(v, guid) != guid for v in versions)
            if not is_twin or (known and known.digest == checksum):
                break
            front = plain.card.front
            self._twins[front] += 1
            gap = "\n" if front.endswith(("```", "|")) else " "
            note = replace(note, text=plain.changed(front=f"{front}{gap}<!-- {self._twins[front] + 1} -->"))
        for version in versions:
            owners[version] = guid
        if len(versions) > 1:
            self._report.lose(
                deferred("cards that hide the same text as a sibling"), len(versions) - len(set(versions))
            )
        return note, versions, checksum

    def _parse(self, note: DatedNote, plain: NoteText) -> tuple[list[str], str] | None:
        contents, problems, *_rest = note.text.read()
        # A fence left open would swallow the cards after it.
        faults = [problem.message for problem in problems if problem.level != "note"]
        if len(contents) != len(note.ordinals) or (faults and note.text.has_fence):
            name = one_line(plain.card.front, 60) + (f" ({faults[0]})" if faults else "")
            self._report.lose(deferred("cards that a deck cannot hold"), note.size, name)
            return None
        return list(map(version_of, contents)), cards_digest(contents)

    def _append(self, notes: Sequence[DatedNote]) -> None:
        """They stand in the order of their making, but the new ones change places to come in their source's order."""
        in_turn = iter(sorted((note for note in notes if note.position is not None), key=attrgetter("position")))
        for made in notes:
            note = made if made.position is None else next(in_turn)
            file = self._edits.add(note.deck, note.text.markdown())
            if self._settled[note.guid].file != file:
                self._settled[note.guid] = replace(self._settled[note.guid], file=file)

    def _update(self, note: DatedNote, new: NoteReceipt, known: NoteReceipt) -> NoteReceipt:
        """Returns the receipt that holds from here on."""
        is_older = new.modified < known.modified + known.exported
        if is_older or (new.digest, set(new.tags)) == (known.digest, set(known.tags)):
            return known
        cards = self._among(known.versions.values()) or self._among(new.versions.values())
        block = self._edits.shortest_blocks.get(cards[0].place) if cards else None
        here = read_note(block.text).cards if block else []
        if not block or not here or cards_digest(here) not in (known.digest, new.digest) or "\n<!--" in block.text:
            name = f"{cards[0].place if cards else known.file}: {one_line(note.text.card.front, 60)}"
            self._report.lose(deferred("changes to notes that you have edited or deleted here"), 1, name)
            return known
        tags = [tag for tag in here[0].tags if tag in new.tags or tag not in known.tags]
        tags += [tag for tag in new.tags if tag not in known.tags and tag not in tags]
        # The ordinals say which card is which.
        self._edits.replace(block, note.text.changed(tags=tuple(tags)).markdown(), ())
        for ordinal, version in new.versions.items():
            old = known.versions.get(ordinal)
            (self.updated if old else self.added).add(version)
            if old and old not in new.versions.values() and version not in self._here:
                self.links.append(Linked(version=version, from_=old, to=version, by=IMPORT))
        return new
