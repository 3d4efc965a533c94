"""Another program's saved searches and filtered decks. One that the learner has changed or removed stays so."""

from collections.abc import Sequence

from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import Scope
from plainlearn.collection.search.saved import SavedSearch, saved_search
from plainlearn.collection.search.syntax import parse
from plainlearn.exchange.merger.writer import Writer
from plainlearn.exchange.receipts import NoteReceipts
from plainlearn.exchange.transfer import SEARCHES, Report
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.paths import SEARCHES_FILE


def merge_searches(
    collection: Collection, searches: Sequence[SavedSearch], receipts: NoteReceipts, report: Report, writer: Writer
) -> None:
    """After the cards, whose decks and fields a search may name. A dry run can check only its syntax."""
    settled = {}
    for search in searches:
        key = f"{SEARCHES_FILE}: {search.name}"
        if (earlier := receipts.options.get(key)) == _as_receipt(search):
            continue
        try:
            parse(search.search)
            if not writer.dry_run:
                collection.refresh()
                collection.cards(Scope(search=search.search), 1)
            here = saved_search(collection.workspace, search.name)
            if (here and _as_receipt(here)) == earlier:
                writer.search(search)
                report.carried[SEARCHES] += 1
            else:
                report.lose(SEARCHES, not here or _as_receipt(here) != _as_receipt(search), search.name)
            settled[key] = _as_receipt(search)
        except LearnError as error:
            report.lose(SEARCHES, 1, f"{search.name}: {error.message}")
    writer.record(receipts.option_events(settled))


def _as_receipt(search: SavedSearch) -> dict[str, object]:
    return {"search": search.search, **search.choices()}
