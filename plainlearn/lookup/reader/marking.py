"""Which words of a text are new to the learner, which are being learnt, and which are no vocabulary at all."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from plainlearn.activity.page import Status
from plainlearn.collection.collection import Collection
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.dictionaries.library import Library
from plainlearn.documents.tree import Document, Section
from plainlearn.lookup.knowledge import Knowledge
from plainlearn.lookup.reader.paging import Paragraph, Span, paragraphs_of
from plainlearn.lookup.units import Analyser, TextUnit
from plainlearn.vocab.entry import item_key

_SAMPLE_WORDS, _LONGEST_KEPT, _AROUND = 2500, 300, 80


class Met(NamedTuple):
    """A word or phrase at one place of a paragraph."""

    unit: TextUnit
    sentence: str
    # Of the sentence in its paragraph.
    start: int
    # What it is saved under. None for grammar, names, and what no dictionary has.
    key: str | None

    @property
    def length(self) -> int:
        """In running words."""
        return sum(len(self.sentence[start:end].split()) for start, end in self.unit.spans)

    @property
    def context(self) -> str:
        """Its sentence. Of one that is too long for a card, the clause that holds it, or else the words around it."""
        sentence, first, last = self.sentence, self.unit.spans[0][0], self.unit.spans[-1][1]
        if len(sentence) <= _LONGEST_KEPT:
            return sentence
        for marks in ("[;:；]", "[;:；,，—]"):
            ends = [0, *(mark.end() for mark in re.finditer(marks, sentence)), len(sentence)]
            before, after = [at for at in ends if at <= first], [at for at in ends if at >= last]
            spans = [(a, b) for a in before[-4:] for b in after[:4] if _AROUND // 2 < b - a <= _LONGEST_KEPT]
            if spans:
                start, end = min(spans, key=lambda span: abs(span[1] - span[0] - 2 * _AROUND))
                break
        else:
            start = sentence.find(" ", first - _AROUND, first) + 1 or first - _AROUND if first > _AROUND else 0
            end = max(sentence.rfind(" ", last, last + _AROUND), last)
        return "… " * bool(start) + sentence[start:end].strip(" ;:,；，—") + " …" * (end < len(sentence))


class Coverage(NamedTuple):
    """In running words. Names, and what no dictionary has, are left out."""

    known: int
    learning: int
    new: int
    # Those that are left out because no dictionary has them.
    unlisted: int

    @property
    def total(self) -> int:
        return self.known + self.learning + self.new

    def share(self, count: int) -> float:
        return count / self.total if self.total else 0


class Marker:
    def __init__(self, collection: Collection, library: Library, document: Document) -> None:
        self._lemma, self._vocabulary, self._document = cache(library.lemma), Vocabulary(collection), document
        self.analyser, self.knowledge = Analyser(library, collection.settings.level), Knowledge(collection, library)
        self._names = _names_in(document) if library.target != "de" else set()
        self.saved = self._vocabulary.keys()

    def refresh(self) -> None:
        self.knowledge.refresh()
        self.saved = self._vocabulary.keys()

    def refresh_words(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.saved.add(key) if self.knowledge.refresh_word(key) else self.saved.discard(key)

    def words(self, paragraph: Paragraph, sentences: Iterable[Span] | None = None) -> Iterator[Met]:
        code = [(start, end) for start, end, style in paragraph.styles if style == "code"]
        for start, end in paragraph.sentences if sentences is None else sentences:
            sentence = paragraph.text[start:end].replace("\n", " ")
            inside = [(a - start, b - start) for a, b in code if a < end and b > start]
            for unit in self.analyser.units(sentence):
                if not unit.native and not any(a < last and first < b for a, b in inside for first, last in unit.spans):
                    yield self.met(unit, sentence, start)

    def met(self, unit: TextUnit, sentence: str, start: int) -> Met:
        if re.sub("['’]s$", "", unit.written) in self._names and not unit.minor:
            unit = unit._replace(minor=True, name=True)
        written = item_key(unit.written)
        key = None if unit.name else written if written in self.saved else None if unit.minor else unit.headword
        return Met(unit, sentence, start, key)

    def status(self, met: Met) -> Status | None:
        if met.key is None:
            return "known" if met.unit.minor and not met.unit.name else None
        status = self.knowledge.status(met.key)
        parts = re.split("[ -]", met.key if " " in met.key else met.unit.written.lower())
        if status != "new" or len(parts) == 1:
            return status
        return "phrase" if all(self.knowledge.knows(self._lemma(word)) for word in parts) else "new"

    def coverage(self, words: Iterable[Met]) -> Coverage:
        counts: Counter[Status | None] = Counter()
        for met in words:
            counts[self.status(met)] += 0 if met.unit.name else met.length
        return Coverage(counts["known"] + counts["phrase"], counts["learning"], counts["new"], counts[None])

    def estimate(self, most: int = _SAMPLE_WORDS) -> Coverage:
        """Of a long text, from sentences at even steps through it."""
        sections: Sequence[Section] = [each for each in self._document.sections if each.role == "text" and each.body]
        sections = sections or self._document.sections
        step = max(sum(section.words for section in sections) // most, 1)
        sentences = [(each, span) for each in prose_paragraphs(sections) for span in each.sentences]
        return self.coverage(met for each, span in sentences[::step] for met in self.words(each, [span]))


def prose_paragraphs(sections: Sequence[Section]) -> list[Paragraph]:
    return [each for section in sections for each in paragraphs_of(section) if each.kind in ("text", "quote")]


def _names_in(document: Document) -> set[str]:
    """The words that it writes with a capital in the middle of a sentence, and seldom without one."""
    text = " ".join(section.body for section in document.sections)
    capitals = Counter(re.findall(r"(?<=[a-zß-ÿ,;] )[A-ZÀ-Þ][^\W\d_]+", text))
    small = Counter(re.findall(r"\b[a-zß-ÿ][^\W\d_]+", text))
    return {word for word, count in capitals.items() if count > 2 * small[word.lower()]}
