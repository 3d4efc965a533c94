"""Putting the embedded English dictionary together from its sources."""

import re
from collections import defaultdict
from collections.abc import Iterator

from plainlearn.vocab.dictionaries import frequency
from plainlearn.vocab.dictionaries.embedded import inflections, own_data, supplement, wordnet
from plainlearn.vocab.dictionaries.embedded.glosses import Gloss, Reversal
from plainlearn.vocab.dictionaries.embedded.levels import Levels
from plainlearn.vocab.dictionaries.embedded.pronunciation import Pronouncer
from plainlearn.vocab.dictionaries.embedded.wordnet import Synset, WordSense
from plainlearn.vocab.dictionaries.records import Advance, Backlink, Entry, Row, Sense, WordFacts

_MOST_SENSES = 12
_MOST_RELATED = 6
_RAREST_SUGGESTION = 1.8


def rows(advance: Advance) -> Iterator[Row]:
    english = _English(advance)
    for done, key in enumerate(sorted(english.headwords)):
        yield from english.entries(key)
        if not done % 5000:
            advance(0.45 + 0.4 * done / len(english.headwords))
    yield from (form for forms in english.forms.values() for form in forms)
    advance(0.87)
    yield from english.facts()
    advance(0.97)


class _English:
    def __init__(self, advance: Advance) -> None:
        self._wordnet = wordnet.load()
        advance(0.2)
        self._reversal = Reversal()
        advance(0.33)
        self._shares = frequency.shares("en")
        self._own = supplement.load()
        self._pronouncer = Pronouncer()
        self._marked = defaultdict(set)
        for label, words in own_data("marks.txt"):
            self._marked[label].update(word.strip() for word in words.split(","))
        self.headwords: dict[str, list[str]] = defaultdict(list)
        for headword in dict.fromkeys([*self._own.senses, *self._wordnet.senses]):
            self.headwords[headword.lower()].append(headword)
        self._uses = {
            word: wordnet.tags_by_pos(senses)
            for word, senses in self._wordnet.senses.items()
            if word.islower()
        }
        for word, senses in self._own.senses.items():
            self._uses.setdefault(word, {sense.pos: 1 for sense in senses})
        self.forms = inflections.forms(self._uses, self._shares, self._own.function_words)
        self._forms_of = defaultdict(list)
        for form, forms in self.forms.items():
            for item in forms:
                self._forms_of[item.lemma].append(form)
        advance(0.45)

    def entries(self, key: str) -> Iterator[Row]:
        """One entry for each way of capitalising the key, the usual one first."""
        for place, headword in enumerate(sorted(self.headwords[key], key=self._claim, reverse=True)):
            senses = wordnet.in_order(self._wordnet.senses.get(headword, []))
            own = self._own.senses.get(headword, [])
            if own:
                senses = [s for s in senses if s.tags and s.synset.pos not in {sense.pos for sense in own}]
            glosses = [] if own else self._glosses(headword, senses)
            english = [self._sense(headword, sense.synset) for sense in _shortlist(senses)]
            main = [sense.synset for sense in senses[:3] if not sense.synset.offensive and not own]
            antonyms = (
                word for sense in senses[:6] for word in self._wordnet.antonyms(headword, sense.synset)
            )
            obscure = not own and self._obscure(headword, senses, first=place == 0)
            yield Entry(
                headword,
                # A phrase is pronounced from its words when it is looked up.
                "" if " " in headword else self._pronouncer.of_headword(headword),
                (*own, *english, *(Sense("", gloss.chinese, "zh") for gloss in glosses)),
                self._synonyms(headword, main),
                tuple(dict.fromkeys(antonyms))[:_MOST_RELATED],
                rough=bool(glosses),
                obscure=obscure,
            )
            if not obscure and not self._offensive(headword) and key not in self._wordnet.american:
                chinese = [gloss.chinese for gloss in glosses] if self._reversal.has(key) else []
                chinese += [word for s in own if s.language == "zh" for word in s.meaning.split("；")]
                rank = -self._zipf(key) if " " not in key else -3
                yield from (Backlink(word, rank + n, headword) for n, word in enumerate(chinese))

    def facts(self) -> Iterator[WordFacts]:
        levels = Levels()
        in_lexicon = {lemma for _form, _pos, lemma in inflections.lexicon()}
        known = {word for word in (*self.headwords, *self.forms) if " " not in word}
        for word in sorted(known | {word for word, share in self._shares.items() if share >= 1e-7}):
            zipf, forms = self._zipf(word), self.forms.get(word)
            lemma = forms[0].lemma if forms else word
            uses = self._uses.get(word)
            level = (
                levels.of(self._wordnet.american.get(word, word), uses) or levels.of(word, uses)
                if uses
                else ""
            )
            yield WordFacts(
                word,
                zipf,
                level,
                self._pronouncer.of_form(word, lemma),
                function_word=word in self._own.function_words or lemma in ("be", "have", "do"),
                worthwhile=bool(level) and word in in_lexicon and self._worthwhile(word),
                suggestible=word in known and zipf >= _RAREST_SUGGESTION and not self._offensive(lemma),
            )

    def _zipf(self, key: str) -> float:
        return frequency.zipf_of_share(self._shares.get(key, 0))

    def _tags(self, headword: str) -> int:
        return sum(sense.tags for sense in self._wordnet.senses.get(headword, ()))

    def _claim(self, headword: str) -> float:
        """Which capitals a word typed in lower case gets: "china" is the country, but "march" the walk."""
        if headword in self._own.senses:
            return 1e6 + headword.islower()
        if headword in self._marked["name"]:
            return 1e5
        return 3 * self._tags(headword) + 2.5 if headword.islower() else self._tags(headword)

    def _offensive(self, headword: str) -> bool:
        senses = self._wordnet.senses.get(headword)
        return headword in self._marked["coarse"] or bool(senses and all(s.synset.offensive for s in senses))

    def _obscure(self, headword: str, senses: list[WordSense], first: bool) -> bool:
        words = headword.split()
        if len(words) == 1:
            known_name = self._tags(headword) > 0 and headword.lower() not in self._own.function_words
            return not (first or headword.islower() or known_name or headword in self._marked["also a name"])
        return (
            not headword.islower()
            or senses[0].synset.offensive
            or headword in self._marked["literal"]
            or all(word in self._own.function_words or word in ("be", "have", "do") for word in words)
        )

    def _worthwhile(self, word: str) -> bool:
        if len(word) < 3 or not word.isalpha() or word in self._own.function_words or self._offensive(word):
            return False
        if self.forms.get(word) or word in self._wordnet.american or not re.search("[aeiouy]", word):
            return False
        if word in self._marked["unsuggested"] or self._zipf(word) < 2.5 or not self._pronouncer.of(word):
            return False
        # "john" and "china" owe their frequency to the names.
        named = len(self.headwords[word]) > 1
        return max(self.headwords[word], key=self._claim) == word and (not named or self._tags(word) > 1)

    def _sense(self, headword: str, synset: Synset) -> Sense:
        meaning = f"(offensive) {synset.meaning}" if synset.offensive else synset.meaning
        examples = [example for example in synset.examples if self._shows(example, headword)]
        return Sense(synset.pos, meaning, "en", tuple(examples[:2]))

    def _shows(self, example: str, headword: str) -> bool:
        """A synset's example may use any of its words, and only some use this one."""
        words = set(re.findall(r"\w+", example.lower()))
        parts = re.findall(r"\w+", headword.lower())
        return all(part in words or not words.isdisjoint(self._forms_of.get(part, ())) for part in parts)

    def _synonyms(self, headword: str, synsets: list[Synset]) -> tuple[str, ...]:
        twins = (headword.lower(), self._wordnet.american.get(headword))
        found = (
            word
            for synset in synsets
            for word in synset.words
            if word.lower() not in twins
            and word not in self._wordnet.american
            and word not in self._marked["coarse"]
            and self._is_usual(word, synset)
        )
        return tuple(dict.fromkeys(found))[:_MOST_RELATED]

    def _is_usual(self, word: str, synset: Synset) -> bool:
        """Whether a reader would take a word in this sense. WordNet lists "bang" and "love" for one act."""
        senses = self._wordnet.senses.get(word, ())
        familiar = " " in word or word.lower() in self._shares
        return familiar and any(s.synset is synset and (s.number <= 2 or s.tags > 2) for s in senses)

    def _glosses(self, headword: str, senses: list[WordSense]) -> list[Gloss]:
        key = headword.lower()
        american = self._wordnet.american.get(key, key)
        zipf = self._zipf(american)
        if glosses := self._reversal.glosses(headword, zipf, senses, list(dict.fromkeys([key, american]))):
            return glosses
        if not zipf and " " not in key:
            return []
        synset = senses[0].synset
        if synset.pos == "n." and (glosses := self._reversal.glosses(headword, zipf, senses, [key + "s"])):
            return glosses
        if synset.pos == "adv." and key.endswith("ly"):
            for adjective in (key[:-2], key[:-3] + "y", key[:-1] + "e", key[:-4]):
                if "adj." in self._uses.get(adjective, ()) and (glosses := self._of_adjective(adjective)):
                    return glosses
        # A synonym's glosses serve if this sense is that word's main one too.
        twins = [
            word.lower()
            for word in synset.words
            if self._reversal.has(word.lower())
            and wordnet.in_order(self._wordnet.senses.get(word, senses))[0].synset is synset
        ]
        return self._reversal.glosses(headword, zipf, senses, twins)[:2]

    def _of_adjective(self, adjective: str) -> list[Gloss]:
        senses = [
            sense
            for sense in wordnet.in_order(self._wordnet.senses.get(adjective, []))
            if sense.synset.pos == "adj."
        ]
        glosses = self._reversal.glosses(adjective, self._zipf(adjective), senses, [adjective])
        return [gloss._replace(chinese=gloss.chinese.removesuffix("的") + "地") for gloss in glosses[:2]]


def _shortlist(senses: list[WordSense]) -> list[WordSense]:
    """The commonest senses, and the first of every part of speech."""
    chosen = senses[:_MOST_SENSES]
    for sense in senses[_MOST_SENSES:]:
        if all(sense.synset.pos != other.synset.pos for other in chosen):
            chosen.append(sense)
    return chosen
