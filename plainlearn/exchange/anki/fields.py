"""The cards of a workspace as notes for Anki, in whose HTML nothing may run or be read as Anki's own syntax."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import count, pairwise
from typing import Any, NamedTuple

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from plainlearn.collection.card import Card
from plainlearn.decks.dialect import CLOSE, OPEN, label_and_width, make_parser, marked_cloze, parse
from plainlearn.decks.writer import NewCard
from plainlearn.exchange.anki.markdown import OPENING, to_markdown
from plainlearn.exchange.anki.notes import source_field
from plainlearn.exchange.notes import NoteText, cloze_source
from plainlearn.exchange.receipts import NoteReceipt
from plainlearn.workspace.content import OPEN_KINDS
from plainlearn.workspace.media import media_type

# Anki makes no card for a higher number.
_MOST_DELETIONS = 499

_SLOT_START, _SLOT_END = "\ue0f2", "\ue0f3"
_SLOT = re.compile(f"{_SLOT_START}([0-9]{{1,80}}){_SLOT_END}")
_MARKS = re.compile(f"[{OPEN}{CLOSE}]")
_WORDS = re.compile(r"(?:[^\W_]|[ ,.;?!'()%/+=…—，。；？！、（）-])+")
_TAG = re.compile(r"<(/?)([A-Za-z]+)(?=[\s/>])")
# Of a card's own HTML only these stay, in pairs and without attributes.
_PLAIN_TAGS = {"b", "i", "u", "s", "em", "strong", "sub", "sup", "mark", "kbd", "code", "ruby", "rb", "rt", "rp"}


class Outgoing(NamedTuple):
    guid: str
    # By Anki's ordinal.
    cards: Mapping[int, Card]

    @property
    def first(self) -> Card:
        return next(iter(self.cards.values()))


def notes_of(
    cards: Iterable[Card], receipts: Iterable[tuple[str, NoteReceipt]], ids: Mapping[str, str]
) -> list[Outgoing]:
    """A note keeps the GUID and ordinals that Anki knows it by. `ids` gives the card of each version."""
    # By card id: its note, its ordinal, and the first that the note has not used.
    known = {
        ids.get(version, version): (guid, ordinal, max(receipt.versions) + 1)
        for guid, receipt in receipts
        for ordinal, version in receipt.versions.items()
    }
    notes: dict[str, Outgoing] = {}
    for siblings in _siblings(cards):
        unused = (known[card.id] for card in siblings if card.id in known and known[card.id][0] not in notes)
        guid, _ordinal, next_free = next(unused, (siblings[0].id, 0, 0))
        guid += "+" * (guid in notes)
        if siblings[0].kind != "cloze":
            notes[guid] = Outgoing(guid, dict(enumerate(siblings)))
            continue
        kept = {known[card.id][1]: card for card in siblings if card.id in known and known[card.id][0] == guid}
        free = count(next_free)
        notes[guid] = Outgoing(guid, kept | {next(free): card for card in siblings if card not in kept.values()})
    return list(notes.values())


def _siblings(cards: Iterable[Card]) -> Iterator[list[Card]]:
    groups: defaultdict[object, list[Card]] = defaultdict(list)
    for card in cards:
        groups[(card.place, card.note) if card.note else card.id].append(card)
    for first, *rest in groups.values():
        mirrored = [(card.kind, card.back, card.front) for card in rest] == [("reverse", first.front, first.back)]
        texts = {card.details.get("text") for card in (first, *rest)}
        if mirrored or (first.kind == "cloze" and len(texts) == 1 and can_share([first, *rest])):
            yield [first, *rest]
        else:
            yield from ([card] for card in (first, *rest))


def can_share(cards: Sequence[Card]) -> bool:
    """Deletions of one note may nest, but not cross."""
    spans = sorted((start, -end) for card in cards for start, end, _hint in card.details["hidden"])
    return len(cards) <= _MOST_DELETIONS and not any(b[0] < -a[1] < -b[1] for a, b in pairwise(spans))


def fields_of(note: Outgoing, media: Callable[[str], str | None]) -> list[str]:
    """In the order of the note type's."""
    linked: dict[str, str] = {}

    def remembered(target: str) -> str | None:
        if name := media(target):
            linked[target] = name
        return name

    writer, first = FieldWriter(remembered), note.first
    extra = first.details.get("extra", "")
    if first.kind == "cloze":
        marked, marks = marked_text(note.cards)
        text = NoteText(NewCard(cloze_source([card for _ordinal, card in sorted(note.cards.items())]), extra=extra))
        fields = [writer.cloze(marked, marks), writer.plain(extra)]
        read = [to_markdown(fields[0], cloze=True), to_markdown(fields[1])]
    else:
        points = "".join(f"\n- {point}" for point in first.details.get("points", ()))
        back = f"{first.back}\nPoints:{points}".strip() if points else first.back
        card = NewCard(first.front, back, extra=extra, reverse=len(note.cards) > 1)
        text = NoteText(card, first.kind if first.kind in OPEN_KINDS else "")
        fields = [writer.plain(card.front) or "—", writer.plain(back), writer.plain(extra), "y" * card.reverse]
        read = [to_markdown(field) for field in fields[:3]]
    written = [side for side in (text.card.front, text.card.back, extra) if side is not None]
    plain = read == written and not text.kind and (first.kind == "cloze" or not extra)
    # Brackets give their cards in the order of the text, and could not say that Anki has another.
    if first.kind == "cloze" and not OPENING.search(text.card.front):
        plain = plain or marks != sorted(marks)
    return [*fields, "" if plain else source_field(text, linked, fields)]


def marked_text(cards: Mapping[int, Card]) -> tuple[str, list[tuple[int, str]]]:
    text: str = re.sub(f"[{OPEN}{CLOSE}]", " ", next(iter(cards.values())).details["text"])
    edges = []
    for ordinal, card in cards.items():
        for start, end, hint in card.details["hidden"]:
            edges += [((start, 1, -end, ordinal), ordinal + 1, ""), ((end, 0, -start, -ordinal), ordinal + 1, hint)]
    parts, position = [], 0
    for (offset, opens, *_order), _number, _hint in sorted(edges):
        parts += [text[position:offset], OPEN if opens else CLOSE]
        position = offset
    return "".join(parts) + text[position:], [(number, hint) for _place, number, hint in sorted(edges)]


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
