"""Reading a note's lines into a form, and writing back only what the form changed, in the syntax that they have."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from plainlearn.decks.blocks import MARKER, is_structure
from plainlearn.decks.field_writer import as_occlusion, flow_list, scalar
from plainlearn.decks.formatters import with_markers_held, without_held_markers
from plainlearn.decks.header import Header
from plainlearn.decks.markdown_deck import split_points
from plainlearn.decks.note_form import CLOZE, FIELDS, PICTURE, QUESTION, TEXTS, Box, NoteForm
from plainlearn.decks.note_text import FIELD_OF, marked_fields
from plainlearn.decks.occlusion import Shape, occlusion_of
from plainlearn.decks.rows import PIPE, as_row, cells_of, fits_a_cell, with_cells
from plainlearn.decks.templates import TAGS, field_key
from plainlearn.decks.writer import as_side, outside_fences
from plainlearn.decks.yaml_edits import ItemMapping, keys_of
from plainlearn.workspace import values
from plainlearn.workspace.content import OCCLUSION, OPEN_KINDS, Columns, Content
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_TAGS = field_key(TAGS)
_MARKERS = {QUESTION: "Q", CLOZE: "C", "explain": "Explain", "argue": "Argue"}
_MARKED = re.compile(r"front (?:back )?(?:extra )?(?:tags |reverse )*")


class Syntax(NamedTuple):
    """How the notes at some place in a deck are written."""

    header: Header
    is_yaml: bool
    # For a row, those of its table.
    columns: Columns | None = None

    @property
    def has_closing_lines(self) -> bool:
        """To hashcards, an extra, tags and a reversal are part of the answer."""
        return self.is_yaml or self.header.syntax != "hashcards"

    @property
    def has_tags(self) -> bool:
        return _TAGS in map(field_key, self.columns.names) if self.columns else self.has_closing_lines


def form_of(text: str, cards: Sequence[Content], syntax: Syntax) -> NoteForm | None:
    """`cards` are those of the text. None for a syntax that has no form, such as Obsidian's."""
    first, details = cards[0], cards[0].details or {}
    if syntax.columns:
        cells = dict(zip(syntax.columns.names, cells_of(text, syntax.columns), strict=True))
        tags = values.tags(next((cell for name, cell in cells.items() if field_key(name) == _TAGS), ""))
        return NoteForm(FIELDS, {name: cell for name, cell in cells.items() if name and field_key(name) != _TAGS}, tags)
    if not (found := _yaml_texts(text) if syntax.is_yaml else _marked_texts(text, first.kind, syntax)):
        return None
    texts, tags = found
    if "template" in details:
        return NoteForm(FIELDS, in_deck_order(details["note"], syntax.header), tags)
    if first.kind == OCCLUSION:
        picture = occlusion_of(details)
        boxes = (
            Box(name, shape._replace(numbers=tuple(shape.numbers)), name)
            for name, shapes in picture.boxes.items()
            for shape in shapes
        )
        texts = {name: getattr(picture, name) for name in TEXTS[PICTURE]}
        return NoteForm(PICTURE, texts, tags, False, tuple(boxes), picture.hides_all)
    kind = first.kind if first.kind in (CLOZE, *OPEN_KINDS) else QUESTION
    texts["points"] = "\n".join(details.get("points", ()))
    reverse = any(card.kind == "reverse" for card in cards)
    return NoteForm(kind, {name: texts.get(name, "") for name in TEXTS[kind]}, tags, reverse)


def in_deck_order(fields: dict[str, str], header: Header) -> dict[str, str]:
    """The items of a list leave out their empty fields, which a form shows in their places."""
    named = [key for key in header.note_type.named if key != _TAGS] if header.note_type else []
    places = {key: place for place, key in enumerate(named)}
    return dict(sorted(fields.items(), key=lambda field: places.get(field_key(field[0]), len(places))))


def written(text: str, old: NoteForm, new: NoteForm, syntax: Syntax) -> str:
    """`old` is the form of the text."""
    if new.tags and not syntax.has_tags and syntax.columns:
        raise LearnError(_("this table has no column for a note's tags; add one named Tags"))
    if syntax.columns:
        return _row(text, old, new, syntax.columns)
    return _item(text, old, new, syntax) if syntax.is_yaml else _marked(text, old, new, syntax)


def as_new_note(form: NoteForm, syntax: Syntax, indent: str) -> str:
    """`indent` is that of a YAML deck's items."""
    blank = NoteForm(form.kind, {}, reverse=syntax.header.reverse and form.kind == QUESTION)
    if form.kind == PICTURE:
        return as_occlusion(form.occlusion, indent)
    if syntax.columns:
        return written(as_row([""] * len(syntax.columns.names), syntax.columns.delimiter), blank, form, syntax)
    if not syntax.is_yaml:
        return written("", blank, form, syntax)
    first = next(name for name, text in form.texts.items() if text)
    return written(f"{indent}- {scalar(first if form.kind == FIELDS else _front_key(form))}:", blank, form, syntax)


def _changed(old: NoteForm, new: NoteForm) -> dict[str, str]:
    """A field that the new form lacks is emptied, unless it is a deck's own, which the form may not have known."""
    texts = new.texts if new.kind == FIELDS else {**dict.fromkeys(old.texts, ""), **new.texts}
    return {name: text for name, text in texts.items() if text != old.texts.get(name, "")}


def _row(text: str, old: NoteForm, new: NoteForm, columns: Columns) -> str:
    changed = {field_key(name): cell for name, cell in _changed(old, new).items()}
    keys = list(map(field_key, columns.names))
    if lost := next((name for name, cell in new.texts.items() if cell and field_key(name) not in keys), None):
        raise LearnError(_("this table has no column named '{name}'; add one", name=lost))
    if columns.delimiter == PIPE and not all(map(fits_a_cell, changed.values())):
        raise LearnError(_("a table's cell cannot hold a code fence or <br>; put this note in a YAML deck"))
    changed |= {_TAGS: " ".join(new.tags)} if new.tags != old.tags else {}
    cells = zip(columns.names, cells_of(text, columns), strict=True)
    return with_cells(text, columns, [changed.get(field_key(name), cell) for name, cell in cells])


def _marked_texts(text: str, kind: str, syntax: Syntax) -> tuple[dict[str, str], tuple[str, ...]] | None:
    parts = _parts(text, syntax) if MARKER.match(text) else []
    if not _MARKED.fullmatch("".join(f"{name} " for name, _lines in parts)):
        return None
    texts = {name: _words(lines) for name, lines in parts}
    if kind in OPEN_KINDS:
        texts["back"] = split_points(texts.get("back", ""))[0]
    return texts, values.tags(" ".join(_words(lines) for name, lines in parts if name == "tags"))


def _parts(text: str, syntax: Syntax) -> list[tuple[str, str]]:
    """Each field's name, and its lines from its marker up to the next."""
    marks = [mark for mark in marked_fields(text) if syntax.has_closing_lines or mark.field in ("front", "back")]
    ends = [*(mark.marker for mark in marks[1:]), len(text)]
    return [(mark.field, text[mark.marker : end]) for mark, end in zip(marks, ends, strict=False)]


def _words(lines: str) -> str:
    """Without the marker, and without the space that keeps a line such as `Q: why` from being one."""
    own = without_held_markers(re.split("[:：]", lines, maxsplit=1)[1].strip()).split("\n")
    return "\n".join(
        line[1:] if is_text and line.startswith(" ") and is_structure(line[1:]) else line
        for line, is_text in zip(own, outside_fences(own), strict=True)
    )


def _marked(text: str, old: NoteForm, new: NoteForm, syntax: Syntax) -> str:
    parts: dict[str, str] = {}
    for name, lines in _parts(f"{text}\n", syntax):
        parts[name] = parts.get(name, "") + lines
    changed = _changed(old, new)
    if new.kind != old.kind:
        changed["front"] = new.texts["front"]
    if {"back", "points"} & changed.keys():
        points = "".join(f"\n- {point}" for point in new.points)
        changed["back"] = new.texts.get("back", "") + (points and f"\nPoints:{points}")
    if new.tags != old.tags:
        changed["tags"] = " ".join(new.tags)
    if new.reverse != old.reverse:
        is_usual = new.kind != QUESTION or new.reverse == syntax.header.reverse
        changed["reverse"] = "" if is_usual else "yes" if new.reverse else "no"
    markers = {"front": _MARKERS[new.kind], "back": "A", "extra": "Extra", "tags": "Tags", "reverse": "Reverse"}
    for name in (name for name in markers if name in changed):
        lines = parts.get(name, "\n")
        gap = lines[len(lines.rstrip("\n")) + 1 :]
        parts[name] = changed[name] and as_side(f"{markers[name]}:", changed[name]) + gap
    order = dict.fromkeys(("front", "back", "extra", *parts))
    return with_markers_held("".join(parts.get(name, "") for name in order).rstrip(), syntax.has_closing_lines)


def _yaml_texts(text: str) -> tuple[dict[str, str], tuple[str, ...]] | None:
    if not (item := ItemMapping(text)).is_sound:
        return None
    texts = {_name_of(key): node.text(text).strip() for key, node in item.nodes.items()}
    try:
        return texts, next((values.tags(node.plain()) for key, node in item.nodes.items() if key.lower() == "tags"), ())
    except ValueError:
        return None


def _name_of(key: str) -> str:
    """What a form calls a key of an ordinary card or a picture."""
    key = values.canonical(key)
    return "points" if key.endswith("points") else key if key == "header" else FIELD_OF.get(key, key)


def _front_key(form: NoteForm) -> str:
    return {QUESTION: "q", CLOZE: "c"}.get(form.kind, form.kind)


def _item(text: str, old: NoteForm, new: NoteForm, syntax: Syntax) -> str:
    item, is_note = ItemMapping(text), new.kind == FIELDS

    def key_of(name: str) -> str:
        named = field_key if is_note else _name_of
        usual = name if is_note else {"front": _front_key(new), "back": "a"}.get(name, name)
        return next((key for key in item.nodes if named(key) == named(name)), usual)

    if new.kind != old.kind:
        item.rename(key_of("front"), _front_key(new))
    others: dict[str, str] = {}
    for name, words in _changed(old, new).items():
        if words and (is_note or name != "points"):
            item.set_text(key_of(name), words)
        else:
            others[name] = words and flow_list(new.points)
    if new.tags != old.tags:
        others["tags"] = flow_list(new.tags) if new.tags else ""
    if new.reverse != old.reverse:
        is_usual = new.kind != QUESTION or new.reverse == syntax.header.reverse
        others["reverse"] = "" if is_usual else str(new.reverse).lower()
    if new.hides_all != old.hides_all:
        others["hide"] = "" if new.hides_all else "one"
    for name, value in others.items():
        if value:
            item.set(key_of(name), value)
        elif key_of(name) in item.nodes:
            item.remove(key_of(name))
    return item.text if new.shapes == old.shapes else _with_boxes(item, key_of("boxes"), old, new)


def _with_boxes(item: ItemMapping, key: str, old: NoteForm, new: NoteForm) -> str:
    size = next((node.text(item.text) for name, node in item.nodes.items() if name.lower() == "size"), "100x100")
    scale = [int(side) / 100 for side in re.findall("[0-9]+", size)]

    def places(shapes: Sequence[Shape]) -> str:
        texts = [str(s._replace(numbers=[n * scale[i % 2] for i, n in enumerate(s.numbers)])) for s in shapes]
        return scalar(texts[0]) if len(texts) == 1 else flow_list(texts)

    if list(keys_of(item.nodes[key])) != list(old.shapes):
        item.set(key, f"{{{', '.join(f'{scalar(name)}: {places(own)}' for name, own in new.shapes.items())}}}")
        return item.text
    boxes, before = ItemMapping(item.text, key), old.shapes
    for was, name in new.renamed.items():
        if was in before and name not in before:
            boxes.rename(was, name)
            before[name] = before.pop(was)
    for name, shapes in new.shapes.items():
        if shapes != before.get(name):
            boxes.set(name, places(shapes))
    for name in [name for name in before if name not in new.shapes]:
        boxes.remove(name)
    return boxes.text
