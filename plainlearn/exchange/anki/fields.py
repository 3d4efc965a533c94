"""A card's Markdown as the HTML of a field in Anki, where none of it may run or be read as Anki's own syntax."""

import re
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from plainlearn.decks.dialect import CLOSE, OPEN, label_and_width, make_parser, marked_cloze, parse
from plainlearn.workspace.media import media_type

_SLOT_START, _SLOT_END = "\ue0f2", "\ue0f3"
_SLOT = re.compile(f"{_SLOT_START}([0-9]{{1,80}}){_SLOT_END}")
_MARKS = re.compile(f"[{OPEN}{CLOSE}]")
_WORDS = re.compile(r"(?:[^\W_]|[ ,.;?!'()%/+=…—，。；？！、（）-])+")
_TAG = re.compile(r"<(/?)([A-Za-z]+)(?=[\s/>])")
# Of a card's own HTML only these stay, in pairs and without attributes.
_PLAIN_TAGS = {"b", "i", "u", "s", "em", "strong", "sub", "sup", "mark", "kbd", "code", "ruby", "rb", "rt", "rp"}
_PLAIN_TAGS |= {"span", "font", "div", "p", "ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td"}
# Anki would run LaTeX, speak, or start a deletion.
_ANKI_SYNTAX = re.compile(rf"(?i)\[(?=/?latex|/?\$|sound:|anki:|\[type:)|\{{(?=\{{)|\}}(?=[}}{CLOSE}])")
# MathJax would typeset plain text after these, or make a link of any kind.
_COMMAND = re.compile(r"\\(?=[(\[]|href|require)")


class FieldWriter:
    def __init__(self, media: Callable[[str], str | None]) -> None:
        """`media` gives the name in the package for a link's target."""
        self._media = media
        self._slots: list[str] = []

    def plain(self, markdown: str) -> str:
        return self._html(_MARKS.sub("", markdown))

    def cloze(self, marked: str, marks: Sequence[tuple[int, str]]) -> str:
        """`marked` has OPEN and CLOSE round each deletion. `marks` has the number and hint for each in turn."""
        html = self._html(marked_cloze({"text": marked, "hidden": []}, revealed=True))
        if _MARKS.findall(html) != _MARKS.findall(marked):
            # Markdown swallowed a mark, as in a link's address.
            html = _inert(escape(marked, quote=False)).replace("\n", "<br>")
        # Inside a deletion, two colons would start its hint.
        html, turns = re.sub(f":(?=[:{CLOSE}])|(?<={OPEN}):", "&#58;", html), iter(marks)

        def written(mark: re.Match[str]) -> str:
            number, hint = next(turns)
            if mark[0] == OPEN:
                return f"{{{{c{number}::"
            shown = re.sub(r"\}$", "&#125;", self.plain(hint)) if hint else ""
            return f"::{shown}" * bool(shown) + "}}"

        return _MARKS.sub(written, html)

    def _html(self, markdown: str) -> str:
        if _WORDS.fullmatch(markdown):
            return markdown
        self._slots = []
        tokens = parse(_PARSER, re.sub(f"[{_SLOT_START}{_SLOT_END}]", "", markdown), self._maths)
        closed = _PLAIN_TAGS.intersection(re.findall(r"</(\w+)>", markdown.lower()))
        html = _Renderer().render(tokens, _PARSER.options, {"writer": self, "closed": closed}).strip()
        if html.startswith("<p>") and html.find("</p>") == len(html) - len("</p>"):
            html = html[len("<p>") : -len("</p>")]
        # An entity in the text may have spelt out a slot.
        slots = dict(enumerate(self._slots))
        return _SLOT.sub(lambda slot: slots.pop(int(slot[1]), ""), _inert(html))

    def _maths(self, tex: str, displayed: bool) -> str:
        """MathJax ignores a space between braces, and Anki then sees no end of a deletion there."""
        tex = re.sub(r"\\(?:href|require)\b", r"\\text", tex)
        safe = re.sub(rf"(?i)\}}(?=[}}{CLOSE}])|\{{(?=\{{)|\[(?=/?latex|/?\$|sound:|anki:)", r"\g<0> ", tex)
        safe = escape(" ".join(safe.split()), quote=False)
        # It is as wide as its source, since a line's width tells whether it was ended on purpose.
        return self._slot(rf"\[{safe}\]" if displayed else rf"\({safe}\)", min(len(tex), 80))

    def embedded(self, image: Token) -> str:
        source, (label, width) = str(image.attrs.get("src")), label_and_width(image)
        remote = source.lower().startswith(("https://", "http://", "data:image/"))
        if not (name := source if remote else self._media(source)):
            return escape(f"[{label or source}]")
        if not remote and not (media_type(name) or "").startswith("image/"):
            return self._slot(f"[sound:{escape(name)}]")
        size = f' width="{width}"' if width else ""
        return self._slot(f'<img src="{_inert(escape(name))}"{size}>')

    def _slot(self, html: str, width: int = 1) -> str:
        self._slots.append(html)
        return f"{_SLOT_START}{len(self._slots) - 1:0{width}}{_SLOT_END}"


def _inert(html: str) -> str:
    return _ANKI_SYNTAX.sub(lambda character: f"&#{ord(character[0])};", _COMMAND.sub("\\\\\u2060", html))


class _Renderer(RendererHTML):
    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return str(env["writer"].embedded(tokens[idx]))

    def text(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return escape(tokens[idx].content, quote=False)

    def hardbreak(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return "<br>"

    def html_inline(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        tag = _TAG.match(tokens[idx].content)
        name = tag[2].lower() if tag else ""
        if tag and (name == "br" or name in env["closed"]):
            return f"<{tag[1]}{name}>"
        return escape(tokens[idx].content)


_PARSER = make_parser(tags=True)
