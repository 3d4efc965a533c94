"""Subtitles as paragraphs of what is said."""

import re
from collections.abc import Iterator

import pysubs2

from plainlearn.documents.formats.page import Page, Part
from plainlearn.documents.writing import as_paragraph, clean_line, escaped
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

# A pause this long between two subtitles ends a sentence, punctuated or not.
_PAUSE_MS = 1500
_LONG_PARAGRAPH = 300


def read_subtitles(text: str, file: str) -> Page:
    # pysubs2 takes quadratic time over runs of empty lines, and over braces that nothing closes.
    text = re.sub(r"\n\s*\n", "\n\n", re.sub(r"\{(?![^{}\n]{0,500}\})", "", text))
    try:
        cues = [cue for cue in pysubs2.SSAFile.from_string(text) if cue.is_text]
    except (pysubs2.Pysubs2Error, ValueError, KeyError, IndexError):
        raise LearnError(_("these subtitles cannot be read; save them as SRT, VTT or ASS"), file) from None
    paragraphs = (as_paragraph(escaped(clean_line(" ".join(lines)))) for lines in _paragraphs(cues))
    return Page([Part(0, "", "\n\n".join(filter(None, paragraphs)))])


def _paragraphs(cues: list[pysubs2.SSAEvent]) -> Iterator[list[str]]:
    lines: list[str] = []
    end = 0
    for cue in cues:
        is_full = sum(map(len, lines[-30:])) > _LONG_PARAGRAPH and lines[-1].endswith(tuple(".?!。？！"))
        if cue.start - end > _PAUSE_MS or is_full or len(lines) > 30:
            yield lines
            lines = []
        spoken = re.sub(r"<[^<>]*>|\[[^\[\]]*\]|♪|(?m:^ *-+)", "", cue.plaintext).split("\n")
        # Subtitles in two languages have a Chinese line beside each English one.
        other = [
            line for line in spoken if not re.search("[\u3400-\u9fff]", line) or re.search("[\u3040-\u30ff]", line)
        ]
        lines += [line.strip() for line in other or spoken if line.strip() not in lines[-2:]]
        end = cue.end
    yield lines
