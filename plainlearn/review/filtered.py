"""Saved searches as filtered decks: which cards they hold, and saving and checking them."""

from collections.abc import Iterator

from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import Scope, is_deck
from plainlearn.collection.search.saved import SavedSearch, saved_search, saved_searches, store_search
from plainlearn.collection.statistics import Statistics
from plainlearn.workspace.errors import LearnError, Problem, UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import SEARCHES_FILE

AVAILABLE = "-is:suspended -is:buried"


def filtered_deck(collection: Collection, scope: Scope) -> SavedSearch | None:
    """The saved search, if the scope names one as its only deck."""
    if len(scope.decks) != 1 or is_deck(collection.index, scope.decks[0]):
        return None
    return saved_search(collection.workspace, scope.decks[0])


def gather(collection: Collection, scope: Scope, saved: SavedSearch) -> list[str]:
    """The ids of its cards, due or not, and whatever the daily limits."""
    return [card.id for card in collection.cards(scope.narrowed(AVAILABLE), saved.limit, saved.order)]


def found_by(collection: Collection, saved: SavedSearch) -> int:
    try:
        return Statistics(collection, Scope(search=saved.search)).card_count()
    except UsageError as error:
        raise error if error.file or not saved.line else UsageError(error.message, SEARCHES_FILE, saved.line) from None


def save(collection: Collection, saved: SavedSearch) -> int:
    """Returns how many cards it finds. One of the same name is replaced."""
    if not saved.name or len(saved.name) > 100 or not saved.name.isprintable() or saved.name[0] == "-":
        raise UsageError(_("give the search a short name on one line"))
    if not saved.search:
        raise UsageError(_("'{name}' has no search; add one", name=saved.name))
    with collection.lock:
        if is_deck(collection.index, saved.name):
            raise UsageError(_name_is_taken(saved))
        count, workspace = found_by(collection, saved), collection.workspace
        before = next((old for old in saved_searches(workspace, []) if old.name.lower() == saved.name.lower()), None)
        store_search(workspace, saved.name, saved)
        try:
            # Only now can it be seen to name itself.
            collection.has_cards(Scope([saved.name]))
        except UsageError as error:
            store_search(workspace, before.name if before else saved.name, before)
            raise UsageError(error.message) from None
    return count


def remove(collection: Collection, name: str) -> None:
    with collection.lock:
        if not store_search(collection.workspace, name, None):
            raise UsageError(_("there is no saved search '{name}'; `learn searches` lists them", name=name))


def counted_searches(collection: Collection, problems: list[Problem]) -> Iterator[tuple[SavedSearch, int]]:
    """Those that can be studied, each with the number of cards that it finds."""
    for saved in saved_searches(collection.workspace, problems):
        try:
            if is_deck(collection.index, saved.name):
                raise LearnError(_name_is_taken(saved), SEARCHES_FILE, saved.line)
            yield saved, found_by(collection, saved)
        except LearnError as error:
            problems += {error.as_problem(SEARCHES_FILE)} - {*problems}


def _name_is_taken(saved: SavedSearch) -> str:
    return _("a deck is called '{name}'; give the search another name", name=saved.name)
