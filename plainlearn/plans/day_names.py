"""What a day is called, and which of its sections count as its concepts. Every name is a heading of the author's."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from rich.cells import cell_len

from plainlearn.plans.chapters import Chapter, Passage
from plainlearn.plans.outline import CONCEPTS_A_DAY, day_entry
from plainlearn.plans.path_file import LESSON, Concept, in_words
from plainlearn.plans.selecting.statements import Page
from plainlearn.workspace.messages import _

_MOST_CONCEPTS, _MOST_KEYWORDS, _TITLE_WIDTH = 5, 6, 66
LEAST_CONCEPT_WORDS = 12
# A section with less than this share of its day is passed over.
_LEAST_SHARE, _LEAST_NAMED, _NEARLY_ALL = 0.08, 0.15, 0.85


class DayNames:
    def __init__(self, topic: str, chapters: Iterable[Chapter]) -> None:
        self._topic, self._titles = topic, Counter[str]()
        passages = [passage for chapter in chapters for passage in chapter.passages]
        self._has_chapters = sum(not passage.depth for passage in passages) > 1
        self._headings = Counter(passage.heading.casefold() for passage in passages if passage.words)

    def entry(self, run: Sequence[Passage]) -> dict[str, Any]:
        """A day as path.json holds it."""
        main = _main_sections(run)
        concepts = {self._name(each): Concept(self._name(each), each.chapter.file, each.key) for each in main}
        others = [passage.heading for passage in run if passage.depth and passage.whole not in main]
        keywords = list(dict.fromkeys(others or (each.heading for each in main)))[:_MOST_KEYWORDS]
        entry = day_entry(self._topic, self._title(run), LESSON, list(concepts.values()), keywords)
        sections = [passage.place.as_json() | {"origin": passage.section.source} for passage in run]
        return entry | {"feynman_prompt": _prompt(main), "sections": sections}

    def take(self, title: str) -> None:
        """Of a day that has one already."""
        self._titles[re.sub(r" \(\d+\)$", "", title)] += 1

    def _title(self, run: Sequence[Passage]) -> str:
        """As many headings as a line holds, after the one above them if there is room. A repeated one is numbered."""
        above, sections = _named_in([passage for passage in run if passage.section.role != "front"] or run)
        sections = {passage: words for passage, words in sections.items() if passage is not above} or sections
        least = min(_LEAST_NAMED * sum(sections.values()), max(sections.values()))
        named = _largest({passage: words for passage, words in sections.items() if words >= least}, CONCEPTS_A_DAY)
        while len(named) > 1 and cell_len(" · ".join(passage.heading for passage in named)) > _TITLE_WIDTH:
            named = _largest(named, len(named) - 1)
        title = " · ".join(dict.fromkeys(passage.heading for passage in named))
        if len(sections) > CONCEPTS_A_DAY and 2 * sum(named.values()) < sum(sections.values()):
            first, *_between, last = sections
            title = f"{first.heading} … {last.heading}"
        if above and above not in named and (above.depth or self._has_chapters):
            is_vague = all(self._name(passage) != passage.heading for passage in named)
            holder = self._holder(above) if is_vague else self._name(above)
            if holder not in title and (is_vague or cell_len(f"{holder}: {title}") <= _TITLE_WIDTH):
                title = f"{holder}: {title}"
        self._titles[title] += 1
        return f"{title} ({self._titles[title]})" if self._titles[title] > 1 else title

    def _name(self, passage: Passage) -> str:
        """A heading that the book has more than once, such as "Examples", means little without the one above it."""
        if passage.depth and self._headings[passage.heading.casefold()] > 1:
            return ": ".join(dict.fromkeys((self._holder(passage.holders[-1]), passage.heading)))
        return passage.heading

    def _holder(self, above: Passage) -> str:
        headings = (each.heading for each in (above, *reversed(above.holders)))
        return next((each for each in headings if self._headings[each.casefold()] < 2), above.chapter.title)


def _prompt(main: dict[Passage, int]) -> str:
    """About the day's largest section alone, since sections that share a day need have nothing else in common."""
    subjects: Counter[str] = Counter()
    for passage, words in main.items():
        subjects[Page(passage).subject] += words
    name = in_words([subjects.most_common(1)[0][0]])
    if Page(max(main, key=lambda each: main[each])).is_listing:
        return _(
            "Pick three entries of {name} that you would use. What does each do, and when would you need it?", name=name
        )
    if any("`" in each.section.body for passage in main for each in passage.chapter.within(passage)):
        return _(
            "Teach {name} to a friend: when would they need it, and what is easy to get wrong? Give an example.",
            name=name,
        )
    return _(
        "Tell a friend what the author says in {name}: the main claim, and one reason or example for it.", name=name
    )


def _main_sections(run: Sequence[Passage]) -> dict[Passage, int]:
    """With the day's words in each: at the deepest level at which they are few, or else the largest at the top."""
    taught = [passage for passage in run if passage.section.role != "front"] or run
    least = max(LEAST_CONCEPT_WORDS, _LEAST_SHARE * sum(passage.words for passage in taught))
    top = min(passage.depth for passage in taught)
    levels = []
    for depth in range(top, max(passage.depth for passage in taught) + 1):
        words: Counter[Passage] = Counter()
        for passage in taught:
            words[(*passage.holders, passage.whole)[min(depth, passage.depth)]] += passage.words
        levels.append(words)
    for words in reversed(levels):
        main = {passage: n for passage, n in words.items() if n >= least}
        if 0 < len(main) <= _MOST_CONCEPTS and sum(main.values()) >= 0.8 * words.total():
            return main
    return _largest(levels[0], CONCEPTS_A_DAY)


def _largest(words: dict[Passage, int], most: int) -> dict[Passage, int]:
    chosen = sorted(words, key=lambda passage: -words[passage])[:most]
    return {passage: n for passage, n in words.items() if passage in chosen}


def _named_in(run: Sequence[Passage]) -> tuple[Passage | None, dict[Passage, int]]:
    """The highest sections that tell this day from the days around it, and the one that they stand under."""
    above = None
    for depth in count():
        words: Counter[Passage] = Counter()
        for passage in run:
            words[(*passage.holders, passage.whole)[min(depth, passage.depth)]] += passage.words
        largest, most = words.most_common(1)[0]
        if largest is above and most >= _NEARLY_ALL * words.total():
            break
        if largest is above or most < _NEARLY_ALL * words.total() or most >= _NEARLY_ALL * _words_within(largest):
            return above, dict(words)
        above, run = largest, [passage for passage in run if largest in (*passage.holders, passage.whole)]
    return next(reversed(largest.holders), None), {largest: most}


def _words_within(passage: Passage) -> int:
    return sum(each.words for each in passage.chapter.within(passage))
