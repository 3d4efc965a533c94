"""Our own export on its way back. Each cell is held against what was exported, and against the deck as it is today.

A cell that was edited only in the export changes its note. If the deck was edited as well, the deck stays. A card
that has left the deck stays away, unless its whole deck has.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import isclose
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_of
from plainlearn.exchange.exported import Digests, ExportedRow, ReturnedRow, rows_of_cards
from plainlearn.exchange.incoming import Backup, Incoming, Note, Word, WordList
from plainlearn.exchange.merger.decks import DeckEdits, successors
from plainlearn.exchange.merger.notes import cards_by_version
from plainlearn.exchange.merger.patches import Patch, apply_patches
from plainlearn.exchange.merger.writer import Writer
from plainlearn.exchange.notes import digest
from plainlearn.exchange.receipts import CELLS, RowReceipts, own_exports
from plainlearn.exchange.transfer import DECK
from plainlearn.vocab.entry import PHRASE, WORD, texts
from plainlearn.workspace.content import Content
from plainlearn.workspace.messages import _, deferred, plural
from plainlearn.workspace.text import one_line

# The cells that an import changes, in groups of which a change on either side is a change of the whole.
_GROUPS = (("front", "back", "source"), ("extra",), ("tags",))
_TEXT = tuple(name for group in _GROUPS for name in group)
_NOT_APPLIED = deferred("edits in the export that were not applied")
# A month's name, or the number by which a spreadsheet counts days.
_AS_DATE = re.compile(r"(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|月|^(?:[0-9]{5}|0\.[0-9]{3,})$")


class _Base(NamedTuple):
    """A row and its card as they last agreed. An empty digest is not known."""

    version: str
    row: Digests
    card: Digests


class _Edit(NamedTuple):
    patch: Patch
    rows: Sequence[tuple[ReturnedRow, Card]]
    place: str


class ExportMerger:
    """It deals with the rows whose cards are or were here. `incoming` has the rest, for the other mergers."""

    def __init__(self, collection: Collection, edits: DeckEdits, incoming: Incoming, backup: Backup) -> None:
        self._collection, self._edits, self._report = collection, edits, incoming.report
        self._here = cards_by_version(collection, edits.cards)
        self._receipts, self._imported = RowReceipts(collection, CELLS), RowReceipts(collection, DECK).rows
        self._own = own_exports(collection) if backup.may_be_own else set()
        self._may_be_own, self._name = backup.may_be_own, incoming.name
        self._digests: dict[str, str] = {}
        self._left_out: list[ReturnedRow] = []
        # The ids of the exported cards whose state is this workspace's own affair.
        self._settled: set[str] = set()
        notes = self._notes(incoming.notes)
        words = self._words(incoming.words.words if incoming.words else ())
        for returned in backup.others:
            self._name_cells(returned, returned.edited(), _("this card is made from something else; edit that"))
        if count := len(self._left_out):
            self._report.lose(deferred("cards that you have edited or removed since the export"), count)
            remark = plural(
                count,
                '"{front}" was edited or removed here; --deck NAME would bring it back',
                '{n} cards, such as "{front}", were edited or removed here; --deck NAME would bring them back',
                front=one_line(self._left_out[0].row.front, 40),
            )
            self._report.remarks.append(remark)
        cards = [card for card in backup.cards if card.id not in self._settled]
        backup = backup._replace(cards=cards)
        self.incoming = incoming._replace(notes=notes, words=words, backup=backup)

    def record(self, writer: Writer) -> None:
        writer.record(self._receipts.events(self._name, self._digests))

    def _notes(self, notes: Sequence[Note]) -> list[Note]:
        by_place: defaultdict[str, list[tuple[ReturnedRow, Card]]] = defaultdict(list)
        absent, left = [], set(self._collection.deck_names())
        for note in notes:
            found = [(returned, card) for returned in note.rows if (card := self._card(returned))]
            if found:
                left.add(note.deck)
            if not found or self._follows_its_source(note):
                absent.append(note)
                continue
            for returned, card in found:
                by_place[card.place].append((returned, card))
            for returned in note.rows:
                if not self._card(returned):
                    self._leave_out(returned)
        self._apply([edit for rows in by_place.values() if (edit := self._compare(rows))])
        left |= {deck for deck in {note.deck for note in absent} - left if self._edits.has_file(deck)}
        return [fresh for note in absent if (fresh := self._unless_removed(note, note.deck in left))]

    def _card(self, returned: ReturnedRow) -> Card | None:
        base = self._receipt(returned)
        return (base and self._here.get(base.version)) or self._here.get(returned.row.version)

    def _is_own(self, returned: ReturnedRow) -> bool:
        """Whether this workspace had the card. An export of the first release has only history to tell by."""
        if returned.checksum:
            return returned.checksum.export in self._own
        return self._may_be_own and bool(returned.row.id) and returned.row.id in self._studied

    @cached_property
    def _studied(self) -> set[str]:
        return {card for card, _past in self._collection.pasts()}

    def _follows_its_source(self, note: Note) -> bool:
        """Whether an earlier export of another workspace brought it, so that it changes with the later ones."""
        return digest(note.guid) in self._imported and not any(
            returned.edited() or self._receipt(returned) or self._is_own(returned) for returned in note.rows
        )

    def _unless_removed(self, note: Note, is_deck_left: bool) -> Note | None:
        is_own = any(map(self._is_own, note.rows))
        if is_own and is_deck_left:
            for returned in note.rows:
                self._leave_out(returned)
            return None
        for returned in note.rows:
            if returned.row.kind == "cloze" and "source" not in (edited := returned.edited()):
                sides = [name for name in edited if name in ("front", "back")]
                self._name_cells(returned, sides, _("a new cloze is made from its `source`; edit that"))
        return Note(note.text, note.deck, note.place, note.guid, is_wanted_back=True) if is_own else note

    def _leave_out(self, returned: ReturnedRow) -> None:
        self._report.skipped += 1
        self._settled.add(returned.row.id)
        if set(returned.edited()) & set(_TEXT):
            self._keep_ours(returned.place)
        else:
            self._left_out.append(returned)

    def _words(self, words: Sequence[Word]) -> WordList | None:
        has_words, passed = any(card.kind in (WORD, PHRASE) for card in self._edits.cards), []
        for word in words:
            returned = word.row
            assert returned
            is_own, is_here, edited = self._is_own(returned), returned.row.version in self._here, returned.edited()
            if is_own and has_words and not is_here:
                self._leave_out(returned)
                continue
            if is_here:
                others = [name for name in edited if name not in ("back", "tags")]
                self._name_cells(returned, others, _("use `learn words edit WORD`"))
            if is_own and is_here:
                self._settled.add(returned.row.id)
            if is_own and is_here and not (edited if returned.checksum else word.former):
                self._report.skipped += 1
            else:
                passed.append(word._replace(is_wanted_back=is_own))
        return WordList(passed) if passed else None

    def _key(self, returned: ReturnedRow) -> str:
        return digest(f"{returned.checksum.export if returned.checksum else ''} {returned.row.version}")

    def _receipt(self, returned: ReturnedRow) -> _Base | None:
        stored = self._receipts.rows.get(self._key(returned), "").split(",") if self._receipts.rows else []
        return _Base(stored[0], Digests.parse(stored[1]), Digests.parse(stored[2])) if len(stored) == 3 else None

    def _base(self, returned: ReturnedRow, ours: ExportedRow) -> _Base:
        if receipt := self._receipt(returned):
            return receipt
        if checksum := returned.checksum:
            return _Base(checksum.version, checksum.cells, checksum.cells)
        # The version is the only witness, and it knows nothing of extras and tags.
        own, cells = Digests.of(ours), returned.cells._replace(extra="", tags="")
        if ours.version == returned.row.version:
            cells = cells._replace(front=own.front, back=own.back, source=own.source)
        elif not returned.is_intact():
            cells = cells._replace(front="", back="", source="")
        return _Base(returned.row.version, cells, cells)

    def _compare(self, rows: Sequence[tuple[ReturnedRow, Card]]) -> _Edit | None:
        """The rows of one note. They count as skipped, until an edit is applied."""
        self._report.skipped += len(rows)
        self._settled.update(returned.row.id for returned, _card in rows if self._is_own(returned))
        if not any(not returned.checksum or returned.edited() or self._receipt(returned) for returned, _card in rows):
            return None
        siblings = self._collection.cards_at(rows[0][1].file, rows[0][1].line)
        siblings = [card for card in siblings if card.details.get("text") == rows[0][1].details.get("text")]
        ours = {row.version: (number, row) for number, row in enumerate(rows_of_cards(siblings))}
        wanted: list[tuple[int, str, ReturnedRow]] = []
        for returned, card in rows:
            number, own = ours.get(card.version) or (0, next(rows_of_cards([card])))
            if (names := self._wanted(returned, own)) is None:
                return None
            wanted += ((number, name, returned) for name in names)
        if not wanted:
            return None
        place = wanted[0][2].place
        if patch := _patch(siblings, wanted):
            return _Edit(patch, rows, place)
        self._refuse(place, _("the rows of this note were edited in different ways; make them agree"))
        return None

    def _wanted(self, returned: ReturnedRow, ours: ExportedRow) -> list[str] | None:
        """The cells that are to change, or None if the deck has changed as well."""
        base, own, cells = self._base(returned, ours), Digests.of(ours), returned.cells

        def differing(names: Sequence[str], *digests: Digests) -> list[str]:
            return [name for name in names if getattr(digests[0], name) not in (getattr(d, name) for d in digests[1:])]

        edited = differing(Digests._fields, cells, own, base.row)
        self._name_cells(returned, set(edited) & {"deck"}, _("move the card in your editor"))
        remedy = _("use `learn suspend`, `learn reset` or `learn reschedule`")
        self._name_cells(returned, [name for name in edited if name in ("state", "due")], remedy)
        unknown = [name for name in edited if name in ("extra", "tags") and not getattr(base.row, name)]
        self._name_cells(returned, unknown, _("this export cannot tell whether the deck changed; export again"))
        respelt = [name for name in ("front", "back", "extra") if name in edited and _is_respelt(name, ours, returned)]
        self._name_cells(returned, respelt, _("a spreadsheet seems to have changed it; edit the deck if you meant it"))
        names = [name for name in edited if name in _TEXT and name not in (*unknown, *respelt)]
        if any(set(group) & set(names) and differing(group, own, cells, base.card) for group in _GROUPS):
            self._keep_ours(returned.place)
            return None
        return names

    def _apply(self, edits: Sequence[_Edit]) -> None:
        by_file: defaultdict[str, list[_Edit]] = defaultdict(list)
        for edit in edits:
            by_file[edit.patch.cards[0].file].append(edit)
        for file, own in by_file.items():
            made = apply_patches(self._edits, file, [edit.patch for edit in own])
            for number, edit in enumerate(own):
                if number in made:
                    self._settle(edit, made[number])
                else:
                    remedy = _("this edit cannot be written into {card}; make it there", card=edit.patch.cards[0].place)
                    self._refuse(edit.place, remedy)

    def _settle(self, edit: _Edit, made: Sequence[Content]) -> None:
        self._report.skipped -= len(edit.rows)
        self._report.updated += len(made)
        first = edit.patch.cards[0]
        cards = [
            first._replace(
                version=version_of(new), kind=new.kind, front=new.front, back=new.back, tags=tuple(new.tags),
                details=new.details or {},
            )
            for new in made
        ]  # fmt: skip
        rows = {row.version: row for row in rows_of_cards(cards)}
        heirs = {card.version: version for card, version in successors(edit.patch.cards, made)}
        for returned, card in edit.rows:
            if heir := rows.get(heirs.get(card.version, "")):
                # What was not applied is named again the next time.
                exported = returned.checksum.cells if returned.checksum else returned.cells
                row = returned.cells._replace(deck=exported.deck, state=exported.state, due=exported.due)
                self._digests[self._key(returned)] = f"{heir.version},{''.join(row)},{''.join(Digests.of(heir))}"

    def _keep_ours(self, place: str) -> None:
        self._refuse(place, _("this row changed, but you edited or removed its card; yours stays"))

    def _name_cells(self, returned: ReturnedRow, names: Sequence[str] | set[str], remedy: str) -> None:
        if names:
            message = _("the change of {cells} is not applied: {remedy}", cells=", ".join(names), remedy=remedy)
            self._refuse(returned.place, message)

    def _refuse(self, place: str, message: str) -> None:
        self._report.warnings.append(f"{place}: {message}")
        self._report.lose(_NOT_APPLIED)


def _patch(cards: Sequence[Card], wanted: Sequence[tuple[int, str, ReturnedRow]]) -> Patch | None:
    """None if siblings disagree."""
    sides = {(n, name): getattr(returned.row, name) for n, name, returned in wanted if name in ("front", "back")}
    shared = {name: returned for _number, name, returned in wanted if name not in ("front", "back")}
    if any(name in shared and getattr(r.cells, name) != getattr(shared[name].cells, name) for _n, name, r in wanted):
        return None
    turned = ((sides.get((0, one)), sides.get((1, other))) for one, other in (("front", "back"), ("back", "front")))
    if cards[-1].kind == "reverse" and any(None not in pair and pair[0] != pair[1] for pair in turned):
        return None
    source = shared["source"].row.source if "source" in shared else None
    is_cloze = cards[0].kind == "cloze"
    return Patch(
        cards,
        sides,
        str(source.get("text", "")) if source is not None and is_cloze else None,
        texts(source.get("points")) if source is not None and not is_cloze else None,
        shared["extra"].row.extra if "extra" in shared else None,
        " ".join(shared["tags"].row.tags).split() if "tags" in shared else None,
    )


def _is_respelt(name: str, ours: ExportedRow, returned: ReturnedRow) -> bool:
    """Whether a cell was taken for a number, a date or a truth value, or saved in an encoding that cannot hold it."""
    old, new = str(getattr(ours, name)), str(getattr(returned.row, name))
    if len(old) == len(new) and all(
        a == b or (b in "?\ufffd" and not a.isascii()) for a, b in zip(old, new, strict=True)
    ):
        return old.replace("？", "?") != new
    if old.lower() in ("true", "false"):
        return new == old.upper()
    if re.fullmatch(r"[0-9]{1,4}(?:[-/:][0-9]{1,4}){1,2}", old):
        numbers = [{int(part) % 100 for part in re.findall("[0-9]{1,4}", text)} for text in (old, new)]
        return len(new) < 20 and (numbers[0] <= numbers[1] or bool(_AS_DATE.search(new)))
    tolerance = 1e-5 if "E+" in new.upper() else 1e-14
    return any(isclose(a, b, rel_tol=tolerance) for a in _numbers(old) for b in _numbers(new))


def _numbers(text: str) -> Iterator[float]:
    """What it may mean, with a comma between thousands or before decimals."""
    if re.fullmatch(r"[-+]?[0-9][0-9,]{0,40}(?:\.[0-9]{1,40})?(?:[eE][-+]?[0-9]{1,3})?%?", text):
        yield float(text.rstrip("%").replace(",", ""))
        if text.count(",") == 1 and "." not in text:
            yield float(text.rstrip("%").replace(",", "."))
