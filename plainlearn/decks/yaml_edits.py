"""Changing some keys of a mapping in YAML, so that its other keys, its comments and its layout stay."""

import re
from typing import NamedTuple

from plainlearn.decks.field_writer import scalar
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.yamltext import Node, read_yaml

_KEY = re.compile(r"""(?:[\s,]|#.*)*+("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|.+?)[ \t]*:(?=[\s"'\[{,}]|$)""")
_REST_OF_LINE = re.compile(r"[ \t]*(#.*)?")


class Entry(NamedTuple):
    """Where a key starts and ends, where its colon ends, and where its value does."""

    start: int
    key_end: int
    colon: int
    end: int


def item_of(text: str) -> Node | None:
    """None unless the text is one item of a list, and whole without the rest of its file."""
    try:
        (document,) = read_yaml(text, "")
    except (LearnError, ValueError):
        return None
    return document.value[0] if isinstance(document.value, list) and len(document.value) == 1 else None


def keys_of(node: Node | None) -> dict[str, Node]:
    return node.value if node and isinstance(node.value, dict) else {}


class ItemMapping:
    """An item of a list, or the mapping under one of its keys. `text` is the whole item's, after each change."""

    def __init__(self, text: str, under: str | None = None) -> None:
        self.text, self._under = text, under
        self._read()

    def _read(self) -> None:
        item = item_of(self.text)
        node = keys_of(item).get(self._under) if self._under else item
        self.nodes = keys_of(node)
        position = node.source[0] if node else 0
        self._is_flow = self.text.startswith("{", position)
        self._indent = " " * (position - self.text.rfind("\n", 0, position) - 1)
        self._entries: dict[str, Entry] = {}
        position += self._is_flow
        for key, child in self.nodes.items():
            if not (found := _KEY.match(self.text, position)):
                break
            start, end = child.source
            position = found.end() if start == end else start + len(self.text[start:end].rstrip())
            self._entries[key] = Entry(*found.span(1), found.end(), position)

    @property
    def is_sound(self) -> bool:
        """Whether it is a mapping, and each of its keys was found in the text."""
        return bool(self.nodes) and len(self._entries) == len(self.nodes)

    def set_text(self, key: str, words: str) -> None:
        """Several lines are written as lines where YAML gives those back exactly."""
        lines = words.split("\n")
        if len(lines) > 1 and not self._is_flow and all(line.replace("\t", "").isprintable() for line in lines):
            before = self.text
            self.set(key, "|-" + "".join(f"\n{self._indent}  {line}" if line else "\n" for line in lines))
            if key in self.nodes and self.nodes[key].value == words:
                return
            self._replace(0, len(self.text), before)
        self.set(key, scalar(words))

    def set(self, key: str, written: str) -> None:
        """`written` is YAML. A new key goes last."""
        if entry := self._entries.get(key):
            self._replace(entry.colon, entry.end, f" {written}")
            return
        end = max(entry.end for entry in self._entries.values())
        if self._is_flow:
            self._replace(end, end, f", {scalar(key)}: {written}")
        else:
            end = self._line_end(end)
            self._replace(end, end, f"\n{self._indent}{scalar(key)}: {written}")

    def rename(self, key: str, name: str) -> None:
        self._replace(self._entries[key].start, self._entries[key].key_end, scalar(name))

    def remove(self, key: str) -> None:
        """Another key must stay. So does a comment on the same line."""
        entries = list(self._entries.values())
        place = entries.index(entry := self._entries[key])
        if self._is_flow:
            self._replace(*((entries[place - 1].end, entry.end) if place else (entry.start, entries[1].start)), "")
        elif comment := self.text[entry.end : self._line_end(entry.end)].strip():
            self._replace(entry.start, self._line_end(entry.end), comment)
        elif place:
            self._replace(self.text.rindex("\n", 0, entry.start), self._line_end(entry.end), "")
        else:
            self._replace(entry.start, len(self.text) - len(self.text[entry.end :].lstrip()), "")

    def _line_end(self, position: int) -> int:
        rest = _REST_OF_LINE.match(self.text, position)
        return rest.end() if rest else position

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self._read()
