"""Completing tags, keys and their values, fields, and the paths of pictures and sounds."""

import json
import posixpath
import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from lsprotocol import types

from plainlearn.decks import occlusion
from plainlearn.decks.source import CSV, MARKDOWN, YAML
from plainlearn.decks.templates import TAGS
from plainlearn.lsp.buffer import Buffer
from plainlearn.lsp.open_workspace import OpenWorkspace
from plainlearn.schemas import schema_path
from plainlearn.workspace.copies import start_of
from plainlearn.workspace.deck_options import OPTION_NAMES
from plainlearn.workspace.media import MEDIA_TYPES
from plainlearn.workspace.paths import FOLDER_OPTIONS, SETTINGS_FILE
from plainlearn.workspace.settings import Settings

TRIGGERS = ("(", "[", "{", "/", ":", '"')
_Kind = types.CompletionItemKind
_MOST = 500
_NOTE_KEYS = ("templates", "fields")
_CARD_KEYS = ("q", "a", "c", "extra", "tags", "reverse", "explain", "argue", "points", *occlusion.KEYS)
_TEMPLATE_KEYS = ("q", "a", "c", "extra")
_MARKERS = ("Q", "A", "C", "Extra", "Tags", "Reverse", "Explain", "Argue", "Points")
_MEDIA = re.compile(
    r"""(?:(?P<link>!\[[^\]]*\]\()|\]\(<|(?P<name>!\[\[|\[sound:)|\bsrc=["']|^[\s-]*image: +["']?)"""
    r"""(?P<typed>[^()<>\[\]"']*)$"""
)
_TAGS = re.compile(r"""(?i)(?:^[\s-]*|[{,] *)"?tags"? *[:：=][^\]}:]*$""")
_TABLE_HEAD = re.compile(r"(?m)^(.*\|.*)\n[ |:]*-[ |:-]*$")
_FRONT_MATTER = re.compile(r"\ufeff?\s*(---|\+\+\+) *\n")


@cache
def _keys_of(schema: str) -> dict[str, Any]:
    """What a schema says of each key, at whatever depth. Of two with one name, the outer counts."""
    keys: dict[str, Any] = {}
    parts = [json.loads(schema_path(schema).read_bytes())]
    for part in parts:
        if isinstance(part, dict):
            keys = part.get("properties", {}) | keys
        parts += part.values() if isinstance(part, dict) else part if isinstance(part, list) else ()
    return keys


def _choices(described: dict[str, Any]) -> list[str]:
    forms = described.get("anyOf", [described])
    if any(form.get("type") == "boolean" for form in forms):
        return ["true", "false"]
    return [str(choice) for form in forms for choice in form.get("enum", ())]


def completions(opened: OpenWorkspace, buffer: Buffer, position: types.Position) -> types.CompletionList:
    return _Completer(opened, buffer, buffer.offset(position)).completions()


class _Completer:
    def __init__(self, opened: OpenWorkspace, buffer: Buffer, offset: int) -> None:
        self._opened, self._buffer, self._offset = opened, buffer, offset
        self._line = buffer.line_at(offset)
        self._before = buffer.text[max(buffer.line_start(self._line), offset - 500) : offset]

    def completions(self) -> types.CompletionList:
        name, before = self._buffer.name, self._before
        is_yaml, is_markdown = (name.lower().endswith(each) for each in (YAML, MARKDOWN))
        nothing = self._list((), _Kind.Text, "")
        if name != SETTINGS_FILE and not self._opened.preview.source_of(name):
            return nothing
        if media := _MEDIA.search(before):
            return self._media(media)
        if mention := re.search(r"\{\{[#^/]?([^{}:]*)$", before):
            is_closed = self._buffer.text.startswith("}}", self._offset)
            return self._list(self._fields(mention[1]), _Kind.Field, mention[1], "" if is_closed else "}}")
        if _TAGS.search(before) or self._is_item_of("tags"):
            return self._list(self._tags(), _Kind.EnumMember, re.split(r"""[\s,\[:："']""", before)[-1])
        if name.endswith(".json"):
            key = re.search(r'(?:^|[{,])\s*"(\w*)$', before)
            return self._list(self._described, _Kind.Property, key[1]) if key else nothing
        fence = self._front_matter() if is_markdown else None
        if value := re.fullmatch(r"""[\s-]*(\w+) *[:=] +["']?(\w*)""", before):
            is_setting = is_yaml or fence or value[1] == "Reverse"
            choices = _choices(self._described.get(value[1].lower(), {})) if is_setting else ()
            return self._list(choices, _Kind.Value, value[2])
        if not (key := re.fullmatch(r"([\s-]*|\s.*[{,] *|-.*[{,] *)(\w*)", before)):
            return nothing
        if not (is_yaml or fence):
            return self._list(_MARKERS, _Kind.Keyword, key[2], ": ") if is_markdown and not key[1] else nothing
        if key[1] and self._section() == "notes":
            return self._list([*self._fields(key[2]), TAGS], _Kind.Field, key[2], ": ")
        keys = self._inner_keys(is_yaml) if key[1] else self._top_keys(is_yaml)
        return self._list(keys, _Kind.Property, key[2], " = " if fence == "+++" else ": ")

    @property
    def _described(self) -> dict[str, Any]:
        name = self._buffer.name
        return _keys_of("settings" if name == SETTINGS_FILE else "shard" if name.endswith(".json") else "deck")

    def _section(self) -> str:
        """The key at the top level under which the cursor stands."""
        keys = re.findall(r"(?m)^(\w+) *:", self._buffer.text[: self._offset])
        return keys[-1].lower() if keys else ""

    def _inner_keys(self, is_yaml: bool) -> Sequence[str]:
        if self._section() == "templates":
            return _TEMPLATE_KEYS
        return _CARD_KEYS if is_yaml and self._buffer.name != SETTINGS_FILE else ()

    def _top_keys(self, is_yaml: bool) -> Iterable[str]:
        keys: Sequence[str] = ("name", "tags", "reverse", "syntax", *_NOTE_KEYS, *OPTION_NAMES)
        if self._buffer.name == SETTINGS_FILE:
            keys = Settings._fields
        elif posixpath.basename(self._buffer.name) == FOLDER_OPTIONS:
            keys = OPTION_NAMES
        elif is_yaml:
            keys = ("cards", "notes", *keys)
        present = set(re.findall(r"(?m)^(\w+) *[:=]", self._buffer.text))
        return (key for key in keys if key not in present)

    def _fields(self, typed: str) -> list[str]:
        """A half-typed line may spoil the reading, so the text is also read without it, and as it was saved."""
        buffer, preview = self._buffer, self._opened.preview
        without = buffer.text[: buffer.line_start(self._line)] + buffer.text[buffer.line_end(self._line) + 1 :]
        texts = [(buffer.name, text) for text in (without, self._opened.saved[buffer.name].text or "", buffer.text)]
        tables = (posixpath.splitext(buffer.name)[0] + suffix for suffix in CSV)
        names = [name for table in tables for name in self._header_of(table)]
        for reading in (preview.read(*each) for each in texts):
            names += (name for columns in set(reading.columns.values()) for name in columns.names)
            names += (name for card in reading.cards for name in (card.details or {}).get("note", ()))
            names += reading.note_type.named.values() if reading.note_type else ()
        names += (name for head in _TABLE_HEAD.findall(buffer.text) for name in map(str.strip, head.split("|")))
        return [name for name in names if name and name not in (typed, TAGS)]

    def _header_of(self, table: str) -> list[str]:
        first = start_of(self._opened.files, table).decode("utf-8-sig", "ignore").partition("\n")[0]
        return [name.strip(' "\r') for name in re.split(r"[,;\t]", first)]

    def _front_matter(self) -> str | None:
        """Its fence, if the cursor is in it. While it is being typed it may have no end."""
        opening = _FRONT_MATTER.match(self._buffer.text, 0, self._offset)
        above = self._buffer.text[opening.end() : self._offset] if opening else ""
        return opening[1] if opening and not re.search(r"(?m)^(?:---|\+\+\+|[QAC][:：])", above) else None

    def _is_item_of(self, key: str) -> bool:
        """Whether the cursor is in a list with one item to a line, under this key."""
        if not re.fullmatch(r"\s*- +[^\s:]*", self._before):
            return False
        above = (line for line in reversed(self._buffer.lines[: self._line - 1]) if not re.match(r"\s*- [^:]*$", line))
        return next(above, "").strip(" -") == f"{key}:"

    def _tags(self) -> list[str]:
        """Without the one that is being typed, which the buffer's own card has by now."""
        given = set(re.split(r"""[\s,\[\]:："']""", self._before))
        return [tag for tag in self._opened.preview.tags() if tag not in given]

    def _media(self, found: re.Match[str]) -> types.CompletionList:
        folder = posixpath.dirname(self._buffer.name) or "."
        names = sorted(name for name, _status in self._opened.files.saved.walk("", tuple(MEDIA_TYPES), []))
        paths = [posixpath.basename(name) if found["name"] else posixpath.relpath(name, folder) for name in names]
        if found["link"]:
            paths = [re.sub(r"[ ()%]", lambda sign: f"%{ord(sign[0]):X}", path) for path in paths]
        return self._list(paths, _Kind.File, found["typed"])

    def _list(self, labels: Iterable[str], kind: _Kind, typed: str, ending: str = "") -> types.CompletionList:
        """The editor narrows a short list as it likes. A long one is narrowed here, anew for each key."""
        labels = list(dict.fromkeys(labels))
        if is_long := len(labels) > _MOST:
            labels = [label for label in labels if typed.casefold() in label.casefold()][:_MOST]
        range_ = self._buffer.range(self._offset - len(typed), self._offset)
        items = [
            types.CompletionItem(label, kind=kind, text_edit=types.TextEdit(range_, label + ending)) for label in labels
        ]
        for item in items if kind == _Kind.Property else ():
            item.documentation = self._described.get(item.label, {}).get("description")
        return types.CompletionList(is_incomplete=is_long, items=items)
