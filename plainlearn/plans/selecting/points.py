"""The key points of some sections: the author's own summaries, definitions and emphasis."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from plainlearn.documents.tokens import content_terms
from plainlearn.plans.selecting.sentences import standing
from plainlearn.plans.selecting.statements import Page, Statement

_MOST_POINTS, _LEAST_WEIGHT = 6, 2.4
# What a statement loses for each that its section has given already, so that every section has its say.
_CROWDING = 0.8
# Two say the same if one has more than this share of the other's words.
_SAME = 0.65


def key_points(pages: Sequence[Page], most: int = _MOST_POINTS) -> list[Statement]:
    """In the order of the text. There may be none, and the faintest count only where a section has no other."""
    found = [s for page in pages for s in page.statements if s.kind in ("summary", "definition", "emphasis")]
    served = {each.page for each in found if each.weight > _LEAST_WEIGHT}
    return best(
        (s for s in found if s.weight > _LEAST_WEIGHT or (s.weight == _LEAST_WEIGHT and s.page not in served)), most
    )


def best(
    statements: Iterable[Statement], most: int, merit: Callable[[Statement], float] = lambda each: each.weight
) -> list[Statement]:
    """In the order given, with no two that say the same."""
    given, chosen, taken = list(statements), list[Statement](), Counter[Page]()
    left = list(given)
    while left and len(chosen) < most:
        chosen.append(pick := max(left, key=lambda each: merit(each) - _CROWDING * taken[each.page]))
        taken[pick.page] += 1
        left = [each for each in left if not says_the_same(each, pick)]
    return [each for each in given if any(each is pick for pick in chosen)]


def says_the_same(one: Statement, other: Statement) -> bool:
    is_same_term = bool(one.term) and one.term.casefold() == other.term.casefold()
    few, many = sorted((content_terms(one.text), content_terms(other.text)), key=len)
    return one is other or is_same_term or len(few & many) > _SAME * len(few)


def gist(pages: Sequence[Page]) -> list[str]:
    """Its two best key points, or else its first sentences, and those that can stand alone if there are any."""
    opening = (each.text for page in pages for each in page.sentences if not each.term and each.text[-1] not in ":：")
    alone = (
        found.text for page in pages for each in page.sentences if not each.term and (found := standing(each.text))
    )
    return [each.text for each in key_points(pages, 2)] or list(islice(alone, 2)) or list(islice(opening, 2))
