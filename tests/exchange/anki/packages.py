"""Collections made and read by Anki's own library."""

import struct
import zlib
from datetime import UTC, date, datetime, timedelta
from itertools import count
from pathlib import Path

import pytest

pytest.importorskip("anki")

from anki import import_export_pb2
from anki.collection import Collection

FIRST_DAY = date(2025, 1, 1)
LEARNING, REVIEW, RELEARNING, FILTERED, MANUAL = range(5)
_numbers = count()


def png(width=4, height=2, shade=200):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress((b"\0" + bytes([shade]) * width) * height))
    return b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b"")


def milliseconds(time):
    return round(datetime.fromisoformat(f"{time}+08:00").timestamp() * 1000)


class Anki:
    """A collection that was started on FIRST_DAY in China."""

    def __init__(self, folder):
        self.folder = Path(folder) / f"anki{next(_numbers)}"
        self.folder.mkdir(parents=True)
        self.col = Collection(str(self.folder / "collection.anki2"))
        self.col.crt = milliseconds(f"{FIRST_DAY}T04:00") // 1000
        self.col.set_config("creationOffset", -480)

    def add(self, *fields, kind="Basic", deck="Default", tags=()):
        note = self.col.new_note(self.col.models.by_name(kind))
        note.fields[: len(fields)], note.tags = fields, list(tags)
        self.col.add_note(note, self.col.decks.id(deck))
        return note

    def edit(self, note, *fields, tags=None):
        note = self.col.get_note(note.id)
        note.fields[: len(fields)], note.tags = fields, note.tags if tags is None else tags
        self.col.update_note(note)

    def note_type(self, name, fields, *templates, cloze=False):
        models = self.col.models
        made = models.new(name) | {"type": int(cloze), "flds": [models.new_field(field) for field in fields.split()]}
        for n, (front, back) in enumerate(templates):
            made["tmpls"].append(models.new_template(f"Card {n}") | {"qfmt": front, "afmt": back})
        models.add_dict(made)

    def media(self, name, data):
        (self.folder / "collection.media" / name).write_bytes(data)

    def set(self, card, due=None, **columns):
        if isinstance(due, str):
            columns = {"type": 2, "queue": 2, "ivl": 10, "factor": 2500} | columns
            due = (date.fromisoformat(due) - FIRST_DAY).days
        for name, value in (columns | ({} if due is None else {"due": due})).items():
            self.col.db.execute(f"UPDATE cards SET {name} = ? WHERE id = ?", value, card)

    def log(self, card, time, rating=3, kind=LEARNING, factor=2500, interval=1, last=0):
        row = (milliseconds(time), card, rating, interval, last, factor, kind)
        self.col.db.execute("INSERT INTO revlog VALUES (?, ?, -1, ?, ?, ?, ?, 3000, ?)", *row)

    def preset(self, deck, new=20, reviews=200, **options):
        """An option in one of the preset's sections is named as `rev_maxIvl` is."""
        preset = self.col.decks.add_config(f"{deck} options")
        for name, value in options.items():
            section, _, key = name.rpartition("_")
            (preset[section] if section else preset)[key] = value
        preset["new"]["perDay"], preset["rev"]["perDay"] = new, reviews
        self.col.decks.update_config(preset)
        self.col.decks.set_config_id_for_deck_dict(self.col.decks.get(self.col.decks.id(deck)), preset["id"])

    def save(self, suffix="apkg", legacy=False):
        path = self.folder / f"package{next(_numbers)}.{suffix}"
        if suffix == "colpkg":
            self.col.export_collection_package(str(path), include_media=True, legacy=legacy)
            self.col.reopen()
        else:
            options = import_export_pb2.ExportAnkiPackageOptions(
                with_scheduling=True, with_deck_configs=True, with_media=True, legacy=legacy
            )
            self.col.export_anki_package(out_path=str(path), options=options, limit=None)
        return path

    def load(self, path):
        options = import_export_pb2.ImportAnkiPackageOptions(with_scheduling=True, with_deck_configs=True)
        request = import_export_pb2.ImportAnkiPackageRequest(package_path=str(path), options=options)
        return self.col.import_anki_package(request).log

    def cards(self):
        return [self.col.get_card(id_) for id_ in self.col.db.list("SELECT id FROM cards ORDER BY nid, ord")]

    def dues(self, where="1"):
        """Sorted, as Anki's own clock counts them. A new card's is empty, and a step's is its day in China."""
        schedule = self.col.sched
        first = datetime.fromtimestamp(schedule.day_cutoff).date() - timedelta(days=1 + schedule.today)
        rows = self.col.db.all(f"SELECT type, due FROM cards WHERE {where}")
        days = (
            datetime.fromtimestamp(due + 4 * 3600, UTC).date() if due > 1e9 else first + timedelta(days=due)
            for stage, due in rows
            if stage
        )
        return sorted([*("" for stage, _due in rows if not stage), *map(str, days)])
