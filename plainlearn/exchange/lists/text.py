"""The table in a text file: CSV and its kin, Anki's and Quizlet's exports, and one word on each line."""

import codecs
import re
from pathlib import Path

from plainlearn.exchange.lists import separators
from plainlearn.exchange.lists.glossary import read_gloss, without_item_mark
from plainlearn.exchange.lists.headings import is_heading
from plainlearn.exchange.lists.lines import GLOSSARY, lines_table
from plainlearn.exchange.lists.roles import is_header
from plainlearn.exchange.lists.rows import Row, Table, split_rows
from plainlearn.exchange.transfer import Layout
from plainlearn.workspace.encoding import decode
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.files import read_limited
from plainlearn.workspace.messages import _

_DIRECTIVE = re.compile(r'(?i)\n*"?#(separator|html|tags|columns|notetype|deck|if matches|[a-z ]{1,20} column):(.*)')
_EXCEL_HINT = re.compile(r'(?i)"?sep=(.)"?[,;\t]*(?=\n)')
_RULE = re.compile(r"(?m)^\|? ?:?-{2,}:? ?\|[-:| ]*$")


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
    if text.startswith("```") and text.rstrip().endswith("\n```"):
        # As it was copied from a chat.
        text = text.rstrip()[text.index("\n") : -3]
    # Files that were joined have a byte order mark within, and old ones end in Ctrl-Z.
    return text.replace("\ufeff", "").rstrip("\x1a")


def text_table(text: str, place: str, layout: Layout) -> Table:
    directives, start = {}, 0
    if hint := _EXCEL_HINT.match(text):
        directives["sep"], start = hint[1], hint.end()
    while directive := _DIRECTIVE.match(text, start):
        key = directive[1].lower()
        value = directive[2].strip(" ")
        directives[key], start = value if key == "columns" else value.rstrip('\t,;" ') or value[:1], directive.end()
    if directives.keys() - {"sep"} and (comments := re.compile(r"(?:\n#.*)+").match(text, start)):
        start = comments.end()
    line, text = text.count("\n", 0, start) + 1, text[start:]
    # A spreadsheet keeps the line that names a separator, and saves the rest with its own.
    named = separators.named_separator(directives.pop("sep", "") or directives.get("separator", ""))
    given = separators.named_separator(layout.separator or "") or (named if named in text else "")
    between_rows = separators.named_separator(layout.row_separator or "") or separators.guess_row_separator(text)
    separator = given or separators.guess_separator(text, place, between_rows)
    if separator == between_rows:
        raise UsageError(_("rows and columns need different separators; see --separator and --row-separator"), place)
    if separator == GLOSSARY and between_rows == "\n" and _is_in_pairs(text):
        separator, between_rows = "\n", "\n\n"
        given = separator
    elif separator == GLOSSARY:
        return lines_table(Table(place, split_rows(text, separator, line, between_rows), separator, (), directives))
    if separator == separators.ALIGNED:
        text = re.sub(" {3,}", separator, text)
    rows = split_rows(text, separator, line, between_rows)
    names = [name.strip() for name in directives["columns"].split(separator)] if "columns" in directives else []
    is_typed = separator == " " or not (given or names or separator in "\t,;|")
    if separator == "|" and _RULE.search(text):
        rows = [row._replace(cells=row.cells[not row.cells[0] :]) for row in rows if len(row.cells) > 1]
        names = names or rows.pop(0).cells
        rows = [row for row in rows if "".join(row.cells).strip("-:")]
    elif is_typed and not any(is_header(row.cells) for row in rows[:10]):
        rows = [_typed(row, separator) for row in rows]
    elif separator == "\t" and not directives:
        rows = _with_further_lines(rows)
    return Table(place, rows, separator, names, directives)


def _is_in_pairs(text: str) -> bool:
    """Whether it has a front, its back and an empty line, again and again."""
    blocks = text.strip().split("\n\n")
    glossed = (
        read_gloss(block.partition("\n")[0]).meaning or is_heading(block.partition("\n")[0]) for block in blocks[:50]
    )
    return len(blocks) > 1 and all(block.count("\n") == 1 for block in blocks) and not any(glossed)


def _with_further_lines(rows: list[Row]) -> list[Row]:
    """Quizlet quotes nothing, so the points of a definition stand on lines of their own below it."""
    joined: list[Row] = []
    for row in rows:
        above = joined[-1].cells if joined and len(row.cells) == 1 and not is_heading(row.cells[0]) else []
        is_point = above and without_item_mark(row.cells[0]) != row.cells[0] and without_item_mark(above[0]) == above[0]
        if len(above) == 2 and all(above) and (is_point or above[1].endswith((":", "：", ","))):
            above[1] += f"\n{row.cells[0]}"
        else:
            joined.append(row)
    return joined


def _typed(row: Row, separator: str) -> Row:
    """A line that someone typed may have a number or bullet, and its dash or colon may come again in the meaning."""
    first, *rest = row.cells[not row.cells[0] :]
    if separator != separators.ALIGNED and rest:
        rest = [separator.join(rest)]
    return row._replace(cells=[without_item_mark(first), *rest])
