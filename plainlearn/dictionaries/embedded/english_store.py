"""Reading the embedded English dictionary: an entry is put together from WordNet's lines when it is asked for."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from plainlearn.dictionaries.embedded import wordnet
from plainlearn.dictionaries.embedded.pronunciation import Pronouncer
from plainlearn.dictionaries.embedded.tables import Chosen, marks
from plainlearn.dictionaries.embedded.wordnet import Synset, WordSense
from plainlearn.dictionaries.records import Clues, DictionaryEntry, Gloss, Inflection, Relative, Usage
from plainlearn.dictionaries.store import Store

_MOST_RELATED = 6
_RAREST_RELATED = 2.3
_EVERYDAY = 3.8
# Clues are gathered for so many senses of a word. The others are rare whatever the clues would say.
_MOST_WEIGHED = 16
_LONGEST_EXPLANATION = 90
_LABEL = re.compile(r"\(((?!of |used |usually |often |especially |followed )[a-zA-Z ,]{3,30})\) ")
_USAGES = {"archaism": "archaic", "colloquialism": "informal", "slang": "slang", "trade name": "trade name"}
_KINDS = {
    "n.": ("plural",),
    "v.": ("past", "past participle", "present participle", "third person"),
    "adj.": ("comparative", "superlative"),
}
# A plural this much rarer than its singular, in Zipf units, is a slip: "informations".
_UNCOUNTABLE = 2.0


class _Listed(NamedTuple):
    """A headword's row: what the build knew of it."""

    headword: str
    american: str
    obscure: bool
    senses: list[WordSense]
    own: list[Gloss]
    chosen: list[Chosen]


class EnglishStore(Store):
    def _opened(self) -> None:
        self._pronouncer = Pronouncer(lambda word: self._table("phones", word[:3]).get(word, ""))
        self._table = lru_cache(maxsize=2_000)(self._read_table)
        self._listed = lru_cache(maxsize=20_000)(self._read_listed)
        self._synset = lru_cache(maxsize=20_000)(self._read_synset)
        self.zipf = lru_cache(maxsize=50_000)(self._read_zipf)
        self.spelled_from = lru_cache(maxsize=20_000)(self._read_lemma)
        self.spellings_of = lru_cache(maxsize=10_000)(self._read_spellings)

    def entries(self, key: str) -> list[DictionaryEntry]:
        """One for each way of capitalising the key, the usual one first."""
        return [self._entry(listed) for listed in self._listed(key)]

    def is_grammar(self, word: str) -> bool:
        return bool((facts := self.facts(word.lower())) and facts.function_word)

    def hardness(self, words: Sequence[str]) -> float:
        """How far a sentence's words are beyond the everyday, leaving aside the hardest, which it is there to show."""
        return sum(max(0.0, _EVERYDAY - zipf) for zipf in sorted(map(self.zipf, words))[1:])

    def sound(self, key: str) -> str:
        if " " in key or not (self.zipf(key) or self.has(key)):
            return ""
        return self._pronouncer.of_form(key, next((form.lemma for form in self.forms(key)), key))

    def inflections(self, headword: str, parts_of_speech: Sequence[str]) -> tuple[Inflection, ...]:
        """Those that people really write."""
        least = self.zipf(headword) - _UNCOUNTABLE
        found = (
            (pos, kind, [form for form in cell.split("/") if self.zipf(form) > (least if pos != "v." else 0)])
            for pos in dict.fromkeys(parts_of_speech)
            for kind, cell in zip(_KINDS.get(pos, ()), self._inflected(headword, pos), strict=False)
        )
        return tuple(
            Inflection(kind, ", ".join(changed or forms))
            for pos, kind, forms in found
            if (changed := [form for form in forms if form != headword or pos == "v."])
        )

    def synset_words(self, synset: str) -> list[str]:
        return self._synset(synset).words if self._line(synset) else []

    def usual_share(self, word: str, synset: str) -> float:
        """How much of a word's use is in this sense, and so whether a reader would take it so."""
        senses = next((listed.senses for listed in self._listed(word.lower()) if listed.headword == word), [])
        weights = [(sense.tags + 1 / sense.number**2, sense.synset == synset) for sense in senses]
        return sum(weight for weight, own in weights if own) / (sum(weight for weight, _own in weights) or 1)

    def synsets_of(self, word: str) -> set[str]:
        return {sense.synset for listed in self._listed(word.lower()) for sense in listed.senses}

    def is_coarse(self, word: str) -> bool:
        return word in self._marked["coarse"]

    @cached_property
    def _marked(self) -> dict[str, set[str]]:
        return marks()

    def _inflected(self, lemma: str, pos: str) -> list[str]:
        cells = self._table("inflections", lemma[:3]).get(f"{lemma} {pos}", "").split(",")
        if pos == "v." and len(cells) == 4:
            cells[1] = cells[1] or cells[0]
        return cells

    def _read_spellings(self, word: str) -> list[str]:
        """A word and those of its forms that mostly stand for it: "grinding", but not "ground"."""
        forms = self._column("SELECT form FROM forms WHERE lemma = ?", word)
        return [word, *(form for form in forms if (first := self.forms(form)[0]).lemma == word and first.wins)]

    def _read_lemma(self, word: str) -> str:
        return next((form.lemma for form in self.forms(word)[:1] if form.wins), word)

    def _read_table(self, kind: str, start: str) -> dict[str, str]:
        return dict(line.split("\t") for body in self.notes(kind, start) for line in body.split("\n"))

    def _read_zipf(self, key: str) -> float:
        return next(iter(self._select("SELECT zipf FROM words WHERE word = ?", key)), (0.0,))[0]

    def _read_listed(self, key: str) -> list[_Listed]:
        return [
            _Listed(
                headword,
                american or headword,
                obscure,
                [WordSense(*sense) for sense in senses],
                [Gloss(*gloss)._replace(examples=tuple(gloss[3]), translations=()) for gloss in own],
                [Chosen(*each) for each in chosen],
            )
            for headword, american, obscure, senses, own, chosen in map(json.loads, self._bodies(key))
        ]

    def _read_synset(self, key: str) -> Synset:
        return wordnet.parse(key, self._line(key))

    def _line(self, synset: str) -> str:
        block = "".join(self.notes("synsets", wordnet.block_of(synset)))
        start = block.find(f"\n{synset[:8]} ") + 1
        return block[start : block.find("\n", start)] if start else ""

    def _entry(self, listed: _Listed) -> DictionaryEntry:
        headword, senses = listed.headword, self._in_order(listed)
        glosses = list(self._chosen(listed))
        taken = {gloss.clues.synset for gloss in glosses if gloss.clues}
        glosses += [
            self._gloss(listed, sense, not listed.chosen and (place < _MOST_WEIGHED or sense.number == 1))
            for place, sense in enumerate(senses)
            if sense.synset not in taken
        ]
        main = [gloss.clues.synset for gloss in glosses[:3] if gloss.clues and gloss.clues.synset]
        opposites = (self._linked(headword, self._synset(synset), wordnet.OPPOSITE) for synset in main)
        return DictionaryEntry(
            headword,
            # A phrase is pronounced from its words when it is looked up.
            "" if " " in headword else self._pronouncer.of_headword(headword),
            (*listed.own, *glosses),
            antonyms=tuple(dict.fromkeys(word for some in opposites for word, _synset in some))[:_MOST_RELATED],
            obscure=listed.obscure,
        )

    def _chosen(self, listed: _Listed) -> Iterator[Gloss]:
        senses = {sense.synset: sense for sense in listed.senses}
        for rank, (pos, synsets, chinese, explanation, usage) in enumerate(listed.chosen, 1):
            glosses = [self._gloss(listed, senses[synset], is_weighed=True) for synset in synsets]
            for place, gloss in enumerate(glosses or [Gloss(pos, "", "en")]):
                clues = (gloss.clues or Clues("", 1, 0, spelling=listed.american))._replace(rank=rank)
                if not place:
                    gloss = gloss._replace(meaning=explanation or gloss.meaning)
                    clues = clues._replace(chinese=chinese, usage=_usage(usage), is_reworded=bool(explanation))
                yield gloss._replace(rare=False, clues=clues)

    def _in_order(self, listed: _Listed) -> list[WordSense]:
        """Commonest first. A part of speech's first sense counts for more, as the others grew from it."""
        totals = wordnet.tags_by_pos(listed.senses)
        return sorted(
            listed.senses,
            key=lambda s: (-(s.tags + (totals[s.pos] / 4 if s.number == 1 else 0)), s.number, -totals[s.pos]),
        )

    def _gloss(self, listed: _Listed, sense: WordSense, is_weighed: bool) -> Gloss:
        headword, synset = listed.headword, self._synset(sense.synset)
        label, explanation = self._labelled(synset)
        vulgar = self._marked["vulgar"]
        if synset.offensive or headword in vulgar:
            label = "offensive"
        # A word listed late among the names for a person is slang, as "screw" is for a jailer.
        is_slang = synset.person and sense.tags < 2 and headword in synset.words[3:]
        rare = label in ("offensive", "archaic", "trade name") or is_slang or not vulgar.isdisjoint(synset.words)
        clues = self._clues(listed, sense, synset) if is_weighed else None
        return Gloss(
            synset.pos, explanation, "en", tuple(synset.examples), label=label, rare=rare or not clues, clues=clues
        )

    def _labelled(self, synset: Synset) -> tuple[str, str]:
        """A sense's field or register, and its wording without that, cut to its first part if it is long."""
        meaning = synset.meaning.strip()
        usages = (_USAGES.get(self._synset(link.synset).words[0], "") for link in synset.links if link.kind == ";u")
        label = next(filter(None, usages), "")
        if match := _LABEL.match(meaning):
            label, meaning = label or match[1], meaning[match.end() :]
        while len(meaning) > _LONGEST_EXPLANATION and (cut := meaning.rfind("; ")) > _LONGEST_EXPLANATION // 4:
            meaning = (
                meaning[:cut]
                if meaning.count("(", 0, cut) == meaning.count(")", 0, cut)
                else meaning[: meaning.rfind("(", 0, cut)].rstrip()
            )
        return label, meaning

    def _clues(self, listed: _Listed, sense: WordSense, synset: Synset) -> Clues:
        headword = listed.headword
        near = [link for link in synset.links if link.kind in (*wordnet.BROADER, *wordnet.ALIKE)][:3]
        kin = [self._synset(link.synset) for link in near]
        derived = list(self._linked(headword, synset, wordnet.DERIVED))[:5]
        topics = (self._synset(link.synset) for link in synset.links if link.kind in wordnet.TOPIC)
        return Clues(
            synset.id,
            sense.number,
            sense.tags,
            synonyms=tuple(word for word in synset.words if word not in (headword, listed.american)),
            kin=tuple(word for other in kin for word in other.words[:4] if word != headword),
            kin_synsets=tuple(other.id for other in kin),
            derived=tuple(
                (Relative(word, other.pos), other.id, other.person != synset.person) for word, other in derived
            ),
            topics=tuple(word for topic in topics for word in topic.words[:2]),
            spelling=listed.american,
        )

    def _linked(self, headword: str, synset: Synset, kinds: Sequence[str]) -> Iterator[tuple[str, Synset]]:
        for link in synset.links:
            if link.kind in kinds and link.own >= 0 and synset.words[link.own] == headword:
                other = self._synset(link.synset)
                yield other.words[link.other], other

    def synonyms(self, headword: str, clues: Clues) -> tuple[str, ...]:
        """Those that a reader would take in this sense. WordNet lists "bang" and "love" for one act."""
        stem = clues.spelling.lower()
        return tuple(
            word
            for word in clues.synonyms
            if len(word) > 2
            and word.islower() == headword.islower()
            and (" " not in word or " " in headword or clues.synset[-1] in "vr")
            and not (word.lower().startswith(stem) or stem in word.split() or self.is_coarse(word))
            and min(map(self.zipf, word.lower().split())) >= _RAREST_RELATED
            and self._listed(word.lower())[0].american == self._listed(word.lower())[0].headword
            and self.usual_share(word, clues.synset) > 0.2
        )[:_MOST_RELATED]

    def family(self, headword: str, senses: Sequence[Clues]) -> tuple[Relative, ...]:
        """The words that grew from the same stem in these senses, commonest first."""
        found = [relative for clues in senses for relative, _synset, _other in clues.derived]
        stems = [headword, *(relative.headword for relative in found if relative.pos == "adj.")]
        adverbs = (re.sub("(?<=[^aeiou])le?y$|(?<=ic)y$", "", stem) for stem in stems)
        found += [Relative(word, "adv.") for stem in adverbs for word in _adverbs(stem) if self._is(word, "adv.")]
        kept = {
            relative.headword: relative
            for relative in reversed(found)
            if relative.headword.lower() not in (headword.lower(), *(clues.spelling for clues in senses))
            and relative.headword[:3].lower() == headword[:3].lower()
            and self.zipf(relative.headword.lower()) >= _RAREST_RELATED
        }
        return tuple(sorted(kept.values(), key=lambda relative: -self.zipf(relative.headword.lower())))[:_MOST_RELATED]

    def _is(self, word: str, pos: str) -> bool:
        return any(sense.pos == pos for listed in self._listed(word) for sense in listed.senses)


def _usage(written: str) -> Usage:
    words = written.split()
    picked, refused = (tuple(word[1:] for word in words if word[0] == sign) for sign in "@!")
    return Usage(tuple(word for word in words if word[0] not in "@!"), picked, refused)


def _adverbs(adjective: str) -> tuple[str, ...]:
    if adjective.endswith("ic"):
        return (adjective + "ally",)
    return (re.sub("(?<=[^aeiou])y$", "i", adjective) + "ly", *([adjective[:-1] + "y"] * adjective.endswith("le")))
