"""Chinese glosses for English words, found by reading CC-CEDICT backwards."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from plainlearn.vocab.dictionaries import frequency
from plainlearn.vocab.dictionaries.embedded import cedict
from plainlearn.vocab.dictionaries.embedded.wordnet import WordSense, tags_by_pos

_MOST_GLOSSES = 4
# How far behind the best a gloss may score and still be shown.
_SPREAD = 2.0
_NOTE = re.compile(r"\([^()]*\)")
_UNUSUAL = re.compile(
    r"\b(?:literary|archaic|old|dialect|Tw|Cantonese|slang|classical|Buddhism|bound form|onom\.|polite|honorific"
    r"|humble|euphemism|HK|TCM|loanword|idiom|coll\.)(?!\w)"
)
_COARSE = re.compile(r"vulgar|derog|offensive|curse|swear word|pejorative")
_SKIPPED = (
    "CL:",
    "see ",
    "variant of",
    "old variant",
    "surname ",
    "Taiwan pr.",
    "also pr.",
    "used in ",
    "classifier",
)
_LEAD = re.compile(r"^(?:fig\. |lit\. )?(to be |to |an? |the )?")
_TAIL = re.compile(r" (?:sb|sth|etc|oneself)$")
_PREPOSITION = re.compile(r" (?:to|with|of|on|for|from|in|upon|about|at|into)$")
_HANZI = re.compile(r"[\u4e00-\u9fff]+")
_EMPTY_WORDS = frozenset(
    "a an the of to or and in on for with by as that is be something someone not".split()
)


class Candidate(NamedTuple):
    chinese: str
    score: float  # all that can be told without knowing the English word's senses
    verb: bool
    name: bool
    neighbours: Sequence[str]  # all the English terms of its entry


class Gloss(NamedTuple):
    chinese: str
    score: float


class Reversal:
    def __init__(self) -> None:
        self._candidates: dict[str, list[Candidate]] = defaultdict(list)
        self._shares = frequency.shares("zh")
        lines = cedict.lines()
        richest: dict[str, int] = {}
        for line in lines:
            richest[line.simplified] = max(richest.get(line.simplified, 0), len(line.meanings))
        for line in lines:
            if _HANZI.fullmatch(line.simplified):
                self._add(line, minor_reading=len(line.meanings) < richest[line.simplified])

    def has(self, key: str) -> bool:
        return key in self._candidates

    def glosses(
        self, headword: str, zipf: float, senses: Sequence[WordSense], keys: Sequence[str]
    ) -> list[Gloss]:
        """The best glosses filed under any of `keys`, judged against the headword's senses in their order."""
        candidates = [candidate for key in keys for candidate in self._candidates.get(key, ())]
        if not candidates:
            return []
        totals = tags_by_pos(list(senses))
        verb_share = (totals.get("v.", 0) + 0.005) / (sum(totals.values()) + 0.01)
        support = _support(headword, senses) if len(candidates) > 1 else {}
        scores: dict[str, float] = {}
        for candidate in candidates:
            score = candidate.score + self._commonness(candidate.chinese, zipf)
            score += 2.0 * (verb_share if candidate.verb else 1 - verb_share)
            score += min(1.2, sum(support.get(term, 0) for term in candidate.neighbours))
            score -= 3 * (candidate.name != headword[0].isupper())
            scores[candidate.chinese] = max(score, scores.get(candidate.chinese, score))
        best = sorted(scores, key=lambda chinese: -scores[chinese])[:_MOST_GLOSSES]
        return [Gloss(word, scores[word]) for word in best if scores[word] >= scores[best[0]] - _SPREAD]

    def _commonness(self, chinese: str, english_zipf: float) -> float:
        """A common Chinese word is better, unless it is far commoner than the English one."""
        zipf = max(1.5, frequency.zipf_of_share(self._shares.get(chinese, 0)))
        if len(chinese) == 1:
            # Most single characters are parts of words, and stand alone only for everyday things.
            zipf -= 0.3 if english_zipf >= 4.5 else 1.2
        excess = max(0.0, zipf - max(english_zipf, 2.5) - 0.7)
        return zipf - 1.3 * excess

    def _add(self, line: cedict.Line, minor_reading: bool) -> None:
        meanings = [meaning for meaning in line.meanings if not meaning.startswith(_SKIPPED)]
        neighbours: list[str] = []
        base = -0.04 * min(len(meanings), 10) - 1.0 * minor_reading - 0.4 * (len(line.simplified) > 3)
        name = line.pinyin[:1].isupper()
        for place, meaning in enumerate(meanings):
            notes = " ".join(_NOTE.findall(meaning)) if "(" in meaning else ""
            score = base - 0.3 * min(place, 5)
            if notes:
                if _COARSE.search(notes):
                    continue
                score -= 1.2 if _UNUSUAL.search(notes) else 0.35
                meaning = _NOTE.sub("", meaning)
            for key, verb, cost in _terms(meaning, name):
                neighbours.append(key)
                self._candidates[key].append(Candidate(line.simplified, score - cost, verb, name, neighbours))


def _terms(meaning: str, name: bool) -> Iterator[tuple[str, bool, float]]:
    """Each English term in a meaning, whether it is a verb, and what its indirectness costs."""
    for place, part in enumerate(meaning.lower().split(";")):
        part = " ".join(part.split()).rstrip("!?")
        if "," in part:
            # A name is followed by what it is, as in "Paris, capital of France".
            part = part.partition(",")[0] if name or part.count(" ") <= part.count(",") else ""
        lead = _LEAD.match(part)
        if lead and (key := _TAIL.sub("", part[lead.end() :])) and key.count(" ") < 5:
            verb = lead[1] == "to "
            yield key, verb, 0.15 * place
            if key.count(" ") == 1 and (bare := _PREPOSITION.sub("", key)) != key:
                yield bare, verb, 0.15 * place + 1.2


def _support(headword: str, senses: Sequence[WordSense]) -> Mapping[str, float]:
    """English words whose presence in a Chinese entry shows that it shares the headword's main senses."""
    support: dict[str, float] = {}
    for weight, sense in reversed(list(zip((1, 0.5, 0.3), senses, strict=False))):
        for word in re.findall(r"[a-z]+", sense.synset.meaning):
            if word not in _EMPTY_WORDS:
                support[word] = 0.3 * weight
        support.update((word.lower(), 0.5 * weight) for word in sense.synset.words)
    support.pop(headword.lower(), None)
    return support
