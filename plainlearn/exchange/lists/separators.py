"""Telling what separates the cells of a text."""

import re
from collections import Counter

from plainlearn.exchange.lists.glossary import has_cjk, read_gloss, starts_with_pos
from plainlearn.exchange.lists.headings import is_heading
from plainlearn.exchange.lists.lines import GLOSSARY, is_stacked
from plainlearn.exchange.lists.roles import is_header
from plainlearn.exchange.lists.rows import Row, split_rows
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

# Columns that are lined up with runs of spaces.
ALIGNED = "  "
NAMES = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " ", "newline": "\n"}
# How readily each is believed. The weaker ones are also punctuation within a cell.
_WEIGHTS = {
    "\t": 2.0,
    **dict.fromkeys((",", ";", "|"), 1.0),
    **dict.fromkeys(("::", " -> ", " => ", "→", "——", " -- "), 0.97),
    **dict.fromkeys((" - ", " – ", " — ", " = "), 0.93),
    **dict.fromkeys(("：", ": ", ALIGNED), 0.87),
    **dict.fromkeys(("，", "；", "=", ":", "—"), 0.7),
}
# Entities and deletions hold marks that part nothing.
_MARKUP = re.compile(r"&#?\w{2,8};|\{\{c\d[^{}\n]{0,500}")
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 400, 40_000
_LEAST_SCORE, _TIE = 0.3, 0.02


def named_separator(given: str) -> str:
    return NAMES.get(given.lower()) or given.replace("\\t", "\t").replace("\\n", "\n")


def name_of(separator: str) -> str:
    return next((name for name, text in NAMES.items() if text == separator), f"'{separator}'")


def guess_row_separator(text: str) -> str:
    """Quizlet can put all cards on one line, with semicolons between them, and people so type bare words."""
    if "\n" in (text := text.strip()):
        return "\n"
    cards, words = text.rstrip(";").split(";"), text.split(",")
    if cards[1:] and "; " not in text and any(all(mark in card for card in cards) for mark in ("\t", ",", " - ")):
        return ";"
    return "," if len(words) > 4 and all(re.fullmatch(r" ?[A-Za-zÀ-ÿ' -]{1,30}", word) for word in words) else "\n"


def guess_separator(text: str, place: str, row_separator: str) -> str:
    sample = _MARKUP.sub("_", text.lstrip("\n")[:_SAMPLE_CHARACTERS])
    scores = {}
    for separator, weight in _WEIGHTS.items():
        if separator in sample and separator != row_separator:
            rows = split_rows(sample, separator, row_separator=row_separator)[:_SAMPLE_ROWS]
            scores[separator] = weight * _fit(rows, separator)
    best, *others = sorted(scores, key=scores.__getitem__, reverse=True) or [GLOSSARY]
    lines = [line.strip() for line in sample.split(row_separator)[:_SAMPLE_ROWS] if line.strip()]
    if scores.get(best, 0) < _LEAST_SCORE or _is_glossary(lines, best, scores[best]):
        return GLOSSARY
    if others and scores[best] - scores[others[0]] < _TIE:
        message = _(
            "both {one} and {other} could separate the columns; choose with --separator",
            one=name_of(best),
            other=name_of(others[0]),
        )
        raise LearnError(message, place)
    return best


def _fit(rows: list[Row], separator: str) -> float:
    """About 1 if it splits every row alike, and less where it looks like punctuation."""
    header = next((i for i, row in enumerate(rows[:10]) if len(row.filled) > 1 and is_header(row.cells)), None)
    start = header or next((i for i, row in enumerate(rows[:3]) if len(row.cells) > 1), 0)
    rows = [row for row in rows[start:] if len(row.cells) > 1 or not is_heading(row.cells[0])]
    if not (split := [row for row in rows if len(row.cells) > 1]):
        return 0
    alike = Counter(len(row.cells) for row in split).most_common(1)[0][1] / len(split)
    score = len(split) / len(rows) * (0.85 + 0.15 * alike)
    score -= 0.3 * sum(any(cell.count('"') % 2 for cell in row.cells) for row in split) / len(split)
    score += 0.1 * sum(not has_cjk(row.cells[0]) and has_cjk(row.cells[1]) for row in split) / len(split)
    if len(separator) == 1 and separator != "\t":
        score -= 0.25 * sum(row.has_space_before(1) or _splits_number(row) for row in split) / len(split)
    return score + (header is not None)


def _splits_number(row: Row) -> bool:
    return row.cells[0][-1:].isdigit() and row.cells[1][:1].isdigit()


def _is_glossary(lines: list[str], rival: str, score: float) -> bool:
    """Whether the words end before the rival separator comes, as in `abate [ə'beit] vt. 缓和,减弱`."""
    if rival == "\t" or score > 1.3:
        return False
    if is_stacked(lines):
        return True
    lines = [line for line in lines if not is_heading(line)]
    firsts = [read_gloss(line if rival == ALIGNED else line.partition(rival)[0]) for line in lines]
    marked = sum(bool(g.meaning) and bool(g.phonetic or starts_with_pos(g.meaning)) for g in firsts)
    # Without such marks, a separator in every line wins: "What is 港口?,harbor".
    plain = sum(bool(g.meaning) and bool(re.fullmatch(r"[^?？]{1,60}", g.word + g.meaning[-1])) for g in firsts)
    return marked * 2 > len(lines) or (plain * 2 > len(lines) and score < 0.95)
