"""The word under the cursor, and its dictionary entry."""

import re

from plainlearn.documents.tokens import sentences_in
from plainlearn.lookup.in_text import WordInText, word_at
from plainlearn.lookup.showing import by_a_model
from plainlearn.lsp.buffer import Buffer
from plainlearn.lsp.open_workspace import OpenWorkspace
from plainlearn.vocab.entry import MOST_SHOWN
from plainlearn.workspace.text import escape_markdown, one_line

# A marker or a key, and the marks of a list, a heading or a quotation.
_LEAD = re.compile(r"""[\s>#*+{-]*(?:(?:[QAC]|Extra|Explain|Argue|Points)[:：]|["']?[a-z_]+["']?:(?= |$))?\s*""")
_NO_PROSE = re.compile(r"(?:Tags|Reverse)[:：]|\s*(?:tags|reverse):")
_MARKUP = re.compile(
    r"""!\[[^\]]*\]\([^)]*\)|\]\([^)]*\)|\{\{c\d+::|(?:::[^{}]*)?\}\}|[][*_`]|<[^<>]*>|^["']|["'],?$"""
)
# How much of a very long line is read on either side.
_NEARBY = 500


def word_under(opened: OpenWorkspace, buffer: Buffer, offset: int, patience: float) -> WordInText | None:
    """None where there is no word, or while the dictionaries are prepared for longer than `patience` seconds."""
    if not (found := sentence_at(buffer, offset)):
        return None
    library = opened.dictionaries().library(patience)
    return word_at(library, *found) if library else None


def sentence_at(buffer: Buffer, offset: int) -> tuple[str, int] | None:
    """Without markup, and with the offset in it. None unless a letter of prose stands there."""
    line = buffer.line_at(offset)
    text, column = buffer.lines[line - 1], offset - buffer.line_start(line)
    lead = _LEAD.match(text)
    start = max(lead.end() if lead else 0, column - _NEARBY, text.rfind("|", 0, column) + 1)
    if column < start or not text[column : column + 1].isalpha() or _NO_PROSE.match(text):
        return None
    text, column = text[start : column + _NEARBY].partition("|")[0].rstrip(), column - start
    marks = [found.span() for found in _MARKUP.finditer(text)]
    if any(first <= column < last for first, last in marks):
        return None
    text, column = _MARKUP.sub("", text), column - sum(last - first for first, last in marks if last <= column)
    end = 0
    for sentence in sentences_in(text):
        if (start := text.find(sentence, end)) >= 0 and start <= column < (end := start + len(sentence)):
            text, column = sentence, column - start
            break
    return text, column


def as_text(text: str, length: int = 200) -> str:
    """For Markdown that the editor draws, and from which it must fetch no picture."""
    return escape_markdown(one_line(text, length)).replace("![", "!\\[")


def entry_text(word: WordInText) -> str:
    """The sense that it has here comes first."""
    entry = word.entry
    senses = (
        f"{number}. " + as_text(f"{sense.pos} {sense.text}" + (sense.explained and f" — {sense.explained}"))
        for number, sense in enumerate(word.senses[:MOST_SHOWN], 1)
    )
    heading = f"**{as_text(entry.headword)}** {as_text(entry.text('phonetic'))}".strip()
    return "\n\n".join(filter(None, (heading, "\n".join(senses), by_a_model(entry))))
