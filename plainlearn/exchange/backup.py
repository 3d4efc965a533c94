"""Our own exports, which import again to the same cards: CSV with each card's state, and JSON with its history."""

import csv
import io
import json
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_id
from plainlearn.collection.kept import CONCEPT, ITEM, PATTERN, keep, kept_id
from plainlearn.collection.scope import EVERYTHING
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.decks.writer import NewCard
from plainlearn.exchange.exported import Checksum, Digests, ExportedRow, ReturnedRow, back_digest, rows_of_cards
from plainlearn.exchange.incoming import (
    Backup,
    ExportedCard,
    ExportedSettings,
    Incoming,
    Merged,
    NewDeck,
    Note,
    StoredEvent,
    Word,
    WordList,
)
from plainlearn.exchange.notes import NoteText, deck_path, digest
from plainlearn.exchange.receipts import events_in, export_event, stored_events
from plainlearn.exchange.tables.glossary import senses_in
from plainlearn.exchange.tables.rows import Row, Table
from plainlearn.exchange.transfer import (
    Destination,
    ExportReport,
    ExportRequest,
    ImportReport,
    ImportRequest,
    advancing,
)
from plainlearn.history.events import IMPORT, Event, Known, Scheduled, Suspended
from plainlearn.vocab.entry import PHRASE, SPELLING, WORD, WordEntry, item_key, texts
from plainlearn.workspace.causes import reported
from plainlearn.workspace.content import OCCLUSION, OPEN_KINDS, Deck
from plainlearn.workspace.deck_options import OPTION_NAMES, Options
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _, deferred
from plainlearn.workspace.settings import FORMAT, Settings

MARK = "plainlearn"
# An export always holds these, and the other options only where they are set.
_USUAL_SETTINGS = ("scheduler", "retention", "fsrs_parameters", "curve", "spelling_cards", "target_language")
_SETTINGS = (*_USUAL_SETTINGS, *(name for name in Options._fields if name not in _USUAL_SETTINGS))
_DECK_SETTINGS = OPTION_NAMES
_EVENTS = deferred("events of history")
# What a spreadsheet would run, and what looks as if it had been guarded already.
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|'*[\t\r]")
_COLUMNS = ExportedRow.__struct_fields__
_HEADER = ("\ufeff" + ",".join(_COLUMNS) + "\r\n").encode()
_OWN_COLUMNS = ("front", "back", "kind", "state", "source")


class _Document(msgspec.Struct):
    plainlearn: int
    settings: dict[str, Any] = {}
    decks: dict[str, dict[str, Any]] = {}
    # These only point into the file's bytes, so a million take little more room than the file.
    cards: list[msgspec.Raw] = []
    history: list[msgspec.Raw] = []


def write_csv(collection: Collection, request: ExportRequest) -> ExportReport:
    cards = collection.cards(request.scope)
    counters = {
        item.card.id: {"lookup_count": item.lookup_count, "mastery": item.mastery}
        for item in Vocabulary(collection).items()
    }
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    for row in _rows(cards, request, export := _export_id(cards, "csv"), counters):
        cells, source = msgspec.structs.asdict(row), row.source
        cells |= {"tags": " ".join(row.tags), "source": json.dumps(source, ensure_ascii=False) if source else ""}
        writer.writerow("" if value is None else _guarded(str(value)) for value in cells.values())
    # Excel needs the mark to know UTF-8. Where it parts columns by semicolons, only quotes keep "a;=1" one text.
    write_atomically(request.path, [_HEADER, out.getvalue().encode(errors="replace")])
    return _remembered(collection, export, _export_report(cards))


def _export_report(cards: Sequence[Card]) -> ExportReport:
    report = ExportReport(len(cards))
    for file in sorted({card.file for card in cards if card.kind == OCCLUSION or "template" in card.details}):
        report.lose(deferred("decks' fields, templates and boxes, whose cards go as questions and answers"), 1, file)
    return report


def _guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def write_json(collection: Collection, request: ExportRequest) -> ExportReport:
    cards = collection.cards(request.scope)
    versions = None if request.scope == EVERYTHING else collection.card_ids(card.version for card in cards)
    settings = {name: getattr(collection.settings, name) for name in _SETTINGS}
    settings = {k: v for k, v in settings.items() if k in _USUAL_SETTINGS or v != Settings._field_defaults[k]}
    decks = {card.deck.name: own for card in cards if (own := _own_settings(card.deck))}
    head = msgspec.json.encode({MARK: FORMAT, "settings": settings, "decks": decks})[:-1]
    rows = map(msgspec.json.encode, _rows(cards, request, export := _export_id(cards, "json"), {}))
    events = (event for event in stored_events(collection) if versions is None or event.version in versions)
    report = _export_report(cards)
    for folder in sorted({limits.folder for deck in {card.deck for card in cards} for limits in deck.folder_limits}):
        report.lose(deferred("daily limits"), 1, f"{folder}/")
    parts = ([head, b',\n"cards":['], _listed(rows), [b'\n],\n"history":['], _listed(_in_order(events, report)))
    write_atomically(request.path, chain(*parts, [b"\n]}\n"]))
    return _remembered(collection, export, report)


def _listed(items: Iterable[bytes]) -> Iterator[bytes]:
    """A line for each, so that grep and diff work on it."""
    return (b",\n" + item if number else b"\n" + item for number, item in enumerate(items))


def _in_order(events: Iterable[StoredEvent], report: ExportReport) -> Iterator[bytes]:
    """Their lines, with a repeated id once. SQLite sorts them in a temporary file, however many there are."""
    with closing(sqlite3.connect("")) as database:
        database.execute("CREATE TABLE events (id, utc, seq, line)")
        rows = ((event.id, *event.order, event.line[:-1]) for event in events)
        database.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", rows)
        last = "SELECT max(rowid) FROM events GROUP BY id"
        for (line,) in database.execute(f"SELECT line FROM events WHERE rowid IN ({last}) ORDER BY utc, seq, id"):
            report.carried[_EVENTS] += 1
            yield line


def _export_id(cards: Sequence[Card], format_: str) -> str:
    return digest(format_ + "".join(f"{card.version}{card.tags}{card.details.get('extra')}" for card in cards))


def _remembered(collection: Collection, export: str, report: ExportReport) -> ExportReport:
    """Only a receipt tells an import that a card which no deck holds was removed here, and is not new."""
    try:
        collection.record(*[export_event(export)] * bool(report.cards))
    except LearnError as error:
        report.warnings.append(_("{error} (importing this export would bring back cards that you remove)", error=error))
    return report


def _own_settings(deck: Deck) -> dict[str, object]:
    return {name: value for name in _DECK_SETTINGS if (value := getattr(deck, name)) is not None}


def _rows(
    cards: Sequence[Card], request: ExportRequest, export: str, counters: Mapping[str, dict[str, int]]
) -> Iterator[ExportedRow]:
    for row in advancing(list(rows_of_cards(cards)), request.progress, _("Writing the cards")):
        if row.id in counters:
            row = replace(row, source=row.source | {"fields": row.source.get("fields", {}) | counters[row.id]})
        yield replace(row, checksum=str(Checksum(export, row.version, Digests.of(row))))


def starts_as_csv(path: Path) -> bool:
    """Whether the first line names our columns, as it does after a spreadsheet too."""
    with open(path, "rb") as file:
        line = file.readline(1000).replace(b"\0", b"")
    return all(name.encode() in line for name in _OWN_COLUMNS)


def is_ours(table: Table) -> bool:
    names = ({cell.lower() for cell in row.cells} for row in table.rows[:10])
    return any(row.issuperset(_OWN_COLUMNS) or row >= {"kind", "version", "checksum"} for row in names)


def read_csv(request: ImportRequest, table: Table, report: ImportReport) -> Incoming:
    header, *rows = table.rows[next(i for i, row in enumerate(table.rows) if is_ours(table._replace(rows=[row]))) :]
    names = [name.lower() for name in header.cells]
    records = []
    for row in rows:
        try:
            records.append(_returned(f"{table.place}:{row.line}", _record(names, row), names))
        except (ValueError, RecursionError) as error:
            report.skip(f"{table.place}:{row.line}", _unreadable(error))

    def conclude(_merged: Merged) -> None:
        if not report.added:
            return
        report.carried[deferred("schedules")] = sum(bool(record.row.due) for record in records)
        if undated := [r.place for r in records if r.row.state in ("learning", "review") and not r.row.due]:
            advice = _(
                "a due date that is not YYYY-MM-DD is ambiguous, so these cards get no schedule ({n})", n=len(undated)
            )
            report.warnings.append(f"{undated[0]}: {advice}")

    return _incoming(request, report, records, {}, None, set())._replace(conclude=conclude)


def _record(names: list[str], row: Row) -> ExportedRow:
    cells = (cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell for cell in row.cells)
    given = {name: cell for name, cell in zip(names, cells, strict=False) if cell}
    fields: Mapping[str, object] = {
        "front": "",
        "back": "",
        **given,
        **{name: given[name].replace(",", ".") for name in ("stability", "difficulty", "ease") if name in given},
        **{name: _day(given[name]) for name in ("due", "last_day") if name in given},
        **{name: given[name].lower() for name in ("kind", "state") if name in given},
        "tags": given.get("tags", "").split(),
        "source": msgspec.json.decode(given.get("source", "{}")),
    }
    return msgspec.convert(fields, ExportedRow, strict=False)


def _day(text: str) -> str | None:
    """A spreadsheet may save dates its own way. Only those that start with the year are beyond doubt."""
    parts = re.match(r"([0-9]{4})[-/.年]([0-9]{1,2})[-/.月]([0-9]{1,2})", text)
    return f"{parts[1]}-{parts[2]:0>2}-{parts[3]:0>2}" if parts else None


def _returned(place: str, row: ExportedRow, columns: Container[str]) -> ReturnedRow:
    """A column that was removed is no edit of its cells, and neither is a date that cannot be read."""
    cells = Digests.of(row)
    if checksum := Checksum.parse(row.checksum):
        row = replace(row, version=checksum.version)
        unread = [name for name in Digests._fields if name not in columns or (name == "due" and not row.due)]
        cells = cells._replace(**{name: getattr(checksum.cells, name) for name in unread})
    return ReturnedRow(place, row, cells, checksum)


def read_backup(request: ImportRequest, _destination: Destination) -> Incoming:
    return read_json(request, request.path.read_bytes())


def read_json(request: ImportRequest, data: bytes) -> Incoming:
    place, report = str(request.path), ImportReport()
    try:
        document = msgspec.json.decode(data, type=_Document)
    except (ValueError, RecursionError) as error:
        byte = re.search(r"\(byte (\d+)\)", str(error))
        message = _("this export cannot be read ({cause}); export it again", cause=reported(error))
        raise LearnError(message, place, byte and data.count(b"\n", 0, int(byte[1])) + 1) from None
    if document.plainlearn > FORMAT:
        raise LearnError(_("this comes from a newer plainlearn; upgrade to import it"), place)
    records = []
    for line, card in enumerate(document.cards, 3):
        try:
            records.append(_returned(f"{place}:{line}", msgspec.json.decode(card, type=ExportedRow), _COLUMNS))
        except (ValueError, RecursionError) as error:
            report.skip(f"{place}:{line}", _unreadable(error))

    def events() -> Iterator[StoredEvent]:
        return events_in(map(bytes, advancing(document.history, request.progress, _("Recording history"))))

    told = Counter(event.version for event in events())
    report.lose(deferred("unreadable events"), len(document.history) - told.total())

    def conclude(merged: Merged) -> None:
        report.carried[_EVENTS] = merged.events

    incoming = _incoming(request, report, records, document.decks, events if told else None, told)
    return incoming._replace(settings=ExportedSettings(_only(document.settings, _SETTINGS)), conclude=conclude)


def _unreadable(error: Exception) -> str:
    return _("this row cannot be read ({cause}); correct it, or export it again", cause=reported(error))


def _only(settings: Mapping[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    return {name: settings[name] for name in names if settings.get(name) is not None}


def _incoming(
    request: ImportRequest,
    report: ImportReport,
    records: Sequence[ReturnedRow],
    deck_settings: Mapping[str, Mapping[str, Any]],
    events: Callable[[], Iterable[StoredEvent]] | None,
    told: Container[str | None],
) -> Incoming:
    words: dict[str, Word] = {}
    # By the version that each will have.
    cards: dict[str, ExportedRow] = {}
    kept, others, in_decks = {}, [], []
    for returned in _with_copies_apart(records):
        row = returned.row
        if row.kind in (WORD, PHRASE):
            word = _word(returned)
            words[word.entry.key] = word
            cards[version_id(row.kind, word.entry.key)] = row
        elif row.kind in (PATTERN, ITEM, CONCEPT):
            version = kept_id(row.kind, key := str(row.source.get("key")))
            event = keep(row.kind, key, row.front, row.back, row.deck)
            cards[version], kept[version] = row, event.replace(id=version_id("export", version))
            others.append(returned)
        elif row.kind == SPELLING:
            cards[row.version] = row
            others.append(returned)
        else:
            in_decks.append(returned)
    notes = [_note(siblings, request) for siblings in _siblings(in_decks)]
    for note in notes:
        cards |= _by_version(note.text, [returned.row for returned in note.rows])
    exported = [ExportedCard(version, r.id, _state(r, version, told)) for version, r in cards.items()]
    has_spelling = any(returned.row.kind == SPELLING for returned in others)
    backup = Backup(exported, list(kept.values()), has_spelling, others, not request.deck, events)
    settings = {_folder(deck, request): _only(own, _DECK_SETTINGS) for deck, own in deck_settings.items()}
    decks = {
        deck: NewDeck(deck, deck, settings.get(deck, {}) | ({} if deck == deck_path(deck) else {"name": deck}))
        for deck in {note.deck for note in notes}
    }
    listed = WordList(list(words.values())) if words else None
    return Incoming(report, request.name, notes, decks=decks, words=listed, backup=backup)


def _folder(deck: str, request: ImportRequest) -> str:
    return "/".join(filter(None, (request.deck, deck))) or request.name


def _with_copies_apart(records: Sequence[ReturnedRow]) -> Iterator[ReturnedRow]:
    """A row that was copied and then edited is a new card. Of the rows with one version, the least edited has it."""
    holders: dict[str, ReturnedRow] = {}

    def distance(returned: ReturnedRow) -> tuple[int, bool]:
        return len(returned.edited()), not returned.is_intact()

    for returned in records:
        holder = holders.setdefault(returned.row.version, returned)
        if returned.row.version and holder is not returned and distance(returned) < distance(holder):
            holders[returned.row.version] = returned
    for returned in records:
        row, holder = returned.row, holders[returned.row.version]
        if holder is returned or not row.version:
            yield returned
        elif returned.cells[:3] != holder.cells[:3]:
            is_rewritten = row.kind in (WORD, PHRASE) or (row.kind == "cloze" and row.source == holder.row.source)
            kind = "basic" if row.kind == "cloze" and is_rewritten else row.kind
            source = {} if is_rewritten else row.source
            fresh = ExportedRow(row.front, row.back, kind, row.deck, row.tags, row.extra, source=source)
            yield ReturnedRow(returned.place, fresh, returned.cells, None)


def _siblings(records: Sequence[ReturnedRow]) -> Iterator[list[ReturnedRow]]:
    """The rows of each note, in whatever order they came, and though one of them was edited."""
    groups: defaultdict[tuple[object, ...], list[ReturnedRow]] = defaultdict(list)
    clozes = {r.checksum.cells.source: r.row.source["text"] for r in records if r.checksum and "text" in r.row.source}
    # By the version of a question and by that of its reverse, the sides that it has in its row.
    questions: dict[str, tuple[str, str]] = {}
    if any(returned.row.kind == "reverse" for returned in records):
        for row in (returned.row for returned in records if returned.row.kind == "basic" and returned.row.version):
            questions[row.version] = questions[version_id("reverse", row.back, row.front)] = (row.front, row.back)
    for returned in records:
        row = returned.row
        if "text" in row.source:
            text = clozes[returned.checksum.cells.source] if returned.checksum else row.source["text"]
            groups[row.kind, str(text), row.deck].append(returned)
        elif row.kind == "reverse":
            known = questions.get(row.version) or questions.get(version_id("basic", row.back, row.front))
            groups["basic", *(known or (row.back, row.front))].append(returned)
        else:
            groups[row.kind, row.front, row.back].append(returned)
    return (sorted(group, key=lambda returned: returned.row.kind == "reverse") for group in groups.values())


def _note(siblings: Sequence[ReturnedRow], request: ImportRequest) -> Note:
    first = siblings[0].row

    def row_for(*cells: str) -> ExportedRow:
        """An edit in any row holds for the note."""
        return (
            next((r.row for r in siblings if not set(cells).isdisjoint(r.edited())), first) if siblings[1:] else first
        )

    extra, tags = row_for("extra").extra, tuple("-".join(tag.split()) for tag in row_for("tags").tags)
    if "text" in first.source:
        card = NewCard(str(row_for("source").source["text"]), extra=extra, tags=tags)
    else:
        row = next((r.row for r in siblings if not r.is_intact()), first) if siblings[1:] else first
        front, back = (row.back, row.front) if row.kind == "reverse" else (row.front, row.back)
        points = "".join(f"\n- {point}" for point in texts(first.source.get("points")))
        reverse = siblings[-1].row.kind == "reverse"
        card = NewCard(front, back + (points and f"\nPoints:{points}"), "", extra, tags, reverse)
    text = NoteText(card, first.kind if first.kind in OPEN_KINDS else "")
    return Note(text, _folder(first.deck, request), siblings[0].place, first.id and f"plainlearn {first.id}", siblings)


def _by_version(text: NoteText, records: Sequence[ExportedRow]) -> dict[str, ExportedRow]:
    """The records of a note, by the versions that its text will give."""
    with suppress(LearnError):
        made = text.versions_as(text.checked_markdown())
        if {record.version for record in records} <= set(made):
            return {record.version: record for record in records}
        if len(made) == len(records):
            return dict(zip(made, records, strict=True))
    return {}


def _word(returned: ReturnedRow) -> Word:
    """A back that was edited in the export gives the meanings."""
    row, source = returned.row, returned.row.source
    fields = source["fields"] if isinstance(source.get("fields"), dict) else {}
    entry = former = WordEntry(row.kind, item_key(str(source.get("name", row.front))), fields)
    if source.get("back") != back_digest(row.back) and (row.back or not fields):
        lines = re.sub(r"(?m)^- |\\(?=\W)", "", row.back.partition("\n\n")[0])
        meanings = [{"pos": pos, "meaning": text, "examples": []} for pos, text in senses_in(lines)]
        kept = {name: value for name, value in fields.items() if name not in ("definition", "pos")}
        entry = entry._replace(fields=kept | {"definitions": meanings})
    if "tags" in returned.edited() or (row.tags and not fields):
        kept = {name: value for name, value in entry.fields.items() if name != "list" or value in row.tags}
        entry = entry._replace(fields=kept).changed(tags=[tag for tag in row.tags if tag != kept.get("list")])
    return Word(returned.place, entry, former=None if entry is former else former, row=returned)


def _state(record: ExportedRow, version: str, told: Container[str | None]) -> list[Event] | None:
    """`told` has the versions of which the export holds events."""
    if record.version in told or record.id in told:
        return None
    events: list[Event] = []
    if record.due:
        names = ("stability", "difficulty", "interval", "ease", "step", "reps", "lapses", "last_day")
        memory = {name: value for name in names if (value := getattr(record, name)) is not None}
        id_ = version_id("export", version, str({"flow": IMPORT, "due": record.due, "memory": memory}))
        events.append(Scheduled(id=id_, flow=IMPORT, due=record.due, memory=memory))
    elif record.state == "mastered":
        events.append(Known(id=version_id("export", version, "known"), flow=IMPORT))
    if record.state == "suspended":
        events.append(Suspended(id=version_id("export", version, "suspend"), flow=IMPORT))
    return events
