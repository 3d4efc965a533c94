"""Where a table's title and header end, and its items begin."""

import re
from collections.abc import Callable, Sequence

from plainlearn.exchange.lists.glossary import has_cjk, starts_with_pos
from plainlearn.exchange.lists.headings import is_heading
from plainlearn.exchange.lists.lines import GLOSSARY
from plainlearn.exchange.lists.roles import FRONT, LANGUAGE, WORD, is_header, names_subject, role_named
from plainlearn.exchange.lists.rows import Row, Table
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

# How many rows are looked at to tell what a table is like.
SAMPLE = 200
_TITLE_ROWS = 10


def mostly(cells: Sequence[str], test: Callable[[str], bool]) -> bool:
    return sum(map(test, cells)) > 0.6 * len(cells)


def is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[\d.,]+%?", text))


def header_at(table: Table, wanted: bool | None) -> int | None:
    if wanted is False or not table.rows or (wanted is None and (table.names or table.directives)):
        return None
    top = table.rows[:_TITLE_ROWS]
    for index, row in enumerate(top):
        if is_header(row.cells) and all(_may_be_title(above, row) for above in top[:index]):
            return index
    first = first_item(table)
    if wanted:
        return first
    head, below = table.rows[first], table.rows[first + 1 : SAMPLE]
    named = [role for cell in head.filled if (role := role_named(cell)) and len(cell) > (cell.isascii())]
    if len(head.filled) == 1:
        return first if named and named[0] in (WORD, FRONT, LANGUAGE) and not _has_columns(table.rows) else None
    if _names_subjects(head, below):
        return first
    if (named or len(below) >= 5) and _stands_out(head, below, alone=bool(named)):
        return first
    if named and role_named(head.filled[0]) in (WORD, FRONT) and not has_cjk(head.filled[1]):
        message = _("'{row}' could name the columns, or be the first item; say --header or --no-header",
                    row=", ".join(head.filled)[:60])  # fmt: skip
        raise LearnError(message, table.place, head.line)
    return None


def _names_subjects(head: Row, below: list[Row]) -> bool:
    """`Country,Capital` does. `country,国家` is an item, and so is `city,state` above `date,year`."""
    cells, fronts = head.filled, [row.filled[0] for row in below]
    if not fronts or len(set(map(has_cjk, cells))) > 1 or len(set(map(str.lower, cells))) < len(cells):
        return False
    if not any(map(names_subject, cells)) or mostly(fronts, names_subject):
        return False
    stands_out = names_subject(cells[0]) and all(cell[0].isupper() for cell in cells) and mostly(fronts, str.islower)
    return stands_out or all(names_subject(cell) or role_named(cell) for cell in cells)


def _may_be_title(row: Row, header: Row) -> bool:
    is_apart = row.line + 1 < header.line or (row.has_space_before(1) and not header.has_space_before(1))
    is_dated = re.search(r"\d{4}|[:：]$", row.filled[0]) or re.search(r"\d{4}", row.filled[-1])
    return len(row.filled) < len(header.filled) or is_apart or bool(is_dated)


def _stands_out(head: Row, below: list[Row], alone: bool) -> bool:
    """Whether a row is unlike those under it. For one with a column's name, a capital is enough, or standing first."""
    for index, cell in enumerate(head.cells):
        column = [row.cells[index] for row in below if len(row.filled) > 1 and row.cells[index:] and row.cells[index]]
        if not cell or not column or len(cell) > 30 or re.search(r"\d", cell):
            continue
        if alone and any(not test(cell) and mostly(column, test) for test in (has_cjk, str.islower, is_number)):
            return True
        if all(map(is_number, column)) or (has_cjk(cell) and not any(map(has_cjk, column))):
            return True
    return False


def first_item(table: Table) -> int:
    """Lines above the first full row are a title, unless they could be words that lack a meaning."""
    rows = table.rows
    if not _has_columns(rows):
        return _first_word(rows)
    # In a glossary, a title such as "CET4 词汇" looks like a word with its meaning.
    full = [row for row in rows[:SAMPLE] if len(row.filled) > 1]
    marked = table.separator == GLOSSARY and sum(map(_is_marked, full)) * 2 > len(full)
    for index, row in enumerate(rows[: 3 * _TITLE_ROWS]):
        text = row.filled[0]
        if len(row.filled) == 1:
            is_item = bool(re.search(r"\{\{c|[?？]$|^[a-zà-ÿ'-]+( [a-zà-ÿ'-]+)?$", text))
            is_item = is_item and not (text.islower() and rows[index + 1 :] and rows[index + 1].line > row.line + 1)
        elif table.separator == "," and _is_prose(row, rows[index + 1 : SAMPLE]):
            continue
        else:
            is_item = not marked or text.islower() or _is_marked(row)
        if is_item or row.torn:
            return index
    return 0


def _has_columns(rows: list[Row]) -> bool:
    return sum(len(row.filled) > 1 for row in rows[:SAMPLE]) * 2 >= len(rows[:SAMPLE])


def _is_prose(row: Row, others: list[Row]) -> bool:
    """As "My words, week 3" is, above rows that have no space after their commas."""
    is_spaced = row.has_space_before(1) and row.cells[0][:1].isupper() and not row.cells[0].endswith("?")
    return is_spaced and len(others) > 1 and not any(other.has_space_before(1) for other in others)


def _is_marked(gloss: Row) -> bool:
    return bool(gloss.cells[1]) or starts_with_pos(gloss.cells[-1])


def _first_word(rows: list[Row]) -> int:
    """Above a bare list, a title is in another script than the words, or is longer than any of them."""
    below = [row.filled[0] for row in rows[3:SAMPLE] or rows[1:] if not is_heading(row.filled[0])]
    for index, row in enumerate(rows[: min(3, len(rows) - 1)]):
        text = " ".join(row.filled)
        foreign = has_cjk(text) and not mostly(below, has_cjk) and len(row.filled) == 1
        wordy = " " in text and not text.islower() and all(word.count(" ") < text.count(" ") for word in below[-100:])
        if not (is_heading(text) or foreign or (wordy and len(row.filled) == 1 and "{{c" not in text)):
            return index
    return min(3, max(len(rows) - 1, 0))
