"""Editing a card in a form or as its lines, deleting it, and bringing deleted ones back."""

from collections.abc import Sequence
from urllib.parse import urlencode, urlsplit

from starlette.responses import Response

from plainlearn import history
from plainlearn.collection.card import Card
from plainlearn.collection.duplicates import tags_in
from plainlearn.decks.note_form import NoteForm, cards_of_form
from plainlearn.decks.source import deck_header
from plainlearn.review.deleted import bring_back, delete_note, deletions
from plainlearn.review.editing import ChangedElsewhereError, Form, OpenNote, edit_card, edit_in_form, excerpt_of
from plainlearn.web.cards import named_card
from plainlearn.web.note_forms import done, picture_address, posted_form, preview, way_back
from plainlearn.web.rendering import Notice, Rendered
from plainlearn.web.request import NotFoundError, PageRequest, Pages, see_other
from plainlearn.workspace.content import Content
from plainlearn.workspace.errors import LearnError, cause_of
from plainlearn.workspace.messages import _

_MOST_DELETIONS = 30


def edit(request: PageRequest) -> Rendered:
    try:
        card = named_card(request)
    except NotFoundError as error:
        # The browser may still hold text that was typed for it.
        return Rendered("edit_gone.html", {"message": str(error), "back": way_back(request)}, 404)
    if card.file == history.FOLDER:
        raise NotFoundError(_("no file holds this card, so it cannot be edited"))
    note = OpenNote(request.collection, card)
    values: dict[str, object] = {
        "text": note.excerpt.text,
        "mark": note.excerpt.mark,
        "columns": note.excerpt.columns,
        "syntax": note.syntax,
        "count": len(note.stored.cards),
        "tags": tags_in(request.collection, card.file),
    }
    return _page(request, card, note.form, values)


def _page(
    request: PageRequest, card: Card | None, form: Form | None, values: dict[str, object], status: int = 200
) -> Rendered:
    usual = {"text": None, "present": None, "columns": "", "syntax": None, "count": 1, "tags": ()}
    picture = picture_address(request, card.file if card else "", form)
    return Rendered(
        "edit.html",
        usual | values | {"card": card, "form": form, "picture": picture, "back": way_back(request)},
        status,
    )


def save(request: PageRequest) -> Rendered | Response:
    """What cannot be saved comes back as it was typed, with the reason."""
    form, text = posted_form(request) if "kind" in request.form else None, request.form.get("text", "")
    collection, card, present, mark = request.collection, None, None, request.form.get("mark", "")
    try:
        card = _still_there(request)
        heirs = (
            edit_in_form(collection, card, form, mark)
            if form
            else edit_card(collection, card, text, mark, keeps_id=True)
        )
    except (LearnError, OSError) as error:
        request.warn(cause_of(error))
        if isinstance(error, ChangedElsewhereError):
            present, mark = error.present.text, error.present.mark
        elif card and card.file != history.FOLDER and not form and not text.strip():
            text = excerpt_of(collection, card).text
        values = {"text": None if form else text, "mark": mark, "present": present}
        return _page(request, card, form, values | {"columns": request.form.get("columns", "")}, 409)
    back = way_back(request)
    if not back or (_is_page_of(card, back) and not collection.find(card.version)):
        back = f"/cards/{heirs[0].id}" if heirs else "/cards"
    return done(request, back)


def _still_there(request: PageRequest) -> Card:
    try:
        return named_card(request)
    except NotFoundError:
        raise LearnError(
            _("this card was deleted or rewritten elsewhere meanwhile; copy your text into a new card")
        ) from None


def _is_page_of(card: Card, address: str) -> bool:
    return urlsplit(address).path in (f"/cards/{card.id}", f"/cards/{card.version}")


def show_changed(request: PageRequest) -> Rendered:
    collection, card = request.collection, named_card(request)

    def cards() -> tuple[str, Sequence[Content]]:
        change = posted_form(request) if "kind" in request.form else request.form.get("text", "")
        if isinstance(change, NoteForm):
            return card.file, cards_of_form(
                change, deck_header(collection.workspace, collection.settings, card.file), card.file
            )
        return card.file, OpenNote(collection, card).rewrite(change).new

    return preview(request, cards, card)


def delete(request: PageRequest) -> Response:
    back = way_back(request)
    if card := request.collection.find(request.http.path_params["card"]):
        delete_note(request.collection, card)
        back = "" if _is_page_of(card, back) else back
    return done(request, f"/deleted?{urlencode({'back': back or '/cards'})}")


def deleted(request: PageRequest) -> Rendered:
    if "restored" in request.query:
        request.notices.append(Notice(_("It is back, with its history.")))
    return Rendered(
        "deleted.html", {"deletions": deletions(request.collection)[:_MOST_DELETIONS], "back": way_back(request)}
    )


def restore(request: PageRequest) -> Rendered | Response:
    try:
        bring_back(request.collection, request.form.get("deletion", ""))
    except LearnError as error:
        request.warn(str(error))
        return deleted(request)._replace(status=409)
    return see_other(f"/deleted?{urlencode({'restored': 1, 'back': way_back(request)})}")


PAGES: Pages = (
    ("GET", "/cards/{card}/edit", edit),
    ("POST", "/cards/{card}/edit", save),
    ("POST", "/cards/{card}/preview", show_changed),
    ("POST", "/cards/{card}/delete", delete),
    ("GET", "/deleted", deleted),
    ("POST", "/deleted", restore),
)
