"""Merging what an importer has read into the workspace.

Every change to decks, word lists and settings is decided before the first is written. History follows, since its
events need their cards. Each step can be taken again, so an interrupted import is finished by running it again.
"""

from contextlib import nullcontext

from plainlearn import history
from plainlearn.collection.collection import Collection
from plainlearn.exchange.incoming import Incoming, Merged
from plainlearn.exchange.merger import kept
from plainlearn.exchange.merger.decks import DeckEdits, FolderCopy, MediaCopies
from plainlearn.exchange.merger.exports import ExportMerger
from plainlearn.exchange.merger.histories import HistoryMerger
from plainlearn.exchange.merger.notes import DatedNoteMerger, RowMerger
from plainlearn.exchange.merger.presets import PresetMerger
from plainlearn.exchange.merger.searches import merge_searches
from plainlearn.exchange.merger.settings import SettingsMerger
from plainlearn.exchange.merger.today import compare, merge_limit_changes
from plainlearn.exchange.merger.words import WordMerger, merge_queries
from plainlearn.exchange.merger.writer import Writer
from plainlearn.exchange.receipts import NoteReceipts
from plainlearn.exchange.transfer import ImportRequest, Progress, Today
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _


def merge(collection: Collection, incoming: Incoming, request: ImportRequest, dry_run: bool) -> None:
    """It fills in the report of `incoming`. A dry run keeps nobody from studying."""
    with nullcontext() if dry_run else collection.lock:
        collection.refresh()
        if not dry_run:
            history.require_writable(collection.workspace)
        writer = Writer(collection, request.progress, dry_run)
        try:
            merged = _merge(collection, incoming, request.progress, writer)
        finally:
            writer.finish(request.path.resolve().name.encode(errors="replace").decode())
    if incoming.conclude:
        incoming.conclude(merged)


def _merge(collection: Collection, incoming: Incoming, progress: Progress, writer: Writer) -> Merged:
    report, merged, receipts = incoming.report, Merged(), NoteReceipts(collection)
    settings = SettingsMerger(collection, incoming, receipts)
    if incoming.course:
        kept.require_continuation(collection, incoming.course)
    edits = DeckEdits(collection, incoming.decks)
    media = MediaCopies(collection.workspace)
    exports = ExportMerger(collection, edits, incoming, incoming.backup) if incoming.backup else None
    incoming = exports.incoming if exports else incoming
    rows = RowMerger(collection, edits, incoming, progress) if incoming.notes else None
    notes = DatedNoteMerger(collection, edits, media, receipts, incoming, progress) if incoming.dated_notes else None
    presets = PresetMerger(collection, edits, receipts, incoming, settings.settings) if notes else None
    folder = FolderCopy(collection, incoming.folder, media) if incoming.folder else None
    words = WordMerger(collection, incoming.words, report, progress) if incoming.words else None
    decks = edits.contents() | (folder.contents if folder else {})

    progress(_("Saving"), 0)
    if incoming.course:
        kept.merge_course(collection, incoming.course, report, writer)
    writer.media(media.originals)
    # A link goes before the text that it leads to, so that history follows even if the import stops between them.
    settings.write(writer, notes.links if notes else ())
    writer.decks(decks, edits.edited_cards())
    if presets:
        presets.record(writer)
    if exports:
        exports.record(writer)
    if rows:
        rows.record(writer)
    if words:
        words.write(writer)

    if incoming.backup:
        merged.events = kept.restore(collection, incoming.backup, settings.settings, report, writer)
    if incoming.queries:
        merged.queries = merge_queries(collection, incoming.queries, writer)
    histories = HistoryMerger(collection, settings.settings, notes, folder, merged)
    changed = histories.merge(incoming.histories, incoming.blank_histories, writer)
    added: set[str] = set()
    if notes:
        notes.record(writer, incoming.made_on)
        added, changed, merged.earlier_notes = notes.added, changed | notes.updated, receipts.notes
    if folder:
        added = added | folder.added
    report.added += len(added)
    report.updated += len(changed - added)
    if incoming.limit_changes:
        merge_limit_changes(collection, incoming.limit_changes(collection.today()), writer)
    if incoming.searches:
        merge_searches(collection, incoming.searches, receipts, report, writer)
    if notes and incoming.offer:
        try:
            offer = incoming.offer(collection.today())
            report.today = Today(offer.count, None, {}) if writer.dry_run else compare(collection, offer, notes)
        except LearnError as error:
            report.warnings.append(str(error))
    merged.media = len(media.originals)
    return merged
