"""The table in a text without columns: a word on each line, with its meaning beside it, below it or nowhere."""

import re
from collections.abc import Sequence
from itertools import pairwise

from plainlearn.exchange.lists.glossary import CJK, has_cjk, is_sound, read_gloss, split_sound, starts_with_pos
from plainlearn.exchange.lists.headings import is_heading
from plainlearn.exchange.lists.roles import BACK, PHONETIC, WORD
from plainlearn.exchange.lists.rows import Row, Table
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

# In place of a separator.
GLOSSARY = "\0"
_LONGEST_WORD = 60
_RANK = re.compile(r"\d{1,6}\s+(?=\D)")
_CHINESE_START = re.compile(rf"[\W\d]{{0,6}}[{CJK}]")


def is_stacked(lines: Sequence[str]) -> bool:
    """Whether words stand on lines of their own, above their meanings."""
    lines = [line for line in lines if not is_heading(line)]
    pairs = sum(_is_bare(line) and _is_meaning(below) for line, below in pairwise(lines))
    return pairs > 0.6 * sum(map(_is_bare, lines)) and pairs * 10 >= len(lines) and pairs > 1


def _is_bare(line: str) -> bool:
    gloss = read_gloss(line)
    return not (_is_meaning(line) or gloss.meaning or has_cjk(gloss.word)) and gloss.word.count(" ") < 4


def _is_meaning(line: str) -> bool:
    return _goes_on(line) or bool(_CHINESE_START.match(line))


def _goes_on(line: str) -> bool:
    """A line such as "n. 港口" belongs to the word above it, but "a.m 上午" has its own."""
    is_sense = starts_with_pos(line) and not re.match(r"[a-z]\.[a-z](?![a-z.])", line)
    return is_sense or bool(split_sound(line)[0]) or (line[0] in "[/" and is_sound(line))


def lines_table(table: Table) -> Table:
    """Of a table that has each line as one cell."""
    lines = [(row.line, row.cells[0]) for row in table.rows if row.cells[0]]
    if sum(bool(_RANK.match(text)) for _line, text in lines) > 0.8 * len(lines):
        lines = [(line, text[rank.end() :] if (rank := _RANK.match(text)) else text) for line, text in lines]
    stacked = is_stacked([text for _line, text in lines[:400]])
    rows: list[Row] = []
    below: list[list[str]] = []
    for line, text in lines:
        if rows and (_goes_on(text) or (stacked and _is_meaning(text) and (text[0] in "[(（" or not is_heading(text)))):
            below[-1].append(text)
        else:
            rows.append(Row(line, _cells(text)))
            below.append([])
    rows = [_with_lines(row, texts) if texts else row for row, texts in zip(rows, below, strict=True)]
    if sum(has_cjk(row.cells[0]) for row in rows) * 2 <= len(rows):
        # A line of a Chinese preface is no entry of an English list.
        rows = [row._replace(cells=[" ".join(row.filled)]) if has_cjk(row.cells[0]) else row for row in rows]
    if sum(len(row.cells[0]) > _LONGEST_WORD and "{{c" not in row.cells[0] for row in rows) * 3 > len(rows):
        message = _("no columns were found; name them with --separator, or for running text use `learn mine`")
        raise LearnError(message, table.place)
    glossed = [row.cells[0] for row in rows if len(row.cells) > 1]
    if len(glossed) * 4 <= len(rows) and not any(map(str.islower, glossed)):
        return table._replace(rows=[row._replace(cells=[" ".join(row.filled)]) for row in rows], separator="")
    return table._replace(rows=rows, names=(WORD, PHONETIC, BACK))


def _cells(line: str) -> list[str]:
    gloss = read_gloss(line)
    if gloss.phonetic or (gloss.meaning and not is_heading(line)):
        return list(gloss) if gloss.word else [line]
    return [line if is_heading(line) else gloss.word or line]


def _with_lines(row: Row, below: list[str]) -> Row:
    word, sound, meaning = [*row.cells, "", ""][:3]
    if not sound and (is_sound(below[0]) or split_sound(below[0])[0]):
        sound, rest = split_sound(below[0]) if split_sound(below[0])[0] else (below[0], "")
        below = [rest, *below[1:]]
    return row._replace(cells=[word, sound, "\n".join(filter(None, [meaning, *below]))])
