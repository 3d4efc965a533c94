"""Giving each sense of a word the sentences that show it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from plainlearn.dictionaries import context
from plainlearn.dictionaries.embedded.english_store import EnglishStore
from plainlearn.dictionaries.examples import Corpus, checksum_of, is_embedded, is_sentence, words_of
from plainlearn.dictionaries.records import Example, Sense
from plainlearn.dictionaries.terms import core_of, pieces_of

MOST_COLLOCATIONS = 3
_MOST_EXAMPLES, _MOST_TRIED = 2, 12
# How much likelier than any other a sense must be, as a logarithm, to get a sentence that has no translation.
_PLAINLY = 1.9


class Placer:
    def __init__(self, target: str, corpus: Corpus, english: EnglishStore | None) -> None:
        self._target, self._corpus, self._english = target, corpus, english

    def placed(
        self, headword: str, senses: list[Sense], sentences: list[Example], is_sifted: bool
    ) -> tuple[tuple[Sense, ...], tuple[Example, ...]]:
        """The senses with their examples, and some sentences that fit none.

        If the word `is_sifted`, the table has picked all of the embedded sentences that are worth showing.
        """
        by_checksum = {checksum_of(each.text): each for each in reversed(sentences)} if is_sifted else {}
        picks = [[by_checksum[each] for each in sense.usage.picked if each in by_checksum] for sense in senses]
        judged = {each for sense in senses for each in (*sense.usage.picked, *sense.usage.refused)}

        def is_open(example: Example) -> bool:
            return not (is_sifted and (is_embedded(example) or checksum_of(example.text) in judged))

        taken = {example.text for sense in senses for example in sense.examples}
        free = [e for e in sentences if e.text not in taken and is_open(e) and not self._corpus.is_of(e, headword)]
        found: dict[int | None, list[Example]] = defaultdict(list)
        if any(len(sense.examples) < _MOST_EXAMPLES and not sense.rare for sense in senses):
            for is_wanted in (True, False):
                for each in self._best((each for each in free if is_sentence(each) == is_wanted), _MOST_TRIED):
                    found[self._home(headword, senses, each)].append(each)
        done = []
        for place, (sense, picked) in enumerate(zip(senses, picks, strict=True)):
            # Without Tatoeba, WordNet's own examples of the sense stand in for the better ones that were picked.
            if is_sifted and not sense.rare and (picked or not sense.usage.picked):
                sense = sense._replace(examples=tuple(filter(is_open, sense.examples)), collocations=())
            sure = [*filter(is_sentence, picked), *self._best(sense.examples, _MOST_EXAMPLES)]
            # The learner's own dictionary comes first, and then what is translated.
            sure.sort(key=lambda each: (bool(each.credit), not each.translation))
            short = (*sense.collocations, *(each.text for each in (*picked, *found[place]) if not is_sentence(each)))
            examples = self._shown([*sure, *found[place]])
            done.append(sense._replace(examples=examples, collocations=short[:MOST_COLLOCATIONS]))
        return tuple(done), () if done[0].examples else self._shown(found[None])

    def _shown(self, examples: Sequence[Example]) -> tuple[Example, ...]:
        return tuple(map(self._corpus.credited, filter(is_sentence, examples)))[:_MOST_EXAMPLES]

    def _home(self, headword: str, senses: list[Sense], sentence: Example) -> int | None:
        translation = sentence.translation.lower()
        named = [
            index
            for index, sense in enumerate(senses)
            if translation
            and any(
                len(core := core_of(piece.written)) > 1 and core in translation for piece in pieces_of(sense.meaning)
            )
        ]
        if self._target != "en":
            return named[0] if len(named) == 1 else 0 if len(senses) == 1 else None
        words = words_of(sentence.text)
        place = self._corpus.place_of(headword, words) or 0
        # "went to the bank" need not be the phrase "go to", but its translation can show that it is.
        if " " in headword and not named and senses[0].pos != "n.":
            return None
        if headword.islower() and f" {words[place].title()}" in sentence.text:
            return None
        parts = context.likely_pos(words, place, headword)
        # An adverb may stand almost anywhere.
        if parts and not any(sense.pos in (*parts, "adv.") for sense in senses):
            return None
        scores = context.fits(senses, words, place, parts, lambda word: frozenset())
        # Senses that the learner's language does not tell apart are no rivals.
        best = max(range(len(senses)), key=lambda index: scores[index] + 3 * (index in named))
        rivals = (
            s
            for s, other in zip(scores, senses, strict=True)
            if other is not senses[best] and not (other.rare and other.first_gloss == senses[best].first_gloss)
        )
        return best if best in named or scores[best] - max(rivals, default=-99) >= _PLAINLY else None

    def _best(self, sentences: Iterable[Example], most: int) -> list[Example]:
        """Each text once. Only the likeliest few are searched for hard words."""
        some = sorted({each.text: each for each in reversed(list(sentences))}.values(), key=_awkwardness)[: 3 * most]
        some = [each for each in some if self._corpus.is_fit(each)]
        english = self._english
        if not english:
            return some[:most]
        hardness = {each: english.hardness(words_of(each.text)) for each in some}
        return sorted(
            (each for each in some if hardness[each] < 3), key=lambda each: _awkwardness(each) + hardness[each]
        )[:most]


def _awkwardness(example: Example) -> float:
    """A good example is translated, long enough to show the sense, short enough to remember, and not about Tom."""
    length = example.text.count(" ") + 1 if " " in example.text else len(example.text) / 2
    has_name = "Tom" in example.text or "Mary" in example.text
    # One without a credit was written for its sense, by the dictionary's own editors.
    origin = 2 * (not example.translation) + bool(example.credit)
    return origin + 0.3 * max(0, 7 - length) + 0.2 * max(0, length - 11) + 0.5 * has_name
