"""Small files of our own in other programs' formats."""

import io
import sqlite3
from contextlib import closing

import pytest

DECK = '---\nname = "Seas"\n---\n\nQ: Größe?\nA: groß\n\n## More\n\nC: Die `[Küste]` ist [lang].\n![](map.png)\n'


def workbook(**sheets):
    book = pytest.importorskip("openpyxl").Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def database(path, **tables):
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as connection, connection:
        for name, (columns, *rows) in tables.items():
            connection.execute(f"CREATE TABLE {name} ({columns})")
            connection.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns.split(',')))})", rows)
    return path


def kindle(path, *more):
    words = [
        ("en:harbors", "harbors", "harbor", "en", 0, 1),
        ("en:harbor", "harbor", "harbor", "en-GB", 0, 2),
        ("en:ship", "ship", "ship", "en", 100, 3),
        ("en:gevulot", "gevulot", None, "en", 0, 4),
        ("de:Hafen", "Hafen", "Hafen", "de", 0, 5),
    ]
    lookups = [("en:harbors", "Two harbors. ", 1), ("en:harbor", "One\nharbor.", 2), ("en:gevulot", "My gevulot.", 3)]
    return database(
        path / "vocab.db",
        WORDS=["id, word, stem, lang, category, timestamp", *words],
        LOOKUPS=["word_key, usage, timestamp", *lookups, *more],
    )


def hashcards(tmp_path):
    blake3 = pytest.importorskip("blake3").blake3
    text = "Die `Küste` ist lang.\n![](map.png)".encode()
    basic = blake3("BasicGröße?groß\n\n## More".encode()).hexdigest()
    cloze = blake3(b"Cloze" + text + (5).to_bytes(8, "little") + (10).to_bytes(8, "little")).hexdigest()
    (folder := tmp_path / "cards").mkdir()
    (folder / "seas.md").write_text(DECK)
    (folder / "map.png").write_bytes(b"png")
    return database(
        folder / "hashcards.db",
        cards=[
            "card_hash, stability, difficulty, due_date, review_count",
            (basic, 12.5, 4.0, "2026-03-10", 2),
            (cloze, 1.0, 7.0, "2026-03-01", 1),
            ("edited", 1.0, 7.0, "2026-03-01", 1),
            ("unseen", None, None, None, 0),
        ],
        reviews=[
            "review_id, card_hash, reviewed_at, grade",
            (1, basic, "2026-02-20T10:00:00.123", "forgot"),
            (2, basic, "2026-02-25T10:00:00", "good"),
            (3, cloze, "2026-02-27T23:00:00+00:00", "hard"),
            (4, "edited", "2026-02-28T10:00:00", "good"),
        ],
    )
