"""From the learner's own language to the target language."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from plainlearn.dictionaries.composing import Composer
from plainlearn.dictionaries.examples import words_of
from plainlearn.dictionaries.records import Candidate, Definition, DictionaryEntry, Translation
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

_MOST_CANDIDATES, _MOST_TRIED = 6, 12
_LONGEST_CHINESE_WORD = 8
# How far a candidate may lag behind the best one.
_LAGGING = 1.9
# An English word this rare, in Zipf units, is no way to say a thing.
_RAREST = 2.3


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
        candidates = self._ranked(asked, scores)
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
        for store in self._outward:
            links = (
                link for term in (asked, f"{asked}的", f"使{asked}", f"{asked}地") for link in store.backlinks(term)
            )
            words = list(dict.fromkeys(link.headword for link in sorted(links, key=lambda link: link.rank)))
            for place, word in enumerate(words[:30]):
                scores[word] += max(0.5, 1.0 - 0.05 * place)
            sources += [store.about.title] if words and store.about.format != "embedded" else []
        if english := self._composer.english:
            synsets = [synset for store in self._composer.wordnets for synset in store.notes("synset", asked)]
            shares = {word: 0.0 for synset in synsets for word in english.synset_words(synset)}
            for word in shares:
                share = sum(english.usual_share(word, synset) for synset in synsets)
                scores[word] += 0.9 * share**0.5 * (share > 0.1)
            uses = self._composer.corpus.translating(asked)
            counts = Counter(lemma for each in uses for lemma in set(map(english.spelled_from, words_of(each.text))))
            for word, count in counts.items():
                if word in scores or (count > 2 and count > len(uses) / 4 and not english.is_grammar(word)):
                    scores[word] += 2.5 * count / (len(uses) + 2)
        return {term: score for term, score in scores.items() if score}, sources

    def _ranked(self, asked: str, scores: dict[str, float]) -> list[Candidate]:
        """A word is a better answer where the sense that was asked for is a main one of it."""
        ranked: dict[str, tuple[float, Candidate]] = {}

        def weigh(term: str, score: float) -> None:
            definition = self._define(term, asked)
            if definition is None or definition.headword in ranked:
                return
            sense = next((s for s in definition.senses if any(p.core == asked for p in pieces_of(s.meaning))), None)
            zipf = self._frequency(definition.headword)
            score += 0.35 * min(zipf, 4.6) - 1.5 * (0 < zipf < _RAREST) - 0.4 * definition.headword.count(" ")
            score += (1.2 * sense.share**0.5 + 0.5 * bool(sense.explanation)) if sense else -0.5
            ranked[definition.headword] = (
                score,
                Candidate(definition.headword, (sense or definition.senses[0])._replace(rare=False)),
            )

        for term in sorted(scores, key=lambda term: -scores[term] - 0.2 * min(self._frequency(term), 4.6))[
            :_MOST_TRIED
        ]:
            weigh(term, scores[term])
        english = self._composer.english
        # The usual synonyms of the best answer's sense say it too, though no dictionary may have thought of it.
        for score, best in (
            sorted(ranked.values(), key=lambda pair: -pair[0])[:1] if english and len(ranked) < 5 else ()
        ):
            for word in best.sense.synonyms[:3]:
                weigh(word, 0.3 * score)
        ordered = sorted(ranked.values(), key=lambda pair: -pair[0])
        kept = [candidate for score, candidate in ordered if score >= min(ordered[0][0], 5.0) - _LAGGING]
        spelled = {candidate.headword for candidate in kept}
        return [
            candidate
            for candidate in kept
            if not (
                english
                and (
                    english.is_coarse(candidate.headword)
                    or spelled.intersection(american_spellings(candidate.headword))
                )
            )
        ][:_MOST_CANDIDATES]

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


def _entries(store: Store, key: str) -> list[DictionaryEntry]:
    entries = store.entries(key) + [entry for form in store.forms(key) for entry in store.entries(form.lemma)]
    return [entry for entry in entries if not entry.obscure] or entries


def _cut(text: str) -> list[str]:
    try:
        import rjieba
    except ImportError:
        return [text]
    return list(rjieba.cut(text))
