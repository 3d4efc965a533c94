"""Reading an .apkg or .colpkg: its notes, its decks with their options, and each card's reviews and state."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from plainlearn.exchange.anki.notes import EMPTY_MARK, OWN, Converter
from plainlearn.exchange.anki.package import (
    BURIED,
    EMPTY,
    LIMITS,
    MEDIA,
    MISSING_MEDIA,
    OWN_PRESET,
    SUSPENDED,
    AnkiCard,
    AnkiCollection,
    Calendar,
    LogRow,
    Package,
    RowKind,
    calendar_of,
    day_start_of,
    scratch_folder,
)
from plainlearn.exchange.incoming import (
    NO_LIMIT,
    CardHistory,
    DatedNote,
    Fitted,
    Incoming,
    Merged,
    NewDeck,
    OfNote,
    Preset,
    Presets,
    answer_time,
    derived_id,
)
from plainlearn.exchange.notes import deck_path
from plainlearn.exchange.receipts import ANKI
from plainlearn.exchange.transfer import REVIEWS, Destination, ImportReport, ImportRequest, Progress, advancing
from plainlearn.history.events import CRAM, IMPORT, Buried, Event, Rated, Scheduled, Suspended, Unsuspended
from plainlearn.scheduling.memory import Rating, Review
from plainlearn.workspace import values
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.messages import _, deferred
from plainlearn.workspace.paths import OWN_FOLDERS

_STOCK_PRESET: Mapping[str, Any] = {"name": "Default", "new": {"perDay": 20}, "rev": {"perDay": 200}}
_RATINGS = {rating.value: (rating, rating.word) for rating in Rating}
_CARDS_PER_QUERY = 4000


def read_package(request: ImportRequest, destination: Destination) -> Incoming:
    request.progress(_("Unpacking"), 0)
    report, package = ImportReport(), Package(request.path, destination.resources.enter_context(scratch_folder()))
    notes = package.notes()
    cards = [card for note in notes for card in note.cards]
    with package.opened() as anki:
        decks = _Decks(anki, cards)
        converter = Converter(anki, package.media, decks.names, report)
        for note in advancing(notes, request.progress, _("Converting notes")):
            converter.convert(note)
        converter.finish()
        calendar = calendar_of(anki, destination.settings.day_starts_at)
        histories = _Histories(package, calendar, anki.sched_ver() == 1, converter.notes, converter.cards)

    def conclude(merged: Merged) -> None:
        report.skipped = max(package.card_count - report.added - report.updated, 0)
        _count_history(report, merged, package.row_count)
        _count_stand_ins(report, (note for note in converter.notes if note.guid not in merged.earlier_notes))
        report.carried[MEDIA] = merged.media
        report.lose(EMPTY, package.card_count - len(cards))
        report.lose(deferred("flags"), sum(1 for card in cards if card.flag))
        report.lose(deferred("media files that no card shows"), len(package.media.unused))
        for name in decks.filtered:
            report.lose(deferred("filtered decks, whose cards are in their own decks"), 1, name)
        for name in sorted(package.media.missing):
            report.lose(MISSING_MEDIA, 1, name)

    return Incoming(
        report,
        dated_notes=converter.notes,
        decks={name: decks.new_deck(name, request.deck) for name in decks.names.values()},
        histories=histories.of_used_cards(request.progress),
        blank_histories=histories.of_blank_cards(),
        made_on=histories.days_of_making(),
        settings=decks.settings(),
        conclude=conclude,
    )


def _count_history(report: ImportReport, merged: Merged, rows: int) -> None:
    """Every row of the review log is either carried or counted."""
    report.carried[REVIEWS] = merged.reviews
    report.carried[deferred("resets")] = merged.resets
    report.carried[deferred("review rows that were here already")] = merged.known
    report.carried[deferred("suspended cards")] = merged.suspensions
    report.lose(deferred("review rows that only reschedule a card"), merged.ignored)
    orphans = rows - merged.reviews - merged.resets - merged.known - merged.ignored
    report.lose(deferred("review rows of deleted or empty cards"), orphans)


def _count_stand_ins(report: ImportReport, notes: Iterable[DatedNote]) -> None:
    if count := sum(1 for note in notes if note.text.card.front.startswith(EMPTY_MARK)):
        message = _(
            "cards that you studied but that are now empty in Anki: {n}; `learn cards '{mark}'` lists them",
            n=count,
            mark=f'"{EMPTY_MARK.partition(":")[0]}"',
        )
        report.warnings.append(message)


class _Decks:
    """The decks that hold cards, and their options."""

    def __init__(self, anki: AnkiCollection, cards: Sequence[AnkiCard]) -> None:
        stored = {deck["id"]: deck for deck in anki.decks.all()}
        self._named = {deck["name"]: deck for deck in stored.values()}
        self._presets = {preset["id"]: preset for preset in anki.decks.all_config()}
        self._day_start = day_start_of(anki)
        self.filtered = [deck["name"] for deck in stored.values() if deck["dyn"]]
        # A deck weighs as much as it has been studied.
        self._weights = Counter([card.deck for card in cards])
        for deck, studied in Counter([card.deck for card in cards if not card.is_new]).items():
            self._weights[deck] += 999 * studied
        self.names = {deck: str(stored[deck]["name"]) if deck in stored else "Default" for deck in self._weights}
        self._family = Counter(name.partition("::")[0] for name in self.names.values())

    def new_deck(self, name: str, folder: str | None) -> NewDeck:
        above, levels = [folder] if folder else [], name.split("::")
        path = deck_path("/".join([*above, *map(_level, levels)]))
        if path.partition("/")[0] in (*OWN_FOLDERS, "decks") and "/" in path:
            path = f"_{path}"
        return NewDeck("/".join([*above, *levels]), path, preset=self._preset(name))

    def settings(self) -> Presets:
        if not self.names:
            return Presets((), {})
        habits: dict[str, object] = {"retention": self._commonest(lambda preset: preset.retention)}
        habits |= {"day_starts_at": self._day_start} if self._day_start else {}
        ours = next((preset for preset in self._presets.values() if preset["name"] == OWN_PRESET), None)
        for key, _own, part in LIMITS:
            # Anki limits each deck by itself, where the workspace has one limit for all.
            total = ours[part]["perDay"] if ours else sum(self._preset(top).limits[key] for top in self._family)
            habits[key] = total if total < NO_LIMIT else None
        return Presets(self._commonest(lambda preset: preset.parameters) or (), habits)

    def _commonest(self, option: Callable[[Preset], object]) -> Any:
        weights: Counter[object] = Counter()
        for deck, name in self.names.items():
            if value := option(self._preset(name)):
                weights[value] += self._weights[deck]
        return next((value for value, _weight in weights.most_common(1)), None)

    def _preset(self, name: str) -> Preset:
        """A parent's limits hold for its subdecks too."""
        deck = self._named.get(name, {})
        preset = self._presets.get(deck.get("conf")) or self._presets.get(1) or _STOCK_PRESET
        limits = {key: preset[part]["perDay"] if deck.get(own) is None else deck[own] for key, own, part in LIMITS}
        above = self._preset(name.rpartition("::")[0]).limits if "::" in name else {}
        limits = {key: min(limit, above.get(key, NO_LIMIT)) for key, limit in limits.items()}
        # A deck's own retention is a percentage.
        retention = (deck.get("desiredRetention") or 0) / 100 or preset.get("desiredRetention") or 0.9
        retention, is_shared = min(max(round(retention, 3), 0.7), 0.99), self._family[name.partition("::")[0]] > 1
        return Preset(preset["name"], name, limits, retention, _parameters(preset), is_shared)


def _level(name: str) -> str:
    """A slash would start a folder, and a suffix would choose the kind of file."""
    name = name.replace("/", "-").replace(": ", " - ").replace("?", "")[:55]
    return name.replace(".", "_") if name.lower().endswith((".md", ".markdown", ".yaml", ".yml")) else name or "_"


def _parameters(preset: Mapping[str, Any]) -> tuple[float, ...]:
    given = preset.get("fsrsParams6") or preset.get("fsrsParams5") or preset.get("fsrsWeights") or ()
    try:
        return tuple(round(number, 6) for number in values.fsrs_parameters(list(map(str, given))) or ())
    except ValueError:
        return ()


class _Histories(NamedTuple):
    package: Package
    calendar: Calendar
    is_first_scheduler: bool
    notes: Sequence[DatedNote]
    # Each note's.
    cards: Sequence[Sequence[AnkiCard]]

    def of_used_cards(self, progress: Progress) -> Iterator[CardHistory]:
        cards = self._cards(used=True)
        for start in range(0, len(cards), _CARDS_PER_QUERY):
            progress(_("Recording history"), start / len(cards))
            batch = cards[start : start + _CARDS_PER_QUERY]
            logs = self.package.logs((card for _name, card in batch), self.is_first_scheduler)
            yield from (_history(name, card, logs[card.id], self.calendar) for name, card in batch)

    def of_blank_cards(self) -> Iterator[CardHistory]:
        for name, card in self._cards(used=False):
            yield _history(name, card, (), self.calendar)

    def days_of_making(self) -> Iterator[tuple[OfNote, StudyDay]]:
        """A card's id is the time of its making, which for one of our own notes is only that of its export."""
        for name, card in (*self._cards(used=True), *self._cards(used=False)):
            if not name.guid.startswith(OWN):
                yield name, self.calendar.day(card.id)

    def _cards(self, used: bool) -> list[tuple[OfNote, AnkiCard]]:
        reviewed, held = self.package.reviewed(), (SUSPENDED, *BURIED)
        return [
            (OfNote(note.guid, card.ordinal if note.text.card.back is None else cards.index(card)), card)
            for note, cards in zip(self.notes, self.cards, strict=True)
            for card in cards
            if used == (not card.is_new or card.id in reviewed or card.queue in held)
        ]


def _history(name: OfNote, card: AnkiCard, rows: Sequence[LogRow], calendar: Calendar) -> CardHistory:
    source = f"{ANKI} {name.guid} {card.ordinal}"

    def dated(class_: type[Event], time: int, identity: object, **fields: Any) -> Any:
        id_ = derived_id(f"{source} {class_.type} {identity}")
        return class_(id=id_, at=calendar.moment(time), day=calendar.day(time), flow=IMPORT, **fields, source=ANKI)

    log: list[Event] = []
    preludes: dict[str, Event] = {}
    # The ratings since the card was last new.
    reviews: list[Review] = []
    for row in rows:
        time, factor, kind = row.milliseconds, row.factor, row.kind
        if row.rating in _RATINGS:
            (rating, word), day = _RATINGS[row.rating], calendar.day(time)
            id_, is_cram = derived_id(f"{source} rating {time}"), not factor and kind == RowKind.FILTERED
            flow, ms = CRAM if is_cram else IMPORT, answer_time(row.duration)
            log.append(Rated(id=id_, at=calendar.moment(time), day=day, flow=flow, rating=word, ms=ms, source=ANKI))
            if is_cram:
                continue
            if not reviews and kind != RowKind.LEARNING and row.last_interval > 0:
                # Its learning is not in the log, so its interval is all that tells how well it was known.
                known = _sm2(row.last_interval, factor)
                preludes[id_] = dated(Scheduled, time - 1, time - 1, due=str(day), memory=known)
            reviews.append(Review(rating, day))
        elif reviews and kind == RowKind.MANUAL and not factor and not row.interval:
            log.append(dated(Scheduled, time, time, due=None))
            reviews = []
    # Dated just after Anki's last review, the due day gives way to any rating made here since.
    last = rows[-1].milliseconds if rows else calendar.created * 1000
    state = _state(card, reviews, calendar)
    schedule = dated(Scheduled, last + 1, f"{card.stage} {card.due} {last}", **state) if state else None
    fitted = Fitted(memory, reviews) if "memory" in state and (memory := card.memory) else None
    classes = [Suspended if card.queue == SUSPENDED else Unsuspended, *[Buried] * (card.queue in BURIED)]
    holds = [dated(class_, max(card.modified * 1000, last + 2), card.modified) for class_ in classes]
    return CardHistory(name, log, preludes, schedule, fitted, holds, len(rows) - len(log))


def _state(card: AnkiCard, reviews: Sequence[Review], calendar: Calendar) -> dict[str, object]:
    """The fields of a `schedule` event, unless the ratings alone lead to the same."""
    if card.is_new:
        return {"due": None} if reviews else {}
    due = calendar.due(card)
    if reviews and reviews[-1] == Review(Rating.AGAIN, due):
        return {}
    memory = {**_sm2(card.interval, card.factor), "lapses": card.lapses}
    return {"due": str(due), "memory": memory | {"last_day": str(reviews[-1].day)} if reviews else memory}


def _sm2(interval: int, factor: int) -> dict[str, float]:
    return ({"interval": interval} if interval > 0 else {}) | ({"ease": factor / 1000} if factor >= 1300 else {})
