"""Completing tags, keys and their values, fields, and the paths of pictures and sounds."""

import posixpath
import re
from collections.abc import Iterable, Sequence

from lsprotocol import types

from plainlearn.decks.source import MARKDOWN, YAML
from plainlearn.lsp.buffer import Buffer
from plainlearn.lsp.open_workspace import OpenWorkspace
from plainlearn.workspace import settings
from plainlearn.workspace.deck_options import OPTION_NAMES
from plainlearn.workspace.media import MEDIA_TYPES
from plainlearn.workspace.paths import FOLDER_OPTIONS, SETTINGS_FILE

TRIGGERS = ("(", "[", "{", "/", ":", '"')
_Kind = types.CompletionItemKind
_MOST = 500
_DECK_KEYS = ("name", "tags", "reverse", "syntax", *OPTION_NAMES)
_CARD_KEYS = ("q", "a", "c", "extra", "tags", "reverse", "explain", "argue", "points")
_MARKERS = ("Q", "A", "C", "Extra", "Tags", "Reverse", "Explain", "Argue", "Points")
_ENTRY_KEYS = (
    "definition", "definitions", "pos", "meaning", "explanation", "examples", "translations", "phonetic", "literal",
    "synonyms", "antonyms", "notes", "tags",
)  # fmt: skip
_YES_OR_NO = ("true", "false")
_VALUES: dict[str, Sequence[str]] = {
    **{key: _YES_OR_NO for key, usual in settings.Settings()._asdict().items() if isinstance(usual, bool)},
    "reverse": _YES_OR_NO,
    "syntax": settings.SYNTAXES,
    "scheduler": settings.SCHEDULERS,
    "curve": tuple(settings.CURVES),
    "level": settings.LEVELS,
    "target_level": settings.LEVELS,
    "new_order": settings.NEW_ORDERS,
    "review_order": settings.REVIEW_ORDERS,
    "new_position": settings.NEW_POSITIONS,
    "leech_action": settings.LEECH_ACTIONS,
}
_MEDIA = re.compile(
    r"""(?:(?P<link>!\[[^\]]*\]\()|\]\(<|(?P<name>!\[\[|\[sound:)|\bsrc=["']|^[\s-]*image: +["']?)"""
    r"""(?P<typed>[^()<>\[\]"']*)$"""
)
_TAGS = re.compile(r"""(?i)(?:^[\s-]*|[{,] *)"?tags"? *[:：=][^\]}:]*$""")
_FRONT_MATTER = re.compile(r"\ufeff?\s*(---|\+\+\+) *\n")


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
        is_read = name == SETTINGS_FILE or self._opened.preview.source_of(name)
        if not is_read:
            return self._list((), _Kind.Text, "")
        if media := _MEDIA.search(before):
            return self._media(media)
        if _TAGS.search(before) or self._is_item_of("tags"):
            return self._list(self._tags(), _Kind.EnumMember, re.split(r"""[\s,\[:："']""", before)[-1])
        if name.endswith(".json"):
            key = re.search(r'(?:^|[{,])\s*"(\w*)$', before)
            return self._list(_ENTRY_KEYS if key else (), _Kind.Field, key[1] if key else "")
        fence = self._front_matter() if is_markdown else None
        if value := re.fullmatch(r"""[\s-]*(\w+) *[:=] +["']?(\w*)""", before):
            is_setting = is_yaml or fence or value[1] == "Reverse"
            return self._list(_VALUES.get(value[1].lower(), ()) if is_setting else (), _Kind.Value, value[2])
        if not (key := re.fullmatch(r"([\s-]*)(\w*)", before)):
            return self._list((), _Kind.Text, "")
        return self._list(self._keys(key[1], is_yaml, fence), _Kind.Property, key[2], " = " if fence == "+++" else ": ")

    def _keys(self, indent: str, is_yaml: bool, fence: str | None) -> Iterable[str]:
        name = self._buffer.name
        if not (is_yaml or fence):
            return _MARKERS if not indent and name.lower().endswith(MARKDOWN) else ()
        if indent:
            return _CARD_KEYS if is_yaml and name != SETTINGS_FILE else ()
        if name == SETTINGS_FILE:
            keys: Sequence[str] = settings.Settings._fields
        else:
            keys = OPTION_NAMES if posixpath.basename(name) == FOLDER_OPTIONS else _DECK_KEYS + ("cards",) * is_yaml
        present = set(re.findall(r"(?m)^(\w+) *[:=]", self._buffer.text))
        return (key for key in keys if key not in present)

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
        return types.CompletionList(is_incomplete=is_long, items=items)
