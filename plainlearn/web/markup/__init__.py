"""Markdown from a workspace as HTML that cannot run, fetch or cover anything.

The text's own HTML passes an allow-list. Formulas, code, media and diagrams wait in numbered slots meanwhile, and are
then written here from their parts.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any
from urllib.parse import quote

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup

from plainlearn.collection.card import Card
from plainlearn.decks.dialect import CLOSE, OPEN, inline_tokens, label_and_width, make_parser, marked_cloze, parse
from plainlearn.decks.masks import overlay
from plainlearn.decks.occlusion import occlusion_of
from plainlearn.vocab.entry import PHRASE, SPELLING, WORD
from plainlearn.web.markup import pieces
from plainlearn.web.markup.links import Anchors, address_of
from plainlearn.web.markup.macros import macros_for
from plainlearn.web.markup.maths import Typesetter
from plainlearn.web.markup.tags import cleaned, keep_paired_tags, with_obsidian_marks
from plainlearn.workspace.content import OCCLUSION
from plainlearn.workspace.media import MediaFinder
from plainlearn.workspace.paths import Workspace

_SLOT_START, _SLOT_END = "\ue0f2", "\ue0f3"
_SLOT = f"{_SLOT_START}[0-9]{{1,80}}{_SLOT_END}"
_TAG = re.compile(r'(<(?:[^<>"]|"[^"]*")*>)')
_SIGNS = re.compile(f"({_SLOT}|[{OPEN}{CLOSE}])")
_BRIEF_LENGTH = 400


def document(workspace: Workspace, file: str, text: str) -> Markup:
    """`file` is where the text stands, which its links start from."""
    if _PLAIN.fullmatch(text) and not text.endswith(" "):
        return Markup("<p>{}</p>\n").format(text)
    return _Writer(workspace, file).write(re.sub(f"[{OPEN}{CLOSE}]", "", text))


def article(workspace: Workspace, file: str, text: str) -> Markup:
    """A whole file, whose headings can be linked to."""
    return _Writer(workspace, file, anchors=Anchors()).write(re.sub(f"[{OPEN}{CLOSE}]", "", text))


def front(workspace: Workspace, card: Card) -> Markup:
    if card.kind == OCCLUSION:
        return _masked(workspace, card, revealed=False)
    if card.kind != "cloze":
        return document(workspace, card.file, _side(card, card.front))
    return _Writer(workspace, card.file, asking=True).write(marked_cloze(card.details, revealed=False))


def back(workspace: Workspace, card: Card) -> Markup:
    if card.kind == OCCLUSION:
        return _masked(workspace, card, revealed=True) + document(workspace, card.file, card.back)
    if card.kind != "cloze":
        return document(workspace, card.file, _side(card, card.back))
    return _Writer(workspace, card.file).write(marked_cloze(card.details, revealed=True))


def _masked(workspace: Workspace, card: Card, revealed: bool) -> Markup:
    picture = occlusion_of(card.details)
    shown = Markup(pieces.media(MediaFinder(workspace), card.file, quote(picture.image), "", None))
    if shown.startswith("<img"):
        masks = Markup(overlay(picture, card.back, revealed))
        shown = Markup('<span class="masked">{}<svg aria-hidden="true">{}</svg></span>').format(shown, masks)
    return document(workspace, card.file, picture.header) + Markup('<p class="plate">{}</p>').format(shown)


def _side(card: Card, text: str) -> str:
    """A word's only meaning is no list, and its dash would read as a minus."""
    return text.removeprefix("- ") if card.kind in (WORD, PHRASE, SPELLING) and "\n" not in text else text


# Words and punctuation that Markdown makes nothing of. Most cards are so, and a list has a hundred texts.
_PLAIN = re.compile(r"[^\W\d_](?:[^\W_]|[ ,;?，。；？、]|\.(?= |$))*+")


def brief(text: str, workspace: Workspace, file: str) -> Markup:
    """The start of a text for a list: on one line, without links, and with names in place of media."""
    text = re.sub(r"```\w*", "`", " ".join(text[:_BRIEF_LENGTH].split()))
    if _PLAIN.fullmatch(text):
        return Markup.escape(text)
    return Markup(
        re.sub(r"</?(?:a|p|div|br|hr)\b[^>]*>", " ", _Writer(workspace, file, in_list=True).write(text)).strip()
    )


class _Writer:
    def __init__(
        self,
        workspace: Workspace,
        file: str,
        asking: bool = False,
        anchors: Anchors | None = None,
        in_list: bool = False,
    ) -> None:
        self._file, self._asking, self._anchors = file, asking, anchors
        self._in_list, self._finder = in_list, None if in_list else MediaFinder(workspace)
        self._typesetter = Typesetter(lambda: macros_for(workspace, file, []))
        self._slots: list[Callable[[], str]] = []
        self._in_deletion = False

    def write(self, text: str) -> Markup:
        tokens = parse(_PARSER, re.sub(f"[{_SLOT_START}{_SLOT_END}]", "", text), self.maths, with_obsidian_marks)
        keep_paired_tags(tokens)
        for link in inline_tokens(tokens, "link_open"):
            link.attrs["href"] = address_of(self._file, str(link.attrs["href"]))
        html = self._filled(cleaned(_Renderer().render(tokens, _PARSER.options, {"writer": self})))
        html = re.sub('<a (?=[^>]*href="http)', '<a target="_blank" ', html)
        return Markup(re.sub(r"<p>(?=<img [^>]*></p>)", '<p class="plate">', html))

    def maths(self, tex: str, displayed: bool) -> str:
        # It is as wide as its source, since a line's width tells whether it was ended on purpose.
        return self._slot(partial(self._formula, tex, displayed), min(len(tex), 80))

    def heading(self, inline: Token) -> str:
        anchor = self._anchors and self._anchors.take(inline)
        return self._slot(lambda: f'<span id="{escape(anchor)}"></span>') if anchor else ""

    def code(self, token: Token, following: Token | None) -> str:
        language = token.info.strip().partition(" ")[0].lower()
        if token.hidden:
            return ""
        if language == "mermaid" and not _SIGNS.search(token.content) and (drawn := pieces.diagram(token.content)):
            # A lesson follows each diagram with the same as text, for terminals.
            if following and following.type == "fence" and following.info == "text" and "─▶" in following.content:
                following.hidden = True
            return f"<div>{self._slot(lambda: drawn)}</div>"
        return f"<pre>{self._slot(lambda: self._filled(pieces.code(token.content, language)))}</pre>"

    def media(self, token: Token) -> str:
        label, width = label_and_width(token)
        source = re.sub("%EE%83%B[01]", "", str(token.attrs.get("src")))
        html = pieces.media(self._finder, self._file, source, _SIGNS.sub("", label), width)
        return self._slot(lambda: html)

    def _slot(self, write: Callable[[], str], width: int = 1) -> str:
        self._slots.append(write)
        return f"{_SLOT_START}{len(self._slots) - 1:0{width}}{_SLOT_END}"

    def _filled(self, html: str) -> str:
        """A deletion may cross tags, so each run of text in it is marked by itself."""
        parts = _TAG.split(html)
        parts[::2] = map(self._filled_text, parts[::2])
        parts[1::2] = (_SIGNS.sub("", tag) for tag in parts[1::2])
        return "".join(parts)

    def _filled_text(self, text: str) -> str:
        html = []
        for piece in filter(None, _SIGNS.split(text)):
            marked = self._in_deletion
            if piece in (OPEN, CLOSE):
                self._in_deletion, marked = piece == OPEN, True
                piece = "[]"[piece == CLOSE] if self._asking else ""
            elif re.fullmatch(_SLOT, piece) and int(piece[1:-1]) < len(self._slots):
                # A slot is filled once, however often a text spells out its number.
                write, self._slots[int(piece[1:-1])] = self._slots[int(piece[1:-1])], str
                piece = write()
                marked = marked and not piece.startswith("<code")
            html.append(f'<mark class="cloze">{piece}</mark>' if marked and piece.strip() else piece)
        return "".join(html).replace('</mark><mark class="cloze">', "")

    def _formula(self, tex: str, displayed: bool) -> str:
        marks = re.findall(f"[{OPEN}{CLOSE}]", tex)
        if marks:
            tex = f"{OPEN * (marks[0] == CLOSE)}{tex}{CLOSE * (marks[-1] == OPEN)}"
            self._in_deletion = marks[-1] == OPEN
        return self._typesetter.html(tex, displayed and not self._in_list, self._asking)


class _Renderer(RendererHTML):
    def fence(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return str(env["writer"].code(tokens[idx], tokens[idx + 1] if idx + 1 < len(tokens) else None))

    def heading_open(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return f"<{tokens[idx].tag}>{env['writer'].heading(tokens[idx + 1])}"

    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return str(env["writer"].media(tokens[idx]))

    def text(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return escape(tokens[idx].content)


_PARSER = make_parser(tags=True)
