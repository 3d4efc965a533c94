"""Gathering the cards that have gone and their possible heirs, and storing what matching makes of them."""

import json
import sqlite3
from collections import defaultdict
from typing import Any

from plainlearn.collection.database import AMONG, listed
from plainlearn.collection.footprints import PACKED
from plainlearn.collection.identity import family_of, side_key, sides
from plainlearn.collection.lineage import Lineage
from plainlearn.collection.matching import MOST_PAIRS, Matcher, Text

_DESCRIPTIONS = "FROM events WHERE +type = 'card'"
# Up to this size, a card edited on both sides is looked for in every file and not only in its own.
_SMALL_COLLECTION = 5000


def match_orphans(database: sqlite3.Connection, lineage: Lineage, orphans: list[str]) -> None:
    gone, fronts = _gone(database, lineage, orphans)
    broken = {file for (file,) in database.execute("SELECT file FROM problems WHERE level = 'error'")}
    matcher = Matcher({(lineage.card(old), lineage.card(new)) for old, new in lineage.refused}, broken)

    def standing(condition: str, parameter: object) -> list[Text]:
        return _standing(database, lineage, condition, parameter)

    def owners(text: Text) -> int:
        query = "SELECT count(DISTINCT version) FROM cards WHERE answer_key = ?"
        return int(database.execute(query, (side_key(text.kind, text.answer),)).fetchone()[0])

    keys = listed({side_key(text.kind, text.question) for text in gone})
    matcher.by_question(gone, standing(f"question_key IN {AMONG}", keys))
    keys = listed({side_key(text.kind, text.answer) for text in matcher.unmatched(gone)})
    same_answer = standing(f"answer_key IN {AMONG}", keys)
    matcher.by_answer(gone, same_answer)
    matcher.by_sibling(gone, same_answer)

    left: defaultdict[str | None, list[Text]] = defaultdict(list)
    small = database.execute("SELECT count(*) FROM cards").fetchone()[0] <= _SMALL_COLLECTION
    for text in matcher.unmatched(gone):
        left[None if small and len(gone) * _SMALL_COLLECTION <= MOST_PAIRS else text.file].append(text)
    for file, texts in left.items():
        matcher.by_likeness(texts, standing("file = ?" if file else "? IS NULL", file), owners)

    rows = [(old, new, 1) for old, new in matcher.matches] + [(old, new, 0) for old, new in matcher.doubts]
    database.executemany(
        "INSERT INTO matches VALUES (?, ?, ?, ?)",
        ((old.version, new.version, fronts[old.version], sure) for old, new, sure in rows),
    )
    unnoted = (text for text in matcher.unmatched(gone) if not text.given_up and text.file not in broken)
    database.executemany(
        "INSERT INTO unnoted VALUES (?, ?)", ((text.version, fronts[text.version]) for text in unnoted)
    )
    database.executemany("INSERT INTO suspects VALUES (?)", ((v,) for v in {*orphans, *matcher.considered}))
    for old, new in matcher.matches:
        lineage.join(old.version, new.version)


def _gone(database: sqlite3.Connection, lineage: Lineage, orphans: list[str]) -> tuple[list[Text], dict[str, str]]:
    """Each card that has gone, by its latest description; and the front of that description."""
    versions = (listed(orphans),)
    last_seen: defaultdict[str, int] = defaultdict(int)
    noted: dict[str, int] = {}
    query = f"SELECT version, type = 'gone', max(utc), max(seq) FROM events WHERE version IN {AMONG} GROUP BY 1, 2"
    latest = database.execute(query, versions).fetchall()
    for version, *parts in database.execute(
        f"SELECT version, standing, aside FROM trails WHERE version IN {AMONG}", versions
    ):
        latest.append((version, 0, *max(PACKED.iter_unpack(b"".join(parts)))[:2]))
    for version, is_gone, utc, _seq in sorted(latest, key=lambda row: (*row[2:], row[1])):
        card = lineage.card(version)
        noted[card] = is_gone
        last_seen[card] = last_seen[card] if is_gone else utc
    texts: dict[str, Text] = {}
    fronts: dict[str, str] = {}
    query = f"SELECT version, data {_DESCRIPTIONS} AND version IN {AMONG} ORDER BY utc, seq, key, data"
    for version, data in database.execute(query, versions):
        fields, card = json.loads(data), lineage.card(version)
        kind, front, back, file = (str(fields.get(key, "")) for key in ("kind", "front", "back", "file"))
        beside = _beside(fields, lineage) | (texts[card].beside if card in texts else frozenset())
        note = str(fields["note"]) if fields.get("note") else None
        texts[card] = Text(
            version, card, family_of(kind), *sides(kind, front, back), file, note, beside, fields.get("shared") is True,
            last_seen[card], bool(noted[card]),
        )  # fmt: skip
        fronts[version] = front
    return sorted(texts.values(), key=lambda text: text.version), fronts


def _standing(database: sqlite3.Connection, lineage: Lineage, condition: str, parameter: object) -> list[Text]:
    first = f"{_DESCRIPTIONS} AND events.version = cards.version ORDER BY utc, seq, key, data LIMIT 1"
    query = (
        f"SELECT version, kind, front, back, file, note, (SELECT utc {first}), (SELECT data {first})"
        f" FROM cards WHERE {condition} ORDER BY file, position"
    )
    texts: dict[str, Text] = {}
    for version, kind, front, back, file, note, seen, data in database.execute(query, (parameter,)):
        fields = json.loads(data) if data and ('"beside"' in data or '"shared"' in data) else {}
        if version not in texts:
            texts[version] = Text(
                version, lineage.card(version), family_of(kind), *sides(kind, front, back), file, note,
                _beside(fields, lineage), fields.get("shared") is True, seen,
            )  # fmt: skip
    return list(texts.values())


def _beside(fields: dict[str, Any], lineage: Lineage) -> frozenset[str]:
    others = fields.get("beside")
    return frozenset(lineage.card(str(other)) for other in others) if isinstance(others, list) else frozenset()
