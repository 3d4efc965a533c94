"""Changing the text of one note in the syntax that it has: its own tags, and the words of its sides."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from plainlearn.decks.blocks import CLOSING_LINE, MARKER, is_structure
from plainlearn.decks.cloze import written_forms
from plainlearn.decks.field_notes import FieldNote
from plainlearn.decks.field_writer import as_item, as_note_row, flow_list, scalar
from plainlearn.decks.note_file import Note, NoteFile
from plainlearn.decks.rows import cells_of, with_cells
from plainlearn.decks.templates import TAGS, field_key, fields_in
from plainlearn.decks.writer import NewCard, as_markdown, as_yaml
from plainlearn.decks.yaml_edits import item_of
from plainlearn.workspace import values
from plainlearn.workspace.content import OCCLUSION, OPEN_KINDS, Columns
from plainlearn.workspace.encoding import Splice, with_splices
from plainlearn.workspace.verbatim import Fences, opener
from plainlearn.workspace.yamltext import Node

FIELDS = ("front", "back", "extra")
# Of Markdown's markers and YAML's keys.
FIELD_OF = {
    **dict.fromkeys(("q", "question", "front", "c", "cloze", *OPEN_KINDS), "front"),
    **dict.fromkeys(("a", "answer", "back", "points", "key_points"), "back"),
    "extra": "extra",
    "header": "front",
}
# What is no part of a card's words: other tools' schedules, properties and marks, and the numbers of deletions.
_OTHERS = re.compile(r"(?m)<!--SR:.*?-->|^[ \t]*[\w-]+:: .*|#card\b|\{\{cloze ")
_SYNTAX = re.compile(r"(?m)\{\{[cC]\d+::|^<!--.*-->$|^(?i:(?:key )?points|要点)[:：]")
_SIDE_OF = {"q": "front", "c": "front", "a": "back", "extra": "extra"}


def with_tags(note: Note, is_yaml: bool, change: Callable[[Sequence[str]], Sequence[str]]) -> str | None:
    """`change` is given the tags that the note itself names. None if its syntax has no place for them."""
    if note.columns:
        return _row_with_tags(note.text, note.columns, change)
    if is_yaml:
        return _yaml_with_tags(note.text, change)
    if not MARKER.match(note.text):
        return None
    lines, rows = note.text.split("\n"), []
    for row in range(len(lines) - 1, 0, -1):
        if (found := CLOSING_LINE.match(lines[row])) and found[1] == "Tags":
            rows.append(row)
        elif lines[row].strip() and not (found and found[1] == "Reverse"):
            break
    own = values.tags(" ".join(lines[row][len("Tags:") :] for row in reversed(rows)))
    if (wanted := tuple(change(own))) == own:
        return note.text
    for row in rows:
        del lines[row]
    if wanted:
        lines.insert(rows[-1] if rows else len(lines), f"Tags: {' '.join(wanted)}")
    return "\n".join(lines).rstrip()


def _row_with_tags(text: str, columns: Columns, change: Callable[[Sequence[str]], Sequence[str]]) -> str | None:
    cells, keys = cells_of(text, columns), list(map(field_key, columns.names))
    if field_key(TAGS) not in keys:
        return None
    place = keys.index(field_key(TAGS))
    if (wanted := tuple(change(own := values.tags(cells[place])))) != own:
        cells[place] = " ".join(wanted)
    return with_cells(text, columns, cells)


def _yaml_with_tags(text: str, change: Callable[[Sequence[str]], Sequence[str]]) -> str | None:
    if not (item := item_of(text)) or not isinstance(item.value, dict):
        return None
    node = next((node for key, node in item.value.items() if key.lower() == "tags"), None)
    try:
        own = values.tags(node.plain()) if node else ()
    except ValueError:
        return None
    if (wanted := tuple(change(own))) == own:
        return text
    listed, (start, end) = flow_list(wanted), item.source
    if node:
        key = list(re.finditer(r"""(?i),? *["']?\btags["']? *:""", text[: node.source[0]]))[-1]
        if wanted or (text[key.start() - 1] != "\n" and key[0][0] != ","):
            return f"{text[: key.end()]} {listed}{text[node.source[1] :]}"
        return text[: key.start()].removesuffix("\n") + text[node.source[1] :]
    if text[start] == "{":
        return f"{text[: end - 1].rstrip().removesuffix(',')}, tags: {listed}{text[end - 1 :]}"
    indent = " " * (start - text.rfind("\n", 0, start) - 1)
    return f"{text}\n{indent}tags: {listed}"


def with_words(note: Note, is_yaml: bool, fields: Sequence[str], change: Callable[[str], str]) -> str | None:
    """`change` is given the text of each of these fields. None if the note's fields cannot be told apart."""
    chosen = _chosen_fields(note, fields)
    if note.columns:
        cells = zip(map(field_key, note.columns.names), cells_of(note.text, note.columns), strict=True)
        return with_cells(
            note.text, note.columns, [_around(_SYNTAX, c, change) if key in chosen else c for key, c in cells]
        )
    if is_yaml:
        if not (item := item_of(note.text)) or not isinstance(item.value, dict):
            return None
        nodes = (
            node
            for key, node in item.value.items()
            if (field_key(key) in chosen if note.note_type else FIELD_OF.get(key.lower()) in fields)
        )
        return with_splices(note.text, _yaml_splices(note.text, sorted(nodes, key=lambda node: node.source), change))
    if MARKER.match(note.text):
        spans = [(start, end) for field, _marker, start, end in marked_fields(note.text) if field in fields]
        return with_splices(note.text, (_kept_inside(note.text, *span, change) for span in spans))
    first, splices, position = note.cards[0], [], 0
    if first.kind == "cloze":
        return _around(_OTHERS, note.text, change) if "front" in fields else note.text
    for field, side in (("front", first.front), ("back", first.back)):
        if (start := note.text.find(side, position)) < 0:
            return _around(_OTHERS, note.text, change) if set(fields) == set(FIELDS) else None
        position = start + len(side)
        splices += [Splice(start, position, change(side))] if field in fields else []
    return with_splices(note.text, splices)


def _chosen_fields(note: Note, names: Sequence[str]) -> set[str]:
    """Their keys. Unless a field has its name, a side stands for the fields that a template puts there."""
    if not note.note_type:
        return set()
    own = set(map(field_key, (note.cards[0].details or {})["note"]))
    if set(names) >= set(FIELDS):
        return own
    sides = set(names) - own
    texts = (text for each in note.note_type.templates for side, text in each.sides.items() if _SIDE_OF[side] in sides)
    return own & {*names, *(field_key(name) for text in texts for name in fields_in(text))}


class Marked(NamedTuple):
    """Where a field's marker stands, and where its words do, without the white space around them."""

    field: str
    marker: int
    start: int
    end: int


def marked_fields(text: str) -> Iterator[Marked]:
    lines, marks = text.split("\n"), []
    fences, fence_end, offset = Fences(lines), -1, 0
    for row, line in enumerate(lines):
        if row > fence_end:
            found = MARKER.match(line) or CLOSING_LINE.match(line)
            # Further down, C: is a lettered choice.
            if found and (not row or found[1] != "C"):
                marks.append((FIELD_OF.get(name := found[1].lower(), name), offset, offset + found.end()))
            if run := opener(line):
                fence_end = fences.end(row, run) or -1
        offset += len(line) + 1
    for (field, marker, start), end in zip(marks, [*(mark[1] for mark in marks[1:]), len(text)], strict=False):
        words = text[start:end]
        start += len(words) - len(words.lstrip())
        yield Marked(field, marker, start, start + len(words.strip()))


def _kept_inside(text: str, start: int, end: int, change: Callable[[str], str]) -> Splice:
    """A new line that would end the card gets a space before it."""
    old = text[start:end]
    (first, *rest), known = _around(_SYNTAX, old, change).split("\n"), set(old.split("\n"))
    rest = [f" {line}" if line not in known and is_structure(line) else line for line in rest]
    return Splice(start, end, "\n".join([first, *rest]))


def _around(kept: re.Pattern[str], text: str, change: Callable[[str], str]) -> str:
    """The change is tried on the whole text, and on its parts if that would touch what has to be kept."""
    if kept.findall(whole := change(text)) == (marks := kept.findall(text)):
        return whole
    return "".join((part and change(part)) + mark for part, mark in zip(kept.split(text), [*marks, ""], strict=True))


def _yaml_splices(text: str, nodes: Sequence[Node], change: Callable[[str], str]) -> Iterator[Splice]:
    for node in nodes:
        start, end = node.source
        old = node.text(text).strip("\n").rstrip()
        if isinstance(node.value, list) and (text[start] == "-" or len(node.value) > 1):
            yield from _yaml_splices(text, node.value, change)
        elif (new := _around(_SYNTAX, old, change)) != old:
            yield Splice(start, start + len(text[start:end].rstrip()), scalar(new))


def with_image(note: Note, change: Callable[[str], str]) -> Note:
    """A picture with boxes, given another path."""
    item = item_of(note.text)
    nodes = (
        node
        for key, node in (item.value.items() if item and isinstance(item.value, dict) else ())
        if key.lower() == "image"
    )
    return note._replace(text=with_splices(note.text, _yaml_splices(note.text, list(nodes), change)))


def as_moved_fields(note: Note, target: NoteFile) -> list[str]:
    """A note with fields as the target writes them, unless it has no place for them."""
    first = note.cards[0]
    moved = FieldNote((first.details or {})["note"], [tag.replace(" ", "_") for tag in first.tags])
    if target.note_type and target.is_yaml:
        return [as_item(moved, target.indent)]
    return [as_note_row(moved, target.last_columns)] if target.note_type and target.last_columns else []


def as_moved(note: Note, was_yaml: bool, indent: str | None) -> list[str]:
    """Ways to write a note in another deck, with the tags that its own gave it. `indent` is None for Markdown."""
    first, texts = note.cards[0], []
    reverse = any(card.kind == "reverse" for card in note.cards)
    tags = tuple(tag.replace(" ", "_") for tag in first.tags)
    tagged = with_tags(note, was_yaml, lambda own: list(dict.fromkeys((*own, *tags))))
    if tagged and was_yaml and indent is not None:
        texts.append(textwrap.indent(textwrap.dedent(note.remark + tagged), indent))
    elif tagged and not was_yaml and indent is None:
        texts += [note.remark + tagged, f"{note.remark}{tagged}\nReverse: {'yes' if reverse else 'no'}"]
    if first.kind == OCCLUSION:
        return texts
    remark = note.remark.strip().removeprefix("<!--").removesuffix("-->").lstrip("#")
    card = NewCard(first.front, first.back, remark, (first.details or {}).get("extra", ""), tags, reverse)
    forms = [card]
    if all("hidden" in (each.details or {}) for each in note.cards):
        written = written_forms([each.details or {} for each in note.cards])
        forms = [card._replace(front=text, back=None) for text in written]
    texts += [as_markdown(form) if indent is None else as_yaml(form, indent) for form in forms]
    if not reverse:
        texts.append(texts[-1] + ("Reverse: no" if indent is None else f"{indent}  reverse: no"))
    return texts
