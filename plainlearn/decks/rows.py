"""The rows of a Markdown table or a CSV file: finding them, parting one into cells, and writing one."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from plainlearn.workspace.content import Columns
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.verbatim import Fences, opener, verbatim_spans

PIPE = "|"
_PIPE = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r" {0,3}\|?(?: *+:?-++:? *+\|)*+(?: *+:?-++:?)?\s*+")
_REMARK = re.compile(r"(?<=\|) *+<!--[^|>]*-->\s*$")
_CSV_REMARK = re.compile("# (?:sync conflict:|edited by the model) ")
_BRACKETED = re.compile(r"\[\[[^\[\]]{1,300}\]\]|!\[[^\[\]]{1,300}\](?=\()")
_BREAK = re.compile(r"(?i)((?<!`)`[^`]+`(?!`))|<br ?/?>")
_OTHER_BLOCK = re.compile(r"#{1,6} |>|(?:[QAC]|Explain|Argue|Extra)[:：]")
_TWO_CELLS = re.compile(r"[^,;\s] *[,;\t]+ *[^,;\s]")
_TOP, _MOST_TITLES = 20_000, 10
_CONFLICT_START, _CONFLICT_END = "<<<<<<<", ">>>>>>>"


class Row(NamedTuple):
    line: int
    last: int
    cells: list[str]


class Table(NamedTuple):
    line: int
    columns: Columns
    rows: list[Row]
    # In a CSV file, the rows in which a merge or a model has left its mark.
    remarks: Sequence[Row] = ()


def markdown_tables(lines: Sequence[str], start: int) -> tuple[list[Table], list[int]]:
    """Those outside fences, comments and conflicts, and the first line of each run of rows that has no header.

    A table goes on after comments and empty lines, which a merge may leave in it.
    """
    strays = []
    tables: list[Table] = []
    fences, index, is_open = Fences(lines), start, False
    # Once one search for the end of a comment or conflict has failed, so would every later one.
    endless: set[str] = set()
    while index < len(lines):
        line = lines[index]
        if run := opener(line):
            index, is_open = fences.end(index, run) or index, False
        elif line.startswith(("<!--", _CONFLICT_START)):
            end = "-->" if line.startswith("<!--") else _CONFLICT_END
            found = (i for i in range(index, len(lines)) if end in lines[i])
            if end in endless or (last := next(found, None)) is None:
                endless.add(end)
            else:
                index = last
        elif PIPE not in line or _OTHER_BLOCK.match(line):
            is_open = is_open and not line.strip()
        elif index + 1 < len(lines) and _is_rule(lines[index + 1], is_open and PIPE in lines[index - 1]):
            tables.append(Table(index + 1, Columns(tuple(table_cells(line)), PIPE), []))
            index, is_open = index + 1, True
        elif is_open and (lines[index - 1].strip() or line.startswith(PIPE)):
            if not _is_rule(line, amid_rows=True):
                tables[-1].rows.append(Row(index + 1, index + 1, table_cells(line, len(tables[-1].columns.names))))
        else:
            is_open = False
            if line.startswith(PIPE) and not lines[index - 1].startswith(PIPE):
                strays.append(index + 1)
        index += 1
    return tables, strays


def _is_rule(line: str, amid_rows: bool) -> bool:
    """A row may have a dash or two in each cell."""
    return ("---" if amid_rows else "-") in line and PIPE in line and _RULE.fullmatch(line) is not None


def table_cells(line: str, count: int = 0) -> list[str]:
    return [_read_cell(line[start:end]) for start, end in _cell_spans(line, count)]


def _cell_spans(line: str, count: int) -> list[tuple[int, int]]:
    """A pipe in code, maths or a wiki link needs no backslash, provided that the row then has `count` cells."""
    line = (_REMARK.sub("", line) if "<!--" in line else line).rstrip()
    pipes = [pipe.start() for pipe in _PIPE.finditer(line)]
    edges = [-1] * (not line.lstrip().startswith(PIPE)) + pipes + [len(line)] * (pipes[-1:] != [len(line) - 1])
    if count and len(edges) - 1 > count:
        kept = [*(span[:2] for span in verbatim_spans(line)), *(link.span() for link in _BRACKETED.finditer(line))]
        inside = {offset for start, end in kept for offset in range(start, end)}
        if len(outside := [edge for edge in edges if edge not in inside]) - 1 == count:
            edges = outside
    return [(start + 1, end) for start, end in pairwise(edges)]


def _read_cell(text: str) -> str:
    text = text.replace("\\|", PIPE)
    return (_BREAK.sub(lambda found: found[1] or "\n", text) if "<" in text else text).strip()


def _as_cell(text: str) -> str:
    return text.strip().replace(PIPE, "\\|").replace("\n", "<br>")


def fits_a_cell(text: str) -> bool:
    """Whether a Markdown table would give it back as it is."""
    return _read_cell(_as_cell(text)) == text.strip() and "\r" not in text and "```" not in text


def csv_table(file: str, text: str) -> Table:
    """Its header names the columns, and shows what stands between them. A title may stand above it."""
    lines = re.sub('"[^"]*"', "x", text[:_TOP]).lstrip("\n").split("\n")
    head = next((line for line in lines[:_MOST_TITLES] if _TWO_CELLS.search(line)), "")
    delimiter = "\t" if file.lower().endswith(".tsv") else max(",;\t", key=head.count)
    rows = [row for row in _records(file, text, delimiter) if any(row.cells)]
    rows = rows[_count_titles(rows) :]
    if not rows:
        return Table(1, Columns((), delimiter), [])
    names = tuple(rows[0].cells)
    notes: list[Row] = []
    remarks: list[Row] = []
    for row in rows[1:]:
        (remarks if _CSV_REMARK.match(row.cells[0]) and not any(row.cells[1:]) else notes).append(row)
    return Table(rows[0].line, Columns(names, delimiter), notes, remarks)


def _count_titles(rows: Sequence[Row]) -> int:
    """A title fills one cell. So does the header of a single column, but then no two wider rows follow each other."""
    wide = next((place for place, row in enumerate(rows[:_MOST_TITLES]) if sum(map(bool, row.cells)) > 1), 0)
    return wide if wide + 1 < len(rows) and len(rows[wide].cells) == len(rows[wide + 1].cells) else 0


def _records(file: str, text: str, delimiter: str) -> Iterator[Row]:
    lines, done = io.StringIO(text, newline="\n").readlines(), 0
    while done < len(lines):
        skipped = done
        rest = (lines[index] for index in range(skipped, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True)
        try:
            for cells in reader:
                first, done = done + 1, skipped + reader.line_num
                yield Row(first, done, [cell.strip() for cell in cells])
        except csv.Error:
            if delimiter != "\t" or skipped + reader.line_num > done + 1:
                message = _(
                    'a quotation mark in this row is out of place or never closed; write "" for one inside quotes'
                )
                raise LearnError(message, file, done + 1) from None
            # Many programs write tabs between cells and quote nothing.
            done += 1
            yield Row(done, done, [cell.strip() for cell in lines[done - 1].split("\t")])


def cells_of(text: str, columns: Columns) -> list[str]:
    """Of a row that was read before, with one for each column."""
    count = len(columns.names)
    cells = table_cells(text, count) if columns.delimiter == PIPE else next(_records("", text, columns.delimiter)).cells
    return (cells + [""] * count)[:count]


def as_row(cells: Sequence[str], delimiter: str) -> str:
    if delimiter == PIPE:
        return f"| {' | '.join(map(_as_cell, cells))} |"
    written = io.StringIO()
    csv.writer(written, delimiter=delimiter, lineterminator="\n").writerow(cells)
    return written.getvalue().removesuffix("\n")


def with_cells(text: str, columns: Columns, cells: Sequence[str]) -> str:
    """In a Markdown table, the cells that stay keep their spelling and padding."""
    if (old := cells_of(text, columns)) == list(cells):
        return text
    if columns.delimiter != PIPE or len(spans := _cell_spans(text, len(old))) < len(old):
        return as_row(cells, columns.delimiter)
    for (start, end), before, after in reversed(list(zip(spans, old, cells, strict=False))):
        if before != after:
            text = text[:start] + f" {_as_cell(after)} ".ljust(end - start) + text[end:]
    return text


def with_remark(row: str, delimiter: str, remark: str) -> str:
    """Markdown shows nothing that follows a row's last cell, whereas a line between rows would end the table."""
    if delimiter != PIPE:
        return f"{as_row([f'# {remark}'], delimiter)}\n{row}"
    row = _REMARK.sub("", row).rstrip()
    return f"{row}{'' if row.endswith(PIPE) else ' |'} <!-- {remark.replace(PIPE, '')} -->"
