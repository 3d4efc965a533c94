"""From the learner's own language to the target language."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from plainlearn.dictionaries.composing import Composer
from plainlearn.dictionaries.examples import words_of
from plainlearn.dictionaries.records import Candidate, Definition, DictionaryEntry, Translation, Wins
from plainlearn.dictionaries.spelling import (
    american_spellings,
    has_chinese,
    key_of,
    tidy,
    translations_in,
    without_punctuation,
)
from plainlearn.dictionaries.store import Store
from plainlearn.dictionaries.terms import core_of, pieces_of

_MOST_CANDIDATES, _MOST_TRIED = 5, 12
_LONGEST_CHINESE_WORD = 8
# How far a candidate may lag behind the best one, or behind the score of one that is plainly right.
_LAGGING, _PLAINLY_RIGHT = 1.7, 7.7
# An English word this rare, in Zipf units, is seldom the way to say a thing, and one this common is common enough.
_RAREST, _COMMON = 2.6, 4.6
# The embedded dictionary lists only a word's main meanings, so its word counts for more than another's.
_CHOSEN = 1.5


class Translator:
    """`inward` dictionaries go from the learner's language. `outward` ones are read backwards."""

    def __init__(
        self,
        inward: Sequence[Store],
        outward: Sequence[Store],
        composer: Composer,
        define: Callable[[str, str], Definition | None],
        frequency: Callable[[str], float],
    ) -> None:
        """`define` takes a term of the target language, and the word of the learner's that it is to translate."""
        self._inward, self._outward, self._composer = inward, outward, composer
        self._define, self._frequency = define, frequency

    def translate(self, text: str) -> Translation | None:
        key = without_punctuation(key_of(text))
        found = [(store, entries) for store in self._inward if (entries := _entries(store, key))]
        entries = [entry for _store, some in found for entry in some]
        lines = (
            line
            for store, some in found
            for entry in some
            for line in entry.senses
            if line.language == store.about.target
        )
        meanings = list(dict.fromkeys(line.meaning for line in lines))
        asked = core_of(key_of(entries[0].headword) if entries else key)
        scores, sources = self._witnesses(asked, meanings)
        candidates = self._ranked(asked, scores, is_verb=any(line.startswith("to ") for line in meanings[:1]))
        if not candidates and not meanings:
            return None
        pronunciation = ", ".join(dict.fromkeys(entry.ipa for entry in entries if entry.ipa))
        titles = tuple(dict.fromkeys([*(store.about.title for store, _some in found), *sources]))
        return Translation(tidy(text), self._with_notes(asked, candidates), pronunciation, tuple(meanings), titles)

    def _witnesses(self, asked: str, meanings: list[str]) -> tuple[dict[str, float], list[str]]:
        """Terms of the target language, each scored by the dictionaries that give it, and those dictionaries."""
        scores: dict[str, float] = defaultdict(float)
        sources = []
        terms = (
            re.sub(r"^(?:to be|to|an?|the) | (?:sb|sth)$", "", term)
            for line in meanings
            for term in translations_in(line)
        )
        for place, term in enumerate(dict.fromkeys(terms)):
            scores[term] += max(0.5, 1.3 - 0.15 * place)
        named = set(scores)
        for store in self._outward:
            links = (
                link for term in (asked, f"{asked}的", f"使{asked}", f"{asked}地") for link in store.backlinks(term)
            )
            words = list(dict.fromkeys(link.headword for link in sorted(links, key=lambda link: link.rank)))
            for place, word in enumerate(words[:30]):
                scores[word] += max(0.5, 1.0 - 0.05 * place) * (_CHOSEN if store is self._composer.english else 1)
            named |= set(words) if store is self._composer.english else set()
            sources += [store.about.title] if words and store.about.format != "embedded" else []
        if english := self._composer.english:
            synsets = [synset for store in self._composer.wordnets for synset in store.notes("synset", asked)]
            shares = {word: 0.0 for synset in synsets for word in english.synset_words(synset)}
            for word in shares:
                share = sum(english.usual_share(word, synset) for synset in synsets)
                scores[word] += 0.9 * share**0.5 * (share > 0.1)
            uses = self._composer.corpus.translating(asked)
            texts = [f" {' '.join(map(english.spelled_from, words_of(each.text)))} " for each in uses]
            # The longest go first, so that "give up" leaves no vote for "give".
            for term in sorted((term for term, score in scores.items() if score), key=len, reverse=True):
                others = [text for text in texts if f" {term} " not in text]
                scores[term] += 2.5 * ((len(texts) - len(others)) / (len(uses) + 2)) ** 0.6
                texts = others
            # WordNet and ECDICT list many runs of words that nobody would say, such as "using up".
            scores = {term: score * (0.3 if " " in term and term not in named else 1) for term, score in scores.items()}
        return {term: score for term, score in scores.items() if score}, sources

    def _ranked(self, asked: str, scores: dict[str, float], is_verb: bool) -> list[Candidate]:
        english = self._composer.english
        if english:
            scores = {
                term: score
                for term, score in scores.items()
                # "AI" is no sloth.
                if (len(term) > 2 or english.zipf(term) > _COMMON)
                and not english.is_coarse(term)
                and not any(form.wins == Wins.ALWAYS for form in english.forms(term)[:1])
            }
        terms = sorted(scores, key=lambda term: -scores[term] - 0.3 * min(self._frequency(term), _COMMON))
        weighed = [self._weighed(term, scores[term], asked, is_verb) for term in terms[:_MOST_TRIED]]
        # The usual synonyms of the best answer's sense say it too, though no dictionary may have thought of it.
        if best := max(filter(None, weighed), key=lambda pair: pair[0], default=None):
            synonyms = (word for word in best[1].sense.synonyms[:3] if word not in terms[:_MOST_TRIED])
            weighed += [self._weighed(word, 0.6, asked, is_verb) for word in synonyms if " " not in word]
        ordered = sorted(filter(None, weighed), key=lambda pair: -pair[0])
        kept: list[Candidate] = []
        for score, candidate in ordered:
            # Chinese does not tell "pollute" from "pollution", so the best answer's family is wanted. No other's is.
            others = kept if candidate.sense.pos == "adv." else kept[1:]
            is_again = any(_repeats(candidate, c) for c in kept) or any(_is_derived(candidate, c) for c in others)
            if score >= min(ordered[0][0], _PLAINLY_RIGHT) - _LAGGING and not is_again:
                kept.append(candidate)
        return kept[:_MOST_CANDIDATES]

    def _weighed(self, term: str, score: float, asked: str, is_verb: bool) -> tuple[float, Candidate] | None:
        """A word is a better answer where it is common, and the sense that was asked for is a main one of it."""
        if not (definition := self._define(term, asked)):
            return None
        fitting = [sense for sense in definition.senses if any(p.core == asked for p in pieces_of(sense.meaning))]
        sense = max(fitting, key=lambda s: s.share + 0.2 * (is_verb == (s.pos == "v.")), default=definition.senses[0])
        zipf = self._frequency(definition.headword)
        is_phrase = " " in definition.headword and not (sense.examples and sense.explanation)
        use = zipf + math.log10(sense.share + 0.02)
        score += 1.1 * min(use, _COMMON) - 1.2 * (zipf < _RAREST) - 1.0 * is_phrase
        score += 0.5 * sense.share**0.5 + 0.6 * bool(sense.explanation) if fitting else -1.0
        usual = self._define(term, "") or definition
        score -= 1.0 * (not any(asked in each.meaning for each in usual.main)) + 0.5 * sense.meaning.startswith("（")
        score += 0.4 * (core_of(sense.first_gloss) == asked) + 0.5 * (is_verb and sense.pos == "v.")
        return score, Candidate(definition.headword, sense._replace(rare=False))

    def _with_notes(self, asked: str, candidates: list[Candidate]) -> tuple[Candidate, ...]:
        """Each with what is said of it where it is told from another of them, or from other words for this one."""
        words = {candidate.headword for candidate in candidates}

        def note(word: str) -> str:
            groups = [
                (len(words & dict(g.notes).keys()) + 2 * (asked in g.shared), g)
                for g in self._composer.confusables(word)
            ]
            shared, best = max(groups, key=lambda pair: pair[0], default=(0, None))
            return dict(best.notes).get(word, "") if best and shared > 1 else ""

        return tuple(candidate._replace(note=note(candidate.headword)) for candidate in candidates)

    def segment(self, text: str) -> list[str]:
        """The words of a Chinese text, and any other words among them, without punctuation."""
        words: list[str] = []
        for run in re.findall(r"[\u3400-\u9fff]+|[^\W\u3400-\u9fff]+(?:['-][a-zA-Z]+)*", tidy(text)):
            if has_chinese(run):
                # The segmenter knows simplified characters only.
                pieces = [run] if any(map(self._is_traditional, run)) else _cut(run)
                words += [word for piece in pieces for word in self._known_parts(piece)]
            else:
                words.append(run)
        return words

    def _known_parts(self, text: str) -> Iterator[str]:
        """Split what no dictionary knows, taking the longest known word each time."""
        while text:
            sizes = range(min(len(text), _LONGEST_CHINESE_WORD), 1, -1)
            size = next((size for size in sizes if self._knows(text[:size])), 1)
            yield text[:size]
            text = text[size:]

    def _is_traditional(self, character: str) -> bool:
        return any(store.forms(character) and not store.has(character) for store in self._inward)

    def _knows(self, key: str) -> bool:
        return any(store.has(key) or store.forms(key) for store in self._inward) or any(
            store.backlinks(key) for store in self._outward
        )


def _repeats(candidate: Candidate, earlier: Candidate) -> bool:
    """Whether it is the same word in another spelling or a piece of it: "give" after "give up"."""
    one, other = candidate.headword.lower(), earlier.headword.lower()
    is_twin = one == other or one in american_spellings(other) or other in american_spellings(one)
    return is_twin or one in other.split() or other in one.split()


def _is_derived(candidate: Candidate, earlier: Candidate) -> bool:
    one, other = candidate.headword.lower(), earlier.headword.lower()
    stem = max(4, min(len(one), len(other)) - 2)
    return candidate.sense.pos != earlier.sense.pos and one[:stem] == other[:stem]


def _entries(store: Store, key: str) -> list[DictionaryEntry]:
    entries = store.entries(key) + [entry for form in store.forms(key) for entry in store.entries(form.lemma)]
    return [entry for entry in entries if not entry.obscure] or entries


def _cut(text: str) -> list[str]:
    try:
        import rjieba
    except ImportError:
        return [text]
    return list(rjieba.cut(text))
