"""Where a book defines a term: for a reminder of what today builds on, and for a learner who did not get it."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain

from plainlearn.documents.tokens import HAN, content_terms
from plainlearn.plans.chapters import Passage
from plainlearn.plans.selecting.statements import Page, Statement, without_number

_STRESSED = re.compile(r"(?<![\w*])\*{1,2}([^*\n]{2,40})\*{1,2}(?!\*)")
_LEAST_USES, _LEAST_WEIGHT, _MOST_READ, _LEAST_PARAGRAPHS = 2, 3, 40, 3


def built_on(today: Sequence[Page], before: Sequence[Passage], most: int = 3) -> list[Statement]:
    """Earlier definitions of the terms that today's text uses, the most used first."""
    text = "\n".join(f"{page.section.title}\n{page.section.body}" for page in today).casefold()
    own = {_bare(each.term) for page in today for each in page.statements if each.kind == "definition"}

    @cache
    def uses(term: str) -> int:
        is_there = text.count(_bare(term)) >= _LEAST_USES and content_terms(term)
        return len(_pattern(term).findall(text)) if is_there else 0

    # Reading every earlier sentence would be slow in a long book, so headings and emphasis say where to look.
    likely = [each for each in before if any(uses(name) >= _LEAST_USES for name in _names(each))][-_MOST_READ:]
    found: dict[str, Statement] = {}
    for each in (each for passage in likely for each in Page(passage).statements if _defines(each)):
        if _bare(each.term) not in own and uses(each.term) >= _LEAST_USES:
            found.setdefault(_bare(each.term), each)
    return sorted(found.values(), key=lambda each: -uses(each.term))[:most]


def leant_on(today: Sequence[Page], before: Sequence[Passage], most: int = 2) -> list[Statement]:
    """Those of them that today's prose keeps coming back to, in the sense in which they were defined."""
    chapters = {page.passage.chapter for page in today}

    def is_needed(statement: Statement) -> bool:
        term, page = statement.term, statement.page
        pattern = _pattern(term)
        paragraphs = {(own, each.paragraph) for own in today for each in own.sentences if pattern.search(each.text)}
        is_heading = any(pattern.search(own.section.title) for own in today)
        # A single plain word, such as “list”, may mean something else in another chapter.
        is_plain = term.isascii() and term.isalpha() and page.passage.chapter not in chapters
        return len(paragraphs) >= _LEAST_PARAGRAPHS and (is_heading or not is_plain)

    return list(filter(is_needed, built_on(today, before, 3 * most)))[:most]


def defining(term: str, passages: Sequence[Passage]) -> Passage | None:
    """The section with its definition; else one that it is the heading of; else the first to stress or dwell on it."""
    pattern, wanted = _pattern(term), content_terms(term) or {_bare(term)}
    holding = [each for each in passages if each.words and pattern.search(f"{each.heading}\n{each.section.body}")]
    defined = (
        passage
        for passage in holding[: 3 * _MOST_READ]
        for each in Page(passage).statements
        if each.kind in ("definition", "entry") and (content_terms(each.term) or {_bare(each.term)}) == wanted
    )
    headed = [each for each in holding if pattern.search(each.heading)]
    stressing = (each for each in holding if any(content_terms(name) == wanted for name in _names(each)))
    dwelling = (each for each in holding if len(pattern.findall(each.section.body)) > _LEAST_USES)
    found = next(defined, None) or min(headed, key=lambda each: len(each.heading), default=None)
    return found or next(chain(stressing, dwelling), None)


def _defines(statement: Statement) -> bool:
    """Nobody needs to be reminded of a name such as Python, and an option belongs to one command."""
    term, page = statement.term, statement.page
    is_name = term.startswith("`-") or (term[:1].isupper() and page.in_mid_sentence(term)[:1].isupper())
    # In a manual, “the file” is the one that its page is about.
    is_local = page.is_practical and term.isalpha() and statement.text.startswith(f"The {term} ")
    is_sure = statement.kind == "definition" and statement.weight >= _LEAST_WEIGHT
    return is_sure and bool(term) and not (is_name or is_local)


def _names(passage: Passage) -> list[str]:
    title = re.sub("(?i)^(?:an?|the) ", "", without_number(passage.heading))
    return [title, *re.findall(r"`[^`]+`|^[a-z]+(?= )", title), *_STRESSED.findall(passage.section.body)]


def _bare(term: str) -> str:
    return re.sub(r"(?<=[a-z]{3})s$|\(\)$", "", term.strip('`"“” ').casefold())


def _pattern(term: str) -> re.Pattern[str]:
    """A name from code counts only as code, since `set` and `for` are also words."""
    bare, edge = re.escape(_bare(term)), "[A-Za-z0-9_]"
    if "`" in term:
        return re.compile(rf"`{bare}s?(?:\(\))?`", re.IGNORECASE)
    return re.compile(bare if re.search(f"[{HAN}]", term) else rf"(?<!{edge}){bare}(?:e?s)?(?!{edge})", re.IGNORECASE)
