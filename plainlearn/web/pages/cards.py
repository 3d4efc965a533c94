"""The card list, and one card with its history."""

from itertools import islice
from urllib.parse import urlencode

from starlette.responses import Response

from plainlearn.app import as_shown
from plainlearn.collection.card import Card
from plainlearn.collection.ledger import Ledger
from plainlearn.collection.scope import STATES
from plainlearn.review import actions
from plainlearn.review.check import leech_advice
from plainlearn.web.rendering import View
from plainlearn.web.sides import sides_of
from plainlearn.web.visit import NotFoundError, Visit, see_other
from plainlearn.workspace.errors import LearnError

_PER_PAGE, _MOST_EVENTS = 50, 1000


def search(visit: Visit) -> View:
    collection, scope = visit.collection, visit.search()
    total = Ledger(collection, scope).card_count()
    pages = max(-(-total // _PER_PAGE), 1)
    page = min(visit.number("page") or 1, pages)
    others = [pair for pair in visit.query.multi_items() if pair[0] != "page"]
    cards = collection.cards(scope, page * _PER_PAGE)[(page - 1) * _PER_PAGE :]
    values = {
        "collection": collection,
        "cards": cards,
        "total": total,
        "page": page,
        "pages": pages,
        "link_to": lambda number: f"/cards?{urlencode([*others, ('page', number)])}",
        "states": STATES,
    }
    return View("cards.html", values)


def named_card(visit: Visit) -> Card:
    collection = visit.collection
    try:
        return collection.card(visit.request.path_params["card"])
    except LearnError as error:
        raise NotFoundError(error.message) from None


def show(visit: Visit) -> View:
    collection = visit.collection
    card = as_shown(collection, named_card(visit))
    if actions.is_leech(collection, card):
        visit.warn(f"{card.place}: {leech_advice(card)}")
    values = {
        "collection": collection,
        "card": card,
        "sides": sides_of(collection.workspace, card, True, visit.warn),
        "history": list(islice(Ledger(collection).log(card), _MOST_EVENTS)),
    }
    return View("card.html", values)


def change(visit: Visit) -> Response:
    collection, action = visit.collection, visit.form.get("action")
    with collection.lock:
        collection.refresh()
        card = named_card(visit)
        if action in ("suspend", "unsuspend"):
            actions.set_suspended(collection, [card], action == "suspend")
    return see_other(f"/cards/{card.id}")
