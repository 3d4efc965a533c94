"""Text that is no list. It would part into rows and cells as readily as one, and give nonsense."""

import re
from collections.abc import Iterable
from statistics import median

from plainlearn.exchange.tables.glossary import has_cjk
from plainlearn.exchange.tables.rows import Table
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_HEAD = 20_000
_STRUCTURE = re.compile(r"</?(?!(?:[biu]|em|strong|span|font|br|img|su[bp]|code|ruby|rt)\b)[A-Za-z][^<>]*>")
_CODE = re.compile(
    r"[{(\[]$|\)[;:]$|^[})\]][;,]?$|"
    r"^(?:import|from|def|class|return|const|#include) .*[.(=<]|^\[[\w.-]+\]$|^\w+ = [\"\[\w.]+[\"(\[]"
)


def refuse_other_text(text: str, place: str) -> None:
    head = text[:_HEAD]
    lines = [line.strip() for line in head.split("\n") if line.strip()]
    is_markup = _share(line[0] + line[-1] == "<>" and "\t" not in line and _STRUCTURE.search(line) for line in lines)
    if re.match(r"(?i)\s*<(?:\?xml |!doctype |html[\s>])", head) or is_markup > 0.7:
        raise LearnError(_("this is XML or a web page, and no list; export or save the list as CSV"), place)
    if re.match(r"%PDF-|\{\\rtf", head):
        raise LearnError(_("this is a document, and no list; save the list as plain text or CSV"), place)
    if re.search(r"(?m)^[\d:]+[,.]\d{3} --> ", head):
        raise running_text(place)
    card = re.search(r"(?m)^Q[:：].*\n(?:.*\n){0,5}?A[:：]", head)
    if card and not text.count('"', 0, card.start()) % 2:
        message = _("this is a deck already; copy it into the decks folder of your workspace, as a .md file")
        raise LearnError(message, place)
    # A list about programming has code in it too, but within cells.
    if len(lines) > 3 and _share(_CODE.search(line) for line in lines) > 0.2 > _share(map(_has_cells, lines)):
        message = _("this looks like a program or its settings, and no list; if it is one, name its --separator")
        raise LearnError(message, place)


def refuse_prose(table: Table) -> None:
    """Its lines are long, and a space follows each comma."""
    rows = table.rows[:300]
    if table.directives or table.separator not in (",", ";") or len(rows) < 3:
        return
    lines = [" ".join(row.cells) for row in rows]
    is_spaced = _share(all(map(row.has_space_before, range(1, len(row.cells)))) for row in rows) > 0.9
    is_plain = _share(has_cjk(line) or "?" in line or re.search(r"\b(?:n|v|adj|adv)\. ", line) for line in lines) < 0.3
    is_ragged = _share(len(row.cells) == 1 for row in rows) > 0.2
    has_clauses = _share(row.cells[0].count(" ") > 2 and row.cells[0][-1] not in ".!" for row in rows) > 0.6
    if is_spaced and is_plain and (is_ragged or has_clauses) and median(map(len, lines)) > 60:
        raise running_text(table.place)


def running_text(place: str) -> LearnError:
    message = _("this is running text; `learn mine` finds its words, or if it is a list, name its --separator")
    return LearnError(message, place)


def _has_cells(line: str) -> bool:
    return bool(re.search(r'\S\t|\S,[^\s,]| \| |^".*",', line)) or has_cjk(line)


def _share(tests: Iterable[object]) -> float:
    results = list(map(bool, tests))
    return sum(results) / max(len(results), 1)
