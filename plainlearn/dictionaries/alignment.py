"""Pairing the words of the learner's language with WordNet's senses, and ordering the senses by use.

A wrong pairing is worse than none, so a term and a sense are joined only on evidence: a wordnet lists the term for the
sense, or the term also translates the sense's synonyms or the words that define it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from plainlearn.dictionaries.context import likely_pos, stems_of
from plainlearn.dictionaries.examples import Corpus, words_of
from plainlearn.dictionaries.records import Clues, Example, Gloss
from plainlearn.dictionaries.terms import Gatherer, Term, pieces_of

MOST_TERMS = 3
# The evidence that joins a term to a sense, and that by which a sense that fits a little worse is the same sense.
_SURE, _NEARLY = 0.85, 0.45
# The worth of a term that may lead a sense, of one that may stand without a sense, and how far one may lag the first.
_LEADING, _ALONE, _LAGGING = 0.3, 1.9, 1.15
# How many counted uses each witness is taken for, at most.
_AGREEMENT, _CHOICE, _OLD_COUNTS, _MOST_VOTES = 3.0, 20.0, 9.0, 30.0
# The votes that show a term to be in use, and those by which it passes one that was chosen before it.
_IN_USE, _LEAD = 1.5, 0.7
# They are part of too many words to show that two are alike.
_EMPTY_CHARACTERS = frozenset("的地得使不无没有人者物性化子了在为于之所可被令一大出上下来去")


@dataclass
class Group:
    """A sense in the making: terms, WordNet's line for them, or both."""

    pos: str
    gloss: Gloss | None = None
    terms: list[Term] = field(default_factory=list)
    # WordNet's senses that the learner's language does not tell from this one.
    folded: list[Gloss] = field(default_factory=list)
    sentences: list[Example] = field(default_factory=list)
    share: float = 0


@dataclass(frozen=True)
class _Profile:
    """All that may show a term to belong to a sense."""

    lemmas: Sequence[str]
    near_lemmas: frozenset[str]
    # English words, each with its weight and its translations.
    words: Sequence[tuple[str, float, frozenset[str]]]
    stems: dict[str, float]
    characters: dict[str, float]


class Aligner:
    def __init__(self, gatherer: Gatherer, corpus: Corpus) -> None:
        self._gatherer, self._corpus = gatherer, corpus
        self._wording = lru_cache(maxsize=30_000)(self._read_wording)
        self._defining = lru_cache(maxsize=30_000)(self._read_defining)

    def align(self, headword: str, senses: Sequence[Gloss], terms: dict[str, Term], asked: str = "") -> list[Group]:
        """Every sense that is not folded into another, and the terms that stand alone, commonest first."""
        clued = [sense for sense in senses if sense.clues and not sense.rare]
        if self._gatherer.language == "zh" and any(_clues(sense).rank for sense in clued):
            groups = self._as_chosen(headword, clued, terms, asked)
        else:
            groups = self._by_evidence(headword, clued, terms)
        self._place_sentences(headword, groups)
        _estimate_shares(groups)
        return sorted(groups, key=lambda group: -group.share)

    def _as_chosen(self, headword: str, senses: list[Gloss], terms: dict[str, Term], asked: str) -> list[Group]:
        """The senses of a common word were chosen beforehand. People's translations add terms, and order them."""
        groups: list[Group] = []
        for sense in senses:
            if chinese := _clues(sense).chinese:
                groups.append(Group(sense.pos, sense, [terms[piece.core] for piece in pieces_of(chinese)]))
            else:
                groups[-1].folded.append(sense)
        taken = {term.core for group in groups for term in group.terms}
        for term in terms.values():
            # 压 is only a piece of 压力.
            is_new = term.votes >= _IN_USE and term.is_listed and not any(term.core in core for core in taken)
            if is_new or (term.core == asked and asked not in taken):
                fits = [
                    max(self._evidence(term, headword, s, self._profile(s)) for s in (group.gloss, *group.folded) if s)
                    + 0.8 * any(self._are_alike(term, other, headword) for other in group.terms)
                    if term.worth(group.pos)
                    else 0
                    for group in groups
                ]
                if max(fits) >= (_SURE if term.core == asked else 1.5 * _SURE):
                    groups[fits.index(max(fits))].terms.append(term)
        for group in groups:
            placed = sorted(enumerate(group.terms), key=lambda pair: _LEAD * min(pair[0], 3) - pair[1].votes)
            group.terms = [term for _place, term in placed]
        return groups

    def _by_evidence(self, headword: str, senses: list[Gloss], terms: dict[str, Term]) -> list[Group]:
        groups: list[Group] = []
        written = (pos for term in terms.values() for pos in term.written if pos)
        for pos in dict.fromkeys([*(sense.pos for sense in senses), *written]):
            fitting = [term for term in terms.values() if term.worth(pos)]
            groups += self._pair(headword, pos, [sense for sense in senses if sense.pos == pos], fitting)
        taken = {term.core for group in groups for term in group.terms}
        spare = [term for term in terms.values() if "" in term.written and term.core not in taken]
        return groups + self._alone("", spare, is_needed=not taken)

    def _pair(self, headword: str, pos: str, senses: list[Gloss], terms: list[Term]) -> list[Group]:
        priors = [_prior(sense) for sense in senses]
        shares = [prior / sum(priors) for prior in priors]
        profiles = [self._profile(sense) for sense in senses] if terms else []
        terms = sorted(terms, key=lambda term: -term.merit(pos))[:24]
        evidence = {
            term.core: [
                self._evidence(term, headword, sense, profile) for sense, profile in zip(senses, profiles, strict=True)
            ]
            for term in terms
        }
        if senses and terms:
            self._trust_the_obvious(pos, terms, shares, evidence)
        fit = {
            core: [e + 1.1 * share**0.7 if e >= _SURE else 0 for e, share in zip(row, shares, strict=True)]
            for core, row in evidence.items()
        }
        groups: list[Group] = []
        owners: dict[str, Group] = {}
        for place in sorted(range(len(senses)), key=lambda place: -shares[place]):
            mine = [t for t in terms if (own := fit[t.core][place]) and own >= max(fit[t.core]) - _NEARLY]
            near = [t for t in terms if evidence[t.core][place] >= _SURE]
            mine.sort(key=lambda term: -term.merit(pos) - 0.25 * min(evidence[term.core][place], 3))
            free = [
                term for term in mine if term.core not in owners and (term.is_listed or term.worth(pos) >= _LEADING)
            ]
            rival = next((term for term in (mine or near) if term.core in owners), None)
            if rival and (not free or free[0].merit(pos) < min(rival.merit(pos) - 0.5, _ALONE)):
                owners[rival.core].folded.append(senses[place])
                continue
            groups.append(Group(pos, senses[place], free))
            owners |= dict.fromkeys((term.core for term in free), groups[-1])
        # A sense may have been passed over before the one that it is the same as was reached.
        for group in [group for group in groups if not group.terms]:
            place = senses.index(group.gloss)  # type: ignore[arg-type]
            near = [term for term in terms if evidence[term.core][place] >= _SURE + 0.3 and term.core in owners]
            if near and group.gloss:
                owners[near[0].core].folded.append(group.gloss)
                groups.remove(group)
        spare = []
        for term in (term for term in terms if term.core not in owners):
            home = next((g for g in groups if any(self._are_alike(term, t, headword) for t in g.terms[:2])), None)
            if home and (term.is_listed or term.votes):
                home.terms.append(term)
            elif pos in term.written:
                spare.append(term)
        groups += self._alone(pos, spare, is_needed=not owners)
        for group in groups:
            _trim(group, evidence, senses)
        return groups

    def _trust_the_obvious(
        self, pos: str, terms: list[Term], shares: list[float], evidence: dict[str, list[float]]
    ) -> None:
        """Where one sense has nearly all of a word's use, the dictionaries' best term is about that one."""
        main = max(range(len(shares)), key=shares.__getitem__)
        best = terms[0].merit(pos)
        is_paired = any(row[main] >= _SURE and row[main] == max(row) for row in (evidence[t.core] for t in terms[:4]))
        for term in terms[:3]:
            row, is_known = evidence[term.core], term.worth(pos) >= 0.6 or (term.is_listed and pos in term.written)
            if term.merit(pos) >= best - 0.5 and is_known and row[main] >= max(row) - 0.1:
                bonus = _SURE if len(shares) == 1 else 0.6 if shares[main] > 0.65 else 0.3
                row[main] += bonus if term is terms[0] or not is_paired else bonus / 2
                is_paired = is_paired or row[main] >= _SURE

    def _alone(self, pos: str, terms: list[Term], is_needed: bool) -> list[Group]:
        """Terms that are plainly in use, though no sense could be found for them."""
        groups: list[Group] = []
        for term in sorted(terms, key=lambda term: -term.merit(pos)):
            if home := next((group for group in groups if self._are_alike(term, group.terms[0], "")), None):
                home.terms.append(term)
            elif term.merit(pos) >= _ALONE or (is_needed and not groups and (term.is_listed or term.worth(pos) > 0.8)):
                groups.append(Group(pos, None, [term]))
            elif is_needed and groups and term.is_listed:
                groups[0].terms.append(term)
        return groups

    def _profile(self, sense: Gloss) -> _Profile:
        clues, gatherer = _clues(sense), self._gatherer
        weights = dict.fromkeys((word for (word, _pos), _synset, _kind in clues.derived), 0.25)
        for place, (word, rarity) in enumerate(self._defining(sense.meaning)):
            # A definition opens with what the thing is, and goes on to its circumstances.
            weights[word] = rarity * (0.8 if place < 3 else 0.5)
        weights |= {word: max(0.6, weights.get(word, 0)) for word in clues.kin[:8]}
        weights |= dict.fromkeys(clues.synonyms[:8], 1.0)
        words = [(word.lower(), weight, gatherer.translations(word)) for word, weight in weights.items()]
        lemmas = list(gatherer.lemmas(clues.synset))
        characters = dict.fromkeys("".join(lemmas), 1.0)
        for _word, weight, translations in words:
            for character in set("".join(translations)):
                characters[character] = characters.get(character, 0) + 0.5 * weight
        near = (*clues.kin_synsets, *(synset for _relative, synset, _kind in clues.derived))
        stems = dict.fromkeys(stems_of(" ".join((*sense.examples, *clues.topics))), 0.3)
        stems |= {stem: weight for word, weight, _translations in words for stem in stems_of(word)}
        return _Profile(
            lemmas, frozenset(word for synset in near for word in gatherer.lemmas(synset)), words, stems, characters
        )

    def _evidence(self, term: Term, headword: str, sense: Gloss, profile: _Profile) -> float:
        core = term.core
        evidence = term.synsets.get(_clues(sense).synset, 0) * 0.8
        if not evidence and len(core) > 1:
            evidence = 0.7 * any(core in lemma or (lemma in core and len(lemma) > 1) for lemma in profile.lemmas)
        evidence += 0.7 * (core in profile.near_lemmas)
        english, stems = self._wording(core)
        shared = 0.0
        for word, weight, translations in profile.words:
            if votes := (word in english) + (core in translations):
                shared += weight * (0.6 + 0.4 * votes)
        evidence += 2.2 * (1 - math.exp(-shared / 1.7))
        own = stems_of(headword)
        evidence += min(0.8, 0.55 * sum(profile.stems.get(stem, 0) for stem in stems - own))
        if not core.isascii() and (characters := [c for c in core if c not in _EMPTY_CHARACTERS]):
            likeness = (
                min(1.0, profile.characters.get(c, 0) + sum(profile.stems.get(s, 0) for s in self._wording(c)[1] - own))
                for c in characters
            )
            evidence += 0.6 * sum(likeness) / len(characters)
        return evidence

    def _are_alike(self, one: Term, other: Term, headword: str) -> bool:
        if one.core.isascii() or self._gatherer.chinese is None:
            return False
        shared = (self._wording(one.core)[0] & self._wording(other.core)[0]) - {headword}
        characters = set(one.core) & set(other.core) - _EMPTY_CHARACTERS
        return len(shared) > (not headword) or 2 * len(characters) >= max(len(one.core), len(other.core), 2)

    def _read_wording(self, core: str) -> tuple[frozenset[str], frozenset[str]]:
        """The English terms that CC-CEDICT gives for a word, and the stems of all that it says."""
        if not (chinese := self._gatherer.chinese):
            return frozenset(), frozenset()
        return frozenset(each.english for each in chinese.english(core)), stems_of(chinese.wording(core))

    def _read_defining(self, explanation: str) -> list[tuple[str, float]]:
        """The telling words of an explanation, with more weight on the rarer."""
        found = []
        for word in words_of(explanation)[:16]:
            if stems_of(word) and (english := self._gatherer.english):
                found.append((english.spelled_from(word), max(0.35, min(1.0, (6.1 - english.zipf(word)) / 1.5))))
        return found[:8]

    def _place_sentences(self, headword: str, groups: list[Group]) -> None:
        """A sentence goes to the sense whose term is in its translation, if its part of speech allows."""
        homes: dict[Example, list[Group]] = {}
        for group in groups:
            for sentence in dict.fromkeys(sentence for term in group.terms for sentence in term.sentences):
                homes.setdefault(sentence, []).append(group)
        has_parts = len({group.pos for group in groups}) > 1
        for sentence, found in homes.items():
            if has_parts:
                words = words_of(sentence.text)
                likely = likely_pos(words, self._corpus.place_of(headword, words) or 0, headword)
                found = [group for group in found if not likely or group.pos in likely or not group.pos]
            if len(found) == 1:
                found[0].sentences.append(sentence)


def _clues(sense: Gloss) -> Clues:
    return sense.clues or Clues("", 1, 0)


def _prior(sense: Gloss) -> float:
    clues = _clues(sense)
    if clues.rank:
        return 10 / clues.rank**1.3 if clues.chinese else 0.01
    return (clues.uses**0.85 + 1.2 / clues.number**1.2) * (0.3 if sense.label or clues.topics else 1)  # type: ignore[no-any-return]


def _trim(group: Group, evidence: dict[str, list[float]], senses: list[Gloss]) -> None:
    """Put the best terms first, and leave out those that lag far behind."""
    place = senses.index(group.gloss) if group.gloss else None

    def rank(term: Term) -> float:
        return term.merit(group.pos) + (0 if place is None else 0.25 * min(evidence[term.core][place], 3))

    group.terms.sort(key=rank, reverse=True)
    if group.terms:
        least = min(rank(group.terms[0]), 3.0) - _LAGGING
        group.terms = [term for term in group.terms if rank(term) >= least or term.votes]


def _estimate_shares(groups: list[Group]) -> None:
    """From three witnesses: WordNet's counts, people's translations, and how well the dictionaries agree."""
    glosses = [[group.gloss, *group.folded] if group.gloss else [] for group in groups]
    counted = sum(_clues(gloss).uses for some in glosses for gloss in some)
    old = [sum(_prior(gloss) * (0.6 if place else 1) for place, gloss in enumerate(some)) for some in glosses]
    votes = [float(len({sentence.text for sentence in group.sentences})) for group in groups]
    agreed = [math.exp(1.3 * max((t.worth(group.pos) for t in group.terms), default=-1)) for group in groups]
    is_chosen = any(_clues(gloss).rank for some in glosses for gloss in some)
    witnesses = (
        (old, _CHOICE if is_chosen else 1.5 + min(0.7 * counted, _OLD_COUNTS)),
        (votes, min(sum(votes), _MOST_VOTES)),
        (agreed, _AGREEMENT * (not is_chosen and any(group.terms for group in groups))),
    )
    total = sum(weight for values, weight in witnesses if any(values)) or 1
    for place, group in enumerate(groups):
        group.share = sum(weight * values[place] / sum(values) for values, weight in witnesses if any(values)) / total
