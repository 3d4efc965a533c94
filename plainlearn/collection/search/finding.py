"""A whole search as one condition on a row of `cards`."""

from plainlearn.collection.database import Condition
from plainlearn.collection.index import Index
from plainlearn.collection.search.syntax import Node, Not, SearchError, Term, parse
from plainlearn.collection.search.terms import Terms, among, any_of
from plainlearn.workspace.errors import UsageError

# SQLite's parser has a short stack, so the cards of a part that is nested this deep are found first.
_DEEPEST_SQL = 4


def search_condition(index: Index, search: str) -> Condition:
    """Raises `SearchError`, which names the term, for what is wrong or has no meaning here."""
    terms = Terms(index)

    def of(node: Node, depth: int) -> Condition:
        if isinstance(node, Term):
            try:
                return terms.condition(node)
            except UsageError as error:
                raise SearchError(node.text, error.message) from None
        if depth == _DEEPEST_SQL:
            sql, parameters = of(node, 0)
            return among(row for (row,) in index.rows(f"SELECT no FROM cards WHERE live AND ({sql})", *parameters))
        if isinstance(node, Not):
            sql, parameters = of(node.part, depth + 1)
            return Condition(f"({sql}) IS NOT TRUE", parameters)
        return any_of((of(part, depth + 1) for part in node.parts), node.operator)

    return of(parse(search), 0)
