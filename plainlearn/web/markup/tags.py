"""The HTML that a text may hold itself."""

import re
from collections import defaultdict

import nh3
from markdown_it.token import Token

from plainlearn.web.markup.links import is_followed

_INLINE = {
    "a", "abbr", "b", "big", "cite", "code", "del", "em", "font", "i", "ins", "kbd", "mark", "q", "rb", "rp", "rt",
    "ruby", "s", "small", "span", "strike", "strong", "sub", "sup", "tt", "u", "var",
}  # fmt: skip
_BLOCKS = {
    "blockquote", "caption", "center", "dd", "details", "div", "dl", "dt", "figcaption", "figure", "h1", "h2", "h3",
    "h4", "h5", "h6", "li", "ol", "p", "pre", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "ul",
}  # fmt: skip
_ALONE = {"br", "hr"}
_CELL = {"colspan", "rowspan", "style"}
_NAME = re.compile(r"<(/?)([A-Za-z0-9]+)(?=[\s/>])")
_STYLES = (
    (re.compile(r"(?:^|;)\s*text-align:\s*(left|center|right)\b"), "text-align"),
    # The style sheet makes a colour of this that can be read in both themes.
    (re.compile(r"(?:^|;)\s*color:\s*(#[0-9a-f]{3,8}|rgba?\([0-9 ,.%]{5,40}\)|[a-z]{3,20})\s*(?:;|$)"), "--ink"),
)
_WIKI_LINK = re.compile(r"(?<![A-Za-z0-9_\])!\\])\[\[(?=[^\W\d])(?:[^\[\]|\n]{1,200}?\\?\|)?([^\[\]|\n]{1,200})\]\]")
_HIGHLIGHT = re.compile(r"(?<![A-Za-z0-9=])==(?=[^\s=])([^=\n]{1,300}?)(?<=\S)==(?![A-Za-z0-9=])")


def with_obsidian_marks(prose: str) -> str:
    return _HIGHLIGHT.sub(r"<mark>\1</mark>", _WIKI_LINK.sub(r"<a>\1</a>", prose))


def keep_paired_tags(tokens: list[Token]) -> None:
    """A tag is markup if it is a plain one and is closed. Any other, as in `List<T>` or `<script>`, is text."""
    waiting: defaultdict[str, list[Token]] = defaultdict(list)
    for block in tokens:
        children = block.children or []
        for index, token in enumerate(children):
            if token.type != "html_inline":
                continue
            tag, before = _NAME.match(token.content), children[index - 1] if index else None
            token.type, name = "text", tag[2].lower() if tag else ""
            if name in _ALONE and before and (before.content or before.type != "text") and before.content[-1:] != " ":
                token.type = "html_inline"
            elif tag and not tag[1] and name in _INLINE | _BLOCKS:
                waiting[name].append(token)
            elif waiting[name]:
                opening = waiting[name].pop()
                if opening is not before or name in ("td", "th") or opening.content != f"<{name}>":
                    opening.type = token.type = "html_inline"
                    opening.block = token.block = name in _BLOCKS
        _drop_breaks_beside_blocks(children)


def _drop_breaks_beside_blocks(children: list[Token]) -> None:
    for index, token in enumerate(children):
        if token.type == "hardbreak" and any(other.block for other in children[max(index - 1, 0) : index + 2]):
            token.type = "softbreak"


def _attribute(_tag: str, attribute: str, value: str) -> str | None:
    if attribute == "href":
        return value if is_followed(value) else None
    if attribute != "style":
        return value
    kept = (f"{name}:{found[1]}" for pattern, name in _STYLES if (found := pattern.search(value.lower())))
    return ";".join(kept) or None


_CLEANER = nh3.Cleaner(
    tags=_INLINE | _BLOCKS | _ALONE,
    attributes={"*": {"lang"}, "a": {"href"}, "ol": {"start"}, "span": {"style"}, "td": _CELL, "th": _CELL},
    attribute_filter=_attribute,
    url_schemes={"http", "https", "mailto"},
)


def cleaned(html: str) -> str:
    return _CLEANER.clean(html)
