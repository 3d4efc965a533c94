"""Splitting text into rows of cells."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

_MOST_SPACED = 100


class Row(NamedTuple):
    line: int
    cells: list[str]
    # Whether a quote opens a cell and nothing closes it.
    torn: bool = False
    # The indexes of the cells that have a space before them, as after a comma in prose.
    spaced: Sequence[int] = ()

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Table(NamedTuple):
    # For messages: the file, and its sheet if it has several.
    place: str
    rows: list[Row]
    # What stood between the cells, if this was text.
    separator: str = ""
    # The names of the columns, where something other than the first row gives them.
    names: Sequence[str] = ()
    # The `#key:value` lines of an Anki export.
    directives: Mapping[str, str] = {}
    sheet: str = ""


def split_rows(text: str, separator: str, first_line: int = 1, row_separator: str = "\n") -> Iterator[Row]:
    """Rows that hold something. Quotes work as in CSV where they fit, and are text where they do not.

    The csv module takes no separator of several characters, and lets one stray quote swallow the rest of a file.
    """
    if '"' not in text:
        line, has_spaces = first_line, f"{separator} " in text
        for record in text.split(row_separator):
            parts = record.split(separator)
            if any(cells := [part.strip() for part in parts]):
                yield Row(line, cells, False, _spaced(parts) if has_spaces else ())
            line += record.count("\n") + row_separator.count("\n")
        return
    end = f"{re.escape(row_separator)}|{re.escape(separator)}|\\Z"
    pad = "" if separator.startswith(" ") else " *+"
    cell = re.compile(rf'(?s)(?:{pad}"((?:[^"]++|"")*+)"{pad}|(.*?))({end})')
    parts, torn, start, line = [], False, 0, first_line
    for match in cell.finditer(text):
        quoted, plain, closer = match.groups()
        parts.append(plain if quoted is None else quoted.replace('""', '"').strip())
        torn = torn or (quoted is None and plain.count('"') == 1 and plain.lstrip().startswith('"'))
        if closer != separator:
            if any(cells := [part.strip() for part in parts]):
                # What is separated by tabs is seldom quoted at all.
                yield Row(line, cells, torn and separator in ",;", _spaced(parts))
            line += text.count("\n", start, match.end())
            parts, torn, start = [], False, match.end()


def _spaced(parts: list[str]) -> list[int]:
    return [index for index, part in enumerate(parts[:_MOST_SPACED]) if part.startswith(" ")]
