"""Putting the embedded English dictionary together from its sources, with the inflected forms of its words."""

import gzip
import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping

from plainlearn.dictionaries import frequency
from plainlearn.dictionaries.embedded import tables, wordnet
from plainlearn.dictionaries.embedded.glosses import Glosser, RankedGloss
from plainlearn.dictionaries.embedded.pronunciation import Pronouncer
from plainlearn.dictionaries.embedded.tables import Levels, own_data, package_file
from plainlearn.dictionaries.embedded.wordnet import Synset, WordSense
from plainlearn.dictionaries.records import Advance, Backlink, DictionaryEntry, Form, Gloss, Row, Wins, WordFacts

_MOST_SENSES = 12
_MOST_RELATED = 6
_RAREST_SUGGESTION = 1.8
_PHRASE_ZIPF = 3.0
_RAREST_SYNONYM = 2e-7

_POS = {"noun": "n.", "verb": "v.", "adj": "adj.", "adv": "adv."}
# Roughly the share of a lemma's uses that one of its forms takes.
_SHARE_OF_USES = {"n.": 0.25, "v.": 0.25, "adj.": 0.08, "adv.": 0.08}
_SHARE_OF_ING = 0.12


def rows(advance: Advance) -> Iterator[Row]:
    english = _English(advance)
    for done, key in enumerate(sorted(english.headwords)):
        yield from english.entries(key)
        if not done % 5000:
            advance(0.3 + 0.45 * done / len(english.headwords))
    yield from (form for forms in english.forms.values() for form in forms)
    advance(0.8)
    yield from english.facts()
    advance(0.97)


class _English:
    def __init__(self, advance: Advance) -> None:
        self._wordnet = wordnet.load()
        advance(0.12)
        self._shares = frequency.shares("en")
        self._own = tables.load_supplement()
        self._pronouncer = Pronouncer()
        self._marked: dict[str, set[str]] = defaultdict(set)
        for label, words in own_data("marks.txt"):
            self._marked[label].update(word.strip() for word in words.split(","))
        self._marked["coarse"] |= self._marked["vulgar"]
        self.headwords: dict[str, list[str]] = defaultdict(list)
        for headword in dict.fromkeys([*self._own.senses, *self._wordnet.senses]):
            self.headwords[headword.lower()].append(headword)
        self._uses = {
            word: wordnet.tags_by_pos(senses) for word, senses in self._wordnet.senses.items() if word.islower()
        }
        for word, senses in self._own.senses.items():
            self._uses.setdefault(word, {sense.pos: 1 for sense in senses})
        for word in self._wordnet.senses:
            # Names of peoples, faiths and days have plurals: "Americans", "Muslims", "Mondays".
            if word.istitle() and word.endswith(("an", "lim", "Jew", "ist", "i", "day")):
                self._uses.setdefault(word.lower(), {"n.": 1})
        names = {word.lower(): self._tags(word) for word in self._wordnet.senses if not word.islower()}
        self.forms = _inflected_forms(self._uses, names, self._shares, self._own.function_words)
        self._forms_of = defaultdict(list)
        for form, forms in self.forms.items():
            for item in forms:
                self._forms_of[item.lemma].append(form)
        advance(0.2)
        self._glosser = Glosser(self._wordnet, self.forms)
        advance(0.3)

    def entries(self, key: str) -> Iterator[Row]:
        """One entry for each way of capitalising the key, the usual one first."""
        zipf = self._zipf(self._wordnet.american.get(key, key))
        for place, headword in enumerate(sorted(self.headwords[key], key=self._claim, reverse=True)):
            own = self._own.senses.get(headword, [])
            senses = self._wordnet_senses(headword, own)
            american = self._wordnet.american.get(headword, headword)
            written = self._own.glosses.get(headword) or self._own.glosses.get(american, [])
            glosses = [RankedGloss(chinese, direct=True) for chinese in written]
            if not own and not written:
                glosses = self._glosser.glosses(headword, zipf, senses)
            english = [self._sense(headword, sense.synset) for sense in _shortlist(senses)]
            opposites = (self._wordnet.linked(headword, s.synset, wordnet.OPPOSITE) for s in senses[:6])
            entry = DictionaryEntry(
                headword,
                # A phrase is pronounced from its words when it is looked up.
                "" if " " in headword else self._pronouncer.of_headword(headword),
                (*own, *english, *(Gloss("", gloss.chinese, "zh") for gloss in glosses)),
                () if own or self._offensive(headword) else self._synonyms(headword, senses),
                tuple(dict.fromkeys(word for some in opposites for word, _synset in some))[:_MOST_RELATED],
                rough=bool(glosses) and not written,
                obscure=not own and self._obscure(headword, senses, first=place == 0),
            )
            yield entry
            if not entry.obscure and not self._offensive(headword) and key not in self._wordnet.american:
                yield from _backlinks(headword, own, glosses, zipf or _PHRASE_ZIPF * (" " in key))

    def facts(self) -> Iterator[WordFacts]:
        levels = Levels()
        in_lexicon = {lemma for _form, _pos, lemma in _lexicon()}
        known = {word for word in (*self.headwords, *self.forms) if " " not in word}
        for word in sorted(known | {word for word, share in self._shares.items() if share >= 1e-7}):
            zipf, forms = self._zipf(word), self.forms.get(word)
            lemma = forms[0].lemma if forms else word
            uses = {} if word in self._own.function_words else self._uses.get(word, {})
            spellings = (self._wordnet.american.get(word, word), word)
            graded = word in self._uses or word in self._own.function_words
            level = levels.of(spellings, uses, zipf) if graded else ""
            yield WordFacts(
                word,
                zipf,
                level,
                self._pronouncer.of_form(word, lemma) if zipf else "",
                function_word=word in self._own.function_words or lemma in ("be", "have", "do"),
                worthwhile=bool(level) and word in in_lexicon and self._worthwhile(word),
                suggestible=word in known and zipf >= _RAREST_SUGGESTION and not self._offensive(lemma),
            )

    def _wordnet_senses(self, headword: str, own: list[Gloss]) -> list[WordSense]:
        senses = wordnet.in_order(headword, self._wordnet.senses.get(headword, []), self._marked["vulgar"])
        if own and (headword.lower() in self._own.function_words or headword in self._own.idioms):
            # The others would repeat our own, or be such as "inch" for "in".
            covered = {sense.pos for sense in own}
            return [sense for sense in senses if sense.tags and sense.synset.pos not in covered]
        return senses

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
            known_name = known_name and not headword.isupper()
            return not (
                first
                or (headword.islower() and len(headword) > 1)
                or known_name
                or headword in self._marked["also a name"]
            )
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
        # So common, yet never met in the labelled corpus: "trump" and "cant" are mostly something else.
        if self._zipf(word) >= 3.9 and not self._tags(word) and word not in self._own.senses:
            return False
        # "john" and "china" owe their frequency to the names.
        named = len(self.headwords[word]) > 1
        return max(self.headwords[word], key=self._claim) == word and (not named or self._tags(word) > 1)

    def _sense(self, headword: str, synset: Synset) -> Gloss:
        offensive = synset.offensive or headword in self._marked["vulgar"]
        meaning = f"(offensive) {synset.meaning}" if offensive else synset.meaning
        examples = [example for example in synset.examples if self._shows(example, headword)]
        return Gloss(synset.pos, meaning, "en", tuple(examples[:2]))

    def _shows(self, example: str, headword: str) -> bool:
        """A synset's example may use any of its words, and only some use this one."""
        words = set(re.findall(r"\w+", example.lower()))
        parts = re.findall(r"\w+", headword.lower())
        return all(part in words or not words.isdisjoint(self._forms_of.get(part, ())) for part in parts)

    def _synonyms(self, headword: str, senses: list[WordSense]) -> tuple[str, ...]:
        """Those of the main senses only, so that "cat" does not get "guy"."""
        main = [s for s in senses[:3] if s is senses[0] or (s.tags > 2 and s.tags * 4 >= senses[0].tags)]
        stem = self._wordnet.american.get(headword, headword).lower()
        found = (
            word
            for sense in main
            for word in sense.synset.words
            if word != headword
            and len(word) > 2
            and not sense.synset.offensive
            and not word.lower().startswith(stem)
            and word.islower() == headword.islower()
            and stem not in word.split()
            and self._is_usual(word, sense.synset, sense is senses[0])
        )
        return tuple(dict.fromkeys(found))[:_MOST_RELATED]

    def _is_usual(self, word: str, synset: Synset, main: bool) -> bool:
        """Whether a reader would take a word in this sense. WordNet lists "bang" and "love" for one act."""
        if word in self._wordnet.american or word in self._marked["coarse"]:
            return False
        if any(self._shares.get(part, 0) < _RAREST_SYNONYM for part in word.lower().split()):
            return False
        senses = self._wordnet.senses.get(word, ())
        return any(s.synset is synset and ((main and s.number == 1) or s.tags > 2) for s in senses)


def _backlinks(headword: str, own: list[Gloss], glosses: list[RankedGloss], zipf: float) -> Iterator[Backlink]:
    chinese = [gloss.chinese for gloss in glosses if gloss.direct]
    chinese += [word for sense in own if sense.language == "zh" for word in sense.meaning.split("；")]
    for place, word in enumerate(chinese):
        # 美丽的 is looked up as 美丽, but 目的 is a word.
        yield Backlink(word.removesuffix("的") if len(word) > 2 else word, place - zipf, headword)


def _shortlist(senses: list[WordSense]) -> list[WordSense]:
    """The commonest senses, and the first of every part of speech."""
    chosen = senses[:_MOST_SENSES]
    for sense in senses[_MOST_SENSES:]:
        if all(sense.synset.pos != other.synset.pos for other in chosen):
            chosen.append(sense)
    return chosen


def _lexicon() -> Iterator[tuple[str, str, str]]:
    """LemmInflect's table of form, part of speech and lemma. Read directly, it needs no NumPy."""
    path = package_file("lemminflect", "resources/lemma_lu.csv.gz")
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        form, kind, lemmas = line.split(",")
        if kind in _POS:
            yield from ((form, _POS[kind], lemma) for lemma in lemmas.split("/"))


def _inflected_forms(
    uses: Mapping[str, Mapping[str, float]],
    names: Mapping[str, float],
    shares: Mapping[str, float],
    fixed: Container[str],
) -> dict[str, list[Form]]:
    """Each form's lemmas, likeliest first.

    `uses` counts each headword by part of speech, and `names` each one with capitals, such as "Wales".
    `fixed` words, such as "his", are never inflections.
    """
    known = [*_lexicon(), *wordnet.irregular_forms()]
    inflected = {(lemma, pos) for form, pos, lemma in known if form != lemma}
    listed = {form for form, _pos, _lemma in known}
    for lemma, counts in uses.items():
        for pos in counts if len(lemma) > 2 and lemma.isalpha() else ():
            if pos == "n." or (pos == "v." and (lemma, pos) not in inflected):
                regular = (form for form in _regular(lemma, pos) if form in shares)
                # "news" is no plural, and "species" not that of "specie".
                known += [(form, pos, lemma) for form in regular if form not in listed]
    comparatives = set()
    weights: dict[str, dict[str, float]] = defaultdict(dict)
    for form, pos, lemma in dict.fromkeys(known):
        # "number" is far too common to be the comparative of "numb", and "physics" the plural of "physic".
        if pos != "v." and form in uses and shares.get(form, 0) > 20 * shares.get(lemma, 0):
            continue
        if form != lemma and form not in fixed and pos in uses.get(lemma, ()):
            if pos == "adj." and set(uses.get(form, ())) <= {"adj.", "adv."}:
                comparatives.add(form)
            share = _SHARE_OF_ING if form.endswith("ing") else _SHARE_OF_USES[pos]
            weights[form][lemma] = weights[form].get(lemma, 0) + share * uses[lemma][pos]
    found = {
        form: _weighed(form, lemmas, sum(uses[form].values()) if form in uses else names.get(form))
        for form, lemmas in weights.items()
    }
    # WordNet lists "bigger" and "oldest" as words, with nothing to say about them.
    for form in comparatives:
        found[form] = [item._replace(wins=Wins.ALWAYS) for item in found[form]]
    for wins, *pairs in own_data("forms.txt"):
        for form, lemma in (pair.split(":") for cell in pairs for pair in cell.split()):
            others = [other for other in found.get(form, []) if other.lemma != lemma]
            found[form] = [Form(form, lemma, Wins[wins]), *others] if lemma else []
    return found


def _weighed(form: str, lemmas: dict[str, float], own: float | None) -> list[Form]:
    ordered = sorted(lemmas, key=lambda lemma: -lemmas[lemma])
    if own is None:
        return [Form(form, lemma, Wins.ALWAYS) for lemma in ordered]
    weight = lemmas[ordered[0]]
    # Half a use is granted to every headword, so that with no counts at all it stays itself.
    own += 0.5
    wins = Wins.ALWAYS if weight > 2 * own else Wins.IN_TEXT if weight > own else Wins.NEVER
    return [Form(form, lemma, wins) for lemma in ordered]


def _regular(lemma: str, pos: str) -> Iterator[str]:
    consonant_y = re.search(r"[^aeiou]y$", lemma)
    if consonant_y:
        yield lemma[:-1] + "ies"
    else:
        yield lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh")) else "s")
    if pos == "n." and lemma.endswith("man"):
        yield lemma[:-3] + "men"
    if pos == "v.":
        doubles = re.fullmatch(r"[^aeiou]*[aeiou][bdglmnprt]", lemma)
        stem = lemma + lemma[-1] if doubles else lemma.removesuffix("e")
        yield lemma[:-1] + "ied" if consonant_y else stem + "ed"
        yield (lemma if lemma.endswith("ee") else stem) + "ing"
