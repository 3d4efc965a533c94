"""Notes with fields: the cards that a deck's templates make of the rows of a table, or of the items of a list."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from plainlearn.decks.header import Header
from plainlearn.decks.notes import NoteReader
from plainlearn.decks.rows import PIPE, Row, Table, csv_table, markdown_tables
from plainlearn.decks.templates import TAGS, NoteType, Template, field_key, fields_in, filled
from plainlearn.workspace import values
from plainlearn.workspace.content import Content, Reading, Span
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import _

_TAGS = field_key(TAGS)


class FieldNote(NamedTuple):
    # Markdown, by the field's name.
    fields: Mapping[str, str]
    tags: Sequence[str] = ()


class FieldReader:
    def __init__(self, note_type: NoteType, header: Header, notes: NoteReader) -> None:
        self._note_type, self._header, self._notes = note_type, header, notes
        self.named = note_type.named
        self._templates = note_type.templates
        self._names = [template.name for template in note_type.templates]
        self._wordings = {t.name: crc32(f"{t.q}\0{t.a}\0{t.c}".encode()) for t in note_type.templates}

    @property
    def _has_all_templates(self) -> bool:
        return len(self._templates) == len(self._names) and not self._note_type.has_faults

    def require(self, present: Iterable[str], line: int = 0, is_list: bool = False) -> None:
        """A template that names a field which no note has gives no cards. `line` is for one that another file holds.

        The items of a list leave out their empty fields, so there it is a fault only if it looks like a slip.
        """
        known = {field_key(name): name for name in (*self._note_type.fields, *present, TAGS) if name}
        sound, unshown = [], [key for key in known if key not in self.named]
        for template in self._templates:
            names = (name for text in template.sides.values() for name in fields_in(text))
            if unknown := next((name for name in names if field_key(name) not in known), None):
                message = _(
                    "the template '{template}' names '{name}', which is no field; the fields are {names}",
                    template=template.name,
                    name=unknown,
                    names=", ".join(list(known.values())[:30]),
                )
                if not is_list or self._note_type.fields or values.closest(field_key(unknown), unshown, 0.8):
                    self._notes.report(line or template.line, message)
                    continue
                message = _("no note has the field '{name}'; correct it, or list the deck's 'fields'", name=unknown)
                self._notes.report(template.line, message, "note")
            sound.append(template)
        self._templates = tuple(sound)

    def table(self, table: Table) -> None:
        names = table.columns.names
        keys = [field_key(name) for name in names]
        if twice := next((name for n, name in enumerate(names) if name and keys.index(keys[n]) < n), None):
            self._notes.report(table.line, _("two columns are named '{name}'; rename one", name=twice))
            return
        for name in names if self._note_type.fields else ():
            self.check_name(name, table.line)
        for row in table.rows:
            if not any(row.cells):
                continue
            is_header = [field_key(row.cells[0])] == keys[:1] and [field_key(cell) for cell in row.cells] == keys
            if not is_header and self._is_even(row, table):
                self._notes.columns[row.line] = table.columns
                cells = row.cells + [""] * (len(names) - len(row.cells))
                self.note({n: cell for n, cell in zip(names, cells, strict=False) if n}, Span(row.line, row.last))

    def _is_even(self, row: Row, table: Table) -> bool:
        count, wanted = len(row.cells), len(table.columns.names)
        if any(row.cells[wanted:]):
            if table.columns.delimiter == PIPE:
                remedy = _("write \\| for a pipe inside a cell")
            else:
                remedy = _("put quotation marks around a cell that holds the separator")
            message = _(
                "this row has {n} cells and the header {wanted}; {remedy}", n=count, wanted=wanted, remedy=remedy
            )
            self._notes.report(row.line, message)
            return False
        if count < wanted:
            remedy = _("the last ones are taken for empty, so add those that are missing")
            message = _(
                "this row has {n} cells and the header {wanted}; {remedy}", n=count, wanted=wanted, remedy=remedy
            )
            self._notes.report(row.line, message, "warning")
        return True

    def check_name(self, name: str, line: int, others: Iterable[str] = ()) -> None:
        """Unless the deck lists its fields, one that no template shows is in order, if it is no slip for an `other`."""
        if not name or (key := field_key(name)) in self.named or key == _TAGS:
            return
        if self._note_type.fields:
            message = _("'{name}' is not among the deck's 'fields'; add it there, or correct it", name=name)
            self._notes.report(line, message, "warning")
        elif meant := values.closest(key, [other for other in others if other in self.named], 0.8):
            message = _("no template shows '{name}'; did you mean '{meant}'?", name=name, meant=self.named[meant])
            self._notes.report(line, message, "warning")

    def note(self, given: Mapping[str, str], span: Span, tags: Sequence[str] | None = None) -> None:
        """`tags` is for a note whose own are no plain text."""
        notes, line = self._notes, span.first
        by_key = {field_key(name): text for name, text in given.items()}
        own = values.tags(by_key.get(_TAGS, "")) if tags is None else tags
        header = self._header._replace(tags=tuple(dict.fromkeys((*self._header.tags, *own)))) if own else self._header
        fields = {name: text for name, text in given.items() if field_key(name) != _TAGS}
        fields |= {name: "" for key, name in self.named.items() if key not in by_key and key != _TAGS}
        if not notes.fits(whole := "\0".join(sorted(filter(None, fields.values()))), line):
            return
        notes.spans[line] = span
        names = {field_key(name): name for name in given}
        start, problems = len(notes.cards), len(notes.problems)
        for template in self._templates:
            self._cards(template, by_key, names, line, header)
        cards, notes.cards[start:] = notes.cards[start:], []
        if notes.siblings_fit(len(cards), whole, line):
            note = whole if len(cards) > 1 else None
            notes.cards += (
                card._replace(note=note, details={**(card.details or {}), "note": fields}) for card in cards
            )
        if not cards and problems == len(notes.problems) and self._has_all_templates:
            notes.report(line, _("this note gives no card; fill in the fields that a template shows"), "warning")

    def _cards(
        self, template: Template, fields: Mapping[str, str], names: Mapping[str, str], line: int, header: Header
    ) -> None:
        notes, start = self._notes, len(self._notes.cards)
        sides = [filled(side, fields) for side in ([template.c] if template.c else [template.q, template.a])]
        if any(side.is_empty for side in sides):
            return
        if template.c:
            notes.cloze(sides[0].text, line, header._replace(syntax="default", compare_syntaxes=False))
        elif notes.fits(sides[0].text + sides[1].text, line):
            notes.cards.append(Content("basic", sides[0].text, sides[1].text, line, header.deck, header.tags))
        details = {
            "template": template.name,
            "wording": self._wordings[template.name],
            "templates": self._names,
            "shown": list(dict.fromkeys(names[key] for side in sides for key in side.shown)),
        }
        notes.cards[start:] = [
            card._replace(details={**(card.details or {}), **details}) for card in notes.cards[start:]
        ]
        if template.extra and not (extra := filled(template.extra, fields)).is_empty:
            notes.add_extra(start, extra.text, line)


def read_tables(lines: list[str], start: int, note_type: NoteType, header: Header, notes: NoteReader) -> None:
    """A table that has none of the fields is prose. The lines of the others become rules, which end any card."""
    reader, (tables, strays) = FieldReader(note_type, header, notes), markdown_tables(lines, start)
    ours = [table for table in tables if any(field_key(name) in reader.named for name in table.columns.names)]
    if tables:
        reader.require(name for table in ours or tables for name in table.columns.names)
    for table in ours:
        reader.table(table)
        for index in (table.line - 1, table.line, *(row.line - 1 for row in table.rows)):
            lines[index] = "---"
    for line in strays:
        notes.report(line, _("this row is in no table; put it below a header and its line of |---|---|"), "warning")


def read_csv_deck(file: str, text: str, header: Header) -> Reading:
    """`header` is that of the deck beside it."""
    notes = NoteReader(file, [])
    if not header.note_type or header.note_type.has_faults:
        # With an error in their own file, the cards that are missing are not taken for deleted.
        notes.report(1, _("cards are missing here, since a template in the deck of the same name has a fault"))
    if not header.note_type:
        return notes.reading()
    if marker := next((n for n, line in enumerate(text.split("\n"), 1) if line.startswith("<<<<<<< ")), 0):
        return Reading(
            [], [Problem(file, marker, "error", _("the cards in this merge conflict are skipped; resolve it"))]
        )
    table, reader = csv_table(file, text), FieldReader(header.note_type, header, notes)
    if table.columns.names:
        reader.require(table.columns.names, table.line)
        reader.table(table)
    notes.note_type = header.note_type
    return notes.reading()
