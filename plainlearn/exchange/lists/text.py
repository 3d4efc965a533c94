"""The table in a text file: CSV and its kin, Anki's and Quizlet's exports, and one word on each line."""

import codecs
import re
from pathlib import Path

from plainlearn.exchange.lists import separators
from plainlearn.exchange.lists.glossary import has_cjk, read_gloss, without_item_mark
from plainlearn.exchange.lists.headings import is_heading
from plainlearn.exchange.lists.roles import BACK, PHONETIC, WORD, is_header
from plainlearn.exchange.lists.rows import Row, Table, split_rows
from plainlearn.exchange.transfer import Layout
from plainlearn.workspace.encoding import decode
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.files import read_limited
from plainlearn.workspace.messages import _

_DIRECTIVE = re.compile(r'(?i)\n*"?#(separator|html|tags|columns|notetype|deck|if matches|[a-z ]{1,20} column):(.*)')
_EXCEL_HINT = re.compile(r'(?i)"?sep=(.)"?[,;\t]*(?=\n)')
_RULE = re.compile(r"(?m)^\|? ?:?-{2,}:? ?\|[-:| ]*$")
_LONGEST_WORD = 60


def read_text(path: Path, encoding: str | None) -> str:
    data, place = read_limited(path, str(path)), str(path)
    try:
        if encoding:
            data = data.decode(codecs.lookup(encoding).name).encode()
    except LookupError:
        raise UsageError(_("there is no encoding '{name}'; try utf-8, gb18030 or cp1252", name=encoding)) from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise LearnError(_("this is not {name} text; try another --encoding", name=encoding), place, line) from None
    try:
        text = decode(data, place).text
    except LearnError as error:
        if b"\0" in data:
            message = _("this is no format that can be imported; `learn import --help` lists them")
            raise LearnError(message, place) from None
        message = _("this is not UTF-8, UTF-16 or GB18030 text; name its encoding, as in --encoding big5")
        raise LearnError(message, place, error.line) from None
    # Files that were joined have a byte order mark within, and old ones end in Ctrl-Z.
    return text.replace("\ufeff", "").rstrip("\x1a")


def text_table(text: str, place: str, layout: Layout) -> Table:
    directives, start = {}, 0
    if text.startswith("```") and text.rstrip().endswith("\n```"):
        # As it was copied from a chat.
        text = text.rstrip()[text.index("\n") : -3]
    if hint := _EXCEL_HINT.match(text):
        directives["sep"], start = hint[1], hint.end()
    while directive := _DIRECTIVE.match(text, start):
        key = directive[1].lower()
        value = directive[2].strip(" ")
        directives[key], start = value if key == "columns" else value.rstrip('\t,;" ') or value[:1], directive.end()
    line, text = text.count("\n", 0, start) + 1, text[start:]
    # A spreadsheet keeps the line that names a separator, and saves the rest with its own.
    named = separators.named_separator(directives.pop("sep", "") or directives.get("separator", ""))
    given = separators.named_separator(layout.separator or "") or (named if named in text else "")
    between_rows = separators.named_separator(layout.row_separator or "") or separators.guess_row_separator(text)
    separator = given or separators.guess_separator(text, place, between_rows)
    if separator == between_rows:
        raise UsageError(_("rows and columns need different separators; see --separator and --row-separator"), place)
    if separator == separators.GLOSSARY:
        return _glossary(text, place, line, between_rows, directives)
    if separator == separators.ALIGNED:
        text = re.sub(" {3,}", separator, text)
    rows = split_rows(text, separator, line, between_rows)
    names = [name.strip() for name in directives["columns"].split(separator)] if "columns" in directives else []
    if separator == "|" and _RULE.search(text):
        rows = [row._replace(cells=row.cells[not row.cells[0] :]) for row in rows if len(row.cells) > 1]
        names = names or rows.pop(0).cells
        rows = [row for row in rows if "".join(row.cells).strip("-:")]
    elif not (given or names) and separator not in "\t,;|" and not any(is_header(row.cells) for row in rows[:10]):
        rows = [_typed(row, separator) for row in rows]
    return Table(place, rows, separator, names, directives)


def _typed(row: Row, separator: str) -> Row:
    """A line that someone typed may have a number or bullet, and its dash or colon may come again in the meaning."""
    first, *rest = row.cells[not row.cells[0] :]
    if separator != separators.ALIGNED and rest:
        rest = [separator.join(rest)]
    return row._replace(cells=[without_item_mark(first), *rest])


def _glossary(text: str, place: str, first_line: int, between_rows: str, directives: dict[str, str]) -> Table:
    rows = []
    for row in split_rows(text, separators.GLOSSARY, first_line, between_rows):
        line = row.cells[0]
        gloss = read_gloss(line)
        is_item = (gloss.phonetic or gloss.meaning) and (gloss.phonetic or not is_heading(line))
        rows.append(Row(row.line, list(gloss) if is_item else [line if is_heading(line) else gloss.word]))
    wide = sum(has_cjk(row.cells[0]) for row in rows) * 2 > len(rows)
    # A line of a Chinese preface is no entry of an English list.
    rows = [r._replace(cells=[" ".join(r.filled)]) if has_cjk(r.cells[0]) and not wide else r for r in rows if r.filled]
    if sum(len(row.cells[0]) > _LONGEST_WORD and "{{c" not in row.cells[0] for row in rows) * 3 > len(rows):
        message = _("no columns were found; name them with --separator, or for running text use `learn mine`")
        raise LearnError(message, place)
    if sum(len(row.cells) > 1 for row in rows) * 4 <= len(rows):
        return Table(place, [row._replace(cells=row.filled) for row in rows], directives=directives)
    return Table(place, rows, separators.GLOSSARY, (WORD, PHONETIC, BACK), directives)
