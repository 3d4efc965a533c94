"""Finding passages: those that hold some words, and those that are about the same thing as others."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from plainlearn.documents.tokens import HAN, content_terms, sentences_in, terms_of
from plainlearn.plans.chapters import Passage
from plainlearn.plans.path_file import PathFile
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

_SNIPPET, _USUAL_WORDS = 220, 300
_LEAST_LIKENESS, _LEAST_WORDS = 0.12, 30


class Hit(NamedTuple):
    passage: Passage
    # The sentence or line that shows the words best, as plain text.
    snippet: str


def days_by_section(path: PathFile) -> dict[tuple[str, str], int]:
    """The first that reads each, by its file and anchor."""
    days = path.days[::-1]
    named = {(concept.source, concept.section): day.number for day in days for concept in day.concepts}
    return named | {place[:2]: day.number for day in days for place in day.sections}


def hit_as_json(hit: Hit, path: PathFile) -> dict[str, Any]:
    passage, key = hit.passage, hit.passage.place[:2]
    is_further = path.has_syllabus and passage.chapter.file not in {chapter.file for chapter in path.chapters}
    trail = list(dict.fromkeys([*[passage.chapter.book] * is_further, *passage.trail]))
    return passage.place.as_json() | {"trail": trail, "day": days_by_section(path).get(key), "text": hit.snippet}


class Query:
    """Every word must be there, in any of its forms. What stands in quotes must be there as it is."""

    def __init__(self, text: str) -> None:
        pieces = re.findall(r'["“]([^"”]+)["”]|([^\s"“”]+)', text)
        if not (wanted := [quoted.strip() or word for quoted, word in pieces if quoted.strip() or word]):
            raise UsageError(_("give the words to look for"))
        plain = {word for _quoted, word in pieces if re.fullmatch("[A-Za-z]+", word)}
        telling = [each for each in wanted if each not in plain or content_terms(each)] or wanted
        self.patterns = [_pattern(each, each in plain) for each in dict.fromkeys(telling)]
        self._phrase = re.compile(r"\W{0,3}".join(_pattern(each, each in plain).pattern for each in wanted), re.I)

    def may_be_in(self, markdown: str) -> bool:
        text = _unescaped(markdown)
        return all(pattern.search(text) for pattern in self.patterns)

    def hits(self, passages: Iterable[Passage], most: int) -> list[Hit]:
        """The best first: a heading counts most, and then words that stand together."""
        scored = [(score, passage) for passage in passages if (score := self._score(passage))]
        best = sorted(scored, key=lambda pair: -pair[0])[:most]
        return [Hit(passage, self._snippet(passage)) for _score, passage in best]

    def _score(self, passage: Passage) -> float:
        text, above = _unescaped(passage.section.body), " ".join(passage.trail)
        counts = [len(pattern.findall(text)) for pattern in self.patterns]
        headed = [bool(pattern.search(passage.heading)) for pattern in self.patterns]
        present = (count or pattern.search(above) for count, pattern in zip(counts, self.patterns, strict=True))
        if not all(present) or not (any(counts) or all(headed)):
            return 0
        length = 0.5 + 1.5 * passage.words / _USUAL_WORDS
        score = sum(2 * count / (count + length) + 1.5 * is_in for count, is_in in zip(counts, headed, strict=True))
        is_the_heading = 2 * bool(self._phrase.fullmatch(passage.heading))
        return score / len(counts) + bool(self._phrase.search(text)) + is_the_heading

    def _snippet(self, passage: Passage) -> str:
        lines = [
            (sentence, paragraph.kind != "code")
            for paragraph in passage.paragraphs
            for line in f"{paragraph.label * (paragraph.kind == 'definition')} {paragraph.text}".split("\n")
            for sentence in ([line.strip()] if paragraph.kind == "code" else sentences_in(line))
        ]

        def worth(line: tuple[str, bool]) -> tuple[int, bool, bool]:
            return (
                sum(bool(each.search(line[0])) for each in self.patterns),
                bool(self._phrase.search(line[0])),
                line[1],
            )

        text = max(lines, key=worth, default=("", False))[0]
        first = min((found.start() for each in self.patterns if (found := each.search(text))), default=0)
        start = 0 if first < _SNIPPET * 2 // 3 else max(text.rfind(" ", 0, first - 50) + 1, first - 80)
        end = start + _SNIPPET
        end = max(text.rfind(" ", 0, end), end - 20) if end < len(text) else end
        return "…" * bool(start) + text[start:end] + "…" * (end < len(text))


def _unescaped(markdown: str) -> str:
    return re.sub(r"\\(?=[_*<$\[\]])", "", markdown)


def _pattern(text: str, has_forms: bool) -> re.Pattern[str]:
    stem = next(iter(terms_of(text)), text) if has_forms else text
    written = r"\s+".join(map(re.escape, stem.split()))
    if has_forms:
        written += r"(?:ations?|ings?|ions?|ers?|e[ds]?|ly|s|y|ie[sd]|(?<=[bgmnpt])[bgmnpt](?:ed|ing))?"
    before, after = (bool(re.match(rf"[^\W{HAN}]", letter)) for letter in (text[0], text[-1]))
    return re.compile("(?<![A-Za-z0-9])" * before + written + "(?![A-Za-z0-9])" * after, re.IGNORECASE)


def alike(wanted: Sequence[Sequence[Passage]], others: Sequence[Passage], most: int) -> list[Passage]:
    """For each run of passages, the other passage that is most about the same, if its heading says so too."""
    others = [passage for passage in others if passage.words >= _LEAST_WORDS]
    vectors = [_terms([passage]) for passage in others]
    spread = Counter(term for vector in vectors for term in vector)

    def weighted(terms: Counter[str]) -> dict[str, float]:
        weights = {term: count * math.log(1 + len(others) / (spread[term] or 1)) for term, count in terms.items()}
        length = math.hypot(*weights.values()) or 1
        return {term: weight / length for term, weight in weights.items()}

    candidates = list(zip(others, map(weighted, vectors), strict=True))
    found: dict[Passage, float] = {}
    for run in filter(None, wanted):
        own, headings = weighted(_terms(run)), content_terms(" ".join(passage.heading for passage in run))
        scored = [
            (sum(weight * own.get(term, 0) for term, weight in vector.items()), passage)
            for passage, vector in candidates
            if headings & content_terms(" ".join(passage.trail[-2:]))
        ]
        for score, passage in sorted(scored, key=lambda pair: -pair[0])[:1]:
            found[passage] = max(score, found.get(passage, 0))
    return sorted((each for each in found if found[each] >= _LEAST_LIKENESS), key=lambda each: -found[each])[:most]


def _terms(passages: Sequence[Passage]) -> Counter[str]:
    terms: Counter[str] = Counter()
    for passage in passages:
        for paragraph in passage.section.body.split("\n\n")[:12]:
            terms.update(content_terms(paragraph[:2000]))
        terms.update(dict.fromkeys(content_terms(passage.heading), 4))
    return terms
