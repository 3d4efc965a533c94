"""Writing decks of notes with fields, and pictures with boxes."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence

from plainlearn.decks.field_notes import FieldNote
from plainlearn.decks.occlusion import Occlusion
from plainlearn.decks.rows import PIPE, as_row, fits_a_cell
from plainlearn.decks.templates import TAGS, NoteType, field_key
from plainlearn.workspace.content import Columns

_PLAIN = re.compile(r"\w[\w ./'()-]*(?<! )")
# What JSON leaves as it is, and YAML refuses or takes for the end of a line.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def scalar(text: str) -> str:
    if _PLAIN.fullmatch(text):
        return text
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))


def flow_list(texts: Sequence[str]) -> str:
    return f"[{', '.join(map(scalar, texts))}]"


def fits_a_table(notes: Sequence[FieldNote]) -> bool:
    return all(fits_a_cell(text) for note in notes for text in note.fields.values())


def as_field_deck(
    note_type: NoteType,
    notes: Sequence[FieldNote],
    is_yaml: bool,
    settings: Mapping[str, str] | None = None,
    columns: Iterable[str] = (),
) -> str:
    """A whole file, to whose end more notes can be added. Markdown needs `fits_a_table`. `settings` holds YAML."""
    lines = [f"{key}: {value}" for key, value in (settings or {}).items()]
    lines += [f"fields: {flow_list(note_type.fields)}"] if note_type.fields else []
    lines.append("templates:")
    for template in note_type.templates:
        lines += [f"  {scalar(template.name)}:", *(f"    {side}: {scalar(t)}" for side, t in template.sides.items())]
    if is_yaml:
        return "\n".join([*lines, "cards:", *(as_item(note, "  ") for note in notes), ""])
    names = {
        field_key(name): name for name in (*note_type.fields, *columns, *(n for note in notes for n in note.fields))
    }
    table = Columns((*(names or note_type.named).values(), TAGS), PIPE)
    rows = [as_row(table.names, PIPE), "|---" * len(table.names) + PIPE, *(as_note_row(n, table) for n in notes)]
    return "\n".join(["---", *lines, "---", "", *rows, ""])


def as_note_row(note: FieldNote, columns: Columns) -> str:
    """What has no column is left out."""
    cells = {field_key(name): text for name, text in (*note.fields.items(), (TAGS, " ".join(note.tags)))}
    return as_row([cells.get(field_key(name), "") for name in columns.names], columns.delimiter)


def as_item(note: FieldNote, indent: str) -> str:
    lines = [f"{scalar(name)}: {scalar(text.strip())}" for name, text in note.fields.items() if text.strip()]
    lines += [f"tags: {flow_list(note.tags)}"] if note.tags else []
    return f"{indent}- " + (f"\n{indent}  ".join(lines) or "{}")


def as_occlusion(picture: Occlusion, indent: str) -> str:
    """An item for a YAML deck's `cards`, without a final line end."""

    def places(texts: Sequence[str]) -> str:
        return scalar(texts[0]) if len(texts) == 1 else flow_list(texts)

    lines = [f"{key}: {scalar(text)}" for key in ("image", "header", "extra") if (text := getattr(picture, key))]
    lines += [f"tags: {flow_list(picture.tags)}"] if picture.tags else []
    lines += [] if picture.hides_all else ["hide: one"]
    lines += ["boxes:", *(f"  {scalar(name)}: {places(list(map(str, own)))}" for name, own in picture.boxes.items())]
    lines += [f"covers: {places(list(map(str, picture.covers)))}"] if picture.covers else []
    labels: dict[str, list[str]] = {}
    for text, *numbers in picture.labels:
        labels.setdefault(text, []).append(" ".join(f"{round(number, 3):g}" for number in numbers))
    lines += ["labels:", *(f"  {scalar(text)}: {places(own)}" for text, own in labels.items())] if labels else []
    return f"{indent}- " + f"\n{indent}  ".join(lines)
