"""One page of the cards that a search finds, with their number, from a single pass over the cards."""

import json
import re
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
    index = collection.index
    with scanning(index.database):
        found = condition(index, scope)
        if order.by == BEST_MATCH:
            rows = _best_first(index, found, " ".join(_words(parse(typed))))[:: -1 if order.reverse else 1]
        else:
            rows = sorted_rows(index, found, order, collection.today())
    pages = max(-(-len(rows) // size), 1)
    page = min(page, pages)
    return Listing(collection.cards_in_rows(rows[(page - 1) * size : page * size]), len(rows), page, pages)


def _words(node: Node) -> list[str]:
    """Those that every card found must hold."""
    if isinstance(node, Term):
        is_text = node.key in (None, "w", "nc") and (node.is_quoted or not node.value.startswith("#"))
        return [Wildcard(node.value).text] if is_text else []
    parts = node.parts if isinstance(node, Group) and node.operator == "AND" else []
    return [word for part in parts for word in _words(part)]


def _best_first(index: Index, found: Condition, text: str) -> list[int]:
    """Cards that are equally close stay in the files' order."""
    # The sign marks an exact card, which spares a second pass.
    mark = f"iif({_FRONT} = ? COLLATE NOCASE OR back = ? COLLATE NOCASE, -no, no)" if text else "no"
    query = f"SELECT {mark} AS mark FROM cards WHERE live AND {found.sql} ORDER BY file, position"
    marks = json.loads(
        index.value(f"SELECT json_group_array(mark) FROM ({query})", *[text, text] * bool(text), *found.parameters)
    )
    if not text:
        return list(marks)
    if len(marks) > _MOST_RANKED:
        return [-mark for mark in marks if mark < 0] + [mark for mark in marks if mark > 0]
    rows, text = list(map(abs, marks)), text.casefold()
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

    sides = index.rows(f"SELECT no, {_FRONT}, back FROM cards WHERE no IN {AMONG}", listed(rows))
    return sorted(rows, key={row: distance(front, back) for row, front, back in sides}.__getitem__)
