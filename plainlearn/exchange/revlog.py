"""The review log that FSRS's optimisers read: a CSV file with one rating in each row."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import groupby
from typing import NamedTuple
from unicodedata import normalize

from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_id
from plainlearn.collection.log import Past
from plainlearn.collection.scope import EVERYTHING
from plainlearn.exchange.foreign import local_moment
from plainlearn.exchange.incoming import CardHistory, Incoming, Merged, OfVersion, Stage, answer_time, derived_id
from plainlearn.exchange.tables.rows import Row, split_rows
from plainlearn.exchange.tables.text import read_text
from plainlearn.exchange.transfer import (
    REVIEWS,
    Destination,
    ExportReport,
    ExportRequest,
    ImportReport,
    ImportRequest,
    advancing,
)
from plainlearn.history.events import CRAM, ID_PATTERN, IMPORT, Rated, Scheduled
from plainlearn.scheduling.memory import RATINGS, Rating
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _, deferred, plural

COLUMNS = ("card_id", "review_time", "review_rating", "review_state", "review_duration")
CRAMMED = deferred("cram ratings, which change no schedule")
_HEADER = re.compile(r"(?im)^(?=.*review[_ ]time)(?=.*card[_ ]id).*$")
_OWN_ID = re.compile(ID_PATTERN)
_OWN_START = re.compile(",".join(COLUMNS).encode() + rf"\r?\n{ID_PATTERN},".encode())
_CHARACTERS_PER_SPLIT = 1_000_000
_GROUPED = re.compile(r"[0-9]{1,3}([,. '])[0-9]{3}(?:\1[0-9]{3})*")
_EXPONENT = re.compile(r"([0-9])(?:[.,]([0-9]{1,20}))?e\+([0-9]{1,2})")
_SPELLINGS = {**RATINGS, **{spelt: r for r in Rating for spelt in (str(r.value), f"{r.value}.0")}}


class _Row(NamedTuple):
    card: str
    at: datetime
    line: int
    rating: Rating
    duration: int
    is_new: bool | None
    # Whether another program named the card.
    is_foreign: bool


def write_log(collection: Collection, request: ExportRequest) -> ExportReport:
    wanted = None if request.scope == EVERYTHING else {card.id for card in collection.cards(request.scope)}
    rows, cards, crammed = [], 0, 0
    for card, past in collection.pasts():
        if wanted is None or card in wanted:
            # Anyone can write an id into history, and one of ours starts no formula.
            name = card if _OWN_ID.fullmatch(card) else derived_id(card)
            own = [(name, e.instant // 1000, int(e.rating or 0), int(s), e.ms or 0) for e, s in _with_states(past)]
            rows += own
            cards += bool(own)
            crammed += sum(event.flow == CRAM for event in past)
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows([COLUMNS, *sorted(rows, key=lambda row: row[1])])
    write_atomically(request.path, output.getvalue())
    report = ExportReport(cards)
    report.carried[REVIEWS] = len(rows)
    report.lose(CRAMMED, crammed)
    return report


def _with_states(past: Sequence[Past]) -> Iterator[tuple[Past, Stage]]:
    state = Stage.NEW
    for event in past:
        if not event.rating:
            state = Stage.REVIEW if event.schedule and event.schedule.due else Stage.NEW
        elif event.flow != CRAM:
            yield event, state
            failed = Stage.LEARNING if state <= Stage.LEARNING else Stage.RELEARNING
            state = failed if event.rating is Rating.AGAIN else Stage.REVIEW


def read_log(request: ImportRequest, _destination: Destination) -> Incoming:
    """Counts are of ratings. One whose card no file holds is kept as well, for statistics and for fitting."""
    report = ImportReport()
    rows = sorted(_read(request, report))
    if report.warnings and not rows:
        raise LearnError(report.warnings[0])

    def conclude(merged: Merged) -> None:
        report.added, report.updated = merged.reviews, 0
        report.skipped += len(rows) - merged.reviews
        remark = plural(
            len(merged.textless),
            "The log has no text for {n} card, so its reviews count only for `learn stats` and `learn optimize`.",
            "The log has no text for {n} cards, so their reviews count only for `learn stats` and `learn optimize`.",
        )
        report.remarks += [remark] * bool(merged.textless)

    cards = groupby(advancing(rows, request.progress, _("Recording history")), lambda row: row.card)
    return Incoming(report, histories=(_history(list(own)) for _card, own in cards), conclude=conclude)


def _history(rows: Sequence[_Row]) -> CardHistory:
    log, resets = [], {}
    for previous, row in zip([None, *rows], rows, strict=False):
        # Only a frozen clock gives a card two ratings at one time, and then both count.
        repeat = row.line if previous and previous.at == row.at else 0
        id_ = derived_id(f"revlog {row.card} {round(row.at.timestamp() * 1000)} {repeat}")
        log.append(Rated(id=id_, at=row.at, rating=row.rating.word, flow=IMPORT, ms=answer_time(row.duration)))
        if row.is_new and previous and previous.is_new is False:
            at = max(row.at - timedelta(milliseconds=1), previous.at)
            resets[id_] = [Scheduled(id=derived_id(id_), at=at, due=None, flow=IMPORT)]
    return CardHistory(OfVersion(rows[0].card, rows[0].is_foreign), log, resets)


def _read(request: ImportRequest, report: ImportReport) -> Iterator[_Row]:
    with open(request.path, "rb") as file:
        is_own = bool(_OWN_START.match(file.read(200)))
    place, text = str(request.path), read_text(request.path, request.layout.encoding, is_own)
    header = _HEADER.search(text[:10_000])
    start = header.start() if header else 0
    first_line = text.count("\n", 0, start) + 1
    separator = max(",;\t|", key=(header[0] if header else "").count)
    rows = _split(text, start, separator, first_line)
    names = [name.lower().replace(" ", "_") for name in next(rows).cells] if header else []
    if missing := [name for name in COLUMNS[:3] if name not in names]:
        message = _("a review log needs the column '{name}'; add it to the first row", name=missing[0])
        raise LearnError(message, place, first_line)
    for row in rows:
        cells = dict(zip(names, row.cells, strict=False))
        card, time, rating, state, duration = (normalize("NFKC", cells.get(name, "")).lower() for name in COLUMNS)
        card, time, rating = (_in_digits(cell) for cell in (card.removesuffix(".0"), time, rating))
        duration = _in_digits(duration, may_be_rounded=True)
        if not card:
            fault = _("this row has no card_id")
        elif _EXPONENT.fullmatch(card):
            fault = _("a spreadsheet has rounded the card_id '{text}'; save that column as text", text=card)
        elif not (at := _moment(time)):
            fault = _("'{text}' is no exact time; give milliseconds since 1970, or an ISO time", text=time[:40])
        elif rating not in _SPELLINGS:
            fault = _("'{text}' is no rating; give 1 to 4", text=rating[:40])
        else:
            is_foreign, took = not _OWN_ID.fullmatch(card), re.match("[0-9]{1,9}", duration)
            version = version_id("revlog", card) if is_foreign else card
            is_new = state in ("0", "0.0", "new") if state else None
            yield _Row(version, at, row.line, _SPELLINGS[rating], int(took[0]) if took else 0, is_new, is_foreign)
            continue
        report.skip(f"{place}:{row.line}", fault)


def _split(text: str, start: int, separator: str, line: int) -> Iterator[Row]:
    """A stretch at a time, since the cells of a million rows would take ten times the room of their text."""
    while start < len(text):
        end = text.find("\n", start + _CHARACTERS_PER_SPLIT) + 1 or len(text)
        yield from split_rows(text[start:end], separator, line)
        start, line = end, line + text.count("\n", start, end)


def _in_digits(cell: str, may_be_rounded: bool = False) -> str:
    """A spreadsheet may write a whole number in groups of three digits, or with an exponent that loses its last."""
    if number := _EXPONENT.fullmatch(cell):
        digits, length = number[1] + (number[2] or ""), int(number[3]) + 1
        if may_be_rounded or len(digits.rstrip("0")) <= length <= len(digits):
            return digits.ljust(length, "0")[:length]
    return re.sub("[^0-9]", "", cell) if _GROUPED.fullmatch(cell) else cell


def _moment(text: str) -> datetime | None:
    if number := re.fullmatch(r"([0-9]{12,13})(?:\.0*)?|([0-9]{9,10}(?:\.[0-9]*)?)", text):
        seconds = int(number[1]) / 1000 if number[1] else float(number[2])
        text = datetime.fromtimestamp(seconds, UTC).isoformat()
    return local_moment(text.upper())
