"""Fenced code, inside which nothing is a card's marker."""

import re
from collections.abc import Sequence

_FENCE = re.compile(r"(?:(?:[QAC]|Explain|Argue)[:：])?\s*(?:(?:[-*+]|\d{1,9}[.)]) +)?(`{3,}|~{3,})(.*)")


def opener(line: str) -> str | None:
    """The run of backticks or tildes with which this line opens a fence."""
    if "```" not in line and "~~~" not in line:
        return None
    match = _FENCE.match(line)
    if not match or (match[1][0] == "`" and "`" in match[2]):
        return None
    return match[1]


def _closes(line: str, run: str) -> bool:
    bare = line.strip()
    return bare.startswith(run) and not bare.strip(run[0])


class Fences:
    """Finds where fences end, in time that grows in step with the text."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self._longest_closer: dict[str, list[int]] = {}
        self._forgotten_before: dict[str, int] = {}

    def end(self, start: int, run: str) -> int | None:
        """The index of the line that closes the fence opened at `start`, or None if it is never closed."""
        if self._longest_after(run[0])[start + 1] < len(run) or start < self._forgotten_before.get(run, 0):
            return None
        last_card = 0
        for index in range(start + 1, len(self._lines)):
            line = self._lines[index]
            if _closes(line, run):
                return index
            # A later card opens a fence of its own, so this one was forgotten.
            if last_card and opener(line) == run:
                self._forgotten_before[run] = last_card
                return None
            if line.startswith(("Q:", "C:", "Q：", "C：")):
                last_card = index
        return None

    def _longest_after(self, character: str) -> list[int]:
        if character not in self._longest_closer:
            longest = [0] * (len(self._lines) + 1)
            for index in reversed(range(len(self._lines))):
                line = self._lines[index]
                own = len(line.strip()) if _closes(line, character) else 0
                longest[index] = max(own, longest[index + 1])
            self._longest_closer[character] = longest
        return self._longest_closer[character]
