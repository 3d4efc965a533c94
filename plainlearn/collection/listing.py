"""One page of the cards that a search finds, with their number."""

import json
import re
from collections.abc import Iterable
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.database import AMONG, Condition, listed, scanning
from plainlearn.collection.index import Index
from plainlearn.collection.scope import Scope, condition
from plainlearn.collection.search.patterns import Wildcard
from plainlearn.collection.search.sorting import Order, sorted_rows
from plainlearn.collection.search.syntax import Group, Node, Term, parse

# The order in which the cards that are what was typed come first.
BEST_MATCH = "match"
# Among more cards than this, only the exact ones are moved up.
_MOST_RANKED = 3000
# A saved word's front has its pronunciation too.
_FRONT = "iif(kind IN ('word', 'phrase'), json_extract(details, '$.name'), front)"
_AROUND = " \n*_`\"'.,;:!?。，；：！？"


class Listing(NamedTuple):
    cards: list[Card]
    total: int
    # From 1. It is the last page if a later one was asked for.
    page: int
    pages: int


def page_of(collection: Collection, scope: Scope, order: Order, page: int, size: int, typed: str = "") -> Listing:
    """`typed` is the part of the search whose words `BEST_MATCH` looks for."""
    index, limit = collection.index, page * size
    text = " ".join(_words(parse(typed))) if order.by == BEST_MATCH else ""
    order = order._replace(by="file") if order.by == BEST_MATCH else order
    with scanning(index.database):
        found = condition(index, scope)
        marks = _marks(index, found, text) if text else None
        if marks is not None and len(marks) <= _MOST_RANKED:
            rows, total = _ranked(index, map(abs, marks), text)[:: -1 if order.reverse else 1], len(marks)
        elif marks is not None:
            exact, total = _ranked(index, (-mark for mark in marks if mark < 0), text), len(marks)
            rest = Condition(f"{found.sql} AND +no NOT IN {AMONG}", (*found.parameters, listed(exact)))
            rows = sorted_rows(index, rest, order, collection.today(), limit)
            rows = rows + exact[::-1] if order.reverse else exact + rows
        else:
            # Keeping the first few and counting the rest is quicker than sorting them all.
            rows = sorted_rows(index, found, order, collection.today(), limit)
            query = f"SELECT count(*) FROM cards WHERE live AND {found.sql}"
            total = len(rows) if len(rows) < limit else index.value(query, *found.parameters)
    pages = max(-(-total // size), 1)
    page = min(page, pages)
    return Listing(collection.cards_in_rows(rows[(page - 1) * size : page * size]), total, page, pages)


def _words(node: Node) -> list[str]:
    """Those that every card found must hold."""
    if isinstance(node, Term):
        is_text = node.key in (None, "w", "nc") and (node.is_quoted or not node.value.startswith("#"))
        return [Wildcard(node.value).text] if is_text else []
    parts = node.parts if isinstance(node, Group) and node.operator == "AND" else []
    return [word for part in parts for word in _words(part)]


def _marks(index: Index, found: Condition, text: str) -> list[int]:
    """The rows that are found, in any order. A minus marks one with a side that is the text."""
    mark = f"iif({_FRONT} = ? COLLATE NOCASE OR back = ? COLLATE NOCASE, -no, no)"
    query = f"SELECT json_group_array({mark}) FROM cards WHERE live AND {found.sql}"
    return list(json.loads(index.value(query, text, text, *found.parameters)))


def _ranked(index: Index, rows: Iterable[int], text: str) -> list[int]:
    """Cards that are equally close stay in the files' order."""
    text = text.casefold()
    # Chinese has no spaces, so there a word ends at anything but another character of its own.
    letter = "[a-z0-9À-ɏ]" if text.isascii() else r"\w"
    whole = re.compile(f"(?<!{letter}){re.escape(text)}(?!{letter})")

    def distance(front: str, back: str) -> list[bool]:
        """Whether a side is the text, then has it as a word, then at all. The front counts first."""
        sides = front.casefold(), back.casefold()
        return [
            *(side.strip(_AROUND) != text for side in sides),
            *(not whole.search(side) for side in sides),
            *(text not in side for side in sides),
        ]

    query = f"SELECT no, {_FRONT}, back FROM cards WHERE no IN {AMONG} ORDER BY +file, position"
    return [card[0] for card in sorted(index.rows(query, listed(rows)), key=lambda card: distance(*card[1:]))]
