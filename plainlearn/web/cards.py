"""The card list, one card with its history, and the media that cards name."""

from itertools import islice
from urllib.parse import urlencode

from starlette.responses import FileResponse, Response

from plainlearn.app import as_shown
from plainlearn.collection.card import Card
from plainlearn.collection.scope import STATES, Scope
from plainlearn.collection.search.sorting import SORTS, Order
from plainlearn.collection.statistics import Statistics
from plainlearn.review import actions
from plainlearn.review.wording import leech_advice
from plainlearn.web.rendering import View, sides_of
from plainlearn.web.request import NotFoundError, PageRequest, Pages, see_other
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.media import media_at
from plainlearn.workspace.messages import _, deferred

_PER_PAGE, _MOST_EVENTS = 50, 1000
_SORT_NAMES = {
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


def search(request: PageRequest) -> View:
    collection, scope = request.collection, request.search()
    order, status = Order(request.choice("sort", SORTS), request.choice("reverse", ("", "1")) == "1"), 200
    try:
        total = Statistics(collection, scope).card_count()
    except UsageError as error:
        if not scope.search:
            raise
        # The search stays in its box, to be corrected.
        request.warn(str(error))
        total, status = 0, 400
    pages = max(-(-total // _PER_PAGE), 1)
    page = min(request.number("page") or 1, pages)
    others = [pair for pair in request.query.multi_items() if pair[0] != "page"]
    cards = collection.cards(scope, page * _PER_PAGE, order)[(page - 1) * _PER_PAGE :] if total else []
    values = {
        "collection": collection,
        "cards": cards,
        "total": total,
        "page": page,
        "pages": pages,
        "link_to": lambda number: f"/cards?{urlencode([*others, ('page', number)])}",
        "states": STATES,
        "sorts": {sort: _(_SORT_NAMES[sort]) for sort in SORTS},
        "chosen": urlencode(_as_parameters(scope)),
    }
    return View("cards.html", values, status)


def _as_parameters(scope: Scope) -> list[tuple[str, str]]:
    """For studying the same cards, or seeing their progress. No search tells the states apart, so they give none."""
    given = [*(("deck", deck) for deck in scope.decks), *(("tag", tag) for tag in scope.tags), ("search", scope.search)]
    return [] if scope.states else [pair for pair in given if pair[1]]


def named_card(request: PageRequest) -> Card:
    collection = request.collection
    try:
        return collection.card(request.http.path_params["card"])
    except LearnError as error:
        raise NotFoundError(error.message) from None


def show(request: PageRequest) -> View:
    collection = request.collection
    card = as_shown(collection, named_card(request))
    if actions.is_leech(collection, card):
        request.warn(f"{card.place}: {leech_advice(card)}")
    values = {
        "collection": collection,
        "card": card,
        "sides": sides_of(collection.workspace, card, True, request.warn),
        "history": list(islice(collection.log(card), _MOST_EVENTS)),
    }
    return View("card.html", values)


def change(request: PageRequest) -> Response:
    collection, action = request.collection, request.form.get("action")
    with collection.lock:
        collection.refresh()
        card = named_card(request)
        if action in ("suspend", "unsuspend"):
            actions.set_suspended(collection, [card], action == "suspend")
    return see_other(f"/cards/{card.id}")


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
