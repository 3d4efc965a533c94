"""Choosing part of the collection."""

from collections.abc import Sequence
from typing import NamedTuple

from plainlearn.collection.card import deck_of
from plainlearn.collection.database import AMONG, Condition, listed
from plainlearn.collection.index import Index
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import SEARCHES_FILE

STATES = ("new", "learning", "review", "mastered", "suspended")


class Scope(NamedTuple):
    """Cards in any of the decks, with any of the tags, kinds and states, that hold the words and meet the search."""

    decks: Sequence[str] = ()
    tags: Sequence[str] = ()
    kinds: Sequence[str] = ()
    states: Sequence[str] = ()
    words: Sequence[str] = ()
    # In Anki's syntax.
    search: str = ""

    def narrowed(self, search: str) -> "Scope":
        """What this search finds too."""
        if not (self.search and search.strip()):
            return self._replace(search=self.search or search.strip())
        from plainlearn.collection.search.syntax import parse

        # Each must be whole by itself, or one's bracket could close the other's.
        parse(self.search), parse(search)
        return self._replace(search=f"({self.search}) ({search})")


EVERYTHING = Scope()


def condition(index: Index, scope: Scope) -> Condition:
    clauses, parameters = ["1"], list[object]()
    if scope.decks:
        named = [_named(index, name) for name in scope.decks]
        saved = [each for each in named if isinstance(each, Condition)]
        choices = [f"+deck IN (SELECT no FROM decks WHERE spec IN {AMONG})", *(each.sql for each in saved)]
        clauses.append(f"({' OR '.join(choices)})")
        parameters.append(listed(spec for each in named if isinstance(each, list) for spec in each))
        parameters += [parameter for each in saved for parameter in each.parameters]
    if scope.tags:
        has_tag = "instr(char(9) || replace(fold(tags), char(9), '/' || char(9)) || '/', ?)"
        clauses.append("(" + " OR ".join(f"(tags != '' AND {has_tag})" for _tag in scope.tags) + ")")
        parameters += [f"\t{tag.lstrip('#').casefold()}/" for tag in scope.tags]
    for column, wanted in (("kind", scope.kinds), ("state", scope.states)):
        if wanted:
            clauses.append(f"{column} IN {AMONG}")
            parameters.append(listed(wanted))
    for word in scope.words:
        clauses.append("(instr(fold(front || ' ' || back || ' ' || tags || ' ' || file), ?) OR id = ?)")
        parameters += [word.casefold(), word]
    if not scope.search:
        return Condition(" AND ".join(clauses), tuple(parameters))
    from plainlearn.collection.search.finding import search_condition

    found = search_condition(index, scope.search)
    return Condition(" AND ".join([*clauses, f"({found.sql})"]), (*parameters, *found.parameters))


def version_condition(index: Index, scope: Scope) -> Condition:
    """The same for a row that has a `version`, which may be an earlier one of its card."""
    if scope == EVERYTHING:
        return Condition("1", ())
    sql, parameters = condition(index, scope)
    own = f"WITH own AS (SELECT id FROM cards WHERE live AND {sql})"
    return Condition(
        f"version IN ({own} SELECT id FROM own UNION SELECT version FROM lineage WHERE card IN own)", parameters
    )


def plain_deck_name(name: str) -> str:
    """What a person's name for a deck or folder is compared as."""
    wanted = name.casefold().replace("::", "/").strip("/").removeprefix("decks/")
    for suffix in (".md", ".markdown", ".yaml", ".yml"):
        wanted = wanted.removesuffix(suffix)
    return wanted


def is_deck(index: Index, name: str, by_any_level: bool = False) -> bool:
    return bool(_decks_named(index, name, by_any_level))


def _named(index: Index, name: str) -> list[str] | Condition:
    """Decks, or else the cards of a saved search."""
    if found := _decks_named(index, name, False):
        return found
    if index.workspace.status(SEARCHES_FILE):
        from plainlearn.collection.search.finding import saved_condition

        if saved := saved_condition(index, name):
            return saved
    if found := _decks_named(index, name, True):
        return found
    names = [name for (name,) in index.rows("SELECT DISTINCT name FROM decks ORDER BY name")]
    names.sort(key=lambda each: plain_deck_name(name).strip("*") not in each.casefold())
    shown = ", ".join(names[:12]) + (", …" if len(names) > 12 else "")
    raise UsageError(_("there is no deck '{name}'; the decks are: {names}", name=name, names=shown or _("none")))


def _decks_named(index: Index, name: str, by_any_level: bool) -> list[str]:
    """A deck goes by its name, its path or its file, and a folder stands for all the decks in it."""
    wanted = plain_deck_name(name)
    return [
        spec
        for (spec,) in index.rows("SELECT spec FROM decks")
        for label in (f"{deck_of(spec).name}/".casefold(), f"{deck_of(spec).path}/".casefold())
        if (f"/{wanted}/" in label if by_any_level else label.startswith((f"{wanted}/", f"{name.casefold()}/")))
    ]
