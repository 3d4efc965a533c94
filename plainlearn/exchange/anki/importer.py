"""Reading an .apkg or .colpkg: its notes, its decks with their options, and each card's reviews and state."""

from collections.abc import Iterable

from plainlearn.exchange.anki.histories import Histories
from plainlearn.exchange.anki.notes import EMPTY_MARK, Converter
from plainlearn.exchange.anki.package import EMPTY, MEDIA, MISSING_MEDIA, Package, calendar_of, scratch_folder
from plainlearn.exchange.anki.presets import Decks
from plainlearn.exchange.anki.searches import searches_in
from plainlearn.exchange.anki.today import AnkiDay
from plainlearn.exchange.incoming import DatedNote, Incoming, Merged, Offer
from plainlearn.exchange.transfer import REVIEWS, Destination, ImportReport, ImportRequest, advancing
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.messages import _, deferred


def read_package(request: ImportRequest, destination: Destination) -> Incoming:
    request.progress(_("Unpacking"), 0)
    report, package = ImportReport(), Package(request.path, destination.resources.enter_context(scratch_folder()))
    notes = package.notes()
    cards = [card for note in notes for card in note.cards]
    with package.opened() as anki:
        decks = Decks(anki, cards, report)
        converter = Converter(anki, package.media, decks.names, report, request.fields, destination.whole_notes())
        for note in advancing(notes, request.progress, _("Converting notes")):
            converter.convert(note)
        converter.finish()
        calendar = calendar_of(anki, destination.settings.day_starts_at)
        is_first_scheduler, searches = anki.sched_ver() == 1, searches_in(anki)
    histories = Histories(package, calendar, is_first_scheduler, decks.scheduling(), converter.notes, converter.cards)

    def offer(today: StudyDay) -> Offer:
        return AnkiDay(destination.resources.enter_context(package.opened()), calendar, today, histories.named_cards())

    def conclude(merged: Merged) -> None:
        report.skipped = max(package.card_count - report.added - report.updated, 0)
        _count_history(report, merged, package.row_count)
        _count_stand_ins(report, (note for note in converter.notes if note.guid not in merged.earlier_notes))
        report.carried[MEDIA] = merged.media
        report.lose(EMPTY, package.card_count - len(cards))
        report.lose(deferred("media files that no card shows"), len(package.media.unused))
        for name in sorted(package.media.missing):
            report.lose(MISSING_MEDIA, 1, name)

    return Incoming(
        report,
        dated_notes=converter.notes,
        whole_notes=converter.whole_notes,
        decks={name: decks.new_deck(name, request.deck) for name in decks.names.values()},
        histories=histories.of_used_cards(request.progress),
        blank_histories=histories.of_blank_cards(),
        made_on=histories.days_of_making(),
        settings=decks.settings(),
        limit_changes=lambda day: decks.limit_changes((day - calendar.first_day).days, request.deck),
        searches=searches,
        offer=offer,
        conclude=conclude,
    )


def _count_history(report: ImportReport, merged: Merged, rows: int) -> None:
    """Every row of the review log is either carried or counted."""
    report.carried[REVIEWS] = merged.reviews
    report.carried[deferred("resets")] = merged.resets
    report.carried[deferred("review rows that were here already")] = merged.known
    report.carried[deferred("suspended cards")] = merged.suspensions
    report.carried[deferred("flags")] = merged.flags
    report.carried[deferred("memory states that an earlier import had wrong")] = merged.mended
    report.lose(deferred("review rows that only reschedule a card"), merged.ignored)
    if merged.ignored:
        report.remarks.append(
            _("The rows that only reschedule a card were not answers. The cards keep their due dates.")
        )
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
