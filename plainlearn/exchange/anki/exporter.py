"""Writing an .apkg with schedules, history and media."""

import json
import os
import posixpath
import re
import time
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from datetime import date, datetime, timedelta, tzinfo
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec.structs import astuple, replace

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.log import Past
from plainlearn.exchange.anki.deck_types import WholeNotes, WholeOutgoing
from plainlearn.exchange.anki.fields import Outgoing, fields_of, notes_of
from plainlearn.exchange.anki.histories import JUST_AFTER
from plainlearn.exchange.anki.notes import OWN
from plainlearn.exchange.anki.package import (
    DAY_STEP,
    EMPTY,
    MEDIA,
    MISSING_MEDIA,
    OWN_MARK,
    SUSPENDED,
    TIMED_STEP,
    AnkiCollection,
    BackendError,
    LogRow,
    RowKind,
    import_export_pb2,
    notes_pb2,
    scratch_folder,
)
from plainlearn.exchange.anki.presets import give_presets
from plainlearn.exchange.anki.templates import CLOZE, QUESTION, add_own_types
from plainlearn.exchange.incoming import Stage, is_retired
from plainlearn.exchange.notes import cards_digest, portable
from plainlearn.exchange.receipts import NoteReceipt, NoteReceipts
from plainlearn.exchange.transfer import REVIEWS, WRITTEN_OUT, ExportReport, ExportRequest
from plainlearn.exchange.whole_notes import WHOLE, is_whole
from plainlearn.history.events import CRAM, Exported, Scheduled
from plainlearn.scheduling.memory import Memory, Rating
from plainlearn.workspace.causes import reported
from plainlearn.workspace.content import Deck
from plainlearn.workspace.deck_options import options_for
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.media import locate_media
from plainlearn.workspace.messages import _, deferred
from plainlearn.workspace.settings import Settings

_RETIRED = deferred("retired cards, which are suspended in Anki")
_NOTES_PER_CALL = 2000
# The day from which an exported collection counts.
_FIRST_DAY = date(2000, 1, 1)
_NOON = datetime.min.time().replace(hour=12)
_FACTOR = Memory().ease * 10


def write_package(collection: Collection, request: ExportRequest) -> ExportReport:
    if request.path.suffix.lower() != ".apkg":
        raise UsageError(_("Anki knows a package by its name; end it in .apkg"), str(request.path))
    if request.path.is_dir() or not os.access(request.path.parent, os.W_OK):
        raise LearnError(_("no file can be written here; check the folder and its permissions"), str(request.path))
    with collection.lock, scratch_folder() as folder, closing(AnkiCollection(f"{folder}/collection.anki2")) as anki:
        collection.refresh()
        if not (cards := collection.cards(request.scope)):
            raise LearnError(_("there are no cards to export; `learn cards` lists what there is"))
        try:
            return _Export(collection, request, anki).run(cards)
        except BackendError as error:
            message = _(
                "Anki's library could not write the package ({cause})", cause=reported(" ".join(str(error).split()))
            )
            raise LearnError(message, str(request.path)) from error


class _Export:
    def __init__(self, collection: Collection, request: ExportRequest, anki: AnkiCollection) -> None:
        assert anki.db
        self._collection, self._request, self._anki, self._database = collection, request, anki, anki.db
        self._receipts, self._report = NoteReceipts(collection), ExportReport()
        self._decks: dict[Deck, int] = {}
        self._wholes: dict[str, WholeOutgoing] = {}
        self._media: dict[tuple[str, str], str | None] = {}

    def run(self, cards: Sequence[Card]) -> ExportReport:
        anki, collection = self._anki, self._collection
        now = collection.now()
        noon = datetime.combine(_FIRST_DAY, _NOON, now.tzinfo)
        anki.crt = round(noon.timestamp())
        anki.set_config("creationOffset", -(now.utcoffset() or timedelta()) // timedelta(minutes=1))
        add_own_types(anki)
        ids = collection.card_ids(card.version for card in cards)
        # Ours come last, and so count before those of the notes as they were imported.
        known = sorted(self._receipts.notes.items(), key=lambda item: item[0].startswith(OWN))
        wholes = WholeNotes(collection, anki, self._receipts.notes, ids, self._medium).of(cards)
        self._wholes = {whole.note.guid: whole for whole in wholes}
        taken = {card.id for whole in wholes for card in whole.note.cards.values()}
        # The others of a row's cards must not take the GUID that the row has.
        plain = (
            (guid, receipt)
            for key, receipt in known
            if receipt.versions and (guid := key.removeprefix(OWN).removeprefix(WHOLE)) not in self._wholes
        )
        notes = notes_of([card for card in cards if card.id not in taken], plain, ids)
        self._report.lose(WRITTEN_OUT, len({note.first.place for note in notes if is_whole(note.first)}))
        receipts = {OWN + note.guid: self._receipt(note) for note in notes}
        receipts |= {WHOLE + whole.note.guid: whole.receipt for whole in wholes}
        if wholes:
            order = {card.id: place for place, card in enumerate(cards)}
            notes = sorted([*notes, *(whole.note for whole in wholes)], key=lambda note: order[note.first.id])
        numbers = self._add_notes(notes, receipts)
        give_presets(anki, collection.settings, self._decks)
        self._add_history(self._schedule(notes, numbers))
        self._request.progress(_("Packing"), 0)
        options = import_export_pb2.ExportAnkiPackageOptions(
            with_scheduling=True, with_deck_configs=True, with_media=True, legacy=True
        )
        anki.export_anki_package(out_path=str(self._request.path.absolute()), options=options, limit=None)
        with zipfile.ZipFile(self._request.path, "a") as archive:
            archive.comment = OWN_MARK
        self._remember(cards, receipts)
        self._report.carried[MEDIA] = len(set(filter(None, self._media.values())))
        self._report.lose(_RETIRED, sum(is_retired(card.memory) for card in cards))
        advice = _(
            'In Anki, choose File > Import, with "Import any learning progress" on. Anki takes schedules only for cards'
            " that are new to it; a later export updates the text of the others."
        )
        self._report.cards = anki.card_count()
        self._report.remarks.append(advice)
        return self._report

    def _receipt(self, note: Outgoing) -> NoteReceipt:
        """Anki takes a note's text only if it is newer than its own, by its own clock."""
        checksum, known = cards_digest(note.cards.values()), self._receipts.notes.get(OWN + note.guid)
        if known and (known.digest, known.tags) == (checksum, note.first.tags):
            return known
        modified = max(int(time.time()), known.modified + 1 if known else 0)
        versions = {ordinal: card.version for ordinal, card in note.cards.items()}
        return NoteReceipt(note.first.file, modified, checksum, versions, note.first.tags, exported=True)

    def _add_notes(self, notes: Sequence[Outgoing], receipts: Mapping[str, NoteReceipt]) -> list[int]:
        numbers: list[int] = []
        for start in range(0, len(notes), _NOTES_PER_CALL):
            self._request.progress(_("Converting notes"), start / len(notes))
            requests = [
                notes_pb2.AddNoteRequest(note=self._note(note), deck_id=self._deck(note.first))
                for note in notes[start : start + _NOTES_PER_CALL]
            ]
            numbers += self._anki._backend.add_notes(requests).nids
        keys = ((WHOLE if note.guid in self._wholes else OWN) + note.guid for note in notes)
        times = [(receipts[key].modified, number) for key, number in zip(keys, numbers, strict=True)]
        self._write("UPDATE notes SET mod = ? WHERE id = ?", times)
        return numbers

    def _note(self, note: Outgoing) -> notes_pb2.Note:
        first, whole = note.first, self._wholes.get(note.guid)
        return notes_pb2.Note(
            guid=note.guid,
            notetype_id=whole.type_id if whole else (CLOZE if first.kind == "cloze" else QUESTION).id,
            fields=whole.fields if whole else fields_of(note, partial(self._medium, first)),
            tags=[_inert("_".join(tag.replace("/", "::").split())) for tag in first.tags],
        )

    def _deck(self, card: Card) -> int:
        if card.deck not in self._decks:
            name = _inert(_deck_name_in_anki(card.deck.name, card.file))
            self._decks[card.deck] = self._anki.decks.add_normal_deck_with_name(name).id
        return self._decks[card.deck]

    def _medium(self, card: Card, target: str) -> str | None:
        key = (posixpath.dirname(card.file), target)
        if key not in self._media:
            workspace, self._media[key] = self._collection.workspace, None
            if found := locate_media(workspace, card.file, target):
                name = re.sub(r"[\[\]{}&'%#]", "_", portable(posixpath.basename(found.name)))
                self._media[key] = self._anki.media.write_data(name, workspace.path(found.name).read_bytes())
            self._report.lose(MISSING_MEDIA, not found, f"{card.place}: {target}")
        return self._media[key]

    def _schedule(self, notes: Sequence[Outgoing], numbers: Sequence[int]) -> dict[str, tuple[int, int]]:
        """By card id: Anki's id for it, and its interval."""
        theirs = {(note, ordinal): id_ for note, ordinal, id_ in self._database.all("SELECT nid, ord, id FROM cards")}
        updates, placed, zone = [], {}, self._collection.now().tzinfo
        for position, (note, number) in enumerate(zip(notes, numbers, strict=True), 1):
            for ordinal, card in note.cards.items():
                if (id_ := theirs.pop((number, ordinal), None)) is None:
                    self._report.lose(EMPTY, 1, card.place)
                    continue
                state = _state_of(card, position, self._collection.settings, zone)
                updates.append((*state, card.flag, id_))
                placed[card.id] = (id_, state.interval)
        # A note's fields may give cards that were not chosen, or that have no answer.
        self._write("DELETE FROM cards WHERE id = ?", [(id_,) for id_ in theirs.values()])
        columns = (
            "type = ?, queue = ?, due = ?, ivl = ?, factor = ?, reps = ?, lapses = ?, data = ?, left = ?, flags = ?"
        )
        self._write(f"UPDATE cards SET {columns}, mod = 1 WHERE id = ?", updates)
        return placed

    def _add_history(self, placed: Mapping[str, tuple[int, int]]) -> None:
        times, log = _Milliseconds(), []
        for card, past in self._collection.pasts():
            if card in placed:
                (id_, interval), last = placed[card], 0
                for row in _log_rows(past, interval):
                    last = times.free(max(row.milliseconds, last))
                    log.append((last, id_, *astuple(row)[1:]))
                    self._report.carried[REVIEWS] += bool(row.rating)
        self._write("INSERT INTO revlog VALUES (?, ?, -1, ?, ?, ?, ?, ?, ?)", log)

    def _write(self, statement: str, values: Sequence[tuple[Any, ...]]) -> None:
        for start in range(0, len(values), 50_000):
            self._database.transact(partial(self._database.executemany, statement, values[start : start + 50_000]))

    def _remember(self, cards: Sequence[Card], receipts: Mapping[str, NoteReceipt]) -> None:
        """History follows a card through edits only once it has described it."""
        try:
            self._collection.record(*self._collection.descriptions(cards), *self._receipts.events(Exported, receipts))
        except LearnError as error:
            message = _("{error} (a card that you edit may be a new note in the next export)", error=error)
            self._report.warnings.append(message)


def _inert(name: str) -> str:
    """A template may show a deck's name or a tag as HTML."""
    return name.replace("<", "‹").replace(">", "›")


def _deck_name_in_anki(name: str, file: str) -> str:
    """A slash starts a subdeck, unless the file has a dash for it, as an import writes "TCP/IP"."""
    levels = name.split("/")
    marks = ["/" if f"{before}-{after}" in file else "::" for before, after in pairwise(levels)]
    return "".join(level + mark for level, mark in zip(levels, [*marks, ""], strict=True))


class _State(NamedTuple):
    """In the order of Anki's columns."""

    stage: int
    queue: int
    due: int
    interval: int
    factor: int
    reps: int
    lapses: int
    data: str
    left: int = 0


def _state_of(card: Card, position: int, settings: Settings, zone: tzinfo | None) -> _State:
    """Anki retires no card, so one that will never come due again is suspended there."""
    memory, held = card.memory, card.state == "suspended" or is_retired(card.memory)
    if not (due := memory.due or memory.last_day):
        return _State(Stage.NEW, SUSPENDED if held else Stage.NEW, position, 0, 0, memory.reps, memory.lapses, "{}")
    interval = max(memory.interval or (due - (memory.last_day or due)).days, 1)
    fitted = {"s": memory.stability, "d": memory.difficulty} if memory.stability and memory.difficulty else {}
    if memory.last_day and not memory.learning_step:
        # Anki counts the days since the last review from this, where the log has none.
        fitted["lrt"] = round(datetime.combine(memory.last_day, _NOON, zone).timestamp())
    state = _State(
        Stage.REVIEW, SUSPENDED if held else Stage.REVIEW, (due - _FIRST_DAY).days, interval, memory.ease * 10,
        memory.reps, memory.lapses, json.dumps(fitted),
    )  # fmt: skip
    if not (step := memory.learning_step):
        return state
    options = options_for(card.deck, settings)
    steps = options.learning_steps if step > 0 else options.relearning_steps
    return state._replace(
        stage=Stage.LEARNING if step > 0 else Stage.RELEARNING,
        queue=SUSPENDED if held else TIMED_STEP if memory.due_at else DAY_STEP,
        due=memory.due_at or state.due,
        interval=0 if step > 0 else interval,
        left=max(len(steps) - abs(step) + 1, 1),
    )


def _log_rows(past: Sequence[Past], last_interval: int) -> Iterator[LogRow]:
    """An interval in a row is the wait that really followed, or for the last, the one that stands."""
    days = [event.day for event in past if event.rating and event.flow != CRAM]
    waits = iter([*((later - day).days for day, later in pairwise(days)), last_interval])
    kind, interval, factor = RowKind.LEARNING, 0, _FACTOR
    for event, following in zip(past, [*past[1:], None], strict=True):
        time = event.instant // 1000
        if event.rating and event.flow == CRAM:
            yield LogRow(time, event.rating, 0, 0, 0, event.ms or 0, RowKind.FILTERED)
        elif event.rating:
            wait = max(next(waits), 0)
            row = LogRow(time, event.rating, wait, interval, factor, event.ms or 0, kind)
            if following and following.instant - event.instant == JUST_AFTER // timedelta(microseconds=1):
                row = _as_imported(row, following.schedule)
                kind = RowKind(row.kind)
            yield row
            if event.rating is Rating.AGAIN and kind == RowKind.REVIEW:
                kind = RowKind.RELEARNING
            elif wait and event.rating is not Rating.AGAIN:
                kind = RowKind.REVIEW
            interval = wait
        elif event.schedule and event.schedule.due is None:
            yield LogRow(time, 0, 0, interval, 0, 0, RowKind.MANUAL)
            kind, interval = RowKind.LEARNING, 0
        elif kind == RowKind.LEARNING and not interval and (known := _number(event.schedule, "interval")):
            kind, interval = RowKind.REVIEW, round(known)
            factor = round(_number(event.schedule, "ease") * 1000) or _FACTOR


def _as_imported(row: LogRow, guess: Scheduled | None) -> LogRow:
    """A row from which the import guessed a memory gets back what Anki makes the same guess from."""
    if not (interval := round(_number(guess, "interval"))):
        return row
    factor = round(_number(guess, "ease") * 1000) or round(100 + (_number(guess, "difficulty") - 1) / 9 * 1000)
    return replace(row, interval=interval, factor=factor, kind=RowKind.REVIEW)


def _number(schedule: Scheduled | None, name: str) -> float:
    value = schedule.memory.get(name) if schedule and schedule.memory else None
    return float(value) if isinstance(value, int | float) and 0 < value < 100_000 else 0


class _Milliseconds:
    """Anki names a review by its time, so no two may share one."""

    def __init__(self) -> None:
        self._next: dict[int, int] = {}

    def free(self, wanted: int) -> int:
        found = wanted
        while found in self._next:
            found = self._next[found]
        self._next[wanted] = self._next[found] = found + 1
        return found
