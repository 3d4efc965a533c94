"""What each column of a table is for."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from plainlearn.exchange.lists import roles
from plainlearn.exchange.lists.glossary import is_pos, is_sound
from plainlearn.exchange.lists.roles import BACK, FRONT, IGNORED, LANGUAGE, WORD, role_named
from plainlearn.exchange.lists.rows import Row, Table
from plainlearn.exchange.lists.titles import SAMPLE, first_item, header_at, is_number, mostly
from plainlearn.exchange.transfer import Layout
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.languages import language_named
from plainlearn.workspace.messages import _

# A column that has a name and no role. Its cells are kept under that name.
OTHER = "other"


class Column(NamedTuple):
    role: str
    name: str = ""


class Sheet(NamedTuple):
    """A table without its title and header."""

    table: Table
    columns: list[Column]
    rows: list[Row]
    titles: list[Row]
    # Whether the header says that the fronts are words, of the language being learnt.
    names_words: bool = False

    def has(self, role: str) -> bool:
        return any(column.role == role for column in self.columns)


def arrange(table: Table, layout: Layout, language: str) -> Sheet:
    table = table if layout.columns or layout.header else _without_languages(table, language)
    start = header_at(table, layout.header)
    if start is None:
        first = first_item(table)
        names, titles, rows = list(table.names), table.rows[:first], table.rows[first:]
    else:
        names, titles = table.rows[start].cells, table.rows[:start]
        rows = [row for row in table.rows[start + 1 :] if row.cells != names]
        names, rows = _unfolded(names, rows)
    if layout.columns:
        return Sheet(table, _given(layout.columns), rows, titles)
    sample = [row for row in rows[:SAMPLE] if len(row.filled) > 1] or rows[:SAMPLE]
    width = max([len(names), *(index + 1 for row in sample for index, cell in enumerate(row.cells) if cell)])
    fixed = _directed(table)
    width = max([width, *(index + 1 for index in fixed)])
    options = roles.options_among(names)
    names = [options.get(i, name) for i, name in enumerate(names)]
    named = {i: roles.OPTION if i in options else role_named(name) or OTHER for i, name in enumerate(names) if name}
    named |= fixed
    cells = [[row.cells[i] for row in sample if i < len(row.cells) and row.cells[i]] for i in range(min(width, 256))]
    found = [named.get(i) or _role_of(column, i, cells, bool(fixed)) for i, column in enumerate(cells)]
    spoken = [i for i, role in enumerate(found) if role == LANGUAGE and language_named(names[i]) == language]
    order = ([i for i, role in enumerate(found) if role in wanted] for wanted in ((FRONT, WORD), (LANGUAGE, OTHER)))
    unnamed = [i for i, role in enumerate(found) if i not in named and role == BACK and cells[i]]
    front = next((group[0] for group in (next(order), spoken, sorted(next(order) + unnamed)) if group), 0)
    names_words = bool(found) and (found[front] == WORD or front in spoken)
    columns = [Column(role, names[i] if i < len(names) else "") for i, role in enumerate(found)]
    return Sheet(table, _settled(columns, front, cells), rows, titles, names_words)


def _without_languages(table: Table, language: str) -> Table:
    """Google Translate saves `English,Dutch,dog,hond`, in whichever direction each was looked up."""
    if not all(
        len(row.filled) == 4 and role_named(row.filled[0]) == role_named(row.filled[1]) == LANGUAGE
        for row in table.rows[:3]
    ) or all(map(role_named, table.rows[0].filled)):
        return table

    def pair(row: Row) -> Row:
        if len(row.filled) != 4:
            return row
        is_reversed = language_named(re.split("[(（]", row.filled[1])[0]) == language
        return Row(row.line, row.filled[:1:-1] if is_reversed else row.filled[2:])

    return table._replace(rows=list(map(pair, table.rows)), names=(WORD, BACK))


def _settled(columns: list[Column], front: int, cells: list[list[str]]) -> list[Column]:
    """One front; and if nothing is called the back, the columns that have no other use are."""
    renamed = {FRONT: OTHER, WORD: OTHER, LANGUAGE: BACK}
    settled = [c._replace(role=FRONT if i == front else renamed.get(c.role, c.role)) for i, c in enumerate(columns)]
    if not any(column.role == BACK and cells[i] for i, column in enumerate(settled)):
        spare = [i for i, column in enumerate(settled) if column.role == OTHER and not mostly(cells[i], is_number)]
        for index in spare[:1]:
            settled[index] = settled[index]._replace(role=BACK)
    return settled


def _given(names: Sequence[str]) -> list[Column]:
    found = [role_named(name.strip() or IGNORED) for name in names]
    found = [FRONT if role == WORD else role for role in found]
    if found.count(FRONT) != 1 or not set(found) <= set(roles.CHOICES):
        raise UsageError(_("--columns takes one front, and any of: {all}", all=", ".join(roles.CHOICES[1:])))
    return [Column(str(role)) for role in found]


def _directed(table: Table) -> dict[int, str]:
    """Anki's `#tags column:3` and the like."""
    given = {role: table.directives.get(f"{role} column", "") for role in (roles.TAGS, roles.DECK, roles.GUID)}
    given[roles.NOTETYPE] = table.directives.get("notetype column", "")
    return {int(number) - 1: role for role, number in given.items() if re.fullmatch("[0-9]{1,3}", number)}


def _role_of(column: list[str], index: int, columns: list[list[str]], directed: bool) -> str:
    before, after = sum(map(bool, columns[:index])), sum(map(bool, columns[index + 1 :]))
    if not before and not directed and _counts_up(column) and after > 1:
        return IGNORED
    if before and after and mostly(column, is_pos):
        return roles.POS
    return roles.PHONETIC if before and mostly(column, is_sound) else BACK


def _counts_up(cells: list[str]) -> bool:
    numbers = [int(cell.rstrip(".")) for cell in cells if re.fullmatch(r"[0-9]{1,6}\.?", cell)]
    steps = [after == before + 1 for before, after in pairwise(numbers)]
    return len(numbers) == len(cells) and bool(steps) and sum(steps) >= 0.8 * len(steps)


def _unfolded(names: list[str], rows: list[Row]) -> tuple[list[str], list[Row]]:
    """A sheet made for printing has the same columns several times, side by side."""
    starts = [index for index, name in enumerate(names) if name == next(filter(None, names))]
    blocks = list(pairwise([*starts, len(names)]))
    if len(starts) < 2 or len({tuple(filter(None, names[start:end])) for start, end in blocks}) > 1:
        return names, rows
    parts = (row._replace(cells=row.cells[start:end]) for start, end in blocks for row in rows)
    return names[starts[0] : starts[1]], [part for part in parts if any(part.cells)]
