"""Splitting a note into the passages that give cards, by the plugin's rules."""

import re
from typing import Literal, NamedTuple

from plainlearn.decks.fences import Fences, opener
from plainlearn.decks.obsidian import schedules
from plainlearn.decks.obsidian.patterns import marks_in
from plainlearn.decks.obsidian.vault import Vault
from plainlearn.decks.verbatim import code_mask

_HEADING = re.compile(r"(#{1,6})[ \t]+(.*)")
_OUR_QUESTION, _OUR_ANSWER = re.compile(r"(?:Q|Explain|Argue)[:：]"), re.compile(r"A[:：]")
_OUR_CLOZE = re.compile(r"C[:：].*?(?:\[|\{\{c\d)")


class Passage(NamedTuple):
    form: Literal["line", "lines", "cloze"]
    # The indexes of its lines, without those of comments.
    rows: list[int]
    separator: str
    # The index of the separator's line, or for a card on one line its offset.
    split: int
    headings: tuple[str, ...]


class Scanner:
    def __init__(self, lines: list[str], start: int, vault: Vault) -> None:
        self.passages: list[Passage] = []
        # The lines that are neither code nor comment, where a tag counts.
        self.prose: list[int] = []
        # The first lines of cards that a one-line card cut short, and that the plugin drops.
        self.dropped: list[int] = []
        self._lines, self._vault, self._fences = lines, vault, Fences(lines)
        self._inline = sorted(filter(str.strip, (vault.one_line, vault.one_line_both_ways)), key=len, reverse=True)
        self._dividers = {vault.several_lines.strip(), vault.several_lines_both_ways.strip()} - {""}
        self._headings: dict[int, str] = {}
        self._rows: list[int] = []
        self._open: Passage | None = None
        self._comments_close = True
        self._paragraph_end, self._is_ours = 0, False
        index = start
        while index < len(lines):
            index = self._take(index) + 1
        self._close()

    def _take(self, index: int) -> int:
        """Take the line at `index` and whatever it opens. Returns the index of the last line taken."""
        line, marker = self._lines[index], self._vault.end_marker.strip()
        bare = line.strip()
        if bare == marker or not (bare or self._open):
            self._close()
            return index
        if line.startswith("<!--") and not line.startswith(schedules.OPENING):
            return self._comment(index)
        if (run := opener(line)) and (end := self._fences.end(index, run)):
            self._rows += range(index, end + 1)
            return end
        self.prose.append(index)
        if self._open or not self._in_our_card(index):
            if found := self._separator(line):
                return self._one_line(index, *found)
            if bare in self._dividers and self._rows and not (self._open and self._open.form == "lines"):
                self._open = Passage("lines", self._rows, bare, index, self._context())
            elif not self._open and marks_in(line, self._vault.cloze_patterns):
                self._open = Passage("cloze", self._rows, "", 0, self._context())
        self._rows.append(index)
        return index

    def _close(self) -> None:
        if self._open:
            self.passages.append(self._open)
        self._forget()

    def _forget(self) -> None:
        """Move on from the lines so far. Their headings stand above whatever follows."""
        prose = set(self.prose[-len(self._rows) - 1 :])
        for index in self._rows:
            if index in prose and (heading := _HEADING.match(self._lines[index])):
                depth = len(heading[1])
                self._headings = {d: text for d, text in self._headings.items() if d < depth} | {depth: heading[2]}
        self._rows, self._open = [], None

    def _context(self) -> tuple[str, ...]:
        return tuple(self._headings.values())

    def _separator(self, line: str) -> tuple[str, int] | None:
        for separator in self._inline:
            if (offset := line.find(separator)) >= 0:
                code = code_mask(line)
                while offset >= 0 and code[offset]:
                    offset = line.find(separator, offset + 1)
                if offset >= 0:
                    return separator, offset
        return None

    def _one_line(self, index: int, separator: str, offset: int) -> int:
        if self._open:
            self.dropped.append(self._rows[0])
        self._forget()
        first, second = [*self._lines[index + 1 : index + 3], "", ""][:2]
        in_callout = first.startswith(schedules.CALLOUT) and schedules.OPENING in second
        end = index + (2 if in_callout else first.lstrip().startswith(schedules.OPENING))
        self.passages.append(Passage("line", list(range(index, end + 1)), separator, offset, self._context()))
        return end

    def _comment(self, index: int) -> int:
        ends = (end for end in range(index, len(self._lines)) if "-->" in self._lines[end])
        end = next(ends, None) if self._comments_close else None
        self._comments_close = end is not None
        return end or index

    def _in_our_card(self, index: int) -> bool:
        """Whether the line is in a paragraph that is a Q:/A: or C: card, and does not look like the plugin's."""
        line, lines = self._lines[index], self._lines
        if index >= self._paragraph_end and (_OUR_QUESTION.match(line) or _OUR_CLOZE.match(line)):
            self._paragraph_end = next((i for i in range(index, len(lines)) if not lines[i].strip()), len(lines))
            paragraph = lines[index : self._paragraph_end]
            theirs = any(text.strip() in self._dividers or schedules.OPENING in text for text in paragraph)
            self._is_ours = not theirs and (line[0] == "C" or any(map(_OUR_ANSWER.match, paragraph)))
        return index < self._paragraph_end and self._is_ours
