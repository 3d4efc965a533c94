"""Working out, from today's files and history alone, which versions are one card, and what history no card owns."""

import json
import math
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, cast

from plainlearn import history
from plainlearn.collection.database import AMONG, BEARS_ON_IDENTITY, EVENT, Changes, listed, stored_event
from plainlearn.collection.identity import family_of, side_key, sides
from plainlearn.collection.likeness import Seen, Text, closest, rare_words
from plainlearn.collection.lineage import Lineage, recorded_lineage
from plainlearn.collection.matching import Matcher, Place
from plainlearn.collection.origin import described_origin, origin_of
from plainlearn.collection.review_log import FLOWS, IMPORTED, PACKED, unpacked
from plainlearn.history.events import FOR_DEVICE, FROM_DEVICE, Described, Gone
from plainlearn.workspace.content import OCCLUSION

# Up to this many cards, all are read in full as possible heirs. Beyond it that takes a bulk edit.
_FEW_CARDS, _BULK = 5000, 100
# Otherwise those are, that stand this near to an old neighbour.
_NEARBY = 50
_MAY_BE_PARTS = ("basic", "cloze", OCCLUSION)
_ROWS = "SELECT no, version, file, line FROM cards JOIN lines USING (no)"


class _Orphan(NamedTuple):
    """A card that history knows and no file holds."""

    card: str
    # Its latest, if it has any.
    description: Described | None
    text: Text | None
    # Whether it has ratings or a schedule to lose.
    is_studied: bool
    is_dismissed: bool


def relink(database: sqlite3.Connection, changes: Changes) -> None:
    """Bring `lineage`, `matches` and `orphans` up to date, and add to the changes the versions that changed card."""
    for table in ("matches", "orphans", "unnoted", "suspects"):
        database.execute(f"DELETE FROM {table}")
    lineage = recorded_lineage(database)
    if versions := _absent(database, lineage):
        _store(database, _Search(database, lineage, versions), lineage)
    before = set(database.execute("SELECT version, card FROM lineage"))
    after = set(lineage.later_versions().items())
    database.executemany("DELETE FROM lineage WHERE version = ? AND card = ?", before - after)
    database.executemany("INSERT INTO lineage VALUES (?, ?)", after - before)
    changes.touch(version for pair in before ^ after for version in pair)


def likely_heirs(database: sqlite3.Connection) -> dict[str, str]:
    """By a card that has gone, the version of its likeliest heir. It looks further than `relink`, and asks for less."""
    lineage = recorded_lineage(database)
    for pair in database.execute("SELECT old, new FROM matches WHERE sure"):
        lineage.join(*pair)
    search = _Search(database, lineage, _absent(database, lineage))
    matcher = search.run(everywhere=True)
    pairs = matcher.matches + matcher.doubts
    return {old.card: new.version for old, new in pairs + matcher.namesakes(*search.unstudied_alike())}


def _absent(database: sqlite3.Connection, lineage: Lineage) -> list[str]:
    return [version for (version,) in database.execute("SELECT version FROM absent") if not lineage.is_present(version)]


def _store(database: sqlite3.Connection, search: "_Search", lineage: Lineage) -> None:
    matcher = search.run()
    rows = [(old.version, new.version, 1) for old, new in matcher.matches]
    rows += [(old.version, new.version, 0) for old, new in matcher.doubts]
    database.executemany("INSERT INTO matches VALUES (?, ?, ?)", rows)
    database.executemany("INSERT INTO suspects VALUES (?)", ((v,) for v in {*search.versions, *matcher.considered}))
    inherited = {old.card for old, _new in matcher.matches}
    for card, described, text, is_studied, is_dismissed in search.orphans:
        if card in inherited or is_dismissed:
            continue
        described = described or Described(version=card)
        if text and not text.given_up and text.file not in search.broken:
            database.execute("INSERT INTO unnoted VALUES (?, ?)", (text.version, described.front or ""))
        # A file that cannot be read at all has its own message, and its cards return when it is mended.
        if is_studied and (described.file not in search.broken or search.has_cards(described.file)):
            row = (card, described.version, described.front or "", described.back, described.file)
            database.execute("INSERT INTO orphans VALUES (?, ?, ?, ?, ?)", row)
    for old, new in matcher.matches:
        lineage.join(old.version, new.version)


class _Search:
    """Gathers the cards that have gone and their possible heirs, and has the matcher go over them."""

    def __init__(self, database: sqlite3.Connection, lineage: Lineage, versions: list[str]) -> None:
        self._database, self._lineage, self.versions = database, lineage, versions
        files = database.execute("SELECT no, name FROM files WHERE source = ?", (history.FOLDER,))
        self._devices = {number: history.device_of(name) for number, name in files}
        self.broken = {file for (file,) in database.execute("SELECT file FROM problems WHERE level = 'error'")}
        self.orphans = sorted(self._orphans(), key=lambda orphan: orphan.card)
        # By row, those that have been read.
        self._texts: dict[int, Text] = {}

    def has_cards(self, file: str) -> bool:
        return self._database.execute("SELECT 1 FROM cards WHERE file = ? LIMIT 1", (file,)).fetchone() is not None

    def size_of(self, file: str) -> int:
        return int(self._database.execute("SELECT count(*) FROM cards WHERE file = ?", (file,)).fetchone()[0])

    def run(self, everywhere: bool = False) -> Matcher:
        card = self._lineage.card
        gone = [orphan.text for orphan in self.orphans if orphan.text and not orphan.is_dismissed]
        matcher = Matcher(gone, {(card(old), card(new)) for old, new in self._lineage.refused}, self.broken)
        alike = self._with_a_side_of(gone)
        matcher.by_text(gone, alike)
        matcher.by_origin(gone, self._with_origin(matcher.unmatched(gone)))
        matcher.by_renumbering(gone, alike)
        # A card or two that changed one side need no look at the cards around them.
        if len(matcher.unmatched(gone)) <= 2:
            matcher.by_question(gone, alike, self.size_of)
            matcher.by_answer(gone, alike, None)
        files = self._files_to_search(matcher.unmatched(gone), everywhere)
        searches = [(texts, *self._around(texts, file, everywhere)) for file, texts in files.items()]
        for texts, present, places in searches:
            matcher.by_text(texts, present)
            matcher.by_shared_change(texts, present, places)
        matcher.by_question(gone, alike, self.size_of)
        if not (left := matcher.unmatched(gone)):
            return matcher
        rare = rare_words([*left, *(text for _texts, present, _places in searches for text in present)])
        matcher.by_answer(gone, alike, rare)
        matcher.by_sibling(gone, alike)
        for texts, present, places in searches:
            matcher.by_likeness(texts, present, self._owners)
            matcher.by_place(texts, present, places, rare)
            matcher.by_sibling(texts, present)
            if everywhere:
                matcher.guess(texts, present, places)
        return matcher

    def unstudied_alike(self) -> tuple[list[Text], list[Text]]:
        """The studied cards that have gone, and the unstudied ones that have a side of theirs."""
        gone = [each.text for each in self.orphans if each.text and each.is_studied and not each.is_dismissed]
        alike = self._with_a_side_of(gone)
        query = f"SELECT version FROM cards WHERE studied AND version IN {AMONG}"
        studied = {version for (version,) in self._database.execute(query, (listed(text.version for text in alike),))}
        return gone, [text for text in alike if text.version not in studied]

    def _files_to_search(self, gone: list[Text], everywhere: bool) -> dict[str | None, list[Text]]:
        """The cards, by the file in which to look further for each. None is every file."""
        if gone and (everywhere or self._database.execute("SELECT count(*) FROM cards").fetchone()[0] <= _FEW_CARDS):
            return {None: gone}
        by_file: defaultdict[str | None, list[Text]] = defaultdict(list)
        # The others were renamed or deleted.
        still_there = set(filter(self.has_cards, {text.file for text in gone}))
        for text in gone:
            by_file[text.file if text.file in still_there else None].append(text)
        if len(by_file[None]) < _BULK and all(text.given_up for text in by_file[None]):
            del by_file[None]
        return by_file

    def _around(self, gone: Sequence[Text], file: str | None, everywhere: bool) -> tuple[list[Text], dict[str, Place]]:
        """The possible heirs in a file, and by card where each stands."""
        where = "file = ?1" if file else "?1 IS NULL"
        size = self._database.execute(f"SELECT count(*) FROM cards WHERE {where}", (file,)).fetchone()[0]
        if everywhere or size <= _FEW_CARDS or len(gone) >= _BULK:
            runs = [self._database.execute(f"{_ROWS} WHERE {where} ORDER BY file, position", (file,)).fetchall()]
        else:
            runs = self._nearby(gone, where, file)
        places: dict[str, Place] = {}
        note, last = 0, (None, None)
        for run in runs:
            # What lies between two runs was not read, and counts as many notes.
            note += _NEARBY
            for _row, version, name, line in run:
                note = 0 if name != last[0] else note + (line != last[1])
                places.setdefault(self._lineage.card(version), Place(name, note))
                last = (name, line)
        return self._present([row[0] for run in runs for row in run]), places

    def _nearby(self, gone: Sequence[Text], where: str, file: str | None) -> list[list[Any]]:
        """Runs of rows around each card's old neighbours or, if none is left, around questions like its own."""
        database, beside = self._database, {card for text in gone for card in text.beside}
        beside |= {version for version, card in self._lineage.later_versions().items() if card in beside}
        query = (
            f"SELECT version, file, position FROM cards WHERE +{where} AND version IN (SELECT value FROM json_each(?2))"
        )
        found = database.execute(query, (file, listed(beside))).fetchall()
        anchors, left = {row[1:] for row in found}, {self._lineage.card(row[0]) for row in found}
        if adrift := [text for text in gone if not text.given_up and left.isdisjoint(text.beside)]:
            query = f"SELECT file, position, iif(kind = 'reverse', back, front) FROM cards WHERE {where} ORDER BY 1, 2"
            rows = database.execute(query, (file,)).fetchall()
            questions = [row[2].casefold() for row in rows]
            anchors.update(rows[index][:2] for text in adrift for index in closest(text, questions))
        runs: list[dict[int, Any]] = []
        for anchor in sorted(anchors):
            before = database.execute(
                f"{_ROWS} WHERE file = ? AND position < ? ORDER BY position DESC LIMIT {_NEARBY}", anchor
            )
            after = database.execute(
                f"{_ROWS} WHERE file = ? AND position >= ? ORDER BY position LIMIT {_NEARBY}", anchor
            )
            window = {row[0]: row for row in [*reversed(before.fetchall()), *after]}
            if runs and not window.keys().isdisjoint(runs[-1]):
                runs[-1] |= window
            else:
                runs.append(window)
        return [list(run.values()) for run in runs]

    def _with_a_side_of(self, gone: Sequence[Text]) -> list[Text]:
        """The cards with the question or answer of one that has gone, or that show its front as another kind."""
        questions, answers = set(), set()
        for text in gone:
            questions.add(side_key(text.kind, text.question))
            answers.add(side_key(text.kind, text.answer))
            if text.kind in ("basic", "reverse"):
                questions.add(side_key("reverse" if text.kind == "basic" else "basic", text.answer))
        query = (
            f"SELECT no FROM cards WHERE no IN (SELECT no FROM cards WHERE question_key IN {AMONG}"
            f" UNION SELECT no FROM cards WHERE answer_key IN {AMONG}) ORDER BY file, position"
        )
        return self._present([no for (no,) in self._database.execute(query, (listed(questions), listed(answers)))])

    def _with_origin(self, gone: Sequence[Text]) -> list[Text]:
        """The boxes and templates' cards that may be their heirs. A file whose templates are the same is not read."""
        database, numbers = self._database, set[int]()
        parts = [text for text in gone if text.origin]
        if len(parts) < _BULK and database.execute("SELECT count(*) FROM cards").fetchone()[0] > _FEW_CARDS:
            parts = [text for text in parts if not text.given_up]
        if any(text.kind == OCCLUSION for text in parts):
            numbers.update(no for (no,) in database.execute("SELECT no FROM cards WHERE kind = ?", (OCCLUSION,)))
        wording = "json_extract(details, '$.wording')"
        changed = {
            file if self.has_cards(file) else None
            for file, own in {(t.file, t.origin.wording) for t in parts if t.origin and t.kind != OCCLUSION}
            if not database.execute(f"SELECT 1 FROM cards WHERE file = ? AND {wording} = ?", (file, own)).fetchone()
        }
        for file in [None] if None in changed else changed:
            query = f"SELECT no FROM cards WHERE {'file = ?' if file else '? IS NULL'} AND {wording} IS NOT NULL"
            numbers.update(no for (no,) in database.execute(query, (file,)))
        return self._present(sorted(numbers))

    def _owners(self, text: Text) -> int:
        query = "SELECT count(DISTINCT version) FROM cards WHERE answer_key = ?"
        return int(self._database.execute(query, (side_key(text.kind, text.answer),)).fetchone()[0])

    def _present(self, numbers: Sequence[int]) -> list[Text]:
        """Those of these rows, with a repeated card once."""
        first = (
            f"SELECT rowid FROM events WHERE +type = 'card' AND version = cards.version AND {BEARS_ON_IDENTITY}"
            " ORDER BY utc, seq, key, data"
        )
        query = (
            "SELECT no, cards.version, kind, front, back, cards.file, note, details, utc, seq, events.file, data,"
            f" misfits FROM cards LEFT JOIN events ON events.rowid = ({first} LIMIT 1) WHERE no IN {AMONG}"
        )
        unread = listed(number for number in numbers if number not in self._texts)
        for (
            number,
            version,
            kind,
            front,
            back,
            file,
            note,
            details,
            utc,
            seq,
            source,
            *stored,
        ) in self._database.execute(query, (unread,)):
            described = _description(*stored) if source else _UNDESCRIBED
            self._texts[number] = Text(
                version, self._lineage.card(version), family_of(kind), *_sides(kind, front, back), file,
                note and f"now {note:x}", self._beside(described), bool(described.shared),
                source and Seen(utc, seq, self._devices.get(source, "")),
                origin=origin_of(back, json.loads(details)) if details and kind in _MAY_BE_PARTS else None,
            )  # fmt: skip
        once: dict[str, Text] = {}
        for number in numbers:
            once.setdefault(self._texts[number].version, self._texts[number])
        return list(once.values())

    def _orphans(self) -> Iterator[_Orphan]:
        card_of, versions = self._lineage.card, (listed(self.versions),)
        # Each card's events in brief: when, and for a `gone` event whether it is by hand.
        met: defaultdict[str, list[tuple[Seen, bool | None]]] = defaultdict(list)
        rated: set[str] = set()
        # By card, the sequence number at which it was last described for a device.
        sent: dict[str, int] = {}
        studied: set[str] = set()
        described: defaultdict[str, list[Described]] = defaultdict(list)
        query = f"SELECT version, ratings, aside FROM review_logs WHERE version IN {AMONG}"
        for version, ratings, aside in self._database.execute(query, versions):
            last = max(unpacked(ratings[-PACKED.size :] + aside))
            met[card_of(version)].append((Seen(last.utc, last.seq, self._devices.get(last.file, "")), None))
            rated.update([card_of(version)] * bool(ratings))
            studied.update([card_of(version)] * any(flow != IMPORTED for flow in ratings[FLOWS]))
        query = (
            f"SELECT version, utc, seq, file, {EVENT} FROM in_force WHERE version IN {AMONG}"
            " ORDER BY utc, seq, key, data"
        )
        for version, utc, seq, file, type_, *stored in self._database.execute(query, versions):
            card = card_of(version)
            event = stored_event(type_, *stored) if type_ in (Described.type, Gone.type) else None
            if event and event.flow == FOR_DEVICE:
                sent[card] = seq
                continue
            by_hand = event.by == "hand" if isinstance(event, Gone) else None
            met[card].append((Seen(utc, seq, self._devices.get(file, "")), by_hand))
            if isinstance(event, Described):
                described[card].append(event)
            elif type_ in ("schedule", "known"):
                rated.add(card)
        for card, events in met.items():
            seen = max((when for when, by_hand in events if by_hand is None), default=None)
            since = {when: by_hand for when, by_hand in events if by_hand is not None and not (seen and when < seen)}
            text, latest = None, described[card][-1] if card in described else None
            if latest and latest.version:
                # Nothing is noted of the cards of a file that has an error.
                unnoted = seen.seq if seen and latest.file in self.broken else math.inf
                until = min((when.seq for when in since), default=unnoted)
                if latest.flow == FROM_DEVICE:
                    # Nor of one that only a device knew.
                    until = sent.get(card, until)
                text = Text(
                    latest.version, card, family_of(latest.kind), *sides(latest.kind, latest.front or "", latest.back),
                    latest.file, latest.note or None, frozenset().union(*map(self._beside, described[card])),
                    bool(latest.shared), seen, bool(since), frozenset(when.device for when, _by_hand in events), until,
                    described_origin(latest),
                )  # fmt: skip
            # A review log that came without its cards' texts has lost nothing.
            yield _Orphan(card, latest, text, card in (rated if latest else studied), any(since.values()))

    def _beside(self, description: Described) -> frozenset[str]:
        return frozenset(map(self._lineage.card, description.beside or ()))


_UNDESCRIBED = Described()
# In an editor, each key that is typed has the same cards searched again.
_sides = lru_cache(_FEW_CARDS)(sides)


@lru_cache(_FEW_CARDS)
def _description(data: bytes, misfits: str | None) -> Described:
    return cast(Described, stored_event(Described.type, data, misfits))
