"""A file that is open in the editor, and the protocol's positions in it."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from lsprotocol import types
from pygls.workspace import PositionCodec

from plainlearn.workspace.encoding import Splice

_LINE_END = re.compile(r"\r\n?|\n")


class Buffer:
    """One version of it. Its text has `\\n` line ends, and its lines count from 1, as those of cards do.

    pygls's own document also ends a line at a form feed or U+2028, which neither editors nor decks do.
    """

    def __init__(self, uri: str, name: str, text: str, version: int, codec: PositionCodec, newline: str = "\n") -> None:
        self.uri, self.name, self.version, self._codec = uri, name, version, codec
        self._newline = found[0] if (found := _LINE_END.search(text)) and "\r" in text else newline
        self.text = _LINE_END.sub("\n", text) if "\r" in text else text

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.lines[:-1])]

    def changed(self, change: types.TextDocumentContentChangeEvent, version: int) -> "Buffer":
        if not isinstance(change, types.TextDocumentContentChangePartial):
            return Buffer(self.uri, self.name, change.text, version, self._codec)
        start, end = self.offsets(change.range)
        text = self.text[:start] + change.text + self.text[end:]
        return Buffer(self.uri, self.name, text, version, self._codec, self._newline)

    def line_start(self, line: int) -> int:
        return self._starts[min(max(line, 1), len(self.lines)) - 1]

    def line_end(self, line: int) -> int:
        return self._starts[line] - 1 if 0 < line < len(self.lines) else len(self.text)

    def line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def last_filled(self, first: int, last: int) -> int:
        """The last of these lines that is not empty."""
        return next((n for n in range(min(last, len(self.lines)), first, -1) if self.lines[n - 1].strip()), first)

    def offset(self, position: types.Position, round_up: bool = False) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self.lines):
            return len(self.text)
        line = self.lines[position.line]
        if line.isascii():
            return self._starts[position.line] + min(position.character, len(line))
        ends = list(accumulate(map(self._codec.client_num_units, line)))
        column = bisect_right(ends, position.character)
        is_inside = column < len(line) and position.character > (ends[column - 1] if column else 0)
        return self._starts[position.line] + column + (round_up and is_inside)

    def offsets(self, range_: types.Range) -> tuple[int, int]:
        """Neovim ends a selection one unit into its last character, however many units that has."""
        start, end = sorted((range_.start, range_.end))
        return self.offset(start), self.offset(end, round_up=end != start)

    def position(self, offset: int) -> types.Position:
        line = self.line_at(offset)
        before = self.text[self._starts[line - 1] : offset]
        return types.Position(line - 1, len(before) if before.isascii() else self._codec.client_num_units(before))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def range_of_lines(self, first: int, last: int | None = None) -> types.Range:
        return self.range(self.line_start(first), self.line_end(max(last or first, first, 1)))

    def edit(self, splice: Splice) -> types.TextEdit:
        return types.TextEdit(self.range(splice.start, splice.end), splice.text.replace("\n", self._newline))


def start_of_line(line: int) -> types.Range:
    """For a file that is not open."""
    start = types.Position(max(line - 1, 0), 0)
    return types.Range(start, start)
