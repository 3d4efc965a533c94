"""Anki's filtered decks, and the searches saved in its browser, as our saved searches."""

from collections.abc import Iterator

from plainlearn.collection.search.saved import SavedSearch
from plainlearn.exchange.anki.package import AnkiCollection

# By the number of a filtered deck's order: our key, and whether the greatest comes first.
_ORDERS = (
    ("rated", False), ("random", False), ("interval", False), ("interval", True), ("lapses", True), ("file", False),
    ("due", False), ("file", True), ("recall", False), ("recall", True), ("recall", False),
)  # fmt: skip
_EVERY_CARD = "deck:*"


def searches_in(anki: AnkiCollection) -> list[SavedSearch]:
    """A filtered deck goes before a search of the same name."""
    saved = anki.get_config("savedFilters", None)
    listed = [SavedSearch(*item) for item in saved.items() if isinstance(item[1], str)] if type(saved) is dict else []
    found = (one._replace(search=one.search.strip() or _EVERY_CARD) for one in (*listed, *_filtered_decks(anki)))
    return list({one.name.casefold(): one for one in found if one.name.strip()}.values())


def _filtered_decks(anki: AnkiCollection) -> Iterator[SavedSearch]:
    """Two filters become one, with the order of the first and the sum of their limits."""
    for deck in anki.decks.all():
        if deck["dyn"] and deck["terms"]:
            searches, limits, orders = zip(*deck["terms"], strict=True)
            either = " or ".join(f"({search.strip() or _EVERY_CARD})" for search in searches)
            order = _ORDERS[orders[0]] if orders[0] in range(len(_ORDERS)) else ("due", False)
            name, search = deck["name"].replace("::", "/"), either if len(searches) > 1 else searches[0]
            yield SavedSearch(name, search, *order, max(sum(limits), 1), cram=not deck["resched"])
