"""A CSV file of notes, and its companion: the deck of the same name, which holds its templates and options."""

import posixpath
import re
from collections.abc import Iterable
from zlib import crc32

from plainlearn.decks.header import Header, read_front_matter, read_header
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import read_limited
from plainlearn.workspace.paths import Workspace

_TEMPLATES = re.compile(rb"(?mi)^\W{0,4}templates[\"' ]{0,3}[:=.\]]")
_CARDS = re.compile(r"(?mi)^(?:cards: *(?:#.*)?$|-\s.*)(?:\n(?:[ #].*|-\s.*|$))*+")


class Companions:
    """Every command reads their bytes, but they are parsed only when a CSV file is."""

    def __init__(self, workspace: Workspace, tables: Iterable[str], suffixes: tuple[str, ...]) -> None:
        self._stored: dict[str, tuple[str, bytes]] = {}
        for table in tables:
            for name in (posixpath.splitext(table)[0] + suffix for suffix in suffixes):
                try:
                    data = read_limited(workspace.place(name), name) if workspace.status(name) else b""
                except LearnError:
                    # It is reported when it is read as a deck.
                    continue
                # Without its zero bytes, UTF-16 reads as ASCII.
                if _TEMPLATES.search(bare := data.replace(b"\0", b"")) and b"{{" in bare:
                    self._stored.setdefault(table, (name, data))

    def __contains__(self, table: str) -> bool:
        return table in self._stored

    def signature(self) -> dict[str, int]:
        return {table: crc32(data) for table, (_name, data) in sorted(self._stored.items())}

    def header(self, table: str, default: Header) -> Header:
        """What is wrong with it is reported when the companion itself is read."""
        from plainlearn.workspace.encoding import decode

        name, data = self._stored.get(table, ("", b""))
        try:
            return header_in(name, decode(data, name).text, default)
        except LearnError:
            return default


def header_in(file: str, text: str, default: Header) -> Header:
    """Of a Markdown or YAML deck. YAML is slow to read, so the items of its list are left out."""
    from plainlearn.workspace.yamltext import read_yaml

    if not file.lower().endswith((".yaml", ".yml")):
        return read_front_matter(text, default, file, [])[0]
    text = _CARDS.sub("", text)
    try:
        nodes = next((node.value for node in read_yaml(text, file) if isinstance(node.value, dict)), {})
    except LearnError:
        return default
    return read_header({key: node for key, node in nodes.items() if key != "cards"}, default, file, [], text=text)
