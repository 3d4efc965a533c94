"""A whole search as one condition on a row of `cards`."""

from plainlearn.collection.database import Condition
from plainlearn.collection.index import Index
from plainlearn.collection.search.syntax import Node, Not, SearchError, Term, parse
from plainlearn.collection.search.terms import Terms, among, any_of
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import SEARCHES_FILE

# SQLite's parser has a short stack, so the cards of a part that is nested this deep are found first.
_DEEPEST_SQL = 4
# A longer condition is worked out once, since planning each query with it would take long.
_LONGEST_SQL = 8000
# Python's stack is not endless either. No single search reaches this, but saved searches can name each other.
_DEEPEST, _DEPTH_OF_SAVED = 160, 8


def search_condition(index: Index, search: str) -> Condition:
    """Raises `UsageError`, which names the term, for what is wrong or has no meaning here."""
    finder = _Finder(index)
    condition = finder.condition(parse(search))
    return finder.found(condition) if len(condition.sql) > _LONGEST_SQL else condition


def saved_condition(index: Index, name: str) -> Condition | None:
    return _Finder(index).saved(name)


class _Finder:
    def __init__(self, index: Index) -> None:
        self._index, self._terms = index, Terms(index, self.saved)
        self._depth = 0
        # By name. One that is still being worked out has None.
        self._saved: dict[str, Condition | None] = {}

    def condition(self, node: Node, sql_depth: int = 0) -> Condition:
        if isinstance(node, Term):
            try:
                return self._terms.condition(node)
            except UsageError as error:
                raise error if error.file else SearchError(node.text, error.message) from None
        if sql_depth == _DEEPEST_SQL:
            return self.found(self.condition(node))
        if self._depth > _DEEPEST:
            raise _too_deep()
        self._depth += 1
        parts = [self.condition(part, sql_depth + 1) for part in ([node.part] if isinstance(node, Not) else node.parts)]
        self._depth -= 1
        if isinstance(node, Not):
            return Condition(f"({parts[0].sql}) IS NOT TRUE", parts[0].parameters)
        return any_of(parts, node.operator)

    def saved(self, name: str) -> Condition | None:
        if self._index.workspace.status(SEARCHES_FILE) is None:
            return None
        from plainlearn.collection.search.saved import saved_search

        if known := self._saved.get(name):
            return known
        if name in self._saved or self._depth > _DEEPEST:
            raise _too_deep()
        if not (saved := saved_search(self._index.workspace, name)):
            return None
        self._saved[name], self._depth = None, self._depth + _DEPTH_OF_SAVED
        try:
            found = self._saved[name] = self.found(self.condition(parse(saved.search)))
        except UsageError as error:
            raise error if error.file else UsageError(error.message, SEARCHES_FILE, saved.line) from None
        self._depth -= _DEPTH_OF_SAVED
        return found

    def found(self, condition: Condition) -> Condition:
        query = f"SELECT no FROM cards WHERE live AND ({condition.sql}) IS TRUE"
        return among(row for (row,) in self._index.rows(query, *condition.parameters))


def _too_deep() -> UsageError:
    return UsageError(_("saved searches name each other in a circle, or too deeply; write one of them out"))
