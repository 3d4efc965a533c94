"""Lists in text, JSON or a workbook, for the vocabulary or for a deck."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from typing import Any

from plainlearn.dictionaries.library import Library, library_of
from plainlearn.dictionaries.store import SUFFIX, added_folder, built_folder
from plainlearn.exchange import backup
from plainlearn.exchange.incoming import Incoming, Merged, Word, WordList
from plainlearn.exchange.tables import roles
from plainlearn.exchange.tables.cleaning import as_word, is_markup
from plainlearn.exchange.tables.columns import OTHER, Column, Sheet, arrange
from plainlearn.exchange.tables.glossary import has_cjk, starts_with_pos
from plainlearn.exchange.tables.items import Item, entry_of, holds_html, items_of, note_of, without_html, words_of
from plainlearn.exchange.tables.refusals import refuse_other_text, refuse_prose
from plainlearn.exchange.tables.rows import Row, Table
from plainlearn.exchange.tables.text import GLOSSARY, name_of, read_text, text_table
from plainlearn.exchange.transfer import (
    DECK,
    WORDS,
    Destination,
    ImportReport,
    ImportRequest,
    Progress,
    advancing,
    list_tag,
)
from plainlearn.lookup.entries import entry_for, filled_in
from plainlearn.lookup.in_text import with_sentences_filed
from plainlearn.vocab.entry import WORD, WordEntry
from plainlearn.vocab.shards import depth_of, finite_number
from plainlearn.workspace import limits
from plainlearn.workspace.causes import reported
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings import Settings

_SAMPLE, _MOST_COLUMNS = 300, 64
# An entry takes some milliseconds to make. This is more than an examination's list, and months of study.
_MOST_ADDED_TO = 4000


def read_list(request: ImportRequest, destination: Destination) -> Incoming:
    place = str(request.path)
    text = read_text(request.path, request.layout.encoding, is_own=backup.starts_as_csv(request.path))
    if request.path.suffix.lower() in (".json", ".jsonl") or re.match(r'\s*(?:\[\s*[{"\]]|\{\s*["}])', text):
        value = _json_value(text, place)
        if isinstance(value, dict) and backup.MARK in value:
            return backup.read_json(request, json.dumps(value).encode())
        return _read_tables(request, destination, [_json_table(value, place)])
    if not request.layout.separator:
        refuse_other_text(text, place)
    table = text_table(text, place, request.layout)
    if not request.layout.separator:
        refuse_prose(table)
    return _read_tables(request, destination, [table])


def read_workbook(request: ImportRequest, destination: Destination) -> Incoming:
    from plainlearn.exchange.tables.workbook import workbook_tables

    tables = workbook_tables(request.path, request.layout.sheet)
    # Beside a list, a sheet of one column or of a few lines is a cover or a note.
    longest = max((len(table.rows) for table in tables), default=0)
    lists = [
        t for t in tables if any(row.filled[1:] for row in t.rows) and len(t.rows) > min(longest / 20, 5)
    ] or tables
    left_out = (table for table in tables if table.sheet not in {one.sheet for one in lists})
    advice = [f"{table.place}: " + _("this sheet is left out; --sheet imports it") for table in left_out]
    return _read_tables(request, destination, lists if lists[1:] else [t._replace(sheet="") for t in lists], advice)


def _read_tables(
    request: ImportRequest, destination: Destination, tables: Sequence[Table], warnings: Sequence[str] = ()
) -> Incoming:
    report, language = ImportReport(), destination.settings.target_language
    report.warnings += warnings
    if len(tables) == 1 and backup.is_ours(tables[0]) and not (request.layout.columns or request.into):
        return backup.read_csv(request, tables[0], report)
    sheets = [arrange(table, request.layout, language) for table in tables if table.rows]
    items = [item for sheet in sheets for item in items_of(sheet)]
    if not items:
        raise LearnError(_("this holds no words or cards; check that it is the right file"), str(request.path))
    into = request.into or destination.earlier_choice or _likely_choice(language, sheets[0], items)
    said = sheets[0].table.directives.get("html", "").lower()
    is_html = request.layout.html if request.layout.html is not None else said == "true" if said else holds_html(items)
    if is_html:
        items = [without_html(item, into == WORDS) for item in advancing(items, request.progress, _("Reading HTML"))]
    report.remarks += (remark for sheet in sheets for remark in _how_read(sheet))

    def advise() -> None:
        if is_html and any("![" in text for item in items for text in (item.front, *item.texts(roles.BACK))):
            report.remarks.append(_("A text export holds no pictures or sounds; an .apkg package brings them."))
        if into == DECK and report.added and not request.into and language != "en":
            advice = _("Words of the language that you are learning can go to the vocabulary instead: --as words")
            report.remarks.append(advice)

    return read_items(request._replace(into=into), destination, items, report, advise)


def read_items(
    request: ImportRequest,
    destination: Destination,
    items: Sequence[Item],
    report: ImportReport,
    afterwards: Callable[[], None],
    as_lemmas: bool = False,
) -> Incoming:
    """The request says where they go. `afterwards` may add to the report of an import that succeeds.

    `as_lemmas` is for words as they stood in a text, which are saved under their headwords.
    """
    start, language = len(report.warnings), destination.settings.target_language
    fill = destination.resources.enter_context(closing(_Filler(destination.settings, request.progress)))
    sound = []
    for item in items:
        item = as_word(item, request.layout.html is False) if request.into == WORDS else item
        item = item._replace(front=fill.lemma(entry_of(item, language))) if as_lemmas and item.front else item
        if item.torn:
            report.skip(item.place, _('a quote is never closed, so this row is skipped; end its cell with "'))
        elif not item.front:
            report.skip(item.place, _("this row has no word or question, and is skipped; fill that in"))
        else:
            sound.append(item)

    def conclude(_merged: Merged) -> None:
        faults = report.warnings[start:]
        if items and len(faults) == len(items) and not (report.added or report.updated or report.not_carried):
            raise fill.missing or LearnError(
                _("no row could be imported; the first: {cause} (for columns, see --separator)", cause=faults[0])
            )
        if fill.missing and fill.was_needed:
            report.warnings.insert(start, str(fill.missing))
        if fill.was_put_off:
            report.remarks.append(
                _("`learn words refresh` adds a dictionary's examples and senses where they are missing.")
            )
        afterwards()

    name = request.name
    if request.into == WORDS:
        words = _without_inflections(_without_markup(words_of(sound, language), report), fill, report)
        return Incoming(report, words=WordList(words, list_tag(name), fill), conclude=conclude)
    if not any("{{c" in item.front or any(c.role != roles.EXAMPLE for c, _text in item.parts) for item in sound):
        sound = [_explained(item, fill, language) for item in sound]
    return Incoming(report, name, [note_of(item, name) for item in sound], conclude=conclude)


class _Filler:
    """Gives a list's words the dictionary's entry, below any meanings that they have."""

    def __init__(self, settings: Settings, progress: Progress) -> None:
        self._settings, self._progress = settings, progress
        self.missing: LearnError | None = None
        self.was_needed = self.was_put_off = False
        self._additions = 0

    @cached_property
    def _library(self) -> Library | None:
        try:
            return library_of(self._settings, progress=self._progress)
        except LearnError as error:
            self.missing = error
            return None

    @cached_property
    def _is_at_hand(self) -> bool:
        """A list that has all its meanings does not wait for a first dictionary to be built."""
        return any(any(folder.glob(f"*{SUFFIX}")) for folder in (built_folder(), added_folder()))

    def __call__(self, entry: WordEntry) -> WordEntry | None:
        self.was_needed |= not entry.meanings
        self._additions += bool(entry.meanings)
        if entry.meanings and (self._additions > _MOST_ADDED_TO or not (self.was_needed or self._is_at_hand)):
            self.was_put_off = True
            return None
        if not (fresh := self._library and entry_for(self._library, entry)):
            return None
        # A list may give every word a capital, and the dictionary knows which have one.
        filled = filled_in(entry if entry.meanings else entry.without("headword"), fresh)
        return with_sentences_filed(self._library, filled)

    def lemma(self, entry: WordEntry) -> str:
        return self._library.lemma(entry.key) if self._library else entry.key

    def close(self) -> None:
        if library := vars(self).get("_library"):
            library.close()


def _without_markup(words: Sequence[Word], report: ImportReport) -> list[Word]:
    for word in (word for word in words if is_markup(word.entry.key)):
        report.skip(word.place, _("'{text}' is no word, and is skipped; correct it", text=word.entry.headword[:40]))
    return [word for word in words if not is_markup(word.entry.key)]


def _without_inflections(words: Sequence[Word], fill: _Filler, report: ImportReport) -> list[Word]:
    """A bare form of a word that the list has too would be a second card with the same meanings."""
    keys, kept = {word.entry.key for word in words}, []
    for word in words:
        is_bare = word.entry.kind == WORD and word.entry.fields.keys() <= {"tags", "headword"}
        if is_bare and (lemma := fill.lemma(word.entry)) != word.entry.key and lemma in keys:
            message = _(
                "'{form}' is a form of '{word}', which the list has too; give it a meaning to study it apart",
                form=word.entry.headword,
                word=lemma,
            )
            report.skip(word.place, message)
        else:
            kept.append(word)
    return kept


def _explained(item: Item, fill: _Filler, language: str) -> Item:
    entry = fill(entry_of(item, language))
    lines = [entry.text("phonetic"), *(f"{m.pos} {m.text}".strip() for m in entry.meanings[:4])] if entry else []
    return item._replace(parts=[(Column(roles.BACK), line) for line in lines if line] + item.parts)


def _likely_choice(language: str, sheet: Sheet, items: Sequence[Item]) -> str:
    """The vocabulary takes words of the language being learnt. In doubt it is a deck, which can hold anything."""
    sample = items[:_SAMPLE]

    def mostly(tests: Iterator[object]) -> bool:
        return sum(map(bool, tests)) > 0.7 * len(sample)

    wide = language in ("zh", "yue", "ja", "ko")
    if sheet.table.directives or not mostly(
        has_cjk(item.front) == wide and item.front.count(" ") < 5 and not re.search(r"[?？{]|^\W*\d", item.front)
        for item in sample
    ):
        return DECK
    if sheet.table.separator == "@" or sheet.names_words or sheet.has(roles.PHONETIC) or sheet.has(roles.POS):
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
        yield _("Columns, parted by {separator}: {all}", separator=name_of(table.separator), all=columns)
    elif len(sheet.columns) > 1 and not table.separator:
        yield _("Columns of {sheet}: {all}", sheet=table.place, all=columns)


def _json_value(text: str, place: str) -> Any:
    lines = [line for line in text.split("\n") if line.strip()]
    if lines[1:] and all(line.startswith("{") and line.rstrip().endswith("}") for line in lines):
        text = f"[{','.join(lines)}]"
    try:
        value = json.loads(text, parse_constant=finite_number, parse_float=finite_number)
        if "\\ud" in text.lower():
            json.dumps(value, ensure_ascii=False).encode()
        if depth_of(value) > limits.NESTING + 5:
            raise RecursionError
    except RecursionError:
        raise LearnError(_("this is nested more than {depth} deep; flatten it", depth=limits.NESTING), place) from None
    except ValueError as error:
        cause = getattr(error, "msg", getattr(error, "reason", "number"))
        message = _("this is not valid JSON ({cause}); check the commas, quotes and brackets", cause=reported(cause))
        raise LearnError(message, place, getattr(error, "lineno", 1)) from None
    return value if isinstance(value, dict | list) else []


def _json_table(value: Any, place: str) -> Table:
    """Of a list of words or of records, which an object may hold or stand for."""
    if isinstance(value, dict) and len(lists := [v for v in value.values() if isinstance(v, list)]) == 1:
        value = lists[0] if all(isinstance(record, dict) for record in lists[0]) else value
    if isinstance(value, dict):
        value = [{"word": k, **v} if isinstance(v, dict) else {"front": k, "back": v} for k, v in value.items()]
    names = list(dict.fromkeys(key for record in value if isinstance(record, dict) for key in record))[:_MOST_COLUMNS]
    rows = []
    for number, record in enumerate(value, 1):
        cells = map(record.get, names) if isinstance(record, dict) else record if type(record) is list else [record]
        if any(texts := list(map(_text, cells))):
            rows.append(Row(number, texts))
    return Table(place, rows, names=names)


def _text(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(filter(None, map(_text, value.values())))
    if isinstance(value, list):
        return "\n".join(filter(None, map(_text, value)))
    return "" if value is None else str(value).strip()
