"""A deck's templates, which make cards of a note's fields. They only put one text in the place of another."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from plainlearn.workspace import limits, values
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import _
from plainlearn.workspace.yamltext import Node

# The column or key that holds a note's own tags.
TAGS = "Tags"
_MOST_TEMPLATES = 100
_SIDES = {
    **dict.fromkeys(("q", "question", "front"), "q"),
    **dict.fromkeys(("a", "answer", "back"), "a"),
    **dict.fromkeys(("c", "cloze"), "c"),
    "extra": "extra",
}
_MENTION = re.compile(r"\{\{(?![cC]\d+::) *+([#^/]?)([^{}\n]+)\}\}")


class Template(NamedTuple):
    """It has a question and an answer, or a cloze text."""

    name: str
    q: str = ""
    a: str = ""
    c: str = ""
    extra: str = ""
    line: int = 1

    @property
    def sides(self) -> dict[str, str]:
        return {side: text for side in ("q", "a", "c", "extra") if (text := getattr(self, side))}


class NoteType(NamedTuple):
    templates: tuple[Template, ...]
    # Those that the deck lists under `fields`, if it does.
    fields: tuple[str, ...] = ()
    # Whether a template was left out for a fault.
    has_faults: bool = False

    @property
    def named(self) -> dict[str, str]:
        """By its `field_key`, each field that is listed or that a template mentions."""
        mentioned = (name for each in self.templates for text in each.sides.values() for name in fields_in(text))
        named: dict[str, str] = {}
        for name in (*self.fields, *mentioned):
            named.setdefault(field_key(name), name)
        return named


class Filled(NamedTuple):
    text: str
    # The keys of the fields that it shows, and whether it would show some and all of them are empty.
    shown: list[str]
    is_empty: bool


def field_key(name: str) -> str:
    return " ".join(name.split()).casefold()


def fields_in(template: str) -> list[str]:
    return [name.strip() for _sign, name in _MENTION.findall(template)]


@lru_cache(maxsize=1024)
def _pieces(template: str) -> list[tuple[str, str, str]]:
    """Plain text, and then the sign and key of the mention that follows it."""
    parts = [*_MENTION.split(template), "", ""]
    return list(zip(parts[::3], parts[1::3], map(field_key, parts[2::3]), strict=True))


def filled(template: str, fields: Mapping[str, str]) -> Filled:
    """`fields` is by `field_key`. What a field holds is never taken for a mention."""
    parts, asked, size = [], [], 0
    # For each section that is open, whether its text is kept.
    sections = [True]
    for text, sign, key in _pieces(template):
        if sections[-1]:
            parts.append(text)
        if sign == "/":
            sections.pop()
        elif sign:
            sections.append(sections[-1] and bool(fields.get(key)) == (sign == "#"))
        elif key and sections[-1] and size <= limits.CARD_BYTES:
            asked.append(key)
            parts.append(fields.get(key, ""))
            size += len(parts[-1])
    text, shown = "".join(parts).strip(), [key for key in asked if fields.get(key)]
    return Filled(text, shown, not text or bool(asked and not shown))


def read_note_type(nodes: Mapping[str, Node], text: str, file: str, problems: list[Problem]) -> NoteType | None:
    """`text` is what the nodes were read from. Another tool's `templates`, such as a list of names, is left alone."""
    keys = {values.canonical(key): node for key, node in nodes.items()}
    if not (given := keys.get("templates") or keys.get("template")) or not _mentions_a_field(given, text):
        return None
    if not isinstance(given.value, dict) or "templates" not in keys or _is_template(given):
        message = _("write 'templates:', below it each template's name, and below that its 'q' and 'a'")
        problems.append(Problem(file, given.line, "error", message))
        return NoteType((), has_faults=True)
    templates: list[Template] = []
    for name, node in given.value.items():
        template, faults = _template(name, node, text)
        if len(templates) == _MOST_TEMPLATES:
            faults = [(node.line, _("a deck may have {most} templates; remove some", most=_MOST_TEMPLATES))]
        problems += (Problem(file, line, "error", message) for line, message in faults)
        templates += [] if faults else [template]
    listed = values.parse_known(keys, {"fields": values.names}, file, problems).get("fields", ())
    return NoteType(
        tuple(templates),
        tuple(name for name in listed if field_key(name) != field_key(TAGS)),
        len(templates) < len(given.value),
    )


def _is_template(node: Node) -> bool:
    sides = node.value if isinstance(node.value, dict) else {}
    return any(key.lower() in _SIDES and isinstance(side.value, str) for key, side in sides.items())


def _mentions_a_field(node: Node, text: str) -> bool:
    if isinstance(node.value, str):
        return False
    children = node.value.values() if isinstance(node.value, dict) else node.value
    return "{{" in text[slice(*node.source)] or "{{" in str(node.plain()) or any(map(_is_template, children))


def _template(name: str, node: Node, text: str) -> tuple[Template, list[tuple[int, str]]]:
    given = node.value if isinstance(node.value, dict) else {}
    sides: dict[str, str] = {}
    faults = []
    for key, child in given.items():
        if (side := _SIDES.get(key.lower())) and side not in sides:
            sides[side] = child.text(text).strip()
            faults += [(child.line, fault) for fault in _faults(sides[side])]
        else:
            faults.append(
                (child.line, _("a template has 'q' and 'a', or 'c', and perhaps 'extra'; remove '{key}'", key=key))
            )
    if {side for side, words in sides.items() if words} - {"extra"} not in ({"q", "a"}, {"c"}):
        faults.append((node.line, _("a card needs 'q' and 'a', or 'c' alone")))
    elif not fields_in(sides.get("q") or sides["c"]):
        message = _("this template asks every note the same; name a field in it, as in {example}", example="{{Word}}")
        faults.append((node.line, message))
    q, a, c, extra = (sides.get(side, "") for side in ("q", "a", "c", "extra"))
    return Template(name, q, a, c, extra, node.line), faults[:1]


def _faults(template: str) -> Iterator[str]:
    opened: list[str] = []
    for sign, name in _MENTION.findall(template):
        if sign in ("#", "^"):
            opened.append(name)
        elif sign and (not opened or field_key(opened.pop()) != field_key(name)):
            yield _("{end} ends no section that is open there; remove it, or correct its name", end=f"{{{{/{name}}}}}")
    for name in opened:
        yield _("a section is never closed; end it with {end}", end=f"{{{{/{name}}}}}")
