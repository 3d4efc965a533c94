"""reStructuredText, with the directives and roles of Sphinx."""

import re
from collections.abc import Callable
from typing import Any

from docutils import nodes
from docutils.core import publish_parts
from docutils.parsers import rst
from docutils.parsers.rst import directives, roles
from docutils.statemachine import StringList, string2lines
from lxml.html import HtmlElement

from plainlearn.documents.files import SourceFiles
from plainlearn.documents.formats.conversion import links_in, parts_of
from plainlearn.documents.formats.directives import Directive, excerpt, role_as_html, wrapping_of
from plainlearn.documents.formats.page import Page
from plainlearn.documents.formats.tidying import parsed, text_of

_LEFT_TO_DOCUTILS = ("list-table", "csv-table", "table", "replace", "unicode", "date")
_PIECE = re.compile(r".{1,500}(?: |$)|.{500}")
_INCLUDE = re.compile(r"(?m)^( *)\.\. include:: *(.+)\n((?:\1 +:.*\n)*)")
_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "report_level": 5,
    "halt_level": 5,
    "doctitle_xform": False,
    "initial_header_level": 1,
    "embed_stylesheet": False,
    "stylesheet_path": [],
    "syntax_highlight": "none",
    "line_length_limit": 1_000_000,
}


def read_rst(text: str, file: str, files: SourceFiles) -> Page:
    content = parsed(rst_as_html(text, file, files)).find("body")
    if content is None:
        content = parsed("<p></p>")
    for element in content.xpath(".//cite | .//span[contains(@class, 'literal')]"):
        element.tag = "code"
    for fields in content.find_class("docinfo"):
        fields.drop_tree()
    for fields in content.find_class("field-list"):
        _as_list(fields)
    links = links_in(content)
    return Page(parts_of(content, file, files), links=links)


def _as_list(fields: HtmlElement) -> None:
    """A function's parameters are no terms that the book defines."""
    fields.tag = "ul"
    for name, meaning in zip(fields.findall("dt"), fields.findall("dd"), strict=False):
        label = re.sub(r"^(?:param|arg|var|ivar) ", "", text_of(name).rstrip(":"))
        first = meaning[0] if len(meaning) and meaning[0].tag == "p" else meaning
        meaning.tag, first.text = "li", f"{label}: {first.text or ''}"
        fields.remove(name)
        if label.startswith(("type ", "rtype")):
            fields.remove(meaning)


def rst_as_html(text: str, file: str, files: SourceFiles) -> str:
    text = _with_includes(text, file, files)
    # docutils takes quadratic time over one paragraph, so a line that nobody could have typed becomes several.
    text = re.sub(
        r"(?m)^( *+)(.{3000,})", lambda line: "\n\n".join(line[1] + part for part in _PIECE.findall(line[2])), text
    )
    _register(text)
    settings = {**_SETTINGS, "source_file": (file, files)}
    html = publish_parts(text, writer="html5", settings_overrides=settings)["html_body"]
    # A link whose target is in another file is left as it was typed.
    return re.sub(r"`([^`<>\n]{1,200})`__?(?!\w)", r"\1", str(html))


def _register(text: str) -> None:
    """docutils has no hook for names that it does not know, so those that a text uses are registered first."""
    for name in set(re.findall(r"\.\. +(?:\|[^|\n]+\| +)?([\w:.+-]{1,60}?) ?::", text)).difference(_LEFT_TO_DOCUTILS):
        directives.register_directive(name.lower(), _AnyDirective)
    for name in set(re.findall(r"(?<![\w:]):([\w:.+-]{1,60}):`", text)):
        roles.register_local_role(name.lower(), _any_role)


def _with_includes(text: str, file: str, files: SourceFiles) -> str:
    def included(found: re.Match[str]) -> str:
        options = dict(re.findall(r":([\w-]+): *(.*)", found[3]))
        if found[2].startswith("<"):
            return ""
        if found[2].strip().endswith(".md") and "literal" not in options:
            return found[0].replace("include::", "mdinclude::", 1)
        if "literal" in options or "code" in options:
            return found[0].replace("include::", "literalinclude::", 1)
        with files.including(file, found[2]) as (name, inner):
            lines = _with_includes(excerpt(inner, options), name, files).split("\n")
        return "".join(f"{found[1]}{line}\n" for line in lines)

    return _INCLUDE.sub(included, text + "\n")


class _AnyOptions(dict[str, Callable[[str], str]]):
    def __bool__(self) -> bool:
        return True

    def __missing__(self, name: str) -> Callable[[str], str]:
        return lambda value: value or ""


class _AnyDirective(rst.Directive):
    optional_arguments, final_argument_whitespace, has_content = 1, True, True
    option_spec = _AnyOptions()

    def run(self) -> list[nodes.Node]:
        directive = Directive(self.name, "".join(self.arguments), self.options, "\n".join(self.content))
        opening, markup, closing = wrapping_of(directive, *self.state.document.settings.source_file)
        inner = nodes.container()
        _register(markup)
        self.state.nested_parse(StringList(string2lines(markup), ""), self.content_offset, inner)
        return [nodes.raw("", opening, format="html"), *inner.children, nodes.raw("", closing, format="html")]


def _any_role(name: str, _raw: str, text: str, _line: int, inliner: Any, *_rest: Any, **_options: Any) -> Any:
    text = text.replace("\0", "\\") if name == "math" else nodes.unescape(text)
    return [nodes.raw("", role_as_html(name, text, *inliner.document.settings.source_file), format="html")], []
