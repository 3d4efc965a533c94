"""Adding cards, and taking the pictures and sounds that they are to show."""

from collections.abc import Sequence
from urllib.parse import urlencode

from starlette.responses import JSONResponse, Response

from plainlearn.collection.duplicates import decks_of_source, tags_in
from plainlearn.decks.form_writer import Syntax
from plainlearn.decks.note_form import CLOZE, FIELDS, PICTURE, QUESTION, NoteForm, typed_tags
from plainlearn.decks.source import DECKS, YAML
from plainlearn.review.authoring import Destination
from plainlearn.web.note_forms import damaged_form, done, picture_address, posted_form, preview, typed
from plainlearn.web.rendering import Rendered, render
from plainlearn.web.request import PageRequest, Pages, takes_files
from plainlearn.workspace.content import Content
from plainlearn.workspace.errors import LearnError, UsageError, cause_of
from plainlearn.workspace.media_store import MOST_BYTES, store_media

_INBOX = "inbox"


def blank(request: PageRequest) -> Rendered:
    query = request.query
    kind = request.choice("kind", ("", QUESTION, CLOZE, FIELDS, PICTURE))
    form = NoteForm(kind, {}, typed_tags(query.get("tags", "")), query.get("reverse") == "1")
    return _page(request, query.get("deck") or _INBOX, form)


def _page(request: PageRequest, deck: str, form: NoteForm, status: int = 200) -> Rendered:
    collection = request.collection
    decks = decks_of_source(collection, DECKS.name)
    try:
        notes, plain = Destination(collection, deck, FIELDS), Destination(collection, deck, QUESTION)
    except UsageError:
        if status == 200:
            raise
        notes = plain = Destination(collection, _INBOX, QUESTION)
    if not form.kind:
        form = form._replace(kind=FIELDS if notes.fields else QUESTION, reverse=plain.header.reverse)
    added = collection.find(request.query.get("added", ""))
    values = {
        "collection": collection,
        "decks": decks if deck in decks or status != 200 else [deck, *decks],
        "deck": deck,
        "form": form,
        "fields": notes.fields,
        "syntax": Syntax(plain.header, plain.file.lower().endswith(YAML)),
        "picture": picture_address(request, "", form),
        "tags": tags_in(collection, notes.file),
        "added": collection.cards_at(added.file, added.line) if added else (),
    }
    return Rendered("add.html", values, status)


def _posted(request: PageRequest) -> tuple[str, NoteForm]:
    if not isinstance(form := posted_form(request), NoteForm):
        raise damaged_form()
    return typed(request, "deck") or typed(request, "new_deck"), form


def add(request: PageRequest) -> Rendered | Response:
    collection, (deck, form) = request.collection, _posted(request)
    try:
        cards, is_new = Destination(collection, deck, form.kind).add(form)
    except (LearnError, OSError) as error:
        request.warn(cause_of(error))
        return _page(request, deck, form, 409)
    stays = {"deck": cards[0].deck.name, "kind": form.kind, "tags": " ".join(form.tags), "reverse": int(form.reverse)}
    row = render("added.html", {"collection": collection, "added": cards, "is_new": is_new}).decode()
    return done(request, f"/add?{urlencode(stays | {'added': cards[0].id})}", {"deck": cards[0].deck.name, "row": row})


def show_new(request: PageRequest) -> Rendered:
    def cards() -> tuple[str, Sequence[Content]]:
        deck, form = _posted(request)
        destination = Destination(request.collection, deck or _INBOX, form.kind)
        return destination.file, destination.cards_of(form)

    return preview(request, cards)


@takes_files(MOST_BYTES)
def take_media(request: PageRequest) -> Response:
    """Its link starts at the top of the workspace, so it holds whichever deck the card goes to."""
    media = store_media(request.collection.workspace, request.uploads[0].path.read_bytes() if request.uploads else b"")
    return JSONResponse({"link": f"/{media.name}", "address": f"/media/{media.name}", "kind": media.kind})


PAGES: Pages = (
    ("GET", "/add", blank),
    ("POST", "/add", add),
    ("POST", "/add/preview", show_new),
    ("POST", "/add/media", take_media),
)
