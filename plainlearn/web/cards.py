"""The card list, one card with its history, and the media that cards name."""

from itertools import islice
from urllib.parse import urlencode

from starlette.responses import FileResponse, Response

from plainlearn.app import as_shown
from plainlearn.collection.card import FLAGS, Card
from plainlearn.collection.listing import BEST_MATCH, Listing, page_of
from plainlearn.collection.scope import EVERYTHING, STATES, Scope
from plainlearn.collection.search.sorting import Order
from plainlearn.review import actions
from plainlearn.review.changes import change_state
from plainlearn.review.wording import leech_advice
from plainlearn.web import changes
from plainlearn.web.rendering import Rendered, sides_of
from plainlearn.web.request import NotFoundError, PageRequest, Pages, see_other
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.media import media_at
from plainlearn.workspace.messages import _, deferred

_PER_PAGE, _MOST_EVENTS = 50, 1000
_SORT_NAMES = {
    BEST_MATCH: deferred("Best match first"),
    "file": deferred("In the files' order"),
    "deck": deferred("By deck"),
    "front": deferred("By front"),
    "due": deferred("By due day"),
    "interval": deferred("By interval"),
    "reps": deferred("By ratings"),
    "lapses": deferred("By lapses"),
    "ease": deferred("By ease"),
    "stability": deferred("By stability"),
    "difficulty": deferred("By difficulty"),
    "rated": deferred("By last rating"),
    "recall": deferred("By chance of recall"),
    "random": deferred("At random"),
}


def search(request: PageRequest) -> Rendered:
    collection, scope, status = request.collection, EVERYTHING, 200
    order = Order(request.choice("sort", tuple(_SORT_NAMES)), request.choice("reverse", ("", "1")) == "1")
    page, listing = request.number("page") or 1, Listing([], 0, 1, 1)
    try:
        scope, typed = changes.list_scope(request)
        listing = page_of(collection, scope, order, page, _PER_PAGE, typed)
    except UsageError as error:
        # The search stays in its box, to be corrected.
        request.warn(str(error))
        status = 400
    parameters = changes.list_parameters(request)
    others = [pair for pair in parameters if pair[0] != "page"]
    values = {
        "collection": collection,
        **listing._asdict(),
        "unqueued": collection.unqueued(listing.cards),
        "link_to": lambda number: f"/cards?{urlencode([*others, ('page', number)])}",
        "parameters": parameters,
        "states": STATES,
        "sorts": _SORT_NAMES,
        "flags": FLAGS,
        "actions": changes.ACTIONS,
        "outcome": changes.outcome(request),
        "chosen": urlencode(as_parameters(scope)),
    }
    return Rendered("cards.html", values, status)


def as_parameters(scope: Scope) -> list[tuple[str, str]]:
    """For studying the same cards, or seeing their progress. No search tells the states apart, so they give none."""
    given = [*(("deck", deck) for deck in scope.decks), *(("tag", tag) for tag in scope.tags), ("search", scope.search)]
    return [] if scope.states else [pair for pair in given if pair[1]]


def named_card(request: PageRequest) -> Card:
    collection = request.collection
    try:
        return collection.card(request.http.path_params["card"])
    except LearnError as error:
        raise NotFoundError(error.message) from None


def show(request: PageRequest) -> Rendered:
    collection = request.collection
    card = as_shown(collection, named_card(request))
    if actions.is_leech(collection, card):
        request.warn(f"{card.place}: {leech_advice(card)}")
    values = {
        "collection": collection,
        "card": card,
        "sides": sides_of(collection.workspace, card, True, request.warn),
        "unqueued": collection.unqueued([card]),
        "back": _list_left(request),
        "flags": FLAGS,
        "history": list(islice(collection.log(card), _MOST_EVENTS)),
    }
    return Rendered("card.html", values)


def change(request: PageRequest) -> Response:
    change_state(request.collection, card := named_card(request), request.form.get("action", ""))
    return see_other(f"/cards/{card.id}" + (f"?{urlencode({'back': back})}" if (back := _list_left(request)) else ""))


def _list_left(request: PageRequest) -> str:
    back = request.query.get("back", "")
    return back if back.startswith("/cards?") else ""


# An SVG file that is opened by itself is a page, and could hold a script.
_INERT = {"Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"}


def send_media(request: PageRequest) -> Response:
    workspace = request.site.workspace
    if not (media := media_at(workspace, request.http.path_params["name"])):
        raise NotFoundError(_("this is not a picture, sound or video inside the workspace"))
    path = workspace.path(media.name)
    # An unreadable file must fail now, and not after its headers were sent.
    path.open("rb").close()
    return FileResponse(path, media_type=media.type, headers=_INERT if media.kind == "image" else None)


PAGES: Pages = (
    ("GET", "/cards", search),
    ("GET", "/cards/{card}", show),
    ("POST", "/cards/{card}", change),
    ("GET", "/media/{name:path}", send_media),
)
