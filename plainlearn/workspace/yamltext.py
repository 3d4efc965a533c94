"""YAML read as text with line numbers: `no` and `12:30` stay what was typed."""

import re
import textwrap
from typing import Any, NamedTuple

from plainlearn.workspace import limits
from plainlearn.workspace.causes import reported
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

# Text from a web page or a Chinese keyboard has these, and they look like the space that YAML needs.
_WIDE_SPACE_AFTER_KEY = re.compile(r"(?m)^[ -]*+\w++:[\xa0\u3000]")
ALIAS = re.compile(r"\*([^\s,\]}]+)")
_TABS_IN_A_LINE = re.compile(r"[^ \t\n].*")


class Node(NamedTuple):
    """A value and the line that names it. `source` is where it stands in the text."""

    value: "str | list[Node] | dict[str, Node]"
    line: int
    size: int = 1
    depth: int = 0
    source: tuple[int, int] = (0, 0)

    def plain(self) -> Any:
        """The value without line numbers."""
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value

    def text(self, document: str) -> str:
        """The value as it was typed, also where YAML sees a list or mapping in it."""
        if isinstance(self.value, str):
            return self.value
        start, end = self.source
        if "\n" not in document[start:end]:
            return document[start:end].strip()
        indent = " " * (start - document.rfind("\n", 0, start) - 1)
        return textwrap.dedent(indent + document[start:end]).strip()


def read_yaml(text: str, file: str, first_line: int = 1) -> list[Node]:
    """Each document in the text."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError
    from ruamel.yaml.reader import Reader

    spaced = _TABS_IN_A_LINE.sub(lambda match: match[0].replace("\t", " "), text) if "\t" in text else text
    spaced += "\0"

    class TabReader(Reader):
        """YAML allows a tab anywhere but in indentation, and ruamel only in quotes. Values keep theirs."""

        def peek(self, index: int = 0) -> str:
            return spaced[self.pointer + index]

    # Its parser in C is for YAML 1.1, and refuses `{q: What?, a: 12:30}`.
    yaml = YAML(typ="base", pure=True)
    yaml.Reader = TabReader
    try:
        return _Builder(text, file, first_line).build(yaml.parse(text))
    except (YAMLError, AssertionError, ValueError, OverflowError) as error:
        raise _invalid(error, text, file, first_line) from None


def read_mapping(text: str, file: str, first_line: int = 1) -> dict[str, Node]:
    """The keys of a text that holds settings."""
    documents = [node for node in read_yaml(text, file, first_line) if node.value != ""]
    if not documents:
        return {}
    if len(documents) > 1 or not isinstance(documents[0].value, dict):
        message = _("write each setting as 'key: value', with a space after the colon")
        raise LearnError(message, file, documents[-1].line)
    return documents[0].value


def _invalid(error: Exception, text: str, file: str, first_line: int) -> LearnError:
    if pasted := _WIDE_SPACE_AFTER_KEY.search(text):
        message = _("the space after this colon is no ordinary one; delete it and type a space")
        return LearnError(message, file, first_line + text.count("\n", 0, pasted.start()))
    mark = getattr(error, "problem_mark", None)
    opened = getattr(error, "context_mark", None)
    # For a quote or bracket left open, the place where it opened says more than the end of the file.
    if opened and any(word in str(getattr(error, "context", "")) for word in ("quoted", "flow", "key")):
        mark = opened
    position = getattr(error, "position", 0)
    line = mark.line if mark else text.count("\n", 0, position)
    cause = getattr(error, "problem", None) or str(error).split("\n")[0]
    message = _(
        "this is not valid YAML ({cause}); check the indentation, and quote text that holds : or [",
        cause=reported(cause),
    )
    return LearnError(message, file, first_line + line)


class _Builder:
    def __init__(self, text: str, file: str, first_line: int) -> None:
        self._text, self._file, self._first_line = text, file, first_line
        self._aliased = set(ALIAS.findall(text))
        self._anchors: dict[str, Node] = {}

    def build(self, stream: Any) -> list[Node]:
        opened: list[tuple[Any, list[Node]]] = [(None, [])]
        last_end = 0
        for event in stream:
            line = self._first_line + event.start_mark.line
            kind = type(event).__name__
            if kind in ("MappingStartEvent", "SequenceStartEvent"):
                opened.append((event, []))
                self._check(0, len(opened) - 1, line)
                continue
            if kind == "AliasEvent":
                node, anchor = self._alias(event.anchor, line), None
                last_end = event.end_mark.index
            elif kind == "ScalarEvent":
                node, anchor = self._scalar(event, line), event.anchor
                last_end = event.end_mark.index
            elif kind in ("MappingEndEvent", "SequenceEndEvent"):
                start, children = opened.pop()
                last_end = event.end_mark.index if start.flow_style else last_end
                node, anchor = self._collection(start, children, last_end), start.anchor
            else:
                continue
            if anchor:
                self._anchors[anchor] = node
            opened[-1][1].append(node)
        return opened[0][1]

    def _scalar(self, event: Any, line: int) -> Node:
        source = (event.start_mark.index, event.end_mark.index)
        typed = self._text[source[0] : source[1]]
        # In "!important wins" and "&nbsp is a space", YAML sees a tag and an anchor.
        meant = not event.style and (
            (typed[:1] == "!" != typed[1:2]) or (event.anchor and event.anchor not in self._aliased)
        )
        value = " ".join(typed.split()) if meant else _paired(event.value)
        return Node(value, line, len(value) + 1, 0, source)

    def _alias(self, name: str, line: int) -> Node:
        if name not in self._anchors:
            message = _("YAML reads *{name} as an alias; put the text in quotes", name=name)
            raise LearnError(message, self._file, line)
        return self._anchors[name]._replace(line=line)

    def _collection(self, start: Any, children: list[Node], end: int) -> Node:
        line = self._first_line + start.start_mark.line
        size = max(1 + sum(child.size for child in children), end - start.start_mark.index)
        depth = 1 + max((child.depth for child in children), default=0)
        self._check(size, depth, line)
        value = self._mapping(children) if type(start).__name__ == "MappingStartEvent" else children
        return Node(value, line, size, depth, (start.start_mark.index, end))

    def _mapping(self, children: list[Node]) -> dict[str, Node]:
        merged: dict[str, Node] = {}
        own: dict[str, Node] = {}
        for key, node in zip(children[::2], children[1::2], strict=True):
            name = key.value if isinstance(key.value, str) else f"?{len(own)}"
            if name == "<<" and isinstance(node.value, dict):
                merged |= node.value
            elif name in own:
                raise LearnError(_("'{key}' is given twice; remove one", key=name), self._file, key.line)
            else:
                own[name] = node if node.line == key.line else node._replace(line=key.line)
        return merged | own

    def _check(self, size: int, depth: int, line: int) -> None:
        if depth > limits.NESTING:
            message = _("this is nested more than {depth} deep; flatten it", depth=limits.NESTING)
            raise LearnError(message, self._file, line)
        if size > limits.FILE_BYTES:
            message = _("aliases expand this past {size} MB; use fewer", size=limits.FILE_BYTES // 1_000_000)
            raise LearnError(message, self._file, line)


def _paired(text: str) -> str:
    """JSON writes an emoji as two escapes, which YAML leaves as a surrogate pair."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
