"""Decks in YAML: a list of cards, or a mapping with `cards` and the keys of front matter."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator

from plainlearn.decks.field_notes import FieldReader
from plainlearn.decks.header import Header, read_header
from plainlearn.decks.notes import NoteReader
from plainlearn.decks.occlusion import read_occlusion
from plainlearn.decks.templates import TAGS, NoteType, field_key
from plainlearn.workspace import values
from plainlearn.workspace.content import OPEN_KINDS, Patch, Reading, Span
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import common_end, common_start
from plainlearn.workspace.yamltext import ALIAS, Node, read_yaml

_FIELDS = {
    **dict.fromkeys(("q", "question", "front", *OPEN_KINDS), "q"),
    **dict.fromkeys(("a", "answer", "back"), "a"),
    **dict.fromkeys(("c", "cloze"), "c"),
}
_OPTIONS: dict[str, values.Parser] = {
    "tags": values.tags,
    "reverse": values.yes_or_no,
    "kind": values.one_of("basic", "cloze", *OPEN_KINDS),
    "extra": lambda raw: raw,
    "points": lambda raw: raw,
    "key_points": lambda raw: raw,
}
_LIST = re.compile(r"(?mi)(?:\A(?:---\n)?|^cards: *(?:#.*)?\n)(?: *(?:#.*)?\n)*+(?=( *)-\s)")
_QUOTED = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\n]|'')*+'"""
_BARE = r"""[^\[\]{}"'#\n]"""
_FLOW = rf"[\[{{](?:(?:(?<=[\[{{])|(?<=[,:] ))(?:{_QUOTED}|\[{_BARE}*+\])|{_BARE})*+[\]}}]"
_PLAIN = r"""(?![\["'{&!?:\t])(?:[^:\n]|:(?![ \t]))*+"""
# Any line but one that is sure to leave no quote or bracket open.
_MAY_RUN_ON = re.compile(rf"\n(?! *+(?:- ++)*+(?:\w++: ++)?+(?:{_QUOTED}|{_FLOW}|{_PLAIN}) *(?:\n|\Z))")
_TEMPLATES = re.compile(r"""(?m)^["']?[Tt]emplates?["' ]*:""")
_ANCHOR = re.compile(r"&([^\s,\]}]+)")


def read_yaml_deck(file: str, text: str, default: Header) -> Reading:
    reader = _Reader(file, text, default)
    for document in read_yaml(text, file):
        reader.document(document)
    return reader.notes.reading()


def reread_yaml_deck(file: str, old: str, new: str, default: Header) -> Patch | None:
    """What turns the reading of `old` into that of `new`, or None if only a whole read can tell.

    The items of the list that the edit touched are read between the text before the list and the text after it.
    """
    same_start, opening = common_start(old, new), _LIST.search(old)
    if not opening or same_start < opening.end() + len(opening[1]) + 2 or _has_aliases(old, new):
        return None
    # Whether a template's field exists depends on all the notes.
    if _TEMPLATES.search(old):
        return None
    item, first = re.compile(rf"\n{opening[1]}-\s"), opening.end()
    after_list = re.compile(rf"\n(?!{opening[1]}(?: |-\s)| *(?:#|\n|\Z))").search(old, first)
    last = after_list.end() if after_list else len(old)
    same_end = len(old) - common_end(old, new, same_start)
    if same_end > last or same_start > last:
        return None
    starts = [first, *(match.start() + 1 for match in item.finditer(old, first, last))]
    start = starts[bisect_right(starts, same_start - len(opening[1]) - 2) - 1]
    end = next((offset for offset in starts if offset > same_end), last)
    head, tail, stretch = old[:first], old[last:], new[start : end + len(new) - len(old)]
    if not all(map(_stands_alone, (head, *_doubtful_items(old, [*starts, last])))):
        return None
    above, skipped = old.count("\n", 0, start), old.count("\n", first, start)
    if not _stands_alone(stretch):
        # A fault is raised from here, without the wait for the items above it.
        read_yaml(head + "\n" * skipped + new[start:], file)
        return None
    if any(
        line.strip()[:1] not in "#" and not re.match(rf"{opening[1]}(?: |-\s)", line + " ")
        for line in stretch.split("\n")
    ):
        return None
    if end < len(old) and not stretch.endswith("\n"):
        return None
    old_lines, new_lines = (text.count("\n") + (end == len(old)) for text in (old[start:end], stretch))
    whole, lines = read_yaml_deck(file, head + stretch + tail, default), range(above + 1, above + 1 + new_lines)
    reading = Reading(
        [card._replace(line=card.line + skipped) for card in whole.cards if card.line + skipped in lines],
        [
            problem._replace(line=problem.line + skipped)
            for problem in whole.problems
            if problem.line + skipped in lines
        ],
    )
    return Patch(above + 1, above + 1 + old_lines, new_lines - old_lines, reading)


def _has_aliases(*texts: str) -> bool:
    anchors = {name for text in texts if "&" in text for name in _ANCHOR.findall(text)}
    return bool(anchors) and any(not anchors.isdisjoint(ALIAS.findall(text)) for text in texts)


def _doubtful_items(text: str, edges: list[int]) -> Iterator[str]:
    """The items that may hold a quote or bracket which runs on into the next."""
    newlines = _MAY_RUN_ON.finditer(f"\n{text}", edges[0], edges[-1] + 1)
    for number in {bisect_right(edges, match.start()) for match in newlines} - {len(edges)}:
        yield text[edges[number - 1] : edges[number]]


def _stands_alone(text: str) -> bool:
    try:
        read_yaml(text, "")
    except LearnError:
        return False
    return True


def _is_picture(given: dict[str, Node]) -> bool:
    keys = {key.lower() for key in given}
    return ("boxes" in keys or "image" in keys) and keys.isdisjoint(_FIELDS)


def _is_note(given: dict[str, Node], fields: Container[str]) -> bool:
    keys = set(map(field_key, given))
    if "boxes" in keys and "boxes" not in fields:
        return False
    sides = keys & _FIELDS.keys()
    return (
        not sides
        or any(key in fields for key in sides)
        or not all(values.canonical(key) in _OPTIONS for key in keys - sides)
    )


class _Reader:
    def __init__(self, file: str, text: str, default: Header) -> None:
        self._file, self._text, self._default = file, text, default
        self._header = default
        self.problems: list[Problem] = []
        self.notes = NoteReader(file, self.problems)

    def document(self, node: Node) -> None:
        cards = node
        if isinstance(node.value, dict):
            keys = {values.canonical(key): child for key, child in node.value.items()}
            cards = keys.pop("cards", node)
            self._header = read_header(keys, self._default, self._file, self.problems, text=self._text)
            self.notes.note_type = self._header.note_type or self.notes.note_type
            if self._header.note_type and "notes" in keys:
                message = _("list the notes under 'cards:', or put them in a CSV file that has this deck's name")
                self._report(keys["notes"].line, message)
            if cards is node and self._header.note_type:
                return
            if cards is node and all(isinstance(child.value, str) for child in keys.values()) and "name" in keys:
                return
        if isinstance(cards.value, list) and self._header.note_type:
            self._with_fields(cards.value, self._header.note_type)
        elif isinstance(cards.value, list):
            for card in cards.value:
                self._card(card)
        elif cards.value != "":
            self._report(cards.line, _("no cards are found here; write 'cards:' and then a list of '- q:' items"))

    def _with_fields(self, items: list[Node], note_type: NoteType) -> None:
        """Ordinary cards and pictures may stand among the notes."""
        reader = FieldReader(note_type, self._header, self.notes)
        notes = [
            item.value if isinstance(item.value, dict) and _is_note(item.value, reader.named) else {} for item in items
        ]
        if any(notes):
            reader.require(dict.fromkeys(name for given in notes for name in given), is_list=True)
        for item, given in zip(items, notes, strict=True):
            keys = {field_key(name): child for name, child in given.items()}
            if not given:
                self._card(item)
            elif len(keys) < len(given):
                twice = next(name for name, child in given.items() if keys[field_key(name)] is not child)
                self._report(item.line, _("'{key}' is given twice; remove one", key=twice))
            else:
                for name, child in given.items():
                    reader.check_name(name, child.line, reader.named.keys() - keys.keys())
                    self._check_damage(child)
                fields = {name: child.text(self._text).strip() for name, child in given.items()}
                tags = self._own_tags(given)
                reader.note(fields | ({TAGS: " ".join(tags)} if tags else {}), self._span(item), tags)

    def _own_tags(self, given: dict[str, Node]) -> tuple[str, ...]:
        return tuple(values.parse_known(given, {"tags": values.tags}, self._file, self.problems).get("tags", ()))

    def _span(self, node: Node, answer: int = 0) -> Span:
        last = node.line + self._text[slice(*node.source)].rstrip().count("\n")
        return Span(node.line, last, answer if answer > node.line else 0)

    def _card(self, node: Node) -> None:
        given = node.value if isinstance(node.value, dict) else {}
        if _is_picture(given):
            self.notes.spans[node.line] = self._span(node)
            tags = tuple(dict.fromkeys((*self._header.tags, *self._own_tags(given))))
            read_occlusion(node, self._text, self._header._replace(tags=tags), self.notes)
            return
        sides = {
            _FIELDS[key.lower()]: child.text(self._text).strip("\n").rstrip()
            for key, child in given.items()
            if key.lower() in _FIELDS
        }
        repeated = sum(key.lower() in _FIELDS for key in given) > len(sides)
        if not sides or repeated or ("c" in sides and len(sides) > 1):
            self._report(node.line, _("a card needs 'q' and 'a', or 'c' alone"))
            return
        for key, child in given.items():
            if key.lower() not in _FIELDS and values.canonical(key) not in _OPTIONS:
                message = _("a card has no '{key}'; quote text that holds a comma or colon", key=key)
                self.problems.append(Problem(self._file, child.line, "warning", message))
            else:
                self._check_damage(child)
        own = values.parse_known(given, _OPTIONS, self._file, self.problems)
        tags = tuple(dict.fromkeys((*self._header.tags, *own.get("tags", ()))))
        header = self._header._replace(tags=tags, reverse=own.get("reverse", self._header.reverse))
        kind = next((key.lower() for key in given if key.lower() in OPEN_KINDS), own.get("kind"))
        known = len(self.notes.cards)
        answer = next((child.line for key, child in given.items() if _FIELDS.get(key.lower()) == "a"), 0)
        self.notes.spans[node.line] = self._span(node, answer)
        if "c" in sides:
            self.notes.cloze(sides["c"], node.line, header)
        elif sides.get("q") and sides.get("a") and kind in OPEN_KINDS:
            self.notes.open_question(kind, sides["q"], sides["a"], self._points(given), node.line, header)
        elif sides.get("q") and sides.get("a"):
            self.notes.question(sides["q"], sides["a"], node.line, header)
        else:
            self._report(node.line, _("a card needs 'q' and 'a', or 'c' alone"))
        for key, child in given.items():
            if key.lower() == "extra":
                self.notes.add_extra(known, child.text(self._text).strip(), node.line)

    def _check_damage(self, node: Node) -> None:
        if self._is_damaged(node):
            message = _("YAML takes # for a comment and, in double quotes, \\ for an escape; use single quotes")
            self.problems.append(Problem(self._file, node.line, "warning", message))

    def _is_damaged(self, node: Node) -> bool:
        start, end = node.source
        if start == end or not isinstance(node.value, str) or self._text.startswith(("|", ">", "'"), start):
            return False
        if self._text.startswith('"', start):
            return re.search(r"[\a\b\f\v\r\x1b]|\t(?:imes|ext|heta|an|au|o\b)", node.value) is not None
        return re.match(r" +#[^\s#]", self._text[end : end + 20]) is not None

    def _points(self, given: dict[str, Node]) -> list[str]:
        listed = [node for key, node in given.items() if values.canonical(key).endswith("points")]
        items = (item for node in listed for item in (node.value if isinstance(node.value, list) else [node]))
        return [text for item in items if (text := " ".join(item.text(self._text).split()))]

    def _report(self, line: int, message: str) -> None:
        self.problems.append(Problem(self._file, line, "error", message))
