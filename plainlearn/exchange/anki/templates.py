"""Note types: our own two, and rendering any one's templates through Anki without what only makes sense on its screen.

The front is not repeated on the back, deletions stay unexpanded, and what a hint, a typing box or a style hides on the
front goes to the back.
"""

import copy
import html
import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from plainlearn.exchange.anki.package import AnkiCollection, BackendError, notes_pb2
from plainlearn.workspace import limits

_TAG = re.compile(r"(?<!\{)\{\{++\s*+((?:\s*+[^{}\s])*+)\s*+\}\}+")
_CODE = re.compile(r"(?is)<(script|style)\b.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)")
_BLANK = re.compile(r"(?i)(?:\s|</?(?:br|div) ?/?>)*")
_LEADING_SPACE = re.compile(r"(?i)^(?:\s|<[hb]r\b[^<>]*>)+")
_TEXT_FILTERS = ("text", "furigana", "kana", "kanji")
_LEFT_OUT = ("FrontSide", "Tags", "Type", "CardFlag", "CardID")
_SLOT = "\ufdd8"
_PLACES = {"Deck": f"{_SLOT}0{_SLOT}", "Subdeck": f"{_SLOT}1{_SLOT}"}

_TOKEN = re.compile(
    r"<(/?)([a-zA-Z][\w-]{0,30})([^<>]{0,2000})>|\{\{((?:(?:text|furigana|kana|kanji):)?[^{}:#^/]+)\}\}"
)
_UNSEEN = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
_NAMES = re.compile(r"""(?i)\b(class|id)\s*=\s*("[^"]*"|'[^']*'|[^\s"']+)""")
_NO_FIELDS = ("FrontSide", "Tags", "Type", "Deck", "Subdeck", "Card", "CardFlag", "CardID")

_SOURCE_FIELD = "Markdown"
EXTRA_OPENING = "<div class=extra>"
_EXTRA = "{{#Extra}}" + EXTRA_OPENING + "{{Extra}}</div>{{/Extra}}"
ANSWER = "{{FrontSide}}\n\n<hr id=answer>\n\n"
_STYLE = """\
.card { font: 20px/1.5 system-ui, sans-serif; max-width: 40em; margin: 1em auto; padding: 0 1em; }
.cloze { font-weight: bold; color: blue; }
.nightMode .cloze { color: lightblue; }
.extra { margin-top: 1em; }
img { max-width: 100%; }
pre { white-space: pre-wrap; }
table { border-collapse: collapse; }
td, th { border: 1px solid gray; padding: 0.2em 0.5em; }
"""


class Faces(Struct, frozen=True):
    front: str
    back: str
    # Whether the back may start by asking the question again, in a way of its own.
    repeats: bool = False


class _Use(NamedTuple):
    field: str
    filters: list[str]

    def has(self, *names: str) -> bool:
        return any(name.partition(" ")[0] in names for name in self.filters)

    @property
    def tag(self) -> str:
        return "{{" + ":".join([*(name for name in self.filters if name in _TEXT_FILTERS), self.field]) + "}}"


def _use(tag: str) -> _Use:
    *filters, field = tag.split(":")
    return _Use(field.strip(), filters)


def _uses(template: str) -> list[_Use]:
    return [_use(tag) for tag in _TAG.findall(template) if not tag.startswith(("#", "^", "/"))]


def is_blank(field: str) -> bool:
    return not field or (field[0] in "< \n\t" and _BLANK.fullmatch(field) is not None)


class NoteType:
    def __init__(self, anki: AnkiCollection, stored: dict[str, Any]) -> None:
        self._anki, self._stored = anki, stored
        self.name: str = stored["name"]
        self.modified: int = stored["mod"]
        self.is_cloze: bool = stored["type"] == 1
        self.fields: list[str] = [field["name"] for field in stored["flds"]]
        self.is_ours = self.name.startswith(QUESTION.name) and self.fields[-1] == QUESTION.fields[-1]
        self.is_from_a_deck = stored["css"] == _STYLE and not self.is_ours
        self.template_names: list[str] = [template["name"] for template in stored["tmpls"]]
        self._id: int = self._plain_copy() if self.is_cloze else stored["id"]
        written = [Faces(template["qfmt"], template["afmt"]) for template in stored["tmpls"]]
        self.is_scripted = any("<script" in side.lower() for faces in written for side in (faces.front, faces.back))
        unseen = _hidden_selectors(stored["css"])
        self._templates = [
            Faces(
                _with_hints(_CODE.sub(_conditions, faces.front), unseen),
                _CODE.sub(_conditions, faces.back),
                "FrontSide" not in faces.back,
            )
            for faces in written
        ]
        self._written = written
        uses = [use for faces in self._templates for side in (faces.front, faces.back) for use in _uses(side)]
        self.speaks = any(use.has("tts") for use in uses)
        self._filters_text = any(use.has(*_TEXT_FILTERS) for use in uses)
        tags = (tag for faces in self._templates for tag in _TAG.findall(faces.front + faces.back))
        named = {_use(tag.lstrip("#^/")).field for tag in tags}
        self.unshown = [index for index, name in enumerate(self.fields) if name not in named]
        # The fields that only decide what else is shown.
        self.switches = named.intersection(self.fields) - {use.field for use in uses}
        hidden = {use.field for use in _uses(self._templates[0].front) if use.has("cloze")} if written else ()
        self.cloze_fields = [index for index, name in enumerate(self.fields) if name in hidden]
        self._patterns: dict[object, Faces | None] = {}

    def faces(self, ordinal: int, fields: Sequence[str], deck: str, frank: bool = False) -> Faces | None:
        """None if the front is empty. With `frank`, hints and text to be spoken stand on the front."""
        if self._filters_text:
            sides = self._render(ordinal, fields, frank)
        else:
            # Where no filter looks into a field, all that matters is which are filled: one rendering serves many.
            key = (ordinal, frank, *map(is_blank, fields))
            if key not in self._patterns:
                slots = [
                    "" if is_blank(field) else f"{_SLOT}{n}{_SLOT}" for n, field in enumerate(fields, len(_PLACES))
                ]
                self._patterns[key] = self._render(ordinal, slots, frank)
            sides = self._patterns[key]
        if sides is None:
            return None
        values = (deck, deck.rpartition("::")[2], *fields)
        return Faces(sides.front.format(*values), sides.back.format(*values), sides.repeats)

    def plain_templates(self, deck: str) -> list[Faces]:
        """As `faces` renders them, but with the fields' mentions. A filter that only strips HTML is left out."""
        names = {"Deck": deck, "Subdeck": deck.rpartition("::")[2]}

        def plain(side: str) -> str:
            for name, slot in _PLACES.items():
                side = side.replace(slot, html.escape(names[name]))
            return _LEADING_SPACE.sub("", side.replace("{{text:", "{{"))

        adapted = ((_adapted(faces, frank=False), faces.repeats) for faces in self._templates)
        return [Faces(plain(faces.front), plain(faces.back), repeats) for faces, repeats in adapted]

    def shows_anything(self, ordinal: int, fields: Sequence[str]) -> bool:
        """Whether Anki would show a front, if only through a script, or a complaint about the template."""
        try:
            return ordinal < len(self._written) and self._rendered(ordinal, self._written[ordinal], fields) is not None
        except BackendError:
            return True

    def _render(self, ordinal: int, fields: Sequence[str], frank: bool) -> Faces | None:
        """Each side as a format string, which takes the deck, its last level and the fields."""
        if ordinal >= len(self._templates):
            return None
        if self._filters_text:
            fields = [field.replace(_SLOT, "") for field in fields]
        try:
            faces = self._rendered(ordinal, _adapted(self._templates[ordinal], frank), fields)
        except BackendError:
            return None
        return faces and Faces(_pattern(faces.front), _pattern(faces.back), self._templates[ordinal].repeats)

    def _rendered(self, ordinal: int, faces: Faces, fields: Sequence[str]) -> Faces | None:
        template = self._stored["tmpls"][ordinal] | {"qfmt": faces.front, "afmt": faces.back}
        card = self._anki._backend.render_uncommitted_card_legacy(
            note=notes_pb2.Note(notetype_id=self._id, fields=fields),
            card_ord=ordinal,
            template=json.dumps(template).encode(),
            fill_empty=False,
            partial_render=False,
        )
        front, back = ("".join(node.text for node in nodes) for nodes in (card.question_nodes, card.answer_nodes))
        return None if card.is_empty else Faces(front, back)

    def _plain_copy(self) -> int:
        """Anki will not render a cloze type without expanding deletions, so an ordinary type stands in."""
        plain: dict[str, Any] = copy.deepcopy(self._stored) | {
            "id": 0,
            "type": 0,
            "name": f"copy of {self._stored['id']}",
        }
        plain["tmpls"] = [plain["tmpls"][0] | {"qfmt": "{{" + self.fields[0] + "}}", "afmt": ""}]
        return self._anki.models.add_dict(plain).id


def _pattern(side: str) -> str:
    parts = _LEADING_SPACE.sub("", side).rstrip().replace("{", "{{").replace("}", "}}").split(_SLOT)
    return "".join(f"{{{int(part)}}}" if number % 2 else part for number, part in enumerate(parts))


def _conditions(code: re.Match[str]) -> str:
    """A condition may open inside a script and close outside it."""
    return "" if code[0].startswith("<!--") else "".join(re.findall(r"\{\{[#^/][^{}]*\}\}", code[0]))


def _adapted(faces: Faces, frank: bool) -> Faces:
    hiding = {use.field for use in _uses(faces.front) if use.has("cloze")}
    on_back = {use.field for use in _uses(faces.back) if not use.has("type", "tts")}
    asked = [use for use in _uses(faces.front) if use.field not in on_back | hiding]
    typed = {use.field for use in _uses(faces.back) if use.has("type")}
    before = "".join(f"<div>{use.tag}</div>" for use in asked if use.has("type") and use.field not in typed)
    after = "".join(f"<div>{use.tag}</div>" for use in asked if use.has("hint") and not frank)

    def rewritten(match: re.Match[str], front: bool) -> str:
        use = _use(match[1])
        if match[1].startswith(("#", "^", "/")):
            return "{{" + match[1] + "}}"
        if use.field in _PLACES or use.field in _LEFT_OUT or (use.field in hiding and not front):
            return _PLACES.get(use.field, "")
        if (use.has("type") and (front or use.field in on_back)) or (use.has("hint") and front and not frank):
            return ""
        return "" if use.has("cloze-only", "tts-voices") or (use.has("tts") and not (frank and front)) else use.tag

    front = _TAG.sub(lambda match: rewritten(match, True), faces.front)
    back = _TAG.sub(lambda match: rewritten(match, False), faces.back)
    return Faces(front, before + back + after)


def _hidden_selectors(css: str) -> set[str]:
    """Each `.class` and `#id` that a note type's styles hide on every screen."""
    hiding: dict[str, bool] = {}
    depth, selectors = 0, ""
    for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", css)):
        if brace == "}" and depth == 1 and re.search("display|visibility", text):
            hiding |= dict.fromkeys(map(str.strip, selectors.split(",")), bool(_UNSEEN.search(text)))
        selectors, depth = text.rpartition(";")[2], max(depth + (1 if brace == "{" else -1), 0)
    return {selector for selector, hides in hiding.items() if hides}


def _with_hints(front: str, selectors: set[str]) -> str:
    """Each hidden field becomes a hint, and so goes to the back. If all are hidden, a script shows the question."""
    elements: list[tuple[str, bool]] = []
    shown, closed = "cloze:" in front, set(re.findall(r"</([\w-]+)", front.lower()))

    def marked(token: re.Match[str]) -> str:
        nonlocal shown
        closing, tag, attributes, field = token.groups()
        if field and field.strip() not in _NO_FIELDS:
            names = [name for name, _hides in elements]
            if any(hides for _name, hides in elements) or ("details" in names and "summary" not in names):
                return "{{hint:" + field.strip() + "}}"
            shown = True
        elif tag and not closing and tag.lower() in closed and len(elements) < limits.NESTING:
            elements.append((tag.lower(), _is_hidden(attributes, selectors)))
        elif tag and closing and any(name == tag.lower() for name, _hides in elements):
            while elements.pop()[0] != tag.lower():
                pass
        return token[0]

    hinted = _TOKEN.sub(marked, front)
    return hinted if shown else front


def _is_hidden(attributes: str, selectors: set[str]) -> bool:
    if "{{" in attributes:
        return False
    if "display" in attributes or _UNSEEN.search(attributes):
        return bool(_UNSEEN.search(attributes))
    own = {
        ("#" if kind.lower() == "id" else ".") + name
        for kind, names in _NAMES.findall(attributes)
        for name in names.strip("\"'").split()
    }
    return bool(own & selectors) or "hidden" in _NAMES.sub("", attributes).split()


class OwnType(NamedTuple):
    """Anki updates a note only if its type, fields and templates have the same ids."""

    id: int
    name: str
    fields: tuple[str, ...]
    # Each one's name, front and back.
    templates: tuple[tuple[str, str, str], ...]
    is_cloze: bool = False


QUESTION = OwnType(
    1_767_225_600_000,
    "plainlearn",
    ("Front", "Back", "Extra", "Reverse", _SOURCE_FIELD),
    (
        ("Card", "{{Front}}", ANSWER + "{{Back}}" + _EXTRA),
        ("Reversed card", "{{#Reverse}}{{Back}}{{/Reverse}}", ANSWER + "{{Front}}" + _EXTRA),
    ),
)


CLOZE = OwnType(
    1_767_225_600_100,
    "plainlearn cloze",
    ("Text", "Extra", _SOURCE_FIELD),
    (("Cloze", "{{cloze:Text}}", "{{cloze:Text}}" + _EXTRA),),
    is_cloze=True,
)


def add_own_types(anki: AnkiCollection) -> None:
    for own in (QUESTION, CLOZE):
        add_type(anki, own, own.id // 1000, has_fixed_ids=True)


def add_type(anki: AnkiCollection, own: OwnType, modified: int, has_fixed_ids: bool = False) -> None:
    """Without ids, Anki knows fields and templates by their names."""
    models = anki.models
    # It would get another name beside a stock type of its own, which no exported note has.
    if (stock := models.by_name(own.name)) and "originalStockKind" in stock and stock["css"] != _STYLE:
        models.update(stock | {"name": f"{own.name} {stock['id']}"})
    stored: dict[str, Any] = models.new(own.name)
    stored |= {"id": own.id, "type": int(own.is_cloze), "css": _STYLE, "mod": modified}
    stored["flds"] = [
        models.new_field(name) | {"id": own.id + n if has_fixed_ids else None, "collapsed": name == _SOURCE_FIELD}
        for n, name in enumerate(own.fields, 1)
    ]
    stored["tmpls"] = [
        models.new_template(name) | {"id": own.id + n if has_fixed_ids else None, "qfmt": front, "afmt": back}
        for n, (name, front, back) in enumerate(own.templates, 10)
    ]
    models.update(stored, preserve_usn=True)
