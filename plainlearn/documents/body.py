"""What a section's body holds: its paragraphs, code, definitions, admonitions and figures."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

Kind = Literal["paragraph", "definition", "admonition", "figure", "code", "formula", "list", "table", "quote"]
_KINDS: dict[str, Kind] = {
    "fence": "code",
    "code_block": "code",
    "math_block": "formula",
    "math_block_label": "formula",
    "bullet_list_open": "list",
    "ordered_list_open": "list",
    "table_open": "table",
    "blockquote_open": "quote",
    "paragraph_open": "paragraph",
}
_TERM = re.compile(r"\*\*([^*\n]{1,120})\*\*[:：]")
_LABEL = re.compile(r"> \*\*([^*\n]{1,120})\*\*\n")
_PICTURE = re.compile(r"!\[(?:\\.|[^\[\]\\])*+\]\(([^()\s]+)\)")
_CAPTION = re.compile(r"\*(?!\*).*\*")


class Passage(NamedTuple):
    """One block of a body."""

    kind: Kind
    markdown: str
    # Without marks, one line to a paragraph, item or row. Inline code keeps its backticks and a formula its dollars.
    text: str
    # A definition's term, an admonition's title, a figure's caption or the language of code. `text` leaves it out.
    label: str = ""
    # What the author set in bold or italics.
    stressed: tuple[str, ...] = ()


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    commonmark = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    return commonmark.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)


def passages_of(body: str) -> list[Passage]:
    lines, passages = body.split("\n"), list[Passage]()
    for tokens in _blocks(parser().parse(body)):
        if (kind := _KINDS.get(tokens[0].type)) and tokens[0].map:
            passage = _passage(kind, "\n".join(lines[slice(*tokens[0].map)]).rstrip(), tokens)
            if passages and passages[-1].kind == "figure" and _CAPTION.fullmatch(passage.markdown):
                figure = passages.pop()
                passage = figure._replace(markdown=f"{figure.markdown}\n\n{passage.markdown}", label=passage.text)
            passages.append(passage)
    return passages


def prose_of(body: str) -> str:
    """Its sentences, without code, tables and pictures."""
    return "\n".join(
        f"{passage.label}: {passage.text}" if passage.kind == "definition" else passage.text
        for passage in passages_of(body)
        if passage.kind not in ("code", "formula", "table", "figure")
    )


def pictures_in(body: str) -> list[str]:
    return _PICTURE.findall(body)


def _blocks(tokens: Iterable["Token"]) -> Iterator[list["Token"]]:
    block = []
    for token in tokens:
        block.append(token)
        if token.level == 0 and token.nesting <= 0:
            yield block
            block = []


def _passage(kind: Kind, markdown: str, tokens: Sequence["Token"]) -> Passage:
    if kind in ("code", "formula"):
        return Passage(kind, markdown, tokens[0].content.strip("\n"), tokens[0].info if kind == "code" else "")
    lines, stressed = [""], list[str]()
    for token in tokens:
        if token.type == "inline":
            lines[-1] += " — " * bool(lines[-1]) + _plain(token.children or (), stressed)
        elif token.type in ("paragraph_close", "tr_close"):
            lines.append("")
    text = "\n".join(filter(None, lines))
    if kind == "quote" and _LABEL.match(markdown) and stressed:
        return Passage("admonition", markdown, text.partition("\n")[2], lines[0], tuple(stressed[1:]))
    if kind == "paragraph" and _TERM.match(markdown) and stressed:
        return Passage("definition", markdown, text[len(stressed[0]) + 1 :].strip(), stressed[0], tuple(stressed[1:]))
    if kind == "paragraph" and _PICTURE.fullmatch(markdown):
        return Passage("figure", markdown, _plain((tokens[1].children or [])[0].children or (), []))
    return Passage(kind, markdown, text, "", tuple(stressed))


def _plain(tokens: Iterable["Token"], stressed: list[str]) -> str:
    text, opened = "", []
    for token in tokens:
        if token.type in ("text", "text_special"):
            text += token.content
        elif token.type == "code_inline":
            text += f"`{token.content}`"
        elif token.type.startswith("math_inline"):
            text += f"${token.content}$"
        elif token.type.endswith("break"):
            text += " "
        elif token.type in ("em_open", "strong_open"):
            opened.append(len(text))
        elif token.type in ("em_close", "strong_close"):
            start = opened.pop()
            stressed += [] if opened else [text[start:]]
    return text.strip()
