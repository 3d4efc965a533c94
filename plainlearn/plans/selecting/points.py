"""The key points of some sections: the author's own summaries, definitions, emphasis and central sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from plainlearn.documents.tokens import content_terms, word_count
from plainlearn.plans.selecting.central import statements_of
from plainlearn.plans.selecting.sentences import masked, standing
from plainlearn.plans.selecting.statements import Page, Statement
from plainlearn.plans.selecting.wordings import wordings_for

_MOST_POINTS, _LEAST_WEIGHT, _CENTRAL, _FULL_SECTION = 5, 2.5, 0.45, 300
# What a statement loses for each that its section has given already, so that every section has its say.
_CROWDING = 0.8
# Two say the same if one has more than this share of the other's words, or so many in a row.
_SAME, _SAME_RUN, _LONGEST_ON_COMMAND = 0.6, 6, 40


def key_points(pages: Sequence[Page], most: int = _MOST_POINTS) -> list[Statement]:
    """In the order of the text. There may be none."""
    return best((each for page in pages for each in statements_of(page) if _is_key(each)), most)


def merit(statement: Statement) -> float:
    """A central sentence of a long section comes before an edge case of a short one."""
    size = min(statement.page.passage.words / _FULL_SECTION, 1)
    return statement.weight + statement.page.centrality(statement.text) + size / 2 - statement.term.startswith("`-")


def _is_key(statement: Statement) -> bool:
    page, text = statement.page, statement.text
    if statement.kind in ("entry", "use") or page.is_listing or wordings_for(text).has("advertises", masked(text)):
        return False
    if is_buried(statement):
        return False
    if statement.kind in ("method", "reason"):
        return page.centrality(text) >= _CENTRAL
    is_aside = statement.kind == "emphasis" and not statement.term and page.passage.words > _FULL_SECTION / 4
    return statement.weight >= _LEAST_WEIGHT and not (is_aside and page.centrality(text) < _CENTRAL / 2)


def is_buried(statement: Statement) -> bool:
    """Deep in a manual page, a sentence takes for granted the mode or the format that is being described."""
    page = statement.page
    if not page.command or statement.kind in ("entry", "list", "syntax") or statement.term == f"`{page.command}`":
        return False
    is_glossary = page.is_under("glossary_heading")
    if statement.kind == "definition" and statement.term and (is_glossary or not statement.answer):
        return False
    is_opening = any(each.text[-30:-1] in statement.text for each in page.sentences if not each.paragraph + each.place)
    is_description = page.section.title.casefold() == "description"
    is_named = page.is_named_in(statement.text) or content_terms(page.subject) <= content_terms(statement.text)
    return not (is_named and (is_description or is_opening) and word_count(statement.text) <= _LONGEST_ON_COMMAND)


def best(statements: Iterable[Statement], most: int) -> list[Statement]:
    """In the order given, with no two that say the same."""
    given, chosen, taken = list(statements), list[Statement](), Counter[Page]()
    left = list(given)
    while left and len(chosen) < most:
        chosen.append(pick := max(left, key=lambda each: merit(each) - _CROWDING * taken[each.page]))
        taken[pick.page] += 1
        left = [each for each in left if not says_the_same(each, pick)]
    return [each for each in given if any(each is pick for pick in chosen)]


def says_the_same(one: Statement, other: Statement) -> bool:
    mine, theirs = (re.sub(r".*(`.+`).*", r"\1", each.term).casefold() for each in (one, other))
    is_same_term = bool(mine) and mine == theirs
    few, many = sorted((content_terms(one.text), content_terms(other.text)), key=len)
    is_quoted = bool(_runs(one.text) & _runs(other.text))
    return one is other or is_same_term or is_quoted or len(few & many) > _SAME * len(few)


def _runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.casefold())
    return {tuple(words[start : start + _SAME_RUN]) for start in range(len(words) - _SAME_RUN + 1)}


def gist(pages: Sequence[Page]) -> list[str]:
    """Its two best key points, or else its first sentences, and those that can stand alone if there are any."""
    opening = (each.text for page in pages for each in page.sentences if not each.term and each.text[-1] not in ":：")
    alone = (
        found.text for page in pages for each in page.sentences if not each.term and (found := standing(each.text))
    )
    return [each.text for each in key_points(pages, 2)] or list(islice(alone, 2)) or list(islice(opening, 2))
