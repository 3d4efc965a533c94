"""Importing a list, to the vocabulary or to a deck."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing

from plainlearn.collection.collection import Collection
from plainlearn.exchange.filing import DECK, file_notes
from plainlearn.exchange.lists import roles, separators
from plainlearn.exchange.lists.columns import OTHER, Column, Sheet, arrange
from plainlearn.exchange.lists.entries import entry_of, merged
from plainlearn.exchange.lists.glossary import has_cjk, starts_with_pos
from plainlearn.exchange.lists.items import Item, items_of
from plainlearn.exchange.lists.lines import GLOSSARY
from plainlearn.exchange.lists.markup import holds_html, without_html
from plainlearn.exchange.lists.notes import note_of
from plainlearn.exchange.lists.rows import Table
from plainlearn.exchange.lists.text import read_text, text_table
from plainlearn.exchange.own import spreadsheet
from plainlearn.exchange.receipts import Receipts
from plainlearn.exchange.stocking import WORDS, Filler, Word, stock
from plainlearn.exchange.transfer import Imported, ImportRequest, advancing
from plainlearn.workspace.bulk import collector_paused
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_SAMPLE = 300


@collector_paused()
def import_text(collection: Collection, request: ImportRequest) -> Imported:
    text, place = read_text(request.path, request.layout.encoding), str(request.path)
    if request.path.suffix.lower() in (".json", ".jsonl") or re.match(r'\s*(?:\[\s*[{"\]]|\{\s*["}])', text):
        from plainlearn.exchange.lists.json_lists import import_json

        return import_json(collection, request, text)
    card = re.search(r"(?m)^Q[:：].*\n(?:.*\n){0,5}?A[:：]", text[:20_000])
    if card and not (text.count('"', 0, card.start()) % 2 or request.layout.separator):
        raise LearnError(
            _("this is a deck already; copy it into the decks folder of your workspace, as a .md file"), place
        )
    return import_tables(collection, request, [text_table(text, place, request.layout)])


def import_workbook(collection: Collection, request: ImportRequest) -> Imported:
    from plainlearn.exchange.lists.workbook import workbook_tables

    tables = workbook_tables(request.path, request.layout.sheet)
    # Beside a list, a sheet of one column or of a few lines is a cover or a note.
    longest = max((len(table.rows) for table in tables), default=0)
    lists = [
        t for t in tables if any(row.filled[1:] for row in t.rows) and len(t.rows) > min(longest / 20, 5)
    ] or tables
    left_out = (table for table in tables if table.sheet not in {one.sheet for one in lists})
    advice = [f"{table.place}: " + _("this sheet is left out; --sheet imports it") for table in left_out]
    outcome = import_tables(collection, request, lists if lists[1:] else [t._replace(sheet="") for t in lists])
    return outcome._replace(warnings=[*advice, *outcome.warnings])


def import_tables(collection: Collection, request: ImportRequest, tables: Sequence[Table]) -> Imported:
    if len(tables) == 1 and spreadsheet.is_ours(tables[0]) and not (request.layout.columns or request.into):
        return spreadsheet.import_spreadsheet(collection, request, tables[0])
    sheets = [arrange(table, request.layout, collection.settings.target_language) for table in tables if table.rows]
    request = request._replace(deck=request.name)
    items = [item for sheet in sheets for item in items_of(sheet)]
    if not items:
        raise LearnError(_("this holds no words or cards; check that it is the right file"), str(request.path))
    into = request.into or _earlier_choice(collection, request) or _likely_choice(collection, sheets[0], items)
    said = sheets[0].table.directives.get("html", "").lower()
    is_html = request.layout.html if request.layout.html is not None else said == "true" if said else holds_html(items)
    if is_html:
        items = [without_html(item, into == WORDS) for item in advancing(items, request.progress, _("Reading HTML"))]
    outcome = import_items(collection, request, items, into)
    media = is_html and any("![" in text for item in items for text in (item.front, *item.texts(roles.BACK)))
    advice = [_("A text export holds no pictures or sounds; an .apkg package brings them.")] * media
    if into == DECK and outcome.added and not request.into and collection.settings.target_language != "en":
        advice.append(_("Words of the language that you are learning can go to the vocabulary instead: --as words"))
    return outcome._replace(notes=[*(note for sheet in sheets for note in _how_read(sheet)), *outcome.notes, *advice])


def import_items(collection: Collection, request: ImportRequest, items: Sequence[Item], into: str) -> Imported:
    faults = [f"{item.place}: {fault}" for item in items if (fault := _fault(item))]
    sound = [item for item in items if not _fault(item)] if faults else items
    name, language = request.deck or "", collection.settings.target_language
    with closing(Filler(collection, request)) as fill:
        if into == WORDS:
            name = "-".join(name.split())
            outcome = stock(collection, request, _words(sound, language), name, fill)
            where: str = _("They are in your vocabulary. To study them alone: learn study --tag {name}", name=name)
        else:
            is_bare = not any(
                "{{c" in item.front or any(c.role != roles.EXAMPLE for c, _t in item.parts) for item in sound
            )
            notes = [note_of(_explained(item, fill, language) if is_bare else item, name) for item in sound]
            outcome = file_notes(collection, request, notes, name)
            where = ""
    warnings = [*faults, *outcome.warnings]
    if items and not outcome.added + outcome.updated and len(warnings) == len(items) and not outcome.not_carried:
        raise fill.missing or LearnError(
            _("no row could be imported; the first: {cause} (for columns, see --separator)", cause=warnings[0])
        )
    if fill.missing:
        warnings.insert(0, str(fill.missing))
    return outcome._replace(
        skipped=outcome.skipped + len(faults),
        warnings=warnings,
        notes=[*outcome.notes, *([where] if where and outcome.added and not request.dry_run else ())],
    )


def _fault(item: Item) -> str:
    if item.torn:
        return _('a quote is never closed, so this row is skipped; end its cell with "')
    return "" if item.front else _("this row has no word or question, and is skipped; fill that in")


def _words(items: Sequence[Item], language: str) -> list[Word]:
    rows: defaultdict[str, list[Word]] = defaultdict(list)
    for item in items:
        entry = entry_of(item, language)
        rows[entry.key].append(Word(item.place, entry, item.known))
    return [same[0]._replace(entry=merged(w.entry for w in same)) if same[1:] else same[0] for same in rows.values()]


def _explained(item: Item, fill: Filler, language: str) -> Item:
    entry = fill(entry_of(item, language))
    lines = [entry.text("phonetic"), *(f"{m.pos} {m.text}".strip() for m in entry.meanings[:4])] if entry else []
    return item._replace(parts=[(Column(roles.BACK), line) for line in lines if line] + item.parts)


def _earlier_choice(collection: Collection, request: ImportRequest) -> str | None:
    names = {DECK: request.deck, WORDS: "-".join((request.deck or "").split())}
    return next((into for into, name in names.items() if name in Receipts(collection, into).lists), None)


def _likely_choice(collection: Collection, sheet: Sheet, items: Sequence[Item]) -> str:
    """The vocabulary takes words of the language being learnt. In doubt it is a deck, which can hold anything."""
    sample, language = items[:_SAMPLE], collection.settings.target_language

    def mostly(tests: Iterator[object]) -> bool:
        return sum(map(bool, tests)) > 0.7 * len(sample)

    wide = language in ("zh", "yue", "ja", "ko")
    if sheet.table.directives or not mostly(
        has_cjk(item.front) == wide and item.front.count(" ") < 5 and not re.search(r"[?？{]|^\W*\d", item.front)
        for item in sample
    ):
        return DECK
    if sheet.names_words or sheet.has(roles.PHONETIC) or sheet.has(roles.POS):
        return WORDS
    if any(column.role == roles.FRONT and column.name for column in sheet.columns):
        return DECK
    backs = [next(iter(item.texts(roles.BACK)), "") for item in sample]
    return WORDS if mostly(not back or starts_with_pos(back) or has_cjk(back) != wide for back in backs) else DECK


def _how_read(sheet: Sheet) -> Iterator[str]:
    """What was guessed, so that a wrong guess is seen."""
    table = sheet.table
    if sheet.titles:
        title = " ".join(sheet.titles[0].filled)[:40]
        yield _("Left out as a title: {title} (up to line {line})", title=title, line=sheet.titles[-1].line)
    first = sheet.rows[0].filled if sheet.rows and not (table.directives or sheet.columns[0].name) else []
    if first[1:] and all(cell.istitle() and cell.count(" ") < 2 for cell in first):
        yield _("'{row}' is taken for an item; if it names the columns, say --header", row=", ".join(first)[:60])
    columns = ", ".join(
        c.name if c.role == OTHER else f"{c.role} ({c.name})" if c.name.lower() not in ("", c.role) else c.role
        for c in sheet.columns
    )
    if table.separator and table.separator != GLOSSARY:
        yield _("Columns, parted by {separator}: {all}", separator=separators.name_of(table.separator), all=columns)
    elif len(sheet.columns) > 1 and not table.separator:
        yield _("Columns of {sheet}: {all}", sheet=table.place, all=columns)
