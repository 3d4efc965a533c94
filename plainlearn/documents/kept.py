"""A document as the one Markdown file in which a workspace keeps it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import cast, get_args
from urllib.parse import quote, unquote

from plainlearn.documents.assembling import Headed, addressed, nested
from plainlearn.documents.body import parser
from plainlearn.documents.tree import Document, Role, Section
from plainlearn.workspace.text import escape_markdown

_NOTE = re.compile(r"<!-- ((?:\w+=\S* )+)-->\n?")
_OLD_ANCHOR = re.compile(r"<!-- #(\S+) -->\n?")
_DEEPEST = 6


def heading(title: str, level: int) -> str:
    return f"{'#' * min(level, _DEEPEST)} " + re.sub("#$", r"\\#", escape_markdown(title))


def as_kept(document: Document) -> str:
    """A comment under each heading holds what `from_kept` needs. Pictures are to be saved beside the file."""
    parts = []
    for level, section in document.root.outline(1):
        fields = {
            "address": section.address,
            "file": section.file,
            "anchor": section.anchor,
            "role": section.role * (section.role != "text"),
            "level": str(level) * (level > _DEEPEST),
        }
        note = " ".join(f"{key}={_quoted(value)}" for key, value in fields.items() if value or key == "address")
        parts += [f"{heading(section.title, level)}\n<!-- {note} -->", section.body]
    return "\n\n".join(filter(None, parts)) + "\n"


def from_kept(text: str, name: str) -> Document:
    """What `as_kept` wrote, with the edits that were made to it since."""
    lead, *headed = _headed(text)
    if headed and headed[0].level == 1 and not lead.section.body:
        lead = headed.pop(0)
    root = replace(lead.section, title=lead.section.title or name, children=nested(headed))
    return Document(addressed(root), name)


def _quoted(value: str) -> str:
    return re.sub(r"[\s%>]", lambda symbol: quote(symbol[0]), value)


def _headed(text: str) -> Iterator[Headed]:
    """The first has no heading."""
    lines, tokens = text.split("\n"), list(parser().block.parse(text, parser(), {}, []) or ())
    level, title, start = 0, "", 0
    for number, token in enumerate(tokens):
        if token.type == "heading_open" and token.level == 0 and token.map:
            yield _section(level, title, "\n".join(lines[start : token.map[0]]))
            level, title, start = (
                int(token.tag[1]),
                re.sub(r"\\(\W|_)", r"\1", tokens[number + 1].content),
                token.map[1],
            )
    yield _section(level, title, "\n".join(lines[start:]))


def _section(level: int, title: str, body: str) -> Headed:
    body, fields = body.strip("\n"), {}
    if note := _NOTE.match(body):
        fields = {key: unquote(value) for key, _sign, value in (pair.partition("=") for pair in note[1].split())}
    elif note := _OLD_ANCHOR.match(body):
        fields = {"anchor": note[1]}
    role = cast(Role, fields["role"]) if fields.get("role") in get_args(Role) else "text"
    body = body[note.end() if note else 0 :].strip("\n")
    section = Section(
        title, body, (), fields.get("file", ""), fields.get("anchor", ""), fields.get("address", ""), role
    )
    return Headed(int(fields["level"]) if re.fullmatch("[0-9]{1,2}", fields.get("level", "")) else level, section)
