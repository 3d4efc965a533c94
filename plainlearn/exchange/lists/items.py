"""The items of a list: its rows, with each cell put to its use."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from plainlearn.exchange.anki.names import tags_of
from plainlearn.exchange.lists import roles
from plainlearn.exchange.lists.columns import Column, Sheet
from plainlearn.exchange.lists.glossary import without_item_mark
from plainlearn.exchange.lists.headings import is_heading, tag_of
from plainlearn.exchange.lists.rows import Row
from plainlearn.exchange.lists.titles import SAMPLE

_UNNAMED_SHEET = re.compile(r"(?i)^(?:sheet|工作表|blad|tabelle) ?\d*$")
_BEYOND = Column(roles.BACK)
# In the names of Anki's own note types.
_REVERSED, _OPTIONAL = re.compile("(?i)reversed card|翻转|反转|umgekehrte"), re.compile("(?i)optional|可选")


class Item(NamedTuple):
    # The file and line, for messages.
    place: str
    front: str
    # The other cells that hold something to learn, in their order.
    parts: list[tuple[Column, str]]
    tags: tuple[str, ...] = ()
    deck: str = ""
    guid: str = ""
    reverse: bool = False
    torn: bool = False
    # Whether its source says that the learner has mastered it.
    known: bool = False

    def texts(self, role: str) -> list[str]:
        return [text for column, text in self.parts if column.role == role]


def items_of(sheet: Sheet) -> Iterator[Item]:
    table, columns = sheet.table, sheet.columns
    lone = (row.filled[0] for row in (*sheet.titles, *sheet.rows) if row.cells.count("") == len(row.cells) - 1)
    has_units = sum(bool(tag_of(text)) for text in lone) > 1
    common = (*tags_of(table.directives.get("tags", "")), *_tags(_UNNAMED_SHEET.sub("", table.sheet), "sheet"))
    unit = _tags(next((tag for row in sheet.titles[::-1] if has_units and (tag := tag_of(row.filled[0]))), ""), "")
    is_plain = [column.role for column in columns] == [roles.FRONT, roles.BACK] and not table.directives
    usual = Counter(len(row.cells) for row in sheet.rows[:SAMPLE] if not row.has_space_before(1)).most_common(1)
    is_tight = bool(usual) and usual[0][1] * 2 >= len(sheet.rows[:SAMPLE])
    for row, below in zip_longest(sheet.rows, sheet.rows[1:]):
        if is_plain and len(row.cells) == 2 and all(row.cells) and not row.torn:
            yield Item(f"{table.place}:{row.line}", row.cells[0], [(columns[1], row.cells[1])], common + unit)
            continue
        if row.cells.count("") == len(row.cells) - 1 and _parts_the_list(row.filled[0], below):
            unit = _tags(tag_of(row.filled[0]), "") or unit if has_units else ()
            continue
        front, parts, tags, given = "", [], (*common, *unit), dict(table.directives)
        options = ""
        is_spaced = row.has_space_before(1) and not (is_tight and _has_comma_in_front(row, usual[0][0]))
        for index, text in enumerate(row.cells if is_spaced else _rejoined(row, sheet)):
            column = columns[index] if index < len(columns) else _BEYOND
            if not text or column.role == roles.IGNORED:
                continue
            if column.role == roles.FRONT:
                front = text
            elif column.role == roles.TAGS:
                is_ankis = "tags column" in table.directives
                tags += tags_of(text) if is_ankis else _tags(text, column.name)
            elif column.role == roles.OPTION:
                options += f"\n\n{text}" if re.match(f"{column.name}[.、．)]", text) else f"\n\n({column.name}) {text}"
            elif column.role in (roles.DECK, roles.GUID, roles.NOTETYPE):
                given[column.role] = text
            else:
                parts.append((column, text))
        reverse = bool(_REVERSED.search(notetype := given.get(roles.NOTETYPE, "")))
        if reverse and _OPTIONAL.search(notetype):
            # Its third field only says whether to ask both ways.
            reverse, parts = len(parts) > 1, parts[:1]
        deck, guid = given.get(roles.DECK, "").replace("::", "/"), given.get(roles.GUID, "")
        yield Item(f"{table.place}:{row.line}", front and front + options, parts, tags, deck, guid, reverse, row.torn)


def _parts_the_list(text: str, below: Row | None) -> bool:
    """A lone letter stands above words that start with it. Elsewhere "I" is a word."""
    if len(text) == 1 and below and not is_heading(below.filled[0]):
        return any(without_item_mark(cell).upper().startswith(text) for cell in below.filled[:2]) and is_heading(text)
    return is_heading(text)


def _has_comma_in_front(row: Row, width: int) -> bool:
    """As `Paris, France,a capital` has, among rows like `dog,an animal`."""
    return len(row.filled) > width and any(not row.has_space_before(i) for i in range(2, len(row.filled)))


def _rejoined(row: Row, sheet: Sheet) -> list[str]:
    """In `run,to go, to work` the second comma is the meaning's own."""
    separator, columns = sheet.table.separator, sheet.columns
    if separator not in (",", ";"):
        return row.cells
    cells = row.cells[:1]
    for index, text in enumerate(row.cells[1:], 1):
        if text and row.has_space_before(index) and not (len(cells) < len(columns) and columns[len(cells)].name):
            cells[-1] += f"{separator} {text}"
        else:
            cells.append(text)
    return cells


@lru_cache(maxsize=4096)
def _tags(cell: str, column: str) -> tuple[str, ...]:
    """Spaces part the tags of a column called so, unless commas do. "Unit 3" in any other column is one tag."""
    names = re.split(r"[,;，；、|]", cell)
    if len(names) == 1 and re.match(r"(?i)$|tag|标签|標籤|タグ", column):
        names = cell.split()
    names = [f"{column} {name}".lower() if name.isdigit() and column else name for name in names]
    return tuple(filter(None, ("-".join(name.split()).lstrip("#").replace("::", "/") for name in names)))
