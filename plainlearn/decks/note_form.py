"""A note as the fields of a form, whatever syntax its file has, and the cards that such a form stands for."""

from collections.abc import Mapping
from typing import NamedTuple

from plainlearn.decks.field_notes import FieldReader
from plainlearn.decks.field_writer import as_occlusion
from plainlearn.decks.header import Header
from plainlearn.decks.notes import NoteReader
from plainlearn.decks.occlusion import Occlusion, Shape
from plainlearn.decks.yaml_deck import read_yaml_deck
from plainlearn.workspace import values
from plainlearn.workspace.content import OPEN_KINDS, Content, Span
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

QUESTION, CLOZE, FIELDS, PICTURE = "question", "cloze", "fields", "picture"
# The texts of each kind of form. A deck names those of its notes with fields.
TEXTS = {
    QUESTION: ("front", "back", "extra"),
    CLOZE: ("front", "extra"),
    **dict.fromkeys(OPEN_KINDS, ("front", "back", "points", "extra")),
    PICTURE: ("image", "header", "extra"),
}


class Box(NamedTuple):
    """Those of one name are one card."""

    name: str
    shape: Shape
    # Its name in the file, which is nothing for one that was just drawn.
    was: str = ""


class NoteForm(NamedTuple):
    kind: str
    texts: Mapping[str, str]
    # The note's own, without its deck's.
    tags: tuple[str, ...] = ()
    reverse: bool = False
    boxes: tuple[Box, ...] = ()
    hides_all: bool = True

    @property
    def shapes(self) -> dict[str, list[Shape]]:
        shapes: dict[str, list[Shape]] = {}
        for box in self.boxes:
            shapes.setdefault(box.name, []).append(box.shape)
        return shapes

    @property
    def renamed(self) -> Mapping[str, str]:
        """The new name of each box whose old one is no longer there."""
        names, former = self.shapes, {box.was for box in self.boxes}
        pairs = {box.name: box.was for box in self.boxes if box.was and box.was not in names and box.name not in former}
        return {was: name for name, was in reversed(pairs.items())}

    @property
    def points(self) -> list[str]:
        return [" ".join(line.split()) for line in self.texts.get("points", "").split("\n") if line.strip()]

    @property
    def occlusion(self) -> Occlusion:
        image, header, extra = (self.texts[name] for name in TEXTS[PICTURE])
        return Occlusion(image, self.shapes, header, extra, self.tags, self.hides_all)

    def says_the_same(self, other: object) -> bool:
        def bare(form: NoteForm) -> object:
            return form._replace(boxes=()), form.shapes

        return isinstance(other, NoteForm) and bare(self) == bare(other)


def typed_tags(text: str, known: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Spaces part them, except inside a tag that the note has already."""
    spaced = {tag.replace(" ", "\0"): tag for tag in known if " " in tag}
    for joined, tag in spaced.items():
        text = text.replace(tag, joined)
    return tuple(tag.replace("\0", " ") for tag in values.tags(text) if tag)


def cards_of_form(form: NoteForm, header: Header, file: str) -> list[Content]:
    """Raises if the form is not whole. They are made by the decks' own reader, with no file's syntax in between."""
    _require_whole(form)
    notes, texts = NoteReader(file, []), form.texts
    tagged = header._replace(tags=tuple(dict.fromkeys((*header.tags, *form.tags))), reverse=form.reverse)
    if form.kind == PICTURE:
        notes.cards, notes.problems, *_rest = read_yaml_deck(
            file, as_occlusion(form.occlusion, ""), header._replace(note_type=None)
        )
    elif form.kind == FIELDS:
        if not header.note_type:
            raise LearnError(_("this deck has no fields; choose another deck, or another kind of card"))
        FieldReader(header.note_type, header, notes).note(texts, Span(1, 1), form.tags)
    else:
        if form.kind == CLOZE:
            notes.cloze(texts["front"], 1, tagged)
        elif form.kind == QUESTION:
            notes.question(texts["front"], texts["back"], 1, tagged)
        else:
            notes.open_question(form.kind, texts["front"], texts["back"], form.points, 1, tagged)
        notes.add_extra(0, texts["extra"], 1)
    if problem := next((problem for problem in notes.problems if problem.level != "note"), None):
        raise LearnError(problem.message)
    if not notes.cards:
        raise LearnError(_("this note gives no card; fill in the fields that a template shows"))
    return notes.cards


def _require_whole(form: NoteForm) -> None:
    if form.kind == PICTURE:
        if not form.texts["image"]:
            raise LearnError(_("choose a picture"))
        if not form.boxes:
            raise LearnError(_("draw a box over each part that is to be recalled"))
        if not all(form.shapes):
            raise LearnError(_("give each box a name, which is its card's answer"))
    elif form.kind == CLOZE and not form.texts["front"]:
        raise LearnError(_("write a text, and hide a part of it"))
    elif form.kind != FIELDS and not all(form.texts.get(side, True) for side in ("front", "back")):
        raise LearnError(_("a card needs both a front and a back"))
