"""How an author sums up a section: towards its end, or in the summary of its chapter."""

import math
from collections import Counter
from functools import lru_cache

from plainlearn.documents.tokens import content_terms, word_count
from plainlearn.plans.chapters import Chapter, Passage
from plainlearn.plans.selecting.sentences import masked
from plainlearn.plans.selecting.statements import Page, pages_of
from plainlearn.plans.selecting.wordings import wordings_for

_LEAST_SECTION, _FEWEST_WORDS, _MOST_WORDS = 300, 14, 90
# A sentence belongs to a section if it fits that one so many times better than any other.
_LEAD = 1.3


def concluded(page: Page) -> str:
    """The last sentence of its second half that is announced as a conclusion, without the announcement."""
    for sentence in reversed(
        page.sentences[len(page.sentences) // 2 :] if page.passage.words >= _LEAST_SECTION else []
    ):
        words = wordings_for(sentence.text)
        if found := words.has("closes", sentence.text):
            text = sentence.text[found.end() :]
            if _stands(text) and not words.has("jokes", masked(text)) and not page.is_about_an_example(text):
                return text[0].upper() + text[1:]
    return ""


def _stands(text: str) -> bool:
    is_whole = _FEWEST_WORDS <= word_count(text) <= _MOST_WORDS and text.endswith((".", "。"))
    return is_whole and not wordings_for(text).has("goes_back", masked(text))


def summed_up(passage: Passage) -> tuple[str, Page] | None:
    """The sentence, and the summary that holds it. It names the section's subject, and fits no other as well."""
    return _matched(passage.chapter).get(passage.index)


@lru_cache(maxsize=16)
def _matched(chapter: Chapter) -> dict[int, tuple[str, Page]]:
    pages = pages_of(chapter.passages)
    summaries = [
        page for page in pages[2:] if wordings_for(page.section.title).has("summary_heading", page.section.title)
    ]
    if not summaries:
        return {}
    summary = summaries[-1]
    sections = [page for page in pages[: summary.passage.index] if page.passage.words >= _LEAST_SECTION]
    if len(sections) < 2:
        return {}
    counts = {page: Counter(term for each in page.sentences for term in content_terms(each.text)) for page in sections}
    spread = Counter(term for own in counts.values() for term in own)

    def fit(terms: set[str], page: Page) -> float:
        own, heading = counts[page], content_terms(page.subject)
        rare = (
            math.log1p(own[term]) * math.log((len(sections) + 1) / spread[term]) for term in sorted(terms) if own[term]
        )
        return sum(rare) / math.log(page.passage.words) * (1 + len(terms & heading) / (len(heading) or 1))

    found: dict[int, tuple[float, str]] = {}
    for sentence in summary.sentences:
        words = wordings_for(sentence.text)
        text = words.cues["opener"].sub("", sentence.text)
        if not _stands(text) or summary.is_reported(sentence):
            continue
        terms = content_terms(text)
        first, second, *_rest = sorted(sections, key=lambda page: -fit(terms, page))
        # What every section speaks of does not tell this one from the others.
        named = content_terms(first.subject)
        heading = {term for term in named if spread[term] < len(sections)} or named
        score = fit(terms, first)
        if first.passage.depth and 2 * len(terms & heading) >= len(heading) > 0 and score > _LEAD * fit(terms, second):
            own = (score, text[0].upper() + text[1:])
            found[first.passage.index] = max(own, found.get(first.passage.index, own))
    return {index: (text, summary) for index, (_score, text) in found.items()}
