"""Putting the embedded English dictionary together from its sources, with the inflected forms of its words."""

import gzip
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import takewhile

from plainlearn.dictionaries import frequency
from plainlearn.dictionaries.embedded import tables, wordnet
from plainlearn.dictionaries.embedded.pronunciation import Pronouncer, load_phones
from plainlearn.dictionaries.embedded.sentences import as_sentence, is_collocation
from plainlearn.dictionaries.embedded.tables import Chosen, Levels, own_data, package_file
from plainlearn.dictionaries.embedded.wordnet import WordSense
from plainlearn.dictionaries.records import (
    Advance,
    Backlink,
    Example,
    Form,
    Gloss,
    Note,
    RawEntry,
    Row,
    Wins,
    WordFacts,
)
from plainlearn.dictionaries.spelling import key_of

_RAREST_SUGGESTION = 1.8
# A word that is in no dictionary still has its frequency noted, if it has this share of all text.
_RAREST_SHARE = 1e-7

_POS = {"noun": "n.", "verb": "v.", "adj": "adj.", "adv": "adv."}
# Roughly the share of a lemma's uses that one of its forms takes.
_SHARE_OF_USES = {"n.": 0.25, "v.": 0.25, "adj.": 0.08, "adv.": 0.08}
_SHARE_OF_ING = 0.12


def rows(advance: Advance) -> Iterator[Row]:
    english = _English(advance)
    for done, key in enumerate(sorted(english.headwords)):
        yield from english.entries(key)
        if not done % 5000:
            advance(0.45 + 0.2 * done / len(english.headwords))
    yield from (form for forms in english.forms.values() for form in forms)
    yield from english.notes()
    yield from english.examples()
    advance(0.8)
    yield from english.facts()
    advance(0.97)


class _English:
    def __init__(self, advance: Advance) -> None:
        import msgspec

        self._encode = msgspec.json.Encoder().encode
        self._wordnet = wordnet.load()
        advance(0.25)
        self._shares = frequency.shares("en")
        self._own = tables.load_supplement()
        self._phones = load_phones()
        self._pronouncer = Pronouncer(lambda word: self._phones.get(word, ""))
        self._marked = tables.marks()
        self.headwords: dict[str, list[str]] = defaultdict(list)
        for headword in dict.fromkeys([*self._own.senses, *self._wordnet.senses]):
            self.headwords[headword.lower()].append(headword)
        irregular = [*_lexicon(), *wordnet.irregular_forms()]
        inflected = {lemma for _form, _pos, lemma in irregular}
        self._uses = {
            word: wordnet.tags_by_pos(senses)
            for word, senses in self._wordnet.senses.items()
            if word.islower() and (word in self._shares or word in inflected)
        }
        for word, senses in self._own.senses.items():
            self._uses.setdefault(word, {sense.pos: 1 for sense in senses})
        for word in self._wordnet.senses:
            # Names of peoples, faiths and days have plurals: "Americans", "Muslims", "Mondays".
            if word.istitle() and word.endswith(("an", "lim", "Jew", "ist", "i", "day")):
                self._uses.setdefault(word.lower(), {"n.": 1})
        names = {
            word.lower(): self._tags(word) for word in self._wordnet.senses if not word.islower() and " " not in word
        }
        self.forms = _inflected_forms(irregular, self._uses, names, self._shares, self._own.function_words)
        advance(0.45)

    def entries(self, key: str) -> Iterator[Row]:
        """One entry for each way of capitalising the key, the usual one first."""
        spellings = self.headwords[key]
        for place, headword in enumerate(
            sorted(spellings, key=self._claim, reverse=True) if spellings[1:] else spellings
        ):
            own = self._own.senses.get(headword, [])
            senses = self._wordnet_senses(headword, own)
            american = self._wordnet.american.get(headword, "")
            obscure = not own and self._obscure(headword, senses, first=place == 0)
            chosen = self._chosen(american or headword, senses) if not own else []
            yield RawEntry(key_of(key), obscure, self._encode((headword, american, obscure, senses, own, chosen)))
            meanings = (
                [*(gloss.meaning for gloss in own), *(each.chinese for each in chosen if not american)]
                if own or chosen
                else ()
            )
            for rank, word in enumerate(word for meaning in meanings for word in re.split("[；，]", meaning)):
                # 美丽的 is looked up as 美丽, but 目的 is a word.
                word = re.sub("（.*?）", "", word)
                yield Backlink(word.removesuffix("的") if len(word) > 2 else word, rank, headword)

    def _chosen(self, word: str, senses: list[WordSense]) -> list[Chosen]:
        """A British spelling has those of the American word's that it shares: "cheque" has one of "check"."""
        if word not in self._own.chosen:
            return []
        by_name = {f"{sense.synset[-1]}{sense.number}": sense.synset for sense in self._wordnet.senses[word]}
        held = {sense.synset for sense in senses}
        found = []
        for cell in self._own.chosen[word]:
            names, _space, rest = cell.partition(" ")
            rest, _equals, explanation = rest.partition(" = ")
            chinese, _tilde, usage = rest.partition(" ~ ")
            synsets = [by_name[names[0] + number] for number in names[1:].split("+") if number]
            if (synsets[0] in held) if synsets else held >= set(by_name.values()):
                pos = wordnet.POS_OF_LETTER[names[0]]
                shared = [synset for synset in synsets if synset in held]
                found.append(Chosen(pos, shared, chinese, explanation, usage))
        return found

    def notes(self) -> Iterator[Note]:
        blocks = defaultdict(list)
        for key, line in self._wordnet.lines.items():
            blocks[wordnet.block_of(key)].append(line)
        yield from (Note("synsets", block, "\n".join(["", *lines, ""])) for block, lines in blocks.items())
        yield from _tables("phones", self._phones.items())
        yield from _tables("inflections", _inflections())

    def examples(self) -> Iterator[Row]:
        """WordNet's whole sentences, and its short phrases in lower case. Each one's credit names its synset."""
        forms = {form: self._verb_form(form, found[0]) for form, found in self.forms.items() if found}
        for key, line in self._wordnet.lines.items():
            for example in wordnet.examples_in(line) if '"' in line and key not in self._wordnet.offensive else ():
                text = as_sentence(example, wordnet.POS_OF_LETTER[key[-1]], lambda word: forms.get(word, ""))
                if text:
                    yield Example(text, "", key)
                    yield Note("sentence", key, text)
                elif is_collocation(example):
                    yield Example(example, "", key)

    def _verb_form(self, word: str, form: Form) -> str:
        uses = self._uses.get(form.lemma, {})
        if "v." not in uses or word.endswith("ing"):
            return ""
        if word.endswith("s"):
            return "present" if uses["v."] > uses.get("n.", 0) else "maybe"
        is_participle = word.endswith(("en", "wn", "ne"))
        return "past" if form.wins and not is_participle else "maybe"

    def facts(self) -> Iterator[WordFacts]:
        levels = Levels()
        in_lexicon = {lemma for _form, _pos, lemma in _lexicon()}
        known = {word for word in (*self.headwords, *self.forms) if word in self._shares}
        known |= self._own.function_words
        common = takewhile(lambda pair: pair[1] >= _RAREST_SHARE, self._shares.items())
        yield from (
            WordFacts(word, self._zipf(word), suggestible=False) for word, _share in common if word not in known
        )
        for word in sorted(known):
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
                function_word=word in self._own.function_words or lemma in ("be", "have", "do"),
                worthwhile=bool(level) and word in in_lexicon and self._worthwhile(word),
                suggestible=zipf >= _RAREST_SUGGESTION and not self._offensive(lemma),
            )

    def _wordnet_senses(self, headword: str, own: list[Gloss]) -> list[WordSense]:
        senses = self._wordnet.senses.get(headword, [])
        if own and (headword.lower() in self._own.function_words or headword in self._own.idioms):
            # The others would repeat our own, or be such as "inch" for "in".
            covered = {sense.pos for sense in own}
            return [sense for sense in senses if sense.tags and sense.pos not in covered]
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
        return headword in self._marked["coarse"] or bool(
            senses and all(s.synset in self._wordnet.offensive for s in senses)
        )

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
            or self._offensive(headword)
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


def _tables(kind: str, pairs: Iterable[tuple[str, str]]) -> Iterator[Note]:
    """Words that start alike share a row, as one row for each would take long to write."""
    tables = defaultdict(list)
    for key, value in pairs:
        tables[key.partition(" ")[0][:3]].append(f"{key}\t{value}")
    return (Note(kind, start, "\n".join(lines)) for start, lines in tables.items())


def _inflections() -> Iterator[tuple[str, str]]:
    path = package_file("lemminflect", "resources/infl_lu.csv.gz")
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        lemma, kind, forms = line.split(",", 2)
        if kind in _POS:
            yield f"{lemma} {_POS[kind]}", forms


def _lexicon() -> Iterator[tuple[str, str, str]]:
    """LemmInflect's table of form, part of speech and lemma. Read directly, it needs no NumPy."""
    path = package_file("lemminflect", "resources/lemma_lu.csv.gz")
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        form, kind, lemmas = line.split(",")
        if kind in _POS:
            yield from ((form, _POS[kind], lemma) for lemma in lemmas.split("/"))


def _inflected_forms(
    known: list[tuple[str, str, str]],
    uses: Mapping[str, Mapping[str, float]],
    names: Mapping[str, float],
    shares: Mapping[str, float],
    fixed: Container[str],
) -> dict[str, list[Form]]:
    """Each form's lemmas, likeliest first.

    `known` are the forms that other people's tables list. `uses` counts each headword by part of speech, and `names`
    each one with capitals, such as "Wales".
    `fixed` words, such as "his", are never inflections.
    """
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
