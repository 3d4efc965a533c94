"""Markdown, with what mdBook, MkDocs, docsify, MyST, Obsidian and other generators add to it."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from html import escape, unescape
from typing import Any

from lxml.html import HtmlElement
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from plainlearn.documents.files import SourceFiles
from plainlearn.documents.formats.conversion import links_in, parts_of
from plainlearn.documents.formats.dialects import as_common_markdown
from plainlearn.documents.formats.directives import (
    Directive,
    Wrapping,
    admonition,
    code_block,
    excerpt,
    role_as_html,
    wrapping_of,
)
from plainlearn.documents.formats.page import Page
from plainlearn.documents.formats.tidying import HEADINGS, formula, parsed, text_of
from plainlearn.documents.wordings import wording
from plainlearn.workspace.front_matter import text_fields, without_front_matter
from plainlearn.workspace.text import heading_anchor

_OPTIONS = re.compile(r"\A\s*---\n(.*?\n)---(?:\n|\Z)|\A((?::[\w-]+:[^\n]*(?:\n|\Z))+)", re.DOTALL)
_CALLOUT = re.compile(r"\s*\[!(\w+)\][+-]? *(.*)")
_HIDDEN_RUST = re.compile(r"(?m)^[ \t]*#(?: .*)?\n")


def read_markdown(text: str, file: str, files: SourceFiles) -> Page:
    fields = text_fields(text)
    date = re.match(r"\d{4}-\d\d-\d\d", fields.get("date", ""))
    page = page_of(markdown_as_html(without_front_matter(text), file, files), file, files)
    places = (fields.get(key, "") for key in ("weight", "sidebar_position", "nav_order", "order"))
    position = next((float(place) for place in places if re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]+)?", place)), None)
    return page._replace(
        position=position, title=fields.get("title", ""), author=fields.get("author"), date=date[0] if date else None
    )


def page_of(html: str, file: str, files: SourceFiles) -> Page:
    content = parsed(f"<body>{html}</body>").body
    seen: Counter[str] = Counter()
    for heading in content.iter(*HEADINGS):
        heading.set("id", heading.get("id") or heading_anchor(text_of(heading), seen))
    for quotation in content.iter("blockquote"):
        _mark_callout(quotation)
    links = links_in(content)
    return Page(parts_of(content, file, files), links=links)


def markdown_as_html(text: str, file: str, files: SourceFiles) -> str:
    return str(_parser().render(as_common_markdown(text, file, files), {"file": file, "files": files}))


def _mark_callout(quotation: HtmlElement) -> None:
    """`> [!NOTE]`, as GitHub and Obsidian have it, and `> **Note:**`."""
    if not len(quotation) or (first := quotation[0]).tag != "p":
        return
    if callout := _CALLOUT.match(first.text or ""):
        first.text, label = first.text[callout.end() :], callout[2] or callout[1].capitalize()
    elif len(first) and not first.text and wording("admonitions").fullmatch(label := text_of(first[0]).rstrip(":：")):
        first.text = (first[0].tail or "").lstrip(":： ")
        first.remove(first[0])
    else:
        return
    quotation.set("class", "admonition")
    quotation.insert(0, quotation.makeelement("p", {"class": "title"}))
    quotation[0].text = label


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for plugin in (admon_plugin, amsmath_plugin, colon_fence_plugin, deflist_plugin, footnote_plugin, myst_role_plugin):
        parser.use(plugin)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    parser.disable("footnote_inline")
    for name in ("math_inline", "math_inline_double", "math_block", "math_block_label", "amsmath"):
        parser.add_render_rule(name, _formula)
    for name, rule in (("fence", _fence), ("colon_fence", _fence), ("myst_role", _role), ("html_inline", _tag)):
        parser.add_render_rule(name, rule)
    return parser


def _formula(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, _env: Any) -> str:
    return formula(tokens[index].content.strip(), tokens[index].type != "math_inline")


def _role(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, env: Any) -> str:
    return role_as_html(tokens[index].meta["name"], tokens[index].content, env["file"], env["files"])


def _tag(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, _env: Any) -> str:
    """In `Vec<T>` or `cp <file>`, what looks like a tag is text."""
    tag = tokens[index].content
    bare = re.fullmatch(r"<([\w-]+)>", tag)
    is_void = bare and bare[1].lower() in ("br", "hr", "wbr", "p", "li")
    is_text = (
        bare and not is_void and not any(later.content == f"</{bare[1]}>" for later in tokens[index : index + 200])
    )
    return escape(tag) if is_text else tag


def _fence(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, env: Any) -> str:
    token, file, files = tokens[index], env["file"], env["files"]
    info, content = token.info.strip(), token.content
    named = re.fullmatch(r"\{([\w:-]+)\}\s*(.*)", info)
    if named and named[1] not in ("r", "python", "julia", "bash"):
        directive = _directive(named[1], named[2], content)
        if directive.name == "include":
            with files.including(file, directive.argument) as (name, text):
                return markdown_as_html(excerpt(without_front_matter(text), directive.options), name, files)
        if directive.name == "eval-rst":
            from plainlearn.documents.formats.rst import rst_as_html

            return rst_as_html(content, file, files)
        opening, markup, closing = wrapping_of(directive, file, files)
    elif token.type == "colon_fence":
        opening, markup, closing = _container(info, content)
    else:
        return _code(content, found[0].lower() if (found := re.search(r"[\w+#-]+", info)) else "", files)
    # The links of the whole file stay known inside.
    inner = {"file": file, "files": files, "references": env.get("references", {})}
    return f"{opening}{_parser().render(markup, inner)}{closing}"


def _directive(name: str, argument: str, content: str) -> Directive:
    found = _OPTIONS.match(content)
    options = dict(re.findall(r"(?m)^:?([\w-]+): *(.*)", found[1] or found[2])) if found else {}
    return Directive(name, argument, options, content[found.end() if found else 0 :].strip("\n"))


def _container(info: str, content: str) -> Wrapping:
    """`::: tip Title` in VuePress and Docusaurus, and `::: {.callout-tip}` in Quarto."""
    named = re.match(r"\{?\.?(?:callout-)?([\w-]+)\s*(.*)", info)
    if not named or not (wording("admonitions").fullmatch(named[1]) or named[1] in ("details", "example")):
        return Wrapping("", content)
    stated = re.search(r"""title=["'](.*?)["']""", named[2])
    return admonition(named[1], stated[1] if stated else "" if "}" in named[2] else named[2].strip("[]"), content)


def _code(code: str, language: str, files: SourceFiles) -> str:
    if language == "console" and re.search("<font color=|<span style=", code):
        # An animated terminal takes its colours as HTML.
        code = unescape(re.sub(r"</?(?:font|span|b|u|i)\b[^<>]*>", "", code))
    if language == "math":
        return formula(code, True)
    if files.generator == "mdbook" and language in ("rust", "ignore", "no_run", "should_panic", "compile_fail"):
        # mdBook hides these lines, which are there only to make an example compile.
        return code_block(_HIDDEN_RUST.sub("", code), "rust")
    return f'<pre class="language-{escape(language or "none")}">{escape(code)}</pre>'
