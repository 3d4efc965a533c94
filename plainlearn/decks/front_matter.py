"""Front matter: YAML or TOML between two rules at the top of a Markdown file."""

import re
from typing import Any

from plainlearn.decks.header import Header, plain_header, read_header
from plainlearn.workspace import limits
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings import Settings

_CARD = re.compile(r"[QAC][:：]")
_TOML_LINE = re.compile(r"""[\w"'.-]+ *=|\[[\w.]+\] *$""")
_KEY_LINE = re.compile(r"""[\w"'.-][\w"' .-]{0,60}[:=：]""")


def read_front_matter(lines: list[str], file: str, settings: Settings, problems: list[Problem]) -> tuple[Header, int]:
    """The header, and the index of the first line after it. Broken front matter gives the defaults."""
    plain = plain_header(file, settings)
    start = next((i for i, line in enumerate(lines) if line.strip()), 0)
    fence = lines[start].strip()
    if fence not in ("---", "+++"):
        return plain, 0
    end = start + 1
    while end < len(lines) and lines[end].rstrip() not in (fence, "...") and not _CARD.match(lines[end]):
        end += 1
    block = lines[start + 1 : end]
    first = next((line.strip() for line in block if line.strip() and not line.lstrip().startswith("#")), "")
    if not _KEY_LINE.match(first) and not _TOML_LINE.match(first):
        return plain, 0
    if end == len(lines) or _CARD.match(lines[end]):
        message = _("the front matter is not closed, so it is ignored; end it with {fence}", fence=fence)
        problems.append(Problem(file, start + 1, "error", message))
        return plain, 0
    toml = fence == "+++" or _TOML_LINE.match(first) is not None
    try:
        text = "\n".join(block)
        if len(text) > limits.CARD_BYTES:
            size = limits.CARD_BYTES // 1000
            raise LearnError(_("this is larger than {size} KB; shorten it", size=size), file, start + 1)
        nodes = (_toml if toml else _yaml)(text, file, start + 2)
    except LearnError as error:
        problems.append(error.as_problem(file))
        return plain, end + 1
    return read_header(nodes, file, settings, problems, toml), end + 1


def _yaml(text: str, file: str, first_line: int) -> dict[str, Any]:
    from plainlearn.workspace.yamltext import read_yaml

    documents = read_yaml(text, file, first_line)
    if not documents or not isinstance(documents[0].value, dict):
        message = _("write each setting as 'key: value', with a space after the colon")
        raise LearnError(message, file, first_line)
    return documents[0].value


def _toml(text: str, file: str, first_line: int) -> dict[str, Any]:
    import tomllib

    from plainlearn.workspace.yamltext import Node

    def node(value: object, line: int) -> Node:
        if isinstance(value, dict):
            return Node({key: node(item, line_of(key)) for key, item in value.items()}, line)
        return Node([node(item, line) for item in value] if isinstance(value, list) else str(value), line)

    def line_of(key: str) -> int:
        return first_line + lines.get(key, 0)

    lines = {line.partition("=")[0].strip(): i for i, line in enumerate(text.split("\n"))}
    try:
        return {key: node(value, line_of(key)) for key, value in tomllib.loads(text).items()}
    except (ValueError, RecursionError) as error:
        place = re.search(r" \(at (?:line (\d+))?.*\)$", str(error))
        cause = str(error)[: place.start()] if place else str(error)
        line = first_line + (int(place[1]) - 1 if place and place[1] else text.count("\n"))
        message = _('this is not valid TOML ({cause}); write each setting as key = "value"', cause=cause)
        raise LearnError(message, file, line) from None
