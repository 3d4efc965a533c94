"""Cloze texts, and deletions written as {{c1::text::hint}}."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from plainlearn.workspace import limits
from plainlearn.workspace.messages import _

_TOKEN = re.compile(r"\{\{[cC](\d{1,4})::|\\[{}]|[{}`]|::")


class Deletion(NamedTuple):
    start: int
    end: int
    hint: str = ""


class Cloze(NamedTuple):
    """A text with nothing hidden, and the groups of its parts that each card hides."""

    text: str
    groups: list[list[Deletion]]
    # Where a bracket opens that nothing closes.
    stray: int | None = None

    def front(self, group: list[Deletion], hints: bool = True) -> str:
        parts, position = [], 0
        for deletion in group:
            parts += [self.text[position : deletion.start], f"[{(hints and deletion.hint) or '...'}]"]
            position = deletion.end
        return "".join(parts) + self.text[position:]

    def back(self, group: list[Deletion]) -> str:
        return ", ".join(self.text[deletion.start : deletion.end].strip() for deletion in group)


class UnclosedDeletionError(Exception):
    def __init__(self, message: str, offset: int) -> None:
        self.message, self.offset = message, offset


@dataclass(slots=True)
class _Open:
    number: int
    start: int
    offset: int
    braces: int = 0
    in_code: bool = False
    # Where the hint began: the index of its first piece, and the length of the text before it.
    hint: tuple[int, int] | None = None


def numbered_deletions(source: str) -> Cloze:
    """Equal numbers hide together. Deletions may nest, and may hold balanced braces."""
    if "::" not in source:
        return Cloze(source, [])
    try:
        return _NumberedReader(source, balance=True).read()
    except UnclosedDeletionError:
        return _NumberedReader(source, balance=False).read()


class _NumberedReader:
    def __init__(self, source: str, balance: bool) -> None:
        self._source, self._balance = source, balance
        self._pieces: list[str] = []
        self._length = 0
        self._open: list[_Open] = []
        self._found: dict[int, list[Deletion]] = {}

    def read(self) -> Cloze:
        position = 0
        while token := _TOKEN.search(self._source, position):
            self._emit(self._source[position : token.start()])
            position = self._take(token)
        if self._open:
            raise UnclosedDeletionError(_("a deletion is never closed; end it with }}"), self._open[0].offset)
        self._emit(self._source[position:])
        return Cloze("".join(self._pieces), [self._found[number] for number in sorted(self._found)])

    def _take(self, token: re.Match[str]) -> int:
        text = token[0]
        inner = self._open[-1] if self._open else None
        if token[1] and not (inner and inner.hint):
            self._open.append(_Open(int(token[1]), self._length, token.start()))
            if len(self._open) > limits.NESTING:
                message = _("this is nested more than {depth} deep; flatten it", depth=limits.NESTING)
                raise UnclosedDeletionError(message, token.start())
            return token.end()
        if inner:
            if not inner.braces and self._source.startswith("}}", token.start()):
                self._close()
                return token.start() + 2
            if text == "::" and not (inner.braces or inner.in_code or inner.hint):
                inner.hint = (len(self._pieces), self._length)
                return token.end()
            inner.in_code ^= text == "`"
            if self._balance:
                inner.braces = max(inner.braces + (text == "{") - (text == "}"), 0)
        self._emit(text)
        return token.end()

    def _close(self) -> None:
        deletion, hint = self._open.pop(), ""
        if deletion.hint:
            index, self._length = deletion.hint
            hint = "".join(self._pieces[index:]).strip()
            del self._pieces[index:]
        if self._length > deletion.start:
            group = self._found.setdefault(deletion.number, [])
            while group and group[-1].start >= deletion.start:
                group.pop()
            group.append(Deletion(deletion.start, self._length, hint))

    def _emit(self, text: str) -> None:
        self._pieces.append(text)
        self._length += len(text)
