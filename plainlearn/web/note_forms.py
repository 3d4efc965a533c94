"""What the pages that add and edit share: reading a note's form, showing its cards, and the address to go back to."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal
from urllib.parse import quote

import msgspec
from starlette.responses import JSONResponse, Response

from plainlearn.collection.card import Card
from plainlearn.collection.duplicates import asking_the_same
from plainlearn.collection.identity import version_of
from plainlearn.decks.note_form import FIELDS, PICTURE, QUESTION, TEXTS, Box, NoteForm, typed_tags
from plainlearn.decks.occlusion import POLYGON, Shape
from plainlearn.review.editing import Form
from plainlearn.scheduling.memory import Memory
from plainlearn.vocab import entry_form
from plainlearn.vocab.entry_form import ENTRY, EntryForm, MeaningRow
from plainlearn.web.rendering import Rendered, sides_of
from plainlearn.web.request import PageRequest, see_other
from plainlearn.workspace.content import OCCLUSION, Content
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.media import locate_media
from plainlearn.workspace.messages import _

_MOST_PREVIEWED, _MOST_TWINS = 12, 3
_Measure = Annotated[float, msgspec.Meta(ge=-1000, le=1000)]
_Shape = tuple[Literal["rectangle", "ellipse", "polygon"], tuple[_Measure, ...], _Measure]


def typed(request: PageRequest, name: str) -> str:
    """A paste from a PDF may bring a zero byte, with which a deck would no longer be text."""
    return request.form.get(name, "").replace("\0", "").replace("\r", "\n").strip()


def posted_form(request: PageRequest) -> Form:
    kind, known = request.form.get("kind", ""), tuple(request.form.getlist("spaced_tag"))
    tags = typed_tags(typed(request, "tags"), known)
    if kind == ENTRY:
        texts = {name: typed(request, name) for name in entry_form.TEXTS}
        rows = (_meaning(request, row) for row in _rows(request, "meaning"))
        return EntryForm(texts, tags, tuple(row for row in rows if any(row.texts.values())))
    if kind == FIELDS:
        names = (name for name in request.form if name.startswith("field."))
        return NoteForm(kind, {name.removeprefix("field."): typed(request, name) for name in names}, tags)
    if kind not in TEXTS:
        raise damaged_form()
    form = NoteForm(kind, {name: typed(request, name) for name in TEXTS[kind]}, tags)
    if kind == PICTURE:
        boxes = tuple(_box(request, row) for row in _rows(request, "box"))
        return form._replace(boxes=boxes, hides_all=request.form.get("hide") != "one")
    return form._replace(reverse=kind == QUESTION and "reverse" in request.form)


def _rows(request: PageRequest, kind: str) -> list[str]:
    """Their fields are named as in `box.7.name`, and come in the order in which the rows stand."""
    return list(dict.fromkeys(name.rpartition(".")[0] for name in request.form if name.startswith(f"{kind}.")))


def _meaning(request: PageRequest, row: str) -> MeaningRow:
    texts = {name: typed(request, f"{row}.{name}") for name in entry_form.MEANING_TEXTS}
    return MeaningRow(texts, f"{row}.studied" in request.form, _decoded(request.form.get(f"{row}.was") or "null", Any))


def _box(request: PageRequest, row: str) -> Box:
    shape = Shape(*_decoded(request.form.get(f"{row}.shape", ""), _Shape))
    count = len(shape.numbers)
    if (count < 6 or count % 2) if shape.kind == POLYGON else count != 4:
        raise damaged_form()
    return Box(" ".join(typed(request, f"{row}.name").split()), shape, request.form.get(f"{row}.was", ""))


def _decoded(text: str, type_: Any) -> Any:
    try:
        return msgspec.json.decode(text, type=type_)
    except (msgspec.DecodeError, RecursionError):
        raise damaged_form() from None


def damaged_form() -> UsageError:
    return UsageError(_("this form is damaged; reload the page"))


def picture_address(request: PageRequest, file: str, form: Form | None) -> str:
    image = form.texts.get("image") if form and form.kind == PICTURE else None
    media = locate_media(request.site.workspace, file, quote(image)) if image else None
    return f"/media/{quote(media.name)}" if media else ""


def preview(
    request: PageRequest, make: Callable[[], tuple[str, Sequence[Content]]], own: Card | None = None
) -> Rendered:
    """`make` gives a file and the cards that it would get, or raises why there are none. `own` is being edited."""
    collection = request.collection
    try:
        file, contents = make()
    except LearnError as error:
        return Rendered("preview.html", {"reason": error.message})
    # The cards of a picture differ only in the box that is asked for.
    cards = [_as_card(each, file) for each in contents[: 1 if contents[0].kind == OCCLUSION else _MOST_PREVIEWED]]
    twins = asking_the_same(collection, [card.front for card in cards])
    values = {
        "reason": None,
        "collection": collection,
        "count": len(contents),
        "cards": [(card, sides_of(collection.workspace, card, True, request.warn)) for card in cards],
        "twins": [twin for twin in twins if not own or twin.place != own.place][:_MOST_TWINS],
    }
    return Rendered("preview.html", values)


def _as_card(content: Content, file: str) -> Card:
    version, (kind, front, back, line, deck, tags, *_rest) = version_of(content), content
    details = content.details or {}
    return Card(version, version, kind, deck, file, line, front, back, tuple(tags), None, details, "new", Memory())


def way_back(request: PageRequest) -> str:
    """Nothing, unless the address is one of this site. A browser drops tabs from one, and reads \\ as /."""
    back = request.query.get("back", "")
    return back if re.fullmatch(r"/(?![/\\])[^\x00-\x1f\x7f]*", back) else ""


def done(request: PageRequest, address: str, more: Mapping[str, str] | None = None) -> Response:
    """The script is told in so many words, since it then forgets the text that it kept."""
    if request.http.headers.get("accept") == "application/json":
        return JSONResponse({"go": address, **(more or {})})
    return see_other(address)
